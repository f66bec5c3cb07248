"""Every form of play, by its value of the `play` rule, and every verb."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from primero._game.cards import pack_for
from primero._game.forms.rounds import ROUNDS
from primero._game.forms.suzuki import SUZUKI
from primero._game.rules import Rules
from primero._game.verbs import Form, PlayerVerb, Remark, Role, Verb
from primero_events import Step

CARD_FIELDS = ("cards", "discards", "draws")
FORMS = {"suzuki": SUZUKI, "rounds": ROUNDS}
_EVERY_VERB = [verb for form in FORMS.values() for verb in form.verbs.values()]
# Where two forms have one event, both write it alike.
VERBS: dict[type, Verb[Any]] = {verb.event: verb for verb in _EVERY_VERB}
PLAYER_VERBS = [verb for verb in dict.fromkeys(_EVERY_VERB) if isinstance(verb, PlayerVerb)]
REMARKS = {verb.words: verb for verb in _EVERY_VERB if isinstance(verb, Remark)}


@lru_cache(maxsize=256)
def form_of(rules: Rules) -> Form:
    return FORMS[rules.play].under(rules)


def first_misfit(rules: Rules, steps: Iterable[Step]) -> Step | None:
    """Finds a step with a verb or a card that these rules do not have."""
    verbs, spellings = form_of(rules).verbs, pack_for(rules).spellings
    for step in steps:
        cards = (card for field in CARD_FIELDS for card in getattr(step, field, None) or ())
        if type(step) not in verbs or not spellings.issuperset(cards):
            return step
    return None


def role_of(step: Step) -> Role:
    return VERBS[type(step)].role
