"""Reads the day on which a chat's message was sent, from the time that its app puts beside it."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from primero._game.syntax import UnreadableError, lazy, read_date

_IN_FIGURES = lazy(r"(?<![\d:])(\d{4}|\d\d?)([-./年년]) ?(\d\d?)[-./月월] ?(\d{4}|\d\d?)(?![\d:])")
_IN_WORDS = lazy(
    r"\d\d?\.? [a-z]{3,9}\.?,? \d{4}|[a-z]{3,9}\.? \d\d?(?:st|nd|rd|th)?,? \d{4}", re.IGNORECASE
)
_HOUR = lazy(r"(\d\d?)[:.h] ?\d\d")
_MORNING = lazy(r"(?<![a-z])a\.? ?m\b|上午|午前|오전|凌晨|ص", re.IGNORECASE)
_LATER = lazy(r"(?<![a-z])p\.? ?m\b|下午|午後|오후|晚上|م", re.IGNORECASE)
_WITHOUT_A_YEAR = lazy(r"today|yesterday|\wday\b|\d/\d|— *\d\d?:", re.IGNORECASE)
_DIVIDER = lazy(
    r"(?:[a-z]{3,6}day,? )?(?:(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]* \d\d?"
    r"(?:st|nd|rd|th)?|\d\d? [a-z]{3,9}(?=,? \d{4}))(?:,? \d{4})?",
    re.IGNORECASE,
)
_MONTHS, _END_OF_THE_NIGHT, _YEAR_OF_ANOTHER_CALENDAR = 12, 6, 2400


class Sent(NamedTuple):
    """The date of a message's evening. It is a `guess` if either figure could be the month."""

    evening: datetime.date
    guess: bool = False


def names_a_day(stamp: str) -> bool:
    """Says whether it moves the chat to some day, even one whose date cannot be told."""
    return any(
        one.search(stamp) for one in (_IN_FIGURES, _IN_WORDS, _WITHOUT_A_YEAR)
    ) or is_a_divider(stamp)


def is_a_divider(line: str) -> bool:
    """Says whether a line is only the date that an app sets between two days' messages."""
    return bool(_DIVIDER.fullmatch(line))


def month_comes_first(stamps: Iterable[str]) -> bool | None:
    """Goes by the first date that can be read only one way."""
    for found in filter(None, map(_IN_FIGURES.search, stamps)):
        first, second = int(found[1]), int(found[3])
        if len(found[1]) <= 2 and max(first, second) > _MONTHS:
            return second > _MONTHS
    return None


def when_sent(stamp: str, month_first: bool | None) -> Sent | None:
    """Reads a time with its date. The small hours belong to the evening before."""
    with suppress(ValueError, OverflowError, UnreadableError):
        if found := _IN_WORDS.search(stamp):
            day, guess = read_date(found[0], 0), False
        elif found := _IN_FIGURES.search(stamp):
            day, guess = _from_figures(found, month_first)
        if found and day.year < _YEAR_OF_ANOTHER_CALENDAR:
            return Sent(day - datetime.timedelta(_is_early(stamp.replace(found[0], ""))), guess)
    return None


def _from_figures(found: re.Match[str], month_first: bool | None) -> tuple[datetime.date, bool]:
    first, second, last = int(found[1]), int(found[3]), int(found[4])
    if len(found[1]) > 2:
        return datetime.date(first, second, last), False
    guess = month_first is None and found[2] != "." and first != second
    if guess:  # Only an American phone writes PM in capitals.
        month_first = bool(re.search(r"[AP]M\b", found.string))
    month, day = (first, second) if month_first else (second, first)
    return datetime.date(last if last > 99 else 2000 + last, month, day), guess


def _is_early(time: str) -> bool:
    found = _HOUR.search(time)
    if not found or _LATER.search(time):
        return False
    return (int(found[1]) % 12 if _MORNING.search(time) else int(found[1])) < _END_OF_THE_NIGHT
