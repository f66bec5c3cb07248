"""What a step means, in a card player's words."""

from collections.abc import Mapping

from primero._engine import State
from primero._forms import form_of
from primero._hands import Hand
from primero._study.insights import insights
from primero._verbs import Moment
from primero_events import Step


def opening(hand: Hand, state: State) -> str:
    ante = state.setup.rules.ante
    antes = f" Each has paid an ante of {ante}." if ante else ""
    carried = f" {state.setup.carried} was carried from before." if state.setup.carried else ""
    first = state.name(state.setup.order[0])
    return (
        f"{hand.dealer} deals to {len(state.paid)} players, and {first} is first.{antes}{carried}"
    )


def comment(at: Moment, step: Step, seen: Mapping[int, int]) -> str:
    """`seen` is as for `insights`. They follow the first sentence, which says what was done."""
    told = form_of(at.after.setup.rules).verbs[type(step)].tell(at, step)
    return " ".join(filter(None, (*told[:1], *insights(at, step, seen), *told[1:])))
