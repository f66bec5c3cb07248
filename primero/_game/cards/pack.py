"""The cards that a record can name, and the pack: which are in play, and what each counts.

A set of cards is a bit mask, suit by suit, in rank order.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product

from msgspec import Struct

from primero._game.rules import RANKS, Rules, not_in_the_pack
from primero_events import PrimeroError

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


class Pack(Struct, frozen=True, cache_hash=True):
    """The cards in play. Every suit has the same ranks, each with its points."""

    rank_points: tuple[tuple[str, int], ...]
    cards: int
    spellings: frozenset[str]  # Every way to write one of them.

    @property
    def ranks(self) -> str:
        return "".join(rank for rank, _ in self.rank_points)

    @property
    def size(self) -> int:
        return self.cards.bit_count()

    def points(self, card: int) -> int:
        return dict(self.rank_points)[NAMES[card][0]]

    def check(self, written: Sequence[str]) -> None:
        if not self.spellings.issuperset(written):
            card = next(one for one in written if one not in self.spellings)
            raise PrimeroError(not_in_the_pack(card, card[0], self.size))


@lru_cache(maxsize=256)
def pack_for(rules: Rules) -> Pack:
    points = rules.rank_points
    cards = sum(MASKS[f"{rank}?"] for rank in points)
    spellings = frozenset(written for written, mask in MASKS.items() if mask & cards)
    return Pack(tuple(points.items()), cards, spellings)
