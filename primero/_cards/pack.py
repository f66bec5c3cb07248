"""The cards that a record can name, and the pack: which are in play, and what each counts.

A set of cards is a bit mask, suit by suit, in rank order.
"""

from collections.abc import Iterable
from functools import cache
from itertools import product

from msgspec import Struct

from primero._rules import Rules

RANKS = "A234567JQK"
SUITS = "cdhs"
FACES = len(RANKS) * len(SUITS)
HAND_SIZE = 4
UNKNOWN = "??"
ANY_CARD = (1 << FACES) - 1
_SUIT_WIDTH = len(RANKS)
_ONE_SUIT = (1 << _SUIT_WIDTH) - 1

NAMES = {1 << i: rank + suit for i, (suit, rank) in enumerate(product(SUITS, RANKS))}

# Every way to write a card, and the cards that it can stand for.
MASKS = {name: card for card, name in NAMES.items()}
MASKS |= {f"?{suit}": sum(MASKS[rank + suit] for rank in RANKS) for suit in SUITS}
MASKS |= {f"{rank}?": sum(MASKS[rank + suit] for suit in SUITS) for rank in RANKS}
MASKS[UNKNOWN] = ANY_CARD
WRITTEN = {mask: name for name, mask in MASKS.items()}

_NAMED = {name: mask if mask in NAMES else 0 for name, mask in MASKS.items()}


def each(cards: int) -> list[int]:
    found = []
    while cards:
        card = cards & -cards
        found.append(card)
        cards ^= card
    return found


def names(cards: int) -> list[str]:
    return [NAMES[card] for card in each(cards)]


def named(written: Iterable[str]) -> int:
    """Returns the fully named cards among these, as a set of cards."""
    cards = 0
    for card in written:
        cards |= _NAMED[card]
    return cards


def ranks_by_suit(cards: int) -> tuple[int, int, int, int]:
    """Splits cards by suit, giving each suit's ranks as a set of cards of the first suit."""
    return (
        cards & _ONE_SUIT,
        cards >> _SUIT_WIDTH & _ONE_SUIT,
        cards >> 2 * _SUIT_WIDTH & _ONE_SUIT,
        cards >> 3 * _SUIT_WIDTH,
    )


def from_suits(clubs: int, diamonds: int, hearts: int, spades: int) -> int:
    """Joins each suit's ranks into one set of cards: the reverse of `ranks_by_suit`."""
    return clubs | diamonds << _SUIT_WIDTH | hearts << 2 * _SUIT_WIDTH | spades << 3 * _SUIT_WIDTH


def in_suit(ranks: int, suit: int) -> int:
    """Returns the cards of these ranks in one suit. `suit` is its place in SUITS."""
    return ranks << _SUIT_WIDTH * suit


def first_of(cards: int) -> int:
    return cards & -cards


def from_card_on(cards: int, card: int) -> int:
    """Drops from `cards` those that come before `card`."""
    return cards & -card


class Pack(Struct, frozen=True):
    """The cards in play. Every suit has the same ranks, each with its points."""

    rank_points: tuple[tuple[str, int], ...]

    @property
    def cards(self) -> int:
        return _cards_of(self)

    @property
    def size(self) -> int:
        return len(self.rank_points) * len(SUITS)

    def points(self, card: int) -> int:
        return dict(self.rank_points)[NAMES[card][0]]


@cache
def _cards_of(pack: Pack) -> int:
    return sum(MASKS[f"{rank}?"] for rank, _ in pack.rank_points)


FORTY = Pack(tuple(zip(RANKS, (16, 12, 13, 14, 15, 18, 21, 10, 10, 10), strict=True)))


def pack_for(rules: Rules) -> Pack:
    """Returns the pack of forty, since no house rule chooses another."""
    return FORTY
