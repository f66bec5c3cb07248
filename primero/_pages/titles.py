"""What a page calls a hand, an evening and, where room is short, a player."""

import datetime
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from primero._game.english import capitalised, date_in_words
from primero._game.hands import EveningKey
from primero_events import Header

_NAME_WIDTH = 16
# What stands round a name: a title before it, and a place after it.
_STYLES = re.compile(
    r"^(?:(?:the|lord|lady|sir|dame|master|mistress|baron|baroness|count|countess|duke|duchess|earl"
    r"|don|donna|signor[ae]?|messer|honou?rable|his|her|grace|excellency|dr|mr|mrs|ms)\.? +)+"
    r"| of .*",
    re.IGNORECASE,
)
_DATED_ID = re.compile(r"(/?)(\d{4}-\d\d-\d\d)(?:(?:/([^/\s]{1,30}))??/(\d+)\b(?!/))?")


def hand_title(header: Header) -> str:
    label = header.label
    if label and label.startswith("purses "):  # What follows only tells it from others.
        return "The purses"
    return f"Hand {label}" if label and label.isdigit() else capitalised(label or "A hand")


def evening_title(key: EveningKey) -> str:
    parts = (
        key.game,
        date_in_words(key.date) if key.date else None,
        key.table and f"table {key.table}",
    )
    return ", ".join(filter(None, parts)) or "The evening"


def with_ids_in_words(sentence: str) -> str:
    """Writes `Club/2026-01-05/3` in one of Primero's own sentences as a reader would say it."""

    def in_words(found: re.Match[str]) -> str:
        game, day, table, hand = found.groups()
        with suppress(ValueError):
            if game or hand:
                parts = table and f"table {table}", hand and f"hand {hand}"
                date = date_in_words(datetime.date.fromisoformat(day))
                return ", " * bool(game) + ", ".join(filter(None, (date, *parts)))
        return found[0]

    return _DATED_ID.sub(in_words, sentence)


def short_names(names: Sequence[str]) -> list[str]:
    shortened = [next(filter(_fits, _shortenings(name, names)), _squeezed(name)) for name in names]
    return [
        f"{short[: _NAME_WIDTH - 2]} {seat}" if shortened.count(short) > 1 else short
        for seat, short in enumerate(shortened, 1)
    ]


def _fits(name: str) -> bool:
    return 0 < len(name) <= _NAME_WIDTH


def _shortenings(name: str, names: Sequence[str]) -> Iterator[str]:
    """Yields ever shorter forms of a name: without its styles, unless only they tell it apart."""
    others = [other for other in names if other != name]
    yield name
    yield from _by_its_own_words(_STYLES.sub("", name), [_STYLES.sub("", one) for one in others])
    yield from _by_its_own_words(name, others)


def _by_its_own_words(name: str, others: Sequence[str]) -> Iterator[str]:
    """Drops first the words that a name shares with another."""
    words, shared = name.split(), {word for other in others for word in other.split()}
    if own := [word for word in words if word not in shared]:
        yield name
        yield " ".join(
            word if word in own or not place else f"{word[0]}." for place, word in enumerate(words)
        )
        yield " ".join(word if word in own else f"{word[0]}." for word in words)
        yield " ".join(own)
        yield own[0] if len(own) < len(words) else f"{words[0]} {words[-1][0]}."


def _squeezed(name: str) -> str:
    return f"{name[: _NAME_WIDTH // 2]}…{name[1 - _NAME_WIDTH // 2 :]}"
