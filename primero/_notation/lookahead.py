"""Numbered lines, of which some can be seen before their turn."""

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import chain, islice, tee

from primero._syntax import UnreadableError


class Lookahead:
    def __init__(self, lines: Iterable[tuple[int, str]]) -> None:
        (self._lines,) = tee(lines, 1)
        self._error: UnreadableError | None = None  # It belongs after the lines that were seen.

    def __iter__(self) -> Iterator[tuple[int, str]]:
        return chain(self._lines, self._any_error())

    def _any_error(self) -> Iterator[tuple[int, str]]:
        if self._error:
            raise self._error
        yield from ()

    def coming(self, most: int) -> Iterator[str]:
        try:
            yield from (line for _, line in islice(copy(self._lines), most))
        except UnreadableError as error:
            self._error = error
