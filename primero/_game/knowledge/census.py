"""Every hand of the pack in order of strength, so that sets of hands can be counted quickly.

A *set of hands* is a bit mask with the strongest first. Equal hands make up a *level*, which begins
on a whole byte.
"""

import sys
from array import array
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache, reduce
from itertools import accumulate, combinations, pairwise, permutations, product
from operator import and_, or_

from primero._game.cards import ANY_STRENGTH, FACES, HAND_SIZE, MASKS, SUITS, Ranking, each, just
from primero._game.knowledge.possible import Possible, completions
from primero_events._steps import HandType

# How four cards can fall into suits.
_SUIT_SIZES = ((4, 0, 0, 0), (3, 1, 0, 0), (2, 2, 0, 0), (2, 1, 1, 0), (1, 1, 1, 1))
_BIT_AS_DIGIT = [bytes(b"01"[byte >> bit & 1] for byte in range(256)) for bit in range(8)]


class Census:
    def __init__(self, ranking: Ranking) -> None:
        by_strength = _hands_by_strength(ranking)
        self.strengths = sorted(by_strength, reverse=True)  # By level.
        self.level_of: dict[int, int] = {}
        self._hands, self.starts = array("Q"), [0]
        for level, strength in enumerate(self.strengths):
            hands = by_strength[strength]
            self.level_of |= dict.fromkeys(hands, level)
            ranking.update(dict.fromkeys(hands, ranking[hands[0]]))  # It need not rank them again.
            self._hands.extend([*hands, *[0] * (-len(hands) % 8)])
            self.starts.append(len(self._hands))
        self._holding = self._by_card(ranking.cards)
        self.every_hand = reduce(or_, self._holding.values())
        self.without = {card: self.every_hand ^ hands for card, hands in self._holding.items()}
        self.types = [ranking.type_and_points(strength)[0] for strength in self.strengths]
        self._bytes = [slice(start // 8, end // 8) for start, end in pairwise(self.starts)]
        self.sizes = self.by_level(self.every_hand)

    def _by_card(self, pack: int) -> dict[int, int]:
        """Maps each card to the hands that hold it, by reading its bit in each as one number."""
        hands = array("Q", self._hands[::-1])
        if sys.byteorder == "big":
            hands.byteswap()
        data = hands.tobytes()
        return {
            1 << face: int(data[face // 8 :: hands.itemsize].translate(_BIT_AS_DIGIT[face % 8]), 2)
            for face in range(FACES)
            if pack >> face & 1
        }

    def with_all(self, cards: int) -> int:
        return reduce(and_, map(self._holding.__getitem__, each(cards)), self.every_hand)

    def avoiding(self, hands: int, cards: int) -> int:
        return reduce(and_, map(self.without.__getitem__, each(cards)), hands)

    def by_level(self, hands: int) -> list[int]:
        data = hands.to_bytes(self.starts[-1] // 8, "little")
        return list(map(int.bit_count, map(int.from_bytes, map(data.__getitem__, self._bytes))))

    @cached_property
    def down_to(self) -> list[int]:
        """By level: the hands that are at least as strong."""
        return [(1 << end) - 1 for end in self.starts[1:]]

    def set_of(self, possible: Possible) -> int:
        hands = 0
        for known, choices in possible.shapes:
            if len(set(choices)) <= 1:
                hands |= self.avoiding(
                    self.with_all(known), possible.ranking.cards & ~reduce(or_, choices, known)
                )
            else:
                hands |= self._listed(completions(possible.ranking, known, choices, ANY_STRENGTH))
        if possible.strengths == ANY_STRENGTH:
            return hands
        spans = zip(self.strengths, pairwise(self.starts), strict=True)
        fill = (
            bytes([255 if possible.strengths & just(s) else 0]) * ((b - a) // 8)
            for s, (a, b) in spans
        )
        return hands & int.from_bytes(b"".join(fill), "little")

    def _listed(self, hands: Iterable[int]) -> int:
        wanted = set(hands)
        return int("".join(["01"[hand in wanted] for hand in reversed(self._hands)]), 2)

    @cached_property
    def crowding(self) -> list[float]:
        """By level: the chance that two rivals are both below it, over that chance squared.

        It is less than 1, since each low card that one holds is lost to the other. This takes the
        cards one by one, and not what they make together.
        """
        below_with = [_shares_below(self.by_level(hands)) for hands in self._holding.values()]
        cards, factors = len(below_with), []
        for share, *by_card in zip(_shares_below(self.sizes), *below_with, strict=True):
            variance = (
                sum((one - share) ** 2 for one in by_card)
                / cards
                * ((cards - 1) / (cards - HAND_SIZE)) ** 2
            )
            covariance = -(HAND_SIZE**2) * variance / (cards - 1 - HAND_SIZE)
            factors.append(max(0, 1 + covariance / share**2) if share else 1)
        return factors

    def count_around(self, strength: int) -> tuple[int, int, int]:
        """Counts the hands below this strength, level with it, and above it."""
        level = self.strengths.index(strength)
        return sum(self.sizes[level + 1 :]), self.sizes[level], sum(self.sizes[:level])


def _shares_below(sizes: list[int]) -> list[float]:
    total = sum(sizes)
    return [1 - above / total for above in accumulate(sizes)]


def _hands_by_strength(ranking: Ranking) -> dict[int, list[int]]:
    """Groups all hands by strength. Where suits are equal, it ranks one order for them all."""
    found = defaultdict(list)
    suits = [each(MASKS[f"?{suit}"] & ranking.cards) for suit in SUITS]
    for sizes in _SUIT_SIZES:
        strengths: list[int] = []
        for order in sorted(set(permutations(sizes))):
            longest_first = sorted(zip(order, suits, strict=True), key=lambda pair: -pair[0])
            parts = [list(map(sum, combinations(suit, size))) for size, suit in longest_first]
            hands = list(map(sum, product(*parts)))
            if not (strengths and ranking.suits_are_equal):
                strengths = list(map(ranking.strength, hands))
            for hand, strength in zip(hands, strengths, strict=True):
                found[strength].append(hand)
    return found


def best_points(ranking: Ranking) -> dict[HandType, int]:
    """Gives the most points that each type can have, without the cost of a census.

    A best hand has only the ranks of a maximus and the five with the most points. It takes five,
    since the top four in one suit may be a maximus and not a fluxus.
    """
    by_points = sorted(ranking.pack.rank_points, key=lambda pair: -pair[1])
    ranks = {rank for rank, _ in by_points[: HAND_SIZE + 1]} | set("A67")
    cards = sum(MASKS[f"{rank}?"] for rank in ranks) & ranking.cards
    suits = [each(MASKS[f"?{suit}"] & cards) for suit in SUITS]
    strengths: set[int] = set()
    for sizes in _SUIT_SIZES:
        parts = (map(sum, combinations(*pair)) for pair in zip(suits, sizes, strict=True))
        strengths.update(map(ranking.strength, map(sum, product(*parts))))
    return dict(map(ranking.type_and_points, sorted(strengths)))


@lru_cache(maxsize=8)
def census_of(ranking: Ranking) -> Census:
    return Census(ranking)
