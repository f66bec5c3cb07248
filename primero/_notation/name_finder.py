"""Finds players' names, and parts of them, in free text. Its time does not grow with the club."""

import re
from collections.abc import Iterator, Mapping
from typing import TypeAlias

from primero._game.syntax import lazy, name_key, unaccented

Words: TypeAlias = tuple[str, ...]
_WORD = lazy(r"[^\W\d_]+|\d+")
_WIDEST_GAP = 3  # Between the words of one name.
_SHORTEST_PART = 2
_UNSPACED_SCRIPTS = "\u0e00"  # From Thai on, words may run together.
_NEVER_A_NAME = frozenset(("the", "of", "and", "de", "di", "da", "du", "la", "le", "van", "von"))
# In a sentence, these are names only with a capital.
_ALSO_WORDS = frozenset(
    "ace an art be bet bill black brown call chance do drew elder go grant green he hope in is it "  # noqa: SIM905
    "jack king knight lady little long lord mark may me my no on or page pat player prime queen "
    "red rich rose sir so to up us we white will win young".split()
)


def _key(word: str) -> str:
    return unaccented(name_key(word))


def _words(text: str) -> Words:
    return tuple(map(_key, _WORD.findall(text)))


class NameFinder:
    def __init__(self, aliases: Mapping[str, str]) -> None:
        self._whole: dict[Words, str] = {}
        self._parts: dict[Words, str] = {}
        self._unspaced: dict[str, str] = {}
        for name, alias in aliases.items():
            words, parts = _words(name), [*name.split(), *re.split(r"[\s\-'’.()\[\]]+", name)]
            self._whole.setdefault(words, alias)
            self._whole.setdefault(("".join(words),), alias)
            for part in [*map(_words, parts), *((word,) for word in words)]:
                letters = "".join(word for word in part if not word.isdigit())
                if len(letters) >= _SHORTEST_PART and letters not in _NEVER_A_NAME:
                    self._parts.setdefault(part, alias)
            for text in (name, *parts):
                if text[:1] >= _UNSPACED_SCRIPTS or (text == name and not words):
                    self._unspaced.setdefault(text, alias)
        self._most_words = max(map(len, self._whole), default=0)
        self._lengths = sorted({len(part) for part in self._unspaced}, reverse=True)

    def replaced(self, text: str, in_sentences: bool = True) -> str:
        """Puts aliases for names. `in_sentences`, an ordinary word such as `will` is left."""
        pieces, done = [], 0
        for start, end, alias in sorted(
            [*self._spaced(text, in_sentences), *self._run_together(text)],
            key=lambda found: (found[0], -found[1]),
        ):
            if start >= done:
                pieces += [text[done:start], alias]
                done = end
        return "".join(pieces) + text[done:]

    def _spaced(self, text: str, in_sentences: bool) -> Iterator[tuple[int, int, str]]:
        found = list(_WORD.finditer(text))
        keys = [_key(word[0]) for word in found]
        for first, word in enumerate(found):
            ordinary = in_sentences and word[0].islower() and keys[first] in _ALSO_WORDS
            for last in range(first, min(first + self._most_words, len(found))):
                if last > first and found[last].start() - found[last - 1].end() > _WIDEST_GAP:
                    break
                words = tuple(keys[first : last + 1])
                if alias := self._whole.get(words) or (not ordinary and self._parts.get(words)):
                    yield word.start(), found[last].end(), alias

    def _run_together(self, text: str) -> Iterator[tuple[int, int, str]]:
        for length in self._lengths:
            for start in range(len(text) - length + 1):
                if alias := self._unspaced.get(text[start : start + length]):
                    yield start, start + length, alias
