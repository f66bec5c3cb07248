"""The lines of a Word document."""

import re
import zlib
from collections.abc import Iterable, Iterator
from io import BytesIO
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from primero._syntax import UnreadableError

MAX_MEGABYTES = 20  # Of the document's text and its markup, unzipped.
_MAX_FILE_MEGABYTES = 200
_PART = "word/document.xml"
_LEFT_OUT = ("del", "moveFrom", "Fallback", "pPrChange", "tabs")
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SYMBOL_FONT_SUITS = {"F0A7": "♣", "F0A8": "♦", "F0A9": "♥", "F0AA": "♠"}


def word_lines(chunks: Iterable[bytes]) -> Iterator[str]:
    """A paragraph or a row of a table is a line, and a heading is marked as in Markdown."""
    document = _Document()
    parser = expat.ParserCreate(namespace_separator=" ")
    parser.StartElementHandler, parser.EndElementHandler = document.start, document.end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = document.text, _no_doctype
    try:
        parser.Parse(_unzipped(chunks), True)
    except (
        expat.ExpatError,
        BadZipFile,
        zlib.error,
        EOFError,
        RuntimeError,
        ValueError,
        LookupError,
    ):
        raise UnreadableError("This zip archive is damaged, or is no Word document.") from None
    yield from document.lines


def _no_doctype(*_: object) -> None:
    raise ValueError  # Word writes none, and its entities could grow without limit.


def _unzipped(chunks: Iterable[bytes]) -> bytes:
    file = BytesIO()
    for chunk in chunks:
        if file.write(chunk) and file.tell() > _MAX_FILE_MEGABYTES << 20:
            raise UnreadableError(f"A Word document may have at most {_MAX_FILE_MEGABYTES} MB.")
    with ZipFile(file) as archive:
        if _PART not in archive.namelist():
            raise UnreadableError(
                "This is a zip archive or an office document, but no .docx. Save it as text or CSV."
            )
        if archive.getinfo(_PART).file_size > MAX_MEGABYTES << 20:
            raise UnreadableError(
                f"This Word document unzips to more than the limit of {MAX_MEGABYTES} MB. "
                "Save it as plain text."
            )
        with archive.open(_PART) as part:
            return part.read(MAX_MEGABYTES << 20)


class _Document:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._pieces: list[str] = []
        self._left_out = self._rows = 0
        self._in_text = self._is_heading = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(" ")[2]
        values = {key.rpartition(" ")[2]: value for key, value in attributes.items()}
        self._left_out += name in _LEFT_OUT
        if self._left_out:
            return
        self._rows += name == "tr"
        self._in_text = name == "t"
        self._is_heading |= name == "pStyle" and values.get("val", "").lower().startswith(
            ("heading", "title")
        )
        if name == "sym":
            self._pieces.append(_SYMBOL_FONT_SUITS.get(values.get("char", "").upper(), " "))
        elif name in _CHARACTERS:
            self._pieces.append(_CHARACTERS[name])

    def text(self, characters: str) -> None:
        if self._in_text and not self._left_out:
            self._pieces.append(characters)

    def end(self, tag: str) -> None:
        name, self._in_text = tag.rpartition(" ")[2], False
        if self._left_out:
            self._left_out -= name in _LEFT_OUT
        elif name == "tc":
            self._pieces[-1:] = ["\t"]  # For the end of its last paragraph.
        elif name == "p" and self._rows:
            self._pieces.append("\n")
        elif name in ("p", "tr"):
            self._rows -= name == "tr"
            text = "".join(self._pieces)
            self.lines += (
                f"## {text}"
                if self._is_heading and not self._rows and not re.match(r" *\w+ *:", text)
                else text
            ).splitlines() or [""]
            self._pieces, self._is_heading = [], False
