"""Gives the lines of each sheet of an Excel workbook."""

import datetime
import re
import warnings
from collections.abc import Iterator
from io import BytesIO
from typing import Any
from xml.etree.ElementTree import SubElement, fromstring, tostring
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter, range_boundaries

from primero._game.syntax import UnreadableError
from primero._notation.lines import subject_of
from primero._notation.sources.html_page import warn_of_play_in
from primero._notation.sources.sheets import MOST_COLUMNS, Tables, is_a_sum, may_hold_hands
from primero._notation.sources.text import Warn

_MOST_CELLS_IN_RANGES = 200_000  # openpyxl makes an object for each of them.
_LAST_ROW = 250_000
_DIGITS_THAT_EXCEL_SHOWS = 15
_NO_RESULT = "(a formula with no value)"
_STRICT = b"purl.oclc.org/ooxml/spreadsheetml"
_RECKON_ON_OPENING = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
_RANGE = re.compile(rb"<(?:\w+:)?(?:mergeCell|hyperlink)\b[^<>]{0,200}?ref=[\"']([^\"'<>]{1,40})")


def sheets_of(parts: dict[str, bytes], warn: Warn) -> Iterator[tuple[str, list[str]]]:
    """Yields each sheet's name and lines. `parts` are the workbook's, unzipped."""
    _check(parts)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # They are about saving the workbook again.
        book = load_workbook(
            _with_missing_results_marked(parts), data_only=True, rich_text=True, keep_links=False
        )
    if len(book.sheetnames) < len(fromstring(parts["xl/workbook.xml"]).findall(".//{*}sheet")):
        raise UnreadableError("A sheet of this workbook is missing or damaged. Save it again.")
    for name, xml in parts.items():
        if re.fullmatch(r"xl/drawings/[^/]*\.xml", name):
            warn_of_play_in(xml, "a text box", warn)
    for sheet in book.worksheets:
        rows = _rows(sheet, warn)
        lines = Tables().lines(rows)
        if sheet.sheet_state == "visible" and (len(book.worksheets) == 1 or may_hold_hands(lines)):
            _refuse_a_missing_result(rows)
            yield sheet.title, lines
        elif rows:
            warn(f"left out the sheet '{sheet.title}', which is hidden or has no hands.")


def _check(parts: dict[str, bytes]) -> None:
    if _STRICT in parts["xl/workbook.xml"]:
        raise UnreadableError(
            "This is a Strict Open XML workbook, which cannot be read. Save it as an ordinary "
            "Excel workbook (.xlsx), or as CSV."
        )
    cells = 0
    for written in _RANGE.findall(b"".join(parts.values())):
        left, top, right, bottom = range_boundaries(written.decode())
        cells += (abs(right - left) + 1) * (abs(bottom - top) + 1)
    if cells > _MOST_CELLS_IN_RANGES:
        raise UnreadableError(f"At most {_MOST_CELLS_IN_RANGES:,} cells may be merged or linked.")


def _with_missing_results_marked(parts: dict[str, bytes]) -> BytesIO:
    """Zips the parts, with a mark for each formula's missing result: openpyxl gives a blank."""
    # A program that cannot work formulas out stores 0, and asks for that to be done on opening.
    stand_in = "0" if _RECKON_ON_OPENING.search(parts["xl/workbook.xml"]) else None
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for name, xml in parts.items():
            has_formulas = name.startswith("xl/worksheets/") and re.search(rb"<(?:\w+:)?f\b", xml)
            archive.writestr(name, _marked(xml, stand_in) if has_formulas else xml)
    return file


def _marked(xml: bytes, stand_in: str | None) -> bytes:
    sheet = fromstring(xml)
    for cell in sheet.iterfind(".//{*}c[{*}f]"):
        result = cell.findtext("{*}v", cell.findtext("{*}is"))
        if result in (None, stand_in) or not (result or cell.get("t") in ("str", "inlineStr")):
            del cell[:]
            cell.set("t", "str")
            SubElement(cell, cell.tag.removesuffix("c") + "v").text = _NO_RESULT
    marked: bytes = tostring(sheet, "utf-8")
    return marked


def _refuse_a_missing_result(rows: list[list[str]]) -> None:
    for number, row in enumerate(rows, 1):
        if _NO_RESULT in row and not is_a_sum(row):
            cell = f"{get_column_letter(row.index(_NO_RESULT) + 1)}{number}"
            raise UnreadableError(
                f"The formula in cell {cell} has no value yet. Open the workbook in a spreadsheet "
                "program, and save it again."
            )


def _rows(sheet: Any, warn: Warn) -> list[list[str]]:
    texts: dict[int, dict[int, str]] = {}
    # Its public ways through the cells would fill in all the space up to the farthest one.
    for (row, column), cell in sorted(sheet._cells.items()):
        if cell.comment and any(map(subject_of, cell.comment.text.splitlines())):
            warn(f"left out the comment on cell {cell.coordinate}.")
        if text := _text(cell, warn):
            if column > MOST_COLUMNS or row > _LAST_ROW:
                raise UnreadableError(
                    f"Cell {cell.coordinate} of '{sheet.title}' is too far out. A sheet may have "
                    f"{MOST_COLUMNS} columns and {_LAST_ROW:,} rows."
                )
            texts.setdefault(row, {})[column] = text
    for merged in sheet.merged_cells.ranges:
        if text := texts.get(merged.min_row, {}).get(merged.min_col, ""):
            for row in range(merged.min_row, merged.max_row + 1):
                texts.setdefault(row, {})[merged.min_col] = text
    if hidden := [row for row, own in sheet.row_dimensions.items() if own.hidden and row in texts]:
        warn(f"row {hidden[0]} of '{sheet.title}' is hidden. Hidden rows are read too.")
    if columns := [column for column, own in sheet.column_dimensions.items() if own.hidden]:
        warn(f"column {columns[0]} of '{sheet.title}' is hidden. Hidden columns are read too.")
    rows: list[list[str]] = [[]] * max(texts, default=0)
    for row, own in texts.items():
        rows[row - 1] = [own.get(column + 1, "") for column in range(max(own))]
    return rows


def _text(cell: Any, warn: Warn) -> str:
    value: Any = cell.value
    kept = ""
    if cell.data_type == "e":
        value = f"error {value}"  # With its `#` first, it would be taken for a comment.
    elif isinstance(value, datetime.datetime):
        value = value.date() if value.time() == datetime.time() else value.isoformat(" ", "minutes")
    elif isinstance(value, float):
        value = f"{value:.{_DIGITS_THAT_EXCEL_SHOWS}g}"
    for run in value if isinstance(value, list) else [] if value is None else [value]:
        font = getattr(run, "font", None) or cell.font
        if font.strike or font.vertAlign == "superscript":
            warn(f"left out '{str(run)[:60]}' in cell {cell.coordinate}: it is struck or raised.")
        else:
            kept += str(run)
    return kept.replace("_x000D_", "").strip()  # Excel's carriage return, which openpyxl leaves.
