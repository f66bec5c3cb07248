"""Everything that is printed goes through here, so that a user's text stays text."""

import os
import re
import sys
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TypeAlias, TypeVar

import msgspec

if TYPE_CHECKING:
    from rich.console import Console

# Plain text, or pieces of text each with a style of rich's.
Line: TypeAlias = str | list[tuple[str, str]]

_BEYOND_ASCII = "\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069"
_CONTROLS = re.compile(f"[\x00-\x09\x0b-\x1f{_BEYOND_ASCII}]")
_CONTROLS_IN_JSON = re.compile(f"[{_BEYOND_ASCII}]")
_SECONDS_BEFORE_PROGRESS = 0.5
T = TypeVar("T")
_encode = msgspec.json.Encoder(enc_hook=str, decimal_format="number").encode
_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_RUNS = rf"((?<=Note: )(?=.*{_LETTER}).*|{_LETTER}+(?:[ \u200c'\"-]{_LETTER}+)*)"


def safe(text: str) -> str:
    """Spells out the characters that would steer a terminal."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def at_terminal() -> bool:
    return sys.stdout.isatty()


def interactive() -> bool:
    capable = os.environ.get("TERM") != "dumb"
    return capable and at_terminal() and sys.stdin is not None and sys.stdin.isatty()


def plain(line: Line) -> str:
    return safe(line if isinstance(line, str) else "".join(text for _, text in line))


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


def json_text(value: object) -> str:
    text = _encode(value).decode()
    if text.isascii() and "\x7f" not in text:
        return text
    return _CONTROLS_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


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


def counting(hands: Iterable[T], advance: Callable[[int], None]) -> Iterator[T]:
    for hand in hands:
        yield hand
        advance(1)


def with_progress(doing: str, hands: Iterable[T], wanted: bool = True) -> Iterator[T]:
    with progress(doing, wanted) as advance:
        yield from counting(hands, advance)


def with_runs(text: str, before: str, after: str, names: Collection[str] = ()) -> str:
    """Puts these round each right-to-left name or coin, and round the whole of such a note."""
    if text.isascii():
        return text
    whole = (name for name in names if name in text and re.search(_LETTER, name))
    pattern = "".join(f"{re.escape(name)}|" for name in sorted(whole, key=len, reverse=True))
    return re.sub(f"(?s){pattern}{_RUNS}", lambda run: f"{before}{run[0]}{after}", text)


def isolated(text: str, names: Collection[str] = ()) -> str:
    """Marks off right-to-left text, so that a terminal keeps the line in order."""
    return with_runs(text, "\u2068", "\u2069", names)
