"""Errors that say where in a file they are, and the gathering of a file's errors."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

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
        start = max(0, self.column - _QUOTE_WIDTH + 20)
        end = start + _QUOTE_WIDTH
        before, after = ("…" if start > 0 else ""), ("…" if len(self.text) > end else "")
        caret = " " * (self.column - 1 - start + len(before)) + "^"
        return f"    {before}{self.text[start:end].expandtabs(1)}{after}\n    {caret}"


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
        self._source, self._warn = source, warn
        self.problems: list[Problem] = []

    def warn(self, number: int, message: str) -> None:
        self._warn(f"{self._source}:{number}: {message}")

    def report(self, number: int, line: str, error: UnreadableError) -> None:
        self.problems.append(Problem(self._source, number, error.offset + 1, error.message, line))
        if len(self.problems) >= MAX_PROBLEMS:
            raise NotationError(self.problems)

    def add_hint(self, place: int, hint: str) -> None:
        problem = self.problems[place]
        self.problems[place] = replace(problem, message=f"{problem.message} {hint}")
