"""Takes Markdown's marks out of a line. Every other character stays in its column."""

import re

from primero._game.syntax import Seating, lazy, normalised, without_emphasis
from primero._notation.lines import read_label
from primero._notation.sources.text import Warn

RULE = "## ---"  # A line across the page may part two hands, as a heading does.
_EMPHASISED_LABEL = lazy(r"[^:]*[*_`][^\W\d_]")
_ORNAMENT = lazy(r" *(?:(?:[-*_=–—] *){3,}|```\w*|~~~\w*) *")
_STRUCK = lazy(r"~~[^~]{1,500}~~")


def blanked(found: re.Match[str]) -> str:
    return " " * len(found[0])


def without_markdown(text: str, seating: Seating) -> str:
    if _ORNAMENT.fullmatch(text.strip()):
        return "" if "`" in text or "~" in text else RULE
    is_plain_label = read_label(text, seating) and not _EMPHASISED_LABEL.match(text)
    return text if is_plain_label else without_emphasis(text)


def without_struck_text(line: str, warn: Warn) -> str:
    for found in _STRUCK.findall(line):
        warn(f"left out '{found[2:-2][:60]}', which is struck through.")
    return normalised(_STRUCK.sub(blanked, line))
