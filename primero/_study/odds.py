"""How good four cards are, and what each discard could make of them. All exact."""

from collections import Counter
from functools import cache, lru_cache
from itertools import accumulate, combinations, product

from msgspec import Struct

from primero._cards import HAND_SIZE, MASKS, NAMES, SUITS, each, highest_in, named, ranking_for
from primero._forms import form_of
from primero._rules import Rules

# How four cards can fall into suits, and in how many ways the suits can be chosen.
_SUIT_SIZES = {(4,): 4, (3, 1): 12, (2, 2): 6, (2, 1, 1): 12, (1, 1, 1, 1): 1}


class DiscardOdds(Struct, frozen=True):
    """The chance of each type, and `wins`: the chance of then beating every rival's random hand."""

    discard: tuple[str, ...]
    types: dict[str, float]
    wins: float


class Rank(Struct, frozen=True):
    """`beats`, `ties` and `loses_to` count all hands. `discards` has the best first."""

    cards: tuple[str, ...]
    type: str
    points: int
    arithmetic: str
    beats: int
    ties: int
    loses_to: int
    standing: float
    discards: tuple[DiscardOdds, ...]


@lru_cache(maxsize=512)
def _outcomes(rules: Rules, kept: int, unseen: int) -> Counter[int]:
    """How many draws give each strength."""
    ranking = ranking_for(rules)
    draws = combinations(each(unseen), HAND_SIZE - kept.bit_count())
    ranges = Counter([ranking[kept + sum(drawn)] for drawn in draws])
    return Counter({highest_in(one): count for one, count in ranges.items()})


@cache
def _hands_below(rules: Rules) -> list[int]:
    """By strength, and last all hands. Where suits are equal, one order of them stands for all."""
    ranking, counts = ranking_for(rules), Counter[int]()
    if not ranking.suits_are_equal:
        counts.update(map(ranking.strength, map(sum, combinations(each(ranking.cards), HAND_SIZE))))
    for sizes, orders in _SUIT_SIZES.items() if ranking.suits_are_equal else ():
        by_suit = [
            map(sum, combinations(each(MASKS[f"?{suit}"] & ranking.cards), size))
            for suit, size in zip(SUITS, sizes, strict=False)
        ]
        for parts in product(*by_suit):
            counts[ranking.strength(sum(parts))] += orders
    return [0, *accumulate(counts[strength] for strength in range(max(counts) + 1))]


def draw_odds(
    rules: Rules, discard: tuple[str, ...], kept: int, unseen: int, rivals: int
) -> DiscardOdds:
    ranking, below = ranking_for(rules), _hands_below(rules)
    outcomes = _outcomes(rules, kept, unseen)
    total, by_type = outcomes.total(), Counter[str]()
    for strength in sorted(outcomes):
        by_type[ranking.type_and_points(strength)[0]] += outcomes[strength]
    wins = sum((below[strength] / below[-1]) ** rivals * n for strength, n in outcomes.items())
    types = {name: round(count / total, 6) for name, count in by_type.items()}
    return DiscardOdds(discard, types, round(wins / total, 6))


def every_discard(
    rules: Rules, cards: tuple[str, ...], unseen: int, counts: tuple[int, ...], rivals: int
) -> list[DiscardOdds]:
    hand = named(cards)
    options = [
        draw_odds(rules, discard, hand - named(discard), unseen, rivals)
        for count in counts
        for discard in combinations(cards, count)
    ]
    return sorted(options, key=lambda option: -option.wins)


def rank_cards(cards: tuple[str, ...], rules: Rules, rivals: int) -> Rank:
    """For four different, fully named cards."""
    ranking, below = ranking_for(rules), _hands_below(rules)
    masks = [MASKS[card] for card in cards]
    assert len({mask for mask in masks if mask in NAMES}) == HAND_SIZE
    strength = ranking.strength(sum(masks))
    beats, up_to = below[strength], below[strength + 1]
    discards = every_discard(
        rules, cards, ranking.cards - sum(masks), form_of(rules).play.draw_counts(rules), rivals
    )
    return Rank(
        cards,
        *ranking.type_and_points(strength),
        ranking.arithmetic(masks),
        beats,
        up_to - beats,
        below[-1] - up_to,
        round(beats / below[-1], 6),
        tuple(discards),
    )
