"""The ways in which a holding can be made up, when some of its cards are not named.

A *layout* is the named cards, and a *blank* for each of the others: the cards that it can be, and
the shuffle from which it was drawn. After `passes 1` from four named cards there are four layouts.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from primero._game.cards import HAND_SIZE, NAMES, PACK, each

Blank: TypeAlias = tuple[int, int]
Layout: TypeAlias = tuple[int, tuple[Blank, ...]]
Cut: TypeAlias = tuple[Layout, Layout]
# Given a shuffle, the cards that a blank held since then cannot be.
Barred: TypeAlias = Callable[[int], int]

NOTHING: Layout = (0, ())


def unknown(shuffle: int, size: int = HAND_SIZE) -> Layout:
    return 0, ((PACK, shuffle),) * size


def joined(one: Layout, other: Layout) -> Layout:
    blanks = one[1] + other[1]
    return one[0] | other[0], tuple(sorted(blanks)) if one[1] and other[1] else blanks


def in_all(layouts: Iterable[Layout]) -> int:
    cards = PACK
    for known, _ in layouts:
        cards &= known
    return cards


def in_any(layouts: Iterable[Layout]) -> int:
    cards = 0
    for known, _ in layouts:
        cards |= known
    return cards


def cuts(layouts: Iterable[Layout], patterns: Sequence[int], barred: Barred) -> list[Cut]:
    """Every way to pick out one card for each pattern: what is picked, and what is left."""
    found: dict[Cut, None] = {(NOTHING, layout): None for layout in layouts}
    for pattern in sorted(patterns, key=int.bit_count):
        earlier, found = found, {}
        for picked, left in earlier:
            _pick_one(picked, left, pattern, barred, found)
    return list(found)


def _pick_one(
    picked: Layout, left: Layout, pattern: int, barred: Barred, found: dict[Cut, None]
) -> None:
    known, blanks = left
    for card in each(known & pattern):
        found[(picked[0] | card, picked[1]), (known ^ card, blanks)] = None
    free = pattern & ~(known | picked[0])
    if not free:
        return
    # Of like blanks the oldest can be the fewest cards, so using it up rules out nothing.
    oldest_will_do = pattern == PACK or pattern in NAMES
    used = None
    for place, (cards, shuffle) in enumerate(blanks):
        if cards == used or (pattern != PACK and not cards & free & ~barred(shuffle)):
            continue
        if oldest_will_do:
            used = cards
        narrowed = cards & pattern
        piece = (narrowed, ()) if narrowed in NAMES else (0, ((narrowed, shuffle),))
        found[joined(picked, piece), (known, blanks[:place] + blanks[place + 1 :])] = None
