"""A holding as it is shown to a reader."""

from collections import Counter
from functools import reduce
from operator import and_

from primero._game.cards import ANY_CARD, HAND_SIZE, MASKS, UNKNOWN, WRITTEN, Ranking, named, names
from primero._game.english import in_words
from primero._game.knowledge.layouts import in_all, in_any
from primero._game.knowledge.whereabouts import Holding, during
from primero_events._steps import HandType


def visible_cards(holding: Holding) -> list[str]:
    """Lists four cards in the record's order, saying of each only what holds in every layout."""
    certain, cards = in_all(holding.layouts), []
    if certain.bit_count() == HAND_SIZE:
        held = [card for card in holding.written if MASKS[card] & certain == MASKS[card]]
        if len(held) == HAND_SIZE and named(held) == certain:  # The usual case.
            return held
    halves = _half_known(holding) if certain.bit_count() < HAND_SIZE else []
    for card in reversed(holding.written):
        if "?" not in card and MASKS[card] & certain:
            certain ^= MASKS[card]
            cards.append(card)
        elif card in halves:
            halves.remove(card)
            cards.append(card)
    cards.reverse()
    if len(cards) < HAND_SIZE:
        cards += names(certain) + halves
        cards += [UNKNOWN] * (HAND_SIZE - len(cards))
    return cards


def visible_hand(holding: Holding, ranking: Ranking) -> tuple[HandType, int] | tuple[None, None]:
    """Returns the type and points, if all four cards are known."""
    cards = in_all(holding.layouts)
    if cards.bit_count() != HAND_SIZE:
        return None, None
    return ranking.type_and_points(ranking.strength(cards))


def _half_known(holding: Holding) -> list[str]:
    halves = []
    for _, blanks in holding.layouts:
        halves.append([WRITTEN[cards] for cards, _ in blanks if cards != ANY_CARD])
        if not halves[-1]:
            return []
    return list(reduce(and_, map(Counter, halves)).elements())


def what_is_known(holding: Holding, shuffle: int) -> str:
    """Describes a holding, as in 'Qc ?? ?? ??, with two of Kc Kd Jc, after discarding 7h'."""
    certain, possible = in_all(holding.layouts), in_any(holding.layouts)
    text = " ".join(visible_cards(holding))
    if possible != certain:
        kept = sorted({(known & ~certain).bit_count() for known, _ in holding.layouts})
        span = in_words(kept[-1]) if len(kept) == 1 else f"{kept[0]} to {kept[-1]}"
        text += f", with {span} of {' '.join(names(possible & ~certain))}"
    gone = during(holding.ever_held, shuffle, shuffle) & ~possible
    if gone and certain.bit_count() < HAND_SIZE:
        text += f", after discarding {' '.join(names(gone))}"
    return text
