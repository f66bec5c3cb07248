"""What betting in rounds has to remember.

A player's *total* is `state.due`, so a miscounted payment does not change what others must call.
"""

from typing import TypeAlias

from msgspec import Struct

from primero._game.engine import Play, State, below_the_highest
from primero_events import Bet, Call, Check, Raise

BettingLine: TypeAlias = Check | Bet | Call | Raise


class Wager(Struct, frozen=True, gc=False):
    """The latest bet or raise. `floor`, `base` and `bettor` are as they were before it."""

    seat: int
    floor: int  # The highest total.
    base: int
    bettor: int | None
    is_raise: bool
    players_in: int
    called: bool = False
    refusers: tuple[int, ...] = ()
    folders: tuple[int, ...] = ()


class Betting(Play, frozen=True):
    base: int  # The highest total when this round of betting opened.
    last: int  # The seat after which the next player is suggested.
    all_in: frozenset[int] = frozenset()
    bettor: int | None = None  # Who last bet or raised.
    exchanged: tuple[int, ...] = ()  # Who have had their turn to change cards since the betting.
    wager: Wager | None = None
    any_bet: bool = False  # Even one that was withdrawn.
    knocked: tuple[int, ...] = ()
    recalled: tuple[int, ...] = ()  # One of whom must come back and call; the debtor first.
    call_owed: tuple[int, int] | None = None  # Who left out a forced call, and of how much.

    def behind(self, state: State, seat: int) -> int:
        if seat in state.folds or seat in self.all_in:
            return 0
        return below_the_highest(state, seat)

    def seats_behind(self, state: State) -> list[int]:
        """Lists those who are `behind`, without asking for each: this runs at every step."""
        due, highest = state.due, max(state.due)
        seats = state.still_in_after(self.last)
        return [seat for seat in seats if due[seat] < highest and seat not in self.all_in]

    def yet_to_exchange(self, state: State) -> list[int]:
        """Lists who may still exchange, all in or not, in order and without any passed over."""
        order = state.setup.order
        begun = order.index(self.exchanged[-1]) + 1 if self.exchanged else 0
        done = (*state.folds, *self.exchanged, *self.knocked)
        return [seat for seat in order[begun:] if seat not in done]


def betting_of(state: State) -> Betting:
    assert isinstance(state.play, Betting)
    return state.play
