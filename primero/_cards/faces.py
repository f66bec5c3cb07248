"""The pack of forty. A set of cards is a bit mask: ten bits a suit, in the order of RANKS."""

from collections.abc import Iterable

RANKS = "A234567JQK"
SUITS = "cdhs"
RANK_POINTS = (16, 12, 13, 14, 15, 18, 21, 10, 10, 10)
PACK_SIZE = 40
HAND_SIZE = 4
UNKNOWN = "??"
PACK = (1 << PACK_SIZE) - 1
ONE_SUIT = (1 << len(RANKS)) - 1

NAMES = {1 << i: RANKS[i % 10] + SUITS[i // 10] for i in range(PACK_SIZE)}
POINTS = {1 << i: RANK_POINTS[i % 10] for i in range(PACK_SIZE)}

# Every way to write a card, and the cards that it can stand for.
MASKS = {name: card for card, name in NAMES.items()}
MASKS |= {f"?{suit}": ONE_SUIT << 10 * i for i, suit in enumerate(SUITS)}
MASKS |= {f"{rank}?": sum(MASKS[rank + suit] for suit in SUITS) for rank in RANKS}
MASKS[UNKNOWN] = PACK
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
    """The fully named cards among these."""
    cards = 0
    for card in written:
        cards |= _NAMED[card]
    return cards
