"""Which cards were out of the stock, shuffle by shuffle.

Between two reshuffles a card can reach only one player, and only once. Cards *by shuffle* are one
number that holds a set of cards for each shuffle, the first shuffle lowest, so that two of them
are joined or compared in one operation.
"""

from functools import lru_cache
from typing import TypeAlias

from primero._cards import ANY_CARD, FACES

# The numbers of cards that the stock can hold, since a record may not say how many were drawn.
Sizes: TypeAlias = frozenset[int]


def in_shuffle(cards: int, shuffle: int) -> int:
    return cards << FACES * shuffle


def in_shuffles(cards: int, first: int, last: int) -> int:
    """These cards in each shuffle from `first` to `last`."""
    if first != last:
        one_card_in_each = (in_shuffle(1, last - first + 1) - 1) // ANY_CARD
        cards *= one_card_in_each
    return in_shuffle(cards, first)


def during(marks: int, first: int, last: int) -> int:
    """Of cards by shuffle, those in any shuffle from `first` to `last`."""
    if not last:
        return marks & ANY_CARD
    marks >>= FACES * first
    span = last - first + 1
    while span > 1:  # By halves, since a long hand has hundreds of shuffles.
        half = span // 2
        marks |= marks >> FACES * half
        span -= half
    return marks & ANY_CARD


@lru_cache(maxsize=4096)
def after_draw(sizes: Sizes, full_sizes: Sizes, counts: tuple[int, ...]) -> tuple[Sizes, bool]:
    """The stock's sizes after a draw, and whether that can have needed a reshuffle.

    `full_sizes` are its sizes with every discard put back.
    """
    left, reshuffled = set[int](), False
    for count in counts:
        left |= {size - count for size in sizes if size >= count}
        if min(sizes) < count:
            left |= {size - count for size in full_sizes if size >= count} or {0}
            reshuffled = True
    return frozenset(left), reshuffled
