"""Errors that say where in a file they are, and the gathering of a file's errors."""

from bisect import bisect
from collections.abc import Callable, Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from primero._game.syntax.text import normalised
from primero_events import PrimeroError

MAX_LINE = 10_000
MAX_NAME = 100
MAX_STEPS = 2_000
MAX_PROBLEMS = 100
_QUOTE_WIDTH = 100


class UnreadableError(PrimeroError):
    """An error in reading one line. The reader adds the file and the line's number."""

    def __init__(self, message: str, offset: int = 0) -> None:
        super().__init__(message)
        self.message = message
        self.offset = offset


class Problem(Struct, frozen=True):
    """An error at a place in a file. `line` and `column` count from 1; `text` is the line."""

    source: str
    line: int
    column: int
    message: str
    text: str = ""

    def __str__(self) -> str:
        heading = f"{self.source}:{self.line}:{self.column}: {self.message}"
        return f"{heading}\n{self.quote()}" if self.text else heading

    def quote(self) -> str:
        text, place = normalised(self.text), len(normalised(self.text[: self.column - 1]))
        start = max(0, place - _QUOTE_WIDTH + 21)
        end = start + _QUOTE_WIDTH
        before, after = ("…" if start > 0 else ""), ("…" if len(text) > end else "")
        caret = " " * (place - start + len(before)) + "^"
        return f"    {before}{text[start:end]}{after}\n    {caret}"


class Located(str):
    """A line that was put together from pieces of the one that was `written`, such as cells."""

    written: str
    pieces: Sequence[str]

    @classmethod
    def of(cls, text: str, written: str, pieces: Sequence[str]) -> Self:
        line = cls(text)
        line.written, line.pieces = written, pieces
        return line

    def offset_as_written(self, offset: int) -> int:
        """Finds the piece in which an offset lies, or else the last one before it."""
        written, best, searched = normalised(self.written), (-1, 0), 0
        for piece in self.pieces:
            start, there = self.rfind(piece, 0, offset + len(piece)), written.find(piece, searched)
            searched = max(searched, there + len(piece) if there >= 0 else 0)
            if start > best[0] and there >= 0:
                best = start, there + min(offset - start, len(piece))
        return best[1]


def _before_normalising(written: str, offset: int) -> int:
    places = range(len(written))
    return bisect(places, offset, key=lambda place: len(normalised(written[: place + 1])))


class NotationError(PrimeroError):
    """Text that cannot be read as hands. A readable but illegal line is never one."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        self.problems = tuple(problems[:MAX_PROBLEMS])
        report = [str(problem) for problem in self.problems]
        if len(problems) >= MAX_PROBLEMS:
            report.append(f"Stopped after {MAX_PROBLEMS} errors.")
        super().__init__("\n".join(report))


class ProblemReporter:
    """A collector of a file's errors, to be raised together. It gives warnings at once."""

    def __init__(self, source: str, warn: Callable[[str], None]) -> None:
        self.source, self._warn = source, warn
        self.problems: list[Problem] = []
        self.written: dict[int, str] = {}  # By number, the lines that were changed to be read.

    def warn(self, number: int, message: str) -> None:
        self._warn(f"{self.source}:{number}: {message}")

    def report(self, number: int, line: str, error: UnreadableError) -> None:
        written, offset = self.written.get(number), error.offset
        if isinstance(written, Located):
            offset, written = written.offset_as_written(offset), written.written
        if written is not None:
            line, offset = written, _before_normalising(written, offset)
        self.problems.append(Problem(self.source, number, offset + 1, error.message, line))
        if len(self.problems) >= MAX_PROBLEMS:
            raise NotationError(self.problems)

    def add_hint(self, place: int, hint: str) -> None:
        problem = self.problems[place]
        self.problems[place] = replace(problem, message=f"{problem.message} {hint}")
