"""What an exchange, a knock and a declaration do."""

from msgspec.structs import replace

from primero._cards import HAND_SIZE
from primero._engine import State, change_cards, with_finding, with_utterance
from primero._forms.common import action_after_end
from primero._forms.rounds import rules
from primero._forms.rounds.betting import betting_of
from primero._forms.rounds.forced_call import forced_call_skipped
from primero._verbs import stands_pat
from primero_events import Declare, Exchange, Knock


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
