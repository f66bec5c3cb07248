"""Gives the hands of an evening their numbers. Lines outside play use none up."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from primero._club.session.edits import reheading
from primero._club.session.position import InHand, Position
from primero._club.session.recording import Recording
from primero._game.hands import Hand, content_key, has_play, kind_of
from primero._game.verbs import Steps
from primero._notation import number_of
from primero_events import ConflictError
from primero_events._stream import StreamEvent

_UNNUMBERED = re.compile("(purses|payments) [0-9a-f]{6}")


def hand_at(at: Position, recording: Recording) -> Hand:
    """Gives the hand in play, or the coming one with its number and any carried pot."""
    if isinstance(at, InHand):
        return at.stream.hand
    hand = at.hand()
    evening = recording.evening_of(hand)
    played = (one.hand for one in reversed(evening.live()) if has_play(one.hand))
    last = next((one for one in played if one.header.currency == hand.header.currency), None)
    label = at.given.get("label") or str(evening.next_number())
    return Hand(replace(at.hand(leaving_a_pot=last).header, label=label))


def number_given_back(at: Position, recording: Recording) -> Position:
    """Relabels a record with no play, such as buy-ins, so that the next hand has its number."""
    if not isinstance(at, InHand) or at.stream.voided or "label" in at.opening.given:
        return at
    hand = at.stream.hand
    if kind_of(hand) != "hand" and number_of(hand.header.label):
        header = replace(hand.header, label=f"{kind_of(hand)} {content_key(hand)[:6]}")
        with suppress(ConflictError):
            return replace(at, stream=recording.extend(at.stream, partial(reheading, header)))
    return at


def number_taken_again(hand: Hand, steps: Steps, recording: Recording) -> tuple[StreamEvent, ...]:
    """Gives the event that numbers a relabelled record, if these `steps` begin play in it."""
    begins_play = kind_of(hand) != "hand" and has_play(replace(hand, steps=steps))
    if not (begins_play and _UNNUMBERED.fullmatch(hand.header.label or "")):
        return ()
    number = str(recording.evening_of(hand).next_number())
    return reheading(replace(hand.header, label=number), hand)


def numbers_of(hands: Sequence[Hand]) -> list[int]:
    """Numbers hands by their labels. One that has a name takes a number that is free."""
    labels = [number_of(hand.header.label) for hand in hands]
    spare = (number for number in range(1, 2 * len(hands) + 1) if number not in labels)
    return [label or next(spare) for label in labels]
