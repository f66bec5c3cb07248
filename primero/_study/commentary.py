"""What a step means, in a card player's words. It uses only the lines up to that step."""

from primero._engine import State
from primero._forms import form_of
from primero._hands import Hand
from primero._verbs import Moment
from primero_events import Step
from primero_events._steps import Action


def opening(hand: Hand, state: State) -> str:
    ante = state.setup.rules.ante
    antes = f" Each has paid an ante of {ante}." if ante else ""
    carried = f" {state.setup.carried} was carried from before." if state.setup.carried else ""
    first = state.name(state.setup.order[0])
    return (
        f"{hand.dealer} deals to {len(state.paid)} players, and {first} is first.{antes}{carried}"
    )


def comment(before: State, step: Step, after: State) -> str:
    seat = after.setup.seats[step.player] if isinstance(step, Action) else 0
    verb = form_of(after.setup.rules).verbs[type(step)]
    return " ".join(filter(None, verb.tell(Moment(before, after, seat), step)))
