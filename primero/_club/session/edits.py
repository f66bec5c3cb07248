"""Works out the events and the corrected hands that a session writes."""

from msgspec.structs import replace

from primero._books import Purse, Purses, has_purse_lines, purses_by_step, sure_coins
from primero._club.corrections import changed_meanwhile
from primero._club.session.commands import AllIn, CountAll, PayOut
from primero._club.session.notices import judged
from primero._game.engine import State
from primero._game.hands import Hand, judge_hand, next_state
from primero._game.referee import moves
from primero._game.syntax import ShortNames, UnreadableError
from primero._game.verbs import Steps, payout, winners_as_shown
from primero._notation import step_text
from primero._store import amendment
from primero_events import (
    Bet,
    Call,
    ForcedCall,
    ForcedStake,
    Header,
    PurseCount,
    Raise,
    Stake,
    Step,
    Total,
)
from primero_events._stream import StreamEvent


def marked_all_in(steps: Steps, hand: Hand, state: State, purses: Purses) -> Steps:
    """Marks a line as all in if it empties a known purse. `purses` are as the hand began."""
    step = steps[0]
    if isinstance(step, Raise) and step.all_in and not step.to:
        is_the_purse = step.amount == coins_left(hand, purses).get(step.player)
        return all_in(step.amount, state) if is_the_purse and state.to_act == step.player else steps
    if not isinstance(step, Stake | Call | Bet | Raise | Total) or step.all_in:
        return steps
    if not (purses or has_purse_lines(hand)):
        return steps
    as_typed = replace(hand, steps=(*hand.steps, step))
    by_step = purses_by_step(purses, as_typed, judge_hand(as_typed).audit)
    coins = next_state(state, step).pot - state.pot
    left = by_step[-1].get(step.player, Purse())
    if left.coins is None or left.by_pays or left.coins > 0 or not coins:
        return steps
    held = left.coins + coins
    if left.coins == 0:
        return (replace(step, all_in=True), *steps[1:])
    if step.amount is None and held >= 0:
        return (replace(step, amount=held, all_in=True), *steps[1:])
    return steps


def coins_left(hand: Hand, purses: Purses) -> dict[str, int]:
    """Gives what each player has now, where that is sure. `purses` are as the hand began."""
    if not (purses or has_purse_lines(hand)):
        return {}
    return sure_coins(purses_by_step(purses, hand, judged(hand).audit)[-1])


def all_in(coins: int, state: State) -> Steps:
    """Makes the bet, call or raise in which the player to act puts in just these coins."""
    name = state.to_act
    offers = {move.kind: move.least for move in moves(state) if move.player == name}
    for kind in (ForcedStake, Stake, ForcedCall, Call):
        if name and (due := offers.get(kind.kind)) is not None:
            if coins <= due:
                return (kind(name, coins, all_in=True),)
            if Raise.kind in offers:
                return (Raise(name, coins - due, all_in=True),)
    if name and Bet.kind in offers:
        return (Bet(name, coins, all_in=True),)
    raise UnreadableError(
        f"{name} cannot go all in for {coins} now." if name else "It is nobody's turn."
    )


def steps_of(command: PayOut | AllIn | CountAll, hand: Hand, state: State) -> Steps:
    if isinstance(command, CountAll):
        if len(command.coins) != len(hand.header.players):
            raise UnreadableError("Give one amount for each player, in the order of seating.")
        return tuple(map(PurseCount, hand.header.players, command.coins))
    if isinstance(command, AllIn):
        return all_in(command.coins, state)
    pots, names = winners_as_shown(state), ShortNames(state.setup.players)
    takers = [name and names.find(name) for name in command.takers]
    if len(takers) != len(pots) or takers.count(None) != command.takers.count(None):
        raise UnreadableError(f"Name a seated player for each pot. There are {len(pots)}.")
    if steps := payout(state, [state.setup.seats[name] if name else None for name in takers]):
        return steps
    raise UnreadableError("There is nothing left to pay out to them.")


def step_of_the_unseated(header: Header, hand: Hand) -> Step | None:
    """Finds the first step by a player whom this header leaves out."""
    named = (
        (step, getattr(step, part, None)) for step in hand.steps for part in ("player", "payee")
    )
    return next((step for step, name in named if name and name not in header.players), None)


def rewriting(seen: Hand, new: Hand, now: Hand) -> tuple[StreamEvent, ...]:
    """Turns a hand into a `new` one, unless it has changed since it was `seen`."""
    if now != seen:
        raise changed_meanwhile(now)
    return (amendment(now, new, "record"),)


def reheading(header: Header, hand: Hand) -> tuple[StreamEvent, ...]:
    if step := step_of_the_unseated(header, hand):
        raise UnreadableError(f"This hand has the line '{step_text(step)}'. Undo that first.")
    return (amendment(hand, replace(hand, header=header), "record"),)
