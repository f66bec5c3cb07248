"""What each turn does in rounds: to the coins, to a forced call, and to the cards."""

from msgspec.structs import replace

from primero._game.cards import HAND_SIZE
from primero._game.engine import (
    State,
    below_the_highest,
    change_cards,
    paying,
    with_finding,
    with_utterance,
)
from primero._game.forms.common import action_after_end, bid_over_limit
from primero._game.forms.rounds import rules
from primero._game.forms.rounds.betting import Betting, BettingLine, Wager, betting_of
from primero._game.verbs import stands_pat
from primero_events import Call, Check, Declare, Exchange, Knock, Raise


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
        play = _mark_called(state, play, seat)
    if isinstance(line, Check):
        return replace(state, play=play)
    if not behind:
        state = with_finding(state, bid_over_limit(state, seat, "bet", line.amount))
    return _open_round(state, play, seat, line.amount)


def _late_forced_call(state: State, seat: int, call: Call, owed: int) -> State:
    """Pays a forced call that was reported as missing, and so is due already."""
    amount = owed if call.amount is None else call.amount
    state = with_finding(state, rules.wrong_call(state, seat, amount, owed, call.all_in))
    state = replace(state, play=replace(betting_of(state), call_owed=None))
    return paying(state, seat, amount, min(0, amount - owed) if call.all_in else 0)


def call_left_out(state: State, seat: int, behind: int, moment: str) -> State:
    """Reports a missing call, which becomes due and counts as made."""
    finding = rules.call_missing(state, seat, behind, moment)
    return paying(with_finding(state, finding), seat, 0, behind)


def _open_round(state: State, play: Betting, seat: int, amount: int) -> State:
    state = replace(state, play=replace(_wagering(state, play, seat, False), base=max(state.due)))
    return paying(state, seat, amount, amount)


def _wagering(state: State, play: Betting, seat: int, is_raise: bool) -> Betting:
    latest = Wager(seat, max(state.due), play.base, play.bettor, is_raise, len(state.still_in()))
    return replace(play, bettor=seat, wager=latest, any_bet=True)


def _mark_called(state: State, play: Betting, seat: int) -> Betting:
    """Marks the latest bet as called, unless this player's call is too small to reach it."""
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
    play = _mark_called(state, play, seat)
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
        return replace(state, play=_mark_called(state, play, seat)) if behind else state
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


def recall_a_folder(state: State) -> State:
    play, rule = betting_of(state), state.setup.rules.forced_call
    wager = play.wager
    if rule == "no" or not wager or wager.called or state.still_in() != (wager.seat,):
        return state
    if rule == "last":
        recalled = wager.folders[::-1]
    else:
        recalled = tuple(
            sorted(wager.folders, key=lambda seat: (seat - wager.seat) % len(state.paid))
        )
    return replace(state, play=replace(play, recalled=recalled))


def back_in(state: State, seat: int) -> State:
    folds = tuple(other for other in state.folds if other != seat)
    return replace(state, folds=folds, play=replace(betting_of(state), recalled=()))


def forced_call_skipped(state: State) -> State:
    """Reports any awaited forced call as play moves on. It falls due, and the bettor wins."""
    play = betting_of(state)
    if not play.recalled:
        return state
    debtor = play.recalled[0]
    behind = below_the_highest(state, debtor)
    state = paying(
        with_finding(state, rules.forced_call_missing(state, debtor, behind)), debtor, 0, behind
    )
    return replace(state, play=replace(play, recalled=(), wager=None, call_owed=(debtor, behind)))


def exchange_cards(state: State, step: Exchange) -> State:
    state, seat = _turn_at_the_cards(state, step)
    if stands_pat(step):
        return state
    if seat in betting_of(state).knocked:
        state = with_finding(state, rules.exchange_after_knock(state, seat))
    return change_cards(state, seat, step, state.play.DRAW_COUNTS)


def knock(state: State, step: Knock) -> State:
    state, seat = _turn_at_the_cards(state, step)
    play = betting_of(state)
    return replace(state, play=replace(play, knocked=(*play.knocked, seat)))


def _turn_at_the_cards(state: State, step: Exchange | Knock) -> tuple[State, int]:
    state = forced_call_skipped(state)
    play, seat = betting_of(state), state.setup.seats[step.player]
    if state.showdown or seat in state.folds:
        state = with_finding(state, action_after_end(state, seat, step.kind))
    return replace(state, play=replace(play, last=seat, exchanged=(*play.exchanged, seat))), seat


def declare(state: State, step: Declare) -> State:
    seat = state.setup.seats[step.player]
    has_four = betting_of(state).any_bet or state.whereabouts.holdings[seat].dealt >= HAND_SIZE
    if state.setup.rules.declaring == "talk" or not has_four:
        return state
    return with_utterance(state, seat, rules.under_declared(state, step.type))
