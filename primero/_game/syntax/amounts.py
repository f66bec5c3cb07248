"""Reads amounts of money, and refuses those that could be read two ways."""

import re

from primero._game.syntax.coins import SYMBOL, Coinage
from primero._game.syntax.cursor import Cursor, token, word
from primero._game.syntax.text import lazy
from primero_events._steps import MAX_AMOUNT

_NUMBER_WORDS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen",
    "nineteen", "twenty",
)  # fmt: skip
_NUMBER = token(
    rf"(?:{SYMBOL} ?)?([-−]?[0-9]+(?:[.,'’][0-9]+|_[0-9]{{3}}(?![0-9]))*)(?: ?{SYMBOL})?"
)
_SPELLED = word(f"({'|'.join(_NUMBER_WORDS)})")
_WHOLE = lazy(
    r"([0-9]+|[1-9][0-9]{0,2}(?:(?:[,'’]| +)[0-9]{3})+|[1-9][0-9]{0,2}(?:\.[0-9]{3}){2,})"
    r"(?:[.,]0{1,2})?|([1-9][0-9]{0,2}\.[0-9]{3}),00"
)


def read_number(cursor: Cursor) -> int | None:
    if spelled := cursor.take(_SPELLED):
        return _NUMBER_WORDS.index(spelled[1].upper().replace("İ", "I").lower())
    found = cursor.peek(_NUMBER)
    if not found:
        return None
    written = found[1]
    whole = _WHOLE.fullmatch(written)
    if not whole:
        raise cursor.error(_why_not_whole(written[:30]))
    digits = re.sub("[^0-9]", "", whole[1] or whole[2]).lstrip("0") or "0"
    if len(digits) > 10 or int(digits) > MAX_AMOUNT:
        raise cursor.error(f"An amount may be at most {MAX_AMOUNT:,}.")
    cursor.at = found.end()
    return int(digits)


def _why_not_whole(written: str) -> str:
    if written[0] in "-−":
        return "An amount cannot be negative."
    if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", written):
        plain = written.replace(".", "")
        return f"'{written}' is ambiguous: a decimal, or {plain}? Write it without the dot."
    return f"'{written}' is not a whole number of coins. Count in a smaller coin."


def read_amount(cursor: Cursor, coinage: Coinage) -> int | None:
    start = cursor.at
    amount = read_number(cursor)
    if amount is not None:
        coinage.read_coin(cursor, start)
    return amount


def require_amount(cursor: Cursor, coinage: Coinage, least: int = 0) -> int:
    start = Cursor(cursor.text, cursor.at)
    amount = read_amount(cursor, coinage)
    if amount is None:
        raise cursor.expected("an amount")
    if amount < least:
        raise start.error(f"This amount must be at least {least}.")
    return amount
