"""What a check, a bet, a call and a raise do to the coins."""

from msgspec.structs import replace

from primero._engine import State, below_the_highest, paying, with_finding
from primero._forms.common import action_after_end, bid_over_limit
from primero._forms.rounds import rules
from primero._forms.rounds.betting import Betting, BettingLine, Wager, betting_of
from primero._forms.rounds.forced_call import back_in, forced_call_skipped
from primero_events import Call, Check, Raise


def wager(state: State, line: BettingLine) -> State:
    play, seat = betting_of(state), state.setup.seats[line.player]
    if play.recalled:
        comes_back = isinstance(line, Call) and seat in play.recalled
        state = back_in(state, seat) if comes_back else forced_call_skipped(state)
        play = betting_of(state)
    if isinstance(line, Call) and play.call_owed and play.call_owed[0] == seat:
        return _late_forced_call(state, seat, line, play.call_owed[1])
    if state.showdown or seat in state.folds:
        state = with_finding(state, action_after_end(state, seat, line.kind.replace("-", " ")))
        return paying(state, seat, _coins_written(state, play, seat, line), 0)
    behind = play.behind(state, seat)
    goes_all_in = not isinstance(line, Check) and line.all_in
    all_in = play.all_in | {seat} if goes_all_in else play.all_in
    play = replace(play, last=seat, all_in=all_in, exchanged=())
    if isinstance(line, Call):
        return _call(state, play, seat, line, behind)
    if isinstance(line, Raise):
        return _raise(state, play, seat, line, behind)
    if behind:
        state = call_left_out(state, seat, behind, f"at this {line.kind}")
        play = _taken_up(state, play, seat)
    if isinstance(line, Check):
        return replace(state, play=play)
    if not behind:
        state = with_finding(state, bid_over_limit(state, seat, "bet", line.amount))
    return _open_round(state, play, seat, line.amount)


def _late_forced_call(state: State, seat: int, call: Call, owed: int) -> State:
    """It was reported as missing, and is due already."""
    amount = owed if call.amount is None else call.amount
    state = with_finding(state, rules.wrong_call(state, seat, amount, owed, call.all_in))
    state = replace(state, play=replace(betting_of(state), call_owed=None))
    return paying(state, seat, amount, min(0, amount - owed) if call.all_in else 0)


def call_left_out(state: State, seat: int, behind: int, moment: str) -> State:
    """It is due, and counts as made."""
    finding = rules.call_missing(state, seat, behind, moment)
    return paying(with_finding(state, finding), seat, 0, behind)


def _open_round(state: State, play: Betting, seat: int, amount: int) -> State:
    state = replace(state, play=replace(_wagering(state, play, seat, False), base=max(state.due)))
    return paying(state, seat, amount, amount)


def _wagering(state: State, play: Betting, seat: int, is_raise: bool) -> Betting:
    latest = Wager(seat, max(state.due), play.base, play.bettor, is_raise, len(state.still_in()))
    return replace(play, bettor=seat, wager=latest, any_bet=True)


def _taken_up(state: State, play: Betting, seat: int) -> Betting:
    """After this player's call, which is none of the latest bet if it is too small to reach it."""
    latest = play.wager
    if latest is None or latest.called or seat == latest.seat or state.due[seat] <= latest.floor:
        return play
    return replace(play, wager=replace(latest, called=True))


def _call(state: State, play: Betting, seat: int, call: Call, behind: int) -> State:
    amount = behind if call.amount is None else call.amount
    if behind:
        state = with_finding(state, rules.wrong_call(state, seat, amount, behind, call.all_in))
    else:
        state = with_finding(state, rules.nothing_to_call(state, seat, "called"))
    state = paying(state, seat, amount, min(amount, behind) if call.all_in else behind)
    play = _taken_up(state, play, seat)
    round_over = not play.seats_behind(state)
    return replace(state, play=replace(play, last=state.setup.order[-1]) if round_over else play)


def _raise(state: State, play: Betting, seat: int, step: Raise, behind: int) -> State:
    standing = max(state.due) - play.base
    if not behind:
        state = with_finding(state, rules.nothing_to_call(state, seat, "raised"))
        if not (step.to and play.seats_behind(state)):
            return _open_round(state, play, seat, step.amount)
    amount = _coins_to_raise(state, play, seat, step, behind)
    state = replace(state, play=play)
    if step.to and step.amount <= standing:
        state = with_finding(state, rules.raise_too_low(state, seat, step.amount, standing))
        state = paying(state, seat, amount, min(amount, behind) if step.all_in else behind)
        return replace(state, play=_taken_up(state, play, seat)) if behind else state
    if behind:
        state = with_finding(state, bid_over_limit(state, seat, "raised by", amount - behind))
    return paying(replace(state, play=_wagering(state, play, seat, True)), seat, amount, amount)


def _coins_to_raise(state: State, play: Betting, seat: int, step: Raise, behind: int) -> int:
    if step.to:
        return max(0, play.base + step.amount - state.due[seat])
    return behind + step.amount


def _coins_written(state: State, play: Betting, seat: int, step: BettingLine) -> int:
    short = below_the_highest(state, seat)
    if isinstance(step, Raise):
        return _coins_to_raise(state, play, seat, step, short)
    if isinstance(step, Check):
        return 0
    return short if step.amount is None else step.amount
