"""The reducer's work on cards that are proved or shown."""

from msgspec.structs import replace

from primero._game.cards import HAND_SIZE, MASKS, UNKNOWN, named
from primero._game.holdings import begin_holding, unname, with_holding
from primero._game.layouts import in_all, joined, unknown
from primero._game.matching import Match, match, narrowed, without_twins
from primero._game.shuffles import during, trail
from primero._game.state import Holding, State, noted


def reveal(state: State, seat: int, written: tuple[str, ...], verb: str) -> State:
    """Takes in cards that are proved or shown."""
    holding, shuffle = state.pack.holdings[seat], state.pack.shuffle
    cards, certain = named(written), in_all(holding.layouts)
    if (cards & certain).bit_count() == len(written):
        return state
    unseen = cards & ~during(state.pack.named, 0, shuffle)
    if unseen.bit_count() == HAND_SIZE and holding.layouts == (unknown(0),):
        had = holding.had | trail(cards, 0, shuffle)
        return with_holding(
            state, replace(holding, layouts=((cards, ()),), had=had, written=written)
        )
    found = match(state, seat, tuple([card for card in written if card != UNKNOWN]), verb)
    state = noted(state, found.finding)
    if found.misfits:
        return _overrule(state, holding, found, tuple(card for card in written if card != UNKNOWN))
    news = tuple([card for card in written if not MASKS[card] & certain or "?" in card])
    holding = replace(narrowed(holding, found, shuffle), written=holding.written + news)
    return with_holding(state, holding)


def _overrule(state: State, ended: Holding, found: Match, written: tuple[str, ...]) -> State:
    """Cards shown against the record are the player's from here on, in place of some others."""
    shuffle = state.pack.shuffle
    cards, distinct = named(written), without_twins(written)[0]
    shown = cards, tuple(sorted((MASKS[card], shuffle) for card in distinct if "?" in card))
    rests = [left for _, left in found.cuts if not left[0] & cards]
    rests = rests or [unknown(shuffle, HAND_SIZE - len(written))]
    layouts = tuple(dict.fromkeys(joined(left, shown) for left in rests))
    state = begin_holding(state, state.pack, ended, layouts, (), written)
    holding = state.pack.holdings[ended.seat]
    state = with_holding(state, replace(holding, had=holding.had | trail(cards, shuffle, shuffle)))
    return unname(state, ended.seat, in_all(ended.layouts) & ~in_all(layouts))
