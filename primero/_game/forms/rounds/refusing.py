"""Who may refuse a bet or a raise, and when it is withdrawn."""

from msgspec.structs import replace

from primero._game.engine import State, paying, with_finding
from primero._game.forms.rounds import rules
from primero._game.forms.rounds.betting import Wager, betting_of
from primero._game.forms.rounds.effects import forced_call_skipped
from primero_events import AllRefuse, Refuse


def why_no_refusal(state: State, seat: int) -> str | None:
    play, rule = betting_of(state), state.setup.rules.refusal
    wager = play.wager
    if rule == "no":
        return "at this table a bet cannot be refused"
    if state.showdown or wager is None or not play.behind(state, seat):
        return (
            "there was no bet to refuse"
            if not play.behind(state, seat)
            else "the bet had been made good"
        )
    if rule == "all" and wager.players_in <= 2:
        return "with only two in, a bet cannot be refused"
    return "a call had made the bet good" if wager.called and not _can_veto(state, wager) else None


def _can_veto(state: State, wager: Wager) -> bool:
    return wager.is_raise and state.setup.rules.refusal == "veto"


def refuse(state: State, step: Refuse | AllRefuse) -> State:
    state = forced_call_skipped(state)
    play = betting_of(state)
    seat = state.setup.seats[step.player] if isinstance(step, Refuse) else None
    asked = (play.seats_behind(state) or [play.last]) if seat is None else [seat]
    if reason := why_no_refusal(state, asked[0]):
        return with_finding(state, rules.bad_refusal(state, seat, reason))
    assert play.wager
    wager = replace(play.wager, refusers=(*play.wager.refusers, *asked))
    return withdrawn_if_refused(replace(state, play=replace(play, wager=wager, last=asked[-1])))


def withdrawn_if_refused(state: State) -> State:
    play = betting_of(state)
    wager = play.wager
    if wager is None or not wager.refusers:
        return state
    by_all = not wager.called and set(play.seats_behind(state)) <= set(wager.refusers)
    if not (by_all or _can_veto(state, wager)):
        return state
    payers = {seat for seat, total in enumerate(state.due) if total > wager.floor}
    for seat in sorted(payers):
        above = state.due[seat] - wager.floor
        miscounted = sum(
            m.excess for m in state.miscounts if m.seat == seat and m.level > wager.floor
        )
        state = paying(state, seat, -min(state.paid[seat], max(0, above + miscounted)), -above)
    play = replace(
        play,
        wager=None,
        base=wager.base,
        bettor=wager.bettor,
        all_in=play.all_in - payers,
        last=(wager.seat - 1) % len(state.paid),
    )
    return replace(state, play=play)
