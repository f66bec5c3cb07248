"""Small helpers for English messages."""

from collections.abc import Iterable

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
    """A type, points or both, as the notation writes them."""
    if hand_type is None:
        return f"{points} points"
    return hand_type if points is None else f"{hand_type} {points}"


def suggestion(word: str, choices: Iterable[str]) -> str:
    """' Did you mean …?' for a near miss, else nothing."""
    near = nearest(word, choices)
    return f" Did you mean '{near}'?" if near else ""


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    from difflib import get_close_matches

    folded = {choice.casefold(): choice for choice in choices if choice != word}
    matches = get_close_matches(word.casefold(), folded, n=1, cutoff=cutoff)
    return folded[matches[0]] if matches else None


def percent(share: float) -> str:
    """Never rounds a doubt to a certainty."""
    if 0 < share < 0.005 or 0.995 <= share < 1:
        return "<1%" if share < 0.5 else ">99%"
    return f"{share:.0%}"


def capitalised(text: str) -> str:
    """With the rest left as it is."""
    return text[:1].upper() + text[1:]
