"""The two lines that are no turn: the first draw, and the call for the showdown."""

from msgspec.structs import replace

from primero._engine import State, change_cards, with_finding, with_utterance
from primero._forms.common import action_after_end
from primero._forms.suzuki import rules
from primero._forms.suzuki.turns import Turns, ended, turns_of
from primero._verbs import stands_pat
from primero_events import CallShowdown, Exchange

FIRST_DRAW_COUNTS = (1, 2, 3, 4)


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
