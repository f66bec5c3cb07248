"""What a session gives back for a line."""

from msgspec import Struct

from primero._engine import Finding, State
from primero._evening import Balance
from primero._hands import Hand
from primero_events import Step


class Answer(Struct, frozen=True):
    """How things stand after a line. `hand` is the one in play or about to begin, if any."""

    hand: Hand | None
    state: State | None
    over: bool  # Whether its pot has been paid out.
    balances: list[Balance]  # For the evening of `ended`, or else of `hand`.
    added: int = 0  # How many steps the line gave.
    findings: tuple[Finding, ...] = ()  # Those not given before.
    undone: tuple[Step, ...] | None = None  # Empty if a header or a seating was taken back.
    ended: Hand | None = None  # A hand whose result is now to be told.
    reseated: bool = False  # Whether `next`, `join` or `leave` set up `hand`.
    warnings: tuple[str, ...] = ()
