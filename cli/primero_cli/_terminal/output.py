"""Everything that is printed goes through here, so that a user's text stays text."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from threading import Event
from typing import TYPE_CHECKING

import typer

from primero._reports.tables import FORMATS, Rows
from primero._reports.text import Line, isolated, json_text, plain, safe
from primero_cli._terminal.progress import without_progress

if TYPE_CHECKING:
    from rich.console import Console


SAVED = Event()  # Set once the command has changed the log.


def at_terminal() -> bool:
    return sys.stdout.isatty()


def interactive() -> bool:
    capable = os.environ.get("TERM") != "dumb"
    return capable and at_terminal() and sys.stdin is not None and sys.stdin.isatty()


def write(texts: Iterable[str]) -> None:
    """Prints on standard output, clear of the line of progress."""
    if not at_terminal():
        sys.stdout.writelines(texts)
        return
    for text in texts:
        with without_progress():
            sys.stdout.write(text)  # Only `write` is translated for the classic Windows console.


def show(lines: Iterable[Line]) -> None:
    """Prints lines: styled and wrapped at a terminal, and plain in a pipe."""
    if at_terminal():
        write(row + "\n" for row in rendered(lines, _console().width))
    else:
        write(plain(line).rstrip() + "\n" for line in lines)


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
    write([json_text(value) + "\n"])


def tell(message: str) -> None:
    """Prints on standard error."""
    with suppress(OSError):
        sys.stdout.flush()
    with without_progress():
        print(safe(message), file=sys.stderr, flush=True)


def warn(message: str) -> None:
    tell(f"warning: {message}")


def complain(message: str) -> None:
    located = re.match(r".*:\d+:\d+: ", message)
    tell(message if located else f"primero: {message}")


def print_rows(form: str, columns: Sequence[str], rows: Rows) -> None:
    lines = FORMATS[form](columns, rows)
    if at_terminal():
        lines = map(safe, lines) if form != "table" else (isolated(safe(line)) for line in lines)
    write(line + "\n" for line in lines)


def ask(question: str) -> str:
    with without_progress():
        return str(typer.prompt(safe(question)))


def confirm(question: str, default: bool) -> bool:
    with without_progress():
        return typer.confirm(question, default=default)
