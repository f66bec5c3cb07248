"""Works out the events and the corrected hands that a session writes."""

from itertools import takewhile

from msgspec.structs import replace

from primero._books import Purse, Purses, PursesInHand, has_purse_lines, purses_by_step
from primero._club.session.commands import (
    AcceptMend,
    AddStep,
    AllIn,
    CountAll,
    DropStep,
    Edit,
    PayOut,
    ReplaceStep,
    SetCarried,
    SetHeader,
)
from primero._club.session.notices import judged
from primero._game.engine import State
from primero._game.forms import role_of
from primero._game.hands import Hand, judge_hand, next_state, states
from primero._game.referee import moves
from primero._game.syntax import ShortNames, UnreadableError
from primero._game.verbs import Role, Steps, payout, winners_as_shown
from primero._mends import Totals, mended, with_totals
from primero._notation import (
    check_step,
    inserted,
    read_typed_line,
    replaced,
    short_form_of,
    step_text,
    with_carried,
    with_header,
)
from primero._store import amendment, changed_meanwhile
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
from primero_events._steps import Action
from primero_events._stream import StreamEvent, Undone, Voided


def marked_all_in(steps: Steps, hand: Hand, state: State, purses: Purses) -> Steps:
    """Marks a payment that empties a known purse. `purses` are as the hand began."""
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
    now = purses_by_step(purses, hand, judged(hand).audit)[-1]
    return {
        name: one.coins for name, one in now.items() if one.coins is not None and not one.by_pays
    }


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


def undoing(seen: Hand, steps: int, now: Hand) -> tuple[StreamEvent, ...]:
    """Takes back the last steps of a hand, unless they have changed since it was `seen`."""
    if len(now.steps) != len(seen.steps) or now.steps[-steps:] != seen.steps[-steps:]:
        raise changed_meanwhile(now)
    if len(now.steps) == steps:
        return Undone(steps), Voided("its only line was undone")
    return (Undone(steps),)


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


def all_in_by_purses(totals: Totals, hand: Hand, purses: Purses) -> Totals:
    """Marks each total that is all of a known purse. `purses` are as the hand began."""
    opening = replace(hand, steps=tuple(takewhile(lambda s: role_of(s) is Role.ASIDE, hand.steps)))
    held = PursesInHand(purses, opening, judge_hand(opening).audit, states(opening)).follow().after
    amounts = (
        (amount, all_in or 0 < amount == held.get(name, Purse()).coins)
        for name, (amount, all_in) in zip(hand.header.players, totals.amounts, strict=False)
    )
    return replace(totals, amounts=(*amounts, *totals.amounts[len(hand.header.players) :]))


def reheading(header: Header, hand: Hand) -> tuple[StreamEvent, ...]:
    if step := step_of_the_unseated(header, hand):
        raise UnreadableError(f"This hand has the line '{step_text(step)}'. Undo that first.")
    return (amendment(hand, replace(hand, header=header), "record"),)


def edited(hand: Hand, edit: Edit) -> Hand:
    match edit:
        case SetHeader(setting):
            return with_header(hand, setting)
        case Totals():
            return with_totals(hand, edit)
        case SetCarried(coins):
            return with_carried(hand, coins)
        case AcceptMend(number):
            return mended(hand, number)
        case DropStep(step):
            return replaced(hand, step, ())
        case AddStep(after, line):
            check_step(hand, after, 0)
            return inserted(hand, _read_after(hand, after, line), after)
        case ReplaceStep(step, line):
            check_step(hand, step, 1)
            old, typed = hand.steps[step - 1], short_form_of(line, hand)
            same_verb = typed and typed.player is None and isinstance(old, typed.verb.event)
            if same_verb and isinstance(old, Action):
                line = f"{old.player} {line}"  # The same verb stays the same player's.
            return replaced(hand, step, _read_after(hand, step - 1, line))


def _read_after(hand: Hand, step: int, line: str) -> Steps:
    return read_typed_line(line, replace(hand, steps=hand.steps[:step]), states(hand)[step])
