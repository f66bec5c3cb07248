"""The possible hands of a holding. Questions are answered by finding one hand, not all."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct

from primero._game.cards import (
    ANY_STRENGTH,
    Ranking,
    at_least,
    below,
    each,
    from_card_on,
    highest_in,
    just,
)
from primero._game.knowledge.whereabouts import Assertion, Holding, Whereabouts, during

# The named cards, and for each other card the set that it comes from.
Shape: TypeAlias = tuple[int, tuple[int, ...]]


class Possible(Struct, frozen=True, gc=False):
    """The hands that have one of `shapes` and one of `strengths`. `example` is such a strength."""

    ranking: Ranking
    shapes: tuple[Shape, ...]
    strengths: int
    example: int
    only_one: bool = False  # A short cut for four named cards.

    def find(self, wanted: int) -> int:
        """Finds the strength of some possible hand in this range, or 0 if there is none."""
        if wanted & just(self.example):
            return self.example
        return 0 if self.only_one else _find(self.ranking, self.shapes, wanted & self.strengths)

    def is_settled(self) -> bool:
        """Says whether all the possible hands are equally strong."""
        return not self.find(~just(self.example))

    def best(self) -> int:
        return (
            self.example
            if self.only_one
            else _best(self.ranking, self.shapes, self.strengths, self.example)
        )

    def worst(self) -> int:
        return (
            self.example
            if self.only_one
            else _worst(self.ranking, self.shapes, self.strengths, self.example)
        )

    def range(self) -> int:
        """Returns the strengths of all the possible hands."""
        return _range(self.ranking, self.shapes, self.strengths)

    def hands(self) -> Iterator[int]:
        """Yields every possible hand, some more than once."""
        for known, choices in self.shapes:
            yield from completions(self.ranking, known, choices, self.strengths)


@lru_cache(maxsize=256)
def _best(ranking: Ranking, shapes: tuple[Shape, ...], wanted: int, strength: int) -> int:
    while higher := _find(ranking, shapes, wanted & at_least(strength + 1)):
        strength = higher
    return strength


@lru_cache(maxsize=256)
def _worst(ranking: Ranking, shapes: tuple[Shape, ...], wanted: int, strength: int) -> int:
    while lower := _find(ranking, shapes, wanted & below(strength)):
        strength = lower
    return strength


def completions(
    ranking: Ranking, known: int, choices: tuple[int, ...], wanted: int
) -> Iterator[int]:
    if not ranking[known] & wanted:
        return
    if not choices:
        yield known
        return
    first, rest = choices[0], choices[1:]
    if not rest:
        yield from [known | card for card in each(first & ~known) if ranking[known | card] & wanted]
        return
    for card in each(first & ~known):
        yield from completions(ranking, known | card, _in_order(card, first, rest), wanted)


@lru_cache(maxsize=256)
def _range(ranking: Ranking, shapes: tuple[Shape, ...], wanted: int) -> int:
    missing = wanted
    for known, choices in shapes:
        missing = _not_reached(ranking, known, choices, missing)
    return wanted ^ missing


def _not_reached(ranking: Ranking, known: int, choices: tuple[int, ...], missing: int) -> int:
    """Removes from `missing` the strengths that these choices can make."""
    if not choices:
        return missing & ~ranking[known]
    first, rest = choices[0], choices[1:]
    for card in each(first & ~known):
        if ranking[known | card] & missing:
            missing = _not_reached(ranking, known | card, _in_order(card, first, rest), missing)
    return missing


def _in_order(card: int, choice: int, rest: tuple[int, ...]) -> tuple[int, ...]:
    """Limits like blanks to the cards from `card` on, since one order of filling is enough."""
    return tuple([from_card_on(cards, card) if cards == choice else cards for cards in rest])


def _find(ranking: Ranking, shapes: tuple[Shape, ...], wanted: int) -> int:
    wanted &= ranking.every_strength  # A range with no upper end is slower to intersect.
    for known, choices in shapes:
        reach = ranking[known] & wanted
        if reach and choices:
            reach = _search(ranking, known, choices, wanted)
        if reach:
            return highest_in(reach)
    return 0


def _search(
    ranking: Ranking, known: int, choices: tuple[int, ...], wanted: int, tried: int = 0
) -> int:
    """Finds a hand in range. It skips `tried` cards, as like blanks can be filled in any order."""
    first, rest = choices[0], choices[1:]
    untried, alike = first & ~(known | tried), rest and rest[0] == first
    while untried:
        # From the top: court cards come first, and a low hand is what is most often wanted.
        card = 1 << untried.bit_length() - 1  # The last card, inline: a profile is hottest here.
        untried ^= card
        if reach := ranking[known | card] & wanted:
            if not rest:
                return reach
            if reach := _search(
                ranking, known | card, rest, wanted, first ^ untried if alike else 0
            ):
                return reach
    return 0


def possible_hands(
    ranking: Ranking, whereabouts: Whereabouts, holding: Holding
) -> tuple[Possible, list[Assertion]]:
    """Works out what the holding can be, and which of its assertions cannot be true."""
    known, blanks = holding.layouts[0]
    if not blanks and len(holding.layouts) == 1:
        example = ranking.strength(known)
        possible = Possible(ranking, ((known, ()),), ANY_STRENGTH, example, True)
        if not holding.assertions:
            return possible, []
        return possible, [one for one in holding.assertions if not one.strengths & ranking[known]]
    strengths, false = ANY_STRENGTH, list[Assertion]()
    for assertion in holding.assertions:
        strengths &= assertion.strengths
    shapes = _strict_shapes(ranking.cards, whereabouts, holding)
    if example := _find(ranking, shapes, strengths):
        return Possible(ranking, shapes, strengths, example), false
    shapes, example = _shapes_with_a_hand(ranking, holding, shapes)
    strengths = ANY_STRENGTH
    for assertion in holding.assertions:
        if agreeing := _find(ranking, shapes, strengths & assertion.strengths):
            strengths, example = strengths & assertion.strengths, agreeing
        else:
            false.append(assertion)
    return Possible(ranking, shapes, strengths, example), false


def _strict_shapes(pack: int, whereabouts: Whereabouts, holding: Holding) -> tuple[Shape, ...]:
    layouts = holding.layouts
    current = whereabouts.holdings[holding.seat]
    shuffle = whereabouts.shuffle if holding.since == current.since else holding.last_shuffle
    elsewhere = whereabouts.named & ~(current.ever_held | holding.ever_held)
    if shuffle:
        taken = during(elsewhere, shuffle, shuffle)
        layouts = tuple([layout for layout in layouts if not layout[0] & taken]) or layouts
    barred, shapes = holding.ever_held | current.ever_drawn | elsewhere, []
    free = pack & ~barred
    for known, blanks in layouts:
        if shuffle:
            choices = [cards & pack & ~during(barred, since, shuffle) for cards, since in blanks]
        else:
            choices = [cards & free for cards, _ in blanks]
        choices.sort(key=int.bit_count)
        shapes.append((known, tuple(choices)))
    return tuple(shapes)


def _shapes_with_a_hand(
    ranking: Ranking, holding: Holding, strict: tuple[Shape, ...]
) -> tuple[tuple[Shape, ...], int]:
    """Loosens the shapes until some hand fits, so that half-known cards accuse nobody."""
    as_written = tuple(
        (known, tuple(cards & ranking.cards for cards, _ in blanks))
        for known, blanks in holding.layouts
    )
    unknown = tuple((known, (ranking.cards,) * len(choices)) for known, choices in as_written)
    for shapes in (strict, as_written, unknown):
        if example := _find(ranking, shapes, ANY_STRENGTH):
            break
    return shapes, example
