"""Small helpers for English messages."""

import datetime
import re
from collections.abc import Iterable

_COIN_ENDINGS = (
    (r"\b(scud|ducat|fiorin|sold|denar|zecchin|quattrin|carlin|gross)i\b", r"\1o"),
    (r"\b(lir|piastr|monet)e\b", r"\1a"),
    (r"\b(getton|teston)i\b", r"\1e"),
    (r"\b(pen)(?:ce|nies)\b", r"\1ny"),
    (r"\b(real|\w+[cs]h|\w+x)es\b", r"\1"),
    (r"^([a-z ]*?[a-z]{2}(?<![sui]))s\b", r"\1"),
)
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = [*items] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def plural(number: int, noun: str) -> str:
    return noun if number == 1 else f"{noun}s"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {plural(number, noun)}"


def in_words(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def so_many_cards(number: int) -> str:
    return f"{in_words(number)} {plural(number, 'card')}"


def described(hand_type: str | None, points: int | None) -> str:
    """Writes a type, points or both, as the notation does."""
    if hand_type is None:
        return f"{points} points"
    return hand_type if points is None else f"{hand_type} {points}"


def suggestion(word: str, choices: Iterable[str]) -> str:
    """Returns ' Did you mean …?' if the word is near one of the choices, else nothing."""
    near = nearest(word, choices)
    return f" Did you mean '{near}'?" if near else ""


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    from difflib import get_close_matches

    folded = {choice.casefold(): choice for choice in choices if choice != word}
    matches = get_close_matches(word.casefold(), folded, n=1, cutoff=cutoff)
    return folded[matches[0]] if matches else None


def percent(share: float) -> str:
    """Writes a share as a percentage, but never rounds a doubt to 0% or 100%."""
    if 0 < share < 0.005 or 0.995 <= share < 1:
        return "<1%" if share < 0.5 else ">99%"
    return f"{share:.0%}"


def capitalised(text: str) -> str:
    """Makes the first letter a capital, and leaves the rest as it is."""
    return text[:1].upper() + text[1:]


def coins(amount: int, currency: str | None, sign: str = "") -> str:
    """Writes '5 scudi' or '1 scudo'. An unknown coin that is no English plural is unchanged."""
    if currency and abs(amount) == 1:
        for ending, singular in _COIN_ENDINGS:
            if re.search(ending, currency, re.IGNORECASE):
                return (
                    f"{amount:{sign}} "
                    f"{re.sub(ending, singular, currency, count=1, flags=re.IGNORECASE)}"
                )
    return f"{amount:{sign}} {currency}" if currency else f"{amount:{sign}}"


def date_in_words(date: datetime.date) -> str:
    return f"{date.day} {date:%B} {date.year}"
