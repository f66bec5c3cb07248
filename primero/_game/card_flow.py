"""The reducer's work on cards: deals, draws, and cards proved or shown."""

from msgspec.structs import replace

from primero._game import card_rules
from primero._game.cards import HAND_SIZE, MASKS, NAMES, PACK, PACK_SIZE, UNKNOWN, named
from primero._game.layouts import Cut, Layout, cuts, in_all, in_any, joined, unknown
from primero._game.matching import Match, match, narrowed, without_twins
from primero._game.shuffles import after_draw, during, trail
from primero._game.state import Holding, Pack, State, noted, put
from primero_events._steps import Draw

# Past this, cards that may or may not have been kept are forgotten, which accuses nobody.
MAX_LAYOUTS = 150


def new_pack(players: int) -> Pack:
    stock = 1 << PACK_SIZE - HAND_SIZE * players
    return Pack(_UNDEALT[:players], stock, stock)


_UNDEALT = tuple(Holding(seat, (unknown(0),)) for seat in range(PACK_SIZE // HAND_SIZE))


def with_holding(state: State, holding: Holding) -> State:
    pack = state.pack
    holdings = put(pack.holdings, holding.seat, holding)
    return replace(state, pack=replace(pack, holdings=holdings, named=pack.named | holding.had))


def deal(state: State, seat: int, written: tuple[str, ...]) -> State:
    holding, size = state.pack.holdings[seat], len(written)
    if finding := card_rules.bad_deal(state, seat, size):
        meant = min(state.play.DEAL_SIZES) if size < HAND_SIZE else HAND_SIZE
        state = with_holding(state, replace(holding, dealt=holding.dealt + meant))
        return _forget(noted(state, finding), seat)
    undealt = unknown(0, size)[1]
    rests = [_without(layout, undealt) for layout in holding.layouts]
    kept = [(unknown(0, size), rest) for rest in rests if rest is not None]
    if kept:
        state, holding = _receive(state, holding, kept, written, "was dealt", 0)
        return with_holding(state, replace(holding, dealt=holding.dealt + size))
    # Earlier lines have named these cards already, so the deal can only agree or not.
    state = with_holding(state, replace(holding, dealt=holding.dealt + size))
    return reveal(state, seat, written, "was dealt")


def _without(layout: Layout, blanks: tuple[tuple[int, int], ...]) -> Layout | None:
    if layout[1].count(blanks[0]) < len(blanks):
        return None
    place = layout[1].index(blanks[0])
    return layout[0], layout[1][:place] + layout[1][place + len(blanks) :]


def draw(state: State, seat: int, step: Draw, allowed: tuple[int, ...]) -> State:
    """Changes cards. `allowed` is how many the rules permit here."""
    written = step.spelled_out()
    if written is None:
        return _draw_unseen(_take_from_stock(state, allowed), seat, allowed)
    discards, draws = written
    count = len(discards)
    if finding := card_rules.draw_mismatch(state, seat, count, len(draws)):
        return _forget(noted(_take_from_stock(state, (count, len(draws))), finding), seat)
    state = noted(state, card_rules.bad_discard_count(state, seat, count, allowed))
    state = _take_from_stock(state, (count,))
    if not 0 < count <= HAND_SIZE:
        return _forget(state, seat) if count else state
    if discards.count(UNKNOWN) == count == draws.count(UNKNOWN):
        return _draw_unseen(state, seat, (count,))
    ended = state.pack.holdings[seat]
    thrown, known = named(discards), ended.layouts[0][0]
    if len(ended.layouts) == 1 and (thrown & known).bit_count() == count:
        kept: list[Cut] = [((thrown, ()), (known ^ thrown, ended.layouts[0][1]))]
    else:
        found = match(state, seat, discards, "discarded")
        kept, ended = found.cuts, narrowed(ended, found, state.pack.shuffle)
        state = with_holding(noted(state, found.finding), ended)
    state, holding = _receive(state, ended, kept, draws, "drew", state.pack.shuffle)
    drew = holding.drew | trail(named(draws), state.pack.shuffle, state.pack.shuffle)
    return _begin_holding(state, ended, replace(holding, drew=drew), (count,))


def _draw_unseen(state: State, seat: int, counts: tuple[int, ...]) -> State:
    ended, shuffle = state.pack.holdings[seat], state.pack.shuffle
    if ended.layouts == (unknown(shuffle),):
        return _begin_holding(state, ended, ended, counts)
    layouts = {
        joined(left, unknown(shuffle, count)): None
        for count in counts
        for _, left in cuts(ended.layouts, [PACK] * count, lambda _: 0)
    }
    return _begin_holding(state, ended, replace(ended, layouts=tuple(layouts)), counts)


def _receive(
    state: State, holding: Holding, kept: list[Cut], written: tuple[str, ...], verb: str, since: int
) -> tuple[State, Holding]:
    """Adds cards that came from the stock in shuffle `since` to what each cut leaves."""
    shuffle, cards = state.pack.shuffle, named(written)
    twins, blanks = 0, []
    clashing = cards & during(state.pack.named, shuffle, shuffle)
    if clashing or cards.bit_count() < len(written) or shuffle:
        fitting = [cut for cut in kept if not (cut[0][0] | cut[1][0]) & cards]
        clashing |= 0 if fitting else cards & in_any(joined(*cut) for cut in kept)
        kept = fitting or kept
        distinct, twins = without_twins(written)
        blanks = sorted([(MASKS[card], since) for card in distinct if MASKS[card] not in NAMES])
    if clashing | twins:
        state = noted(state, card_rules.duplicate_card(state, holding.seat, verb, clashing | twins))
    layouts: dict[Layout, None] = {}
    for _, left in kept:
        doubled = left[0] & cards
        twins |= doubled
        new = (cards, (*blanks, *unknown(since, doubled.bit_count())[1]) if doubled else (*blanks,))
        layouts[joined(left, new)] = None
    return state, replace(
        holding,
        layouts=tuple(layouts),
        had=holding.had | trail(cards, since, shuffle),
        twins=holding.twins | twins,
        written=holding.written + written,
    )


def reveal(state: State, seat: int, written: tuple[str, ...], verb: str) -> State:
    """Takes in cards that are proved or shown."""
    holding, shuffle = state.pack.holdings[seat], state.pack.shuffle
    cards, certain = named(written), in_all(holding.layouts)
    if (cards & certain).bit_count() == len(written):
        return state
    unseen = cards & ~during(state.pack.named, 0, shuffle)
    if holding.layouts == (unknown(0),) and unseen.bit_count() == HAND_SIZE:
        had = holding.had | trail(cards, 0, shuffle)
        holding = replace(holding, layouts=((cards, ()),), had=had, written=written)
        return with_holding(state, holding)
    found = match(state, seat, written, verb)
    state = noted(state, found.finding)
    if found.misfits:
        return _overrule(state, holding, found, written)
    news = tuple([card for card in written if not MASKS[card] & certain or "?" in card])
    holding = replace(narrowed(holding, found, shuffle), written=holding.written + news)
    return with_holding(state, holding)


def _overrule(state: State, ended: Holding, found: Match, written: tuple[str, ...]) -> State:
    """Cards shown against the record are the player's from here on, in place of some others."""
    shuffle = state.pack.shuffle
    cards, distinct = named(written), without_twins(written)[0]
    shown = cards, tuple(sorted((MASKS[c], shuffle) for c in distinct if MASKS[c] not in NAMES))
    rests = [left for _, left in found.cuts if not left[0] & cards]
    layouts = {
        joined(left, shown): None for left in rests or [unknown(0, HAND_SIZE - len(written))]
    }
    had = ended.had | trail(cards, shuffle, shuffle)
    holding = replace(ended, layouts=tuple(layouts), had=had, written=ended.written + written)
    state = _begin_holding(state, ended, holding)
    return _unname(state, ended.seat, in_all(ended.layouts) & ~in_all(layouts))


def _forget(state: State, seat: int) -> State:
    ended = state.pack.holdings[seat]
    state = _begin_holding(state, ended, replace(ended, layouts=(unknown(state.pack.shuffle),)))
    return _unname(state, seat, in_any(ended.layouts))


def _unname(state: State, seat: int, cards: int) -> State:
    """Lets these cards turn up anywhere, since the record has lost track of them."""
    pack, holding = state.pack, state.pack.holdings[seat]
    others = ~trail(cards, 0, pack.shuffle)
    holding = replace(holding, had=holding.had & others, drew=holding.drew & others)
    holdings, still_named = put(pack.holdings, seat, holding), 0
    for each_holding in holdings:
        still_named |= each_holding.had
    return replace(state, pack=replace(pack, holdings=holdings, named=still_named))


def _begin_holding(
    state: State, ended: Holding, holding: Holding, counts: tuple[int, ...] = ()
) -> State:
    pack = state.pack
    holding = replace(holding, since=state.step, counts=counts, claims=(), assertions=())
    if pack.shuffle:
        ended = replace(ended, last_shuffle=pack.shuffle)
    pack = replace(
        pack,
        holdings=put(pack.holdings, holding.seat, holding),
        past=(*pack.past, ended),
        named=pack.named | holding.had,
    )
    state = replace(state, pack=pack)
    return state if len(holding.layouts) <= MAX_LAYOUTS else _blur(state, holding)


def _blur(state: State, holding: Holding) -> State:
    certain = in_all(holding.layouts)
    layout = joined((certain, ()), unknown(state.pack.shuffle, HAND_SIZE - certain.bit_count()))
    state = with_holding(state, replace(holding, layouts=(layout,)))
    return _unname(state, holding.seat, in_any(holding.layouts) & ~certain)


def _take_from_stock(state: State, counts: tuple[int, ...]) -> State:
    pack = state.pack
    sizes, reshuffled = after_draw(pack.stock_sizes, pack.full_stock_sizes, counts)
    if not reshuffled:
        return replace(state, pack=replace(pack, stock_sizes=sizes))
    shuffle, holdings, all_named = pack.shuffle + 1, [], pack.named
    for holding in pack.holdings:
        in_hand = trail(in_all(holding.layouts), shuffle, shuffle)
        holdings.append(replace(holding, had=holding.had | in_hand) if in_hand else holding)
        all_named |= in_hand
    pack = replace(
        pack, holdings=tuple(holdings), stock_sizes=sizes, shuffle=shuffle, named=all_named
    )
    return replace(state, pack=pack)


def perhaps_undealt(state: State, count: int) -> State:
    """Allows for `count` cards that may have stayed in the stock and never been dealt."""
    pack = state.pack
    sizes, full = pack.stock_sizes, pack.full_stock_sizes
    pack = replace(pack, stock_sizes=sizes | sizes << count, full_stock_sizes=full | full << count)
    return replace(state, pack=pack)
