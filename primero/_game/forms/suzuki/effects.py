"""What each line of Suzuki's game does to the cards, the coins and the standing bid."""

from msgspec.structs import replace

from primero._game.engine import (
    State,
    change_cards,
    paying,
    with_finding,
    with_holding,
    with_utterance,
)
from primero._game.forms.common import action_after_end, bid_over_limit
from primero._game.forms.suzuki import rules
from primero._game.forms.suzuki.turns import (
    OwedStake,
    StandingBid,
    TurnLine,
    Turns,
    ended,
    needs_cover,
    turns_of,
)
from primero._game.knowledge import Claim
from primero._game.verbs import stands_pat
from primero_events import Bid, CallShowdown, Exchange, ForcedStake, Pass, Stake

FIRST_DRAW_COUNTS = (1, 2, 3, 4)


def take_effect(
    state: State, play: Turns, seat: int, action: TurnLine, answered: StandingBid | None
) -> State:
    if type(action) is Pass:
        return _pass(state, play, seat, action, answered)
    if type(action) is Bid:
        return make_bid(state, play, seat, action)
    assert isinstance(action, Stake)
    bid = play.bid
    if bid and answered and bid.step == answered.step:
        bid = replace(bid, covered=bid.covered or bid.seat != seat, stakers=(*bid.stakers, seat))
    play = replace(play, bid=bid, staker=seat, staker_was_forced=False)
    return _pay_stake(replace(state, play=play), seat, action, answered, owing=0)


def _pass(state: State, play: Turns, seat: int, step: Pass, answered: StandingBid | None) -> State:
    allowed: tuple[int, ...] = play.DRAW_COUNTS
    bid = play.bid
    if not play.waiting and bid and answered and bid.step == answered.step:
        written = step.spelled_out()
        drew_one = written is not None and len(written[0]) == 1
        forced = OwedStake(seat, bid, state.step, drew_one) if needs_cover(state, bid) else None
        # While a jumped player can still take the forced stake over, an untold number stays open.
        uncertain = play.jumped and written is None
        if forced and state.setup.rules.forced_draw == "two" and not uncertain:
            allowed = (2,)
        play = replace(play, forced=forced)
    return change_cards(replace(state, play=play), seat, step, allowed)


def make_bid(state: State, play: Turns, seat: int, bid: Bid) -> State:
    follows_stake = play.staker == seat
    is_open = follows_stake and play.staker_was_forced
    due, last_claim = bid.amount, play.last_claim
    if (
        not follows_stake
        and play.bid
        and (unstaked := rules.bid_without_stake(state, seat, play.bid))
    ):
        state, due = with_finding(state, unstaked), due + play.bid.amount
    state = with_finding(state, bid_over_limit(state, seat, "bid", bid.amount))
    if bid.type is not None and bid.points is not None:
        last_claim = state.setup.ranking.strength_of(bid.type, bid.points)
        state = with_finding(state, rules.claim_too_low(state, seat, last_claim, play.last_claim))
        holding = state.whereabouts.holdings[seat]
        claims = (*holding.claims, Claim(state.step, last_claim))
        state = with_holding(state, replace(holding, claims=claims))
    elif not is_open:
        state = with_finding(state, rules.claim_missing(state, seat, bid))
    play = replace(
        play,
        waiting=state.still_in_after(seat)[: None if play.endless else -1],
        bid=StandingBid(seat, bid.amount, state.step, covered=is_open),
        last_claim=last_claim,
        staker=None,
        forced=None,
        late_bid=None,
    )
    return paying(replace(state, play=play), seat, bid.amount, due)


def going_all_in(state: State, seat: int) -> State:
    return replace(state, play=replace(state.play, all_in=state.play.all_in_seats() | {seat}))


def _pay_stake(state: State, seat: int, stake: Stake, bid: StandingBid | None, owing: int) -> State:
    """Pays a stake, and checks its amount. `owing` is how much of it is due already."""
    if stake.all_in:
        state = going_all_in(state, seat)
    if bid is None:
        return paying(
            with_finding(state, rules.nothing_to_stake(state, seat)), seat, stake.amount or 0, 0
        )
    amount, due = bid.amount if stake.amount is None else stake.amount, bid.amount
    if stake.all_in and amount < bid.amount:
        state = with_finding(state, rules.short_stake(state, seat, amount, bid))
        due = amount if state.setup.rules.short == "excused" else due
    else:
        state = with_finding(state, rules.wrong_stake(state, seat, amount, bid))
    return paying(state, seat, amount, due - owing)


def owed_by(play: Turns, seat: int, stake: Stake) -> OwedStake | None:
    """Finds the forced stake that this line pays, if it pays one."""
    if play.forced and play.forced.seat == seat:
        owed = [play.forced, *(debt for debt in play.debts if debt.seat == seat)]
        return next((one for one in owed if one.bid.amount == stake.amount), play.forced)
    for debt in play.debts:
        answers_new_bid = (
            play.turn == seat
            and not isinstance(stake, ForcedStake)
            and play.bid is not None
            and (stake.amount != debt.bid.amount or stake.amount == play.bid.amount)
        )
        if debt.seat == seat and not answers_new_bid:
            return debt
    return None


def pay_forced_stake(state: State, play: Turns, owed: OwedStake, stake: Stake) -> State:
    if owed is not play.forced:
        play = replace(play, debts=tuple([debt for debt in play.debts if debt is not owed]))
        return _pay_stake(replace(state, play=play), owed.seat, stake, owed.bid, owed.bid.amount)
    if play.bid and not play.bid.proved:
        play = replace(play, unproved=(*play.unproved, replace(owed, step=state.step)))
    return _pay_stake(replace(state, play=_covered(play, owed)), owed.seat, stake, owed.bid, 0)


def _covered(play: Turns, owed: OwedStake) -> Turns:
    bid = replace(play.bid or owed.bid, covered=True, forced_staker=owed.seat)
    return replace(play, bid=bid, forced=None, staker=owed.seat, staker_was_forced=True)


def forced_stake_skipped(state: State, play: Turns, owed: OwedStake) -> tuple[State, Turns]:
    """Reports a missing forced stake. It stays due, and play goes on as if it had been made."""
    state = paying(
        with_finding(state, rules.forced_stake_missing(state, owed)), owed.seat, 0, owed.bid.amount
    )
    return state, replace(_covered(play, owed), debts=(*play.debts, owed))


def proof_too_late(state: State, play: Turns, seat: int) -> tuple[State, Turns]:
    for made in play.unproved:
        if made.bid.seat == seat:
            state = with_finding(state, rules.proof_missing(state, made))
    return state, replace(play, unproved=tuple([m for m in play.unproved if m.bid.seat != seat]))


def may_draw_first(state: State, play: Turns, seat: int) -> bool:
    return not (play.acted or play.turn is None or seat in play.exchanged or seat in state.folds)


def draw_first(state: State, step: Exchange) -> State:
    play, seat = turns_of(state), state.setup.seats[step.player]
    if seat in state.folds and not stands_pat(step):
        state = with_finding(state, action_after_end(state, seat, step.kind))
    elif not may_draw_first(state, play, seat) and not stands_pat(step):
        state = with_finding(state, rules.late_exchange(state, seat, seat in play.exchanged))
    state = replace(state, play=replace(play, exchanged=(*play.exchanged, seat)))
    return state if stands_pat(step) else change_cards(state, seat, step, FIRST_DRAW_COUNTS)


def call_the_showdown(state: State, step: CallShowdown) -> State:
    play, seat = turns_of(state), state.setup.seats[step.player]
    if seat in state.folds:
        return with_finding(state, action_after_end(state, seat, "call for the showdown"))
    if play.turn is None:  # It only echoes the end.
        return state
    return with_utterance(replace(state, play=ended(play)), seat, rules.false_call(state))
