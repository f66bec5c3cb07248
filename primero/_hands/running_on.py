"""Notices two hands that were written as one, with no header between them."""

from primero._forms import role_of
from primero._hands.hand import Hand
from primero._verbs import Role
from primero_events import Collect, Fold, Show
from primero_events._steps import Action

_SHORTEST_HAND = 3


def next_hand_at(hand: Hand) -> int | None:
    """The step that seems to begin another hand: after a payout, play goes round and ends again."""
    if Collect not in set(map(type, hand.steps[:-_SHORTEST_HAND])):
        return None
    kinds = list(map(type, hand.steps))
    payout = kinds.index(Collect) + 1
    turns = {
        number: step
        for number, step in enumerate(hand.steps[payout:], payout + 1)
        if isinstance(step, Action) and role_of(step) is Role.TURN
    }
    first = next((number for number, step in turns.items() if type(step) is not Fold), None)
    if first is None or len({step.player for step in turns.values()}) < 2:
        return None
    return first if Collect in kinds[first:] or Show in kinds[first:] else None
