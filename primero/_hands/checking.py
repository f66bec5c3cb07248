"""Refuses what a program can build and no file could hold."""

from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from primero._forms import VERBS
from primero._hands.hand import Hand
from primero_events import Header, PrimeroError, Step

_encode = msgspec.msgpack.Encoder().encode
_BAD_VALUE = (msgspec.MsgspecError, TypeError, OverflowError, UnicodeError)


@cache
def _decoder(kind: object) -> Callable[[bytes], Any]:
    return msgspec.msgpack.Decoder(kind).decode


def _decoded_again(value: object, kind: object) -> Any:
    """Encodes and decodes a value, which holds each field to its declared limits."""
    return _decoder(kind)(_encode(value))


def checked_step(step: Step) -> Step:
    if type(step) not in VERBS:
        raise PrimeroError(f"{step!r:.200} is not a step of a hand.")
    try:
        step = _decoded_again(step, Step)
        flaw = VERBS[type(step)].flaw(step)
    except _BAD_VALUE as error:
        flaw = str(error)
    if flaw:
        raise PrimeroError(f"No line can give the step {step!r:.200}: {flaw}.")
    return step


def checked_hand(hand: Hand) -> Hand:
    try:
        header: Header = _decoded_again(hand.header, Header)
    except _BAD_VALUE as error:
        raise PrimeroError(f"No hand can have this header: {error}.") from None
    if len(set(header.players)) < len(header.players):
        raise PrimeroError("A player is seated twice in this hand.")
    return replace(hand, header=header, steps=tuple(map(checked_step, hand.steps)))
