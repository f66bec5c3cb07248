"""Reads the coin beside an amount, and refuses a hand that is counted in two."""

import re
from functools import lru_cache

from primero._game.syntax.cursor import Cursor, word
from primero._game.syntax.text import lazy

SYMBOL = "[$£€¥ƒ₹]"
_UNIT = lazy(r" *([^\W\d]+)")
_GRAMMAR = frozenset(("on", "and", "all", "allin", "with", "to", "then", "bid", "bids", "from"))
_ANY_COIN = frozenset(("coin", "coins", "chip", "chips", "counter", "counters", "token", "tokens"))
_ONE_COIN = (
    {"penny", "pennies", "pence"},
    {"$", "usd", "dollar", "dollars"},
    {"£", "gbp", "pound", "pounds"},
    {"€", "eur", "euro", "euros"},
)
_SMALL_CHANGE = {"$": ("cents", "pence"), "€": ("cents",), "£": ("shillings", "pence")}
_COINS = lazy(
    r"scud[io]s?|ducat[ios]?|florins?|fiorin[io]|crowns?|penn(?:y|ies)|pence|shillings?|pounds?|"
    r"dollars?|euros?|cents?|lir[ae]|sold[io]|groats?|angels?|reale?s?|guilders?|marks?|francs?",
    re.IGNORECASE,
)


class Coinage:
    """What one hand is counted in: its `Currency:`, or else the coins that its lines have named."""

    def __init__(self, currency: str | None) -> None:
        self.currency = currency
        self.named: list[str] = []

    def read_coin(self, cursor: Cursor, start: int) -> None:
        """Reads and checks any coin named with the number between `start` and the cursor."""
        if symbol := re.search(SYMBOL, cursor.text[start : cursor.at]):
            self._admit(symbol[0], Cursor(cursor.text, start))
        if self.currency and cursor.take(_named(self.currency)):
            return
        found = cursor.peek(_UNIT)
        if not found or found[1].lower() in _GRAMMAR:
            return
        # Only a word that is surely money is taken: '5 hundred' must not be read as 5.
        unit = found[1].lower()
        if unit in _ANY_COIN or any(_same_coin(unit, own) for own in self._own()):
            cursor.at = found.end()
        elif _COINS.fullmatch(unit):
            self._admit(unit, cursor)
            cursor.at = found.end()

    def _own(self) -> list[str]:
        return (self.currency or "").lower().split()

    def _admit(self, coin: str, place: Cursor) -> None:
        if self.currency:
            if not _is_symbol(coin) or any(_clash(coin, own) for own in self._own()):
                raise place.error(f"This hand is counted in {self.currency}, not in {coin}.")
        elif other := next((one for one in self.named if _clash(coin, one)), None):
            raise place.error(f"This hand has amounts in {other} and in {coin}. Count in one coin.")
        elif coin not in self.named:
            self.named.append(coin)


@lru_cache(maxsize=64)
def _named(currency: str) -> re.Pattern[str]:
    return word(re.escape(currency))


def _is_symbol(coin: str) -> bool:
    return bool(re.fullmatch(SYMBOL, coin))


def _clash(one: str, other: str) -> bool:
    """Tells whether two coins differ.

    People type `$` for any money, so a symbol clashes only with its own small change.
    """
    for symbol, coin in ((one, other), (other, one)):
        if _is_symbol(symbol):
            return any(_same_coin(coin, small) for small in _SMALL_CHANGE.get(symbol, ()))
    return not _same_coin(one, other)


def _same_coin(unit: str, currency: str) -> bool:
    if any({unit, currency} <= names for names in _ONE_COIN):
        return True
    return len(unit) > 3 and unit.rstrip("saeio") == currency.rstrip("saeio")
