"""Puts holdings into the state, ends them, and forgets them."""

from msgspec.structs import replace

from primero._game.cards import HAND_SIZE
from primero._game.engine.state import State, put
from primero._game.knowledge import (
    Holding,
    Layout,
    Utterance,
    Whereabouts,
    in_all,
    in_any,
    in_shuffle,
    in_shuffles,
    joined,
    unknown,
)

# Past this, cards that may or may not have been kept are forgotten, which accuses nobody.
MAX_LAYOUTS = 150


def with_holding(state: State, holding: Holding) -> State:
    whereabouts = state.whereabouts
    holdings = list(whereabouts.holdings)
    holdings[holding.seat] = holding
    whereabouts = replace(
        whereabouts, holdings=tuple(holdings), named=whereabouts.named | holding.ever_held
    )
    return replace(state, whereabouts=whereabouts)


def begin_holding(
    state: State,
    whereabouts: Whereabouts,
    ended: Holding,
    layouts: tuple[Layout, ...],
    counts: tuple[int, ...],
    written: tuple[str, ...] = (),
    drawn: int = 0,
) -> State:
    if whereabouts.shuffle:
        drawn = in_shuffle(drawn, whereabouts.shuffle)
    holdings = list(whereabouts.holdings)
    holdings[ended.seat] = holding = Holding(
        ended.seat, layouts, ended.ever_held | drawn, ended.written + written, ended.dealt,
        ended.ever_drawn | drawn, ended.written_twice, state.step, counts,
    )  # fmt: skip
    past = (
        *whereabouts.past,
        replace(ended, last_shuffle=whereabouts.shuffle) if whereabouts.shuffle else ended,
    )
    whereabouts = replace(
        whereabouts, holdings=tuple(holdings), past=past, named=whereabouts.named | drawn
    )
    state = replace(state, whereabouts=whereabouts)
    return state if len(layouts) <= MAX_LAYOUTS else _forget_doubtful_cards(state, holding)


def _forget_doubtful_cards(state: State, holding: Holding) -> State:
    certain = in_all(holding.layouts)
    layout = joined(
        (certain, ()), unknown(state.whereabouts.shuffle, HAND_SIZE - certain.bit_count())
    )
    state = with_holding(state, replace(holding, layouts=(layout,)))
    return lose_track_of(state, holding.seat, in_any(holding.layouts) & ~certain)


def forget(state: State, seat: int) -> State:
    ended = state.whereabouts.holdings[seat]
    state = begin_holding(
        state, state.whereabouts, ended, (unknown(state.whereabouts.shuffle),), ()
    )
    return lose_track_of(state, seat, in_any(ended.layouts))


def lose_track_of(state: State, seat: int, cards: int) -> State:
    """Lets these cards turn up anywhere, since the record has lost track of them."""
    whereabouts, holding = state.whereabouts, state.whereabouts.holdings[seat]
    others = ~in_shuffles(cards, 0, whereabouts.shuffle)
    holding = replace(
        holding, ever_held=holding.ever_held & others, ever_drawn=holding.ever_drawn & others
    )
    holdings, still_named = put(whereabouts.holdings, seat, holding), 0
    for each_holding in holdings:
        still_named |= each_holding.ever_held
    return replace(state, whereabouts=replace(whereabouts, holdings=holdings, named=still_named))


def with_utterance(state: State, seat: int, said: Utterance) -> State:
    if state.gap:
        return state
    holding = state.whereabouts.holdings[seat]
    return with_holding(state, replace(holding, utterances=(*holding.utterances, said)))
