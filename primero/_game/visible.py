"""A holding as it is shown to a reader."""

from collections import Counter
from collections.abc import Sequence

from primero._game.cards import HAND_SIZE, PACK, UNKNOWN, WRITTEN, names
from primero._game.layouts import in_all, in_any
from primero._game.shuffles import during
from primero._game.state import Holding
from primero._game.words import in_words


def in_order(cards: list[str], written: Sequence[str]) -> list[str]:
    """Sorts cards as the record last wrote them, and fills up with `??`."""
    place = {card: index for index, card in enumerate(written)}
    ordered = sorted(cards, key=lambda card: place.get(card, len(written)))
    return ordered + [UNKNOWN] * (HAND_SIZE - len(cards))


def visible_cards(holding: Holding) -> list[str]:
    """Four cards, with no more said of each than holds in every layout."""
    cards = names(in_all(holding.layouts))
    if len(cards) < HAND_SIZE:
        halves = [[WRITTEN[c] for c, _ in blanks if c != PACK] for _, blanks in holding.layouts]
        if all(halves):
            common = Counter(halves[0])
            for others in halves[1:]:
                common &= Counter(others)
            cards += common.elements()
    return in_order(cards, holding.written)


def what_is_known(holding: Holding, shuffle: int) -> str:
    """'Qc ?? ?? ??, with two or three of Kc Kd Jc, and without 7h'."""
    certain, possible = in_all(holding.layouts), in_any(holding.layouts)
    text = " ".join(visible_cards(holding))
    if possible != certain:
        kept = sorted({(known & ~certain).bit_count() for known, _ in holding.layouts})
        span = in_words(kept[-1]) if len(kept) == 1 else f"{kept[0]} to {kept[-1]}"
        text += f", with {span} of {' '.join(names(possible & ~certain))}"
    gone = during(holding.had, shuffle, shuffle) & ~possible
    if gone and certain.bit_count() < HAND_SIZE:
        text += f", after discarding {' '.join(names(gone))}"
    return text
