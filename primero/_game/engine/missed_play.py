"""Follows a hand in which play was missed: the gap itself, totals, and the steps after them."""

from collections.abc import Callable
from math import inf
from typing import Any

from msgspec.structs import replace

from primero._game.engine.findings import MISCOUNTED, PAYMENT_LEFT_OUT
from primero._game.engine.holdings import begin_holding
from primero._game.engine.state import Gap, State, put, with_finding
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
    state, ante = _with_unwritten_coins(state, seat, more), state.antes[seat]
    if all_in or total.amount >= ante:
        return state
    message = f"{total.player}'s total of {total.amount} is less than the ante, which it includes."
    state = replace(state, due=put(state.due, seat, max(ante, state.due[seat])))
    return with_finding(state, state.finding("wrong-ante", seat, message))


def _with_unwritten_coins(state: State, seat: int, more: int) -> State:
    """Counts coins as paid before the payout, and first as what the lines left unpaid."""
    assert state.gap
    short = state.due[seat] - state.paid[seat]
    made_up = min(more, short, key=abs) if more * short > 0 else 0
    findings, miscounts, gap, name = state.findings, state.miscounts, state.gap, state.name(seat)
    left_out = any(one.code in PAYMENT_LEFT_OUT and one.player == name for one in findings)
    if seat in state.kept_pace and more != short and not (left_out and more > short):
        made_up = 0  # Those coins went on matching the play that was missed.
    if made_up == short:
        findings = tuple(f for f in findings if f.code not in MISCOUNTED or f.player != name)
        miscounts = tuple(one for one in miscounts if one.seat != seat)
    elif made_up:
        gap = replace(gap, made_up=(*gap.made_up, (seat, made_up)))
    paid = put(state.paid, seat, state.paid[seat] + more)
    return replace(
        state,
        paid=paid,
        due=put(state.due, seat, max(0, state.due[seat] + more - made_up)),
        findings=findings,
        miscounts=miscounts,
        gap=gap,
        collections=tuple(replace(one, paid=paid) for one in state.collections),
    )


def _with_standing_errors(state: State, until: float) -> State:
    """Brings in the written lines' errors that the totals leave standing, as far as a step."""
    assert state.gap
    now = [(error, miscount) for error, miscount in state.gap.to_come if error.step <= until]
    for error, miscount in now:
        due = put(state.due, miscount.seat, state.due[miscount.seat] - miscount.excess)
        state = with_finding(replace(state, due=due, miscounts=(*state.miscounts, miscount)), error)
    assert state.gap
    return replace(state, gap=replace(state.gap, to_come=state.gap.to_come[len(now) :]))


def follow_unrefereed(state: State, step: Step, apply: Callable[[State, Any], State]) -> State:
    """Applies a step after missed play: what is paid is what was due, and only cards are judged."""
    assert state.gap
    before = replace(state.gap.as_written or state, step=state.step)
    if isinstance(step, Total | Missed):
        return _with_the_winners_own_coins(apply(_with_standing_errors(before, inf), step))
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
    return _with_the_winners_own_coins(_with_standing_errors(after, state.step))


def _with_the_winners_own_coins(state: State) -> State:
    """Takes what a sole winner names beyond the totals to be that player's own coins."""
    gap, takers = state.gap, {one.seat for one in state.collections}
    beyond = sum(one.amount or 0 for one in state.collections) - state.pot
    if not (gap and gap.totalled) or len(takers) != 1 or takers <= gap.totalled or beyond <= 0:
        return state
    return _with_unwritten_coins(
        replace(state, gap=replace(gap, as_written=state)), takers.pop(), beyond
    )
