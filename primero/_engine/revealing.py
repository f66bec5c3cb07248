"""The reducer's work on cards that are proved or shown."""

from msgspec.structs import replace

from primero._cards import HAND_SIZE, MASKS, UNKNOWN, named
from primero._engine.holdings import begin_holding, lose_track_of, with_holding
from primero._engine.matching import Match, match, narrowed, without_repeats
from primero._engine.state import State, with_finding
from primero._knowledge import Holding, during, in_all, in_shuffle, in_shuffles, joined, unknown


def reveal(state: State, seat: int, written: tuple[str, ...], verb: str) -> State:
    """Takes in cards that are proved or shown."""
    holding, shuffle = state.whereabouts.holdings[seat], state.whereabouts.shuffle
    cards, certain = named(written), in_all(holding.layouts)
    if (cards & certain).bit_count() == len(written):
        return state
    unseen = cards & ~during(state.whereabouts.named, 0, shuffle)
    if unseen.bit_count() == HAND_SIZE and holding.layouts == (unknown(0),):
        ever_held = holding.ever_held | (in_shuffles(cards, 0, shuffle) if shuffle else cards)
        return with_holding(
            state, replace(holding, layouts=((cards, ()),), ever_held=ever_held, written=written)
        )
    found = match(state, seat, tuple([card for card in written if card != UNKNOWN]), verb)
    state = with_finding(state, found.finding)
    if found.misfits:
        return _overrule(state, holding, found, tuple(card for card in written if card != UNKNOWN))
    news = tuple([card for card in written if not MASKS[card] & certain or "?" in card])
    holding = replace(narrowed(holding, found, shuffle), written=holding.written + news)
    return with_holding(state, holding)


def _overrule(state: State, ended: Holding, found: Match, written: tuple[str, ...]) -> State:
    """Cards shown against the record are the player's from here on, in place of some others."""
    shuffle = state.whereabouts.shuffle
    cards, distinct = named(written), without_repeats(written)[0]
    shown = cards, tuple(sorted((MASKS[card], shuffle) for card in distinct if "?" in card))
    rests = [left for _, left in found.picks if not left[0] & cards]
    rests = rests or [unknown(shuffle, HAND_SIZE - len(written))]
    layouts = tuple(dict.fromkeys(joined(left, shown) for left in rests))
    state = begin_holding(state, state.whereabouts, ended, layouts, (), written)
    holding = state.whereabouts.holdings[ended.seat]
    state = with_holding(
        state, replace(holding, ever_held=holding.ever_held | in_shuffle(cards, shuffle))
    )
    return lose_track_of(state, ended.seat, in_all(ended.layouts) & ~in_all(layouts))
