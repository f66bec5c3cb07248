"""What four cards are worth."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import get_args

from msgspec import Struct

from primero._game.cards.pack import (
    ANY_CARD,
    HAND_SIZE,
    MASKS,
    SUITS,
    Pack,
    each,
    from_suits,
    in_suit,
    named,
    pack_for,
    ranks_by_suit,
)
from primero._game.english import described
from primero._game.rules import RANKS, Rules
from primero_events._steps import MAX_POINTS, HandType

_SUITS = "scdh"  # Each from the lowest.
SUITS_FROM_THE_BEST = tuple(SUITS.index(suit) for suit in _SUITS[::-1])
HAND_TYPES: tuple[HandType, ...] = get_args(HandType)
_ACE_SIX_SEVEN = named(["Ac", "6c", "7c"])
_POINTS_A_TYPE = 100  # More than any hand's points.


class TieBreak(Struct, frozen=True):
    by_suit: bool
    by_card: tuple[int, ...]  # The pack from its best card, or nothing.

    @property
    def grades(self) -> int:
        return (len(SUITS) if self.by_suit else 1) * (len(self.by_card) or 1)

    def grade(self, cards: int, suit: int | None) -> int:
        """Grades a hand among its equals, from 0. `suit` is its suit's place in SUITS, if any."""
        grade = _SUITS.index(SUITS[suit]) if self.by_suit and suit is not None else 0
        if not self.by_card:
            return grade
        better = next(place for place, card in enumerate(self.by_card) if card & cards)
        return (grade + 1) * len(self.by_card) - 1 - better


class Ranking(dict[int, int]):
    """Maps up to four cards to the range that they can grow into, filled in as it is asked.

    It is a dict because that look-up is the referee's innermost loop. What it has remembered is
    no part of its value: it compares, prints and pickles as its settings.
    """

    def __init__(
        self, pack: Pack, scoring: str, in_play: tuple[HandType, ...], tie_break: TieBreak
    ) -> None:
        self._settings = pack, scoring, in_play, tie_break
        self._hash = hash(self._settings)
        self.pack, self.cards = pack, pack.cards
        self.in_play = in_play  # From the lowest.
        # A type that the rules leave out can still be claimed, and no hand reaches it.
        self.types = (*in_play, *(name for name in HAND_TYPES if name not in in_play))
        self._tie_break, self._grades = tie_break, tie_break.grades
        self.suits_are_equal = self._grades == 1
        self._places = {name: place for place, name in enumerate(self.types)}
        self.every_strength = below(_POINTS_A_TYPE * self._grades * len(self.types))
        self._start_of_each_type = sum(just(self.strength_of(name, 0)) for name in self.types)
        self._by_suit = scoring == "suit"
        # The exact range of one card would cost a table. But a search for a hand below all hands,
        # as for a claim of numerus 29, must end at once.
        least = min(points for _, points in pack.rank_points) * (2 if self._by_suit else HAND_SIZE)
        self._roughly_any = self.every_strength & at_least(self.strength_of("numerus", least))
        self._four_of_a_rank = self._higher("primero", "chorus")
        self._flush_with_55 = self._higher("fluxus", "maximus")
        self._ranks = each(ranks_by_suit(pack.cards)[0])
        self._suit_points = _points_of_any_ranks(pack)

    def _higher(self, sure: HandType, other: HandType) -> HandType:
        return other if other in self.in_play[self._places[sure] :] else sure

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ranking) and self._settings == other._settings

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:  # type: ignore[override]
        return self._hash

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return f"Ranking{self._settings[1:]}"

    def __reduce__(self) -> tuple[object, ...]:
        return _shared_ranking, self._settings

    def __missing__(self, cards: int) -> int:
        size = cards.bit_count()
        if cards & ~self.cards:
            reach = 0
        elif size == HAND_SIZE:
            hand_type, points, scoring = self._classify(ranks_by_suit(cards))
            strength = self.strength_of(hand_type, points)
            if not self.suits_are_equal:
                strength += self._tie_break.grade(cards, self._suit(hand_type, cards & scoring))
            reach = _shared_range(strength)
        elif size < 2:
            reach = self._roughly_any
        elif self.suits_are_equal and (alike := _suits_sorted(cards)) != cards:
            reach = self[alike]
        elif self.suits_are_equal and size == HAND_SIZE - 1:
            reach = sum(map(_shared_range, set(self._with_one_more(ranks_by_suit(cards)))))
        else:
            reach = 0
            for card in each(self.cards ^ cards):
                reach |= self[cards | card]
        self[cards] = reach
        return reach

    def _with_one_more(self, three: Sequence[int]) -> Iterator[int]:
        """Yields the strengths that a fourth card can make, trying only one of two like suits."""
        for place, ranks in enumerate(three):
            four = list(three)
            for rank in () if ranks in three[:place] else self._ranks:
                if not rank & ranks:
                    four[place] = ranks | rank
                    hand_type, points, _ = self._classify(four)
                    yield self.strength_of(hand_type, points)

    def _classify(self, suits: Sequence[int]) -> tuple[HandType, int, int]:
        """Finds the highest type that fits, its points, and a mask for the cards that score."""
        points, (a, b, c, d) = self._suit_points, suits
        total = points[a] + points[b] + points[c] + points[d]
        if a and b and c and d:
            return self._four_of_a_rank if a == b == c == d else "primero", total, ANY_CARD
        best_suit = best_points = 0
        for place in SUITS_FROM_THE_BEST:
            ranks = suits[place]
            if ranks.bit_count() < 2:
                continue
            flush = ranks.bit_count() == HAND_SIZE
            maximus = ranks & _ACE_SIX_SEVEN == _ACE_SIX_SEVEN and "maximus" in self.in_play
            if maximus and (self._flush_with_55 == "maximus" or not flush):
                if self._by_suit:
                    return "maximus", points[_ACE_SIX_SEVEN], in_suit(_ACE_SIX_SEVEN, place)
                return "maximus", total, ANY_CARD
            if flush:
                return "fluxus", total, ANY_CARD
            if points[ranks] > best_points:
                best_suit, best_points = in_suit(ranks, place), points[ranks]
        return (
            ("numerus", best_points, best_suit) if self._by_suit else ("numerus", total, ANY_CARD)
        )

    def _suit(self, hand_type: HandType, scoring_cards: int) -> int | None:
        """Returns the place in SUITS of the hand's suit, or None if it is not in one suit."""
        if hand_type in ("primero", "chorus") or (hand_type == "numerus" and not self._by_suit):
            return None
        sizes = [ranks.bit_count() for ranks in ranks_by_suit(scoring_cards)]
        return sizes.index(max(sizes))

    def strength(self, cards: int) -> int:
        return self[cards].bit_length() - 1  # As `highest_in`, which a profile shows is dear here.

    def strength_of(self, hand_type: HandType, points: int) -> int:
        """Returns the lowest strength with this type and these points."""
        return (self._places[hand_type] * _POINTS_A_TYPE + points) * self._grades

    def type_and_points(self, strength: int) -> tuple[HandType, int]:
        place, points = divmod(strength // self._grades, _POINTS_A_TYPE)
        return self.types[place], points

    def name(self, strength: int) -> str:
        """Names a strength, as in 'primero 47'. The bottom of a type's range has no points."""
        hand_type, points = self.type_and_points(strength)
        return described(hand_type, points or None)

    def types_apart(self, lower: int, higher: int) -> int:
        span = _POINTS_A_TYPE * self._grades
        return higher // span - lower // span

    def above_type(self, hand_type: HandType) -> int:
        return at_least(self.strength_of(hand_type, _POINTS_A_TYPE))

    def above(self, strength: int) -> int:
        """Returns the range of hands with a higher type or more points."""
        return at_least((strength // self._grades + 1) * self._grades)

    def exactly(self, hand_type: HandType | None, points: int | None) -> int:
        """Returns the range of hands with this type and these points; None stands for any."""
        least, most = (0, MAX_POINTS) if points is None else (points, points)
        start = self.strength_of(hand_type or self.types[0], least)
        in_one_type = between(start, start + (most + 1 - least) * self._grades - 1)
        return in_one_type if hand_type else in_one_type * self._start_of_each_type

    def arithmetic(self, cards: list[int]) -> str:
        """Writes the sum of the points in the order given: '10 + 16 + 21 + 14 = 61'."""
        _, points, scoring_cards = self._classify(ranks_by_suit(sum(cards)))
        terms = " + ".join(str(self.pack.points(card)) for card in cards if card & scoring_cards)
        return f"{terms} = {points}"


def _points_of_any_ranks(pack: Pack) -> list[int]:
    """Lists the points of every set of ranks, indexed by a set of cards of the first suit."""
    totals, points = [0], dict(pack.rank_points)
    for rank in RANKS:
        totals += [total + points.get(rank, 0) for total in totals]
    return totals


def _suits_sorted(cards: int) -> int:
    """Puts the suits in a fixed order, so that like sets share the work if suits are equal."""
    return from_suits(*sorted(ranks_by_suit(cards)))


@cache
def _shared_ranking(
    pack: Pack, scoring: str, in_play: tuple[HandType, ...], tie_break: TieBreak
) -> Ranking:
    return Ranking(pack, scoring, in_play, tie_break)


@lru_cache(maxsize=256)
def ranking_for(rules: Rules) -> Ranking:
    ranks = rules.ranks_from_the_best if "card" in rules.tie_breaks else ""
    by_card = tuple(MASKS[rank + suit] for rank in ranks for suit in _SUITS[::-1])
    tie_break = TieBreak("suit" in rules.tie_breaks, by_card)
    return _shared_ranking(pack_for(rules), rules.scoring, rules.types[::-1], tie_break)


ANY_STRENGTH = ~0


def just(strength: int) -> int:
    return 1 << strength


def at_least(strength: int) -> int:
    return ANY_STRENGTH << strength


def below(strength: int) -> int:
    return (1 << strength) - 1


def between(lowest: int, highest: int) -> int:
    return below(highest + 1) ^ below(lowest)


def highest_in(strengths: int) -> int:
    return strengths.bit_length() - 1


def lowest_in(strengths: int) -> int:
    return highest_in(strengths & -strengths)


_shared_range = cache(just)  # Thousands of hands have one strength.
