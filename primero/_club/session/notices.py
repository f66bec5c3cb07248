"""What a session gives back: how the table stands, and the things to tell it."""

from functools import lru_cache
from typing import TypeAlias, TypeVar

from msgspec import Struct

from primero._books import Ledger, Purses, Reckoning, Standing
from primero._club.changes import Change
from primero._club.corrections import Voiding
from primero._game.engine import Finding, State
from primero._game.hands import Hand, judge_hand
from primero._game.referee import Audit
from primero_events import Step

T = TypeVar("T")
# One line has the same two hands judged for its alarms, its result and the next prompt.
judged = lru_cache(maxsize=4)(judge_hand)


class Table(Struct, frozen=True):
    """The hand in play, or the one about to begin."""

    hand: Hand
    state: State
    over: bool  # Whether its pot has been paid out or carried.
    purses: Purses  # As they were when it began.
    balances: tuple[Standing, ...]


class Recorded(Struct, frozen=True):
    """A line went into this hand, as its last `added` steps."""

    hand: Hand
    added: int

    @property
    def numbers(self) -> range:
        return range(len(self.hand.steps) - self.added + 1, len(self.hand.steps) + 1)


class Alarm(Struct, frozen=True):
    """Findings that the table has not been told of, the evening's among them."""

    findings: tuple[Finding, ...]


class TakenBack(Struct, frozen=True):
    """An undo. It has no steps if it took back a header, a seating or `next`."""

    steps: tuple[Step, ...] = ()


class HandEnded(Struct, frozen=True):
    hand: Hand
    balances: tuple[Standing, ...]
    before: Audit | None  # Of the hand before it.


class DealPassed(Struct, frozen=True):
    """The table is at another hand, or has other players. A turn may have begun it `by_itself`."""

    hand: Hand
    by_itself: bool = False


class LateTurn(Struct, frozen=True):
    """A line that may be the next hand's went into one that was paid out."""


class PotInDoubt(Struct, frozen=True):
    """The hand that was left may have had no winner, and no line says."""


class Caution(Struct, frozen=True):
    text: str


class Listing(Struct, frozen=True):
    hands: list[Hand]
    ledger: Ledger


class HandInFull(Struct, frozen=True):
    hand: Hand
    ledger: Ledger


Report: TypeAlias = Listing | HandInFull | Change | Voiding | Reckoning
Notice: TypeAlias = (
    Recorded | Alarm | TakenBack | HandEnded | DealPassed | LateTurn | PotInDoubt | Caution | Report
)


class Answer(Struct, frozen=True):
    """The notices are in the order to tell them. There is no table until there are players."""

    table: Table | None
    notices: tuple[Notice, ...] = ()

    def all_of(self, kind: type[T]) -> list[T]:
        return [notice for notice in self.notices if isinstance(notice, kind)]
