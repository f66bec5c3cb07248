"""Fits cards that a line discards, proves or shows to what the player is known to hold."""

from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from primero._game.cards import ANY_CARD, MASKS, NAMES, UNKNOWN, each, named
from primero._game.engine import card_rules
from primero._game.engine.findings import Finding
from primero._game.engine.state import State
from primero._game.knowledge import (
    Holding,
    Layout,
    PickedAndLeft,
    during,
    in_all,
    in_any,
    in_shuffle,
    in_shuffles,
    joined,
    ways_to_pick,
)


class Match(Struct, frozen=True, gc=False):
    """The ways to pick a line's cards out of a holding. `misfits` are the cards in doubt."""

    picks: list[PickedAndLeft]
    finding: Finding | None = None
    misfits: tuple[str, ...] = ()
    written_twice: int = 0


def match(state: State, seat: int, written: tuple[str, ...], verb: str) -> Match:
    holding, shuffle = state.whereabouts.holdings[seat], state.whereabouts.shuffle
    cards, written_twice = without_repeats(written)
    patterns = [MASKS[card] for card in cards]
    found = _picks(state, seat, patterns, state.whereabouts.named)
    if found and not written_twice & ~holding.written_twice:
        return Match(found)
    own = _picks(state, seat, patterns, 0)
    if not own:
        return _nearest_match(state, seat, cards, verb)
    if written_twice & ~holding.written_twice and not any(picked[1] for picked, _ in own):
        doubled = [NAMES[card] for card in each(written_twice) for _ in range(2)]
        return Match(own, card_rules.card_not_held(state, seat, verb, doubled, sure=False))
    elsewhere = during(state.whereabouts.named & ~holding.ever_held, 0, shuffle)
    clashing = written_twice & ~holding.written_twice | named(cards) & elsewhere & ~in_all(
        holding.layouts
    )
    if not clashing:  # Only half-known cards collide, and that takes the whole record to show.
        return Match(own)
    return Match(
        own, card_rules.duplicate_card(state, seat, verb, clashing), written_twice=written_twice
    )


def without_repeats(written: tuple[str, ...]) -> tuple[tuple[str, ...], int]:
    """Turns the repeats of a named card into `??`, and says which cards those were."""
    if len(set(written)) == len(written):
        return written, 0
    cards: list[str] = []
    written_twice = 0
    for card in written:
        repeat = card in cards and MASKS[card] in NAMES
        written_twice |= MASKS[card] if repeat else 0
        cards.append(UNKNOWN if repeat else card)
    return tuple(cards), written_twice


def _picks(
    state: State, seat: int, patterns: list[int], named_by_anyone: int
) -> list[PickedAndLeft]:
    holding, shuffle = state.whereabouts.holdings[seat], state.whereabouts.shuffle
    absent = ANY_CARD ^ state.setup.pack.cards
    marks, allowed = holding.ever_held | named_by_anyone, ~holding.written_twice
    if not shuffle:
        return ways_to_pick(holding.layouts, patterns, lambda _: marks & allowed | absent)
    # A card that may have been discarded, and has since turned up elsewhere, was discarded.
    taken = during(named_by_anyone & ~holding.ever_held, shuffle, shuffle)
    layouts = [layout for layout in holding.layouts if not layout[0] & taken]
    return ways_to_pick(
        layouts, patterns, lambda since: during(marks, since, shuffle) & allowed | absent
    )


def _nearest_match(state: State, seat: int, cards: tuple[str, ...], verb: str) -> Match:
    """Takes the fewest written cards as mistakes for some other card, in every way that fits."""
    places = range(len(cards))
    for size in range(1, len(cards) + 1):
        found: dict[PickedAndLeft, None] = {}
        doubted: set[int] = set()
        for wrong in combinations(places, size):
            patterns = [ANY_CARD if place in wrong else MASKS[cards[place]] for place in places]
            if fitting := _picks(state, seat, patterns, 0):
                found |= dict.fromkeys(fitting)
                doubted.update(wrong)
        if found:
            break
    misfits = [cards[place] for place in sorted(doubted)]
    finding = card_rules.card_not_held(state, seat, verb, misfits, sure=len(misfits) == size)
    return Match(list(found), finding, tuple(misfits))


def narrowed(holding: Holding, found: Match, shuffle: int) -> Holding:
    """Narrows a holding to the layouts that match, and marks newly named cards as held."""
    layouts = tuple(dict.fromkeys([joined(picked, left) for picked, left in found.picks]))
    new = in_all(layouts) & ~in_all(holding.layouts)
    ever_held = holding.ever_held | (_held_since(holding.layouts, new, shuffle) if shuffle else new)
    return replace(
        holding,
        layouts=layouts,
        ever_held=ever_held,
        written_twice=holding.written_twice | found.written_twice,
    )


def _held_since(layouts: tuple[Layout, ...], cards: int, shuffle: int) -> int:
    """Marks each card as held since the latest shuffle in which it can have been drawn."""
    marks = in_shuffle(cards & in_any(layouts), shuffle)
    cards &= ~in_any(layouts)
    blanks = {blank for _, blanks in layouts for blank in blanks}
    for pattern, since in sorted(blanks, key=lambda blank: -blank[1]):
        marks |= in_shuffles(cards & pattern, since, shuffle)
        cards &= ~pattern
    return marks
