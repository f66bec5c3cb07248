"""What Suzuki's game has to remember: whose turn it is, and what is owed."""

from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from primero._game.engine import Play, State
from primero_events import Bid, Pass, Stake

TurnLine: TypeAlias = Pass | Bid | Stake


class StandingBid(Struct, frozen=True, gc=False):
    """A bid that the other players must answer. An open bid is `covered` from the start."""

    seat: int
    amount: int
    step: int
    covered: bool
    stakers: tuple[int, ...] = ()
    proved: bool = False
    forced_staker: int | None = None


class OwedStake(Struct, frozen=True, gc=False):
    """A forced stake that `seat` came to owe, or made, at `step`."""

    seat: int
    bid: StandingBid
    step: int
    drew_one: bool = False
    by_folding: bool = False


class Turns(Play, frozen=True):
    waiting: tuple[int, ...]  # Those who still have a turn to take, the next one first.
    endless: bool = False  # Whether the turns go round until the showdown is called.
    acted: tuple[int, ...] = ()
    exchanged: tuple[int, ...] = ()
    all_in: frozenset[int] = frozenset()
    bid: StandingBid | None = None
    last_claim: int = 0
    staker: int | None = None  # Who has just staked, and so may go on to bid.
    staker_was_forced: bool = False
    forced: OwedStake | None = None  # Due now.
    debts: tuple[OwedStake, ...] = ()  # Reported as missing, and still payable.
    unproved: tuple[OwedStake, ...] = ()
    jumped: tuple[tuple[int, StandingBid | None], ...] = ()  # Who may act late, and on which bid.
    late_bid: int | None = None  # The amount of the last bid, if that came too late to stand.

    @property
    def turn(self) -> int | None:
        return self.waiting[0] if self.waiting else None

    def waiting_but(self, seat: int) -> tuple[int, ...]:
        return tuple([other for other in self.waiting if other != seat])


def needs_cover(state: State, bid: StandingBid) -> bool:
    return not bid.covered and bid.seat not in state.folds and state.setup.rules.showdown == "turns"


def turns_of(state: State) -> Turns:
    assert isinstance(state.play, Turns)
    return state.play


def ended(play: Turns) -> Turns:
    return replace(play, waiting=(), staker=None, forced=None, jumped=())
