"""Turns bytes in any common encoding into lines, holding only a chunk at a time."""

import codecs
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Protocol

from primero._syntax import MAX_LINE, UnreadableError

_CHUNK = 1 << 16
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ZIP = b"PK\x03\x04"
_OTHER_FORMATS = {
    b"%PDF-": "a PDF",
    b"\x89PNG": "a PNG picture",
    b"\xff\xd8\xff": "a JPEG picture",
    b"GIF87a": "a GIF picture",
    b"GIF89a": "a GIF picture",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"{\\rtf": "rich text (RTF)",
    b"\x1f\x8b": "a gzip archive",
    b'{"format":': "a backup of a log, which only `primero import` and `primero merge` take",
}
_LINE_ENDS = ("\r\n", "\r", "\u2028", "\u2029", "\x85", "\x0b", "\x0c")
# What the surrogateescape handler makes of each byte that is not UTF-8.
_WINDOWS_1252 = {0xDC00 + b: bytes([b]).decode("cp1252", "replace") for b in range(0x80, 0x100)}


class ByteSource(Protocol):
    def read1(self, size: int, /) -> bytes: ...


def decode_lines(source: ByteSource, warn: Callable[[str], None]) -> Iterator[str]:
    """Yields each line as soon as it has arrived. Raises UnreadableError if it cannot go on."""
    return chain.from_iterable(_runs_of_lines(source, warn))


def _runs_of_lines(source: ByteSource, warn: Callable[[str], None]) -> Iterator[Iterable[str]]:
    chunk = source.read1(_CHUNK)
    while 0 < len(chunk) < 12 and b"\n" not in chunk and (more := source.read1(_CHUNK)):
        chunk += more
    if chunk.startswith(_ZIP):
        from primero._notation.word_files import word_lines

        yield word_lines(chain([chunk], iter(partial(source.read1, _CHUNK), b"")))
    else:
        yield from _text_lines(chunk, source, warn)


def _text_lines(
    chunk: bytes, source: ByteSource, warn: Callable[[str], None]
) -> Iterator[Iterable[str]]:
    encoding = _encoding(chunk)
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    tail, after_return, warned = "", False, False
    while True:
        text = decoder.decode(chunk, final=not chunk)
        if text:
            text, after_return = (
                text.removeprefix("\n" if after_return else ""),
                text.endswith("\r"),
            )
        if not text.isascii() and _has_stray_bytes(text):
            if not warned and "\0" not in text:
                warn("this is not UTF-8, so it is read as Windows-1252.")
            text, warned = text.translate(_WINDOWS_1252), True
        *lines, tail = split_lines(tail + text)
        if "\0" in text or (encoding != "utf-8" and "\ufffd" in text):
            yield _up_to_damage([*lines, tail], encoding)
            return
        yield lines
        if len(tail) > MAX_LINE:
            raise too_long()
        if not chunk:
            break
        chunk = source.read1(_CHUNK)
    if tail:
        yield [tail]


def split_lines(text: str) -> list[str]:
    for line_end in _LINE_ENDS:
        if line_end[0] in text:
            text = text.replace(line_end, "\n")
    return text.split("\n")


def too_long() -> UnreadableError:
    return UnreadableError(f"This line is longer than the limit of {MAX_LINE:,} characters.")


def _has_stray_bytes(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return True
    return False


def _up_to_damage(lines: list[str], encoding: str) -> Iterator[str]:
    for line in lines:
        if "\0" in line:
            raise UnreadableError("This is binary data, not text.", line.index("\0"))
        if "\ufffd" in line and encoding != "utf-8":
            raise UnreadableError(f"The {encoding.upper()} text is damaged.", line.index("\ufffd"))
        yield line


def is_duckdb(head: bytes) -> bool:
    return head[8:12] == b"DUCK"


def marked_encoding(head: bytes) -> str | None:
    return next((encoding for mark, encoding in _MARKS if head.startswith(mark)), None)


def _encoding(head: bytes) -> str:
    if encoding := marked_encoding(head):
        return encoding
    for mark, name in _OTHER_FORMATS.items():
        if head.startswith(mark):
            raise UnreadableError(f"This is {name}, not hands in plain text.")
    if is_duckdb(head):
        raise UnreadableError(
            "This is a log, not hands in plain text. Name it with --db, or use `merge`."
        )
    even, odd = head[0:400:2].count(0), head[1:400:2].count(0)
    if max(even, odd) > 8 * min(even, odd) and max(even, odd) * 8 > len(head[:400]):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"
