"""Tells a title from a hand's first line, and a heading that begins a hand from a comment."""

import datetime
import re
from contextlib import suppress

from msgspec import Struct

from primero._game.engine import State
from primero._game.forms import FORMS, role_of
from primero._game.hands import next_state
from primero._game.referee import has_error
from primero._game.rules import Rules
from primero._game.syntax import Coinage, UnreadableError, lazy
from primero._game.verbs import Context, Role
from primero._notation.headers import seating_of, usual_setting
from primero._notation.lines import misspelt_label, read_label, read_player_line, subject_of
from primero._notation.shorthand import Sentence

_HEADING = lazy(r" *(#+)[ *_]*(.*?)[ #*_]*")
_NUMBERED = lazy(
    r"(?:hand|deal|mano) *(?:#|no\.?|№)? *([0-9]{1,9}) *(?:[-–—:(,.].*)?", re.IGNORECASE
)
_NAMED = lazy(r"(?:hand|deal|mano) [a-z]+|(?:the )?[a-z0-9]+ (?:hand|deal|mano)", re.IGNORECASE)
_TELLING_HEADERS = ("players", "date", "rules")  # Their values give them away, colon or not.


class Heading(Struct, frozen=True):
    """A comment that may begin a hand, after so many `steps`. Hand 2 `follows_on` from 1."""

    line: int
    steps: int
    number: str | None
    is_markdown: bool
    follows_on: bool = False
    date: datetime.date | None = None  # That of the next hand, where a sheet runs past midnight.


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


def begins_a_hand(heading: Heading, before: State, first: Sentence) -> bool:
    """Says whether a heading begins another hand, given the first play after it."""
    paid_out, step = before.payout_step > 0, first.steps[0]
    if role_of(step) is not Role.TURN:
        return paid_out and heading.is_markdown and heading.number is not None
    if paid_out or heading.number is None:
        return paid_out
    if heading.is_markdown or heading.follows_on or (first.nameless and before.to_act is None):
        return True
    return has_error(next_state(before, step).findings[len(before.findings) :])


def is_title(line: str) -> bool:
    """Says whether a line above the first header is a title: no action, no misspelt header."""
    if read_label(line, None) or (":" in line and misspelt_label(line)):
        return False
    first, _, rest = line.strip().partition(" ")
    if rest and first.lower() in _TELLING_HEADERS and usual_setting(f"{first}: {rest}"):
        return False
    first_sentence = line.partition(". ")[0]
    line = first_sentence if subject_of(first_sentence) else line
    subject = subject_of(line)
    for play in FORMS if subject else ():
        with suppress(UnreadableError):
            read_player_line(line, Context(seating_of((subject,)), Rules(play), Coinage(None)))
            return False
    return True
