"""Decides where one hand ends and the next begins, alike in a file and at the table."""

from collections.abc import Callable
from enum import Enum, auto
from typing import TypeAlias

from msgspec.structs import replace

from primero._game.engine import State
from primero._game.forms import role_of
from primero._game.hands import Hand, carried_out, first_state
from primero._game.referee import judge
from primero._game.syntax import UnreadableError
from primero._game.verbs import Role
from primero._notation.shorthand import Sentence
from primero_events import Award, Carry, CashOut, Collect, Fold, Objection, PurseCount, Redeal, Show
from primero_events._steps import Action

# Reads one line as the next of a hand. A short form's player depends on how that hand stands.
Reading: TypeAlias = Callable[[Hand, State], Sentence]
NEXT_WORDS = ("next", "n")


class Place(Enum):
    """The hand that a line belongs to."""

    THIS_HAND = auto()
    NEXT_HAND = auto()  # The deal passes on.
    NEXT_HAND_UNDEALT = auto()  # Its first turn tells who dealt.


def place_of(read: Reading, hand: Hand, state: State, after_next: bool = False) -> Place:
    """Places the line that follows this hand's steps.

    A line written in full stays where it is written, since it may be the very mistake that is
    being recorded. A short form has been typed at a table, which plays on after a payout.
    """
    if after_next:
        late = _attempt(read, hand, state)
        return Place.THIS_HAND if late and _closes_the_books(late, hand) else Place.NEXT_HAND
    if not state.payout_step and state.play.unfinished(state):
        return Place.THIS_HAND
    sentence = first_reading(read, hand, state)
    if sentence is None:
        return Place.THIS_HAND
    if role_of(sentence.steps[0]) is Role.TURN and Redeal() in hand.steps:
        return Place.NEXT_HAND if sentence.short else Place.NEXT_HAND_UNDEALT
    return Place.NEXT_HAND if _plays_on(sentence, state) else Place.THIS_HAND


def first_reading(read: Reading, hand: Hand, state: State) -> Sentence | None:
    """Reads a line in this hand, or failing that in the next."""
    if sentence := _attempt(read, hand, state):
        return sentence
    following = Hand(replace(hand.header, dealer=dealer_after(hand, hand.header.players)))
    return _attempt(read, following, first_state(following))


def dealer_after(last: Hand, players: tuple[str, ...]) -> str | None:
    """Finds the player on the last dealer's left, even if that dealer has left."""
    if last.dealer in players:
        return players[(players.index(last.dealer) + 1) % len(players)]
    seated = last.header.players
    seat = seated.index(last.dealer)
    return next((name for name in seated[seat:] + seated[:seat] if name in players), None)


def doubt_about(sentence: Sentence, before: State, place: Place) -> str | None:
    """Warns of a line after the payout that may have been meant for the other hand."""
    step = sentence.steps[0]
    if not before.collections:
        return None
    if isinstance(step, Redeal) and place is Place.THIS_HAND:
        return (
            "this Redeal is part of a hand that was paid out. If another hand was thrown in, "
            "put `next` before it."
        )
    losers = set(before.yet_to_show()) - {one.seat for one in before.collections}
    if isinstance(step, Fold) and sentence.nameless and place is Place.NEXT_HAND and losers:
        return (
            "this fold comes after the payout, so it begins another hand. If a loser threw in "
            "the last one, begin the line with the name."
        )
    return None


def _attempt(read: Reading, hand: Hand, state: State) -> Sentence | None:
    try:
        return read(hand, state)
    except UnreadableError:
        return None


def _closes_the_books(sentence: Sentence, hand: Hand) -> bool:
    """Says whether it counts a purse, disputes the hand, or tells the fate of a pot in doubt."""
    step = sentence.steps[0]
    return isinstance(step, CashOut | PurseCount | Objection | Award) or (
        type(step) is Carry and carried_out(hand) is None
    )


def _plays_on(sentence: Sentence, state: State) -> bool:
    step = sentence.steps[0]
    if isinstance(step, Redeal):  # Only an export's own spelling counts as written in full.
        return "Redeal" not in sentence.text and judge(state).paid_out
    if not sentence.short or role_of(step) is not Role.TURN:
        return False
    if not isinstance(step, Fold):
        return state.payout_step > 0 or judge(state).paid_out
    judgement = judge(state)
    may_be_a_loser = (
        not (sentence.nameless or state.no_winner)
        and step.player not in (judgement.audit.winners or ())
        and state.setup.seats[step.player] in state.yet_to_show()
    )
    return judgement.paid_out and not may_be_a_loser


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
