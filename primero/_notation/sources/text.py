"""Turns bytes into lines as they arrive, and keeps those lines within the limit."""

from codecs import iterdecode
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from itertools import chain, islice, takewhile, tee
from math import inf
from typing import Protocol, TypeAlias

from primero._game.syntax import MAX_LINE, UnreadableError

Warn: TypeAlias = Callable[[str], None]
_CHUNK = 1 << 16
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_NOT_TEXT = "This is binary data, or damaged text."
_LINE_ENDS = ("\r\n", "\r", "\u2028", "\u2029", "\x85", "\x0b", "\x0c")


class ByteSource(Protocol):
    def read1(self, size: int, /) -> bytes: ...


def blocks_of(source: ByteSource, longest: int = _CHUNK) -> Iterator[bytes]:
    """Yields the bytes as soon as they hold a line break, and cuts them after the last."""
    held = bytearray()
    while chunk := source.read1(_CHUNK):
        end = max(chunk.rfind(b"\n"), chunk.rfind(b"\r")) + 1
        end = end and len(chunk) - len(chunk[end:].lstrip(b"\0"))  # The rest of a UTF-16 break.
        if end or len(held) >= longest:
            yield bytes(held) + chunk[:end]
            held.clear()
        held += chunk[end:]
    if held:
        yield bytes(held)


def decoded(blocks: Iterable[bytes], warn: Warn) -> Iterator[str]:
    """Decodes UTF-8, UTF-16, UTF-32 or Windows-1252."""
    rest, warned = iter(blocks), False
    for block in rest:
        if block.isascii() and 0 not in block:  # This spares the import.
            yield block.decode()
            continue
        from charset_normalizer import from_bytes

        is_wide = 0 in block
        sample = block[: len(block) // 4 * 4] if is_wide else block
        tried = _WIDE if is_wide else ["utf_8", "cp1252"]
        fitting = from_bytes(sample, cp_isolation=tried, threshold=inf)
        # It takes some UTF-8, such as an iPhone's chat, for Windows-1252, which always fits.
        found = min(fitting, key=lambda one: one.encoding == "cp1252", default=None)
        if found is None or ("\n" not in str(found) and sample.count(b"\n") > 1):
            raise UnreadableError(_NOT_TEXT)
        if found.encoding == "cp1252" and not warned:
            warned = True
            warn("this is not UTF-8, so it is read as Windows-1252.")
        try:  # A wide encoding holds to the end, since its blocks may end in mid-character.
            yield from iterdecode(chain([block], rest if is_wide else ()), found.encoding)
        except UnicodeError:
            raise UnreadableError(_NOT_TEXT) from None


def lines_of(texts: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(_runs_of_lines(texts))


def _runs_of_lines(texts: Iterable[str]) -> Iterator[list[str]]:
    tail, after_return = "", False
    for text in texts:
        *lines, tail = split_lines(tail + text.removeprefix("\n" if after_return else ""))
        if "\0" in text:
            raise UnreadableError(_NOT_TEXT)
        after_return = text.endswith("\r")
        if max(map(len, [*lines, tail])) > MAX_LINE:
            yield list(takewhile(lambda line: len(line) <= MAX_LINE, lines))
            raise too_long()
        yield lines
    yield [tail] if tail else []


def decode_lines(source: ByteSource, warn: Warn) -> Iterator[str]:
    """Yields each line as soon as it has arrived. Raises UnreadableError if it cannot go on."""
    return lines_of(decoded(blocks_of(source), warn))


def split_lines(text: str) -> list[str]:
    for line_end in _LINE_ENDS:
        if line_end[0] in text:
            text = text.replace(line_end, "\n")
    return text.split("\n")


def too_long() -> UnreadableError:
    return UnreadableError(f"This line is longer than the limit of {MAX_LINE:,} characters.")


class Lookahead:
    """Numbered lines, of which the coming ones can be seen early."""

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
