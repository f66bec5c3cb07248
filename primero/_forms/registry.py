"""Every form of play, by its value of the `play` rule, and every verb."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from primero._forms.rounds import ROUNDS
from primero._forms.suzuki import SUZUKI
from primero._rules import Rules
from primero._verbs import Form, PlayerVerb, Remark, Role, Verb
from primero_events import Step

FORMS = {"suzuki": SUZUKI, "rounds": ROUNDS}
_EVERY_VERB = [verb for form in FORMS.values() for verb in form.verbs.values()]
# Where two forms have one event, both write it alike.
VERBS: dict[type, Verb[Any]] = {verb.event: verb for verb in _EVERY_VERB}
PLAYER_VERBS = [verb for verb in dict.fromkeys(_EVERY_VERB) if isinstance(verb, PlayerVerb)]
REMARKS = {verb.words: verb for verb in _EVERY_VERB if isinstance(verb, Remark)}


@lru_cache(maxsize=256)
def form_of(rules: Rules) -> Form:
    return FORMS[rules.play].under(rules)


def has_verbs_for(rules: Rules, steps: Iterable[Step]) -> bool:
    return set(map(type, steps)) <= form_of(rules).verbs.keys()


def role_of(step: Step) -> Role:
    return VERBS[type(step)].role
