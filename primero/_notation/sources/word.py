"""Gives the lines of a Word document, and makes sure that mammoth has dropped none of its text."""

import re
from io import BytesIO
from xml.etree.ElementTree import Element, fromstring, tostring
from zipfile import ZipFile

import mammoth

from primero._game.syntax import UnreadableError, squeezed
from primero._notation.sources.html_page import html_lines, warn_of_play_in
from primero._notation.sources.text import Warn

_MARKS = rb"<w:(?:strike|dstrike|vanish)\b"
_STYLE = re.compile(rb'<w:style\b[^<>]*w:styleId="([\w-]+)"')
_BODY = re.compile(r"word/document\d*\.xml")
_MARGINS = re.compile(r"word/(?:header|footer|footnotes|endnotes|comments|diagrams/data)\d*\.xml")
# Elements that mammoth would drop, each with one that it reads in the way that Word shows it.
_READ_AS = {
    "fldSimple": "smartTag",
    "dir": "smartTag",
    "bdo": "smartTag",
    "cr": "br",
    "ptab": "tab",
}
_DELETED = ("del", "moveFrom")
_TEXT_ELSEWHERE = ("altChunk", "subDoc", "ddList")
_BOXES = ("☐", "☑", "☒")  # mammoth makes a checkbox of these.
_TAG = re.compile("\ufdd0([0-9]+)\ufdd1")  # Noncharacters, which no document holds.
_UNKNOWN_SYMBOL = re.compile(r"w:sym element .* char (\w+)")


def word_lines(parts: dict[str, bytes], warn: Warn) -> list[str]:
    """Makes a line of each paragraph and each row of a table. `parts` are the file's, unzipped."""
    # mammoth keeps hidden and doubly struck text, so they are handed to it as struck once.
    parts = {name: _struck_once(xml) for name, xml in parts.items()}
    pieces, file = _Pieces(), BytesIO()
    with ZipFile(file, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, pieces.tagged(xml) if _BODY.fullmatch(name) else xml)
    converted = mammoth.convert_to_html(
        file,
        style_map=_style_map(parts.get("word/styles.xml", b"")),
        convert_image=lambda _: [],
        ignore_empty_paragraphs=False,
        include_embedded_style_map=False,
    )
    pieces.refuse_if_dropped(converted.value, [message.message for message in converted.messages])
    for name in filter(_MARGINS.fullmatch, parts):
        warn_of_play_in(parts[name], "a footnote, a comment, a diagram or a margin", warn)
    body = re.split('<ol><li id="(?:foot|end)note-', converted.value)[0]
    return html_lines(_TAG.sub("", body), warn)


def _style_map(styles: bytes) -> str:
    rules = ["p.Title => h1:fresh", "p[style-name='Title'] => h1:fresh"]
    for style in styles.split(b"</w:style>"):
        if b"<w:strike" in style and (name := _STYLE.search(style)):
            rules += [f"r.{name[1].decode()} => s", f"p.{name[1].decode()} => p:fresh > s"]
    return "\n".join(rules)


def _struck_once(xml: bytes) -> bytes:
    xml = re.sub(_MARKS + rb' w:val="(?:0|false|off)" ?/>', b"", xml)
    return re.sub(_MARKS + rb"(?=[^<>]{0,30}/>)", b"<w:strike", xml)


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


class _Pieces:
    """Numbers each piece of text on its way into mammoth, which drops some without a message."""

    def __init__(self) -> None:
        self._paragraphs: list[Element] = []
        self._places: list[int] = []  # The paragraph of each piece, from 1.
        self._symbols: dict[str, int] = {}  # The first paragraph of each, by its code.

    def tagged(self, xml: bytes) -> bytes:
        root = fromstring(xml)
        self._tag(root)
        written: bytes = tostring(root, "utf-8")
        return written

    def _tag(self, element: Element) -> None:
        name, text = _name(element), element.text or ""
        if name == "p":
            self._paragraphs.append(element)
        elif name == "br":
            element.attrib.clear()  # A new page or column is a new line too.
        elif name == "sym":
            self._symbols |= dict.fromkeys(element.attrib.values(), len(self._paragraphs))
        elif name in _READ_AS:
            element.tag = element.tag.removesuffix(name) + _READ_AS[name]
        elif name in _TEXT_ELSEWHERE or (name == "t" and text.strip() not in ("", *_BOXES)):
            element.text = f"{text}\ufdd0{len(self._places)}\ufdd1"
            self._places.append(len(self._paragraphs))
        fallbacks = [child for child in element if _name(child) == "Fallback" and len(child)]
        for child in fallbacks or element:  # Of two forms of one thing, mammoth takes that one.
            if _name(child) not in _DELETED:
                self._tag(child)

    def refuse_if_dropped(self, html: str, messages: list[str]) -> None:
        kept = set(map(int, _TAG.findall(html)))
        lost = [place for piece, place in enumerate(self._places) if piece not in kept]
        symbols = filter(None, map(_UNKNOWN_SYMBOL.search, messages))
        lost += [self._symbols[found[1]] for found in symbols if found[1] in self._symbols]
        if lost:
            place = max(1, min(lost))
            words = "".join(
                text for one in self._paragraphs[place - 1 : place] for text in one.itertext()
            )
            raise UnreadableError(
                f"Paragraph {place} ('{squeezed(_TAG.sub('', words))[:60]}') has an equation, a "
                "shape or the like, whose text cannot be read. Type that as ordinary text."
            )
