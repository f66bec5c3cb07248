"""Builds HTML in which every text is escaped, and the frame of a page."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from html import escape
from importlib.resources import files
from typing import TypeAlias

from primero._reports.text import isolated, safe

ASSETS = files(__package__) / "assets"


_NAMES = ContextVar[frozenset[str]]("names", default=frozenset())
_ISOLATES = {0x2068: "<bdi>", 0x2069: "</bdi>"}
_SUITS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
# "As" and "Ah" may be words, where a sentence begins.
_CARD = re.compile(r"(?<![\w'’/])(?!(?:^|(?<=\. ))A[sh] [a-z])(10|[A2-9TJQK?])([cdhs])(?![\w'’/])")


class Markup(str):
    """Text that is HTML already."""

    __slots__ = ()


Content: TypeAlias = "str | int | Iterable[Content] | None"


@contextmanager
def among(names: Iterable[str]) -> Iterator[None]:
    """Tells the markup that is built inside it who the players are, so that no name is split."""
    token = _NAMES.set(frozenset(names))
    try:
        yield
    finally:
        _NAMES.reset(token)


def with_suits(text: str) -> str:
    """Writes each card of a sentence with its suit's sign, which a script then draws."""

    def signed_card(found: re.Match[str]) -> str:
        names = " ".join(_NAMES.get()).split()
        return found[0] if found[0] in names else found[1].replace("T", "10") + _SUITS[found[2]]

    return _CARD.sub(signed_card, text)


def joined(*children: Content) -> Markup:
    return Markup("".join(map(_html, children)))


def _html(child: Content) -> str:
    if isinstance(child, Markup):
        return child
    if isinstance(child, str):
        return _escaped(child, _NAMES.get())
    return "" if child is None else str(child) if isinstance(child, int) else joined(*child)


def tag(selector: str, *children: Content, **attributes: object) -> Markup:
    """Builds an element from a name and classes, as in `td.number`. `_` in attributes is `-`."""
    name, start = _start_of(selector)
    for key, value in attributes.items():
        if value is not None:
            start += f' {key.replace("_", "-")}="{escape(safe(str(value)))}"'
    return Markup(f"{start}>{''.join(map(_html, children))}</{name}>")


@lru_cache(maxsize=256)
def _start_of(selector: str) -> tuple[str, str]:
    name, *classes = selector.split(".")
    looks = escape(" ".join(filter(None, classes)))
    return name, f'<{name} class="{looks}"' if looks else f"<{name}"


@lru_cache(maxsize=4096)
def _escaped(text: str, names: frozenset[str]) -> str:
    return escape(isolated(safe(text), names), quote=False).translate(_ISOLATES)


def panel(heading: str, *children: Content, looks: str = "") -> Markup:
    return tag(f"section.panel.{looks}", tag("h2", heading), *children)


def table(selector: str, headings: Iterable[str], rows: Iterable[Sequence[Content]]) -> Markup:
    """Builds a table, each row headed by its first cell. A ready `<td>` or `<th>` is kept."""

    def cell(name: str, content: Content) -> Markup:
        is_cell = isinstance(content, Markup) and content.startswith(("<td", "<th"))
        return joined(content) if is_cell else tag(name, "–" if content is None else content)

    head = tag("thead", tag("tr", (cell("th", heading) for heading in headings)))
    body = (tag("tr", cell("th", row[0]), (cell("td", one) for one in row[1:])) for row in rows)
    return tag(f"table.{selector}", head, tag("tbody", body))


def signed(amount: int) -> Markup:
    return tag(
        f"td.{'gain' if amount > 0 else 'loss' if amount else ''}", f"{amount:+}" if amount else "0"
    )


def items(selector: str, lines: Iterable[Content]) -> Markup:
    return tag(f"ul.{selector}", (tag("li", line) for line in lines))


def with_breaks(line: str) -> str:
    """Turns each ↵ in a line of the notation into a real line break."""
    return line.replace(" ↵ ", "\n")


def document(title: str, head: Content, body: Content, scripts: Content) -> str:
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">'
        '<meta name="color-scheme" content="light dark"><link rel="icon" href="data:,">'
        f"{tag('title', Markup(html.escape(safe(title))))}{joined(head)}</head>"
        f"{tag('body', tag('header', tag('h1', title), id='bar'), tag('main', body), scripts)}"
        "</html>\n"
    )
