"""The ways in which a holding can be made up, when some of its cards are not named.

A *layout* is the named cards, and a *blank* for each of the others: the cards that it can be, and
the shuffle from which it was drawn. The blanks are sorted. After `passes 1` from four named cards
there are four layouts.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias

from primero._game.cards import ANY_CARD, HAND_SIZE, NAMES, each, first_of

Blank: TypeAlias = tuple[int, int]
Layout: TypeAlias = tuple[int, tuple[Blank, ...]]
PickedAndLeft: TypeAlias = tuple[Layout, Layout]
# Given a shuffle, the cards that a blank held since then cannot be.
Barred: TypeAlias = Callable[[int], int]


@lru_cache(maxsize=256)
def unknown(shuffle: int, size: int = HAND_SIZE) -> Layout:
    return 0, ((ANY_CARD, shuffle),) * size


def joined(one: Layout, other: Layout) -> Layout:
    (known, first), (more, second) = one, other
    if first and second and first[-1] > second[0]:
        return known | more, tuple(sorted(first + second))
    return known | more, first + second


def in_all(layouts: Iterable[Layout]) -> int:
    cards = ANY_CARD
    for known, _ in layouts:
        cards &= known
    return cards


def in_any(layouts: Iterable[Layout]) -> int:
    cards = 0
    for known, _ in layouts:
        cards |= known
    return cards


def ways_to_pick(
    layouts: Iterable[Layout], patterns: Sequence[int], barred: Barred
) -> list[PickedAndLeft]:
    """Lists every way to pick one card for each pattern: what is picked, and what is left.

    The patterns that name a card must all differ.
    """
    cards, vague = 0, []
    for pattern in patterns:
        if pattern in NAMES:
            cards |= pattern
        else:
            vague.append(pattern)
    found: dict[PickedAndLeft, None] = {}
    for known, blanks in layouts:
        missing = cards & ~known
        if missing.bit_count() <= len(blanks):
            for unused in _fill(missing, blanks, barred) if missing else (blanks,):
                found[(cards, ()), (known & ~cards, unused)] = None
    for pattern in sorted(vague, key=int.bit_count):
        earlier, found = found, {}
        for picked, left in earlier:
            _pick_one(picked, left, pattern, barred, found)
    return list(found)


def _fill(cards: int, blanks: tuple[Blank, ...], barred: Barred) -> list[tuple[Blank, ...]]:
    """Puts these cards into the blanks in every way, and lists the blanks that each leaves."""
    card, ways, used = first_of(cards), [], 0
    for place, (pattern, shuffle) in enumerate(blanks):
        # Of like blanks the oldest can be the fewest cards, so using it up rules out nothing.
        if pattern & card and pattern != used and not card & barred(shuffle):
            used, others = pattern, blanks[:place] + blanks[place + 1 :]
            ways += _fill(cards ^ card, others, barred) if cards != card else [others]
    return ways


def _pick_one(
    picked: Layout, left: Layout, pattern: int, barred: Barred, found: dict[PickedAndLeft, None]
) -> None:
    known, blanks = left
    for card in each(known & pattern):
        found[(picked[0] | card, picked[1]), (known ^ card, blanks)] = None
    free, used = pattern & ~(known | picked[0]), 0
    for place, (cards, shuffle) in enumerate(blanks):
        if pattern == ANY_CARD:
            if cards == used:
                continue
            used = cards
        elif not cards & free or not cards & free & ~barred(shuffle):
            continue
        narrowed = cards & pattern
        piece = (narrowed, ()) if narrowed in NAMES else (0, ((narrowed, shuffle),))
        found[joined(picked, piece), (known, blanks[:place] + blanks[place + 1 :])] = None


def nothing_barred(_: int) -> int:
    return 0


@lru_cache(maxsize=1024)
def after_unseen_draw(
    layouts: tuple[Layout, ...], counts: tuple[int, ...], shuffle: int
) -> tuple[Layout, ...]:
    """Returns the layouts after a draw of unseen cards, whose number is any of `counts`."""
    found: dict[Layout, None] = {}
    kept = dict.fromkeys(layouts)
    for count in range(1, max(counts) + 1):
        kept = {less: None for layout in kept for less in _less_one(layout)}
        if count in counts:
            drawn = unknown(shuffle, count)
            found |= {joined(layout, drawn): None for layout in kept}
    return tuple(found)


def _less_one(layout: Layout) -> list[Layout]:
    known, blanks = layout
    return [(known ^ card, blanks) for card in each(known)] + [
        (known, blanks[:place] + blanks[place + 1 :])
        for place, (cards, _) in enumerate(blanks)
        if not place or cards != blanks[place - 1][0]
    ]
