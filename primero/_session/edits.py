"""What a session does to a logged hand, apart from adding a typed line."""

from typing import NamedTuple

from msgspec.structs import replace

from primero._engine import State
from primero._hands import Hand
from primero._notation import (
    read_typed_line,
    step_text,
)
from primero._streams import Stream, amendment, changed_meanwhile
from primero._syntax import UnreadableError
from primero._verbs import Steps
from primero_events import Header, Step
from primero_events._steps import Action
from primero_events._stream import StreamEvent, Undone, Voided


class RecordedLine(NamedTuple):
    """A line that was recorded, and its hand as it left it."""

    stream: Stream
    steps: int


def buy_ins(amount: str, hand: Hand, state: State) -> Steps:
    lines = (f"{player} buys in {amount}" for player in hand.header.players)
    return tuple(step for line in lines for step in read_typed_line(line, hand, state))


def undoing(line: RecordedLine, hand: Hand) -> tuple[StreamEvent, ...]:
    seen = line.stream.hand.steps
    if len(hand.steps) != len(seen) or hand.steps[-line.steps :] != seen[-line.steps :]:
        raise changed_meanwhile(hand)
    if len(seen) == line.steps:
        return Undone(line.steps), Voided("its only line was undone")
    return (Undone(line.steps),)


def step_of_the_unseated(header: Header, hand: Hand) -> Step | None:
    """The first step by a player whom this header leaves out."""
    actions = (step for step in hand.steps if isinstance(step, Action))
    return next((step for step in actions if step.player not in header.players), None)


def reheading(header: Header, hand: Hand) -> tuple[StreamEvent, ...]:
    if step := step_of_the_unseated(header, hand):
        raise UnreadableError(f"This hand has the line '{step_text(step)}'. Undo that first.")
    return (amendment(hand, replace(hand, header=header), "record"),)
