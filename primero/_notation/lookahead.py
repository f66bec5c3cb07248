"""Numbered lines, of which some can be seen before their turn."""

from collections import deque
from collections.abc import Iterable, Iterator

from primero._syntax import UnreadableError


class Lookahead:
    def __init__(self, lines: Iterable[tuple[int, str]]) -> None:
        self._source = iter(lines)
        self._seen: deque[tuple[int, str]] = deque()
        self._error: UnreadableError | None = None  # It belongs after the lines that were seen.

    def __iter__(self) -> Iterator[tuple[int, str]]:
        while self._seen:
            yield self._seen.popleft()
        for line in self._source:
            yield line
            while self._seen:
                yield self._seen.popleft()
        if self._error:
            raise self._error

    def coming(self, most: int) -> Iterator[str]:
        for place in range(most):
            if place == len(self._seen):
                try:
                    self._seen.append(next(self._source))
                except StopIteration:
                    return
                except UnreadableError as error:
                    self._error = error
                    return
            yield self._seen[place][1]
