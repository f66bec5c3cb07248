"""Record, replay and audit hands of Primero.

The names below are the public API, with the fields that docs/python.md lists. Every module is
private.
"""

from primero._api.functions import (
    apply,
    audit,
    compare,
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
    sample,
    simulate,
    start,
    suggest,
    write,
)
from primero._api.notebook import show_in_notebooks as _show_in_notebooks
from primero._game.engine import State
from primero._game.hands import Hand
from primero._game.referee import Audit
from primero._game.syntax import NotationError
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
    "compare",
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
    "sample",
    "simulate",
    "start",
    "suggest",
    "write",
]


_show_in_notebooks()
