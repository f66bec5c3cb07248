"""Parts of lines that several verbs read, write and shorten alike."""

import re

from primero._cards import HAND_TYPES
from primero._syntax import Cursor, lazy, word

AND = r"(?:[,;.] *)?(?:and_|&_?)?(?:then_)?"
THE_BID = "(?:it|that|the_(?:bid|bet|raise))"
SHORT_TYPES = {hand_type[0]: hand_type for hand_type in HAND_TYPES}
_ALL_IN = word(rf"{AND}\(?(?:is_|goes_|went_)?all[ -]*in\)?")
_SHORT_ALL_IN = lazy(r",? (?:all|ai)(?![ -]*in)\b", re.IGNORECASE)
_SHORT_TYPE = lazy(rf"(?<![^ ])([{''.join(SHORT_TYPES)}])(?![^ 0-9]) ?", re.IGNORECASE)


def read_all_in(cursor: Cursor) -> bool:
    return bool(cursor.take(_ALL_IN))


def amount_text(amount: int | None, all_in: bool = False) -> str:
    """With the space before it."""
    number = "" if amount is None else f" {amount}"
    return f"{number}, all in" if all_in else number


def with_long_words(details: str) -> str:
    """Spells out `all` and the letters of the types."""
    details = _SHORT_ALL_IN.sub(", all in", details)
    return _SHORT_TYPE.sub(lambda found: SHORT_TYPES[found[1].lower()] + " ", details).rstrip()


def below_one(amount: int) -> str | None:
    return "its amount must be at least 1" if amount < 1 else None
