"""Puts holdings into the state, ends them, and forgets them."""

from msgspec.structs import replace

from primero._game.cards import HAND_SIZE, PACK_SIZE
from primero._game.layouts import Layout, in_all, in_any, joined, unknown
from primero._game.shuffles import trail
from primero._game.state import Holding, Pack, State, put

# Past this, cards that may or may not have been kept are forgotten, which accuses nobody.
MAX_LAYOUTS = 150


def with_holding(state: State, holding: Holding) -> State:
    pack = state.pack
    holdings = list(pack.holdings)
    holdings[holding.seat] = holding
    pack = replace(pack, holdings=tuple(holdings), named=pack.named | holding.had)
    return replace(state, pack=pack)


def begin_holding(
    state: State,
    pack: Pack,
    ended: Holding,
    layouts: tuple[Layout, ...],
    counts: tuple[int, ...],
    written: tuple[str, ...] = (),
    drawn: int = 0,
) -> State:
    drawn <<= PACK_SIZE * pack.shuffle
    holdings = list(pack.holdings)
    holdings[ended.seat] = holding = Holding(
        ended.seat, layouts, ended.had | drawn, ended.written + written, ended.dealt,
        ended.drew | drawn, ended.twins, state.step, counts,
    )  # fmt: skip
    past = (*pack.past, replace(ended, last_shuffle=pack.shuffle) if pack.shuffle else ended)
    pack = replace(pack, holdings=tuple(holdings), past=past, named=pack.named | drawn)
    state = replace(state, pack=pack)
    return state if len(layouts) <= MAX_LAYOUTS else _blur(state, holding)


def _blur(state: State, holding: Holding) -> State:
    certain = in_all(holding.layouts)
    layout = joined((certain, ()), unknown(state.pack.shuffle, HAND_SIZE - certain.bit_count()))
    state = with_holding(state, replace(holding, layouts=(layout,)))
    return unname(state, holding.seat, in_any(holding.layouts) & ~certain)


def forget(state: State, seat: int) -> State:
    ended = state.pack.holdings[seat]
    state = begin_holding(state, state.pack, ended, (unknown(state.pack.shuffle),), ())
    return unname(state, seat, in_any(ended.layouts))


def unname(state: State, seat: int, cards: int) -> State:
    """Lets these cards turn up anywhere, since the record has lost track of them."""
    pack, holding = state.pack, state.pack.holdings[seat]
    others = ~trail(cards, 0, pack.shuffle)
    holding = replace(holding, had=holding.had & others, drew=holding.drew & others)
    holdings, still_named = put(pack.holdings, seat, holding), 0
    for each_holding in holdings:
        still_named |= each_holding.had
    return replace(state, pack=replace(pack, holdings=holdings, named=still_named))
