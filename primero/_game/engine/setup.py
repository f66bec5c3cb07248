"""What stays the same through a hand."""

from functools import cache
from itertools import count

from msgspec import Struct

from primero._game.cards import Pack, Ranking, ShowdownPolicy, ranking_for, showdown_for
from primero._game.rules import Rules
from primero_events import PrimeroError


class Seats(dict[str, int]):
    """Each player's place in `Players:`."""

    def __missing__(self, name: str) -> int:
        raise PrimeroError(f"{name} is not seated in this hand.")

    def check(self, name: str) -> None:
        if name not in self:
            self.__missing__(name)


class Setup(Struct, frozen=True, gc=False):
    """A hand's players, rules and pack. `order` lists the seats from the dealer's left."""

    players: tuple[str, ...]
    seats: Seats
    order: tuple[int, ...]
    rules: Rules
    pack: Pack
    ranking: Ranking
    showdown: ShowdownPolicy
    carried: int
    dealer_inferred: bool = False


def set_up(
    players: tuple[str, ...], dealer: str, rules: Rules, carried: int, inferred: bool
) -> Setup:
    if crowded := rules.too_many(len(players)):
        raise PrimeroError(crowded)
    seats, ranking = Seats(zip(players, count())), ranking_for(rules)
    order = seats_after(seats[dealer], len(players))
    return Setup(
        players, seats, order, rules, ranking.pack, ranking, showdown_for(rules), carried, inferred
    )


@cache
def seats_after(seat: int, size: int) -> tuple[int, ...]:
    """Lists every seat of a table of this size, from this one's left round to itself."""
    return (*range(seat + 1, size), *range(seat + 1))
