"""The one reducer. It follows the record, legal or not, and never changes a state."""

from functools import lru_cache, reduce
from itertools import accumulate

from msgspec.structs import replace

from primero._engine import State, before_the_deal, set_up
from primero._forms import FORMS, form_of
from primero._hands.hand import Hand
from primero._rules import parse_rules
from primero_events import PrimeroError, Step


def first_state(hand: Hand) -> State:
    """The state at step 0, with the antes paid."""
    return _start(hand.header.players, hand.dealer, hand.header.rules, hand.header.carried)


@lru_cache(maxsize=64)
def _start(players: tuple[str, ...], dealer: str, rules_text: str, carried: int) -> State:
    setup = set_up(players, dealer, parse_rules(rules_text), carried)
    antes, cards = (
        (setup.rules.ante,) * len(players),
        before_the_deal(len(players), setup.pack.size),
    )
    return State(setup, form_of(setup.rules).play.begin(setup), cards, antes, antes, antes)


def next_state(state: State, step: Step) -> State:
    """The state after one more step, which must be one that a line can give."""
    rules = state.setup.rules
    verb = FORMS[rules.play].verbs.get(type(step))
    if verb is None:
        raise PrimeroError(f"There is no '{step.kind}' under play={rules.play}.")
    if verb.needs and type(step) not in form_of(rules).verbs:
        raise PrimeroError(f"There is no '{step.kind}' without {'='.join(verb.needs)}.")
    return verb.apply(replace(state, step=state.step + 1), step)


def final_state(hand: Hand) -> State:
    """The state after the last step."""
    return reduce(next_state, hand.steps, first_state(hand))


def states(hand: Hand) -> list[State]:
    """The state at each step, from step 0."""
    return list(accumulate(hand.steps, next_state, initial=first_state(hand)))
