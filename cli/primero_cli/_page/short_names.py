"""Names that fit a seat on a phone, and still differ."""

from collections.abc import Iterator, Sequence

_ROOM = 16


def short_names(names: Sequence[str]) -> list[str]:
    shortened = [next(filter(_fits, _forms(name, names)), _squeezed(name)) for name in names]
    return [
        f"{short[: _ROOM - 2]} {seat}" if shortened.count(short) > 1 else short
        for seat, short in enumerate(shortened, 1)
    ]


def _fits(name: str) -> bool:
    return 0 < len(name) <= _ROOM


def _forms(name: str, names: Sequence[str]) -> Iterator[str]:
    """What is dropped first is what the name shares with another."""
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
    return f"{name[: _ROOM // 2]}…{name[1 - _ROOM // 2 :]}"
