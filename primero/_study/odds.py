"""How good four cards are, and what each discard could make of them.

An equal hand counts as half a win, unless it carries the pot. Against one rival the chances are
counted. Against more they are multiplied, allowing for the cards that rivals cannot share.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, compress, product, starmap
from math import comb, prod
from operator import mul
from random import Random

from msgspec import Struct

from primero._game.cards import HAND_SIZE, MASKS, below, each, named, ranking_for, showdown_for
from primero._game.forms import form_of
from primero._game.knowledge import census_of
from primero._game.rules import Rules

_SEED = 1526
_SAMPLE = 40
_MOST_FILLINGS = 200
_MOST_TO_REMEMBER = 200
EVERY_DRAW = 10**9
UP_TO_TWO_CARDS = 800


class DiscardOdds(Struct, frozen=True):
    """A discard's chance of each type. `wins` is that of beating every rival's random hand."""

    discard: tuple[str, ...]
    types: dict[str, float]
    wins: float


class Rank(Struct, frozen=True):
    """How good four cards are, and what each discard could make of them."""

    cards: tuple[str, ...]
    type: str
    points: int
    arithmetic: str
    beats: int  # This and the next two count all hands.
    ties: int
    loses_to: int
    standing: float
    discards: tuple[DiscardOdds, ...]  # The best first.


class Prospect(Struct, frozen=True):
    """The odds of a draw."""

    types: dict[str, float]
    chance: float


class Outlook:
    """What a player can hope for, who knows that the `own` cards are nowhere else.

    `vague` has a pattern for each further card of the player's that the record only half names.
    Each of the `rivals` may hold any of the other cards.
    """

    def __init__(self, rules: Rules, own: int, rivals: int, vague: Sequence[int] = ()) -> None:
        self._ranking, self._tie = (
            ranking_for(rules),
            0 if showdown_for(rules).ties == "carry" else 0.5,
        )
        self._census = census = census_of(self._ranking)
        least, pairs = showdown_for(rules).least if rivals else 0, comb(rivals, 2)
        crowding = census.crowding if pairs else [1.0] * len(census.strengths)
        self._factors = [
            factor**pairs if strength >= least else 0
            for strength, factor in zip(census.strengths, crowding, strict=True)
        ]
        self._unseen, self._rivals = self._ranking.cards & ~own, rivals
        self._anyone = census.avoiding(census.every_hand, own)
        self._left: dict[int, int] = {}  # Each discard meets the same draws.
        self._fillings = _fillings(vague, self._unseen)
        self._before_the_draw = self._chances_by_level()

    def _chances_by_level(self) -> list[float]:
        """Works out each level's chance to win, as if the rivals could hold the cards drawn."""
        chances, sizes = list(self._factors), self._census.by_level(self._anyone)
        lower = total = sum(sizes)
        for level, size in enumerate(sizes):
            lower -= size
            chances[level] *= ((lower + self._tie * size) / total) ** self._rivals
        return chances

    def chance_with(self, hand: int, taken: int) -> tuple[float, float]:
        """Returns a hand's chance, and how many deals the rivals have, if they lack `taken`."""
        census, level, taken = self._census, self._census.level_of[hand], taken & self._unseen
        start, end = census.starts[level : level + 2]
        left, total = (
            self._hands_without(taken),
            comb((self._unseen ^ taken).bit_count(), HAND_SIZE),
        )
        # Counting is the dear part, so it is done on the shorter side of this level.
        if 2 * start < census.starts[-1]:
            down_to_level = left & census.down_to[level]
            equal, lower = (down_to_level >> start).bit_count(), total - down_to_level.bit_count()
        else:
            from_level = left >> start
            equal = (from_level & below(end - start)).bit_count()
            lower = from_level.bit_count() - equal
        chance = ((lower + self._tie * equal) / (total or 1)) ** self._rivals
        return self._factors[level] * chance, float(total) ** self._rivals

    def _hands_without(self, taken: int) -> int:
        """Gives the set of a rival's hands that lack these cards."""
        if taken not in self._left:
            self._left[taken] = self._census.avoiding(self._anyone, taken)
            if len(self._left) > _MOST_TO_REMEMBER:
                return self._left.pop(taken)
        return self._left[taken]

    def prospect(self, kept: int, most_draws: int) -> Prospect:
        """Works out a draw's odds. Past `most_draws`, its effect on the rivals is sampled."""
        size = HAND_SIZE - kept.bit_count()
        total = sum(comb((self._unseen & ~gone).bit_count(), size) for gone in self._fillings)
        if total <= most_draws:
            hands = [
                (kept | drawn, drawn | gone)
                for gone in self._fillings
                for drawn in map(sum, combinations(each(self._unseen & ~gone), size))
            ]
            cases = list(starmap(self.chance_with, hands))
            deals = sum(weight for _, weight in cases)
            levels = Counter([self._census.level_of[hand] for hand, _ in hands])
            shares = self._shares_of_types(sorted(levels.items()), total)
            return Prospect(shares, sum(starmap(mul, cases)) / (deals or 1))
        ways = self._ways_by_level(kept)
        rough = sum(map(mul, ways, self._before_the_draw)) / total
        gains = list(self._sampled_gains(kept, size))
        gain = sum(gains) / _SAMPLE
        shares = self._shares_of_types(list(compress(enumerate(ways), ways)), total)
        return Prospect(shares, min(1, max(0, rough + gain)))

    def _ways_by_level(self, kept: int) -> list[int]:
        census, absent = self._census, self._ranking.cards & ~self._unseen & ~kept
        reachable = census.avoiding(census.with_all(kept), absent)
        each_filling = [
            census.by_level(census.avoiding(reachable, gone)) for gone in self._fillings
        ]
        return list(map(sum, zip(*each_filling, strict=True)))

    def _shares_of_types(self, levels: list[tuple[int, int]], total: int) -> dict[str, float]:
        types = Counter[str]()
        for level, count in reversed(levels):
            types[self._census.types[level]] += count
        return {name: round(count / total, 6) for name, count in types.items()}

    def _sampled_gains(self, kept: int, size: int) -> Iterator[float]:
        for drawn, gone in _sample(self._unseen, tuple(self._fillings), size):
            rough = self._before_the_draw[self._census.level_of[kept | drawn]]
            yield self.chance_with(kept | drawn, drawn | gone)[0] - rough


@lru_cache(maxsize=16)
def _sample(unseen: int, fillings: tuple[int, ...], size: int) -> list[tuple[int, int]]:
    """Samples draws, each with a filling. Every discard is tried on the same ones."""
    rng = Random(_SEED)
    return [
        (sum(rng.sample(each(unseen & ~gone), size)), gone)
        for gone in rng.choices(fillings, k=_SAMPLE)
    ]


def _fillings(patterns: Sequence[int], unseen: int) -> list[int]:
    """Lists the sets of cards that these patterns can be: all of them, or a sample."""
    choices = [each(pattern & unseen) for pattern in patterns]
    if prod(map(len, choices)) <= _MOST_FILLINGS:
        ways = list(product(*choices))
    else:
        rng = Random(_SEED)
        ways = [tuple(map(rng.choice, choices)) for _ in range(_MOST_FILLINGS)]
    return [sum(way) for way in ways if len(set(way)) == len(way)] or [0]


def discard_odds(
    outlook: Outlook, discard: tuple[str, ...], kept: int, most_draws: int
) -> DiscardOdds:
    prospect = outlook.prospect(kept, most_draws)
    return DiscardOdds(discard, prospect.types, round(prospect.chance, 6))


def every_discard(
    outlook: Outlook, cards: tuple[str, ...], counts: Iterable[int], most_draws: int
) -> list[DiscardOdds]:
    """Lists each discard's odds, best first. Keeping the hand counts as discarding nothing."""
    hand = named(cards)
    options = [
        discard_odds(outlook, discard, hand - named(discard), most_draws)
        for count in sorted({0, *counts})
        for discard in combinations(cards, count)
    ]
    return sorted(options, key=lambda option: -option.wins)


def rank_cards(cards: tuple[str, ...], rules: Rules, rivals: int) -> Rank:
    """Ranks four different, fully named cards, and gives the odds of each discard."""
    ranking, hand = ranking_for(rules), named(cards)
    strength = ranking.strength(hand)
    beats, ties, loses_to = census_of(ranking).count_around(strength)
    outlook, counts = Outlook(rules, hand, rivals), form_of(rules).play.draw_counts(rules)
    return Rank(
        cards,
        *ranking.type_and_points(strength),
        ranking.arithmetic([MASKS[card] for card in cards]),
        beats,
        ties,
        loses_to,
        round(beats / (beats + ties + loses_to), 6),
        tuple(every_discard(outlook, cards, counts, EVERY_DRAW)),
    )
