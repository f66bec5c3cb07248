"""Tells a heading that begins a hand from a comment."""

import re

from msgspec import Struct

from primero._engine import State
from primero._forms import role_of
from primero._hands import next_state
from primero._referee import has_error
from primero._syntax import lazy
from primero._verbs import Role
from primero_events import Step

_HEADING = lazy(r" *(#+)[ *_]*(.*?)[ #*_]*")
_NUMBERED = lazy(
    r"(?:hand|deal|mano) *(?:#|no\.?|№)? *([0-9]{1,9}) *(?:[-–—:(,.].*)?", re.IGNORECASE
)
_NAMED = lazy(r"(?:hand|deal|mano) [a-z]+|(?:the )?[a-z0-9]+ (?:hand|deal|mano)", re.IGNORECASE)


class Heading(Struct, frozen=True):
    """`steps` is how many the hand had by then. It `follows_on` from one with the number before."""

    line: int
    steps: int
    number: str | None
    is_markdown: bool
    follows_on: bool = False


def heading_of(text: str, line: int, steps: int, earlier: Heading | None) -> Heading | None:
    found = _HEADING.fullmatch(text[:200])
    if not found:
        return None
    numbered, is_markdown = _NUMBERED.fullmatch(found[2]), len(found[1]) > 1
    if not numbered:
        is_heading = (is_markdown and found[2]) or _NAMED.fullmatch(found[2])
        return Heading(line, steps, None, is_markdown) if is_heading else None
    gap = int(numbered[1]) - int(earlier.number) if earlier and earlier.number else None
    return None if gap == 0 else Heading(line, steps, numbered[1], is_markdown, gap == 1)


def begins_a_hand(heading: Heading, before: State, step: Step | None) -> bool:
    """`step` is the first play after it, or None if the hand so far leaves that turn to nobody."""
    paid_out = bool(before.collections or before.carried_at)
    if step is not None and role_of(step) is not Role.TURN:
        return paid_out and heading.is_markdown and heading.number is not None
    if paid_out or heading.number is None:
        return paid_out
    if step is None or heading.is_markdown or heading.follows_on:
        return True
    return has_error(next_state(before, step).findings[len(before.findings) :])
