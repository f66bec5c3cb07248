"""A step as its commentary sees it."""

from msgspec import Struct

from primero._cards import UNKNOWN
from primero._engine import State
from primero._knowledge import visible_cards
from primero._referee import hand_now


class Moment(Struct, frozen=True):
    """The states on either side of a step. `seat` is its player's, if it has one."""

    before: State
    after: State
    seat: int

    @property
    def name(self) -> str:
        return self.after.name(self.seat)

    @property
    def coins(self) -> int:
        return self.after.pot - self.before.pot

    def holds(self, now: str = "") -> str:
        """What the player's hand is, or nothing if no card of it is known."""
        if hand := hand_now(self.after, self.seat):
            return f"{self.name} {now}holds {hand}."
        if set(visible_cards(self.after.whereabouts.holdings[self.seat])) == {UNKNOWN}:
            return ""
        possible, name = self.after.possible_now(self.seat), self.after.setup.ranking.name
        return f"The hand lies between {name(possible.worst())} and {name(possible.best())}."

    def what_follows(self) -> str:
        play = self.after.play
        if outlook := play.outlook(self.after):
            return outlook
        just_ended = self.before.play.unfinished(self.before) and not play.unfinished(self.after)
        return play.prompt(self.after) if just_ended else ""
