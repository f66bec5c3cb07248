"""Reads amounts of money, and refuses those that could be read two ways."""

import re

from primero._notation.cursor import Cursor, token, word
from primero_events._steps import MAX_AMOUNT

_NUMBER_WORDS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen",
    "nineteen", "twenty",
)  # fmt: skip
_SYMBOL = "[$£€¥ƒ₹]"
_NUMBER = token(
    rf"(?:{_SYMBOL} ?)?([-−]?[0-9]+(?:[.,'’][0-9]+|_[0-9]{{3}}(?![0-9]))*)(?: ?{_SYMBOL})?"
)
_SPELLED = word(f"({'|'.join(_NUMBER_WORDS)})")
_WHOLE = re.compile(
    r"([0-9]+|[1-9][0-9]{0,2}(?:(?:[,'’]| +)[0-9]{3})+|[1-9][0-9]{0,2}(?:\.[0-9]{3}){2,})"
    r"(?:[.,]0{1,2})?|([1-9][0-9]{0,2}\.[0-9]{3}),00"
)
_UNIT = re.compile(r" *([^\W\d]+)")
_GRAMMAR = frozenset(("on", "and", "all", "allin", "with", "to", "then", "bid", "bids", "from"))
_ANY_COIN = frozenset(("coin", "coins", "chip", "chips", "counter", "counters", "token", "tokens"))
_ONE_COIN = (
    {"penny", "pennies", "pence"},
    {"$", "usd", "dollar", "dollars"},
    {"£", "gbp", "pound", "pounds"},
    {"€", "eur", "euro", "euros"},
)
_COINS = re.compile(
    r"scud[io]s?|ducat[ios]?|florins?|fiorin[io]|crowns?|penn(?:y|ies)|pence|shillings?|pounds?|"
    r"dollars?|euros?|cents?|lir[ae]|sold[io]|groats?|angels?|reale?s?|guilders?|marks?|francs?",
    re.IGNORECASE,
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


def read_amount(cursor: Cursor, currency: str | None) -> int | None:
    amount = read_number(cursor)
    if amount is not None:
        _skip_unit(cursor, currency)
    return amount


def require_amount(cursor: Cursor, currency: str | None, least: int = 0) -> int:
    start = Cursor(cursor.text, cursor.at)
    amount = read_amount(cursor, currency)
    if amount is None:
        raise cursor.expected("an amount")
    if amount < least:
        raise start.error(f"This amount must be at least {least}.")
    return amount


def _skip_unit(cursor: Cursor, currency: str | None) -> None:
    """Takes only a word that is surely money: '5 hundred' must not be read as 5."""
    if currency and cursor.take(word(re.escape(currency))):
        return
    found = cursor.peek(_UNIT)
    if not found or found[1].lower() in _GRAMMAR:
        return
    unit = found[1].lower()
    own = any(_same_coin(unit, part) for part in (currency or "").lower().split())
    if own or unit in _ANY_COIN or (not currency and _COINS.fullmatch(unit)):
        cursor.at = found.end()
    elif _COINS.fullmatch(unit):
        raise cursor.error(f"This hand is counted in {currency}, not in {unit}.")


def _same_coin(unit: str, currency: str) -> bool:
    if any({unit, currency} <= names for names in _ONE_COIN):
        return True
    return len(unit) > 3 and unit.rstrip("saeio") == currency.rstrip("saeio")
