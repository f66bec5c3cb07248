"""The errors and warnings of one file."""

from collections.abc import Callable

from msgspec.structs import replace

from primero._syntax import MAX_PROBLEMS, NotationError, Problem, UnreadableError


class ProblemReporter:
    """Warnings are given at once, and errors together."""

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
