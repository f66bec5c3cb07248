"""What a page calls a hand, an evening and, where room is short, a player."""

from collections.abc import Iterator, Sequence

from primero._game.english import capitalised, date_in_words
from primero._game.hands import EveningKey
from primero_events import Header

_NAME_WIDTH = 16


def hand_title(header: Header) -> str:
    label = header.label
    return f"Hand {label}" if label and label.isdigit() else capitalised(label or "A hand")


def evening_title(key: EveningKey) -> str:
    parts = (
        key.game,
        date_in_words(key.date) if key.date else None,
        key.table and f"table {key.table}",
    )
    return ", ".join(filter(None, parts)) or "The evening"


def short_names(names: Sequence[str]) -> list[str]:
    shortened = [next(filter(_fits, _shortenings(name, names)), _squeezed(name)) for name in names]
    return [
        f"{short[: _NAME_WIDTH - 2]} {seat}" if shortened.count(short) > 1 else short
        for seat, short in enumerate(shortened, 1)
    ]


def _fits(name: str) -> bool:
    return 0 < len(name) <= _NAME_WIDTH


def _shortenings(name: str, names: Sequence[str]) -> Iterator[str]:
    """Yields ever shorter forms of a name, dropping first the words it shares with another."""
    words = name.split()
    shared = {word for other in names if other != name for word in other.split()}
    own = [word for word in words if word not in shared]
    yield name
    if own:
        yield " ".join(
            word if word in own or not place else f"{word[0]}." for place, word in enumerate(words)
        )
        yield " ".join(word if word in own else f"{word[0]}." for word in words)
        yield " ".join(own)
        yield own[0] if len(own) < len(words) else f"{words[0]} {words[-1][0]}."


def _squeezed(name: str) -> str:
    return f"{name[: _NAME_WIDTH // 2]}…{name[1 - _NAME_WIDTH // 2 :]}"
