"""The call that someone must make when all have folded to a bet."""

from msgspec.structs import replace

from primero._engine import State, below_the_highest, paying, with_finding
from primero._forms.rounds import rules
from primero._forms.rounds.betting import betting_of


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
    """For any other play. If a forced call is awaited, it is now due, and the bettor has won."""
    play = betting_of(state)
    if not play.recalled:
        return state
    debtor = play.recalled[0]
    behind = below_the_highest(state, debtor)
    state = paying(
        with_finding(state, rules.forced_call_missing(state, debtor, behind)), debtor, 0, behind
    )
    return replace(state, play=replace(play, recalled=(), wager=None, call_owed=(debtor, behind)))
