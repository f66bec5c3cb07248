"""Record, replay and audit hands of Primero.

The names below are the public API, with the fields that docs/python.md lists. Every module is
private.
"""

from primero._api import (
    apply,
    audit,
    deduce,
    evenings,
    fold,
    moves,
    open_history,
    parse,
    rank,
    read,
    replay,
    review,
    simulate,
    start,
    write,
)
from primero._engine import State
from primero._hands import Hand
from primero._referee import Audit
from primero._syntax import NotationError
from primero_events import ConflictError, LogError, PrimeroError

__all__ = [
    "Audit",
    "ConflictError",
    "Hand",
    "LogError",
    "NotationError",
    "PrimeroError",
    "State",
    "apply",
    "audit",
    "deduce",
    "evenings",
    "fold",
    "moves",
    "open_history",
    "parse",
    "rank",
    "read",
    "replay",
    "review",
    "simulate",
    "start",
    "write",
]
