"""The possible hands of a holding. Questions are answered by finding one hand, not all."""

from collections.abc import Iterator
from typing import TypeAlias

from msgspec import Struct

from primero._game.cards import PACK, each
from primero._game.layouts import Layout
from primero._game.ranking import ANY_STRENGTH, Ranking, at_least, below
from primero._game.shuffles import during
from primero._game.state import Assertion, Holding, State

# The named cards, and for each other card the set that it comes from.
Shape: TypeAlias = tuple[int, tuple[int, ...]]


class Possible(Struct, frozen=True, gc=False):
    """The hands that have one of `shapes` and one of `strengths`. `example` is such a strength."""

    ranking: Ranking
    shapes: tuple[Shape, ...]
    strengths: int
    example: int

    def find(self, wanted: int) -> int:
        """The strength of some possible hand in this range, or 0."""
        if wanted >> self.example & 1:
            return self.example
        return _find(self.ranking, self.shapes, wanted & self.strengths)

    def best(self) -> int:
        strength = self.example
        while higher := self.find(at_least(strength + 1)):
            strength = higher
        return strength

    def worst(self) -> int:
        strength = self.example
        while lower := self.find(below(strength)):
            strength = lower
        return strength

    def range(self) -> int:
        found = 0
        while strength := self.find(ANY_STRENGTH ^ found):
            found |= 1 << strength
        return found

    def hands(self) -> Iterator[int]:
        """Every possible hand; some more than once."""
        for known, choices in self.shapes:
            yield from completions(self.ranking, known, choices, self.strengths)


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
        later = tuple([cards & -card if cards == first else cards for cards in rest])
        yield from completions(ranking, known | card, later, wanted)


def _find(ranking: Ranking, shapes: tuple[Shape, ...], wanted: int) -> int:
    for known, choices in shapes:
        reach = ranking[known] & wanted
        if reach and choices:
            reach = _witness(ranking, known, choices, wanted)
        if reach:
            return reach.bit_length() - 1
    return 0


def _witness(ranking: Ranking, known: int, choices: tuple[int, ...], wanted: int) -> int:
    first, rest = choices[0], choices[1:]
    untried = first & ~known
    alike = first in rest
    while untried:
        card = untried & -untried
        untried ^= card
        if reach := ranking[known | card] & wanted:
            if not rest:
                return reach
            # Like blanks are filled in rising order, so that no hand is tried twice.
            later = tuple([untried if c == first else c for c in rest]) if alike else rest
            if reach := _witness(ranking, known | card, later, wanted):
                return reach
    return 0


def possible_hands(state: State, holding: Holding) -> tuple[Possible, list[Assertion]]:
    """What the holding can be in the light of `state`, and the assertions that cannot be true."""
    ranking = state.table.ranking
    for shapes in _shapes_to_try(state, holding):
        if example := _find(ranking, shapes, ANY_STRENGTH):
            break
    strengths, false = ANY_STRENGTH, []
    for assertion in holding.assertions:
        if not assertion.strengths >> example & 1:
            agreeing = _find(ranking, shapes, strengths & assertion.strengths)
            if not agreeing:
                false.append(assertion)
                continue
            example = agreeing
        strengths &= assertion.strengths
    return Possible(ranking, shapes, strengths, example), false


def _shapes_to_try(state: State, holding: Holding) -> Iterator[tuple[Shape, ...]]:
    """The strictest first. If half-known cards leave no hand at all, they must accuse nobody."""
    pack, layouts = state.pack, holding.layouts
    current = pack.holdings[holding.seat]
    shuffle = pack.shuffle if holding.since == current.since else holding.last_shuffle
    elsewhere = pack.named & ~(current.had | holding.had)
    if shuffle:
        taken = during(elsewhere, shuffle, shuffle)
        layouts = tuple([layout for layout in layouts if not layout[0] & taken]) or layouts
    yield _shapes(layouts, holding.had | current.drew | elsewhere, shuffle)
    yield _shapes(layouts, 0, shuffle)
    yield tuple([(known, (PACK,) * len(blanks)) for known, blanks in layouts])


def _shapes(layouts: tuple[Layout, ...], barred: int, shuffle: int) -> tuple[Shape, ...]:
    shapes = []
    for known, blanks in layouts:
        choices = [cards & ~during(barred, since, shuffle) for cards, since in blanks]
        choices.sort(key=int.bit_count)
        shapes.append((known, tuple(choices)))
    return tuple(shapes)
