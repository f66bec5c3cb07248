"""Gives the lines of a page of HTML, such as a mail or what mammoth makes of a Word document."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser

from primero._game.syntax import UnreadableError, squeezed
from primero._notation.lines import subject_of
from primero._notation.sources.sheets import MOST_COLUMNS, Tables
from primero._notation.sources.text import Warn

_BLOCKS = {"p", "div", "li", "pre", "blockquote", "hr", *(f"h{level}" for level in range(1, 7))}
_UNSEEN = {"head", "style", "script", "title"}
_STRUCK = {"s", "strike", "del"}


def html_lines(html: str, warn: Warn) -> list[str]:
    page = _Page(warn)
    page.feed(html)
    page.close()
    page.handle_endtag("table")
    page.handle_endtag("p")
    return page.lines


class _Page(HTMLParser):
    def __init__(self, warn: Warn) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._warn, self._tables = warn, Tables()
        self._pieces: list[str] = []
        self._left_out: list[str] = []
        self._leaving: list[str] = []  # The tag that began what is left out, once for each depth.
        self._cells: list[list[tuple[str, int, int]]] = []  # With the columns and rows they span.
        self._spans = 1, 1
        self._tables_open = self._quotes = 0
        self._keeps_breaks = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        is_struck = tag in _STRUCK or "line-through" in given.get("style", "")
        if self._leaving or (tag != "br" and (is_struck or tag in (*_UNSEEN, "sup"))):
            self._leaving += [tag] * (tag in self._leaving or not self._leaving)
            return
        self._break(tag)
        self._tables_open += tag == "table"
        self._quotes += tag == "blockquote"
        self._keeps_breaks |= tag == "pre"
        if self._tables_open == 1 and tag == "tr":
            self._cells.append([])
        elif self._tables_open == 1 and tag in ("td", "th"):
            self._pieces = []
            self._spans = _span(given.get("colspan")), _span(given.get("rowspan"))

    def handle_endtag(self, tag: str) -> None:
        if self._leaving:
            if tag == self._leaving[-1] and self._leaving.pop() and not self._leaving:
                self._tell_what_is_left_out(tag)
            return
        if self._tables_open == 1 and tag in ("td", "th") and self._cells:
            self._cells[-1].append(("".join(self._pieces).strip(), *self._spans))
            self._pieces = []
        elif self._tables_open == 1 and tag == "table":
            self.lines += self._tables.lines(_grid(self._cells))
            self._cells, self._pieces = [], []
        elif re.fullmatch("h[1-6]", tag) and not self._tables_open and any(self._pieces):
            self._pieces[:0] = [] if re.match(r" *\w+ *:", "".join(self._pieces)) else ["## "]
        self._break(tag, even_if_empty=tag == "p")
        self._tables_open = max(0, self._tables_open - (tag == "table"))
        self._quotes = max(0, self._quotes - (tag == "blockquote"))
        self._keeps_breaks &= tag != "pre"

    def handle_data(self, data: str) -> None:
        text = data if self._keeps_breaks else re.sub(r"\r?\n", " ", data)
        (self._left_out if self._leaving else self._pieces).append(text)

    def _tell_what_is_left_out(self, tag: str) -> None:
        text, self._left_out = squeezed("".join(self._left_out)), []
        if tag not in _UNSEEN and text not in ("", "st", "nd", "rd", "th"):
            how = "raised" if tag == "sup" else "struck through or hidden"
            self._warn(f"left out '{text[:60]}' at line {len(self.lines) + 1}, which is {how}.")

    def _break(self, tag: str, even_if_empty: bool = False) -> None:
        if self._tables_open:
            self._pieces += ["\n"] * (tag in (*_BLOCKS, "br", "tr")) + [" "] * (tag == "td")
        elif tag in (*_BLOCKS, "br", "table"):
            text, self._pieces = "".join(self._pieces), []
            if text.strip() or even_if_empty:
                self.lines += ["> " * self._quotes + line for line in text.splitlines() or [""]]


def _span(written: str | None) -> int:
    return max(1, int(written[:6])) if written and written.isdecimal() else 1


def _grid(rows: list[list[tuple[str, int, int]]]) -> Iterator[list[str]]:
    """Repeats a cell that is merged down, and leaves blanks after one that is merged across."""
    above: dict[int, tuple[list[str], int]] = {}
    for number, cells in enumerate(rows):
        row: list[str] = []
        for text, across, down in [*cells, ("", 0, 1)]:
            while len(row) in above and above[len(row)][1] > number:
                row += above[len(row)][0]
            if len(row) + across > MOST_COLUMNS:
                raise UnreadableError(f"A table may have at most {MOST_COLUMNS} columns.")
            if across:
                above[len(row)] = [text] + [""] * (across - 1), number + down
                row += above[len(row)][0]
        yield row


def warn_of_play_in(xml: bytes, place: str, warn: Warn) -> None:
    """Names each line of play in a part of an office document that is not read."""
    for paragraph in re.split("</[aw]:p>", xml.decode(errors="replace")):
        if subject_of(text := squeezed(re.sub("<[^<>]*>", "", paragraph))):
            warn(f"left out '{text[:60]}', which is in {place}.")
