"""The pack, and what four of its cards are worth."""

from primero._cards.faces import (
    HAND_SIZE,
    MASKS,
    NAMES,
    PACK,
    PACK_SIZE,
    RANK_POINTS,
    RANKS,
    SUITS,
    UNKNOWN,
    WRITTEN,
    each,
    named,
    names,
)
from primero._cards.ranking import ANY_STRENGTH, HAND_TYPES, Ranking, at_least, below, ranking_for

__all__ = [
    "ANY_STRENGTH",
    "HAND_SIZE",
    "HAND_TYPES",
    "MASKS",
    "NAMES",
    "PACK",
    "PACK_SIZE",
    "RANKS",
    "RANK_POINTS",
    "SUITS",
    "UNKNOWN",
    "WRITTEN",
    "Ranking",
    "at_least",
    "below",
    "each",
    "named",
    "names",
    "ranking_for",
]
