"""Orders hands of one type and the same points, where the rules do that by their cards."""

from msgspec import Struct

from primero._cards.faces import FACES, MASKS, SUITS

_SUITS = "scdh"  # Each from the lowest.
_RANKS = "JQK2345A67"
_CARDS_FROM_THE_BEST = [MASKS[rank + suit] for rank in _RANKS[::-1] for suit in _SUITS[::-1]]
SUITS_FROM_THE_BEST = tuple(SUITS.index(suit) for suit in _SUITS[::-1])


class TieBreak(Struct, frozen=True):
    by_suit: bool
    by_card: bool

    @property
    def grades(self) -> int:
        return (len(SUITS) if self.by_suit else 1) * (FACES if self.by_card else 1)

    def grade(self, cards: int, suit: int | None) -> int:
        """From 0. `suit` is the place in SUITS of the hand's suit, if it has one."""
        grade = _SUITS.index(SUITS[suit]) if self.by_suit and suit is not None else 0
        if not self.by_card:
            return grade
        better = next(place for place, card in enumerate(_CARDS_FROM_THE_BEST) if card & cards)
        return (grade + 1) * FACES - 1 - better
