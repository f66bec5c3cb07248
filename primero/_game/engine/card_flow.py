"""The reducer's work on cards: deals, draws, proofs and showing."""

from functools import cache

from msgspec.structs import replace

from primero._game.cards import HAND_SIZE, MASKS, UNKNOWN, Pack, named
from primero._game.engine import card_rules
from primero._game.engine.holdings import begin_holding, forget, lose_track_of, with_holding
from primero._game.engine.matching import Match, match, narrowed, without_repeats
from primero._game.engine.state import State, with_finding
from primero._game.knowledge import (
    Holding,
    Layout,
    PickedAndLeft,
    Whereabouts,
    after_draw,
    after_unseen_draw,
    during,
    in_all,
    in_any,
    in_shuffle,
    in_shuffles,
    joined,
    unknown,
)
from primero_events._steps import Draw
from primero_events._stream import MAX_PLAYERS

_UNDEALT = tuple(Holding(seat, (unknown(0),)) for seat in range(MAX_PLAYERS))


@cache
def before_the_deal(players: int, pack_size: int) -> Whereabouts:
    stock = frozenset([pack_size - HAND_SIZE * players])
    return Whereabouts(_UNDEALT[:players], stock, stock)


def deal_cards(state: State, seat: int, written: tuple[str, ...]) -> State:
    holding, size = state.whereabouts.holdings[seat], len(written)
    finding = card_rules.bad_deal(state, seat, size)
    if not finding and (plainly := _plainly_dealt(state, holding, written)):
        return with_holding(state, plainly)
    state.setup.pack.check(written)
    if finding:
        meant = min(state.play.DEAL_SIZES) if size < HAND_SIZE else HAND_SIZE
        state = with_holding(state, replace(holding, dealt=holding.dealt + meant))
        return forget(with_finding(state, finding), seat)
    undealt = unknown(0, size)
    rests = [_without(layout, undealt[1]) for layout in holding.layouts]
    # What was said before these cards came was said of another hand.
    holding = replace(holding, dealt=holding.dealt + size, utterances=())
    if kept := [(undealt, rest) for rest in rests if rest is not None]:
        return with_holding(*_receive(state, holding, kept, written, "was dealt", 0))
    # Earlier lines have named these cards already, so the deal can only agree or not.
    return reveal(with_holding(state, holding), seat, written, "was dealt")


def _plainly_dealt(state: State, holding: Holding, written: tuple[str, ...]) -> Holding | None:
    """Takes a short cut for the usual deal, whose cards fill blanks and clash with nothing."""
    size, (known, blanks) = len(written), holding.layouts[0]
    if state.whereabouts.shuffle or holding.layouts[1:] or blanks[-size:] != unknown(0, size)[1]:
        return None
    new = _new_cards(state.whereabouts, written, state.setup.pack)
    if new is None or new[0] & known:
        return None
    return replace(
        holding,
        layouts=(joined((known, blanks[:-size]), new),),
        ever_held=holding.ever_held | new[0],
        written=holding.written + written,
        dealt=holding.dealt + size,
        utterances=(),
    )


def _new_cards(whereabouts: Whereabouts, written: tuple[str, ...], pack: Pack) -> Layout | None:
    """Makes a layout of cards from the stock; None if one is named twice or cannot be there."""
    cards, shuffle = named(written), whereabouts.shuffle
    if cards & (during(whereabouts.named, shuffle, shuffle) if shuffle else whereabouts.named):
        return None
    unnamed = len(written) - cards.bit_count()
    if not unnamed:
        return (cards, ()) if cards & pack.cards == cards else None
    pack.check(written)
    blanks = sorted([(MASKS[card], shuffle) for card in written if "?" in card])
    return (cards, tuple(blanks)) if len(blanks) == unnamed else None


def _without(layout: Layout, blanks: tuple[tuple[int, int], ...]) -> Layout | None:
    if layout[1].count(blanks[0]) < len(blanks):
        return None
    place = layout[1].index(blanks[0])
    return layout[0], layout[1][:place] + layout[1][place + len(blanks) :]


def change_cards(state: State, seat: int, step: Draw, allowed: tuple[int, ...]) -> State:
    """Applies a draw to the player's holding. `allowed` is how many cards may change here."""
    if step.count in allowed:
        return _draw_unseen(state, seat, (step.count,))
    written = step.spelled_out()
    if written is None:
        return _draw_unseen(state, seat, allowed)
    discards, draws = written
    count = len(discards)
    if count != len(draws) or count not in allowed:
        state.setup.pack.check(discards + draws)
    if count != len(draws):
        state = with_finding(state, card_rules.draw_mismatch(state, seat, count, len(draws)))
        return forget(
            replace(state, whereabouts=_after_drawing(state.whereabouts, (count, len(draws)))), seat
        )
    if count not in allowed:
        state = with_finding(state, card_rules.bad_discard_count(state, seat, count, allowed))
        if not 0 < count <= HAND_SIZE:
            state = replace(state, whereabouts=_after_drawing(state.whereabouts, (count,)))
            return forget(state, seat) if count else state
    if draws == discards and draws.count(UNKNOWN) == count:
        return _draw_unseen(state, seat, (count,))
    whereabouts = _after_drawing(state.whereabouts, (count,))
    ended, thrown = whereabouts.holdings[seat], named(discards)
    known, blanks = ended.layouts[0]
    # The usual case: the cards are known, and the line agrees with them.
    plainly_held = len(ended.layouts) == 1 and (thrown & known).bit_count() == count
    if plainly_held and (new := _new_cards(whereabouts, draws, state.setup.pack)):
        layouts = (joined((known ^ thrown, blanks), new),)
        return begin_holding(state, whereabouts, ended, layouts, (count,), draws, new[0])
    state.setup.pack.check(discards + draws)
    state = replace(state, whereabouts=whereabouts)
    found = match(state, seat, discards, "discarded")
    ended = narrowed(ended, found, whereabouts.shuffle)
    state = with_holding(with_finding(state, found.finding), ended)
    state, holding = _receive(state, ended, found.picks, draws, "drew", whereabouts.shuffle)
    ended = replace(ended, written_twice=holding.written_twice)
    return begin_holding(
        state, state.whereabouts, ended, holding.layouts, (count,), draws, named(draws)
    )


def _draw_unseen(state: State, seat: int, counts: tuple[int, ...]) -> State:
    whereabouts = _after_drawing(state.whereabouts, counts)
    ended = whereabouts.holdings[seat]
    return begin_holding(
        state,
        whereabouts,
        ended,
        after_unseen_draw(ended.layouts, counts, whereabouts.shuffle),
        counts,
    )


def _receive(
    state: State,
    holding: Holding,
    kept: list[PickedAndLeft],
    written: tuple[str, ...],
    verb: str,
    since: int,
) -> tuple[State, Holding]:
    """Adds cards that came from the stock in shuffle `since` to what each pick leaves."""
    shuffle, cards = state.whereabouts.shuffle, named(written)
    distinct, written_twice = without_repeats(written)
    blanks = tuple(sorted([(MASKS[card], since) for card in distinct if "?" in card]))
    clashing = written_twice | cards & during(state.whereabouts.named, shuffle, shuffle)
    fitting = [pick for pick in kept if not (pick[0][0] | pick[1][0]) & cards]
    if fitting:
        layouts = [joined(left, (cards, blanks)) for _, left in fitting]
    else:
        clashing |= cards & in_any(joined(*pick) for pick in kept)
        written_twice |= cards & in_any(left for _, left in kept)
        layouts = [
            joined(joined(left, (cards, blanks)), unknown(since, (left[0] & cards).bit_count()))
            for _, left in kept
        ]
    if clashing:
        state = with_finding(state, card_rules.duplicate_card(state, holding.seat, verb, clashing))
    return state, replace(
        holding,
        layouts=tuple(dict.fromkeys(layouts)),
        ever_held=holding.ever_held | in_shuffles(cards, since, shuffle),
        written_twice=holding.written_twice | written_twice,
        written=holding.written + written,
    )


def _after_drawing(whereabouts: Whereabouts, counts: tuple[int, ...]) -> Whereabouts:
    sizes, reshuffled = after_draw(whereabouts.stock_sizes, whereabouts.full_stock_sizes, counts)
    if not reshuffled:
        return replace(whereabouts, stock_sizes=sizes)
    shuffle, holdings, all_named = whereabouts.shuffle + 1, [], whereabouts.named
    for holding in whereabouts.holdings:
        in_hand = in_shuffle(in_all(holding.layouts), shuffle)
        holdings.append(
            replace(holding, ever_held=holding.ever_held | in_hand) if in_hand else holding
        )
        all_named |= in_hand
    return replace(
        whereabouts, holdings=tuple(holdings), stock_sizes=sizes, shuffle=shuffle, named=all_named
    )


def perhaps_undealt(state: State, count: int) -> State:
    """Allows for `count` cards that may have stayed in the stock and never been dealt."""
    now = state.whereabouts
    sizes, full = (
        known | {size + count for size in known}
        for known in (now.stock_sizes, now.full_stock_sizes)
    )
    return replace(state, whereabouts=replace(now, stock_sizes=sizes, full_stock_sizes=full))


def reveal(state: State, seat: int, written: tuple[str, ...], verb: str) -> State:
    """Adds cards that are proved or shown to what is known of the player's holding."""
    holding, shuffle = state.whereabouts.holdings[seat], state.whereabouts.shuffle
    cards, certain = named(written), in_all(holding.layouts)
    if (cards & certain).bit_count() == len(written):
        return state
    state.setup.pack.check(written)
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
    """Gives the player the cards shown against the record, in place of some others."""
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
