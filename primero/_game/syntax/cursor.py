"""Patterns, and the position in a line from which the grammar reads them."""

import re
from copy import copy

from primero._game.syntax.problems import UnreadableError
from primero._game.syntax.text import lazy


def token(pattern: str) -> re.Pattern[str]:
    """Makes a pattern that ignores case and leading spaces. `_` in it is any run of spaces."""
    return lazy(rf" *+(?:{pattern.replace('_', ' +')})", re.IGNORECASE)


def word(pattern: str) -> re.Pattern[str]:
    return token(rf"(?:{pattern})(?![^\W\d])")


_END = lazy(r"[ .!,;]*(?:$|(?<= )#(?: |$))")
_NEXT_WORD = lazy(r" *([^ ,;]{0,40})")


class Cursor:
    def __init__(self, text: str, at: int = 0) -> None:
        self.text = text
        self.at = at
        self.pack = 52  # Its size. Until the hand's rules are known, any card can be read.

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.at)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def after(self, pattern: re.Pattern[str]) -> "Cursor":
        """Gives a cursor beyond the pattern, to look ahead with."""
        ahead = copy(self)
        ahead.take(pattern)
        return ahead

    def at_end(self) -> bool:
        return bool(self.peek(_END))

    def next_word(self) -> str:
        found = self.peek(_NEXT_WORD)
        return found[1].rstrip(".") if found else ""

    def error(self, message: str) -> UnreadableError:
        return UnreadableError(message, len(self.text) - len(self.text[self.at :].lstrip(" ,;")))

    def expected(self, what: str, hint: str = "") -> UnreadableError:
        rest = Cursor(self.text[self.at :].lstrip(" ,;"))
        found = "the end of the line" if self.at_end() else f"'{rest.next_word()}'"
        return self.error(f"Expected {what}, but found {found}.{hint}")

    def finish(self, what: str = "the end of the line") -> None:
        if not self.at_end():
            raise self.expected(what)
