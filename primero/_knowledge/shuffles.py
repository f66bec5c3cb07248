"""Which cards were out of the stock, shuffle by shuffle.

Between two reshuffles a card can reach only one player, and only once. Cards *by shuffle* are one
number that holds a set of cards for each shuffle, the first shuffle lowest.
"""

from functools import lru_cache

from primero._cards import PACK, PACK_SIZE


def in_shuffles(cards: int, first: int, last: int) -> int:
    """These cards in each shuffle from `first` to `last`."""
    if first != last:
        cards *= ((1 << PACK_SIZE * (last - first + 1)) - 1) // PACK
    return cards << PACK_SIZE * first


def during(marks: int, first: int, last: int) -> int:
    """Of cards by shuffle, those in any shuffle from `first` to `last`."""
    if not last:
        return marks & PACK
    marks >>= PACK_SIZE * first
    span = last - first + 1
    while span > 1:
        half = span // 2
        marks |= marks >> PACK_SIZE * half
        span -= half
    return marks & PACK


@lru_cache(maxsize=4096)
def after_draw(sizes: int, full_sizes: int, counts: tuple[int, ...]) -> tuple[int, bool]:
    """The stock's possible sizes after a draw, and whether that can have needed a reshuffle.

    Bit n of `sizes` says that the stock can hold n cards; `full_sizes` is the same with every
    discard put back.
    """
    left, reshuffled = 0, False
    for count in counts:
        left |= sizes >> count
        if sizes & ((1 << count) - 1):
            left |= full_sizes >> count or 1
            reshuffled = True
    return left, reshuffled
