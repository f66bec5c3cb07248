"""Places a line in the order of play: in turn, out of turn, late, or after the end."""

from msgspec.structs import replace

from primero._game.engine import State, change_cards, paying, with_finding
from primero._game.forms.common import action_after_end, without_finding
from primero._game.forms.suzuki import rules
from primero._game.forms.suzuki.effects import (
    forced_stake_skipped,
    make_bid,
    owed_by,
    pay_forced_stake,
    proof_too_late,
    take_effect,
)
from primero._game.forms.suzuki.turns import OwedStake, StandingBid, TurnLine, Turns
from primero_events import Bid, ForcedStake, Pass, Stake


def take_turn(state: State, step: TurnLine) -> State:
    play: Turns = state.play  # type: ignore[assignment]
    seat = state.setup.seats[step.player]
    if state.gap:
        return _unrefereed_turn(state, play, seat, step)
    usual = not (play.unproved or play.debts or play.jumped or type(step) is ForcedStake)
    if usual and play.waiting and play.waiting[0] == seat:
        return _in_turn(state, play, seat, step)
    return _unusual_line(state, play, seat, step)


def _unrefereed_turn(state: State, play: Turns, seat: int, line: TurnLine) -> State:
    if isinstance(line, Pass):
        return change_cards(state, seat, line, play.DRAW_COUNTS)
    if isinstance(line, Bid):
        play = replace(play, bid=StandingBid(seat, line.amount, state.step, covered=True))
    elif line.all_in:
        play = replace(play, all_in=play.all_in | {seat})
    amount = (play.bid.amount if play.bid else 0) if line.amount is None else line.amount
    return paying(replace(state, play=play), seat, amount, amount)


def _in_turn(state: State, play: Turns, seat: int, line: TurnLine) -> State:
    waiting = state.still_in_after(seat) if play.endless else play.waiting[1:]
    play = replace(play, waiting=waiting, acted=(*play.acted, seat), staker=None)
    if (
        play.waiting and type(line) is Pass
    ):  # Not the last turn, so nothing but the cards can change.
        return change_cards(replace(state, play=play), seat, line, play.DRAW_COUNTS)
    return take_effect(state, play, seat, line, play.bid)


def _unusual_line(state: State, play: Turns, seat: int, line: TurnLine) -> State:
    """Plays a forced stake, a bid that follows a stake, or a line that is out of its place."""
    if play.unproved:
        state, play = proof_too_late(state, play, seat)
    if play.jumped and type(line) is Stake:
        state, play = _swap_late_turn(state, play, seat, line)
    if isinstance(line, Stake):
        if owed := owed_by(play, seat, line):
            return pay_forced_stake(state, play, owed, line)
        if isinstance(line, ForcedStake):
            state = with_finding(state, rules.forced_stake_not_due(state, seat))
    if play.jumped and _is_late(state, play, seat, line):
        return _late_turn(state, replace(play, acted=(*play.acted, seat)), seat, line)
    if play.forced:
        state, play = forced_stake_skipped(state, play, play.forced)
    if type(line) is Bid and play.staker == seat:
        return make_bid(state, play, seat, line)
    if play.turn is None or seat in state.folds:
        return _after_end(state, play, seat, line)
    if play.turn != seat:
        state = with_finding(state, rules.out_of_turn(state, seat, _noun(line), play.turn))
        if seat not in play.waiting:
            return take_effect(state, play, seat, line, play.bid)
        play = _jump_to(play, seat)
    return _in_turn(state, play, seat, line)


def _noun(action: TurnLine) -> str:
    return "stake" if isinstance(action, Stake) else action.kind


def _after_end(state: State, play: Turns, seat: int, action: TurnLine) -> State:
    state = with_finding(replace(state, play=play), action_after_end(state, seat, _noun(action)))
    if isinstance(action, Pass):
        return change_cards(state, seat, action, play.DRAW_COUNTS)
    if isinstance(action, Bid):
        state = replace(state, play=replace(play, late_bid=action.amount))
    standing = play.late_bid or (play.bid.amount if play.bid else 0)
    return paying(state, seat, standing if action.amount is None else action.amount, 0)


def _jump_to(play: Turns, seat: int) -> Turns:
    place = play.waiting.index(seat)
    jumped = tuple((other, play.bid) for other in play.waiting[:place])
    return replace(play, waiting=play.waiting[place:], jumped=play.jumped + jumped)


def _swap_late_turn(state: State, play: Turns, seat: int, stake: Stake) -> tuple[State, Turns]:
    """Makes this a jumped player's regular turn, if the earlier must have been the late one."""
    bid, forced = play.bid, play.forced
    missed = next((missed for jumped, missed in play.jumped if jumped == seat), None)
    if not (bid and missed) or missed.step == bid.step or seat in bid.stakers or seat == bid.seat:
        return state, play
    if forced and forced.seat == seat:
        if not forced.drew_one:
            return state, play
        state, play = _cancel_forced_stake(state, play, forced)
    elif seat in play.waiting or not stake.amount == bid.amount != missed.amount:
        return state, play
    return state, replace(play, jumped=tuple((s, bid if s == seat else b) for s, b in play.jumped))


def _cancel_forced_stake(state: State, play: Turns, forced: OwedStake) -> tuple[State, Turns]:
    """Cancels a forced stake whose pass was not last after all, and so could draw one card."""
    if forced.drew_one:
        state = without_finding(state, "bad-discard-count", forced.step)
    return state, replace(play, forced=None)


def _excuse_folder(state: State, play: Turns, bid: StandingBid) -> tuple[State, Turns]:
    """Cancels the forced stake of a player who folded on this bid but was not last after all."""
    for debt in play.debts:
        if debt.by_folding and debt.bid.step == bid.step:
            state = without_finding(state, "forced-stake-missing", debt.step)
            state = paying(state, debt.seat, 0, -bid.amount)
            debts = tuple(other for other in play.debts if other is not debt)
            standing = debt.bid if play.bid and play.bid.step == bid.step else play.bid
            return state, replace(play, debts=debts, bid=standing)
    return state, play


def _is_late(state: State, play: Turns, seat: int, action: TurnLine) -> bool:
    bids = [bid for jumped, bid in play.jumped if jumped == seat]
    if not bids or seat in state.folds or (isinstance(action, Bid) and play.staker == seat):
        return False
    if play.turn != seat:
        return True
    # In the player's own turn, only the amount can show that a stake is the late one.
    if not isinstance(action, Stake) or bids[0] is None or play.bid is None:
        return False
    return action.amount == bids[0].amount != play.bid.amount


def _late_turn(state: State, play: Turns, seat: int, action: TurnLine) -> State:
    place = [jumped for jumped, _ in play.jumped].index(seat)
    answered = play.jumped[place][1]
    play = replace(play, jumped=play.jumped[:place] + play.jumped[place + 1 :])
    if answered is None and play.bid and isinstance(action, Stake):
        # Jumped by the first bid: the stake answers it, and the other turn is the optional one.
        answered, waiting = play.bid, play.waiting if play.endless else play.waiting_but(seat)
        play = replace(play, waiting=waiting, jumped=(*play.jumped, (seat, answered)))
    forced = play.forced
    if forced and (isinstance(action, Bid) or (answered and answered.step == forced.bid.step)):
        state, play = _cancel_forced_stake(state, play, forced)
    if answered:
        state, play = _excuse_folder(state, play, answered)
    return take_effect(state, play, seat, action, answered)
