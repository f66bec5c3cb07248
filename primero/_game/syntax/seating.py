"""Finds seated players' names in a line."""

from collections.abc import Iterator

from primero._game.english import listed
from primero._game.syntax.problems import MAX_NAME, UnreadableError
from primero._game.syntax.text import lazy, name_key

_NAME_END = lazy(r"(?<=[^ ])(?=[ :,;–—-]|$)")


class Seating:
    def __init__(self, players: tuple[str, ...]) -> None:
        self.players = players
        self._by_key = {name_key(name): name for name in players}
        # One-word names that begin no other name, so that a line's first word settles it.
        # 'Hand 2' is a header, whoever is seated.
        taken = {key.partition(" ")[0] for key in self._by_key if " " in key} | {"hand"}
        self.plain_names = frozenset(
            [name for key, name in self._by_key.items() if " " not in key and key not in taken]
        )

    def find(self, written: str) -> str | None:
        return self._by_key.get(name_key(written))

    def names_at(self, text: str, start: int) -> Iterator[tuple[str, int]]:
        """Yields each name that stands at `start`, longest first, and where it ends."""
        ends = [found.start() for found in _NAME_END.finditer(text, start + 1)]
        for end in reversed(ends[:MAX_NAME]):
            if name := self.find(text[start:end]):
                yield name, end


class ShortNames(Seating):
    """A seating that also takes the start of a name or of a word in it, if one player fits."""

    def find(self, written: str) -> str | None:
        key = name_key(written)
        if key in self._by_key or key in ("", "the"):
            return self._by_key.get(key)
        fitting = self._fitting(key)
        if len(fitting) > 1:
            raise UnreadableError(f"'{written.strip()}' could be {listed(fitting, 'or')}.")
        return fitting[0] if fitting else None

    def _fitting(self, key: str) -> list[str]:
        """Prefers names that begin with `key`, since at the table a guess is seen at once."""
        return [
            name for whole, name in self._by_key.items() if whole.startswith(key)
        ] or self._any_word(key)

    def _any_word(self, key: str) -> list[str]:
        return [name for whole, name in self._by_key.items() if f" {key}" in f" {whole}"]


class PartsOfNames(ShortNames):
    """Short names for a file, where nobody sees a wrong guess. Only a whole word is preferred."""

    def _fitting(self, key: str) -> list[str]:
        whole_word = [name for whole, name in self._by_key.items() if f" {key} " in f" {whole} "]
        return whole_word or self._any_word(key)
