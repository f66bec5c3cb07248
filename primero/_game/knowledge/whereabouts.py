"""Where the cards are, shuffle by shuffle, and what has been said of each player's.

Between two reshuffles a card can reach only one player, and only once. Cards *by shuffle* are one
number that holds a set of cards for each shuffle, the first shuffle lowest, so that two of them
are joined or compared in one operation.
"""

from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct

from primero._game.cards import ANY_CARD, FACES
from primero._game.knowledge.layouts import Layout

# The numbers of cards that the stock can hold, since a record may not say how many were drawn.
Sizes: TypeAlias = frozenset[int]


def in_shuffle(cards: int, shuffle: int) -> int:
    return cards << FACES * shuffle


def in_shuffles(cards: int, first: int, last: int) -> int:
    """Marks these cards in each shuffle from `first` to `last`."""
    if first != last:
        one_card_in_each = (in_shuffle(1, last - first + 1) - 1) // ANY_CARD
        cards *= one_card_in_each
    return in_shuffle(cards, first)


def during(marks: int, first: int, last: int) -> int:
    """Returns the cards that `marks` has in any shuffle from `first` to `last`."""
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
    """Returns the stock's sizes after a draw, and whether it can have needed a reshuffle.

    `full_sizes` are its sizes with every discard put back.
    """
    left, reshuffled = set[int](), False
    for count in counts:
        left |= {size - count for size in sizes if size >= count}
        if min(sizes) < count:
            left |= {size - count for size in full_sizes if size >= count} or {0}
            reshuffled = True
    return frozenset(left), reshuffled


class Claim(Struct, frozen=True, gc=False):
    step: int
    strength: int


class Assertion(Struct, frozen=True, gc=False):
    """A `has`, `proves` or `shows TYPE` line, and the range of strengths that agree with it."""

    step: int
    strengths: int
    wording: str
    of_claim: bool = False


class Utterance(Struct, frozen=True, gc=False):
    """Words that only a hand in `strengths` may say, or the finding is `code`, for `reason`."""

    step: int
    strengths: int
    code: str
    wording: str
    reason: str


class Holding(Struct, frozen=True, gc=False):
    """A player's four cards between two draws, as far as the player's own lines tell."""

    seat: int
    layouts: tuple[Layout, ...]
    ever_held: int = 0  # By shuffle, every card named as this player's so far.
    written: tuple[str, ...] = ()  # For showing the cards in the record's order.
    dealt: int = 0
    ever_drawn: int = 0  # By shuffle, the cards named as they were drawn.
    written_twice: int = 0  # The second of each is kept as a blank.
    since: int = 0  # The step that began it.
    counts: tuple[int, ...] = ()  # How many cards that step can have changed, if it was a draw.
    last_shuffle: int = 0  # Set when it ends.
    claims: tuple[Claim, ...] = ()
    assertions: tuple[Assertion, ...] = ()
    utterances: tuple[Utterance, ...] = ()


class Whereabouts(Struct, frozen=True, gc=False):
    """Where the cards are. `shuffle` counts the draws that can have needed a reshuffle."""

    holdings: tuple[Holding, ...]
    stock_sizes: Sizes
    full_stock_sizes: Sizes
    past: tuple[Holding, ...] = ()
    shuffle: int = 0
    named: int = 0  # By shuffle, every card named as anyone's.
