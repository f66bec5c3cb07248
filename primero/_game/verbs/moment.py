"""A step as its commentary sees it."""

from typing import NamedTuple

from msgspec import Struct

from primero._game.cards import UNKNOWN
from primero._game.engine import State
from primero._game.knowledge import Holding, Possible, visible_cards
from primero._game.referee import hand_in_words, settled_hand


class Sight(NamedTuple):
    """A player's cards as the reader is shown them, which may be with hindsight."""

    holding: Holding
    possible: Possible


class Moment(Struct, frozen=True):
    """The states on either side of a step. The player in `seat` `had` and `has` these cards."""

    before: State
    after: State
    seat: int
    had: Sight
    has: Sight

    @property
    def name(self) -> str:
        return self.after.name(self.seat)

    @property
    def coins(self) -> int:
        return self.after.pot - self.before.pot

    def hand(self) -> str | None:
        return hand_in_words(*self.has)

    def holds(self, now: str = "") -> str:
        """Says what the player's hand is, or nothing if no card of it is known."""
        if hand := self.hand():
            return f"{self.name} {now}holds {hand}."
        if set(visible_cards(self.has.holding)) == {UNKNOWN}:
            return ""
        possible, name = self.has.possible, self.after.setup.ranking.name
        return f"The hand lies between {name(possible.worst())} and {name(possible.best())}."

    def by_hindsight(self) -> bool:
        """Tells whether later lines show more of the hand than those so far."""
        so_far, known = self.after.possible_now(self.seat), self.has.possible
        return so_far != known and (so_far.worst(), so_far.best()) != (known.worst(), known.best())

    def in_truth(self) -> str:
        """Says what hand lies behind a wager, if only later lines show it."""
        if not self.by_hindsight():
            return ""
        possible, name = self.has.possible, self.after.setup.ranking.name
        hand = (
            settled_hand(possible)
            or f"something from {name(possible.worst())} to {name(possible.best())}"
        )
        return f"Later lines show that {self.name} holds {hand}."

    def what_follows(self) -> str:
        play = self.after.play
        if outlook := play.outlook(self.after):
            return outlook
        just_ended = self.before.play.unfinished(self.before) and not play.unfinished(self.after)
        return play.prompt(self.after) if just_ended else ""
