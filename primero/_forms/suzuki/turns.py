"""What Suzuki's game has to remember: whose turn it is, and what is owed."""

from typing import TypeAlias

from msgspec import Struct

from primero._engine import Play, State
from primero_events import Bid, Pass, Stake

TurnLine: TypeAlias = Pass | Bid | Stake


class StandingBid(Struct, frozen=True, gc=False):
    """`stakers` is a bit mask of seats. An open bid is `covered` from the start."""

    seat: int
    amount: int
    step: int
    covered: bool
    stakers: int = 0
    proved: bool = False
    forced_staker: int | None = None


class Forcing(Struct, frozen=True, gc=False):
    """A forced stake that `seat` came to owe, or made, at `step`."""

    seat: int
    bid: StandingBid
    step: int
    drew_one: bool = False
    by_folding: bool = False


class Turns(Play, frozen=True):
    """Sets of seats are bit masks."""

    waiting: int  # Those who still have a turn to take.
    turn: int | None
    acted: int = 0
    bid: StandingBid | None = None
    last_claim: int = 0
    staker: int | None = None  # Who has just staked, and so may go on to bid.
    staker_was_forced: bool = False
    forced: Forcing | None = None  # Due now.
    debts: tuple[Forcing, ...] = ()  # Reported as missing, and still payable.
    unproved: tuple[Forcing, ...] = ()
    jumped: tuple[tuple[int, StandingBid | None], ...] = ()  # Who may act late, and on which bid.


def needs_cover(state: State, bid: StandingBid) -> bool:
    return not bid.covered and bid.seat not in state.folds
