"""Refuses what a program can build and no file could hold."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from primero._game.forms import VERBS
from primero._game.hands.hand import Hand
from primero_events import Header, PrimeroError, Step
from primero_events._stream import MIN_PLAYERS

T = TypeVar("T")
_encode = msgspec.msgpack.Encoder().encode
_BAD_VALUE = (msgspec.MsgspecError, TypeError, OverflowError, UnicodeError)


class WrongTypeError(PrimeroError, TypeError):
    pass


@cache
def _decoder(kind: object) -> Callable[[bytes], Any]:
    return msgspec.msgpack.Decoder(kind).decode


def _decoded_again(value: object, kind: object) -> Any:
    """Encodes and decodes a value, which holds each field to its declared limits."""
    return _decoder(kind)(_encode(value))


def expect(value: T, kind: type | tuple[type, ...], what: str) -> T:
    """Refuses an argument of the wrong type, saying what was expected."""
    if not isinstance(value, kind):
        wanted = (kind[0] if isinstance(kind, tuple) else kind).__name__
        hint = " `primero.parse` turns text into hands." * (kind is Hand and isinstance(value, str))
        raise WrongTypeError(f"{what} must be of type {wanted}, not {type(value).__name__}.{hint}")
    return value


def each_hand(hands: Iterable[Hand]) -> Iterable[Hand]:
    if isinstance(hands, str) or not isinstance(hands, Iterable):
        raise WrongTypeError(f"Expected a list of hands, not one {type(hands).__name__}.")
    return hands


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
    expect(expect(hand, Hand, "A hand").steps, (tuple, list), "A hand's steps")
    try:
        header: Header = _decoded_again(hand.header, Header)
    except _BAD_VALUE as error:
        raise PrimeroError(f"No hand can have this header: {error}.") from None
    if len(header.players) < MIN_PLAYERS and not header.payment:
        raise PrimeroError(f"No hand can have this header: it needs {MIN_PLAYERS} players or more.")
    if len(set(header.players)) < len(header.players):
        raise PrimeroError("A player is seated twice in this hand.")
    return replace(hand, header=header, steps=tuple(map(checked_step, hand.steps)))
