"""What a session gives back for a line."""

from msgspec import Struct

from primero._engine import Finding, State
from primero._evening import Purses, Standing
from primero._hands import Hand
from primero._session.earlier_hands import Report
from primero_events import Step


class Answer(Struct, frozen=True):
    """How things stand after a line. `hand` is the one in play or about to begin, if any."""

    hand: Hand | None
    state: State | None
    over: bool  # Whether its pot has been paid out or carried.
    purses: Purses  # As they were when `hand` began.
    balances: tuple[Standing, ...]  # For the evening of `ended`, or else of `hand`.
    written: Hand | None = None  # The hand that the line went into, which ends with its steps.
    added: int = 0
    findings: tuple[Finding, ...] = ()  # Those not given before, the evening's among them.
    undone: tuple[Step, ...] | None = None  # Empty if a header or a seating was taken back.
    ended: Hand | None = None  # A hand whose result is now to be told.
    reseated: bool = False  # Whether the deal has passed on, to `hand`.
    after_the_payout: bool = False  # Whether a turn went into a hand that was paid out.
    pot_in_doubt: bool = False  # Whether the table should be asked if the last pot was carried.
    warnings: tuple[str, ...] = ()
    report: Report | None = None  # For a line that is about the evening, and no step.
