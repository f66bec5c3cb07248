"""Writes a stake or a call that empties a known purse as all in."""

from msgspec.structs import replace

from primero._engine import State
from primero._evening import Purse, Purses, PursesInHand, has_purse_lines
from primero._hands import Hand, judge_hand, next_state
from primero._verbs import Steps
from primero_events import Bet, Call, Raise, Stake


def marked_all_in(steps: Steps, hand: Hand, state: State, purses: Purses) -> Steps:
    """`purses` are as they were when the hand began."""
    step = steps[0]
    if not isinstance(step, Stake | Call | Bet | Raise) or step.all_in:
        return steps
    if not (purses or has_purse_lines(hand)):
        return steps
    as_typed = replace(hand, steps=(*hand.steps, step))
    purse = PursesInHand(purses, as_typed, judge_hand(as_typed).audit)
    coins = next_state(state, step).pot - state.pot
    left = purse.at_step[-1].get(step.player, Purse())
    if left.coins is None or left.by_pays or left.coins > 0 or not coins:
        return steps
    held = left.coins + coins
    if left.coins == 0:
        return (replace(step, all_in=True), *steps[1:])
    if step.amount is None and held >= 0:
        return (replace(step, amount=held, all_in=True), *steps[1:])
    return steps
