"""What describes a form of play."""

from collections.abc import Callable, Sequence
from typing import Any

from primero._game.engine import Play
from primero._game.rules import Rules
from primero._game.verbs.cards import Folds, Has, IsDealt, Proves, Shows
from primero._game.verbs.missed_play import PlayWasMissed, PutIn
from primero._game.verbs.money import Antes, Collects, Pays, PotIsCarried, Redealt
from primero._game.verbs.purses import BuysIn, CashesOut, Counts
from primero._game.verbs.remarks import NoteRemark, PotRemark, RulingRemark
from primero._game.verbs.rulings import HandIsDead, Objects, Owes, Settles, TheDebtStands
from primero._game.verbs.verb import PlayerVerb, TableLine, Verb
from primero_events._steps import Action


class Form:
    """A form of play. A hand's first step of a kind in `dealer_follows` tells who dealt."""

    def __init__(
        self,
        play: type[Play],
        verbs: Sequence[Verb[Any]],
        dealer_follows: tuple[type[Action], ...],
        summary: Callable[[Rules], tuple[str, ...]],
        examples: tuple[str, ...],
        idle_rules: Callable[[Rules], tuple[str, ...]],
    ) -> None:
        self.play, self.dealer_follows = play, dealer_follows
        self.summary = summary  # For the sheet of rules.
        self.examples = examples  # Of its short forms.
        self.idle_rules = idle_rules  # House rules that have no bearing on it.
        self._own_verbs = verbs
        self.verbs = {verb.event: verb for verb in (*verbs, *SHARED_VERBS)}
        self.player_verbs = [verb for verb in self.verbs.values() if isinstance(verb, PlayerVerb)]
        self.table_lines = [verb for verb in self.verbs.values() if isinstance(verb, TableLine)]
        self.words = [w for verb in self.player_verbs for w in (verb.words, *verb.other_words)]
        self.short_forms = {
            short: words for verb in self.player_verbs for short, words in verb.short_forms.items()
        }

    def under(self, rules: Rules) -> "Form":
        """Returns this form without the verbs that need other house rules."""
        verbs = [v for v in self._own_verbs if not v.needs or rules.value(v.needs[0]) == v.needs[1]]
        return Form(
            self.play, verbs, self.dealer_follows, self.summary, self.examples, self.idle_rules
        )


SHARED_VERBS: tuple[Verb[Any], ...] = (
    IsDealt(), Proves(), Has(), Shows(), Folds(), Collects(), Pays(), Antes(),
    BuysIn(), Counts(), CashesOut(), PotIsCarried(), Redealt(),
    PlayWasMissed(), PutIn(), Objects(), Owes(), HandIsDead(), TheDebtStands(), Settles(),
    NoteRemark(), PotRemark(), RulingRemark(),
)  # fmt: skip
