"""Looks at an earlier hand of the evening, or mends it, without leaving the table."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from primero._evening import Reckoning
from primero._hands import Hand, judge_hand, states
from primero._mends import mended
from primero._notation import (
    check_step,
    inserted,
    number_of,
    read_typed_line,
    replaced,
    short_form_of,
    with_carried,
)
from primero._streams import Change, FollowedEvening, Store, Stream, Voiding, amend_hand, void_hand
from primero._syntax import UnreadableError
from primero_events._steps import Action

EVENING_WORDS = ("list", "show", "amend", "void", "balance", "mend")
_REQUEST = re.compile(
    r"(list|balance)|(show|void) +#?([0-9]+)|(amend)(?: +#?([0-9]+) *(.*))?|mend(?: +[0-9]{1,9})?",
    re.I,
)
_CHANGE = re.compile(r"(after +)?([0-9]{1,9}) +(.+)", re.IGNORECASE | re.DOTALL)
_HOW_TO_AMEND = (
    "Give the hand's number, then STEP LINE, STEP drop, after STEP LINE, mend K or carried "
    "N, as in "
    "`amend 3 5 s 4`. `show 3` numbers the steps."
)


class Listing(Struct, frozen=True):
    hands: list[Hand]


class HandInFull(Struct, frozen=True):
    hand: Hand


Report: TypeAlias = Listing | HandInFull | Change | Voiding | Reckoning


def is_request(line: str) -> bool:
    return bool(_REQUEST.fullmatch(line))


def fulfil(line: str, log: Store, evening: FollowedEvening, currency: str | None) -> Report:
    request = _REQUEST.fullmatch(line)
    assert request
    word = (request[1] or request[2] or request[4] or "mend").lower()
    live = [stream for stream in evening.streams if not stream.voided]
    if word == "mend":
        disputed = [
            n
            for n, one in zip(numbers_of([one.hand for one in live]), live, strict=True)
            if _is_disputed(one.hand)
        ]
        if not disputed:
            raise UnreadableError("No hand of this evening is disputed.")
        return fulfil(f"amend {disputed[-1]} {line}", log, evening, currency)
    if word == "list":
        return Listing([stream.hand for stream in live])
    if word == "balance":
        return evening.tally_before(None, currency).reckoning()
    if not (number := request[3] or request[5]):
        raise UnreadableError(_HOW_TO_AMEND)
    stream = _numbered(live, number)
    if word == "show":
        return HandInFull(stream.hand)
    if word == "void":
        return void_hand(log, stream, "record")
    change = amend_hand(log, stream, amended_by(stream.hand, request[6]), "record")
    if change is None:
        raise UnreadableError(f"That is what hand {number} has already.")
    return change


def _is_disputed(hand: Hand) -> bool:
    return judge_hand(hand).audit.verdict == "disputed"


def _numbered(streams: Sequence[Stream], number: str) -> Stream:
    """By its label, or for a hand with a name by the number that `list` gives it."""
    for stream, own in zip(streams, numbers_of([one.hand for one in streams]), strict=True):
        if str(own) == number.lstrip("0"):
            return stream
    raise UnreadableError(f"This evening has no hand {number[:20]}. `list` shows its hands.")


def numbers_of(hands: Sequence[Hand]) -> list[int]:
    labels = [number_of(hand.header.label) for hand in hands]
    spare = (number for number in range(1, 2 * len(hands) + 1) if number not in labels)
    return [label or next(spare) for label in labels]


def amended_by(hand: Hand, request: str) -> Hand:
    """`request` is what follows the hand's number in `amend 3 5 s 4`."""
    if carried := re.fullmatch(r"carried:? +([0-9]{1,9})", request, re.IGNORECASE):
        return with_carried(hand, int(carried[1]))
    if mend := re.fullmatch(r"mend(?: +([0-9]{1,9}))?", request, re.IGNORECASE):
        return mended(hand, int(mend[1] or 1))
    change = _CHANGE.fullmatch(request)
    if not change:
        raise UnreadableError(_HOW_TO_AMEND)
    adding, step, line = change[1], int(change[2]), change[3]
    check_step(hand, step, 0 if adding else 1)
    if not adding and line.lower() == "drop":
        return replaced(hand, step, ())
    before = step if adding else step - 1
    so_far, old = replace(hand, steps=hand.steps[:before]), None if adding else hand.steps[before]
    typed = short_form_of(line, hand)
    if (
        typed
        and typed.player is None
        and isinstance(old, Action)
        and isinstance(old, typed.verb.event)
    ):
        line = f"{old.player} {line}"  # The same verb stays the same player's.
    steps = read_typed_line(line, so_far, states(hand)[before])
    return inserted(hand, steps, step) if adding else replaced(hand, step, steps)
