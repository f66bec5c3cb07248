"""Everything that is printed goes through here, so that a user's text stays text."""

import os
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Event, Thread
from typing import TYPE_CHECKING, TypeVar

from primero._reports.tables import FORMATS, Rows
from primero._reports.text import Line, isolated, json_text, plain, safe

if TYPE_CHECKING:
    from rich.console import Console


_SECONDS_BEFORE_PROGRESS = 0.5
T = TypeVar("T")
SAVED = Event()  # Set once the command has changed the log.


def at_terminal() -> bool:
    return sys.stdout.isatty()


def interactive() -> bool:
    capable = os.environ.get("TERM") != "dumb"
    return capable and at_terminal() and sys.stdin is not None and sys.stdin.isatty()


def show(lines: Iterable[Line]) -> None:
    """Prints lines: styled and wrapped at a terminal, and plain in a pipe."""
    if not at_terminal():
        sys.stdout.writelines(plain(line).rstrip() + "\n" for line in lines)
        return
    for row in rendered(lines, _console().width):
        sys.stdout.write(row + "\n")  # Only `write` is translated for the classic Windows console.


def _console() -> "Console":
    from rich.console import Console

    return Console(no_color=bool(os.environ.get("NO_COLOR")))


def rendered(lines: Iterable[Line], width: int) -> Iterator[str]:
    """Rows with escape codes for the styles. A wrapped line keeps its indent."""
    from rich.color import ColorSystem
    from rich.text import Text

    console = _console()
    colours = None if console.no_color or console.is_dumb_terminal else ColorSystem.STANDARD
    for line in lines:
        pieces = [("", line)] if isinstance(line, str) else line
        text = Text.assemble(*((safe(piece), style) for style, piece in pieces))
        text.rstrip()
        indent = min(len(text.plain) - len(text.plain.lstrip(" ")), width // 2)
        for row in text[indent:].wrap(console, width - indent):
            yield " " * indent + "".join(
                part.style.render(isolated(part.text), color_system=colours)
                if part.style
                else isolated(part.text)
                for part in row.render(console)
            )


def show_json(value: object) -> None:
    sys.stdout.write(json_text(value) + "\n")


def tell(message: str) -> None:
    """Prints on standard error, over any line of progress."""
    with suppress(OSError):
        sys.stdout.flush()
    print(("\r\x1b[K" if sys.stderr.isatty() else "") + safe(message), file=sys.stderr, flush=True)


def warn(message: str) -> None:
    tell(f"warning: {message}")


def complain(message: str) -> None:
    located = re.match(r".*:\d+:\d+: ", message)
    tell(message if located else f"primero: {message}")


@contextmanager
def progress(doing: str, wanted: bool = True) -> Iterator[Callable[[int], None]]:
    """Counts hands on one line of a terminal, once the work has gone on for a while."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda _: None
        return
    start, done = time.monotonic(), 0
    due = start + _SECONDS_BEFORE_PROGRESS

    def advance(hands: int) -> None:
        nonlocal done, due
        done, now = done + hands, time.monotonic()
        if now >= due:
            due = now + 0.2
            sys.stderr.write(f"\r\x1b[K{doing}: {done:,} hands in {now - start:.0f} s")
            sys.stderr.flush()

    try:
        yield advance
    finally:
        if due != start + _SECONDS_BEFORE_PROGRESS:
            sys.stderr.write("\r\x1b[K")
            sys.stderr.flush()


@contextmanager
def waiting(doing: str) -> Iterator[None]:
    """Counts seconds on one line of a terminal, for work that has no hands to count."""
    start, done = time.monotonic(), Event()

    def count() -> None:
        has_shown = False
        while not done.wait(_SECONDS_BEFORE_PROGRESS) and sys.stderr.isatty():
            has_shown = True
            sys.stderr.write(f"\r\x1b[K{doing}: {time.monotonic() - start:.0f} s")
            sys.stderr.flush()
        if has_shown:
            sys.stderr.write("\r\x1b[K")
            sys.stderr.flush()

    counter = Thread(target=count, daemon=True)
    counter.start()
    try:
        yield
    finally:
        done.set()
        counter.join()


def counting(hands: Iterable[T], advance: Callable[[int], None]) -> Iterator[T]:
    for hand in hands:
        yield hand
        advance(1)


def with_progress(doing: str, hands: Iterable[T], wanted: bool = True) -> Iterator[T]:
    with progress(doing, wanted) as advance:
        yield from counting(hands, advance)


def print_rows(form: str, columns: Sequence[str], rows: Rows) -> None:
    lines = FORMATS[form](columns, rows)
    if at_terminal():
        lines = map(safe, lines) if form != "table" else (isolated(safe(line)) for line in lines)
    sys.stdout.writelines(line + "\n" for line in lines)
