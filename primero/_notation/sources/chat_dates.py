"""Reads the day on which a chat's message was sent, from the time that its app puts beside it."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from primero._game.syntax import UnreadableError, lazy, read_date

_IN_FIGURES = lazy(r"(?<![\d:])(\d{4}|\d\d?)([-./年년]) ?(\d\d?)[-./月월] ?(\d{4}|\d\d?)(?![\d:])")
_IN_WORDS = lazy(r"\d\d?\.? [a-z]{3,9}\.?,? \d{4}|[a-z]{3,9}\.? \d\d?,? \d{4}", re.IGNORECASE)
_HOUR = lazy(r"(\d\d?)[:.h] ?\d\d")
_MORNING = lazy(r"(?<![a-z])a\.? ?m\b|上午|午前|오전|凌晨|ص", re.IGNORECASE)
_LATER = lazy(r"(?<![a-z])p\.? ?m\b|下午|午後|오후|晚上|م", re.IGNORECASE)
_MONTHS, _END_OF_THE_NIGHT = 12, 6


class Sent(NamedTuple):
    """A message's day. It is a `guess` if nothing shows which of its figures is the month."""

    day: datetime.date
    in_the_small_hours: bool
    guess: bool = False

    def evening(self, before: datetime.date | None) -> datetime.date:
        """Gives the date of its evening, which may have begun the day `before`."""
        ran_on = before and self.in_the_small_hours and (self.day - before).days == 1
        return before if before and ran_on else self.day


def has_a_date(stamp: str) -> bool:
    return bool(_IN_FIGURES.search(stamp) or _IN_WORDS.search(stamp))


def month_comes_first(stamps: Iterable[str]) -> bool | None:
    """Goes by the first date that can be read only one way."""
    for found in filter(None, map(_IN_FIGURES.search, stamps)):
        first, second = int(found[1]), int(found[3])
        if len(found[1]) <= 2 and max(first, second) > _MONTHS:
            return second > _MONTHS
    return None


def when_sent(stamp: str, month_first: bool | None) -> Sent | None:
    with suppress(ValueError, UnreadableError):
        if found := _IN_WORDS.search(stamp):
            return Sent(read_date(found[0], 0), _is_early(stamp.replace(found[0], "")))
        if not (found := _IN_FIGURES.search(stamp)):
            return None
        first, second, last = int(found[1]), int(found[3]), int(found[4])
        is_early = _is_early(stamp.replace(found[0], ""))
        if len(found[1]) > 2:
            return Sent(datetime.date(first, second, last), is_early)
        guess = month_first is None and found[2] != "." and first != second
        if guess:  # Only an American phone writes PM in capitals.
            month_first = bool(re.search(r"[AP]M\b", stamp))
        month, day = (first, second) if month_first else (second, first)
        return Sent(datetime.date(last if last > 99 else 2000 + last, month, day), is_early, guess)
    return None


def _is_early(time: str) -> bool:
    found = _HOUR.search(time)
    if not found or _LATER.search(time):
        return False
    return (int(found[1]) % 12 if _MORNING.search(time) else int(found[1])) < _END_OF_THE_NIGHT
