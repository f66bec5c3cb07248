"""The one reducer. It follows the record, legal or not, and never changes a state."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from primero._cards import at_least
from primero._engine import (
    Collection,
    State,
    before_the_deal,
    deal_cards,
    reveal,
    set_up,
    with_finding,
    with_holding,
)
from primero._english import described
from primero._forms import FORMS
from primero._hands.hand import Hand
from primero._knowledge import Assertion
from primero._rules import parse_rules
from primero_events import (
    Collect,
    Count,
    Deal,
    Fold,
    Note,
    Pay,
    PrimeroError,
    Prove,
    Ruling,
    Show,
    Statement,
    Step,
)
from primero_events._steps import Action


def start(hand: Hand) -> State:
    """The state at step 0, with the antes paid."""
    return _start(hand.header.players, hand.dealer, hand.header.rules)


@lru_cache(maxsize=64)
def _start(players: tuple[str, ...], dealer: str, rules_text: str) -> State:
    setup = set_up(players, dealer, parse_rules(rules_text))
    antes, cards = (
        (setup.rules.ante,) * len(players),
        before_the_deal(len(players), setup.pack.size),
    )
    return State(setup, FORMS[setup.rules.play].begin(setup), cards, antes, antes)


def apply(state: State, step: Step) -> State:
    """The state after one more step. Only a step that the notation could not express raises."""
    state, kind = replace(state, step=state.step + 1), type(step)
    if kind in _REMARKS:
        return _REMARKS[kind](state, step)
    action: Action = step  # type: ignore[assignment]
    seat = state.setup.seats.get(action.player)
    if seat is None:
        raise _not_seated(action.player)
    if kind in state.play.VERBS:
        return state.play.act(state, seat, action)
    if kind in _ACTIONS:
        return _ACTIONS[kind](state, seat, action)
    raise PrimeroError(f"There is no '{step.kind}' under play={state.setup.rules.play}.")


def final_state(hand: Hand) -> State:
    """The state after the last step."""
    state = start(hand)
    for step in hand.steps:
        state = apply(state, step)
    return state


def states(hand: Hand) -> list[State]:
    """The state at each step, from step 0."""
    found = [start(hand)]
    for step in hand.steps:
        found.append(apply(found[-1], step))
    return found


def _not_seated(name: str) -> PrimeroError:
    return PrimeroError(f"{name} is not seated in this hand.")


def _deal(state: State, seat: int, deal: Deal) -> State:
    return deal_cards(state, seat, deal.cards)


def _asserting(state: State, seat: int, strengths: int, wording: str, of_claim: bool) -> State:
    holding = state.whereabouts.holdings[seat]
    assertions = (*holding.assertions, Assertion(state.step, strengths, wording, of_claim))
    return with_holding(state, replace(holding, assertions=assertions))


def _state_exactly(state: State, seat: int, step: Statement | Show) -> State:
    if step.type is None and step.points is None:
        return state
    strengths = state.setup.ranking.exactly(step.type, step.points)
    return _asserting(state, seat, strengths, described(step.type, step.points), False)


def _prove(state: State, seat: int, proof: Prove) -> State:
    state = state.play.after_proof(state, seat)
    ranking, claims = state.setup.ranking, state.whereabouts.holdings[seat].claims
    if proof.cards:
        return reveal(state, seat, proof.cards, "proved")
    if proof.type is not None:
        least = ranking.strength_of(proof.type, proof.points or 0)
    elif claims:
        least = claims[-1].strength
    else:
        return state
    wording = f"at least {ranking.name(least)}"
    return _asserting(state, seat, at_least(least), wording, proof.type is None)


def _open_showdown(state: State, seat: int) -> State:
    return replace(state.play.at_showdown(state, seat), showdown=True)


def _show(state: State, seat: int, show: Show) -> State:
    state = state if state.showdown else _open_showdown(state, seat)
    if show.cards:
        return reveal(state, seat, show.cards, "showed")
    return _state_exactly(state, seat, show)


def _fold(state: State, seat: int, _: Fold) -> State:
    if seat in state.folds or len(state.folds) == len(state.paid) - 1:
        return state  # The last player left has won already.
    return state.play.after_fold(replace(state, folds=(*state.folds, seat)), seat)


def _collect(state: State, seat: int, collect: Collect) -> State:
    state = state if state.showdown else _open_showdown(state, seat)
    bare = collect.amount is None
    shared = bare and state.sharing_until == state.step
    collection = Collection(state.step, seat, collect.amount, shared, state.paid)
    return replace(
        state,
        collections=(*state.collections, collection),
        sharing_until=state.step + 1 if bare else 0,
    )


def _pay(state: State, pay: Pay) -> State:
    seats = state.setup.seats
    for name in (pay.player, pay.payee):
        if name is not None and name not in seats:
            raise _not_seated(name)
    payment = seats.get(pay.player or ""), seats.get(pay.payee or ""), pay.amount
    return replace(state, payments=(*state.payments, payment))


def _note(state: State, _: Note) -> State:
    if state.sharing_until == state.step:  # Commentary must not change who gets the money.
        return replace(state, sharing_until=state.step + 1)
    return state


def _pot_mismatch(state: State, count: Count) -> State:
    if count.amount == state.pot:
        return state
    message = f"The pot was counted as {count.amount}, but {state.pot} had been paid in."
    return with_finding(state, state.finding("pot-mismatch", None, message))


def _rule(state: State, _: Ruling) -> State:
    return replace(state, ruled=True)


_ACTIONS: dict[type, Callable[[State, int, Any], State]] = {
    Deal: _deal,
    Statement: _state_exactly,
    Prove: _prove,
    Show: _show,
    Fold: _fold,
    Collect: _collect,
}
_REMARKS: dict[type, Callable[[State, Any], State]] = {
    Pay: _pay,
    Note: _note,
    Count: _pot_mismatch,
    Ruling: _rule,
}
