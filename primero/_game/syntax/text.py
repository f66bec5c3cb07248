"""Evens out the ways in which the same words get typed."""

import re
import unicodedata
from functools import lru_cache
from typing import cast


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self._source = pattern, flags

    def __getattr__(self, name: str) -> object:
        found = getattr(re.compile(*self._source), name)
        setattr(self, name, found)  # From now on it costs no more than the pattern's own.
        return found


def lazy(pattern: str, flags: int = 0) -> re.Pattern[str]:
    return cast(re.Pattern[str], _Lazy(pattern, flags))


LINE_BREAK = "↵"  # Stands for a line break inside a note or a ruling.

_APOSTROPHES = dict.fromkeys(map(ord, "‘’ʼ´′"), "'")
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\u00ad\u202a\u202b\u202c\u2066\u2067\u2068\u2069"
_SPACES = "\t\u00a0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_PLAIN_SPACING = dict.fromkeys(map(ord, _SPACES), " ") | dict.fromkeys(
    map(ord, _INVISIBLE + "\x1a")
)
_PUNCTUATION = {0xFF01 + i: chr(0x21 + i) for i in range(94)} | {0x3001: ",", 0x3002: "."}
_WIDEST_GAP = " " * 24
_LONGEST_ABBREVIATION = len(" esq.")
_ABBREVIATION = lazy(r"(?:[ .](?:[^\W\d]|jr|sr|st|esq|inc|ltd|co)|\.)\.$", re.I)


def normalised(line: str) -> str:
    """Composes accents, makes every space plain and drops invisible marks."""
    if line.isascii():
        line = line.replace("\t", " ").replace("\x1a", "")
    else:
        line = unicodedata.normalize("NFC", line.translate(_PLAIN_SPACING))
    # The grammar's patterns would take very long to cross a wider gap.
    return re.sub(f"{_WIDEST_GAP} +", _WIDEST_GAP, line) if _WIDEST_GAP in line else line


def plain_punctuation(line: str) -> str:
    """Replaces full-width forms, one character for one."""
    return line if line.isascii() else line.translate(_PUNCTUATION)


def squeezed(text: str) -> str:
    return " ".join(text.split())


@lru_cache(maxsize=4096)
def short_text(text: str) -> str:
    """Tidies a name or title: single spaces, straight apostrophes and no closing full stop."""
    text = squeezed(text)
    if not text.isascii():
        text = text.translate(_APOSTROPHES)
    while text.endswith(".") and not _ABBREVIATION.search(text[-_LONGEST_ABBREVIATION:]):
        text = text[:-1].rstrip()
    return text


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Returns a key that is the same for every way of typing one name."""
    folded = plain_punctuation(name).translate(_APOSTROPHES).upper().casefold()
    return unicodedata.normalize("NFC", squeezed(folded).replace("i\u0307", "i")).rstrip(". ")


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFD", text)
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return unicodedata.normalize("NFC", bare)


def remark_text(text: str) -> str:
    lines = re.split(f"[\n\r\u2028\u2029{LINE_BREAK}]", text.replace("\r\n", "\n"))
    return "\n".join(squeezed(line) for line in lines).strip()


def title(written: str | None) -> str | None:
    """Gives the name of a game or a table as a header would have it."""
    return short_text(normalised(written or "")) or None


_EMPHASIS = lazy(r"(?<![\w*`])(\*{1,3}|_{1,3}|`)(?=[^\s*_])(.{1,200}?)(?<=[^\s*_])\1(?![^\W_]|\*)")


def without_emphasis(text: str) -> str:
    for _ in range(2):  # Italics can lie inside bold.
        text = _EMPHASIS.sub(
            lambda found: f"{' ' * len(found[1])}{found[2]}{' ' * len(found[1])}", text
        )
    return text
