"""Follows a hand in which play was missed: the gap itself, totals, and the steps after them."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from primero._game.engine.findings import PAYMENT_LEFT_OUT
from primero._game.engine.holdings import begin_holding
from primero._game.engine.state import Gap, State, put
from primero._game.knowledge import in_all, in_shuffle, unknown
from primero_events import Call, Collect, Count, Missed, Show, Step, Total

# What can still be wrong when nobody knows what came before it.
_STILL_JUDGED = ("bad-deal", "card-not-held", "duplicate-card", "objection")


def miss_play(state: State) -> State:
    """Stops refereeing the turns. Whoever has not shown may have drawn, from any shuffle."""
    whereabouts = state.whereabouts
    most = max(whereabouts.full_stock_sizes)
    whereabouts = replace(whereabouts, stock_sizes=frozenset(range(most + 1)))
    state = replace(state, play=state.play.unrefereed(), gap=Gap(state.step))
    if not state.step:
        return replace(state, whereabouts=whereabouts)
    shuffle, ended = whereabouts.shuffle + 1, whereabouts.holdings
    for seat in set(range(len(ended))) - set(state.shown):
        state = begin_holding(state, whereabouts, ended[seat], (unknown(shuffle),), ())
        whereabouts = state.whereabouts
    holdings, named = list(whereabouts.holdings), whereabouts.named
    for seat in state.shown:
        shown = in_shuffle(in_all(holdings[seat].layouts), shuffle)
        holdings[seat] = replace(holdings[seat], ever_held=holdings[seat].ever_held | shown)
        named |= shown
    whereabouts = replace(whereabouts, holdings=tuple(holdings), named=named, shuffle=shuffle)
    return replace(state, whereabouts=whereabouts)


def take_total(state: State, total: Total) -> State:
    """Puts a total in the place of the player's lines. One that differs means missed play."""
    seat = state.setup.seats[total.player]
    if state.gap is None and total.amount == state.paid[seat]:
        return replace(state, confirmed=state.confirmed | {seat})
    state = state if state.gap else miss_play(state)
    assert state.gap
    more = total.amount - state.paid[seat]
    all_in = total.all_in or (seat in state.play.all_in_seats() and more >= 0)
    gap = replace(state.gap, totalled=state.gap.totalled | {seat}, last_total=state.step)
    state = replace(state, gap=gap, play=state.play.after_total(seat, all_in))
    return _with_unwritten_coins(state, seat, more)


def _with_unwritten_coins(state: State, seat: int, more: int) -> State:
    """Counts coins as paid before the payout, and first as any payment that seemed left out."""
    findings, unexplained = list(state.findings), more
    for finding in state.findings:
        if finding.code in PAYMENT_LEFT_OUT and finding.player == state.name(seat):
            own = (one for one in state.miscounts if (one.seat, one.step) == (seat, finding.step))
            left_out = -next((one.excess for one in own if one.excess < 0), 0)
            if left_out <= unexplained:
                findings.remove(finding)
                unexplained -= left_out
    paid = put(state.paid, seat, state.paid[seat] + more)
    return replace(
        state,
        paid=paid,
        due=put(state.due, seat, max(0, state.due[seat] + unexplained)),
        findings=tuple(findings),
        collections=tuple(replace(one, paid=paid) for one in state.collections),
    )


def follow_unrefereed(state: State, step: Step, apply: Callable[[State, Any], State]) -> State:
    """Applies a step after missed play: what is paid is what was due, and only cards are judged."""
    assert state.gap
    before = replace(state.gap.as_written or state, step=state.step)
    if isinstance(step, Total | Missed):
        return _with_the_winners_own_coins(apply(before, step))
    seat = state.setup.seats[player] if (player := getattr(step, "player", None)) else None
    if isinstance(step, Call | Show | Collect) and state.setup.rules.forced_call != "no":
        # A player who folded may have been forced to come back.
        before = replace(before, folds=tuple(one for one in before.folds if one != seat))
    after, gap = apply(before, step), before.gap
    assert gap
    if isinstance(step, Count):
        gap = replace(gap, counts=(*gap.counts, (state.step, step.amount, after.pot)))
    elif after.paid != before.paid:
        gap = replace(gap, last_payment=state.step)
    new = (one for one in after.findings if one.step == state.step and one.code in _STILL_JUDGED)
    changes = zip(before.due, before.paid, after.paid, strict=True)
    after = replace(
        after,
        gap=gap,
        due=tuple(max(0, due + now - was) for due, was, now in changes),
        miscounts=before.miscounts,
        findings=(*before.findings, *new),
    )
    return _with_the_winners_own_coins(after)


def _with_the_winners_own_coins(state: State) -> State:
    """Takes what a sole winner names beyond the totals to be that player's own coins."""
    gap, takers = state.gap, {one.seat for one in state.collections}
    beyond = sum(one.amount or 0 for one in state.collections) - state.pot
    if not (gap and gap.totalled) or len(takers) != 1 or takers <= gap.totalled or beyond <= 0:
        return state
    return _with_unwritten_coins(
        replace(state, gap=replace(gap, as_written=state)), takers.pop(), beyond
    )
