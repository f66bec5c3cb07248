"""Reads a date, and refuses one that could be read two ways."""

import datetime
import re

from primero._game.syntax.problems import UnreadableError

_MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
)  # fmt: skip
_TIME = (
    r"(?:(?:t|,? (?:at |- )?)[0-9]{1,2}(?:(?:[:.h][0-9]{2}){1,2}(?:\.[0-9]+)? ?(?:[ap]\.?m\.?)?"
    r"| ?[ap]\.?m\.?) ?(?:\(?[a-z]{1,5}\)?)? ?(?:[+-][0-9]{1,2}:?(?:[0-9]{2})?)?)?"
)
_DAY, _YEAR = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?", r"(?P<year>[0-9]{4})"
_FORMS = (
    rf"{_YEAR}[-/.](?P<month>[0-9]{{1,2}})[-/.]{_DAY}",
    rf"{_DAY}\. ?(?P<month>[0-9]{{1,2}})\. ?{_YEAR}",
    rf"(?P<one>[0-9]{{1,2}})[-/](?P<other>[0-9]{{1,2}})[-/]{_YEAR}",
    rf"(?:the )?{_DAY}\.?[ -](?:of )?(?P<month>[a-z]{{3,9}})\.?,?[ -]{_YEAR}",
    rf"(?P<month>[a-z]{{3,9}})\.? {_DAY}(?:, ?| ){_YEAR}",
)
_EARLIEST_LIKELY_YEAR = 1300
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"


def read_date(text: str, offset: int) -> datetime.date:
    plain = re.sub("[\u2010-\u2015−]", "-", text.lower())
    matches = (re.fullmatch(rf"{_WEEKDAY}{form}{_TIME}\.?", plain) for form in _FORMS)
    found = next(filter(None, matches), None)
    if not found:
        raise UnreadableError(
            "Expected a date with its full year, such as 2026-01-05 or 5 January 2026.", offset
        )
    parts = found.groupdict()
    if "one" in parts:
        month, day = sorted((int(parts["one"]), int(parts["other"])))
        if month != day and day <= len(_MONTHS):
            raise UnreadableError(
                f"'{text}' is ambiguous: which is the month? Write it as "
                f"{parts['year']}-{month:02}-{day:02} or {parts['year']}-{day:02}-{month:02}.",
                offset,
            )
    else:
        month, day = _month(parts["month"]), int(parts["day"])
    try:
        return datetime.date(int(parts["year"]), month, day)
    except ValueError:
        raise UnreadableError(f"There is no such date as '{text}'.", offset) from None


def doubt_about_the_year(date: datetime.date | None) -> str | None:
    """Questions a date from before there were playing cards, as when 26 is typed for 2026."""
    if date is None or date.year >= _EARLIEST_LIKELY_YEAR:
        return None
    meant = f" Did you mean {2000 + date.year}?" if date.year < 100 else ""
    return f"This date is in the year {date.year}.{meant}"


def _month(written: str) -> int:
    if written.isdigit():
        return int(written)
    return next((n for n, name in enumerate(_MONTHS, 1) if name.startswith(written)), 0)
