"""Tells a heading that begins a hand from a comment."""

import re

from msgspec import Struct

from primero._engine import State
from primero._forms import role_of
from primero._hands import next_state
from primero._referee import has_error
from primero._verbs import Role
from primero_events import Fold, Step

_HEADING = re.compile(r" *(#+)[ *_]*(.*?)[ #*_]*")
_NUMBERED = re.compile(
    r"(?:hand|deal|mano) *(?:#|no\.?|№)? *([0-9]{1,9}) *(?:[.:]|[-–—:(].*)?", re.IGNORECASE
)


class Heading(Struct, frozen=True):
    """`steps` is how many the hand had by then. It is `sure` to be more than a passing comment."""

    line: int
    steps: int
    number: str | None
    sure: bool


def heading_of(text: str, line: int, steps: int, earlier: Heading | None) -> Heading | None:
    found = _HEADING.fullmatch(text[:200])
    if not found:
        return None
    numbered, is_markdown = _NUMBERED.fullmatch(found[2]), len(found[1]) > 1
    if not numbered:
        return Heading(line, steps, None, False) if is_markdown and found[2] else None
    last = int(earlier.number) if earlier and earlier.number else None
    if last == int(numbered[1]):
        return None
    return Heading(line, steps, numbered[1], is_markdown or last is not None)


def begins_a_hand(heading: Heading, before: State, step: Step | None) -> bool:
    """`step` is the first play after it, or None if the hand so far leaves that line unreadable."""
    if heading.sure:
        return True
    paid_out = bool(before.collections or before.carried_at)
    if step is None:
        return paid_out or heading.number is not None
    is_turn = role_of(step) is Role.TURN and not isinstance(step, Fold)
    if heading.number is None:
        return paid_out and is_turn
    is_over = paid_out or len(before.still_in()) == 1
    return is_over or has_error(next_state(before, step).findings[len(before.findings) :])
