"""Builds HTML in which every text is escaped, and the frame of a page."""

import html
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from typing import TypeAlias

from primero_cli._output import safe, with_runs

ASSETS = files(__package__) / "assets"


class Markup(str):
    """Text that is HTML already."""

    __slots__ = ()


Content: TypeAlias = "str | int | Iterable[Content] | None"


def joined(*children: Content) -> Markup:
    return Markup("".join(map(_html, children)))


def _html(child: Content) -> str:
    if isinstance(child, Markup):
        return child
    if isinstance(child, str):
        return with_runs(escape(safe(child), quote=False), "<bdi>", "</bdi>")
    return "" if child is None else str(child) if isinstance(child, int) else joined(*child)


def tag(selector: str, *children: Content, **attributes: object) -> Markup:
    """Builds an element from a name and classes, as in `td.number`. `_` in attributes is `-`."""
    name, *classes = selector.split(".")
    given = {"class": " ".join(filter(None, classes)) or None} | attributes
    written = "".join(
        f' {key.replace("_", "-")}="{escape(safe(str(value)))}"'
        for key, value in given.items()
        if value is not None
    )
    return Markup(f"<{name}{written}>{joined(*children)}</{name}>")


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
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta name="color-scheme" content="light dark"><link rel="icon" href="data:,">'
        f"{tag('title', Markup(html.escape(safe(title))))}{joined(head)}</head>"
        f"{tag('body', tag('header', tag('h1', title), id='bar'), tag('main', body), scripts)}"
        "</html>\n"
    )
