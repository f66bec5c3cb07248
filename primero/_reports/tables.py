"""Rows as a table, CSV, JSON or Markdown. Every format streams, and none cuts a value short."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain, islice
from typing import Any, TypeAlias

from primero._reports.text import json_text, safe

Rows: TypeAlias = Iterable[Sequence[Any]]
_ROWS_THAT_SET_WIDTHS = 1_000
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&~]")


def width(text: str) -> int:
    """Measures safe text in a terminal's cells."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(0, wcswidth(text))


def padded(text: str, to: int, right: bool = False) -> str:
    gap = " " * (to - width(text))
    return gap + text if right else text + gap


def cell_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, list | tuple):
        return ", ".join(map(cell_text, value))
    if isinstance(value, bool):
        return "true" if value else "false"
    return json_text(value) if isinstance(value, dict) else str(value)


def _one_line(value: object) -> str:
    return safe(cell_text(value)).replace("\n", " ↵ ")


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _is_figure(value: object) -> bool:
    return _is_number(value) or (isinstance(value, str) and value.endswith("%"))


def table(columns: Sequence[str], rows: Rows) -> Iterator[str]:
    rest = iter(rows)
    first = list(islice(rest, _ROWS_THAT_SET_WIDTHS))
    places = range(len(columns))
    widths = [max(width(_one_line(row[i])) for row in (columns, *first)) for i in places]
    right = [any(_is_figure(row[i]) for row in first) for i in places]
    # A plan or other text of several lines is unreadable on one.
    if len(first) == 1 and "\n" in cell_text(first[0][-1]) and columns[-1] == "explain_value":
        yield from safe(first[0][-1]).splitlines()
        return
    for row in chain([columns, ["-" * size for size in widths]], first, rest):
        yield "  ".join([padded(_one_line(row[i]), widths[i], right[i]) for i in places]).rstrip()


def _markdown(columns: Sequence[str], rows: Rows) -> Iterator[str]:
    def line(row: Sequence[Any]) -> str:
        return "| " + " | ".join(_MARKDOWN.sub(r"\\\g<0>", _one_line(v)) for v in row) + " |"

    yield line(columns)
    yield "|" + " --- |" * len(columns)
    yield from map(line, rows)


def _csv_cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running a text as a formula."""
    if value is None or type(value) is int:
        return value
    text = cell_text(value)
    return "'" + text if _FORMULA.match(text) and not _is_number(value) else text


def _csv(columns: Sequence[str], rows: Rows) -> Iterator[str]:
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    for row in chain([columns], rows):
        writer.writerow(map(_csv_cell, row))
        yield buffer.getvalue().removesuffix("\r\n")
        buffer.seek(0)
        buffer.truncate()


def _jsonl(columns: Sequence[str], rows: Rows) -> Iterator[str]:
    keys: list[str] = []
    for column in columns:  # Two columns may have one name, and two keys may not.
        while column in keys:
            column += "_"
        keys.append(column)
    return (json_text(dict(zip(keys, map(_with_text_keys, row), strict=True))) for row in rows)


def _with_text_keys(value: object) -> object:
    if isinstance(value, dict):
        return {cell_text(key): _with_text_keys(item) for key, item in value.items()}
    return [_with_text_keys(item) for item in value] if isinstance(value, list) else value


def _json(columns: Sequence[str], rows: Rows) -> Iterator[str]:
    last = "["
    for line in _jsonl(columns, rows):
        yield last + ("," if last != "[" else "")
        last = line
    yield from ["[]"] if last == "[" else [last, "]"]


def _lines(_: Sequence[str], rows: Rows) -> Iterator[str]:
    return ("\t".join(map(_one_line, row)) for row in rows)


FORMATS: dict[str, Callable[[Sequence[str], Rows], Iterator[str]]] = {
    "table": table,
    "csv": _csv,
    "json": _json,
    "jsonl": _jsonl,
    "markdown": _markdown,
    "lines": _lines,
}
