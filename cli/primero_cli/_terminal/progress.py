"""A line at the foot of the terminal, which shows that a slow command is still at work."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event, RLock, Thread
from typing import TypeVar

T = TypeVar("T")
_SECONDS_A_TICK = 0.25
_SECONDS_OF_SILENCE = 0.7  # Quicker work needs no word.
_ERASE = "\r\x1b[K"


@dataclass(eq=False)
class _Job:
    doing: str
    began: float = field(default_factory=time.monotonic)
    hands: int = 0

    def in_words(self) -> str:
        hands = f"{self.hands:,} hands in " if self.hands > 1 else ""
        return f"{self.doing}: {hands}{time.monotonic() - self.began:.0f} s"


class _Line:
    """Tells of the innermost job. Whoever else writes to the terminal must hide it first."""

    def __init__(self) -> None:
        self.jobs: list[_Job] = []
        self.is_wanted = True
        self._lock, self._is_shown = RLock(), False
        self._last_output = time.monotonic()

    def follow(self, job: _Job, done: Event) -> None:
        used = time.process_time()
        while not done.wait(_SECONDS_A_TICK):
            before, used = used, time.process_time()
            # A command that waits for a pager or for typing must not write over them.
            is_at_work = used - before > _SECONDS_A_TICK / 10
            with self._lock:
                silence = time.monotonic() - max(job.began, self._last_output)
                is_due = is_at_work and silence > _SECONDS_OF_SILENCE
                if is_due and self.is_wanted and self.jobs[-1:] == [job]:
                    self._is_shown = True
                    print(_ERASE + job.in_words(), end="", file=sys.stderr, flush=True)

    @contextmanager
    def hidden(self) -> Iterator[None]:
        with self._lock:
            if self._is_shown:
                self._is_shown = False
                print(_ERASE, end="", file=sys.stderr, flush=True)
            try:
                yield
            finally:
                self._last_output = time.monotonic()


_LINE = _Line()
without_progress = _LINE.hidden


@contextmanager
def showing_progress(doing: str) -> Iterator[None]:
    """Counts the seconds of some work, and any hands that `count_hands` is told of."""
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield
        return
    job, done = _Job(doing), Event()
    _LINE.jobs.append(job)
    Thread(target=_LINE.follow, args=(job, done), daemon=True).start()
    try:
        yield
    finally:
        done.set()
        with without_progress():
            _LINE.jobs.pop()


def leave_the_screen() -> None:
    """Takes the line away for good, for another program that may now print at any moment."""
    with without_progress():
        _LINE.is_wanted = False


def count_hands(more: int) -> None:
    if _LINE.jobs:
        _LINE.jobs[-1].hands += more


def counting(hands: Iterable[T]) -> Iterator[T]:
    for hand in hands:
        yield hand
        count_hands(1)
