"""Finds the right-to-left parts of a text, which must not reorder what stands beside them."""

import re

_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_RUNS = rf"(?s)((?<=Note: )(?=.*{_LETTER}).*|{_LETTER}+(?:[ \u200c'\"-]{_LETTER}+)*)"


def with_runs(text: str, before: str, after: str) -> str:
    """Puts these round each name or coin in such a script, and round the whole of such a note."""
    return text if text.isascii() else re.sub(_RUNS, lambda run: f"{before}{run[0]}{after}", text)


def isolated(text: str) -> str:
    """For a terminal."""
    return with_runs(text, "\u2068", "\u2069")
