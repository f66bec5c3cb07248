"""What four cards are worth.

A *strength* is one number that orders hands: 100 for each place of its type, plus its points.
A *range* is a set of strengths, as a bit mask.
"""

from functools import cache
from typing import get_args

from primero._cards.faces import HAND_SIZE, ONE_SUIT, PACK, POINTS, RANK_POINTS, each, named
from primero._rules import Rules
from primero_events._steps import HandType

HAND_TYPES: tuple[HandType, ...] = get_args(HandType)
ANY_STRENGTH = (1 << 500) - 1
_ORDERS: dict[str, tuple[HandType, ...]] = {
    "cardano": ("numerus", "primero", "maximus", "fluxus", "chorus"),
    "italian": ("numerus", "primero", "fluxus", "maximus", "chorus"),
}
_ACE_SIX_SEVEN = named(["Ac", "6c", "7c"])
_JUST = [1 << strength for strength in range(500)]

_SUIT_POINTS = [0]
for _points in RANK_POINTS:
    _SUIT_POINTS += [total + _points for total in _SUIT_POINTS]


def at_least(strength: int) -> int:
    return ANY_STRENGTH >> strength << strength


def below(strength: int) -> int:
    return (1 << strength) - 1


class Ranking(dict[int, int]):
    """Maps up to four cards to the range that they can grow into, filled in as it is asked."""

    def __init__(self, scoring: str, order: str, chorus: str) -> None:
        self.types = _ORDERS[order]
        self._base = {hand_type: 100 * place for place, hand_type in enumerate(self.types)}
        self._by_suit = scoring == "suit"
        self._has_chorus = chorus == "yes"
        self._maximus_beats_fluxus = self._base["maximus"] > self._base["fluxus"]

    def __missing__(self, cards: int) -> int:
        size = cards.bit_count()
        if size == HAND_SIZE:
            hand_type, scoring_cards = self._classify(cards)
            reach = _JUST[self._base[hand_type] + _total(scoring_cards)]
        elif size < 2:
            reach = ANY_STRENGTH  # The exact range would cost a table and rule out little.
        elif (alike := _suits_sorted(cards)) != cards:
            reach = self[alike]
        else:
            reach = 0
            for card in each(PACK ^ cards):
                reach |= self[cards | card]
        self[cards] = reach
        return reach

    def _classify(self, cards: int) -> tuple[HandType, int]:
        """The highest type that fits, and the cards that score."""
        suits = cards & ONE_SUIT, cards >> 10 & ONE_SUIT, cards >> 20 & ONE_SUIT, cards >> 30
        if 0 not in suits:
            one_rank = suits[0] == suits[1] == suits[2] == suits[3]
            return "chorus" if one_rank and self._has_chorus else "primero", cards
        if not self._by_suit and max(map(int.bit_count, suits)) < 3:
            return "numerus", cards
        best_suit = best_points = 0
        for place, suit in enumerate(suits):
            if not suit & (suit - 1):
                continue
            flush = suit << 10 * place == cards
            maximus = suit & _ACE_SIX_SEVEN == _ACE_SIX_SEVEN
            if maximus and (self._maximus_beats_fluxus or not flush):
                return "maximus", _ACE_SIX_SEVEN << 10 * place if self._by_suit else cards
            if flush:
                return "fluxus", cards
            if _SUIT_POINTS[suit] > best_points:
                best_suit, best_points = suit << 10 * place, _SUIT_POINTS[suit]
        return "numerus", best_suit if self._by_suit else cards

    def strength(self, cards: int) -> int:
        return self[cards].bit_length() - 1

    def strength_of(self, hand_type: HandType, points: int) -> int:
        return self._base[hand_type] + points

    def type_and_points(self, strength: int) -> tuple[HandType, int]:
        return self.types[strength // 100], strength % 100

    def name(self, strength: int) -> str:
        return "{} {}".format(*self.type_and_points(strength))

    def exactly(self, hand_type: HandType | None, points: int | None) -> int:
        """The range of hands with this type and these points; None stands for any."""
        of_one_type = below(100) if points is None else 1 << points
        if hand_type is not None:
            return of_one_type << self._base[hand_type]
        return sum(of_one_type << base for base in self._base.values())

    def arithmetic(self, cards: list[int]) -> str:
        """'10 + 16 + 21 + 14 = 61', in the order given."""
        scoring_cards = self._classify(sum(cards))[1]
        terms = " + ".join(str(POINTS[card]) for card in cards if card & scoring_cards)
        return f"{terms} = {_total(scoring_cards)}"


def _suits_sorted(cards: int) -> int:
    """No suit outranks another, so sets that differ only in their suits can share the work."""
    a, b, c, d = sorted([cards >> shift & ONE_SUIT for shift in (0, 10, 20, 30)])
    return a | b << 10 | c << 20 | d << 30


def _total(cards: int) -> int:
    points = _SUIT_POINTS
    return (
        points[cards & ONE_SUIT]
        + points[cards >> 10 & ONE_SUIT]
        + points[cards >> 20 & ONE_SUIT]
        + points[cards >> 30]
    )


_shared_ranking = cache(Ranking)


def ranking_for(rules: Rules) -> Ranking:
    return _shared_ranking(rules.scoring, rules.order, rules.chorus)
