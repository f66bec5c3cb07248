"""Gives the lines of each sheet of an Excel workbook."""

import datetime
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries

from primero._game.syntax import UnreadableError
from primero._notation.lines import subject_of
from primero._notation.sources.sheets import MOST_COLUMNS, Tables, may_hold_hands
from primero._notation.sources.text import Warn

_MOST_CELLS_IN_RANGES = 200_000  # openpyxl makes an object for each of them.
_LAST_ROW = 1 << 20
_RANGE = re.compile(rb"<(?:\w+:)?(?:mergeCell|hyperlink)\b[^<>]{0,200}?ref=[\"']([^\"'<>]{1,40})")
_NEVER_WORKED_OUT = re.compile(rb'<c r="(\w+)"(?![^<>]*t="str")[^<>]*><f>[^<>]*</f>(?!<v>[^<])')


def sheets_of(data: bytes, parts: dict[str, bytes], warn: Warn) -> Iterator[tuple[str, list[str]]]:
    """Yields each sheet's name and lines. `parts` are those of `data`, unzipped."""
    _check(b"".join(parts.values()))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # They are about saving the workbook again.
        book = load_workbook(BytesIO(data), data_only=True, rich_text=True, keep_links=False)
    for sheet in book.worksheets:
        rows = _rows(sheet, warn)
        lines = Tables().lines(rows)
        if sheet.sheet_state == "visible" and (len(book.worksheets) == 1 or may_hold_hands(lines)):
            yield sheet.title, lines
        elif rows:
            warn(f"left out the sheet '{sheet.title}', which is hidden or has no hands.")


def _check(xml: bytes) -> None:
    cells = 0
    for written in _RANGE.findall(xml):
        left, top, right, bottom = range_boundaries(written.decode())
        cells += (abs(right - left) + 1) * (abs(bottom - top) + 1)
    if cells > _MOST_CELLS_IN_RANGES:
        raise UnreadableError(f"At most {_MOST_CELLS_IN_RANGES:,} cells may be merged or linked.")
    if found := _NEVER_WORKED_OUT.search(xml):
        raise UnreadableError(
            f"The formula in cell {found[1].decode()} has no value yet. Open the workbook in a "
            "spreadsheet program, and save it again."
        )


def _rows(sheet: Any, warn: Warn) -> list[list[str]]:
    texts: defaultdict[int, dict[int, str]] = defaultdict(dict)
    # Its public ways through the cells would fill in all the space up to the farthest one.
    for (row, column), cell in sorted(sheet._cells.items()):
        if cell.comment and subject_of(cell.comment.text):
            warn(f"left out the comment on cell {cell.coordinate}.")
        if text := _text(cell, warn):
            if column > MOST_COLUMNS or row > _LAST_ROW:
                raise UnreadableError(f"A sheet may have at most {MOST_COLUMNS} columns.")
            texts[row][column] = text
    for merged in sheet.merged_cells.ranges:
        if text := texts[merged.min_row].get(merged.min_col, ""):
            for row in range(merged.min_row, merged.max_row + 1):
                texts[row][merged.min_col] = text
    if hidden := [row for row, own in sheet.row_dimensions.items() if own.hidden and texts[row]]:
        warn(f"row {hidden[0]} of '{sheet.title}' is hidden. Hidden rows are read too.")
    return [
        [texts[row].get(column + 1, "") for column in range(max(texts[row], default=0))]
        for row in range(1, max(texts, default=0) + 1)
    ]


def _text(cell: Any, warn: Warn) -> str:
    value, kept = cell.value, ""
    if isinstance(value, datetime.datetime):
        value = value.date() if value.time() == datetime.time() else value.isoformat(" ", "minutes")
    elif isinstance(value, float) and value.is_integer():
        value = int(value)
    for run in value if isinstance(value, list) else [] if value is None else [value]:
        font = getattr(run, "font", cell.font)
        if font.strike or font.vertAlign == "superscript":
            warn(f"left out '{str(run)[:60]}' in cell {cell.coordinate}: it is struck or raised.")
        else:
            kept += str(run)
    return kept.strip()
