"""Turns the rows of a spreadsheet, pasted or saved as CSV, into lines of the notation."""

import csv
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from itertools import chain, islice, tee

from primero._english import listed
from primero._forms import REMARKS
from primero._notation.lines import HEADERS, read_label
from primero._syntax import (
    LINE_BREAK,
    Cursor,
    UnreadableError,
    lazy,
    normalised,
    read_cards,
    read_type,
)

_LINES_TO_SNIFF, _MOST_LINES_IN_A_ROW = 200, 50
_SEPARATORS = "\t;,|"
_NAMES = {
    "player": "player name who",
    "action": "action verb move play did does event",
    "amount": "amount coins bet stake chips sum number count",
    "claim": "claim type on claim_type",
    "points": "points pts claim_points",
    "cards": "cards card details detail",
    "discards": "discards discard discarded",
    "draws": "draws draw drew drawn",
    "all in": "all_in allin",
    "Note": "note notes comment comments remark remarks",
    "": "step no n # nr line row turn time",
} | {header: header.lower() for header in HEADERS}
_COLUMNS = {name: column for column, names in _NAMES.items() for name in names.split()}
_VERBS_OF_KINDS = {"deal": "is dealt", "forced-stake": "is forced to stake"}
_MAY_BE_A_HEADING = lazy(
    f"(?:^|[{_SEPARATORS}])\\W*(?:{_NAMES['action'].replace(' ', '|')})\\W*(?:$|[{_SEPARATORS}])",
    re.I,
)
_PLAYERS_IN_CELLS = lazy(
    r'\W?(?:"players *:[^"]*"([\t;,]?)[\t;,]*$|players *:?([\t;,])|players *:.*([;,])\3$)', re.I
)
_REMARK = lazy(r" *(?:# |note *:|ruling *:)", re.IGNORECASE)
_TIME_OF_DAY = lazy(r"[ T]+[0-9]{1,2}:[0-9]{2}.*")
_NO = lazy(r"|no?|non|nein|fa(?:lse|lso|lsch|ux)|0|[-–—☐]", re.IGNORECASE)
_YES = lazy(r"y(?:es)?|s[iì]|ja|oui|true|vero|wahr|vrai|1|[x✓✔☑]|all[ -]?in", re.IGNORECASE)
_RULE_OF_A_TABLE = lazy(r"[-:| ]+")


class Lookahead:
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


def without_cells(lines: Iterable[str], warn: Callable[[int, str], None]) -> Lookahead:
    """The lines with their numbers. They are left as they are unless the first show a sheet."""
    numbered = Lookahead(enumerate(lines, 1))
    first = [line for line in numbered.coming(_LINES_TO_SNIFF) if not _REMARK.match(line)]
    for line in filter(_MAY_BE_A_HEADING.search, first):
        for separator in _SEPARATORS:
            if _is_heading(_cells(line, separator)):
                return Lookahead(_Sheet(separator, warn).lines(numbered))
    for found in filter(None, map(_PLAYERS_IN_CELLS.match, first)):
        if found[2] != "\t" or ":" not in found[0]:
            return Lookahead(_Sheet(found[1] or found[2] or found[3] or ",", warn).lines(numbered))
    return numbered


def _cells(row: str, separator: str) -> list[str]:
    row = row.removeprefix("\ufeff")
    if separator == "|":
        return [cell.strip() for cell in row.split("|")]
    try:
        cells = next(csv.reader([row], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        cells = [row]
    return [normalised(cell).strip() for cell in cells]


def _column(heading: str) -> str | None:
    name = re.sub(r"\(.*", "", heading).strip(" *_:.").lower()
    return _COLUMNS.get(re.sub("[ -]+", "_", name)) if name else ""


def _is_heading(cells: Sequence[str]) -> bool:
    return {"player", "action"} <= set(map(_column, cells))


def _names_a_holding(cell: str) -> bool:
    try:
        return bool(read_type(Cursor(cell)) or read_cards(Cursor(cell))[1:])
    except UnreadableError:
        return True


def _is_a_payment(first: str, second: str) -> bool:
    return first == "Table" and second.lower().startswith(("pays ", "paid "))


def _joined(cells: Iterable[str]) -> str:
    """The cells `5` and `195` must not be read as 5,195, so the reader is left a `|` to refuse."""
    text = ""
    for cell in filter(None, cells):
        would_fuse = text[-1:].isdigit() and re.match("[0-9]{3}", cell)
        text += f" | {cell}" if would_fuse else f" {cell}"
    return text.strip()


class _Sheet:
    def __init__(self, separator: str, warn: Callable[[int, str], None]) -> None:
        self._separator, self._warn = separator, warn
        self._columns: list[str | None] = []
        self._headers: dict[str, str] = {}

    def lines(self, numbered: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
        rows = iter(numbered)
        for number, row in rows:
            for _, more in islice(rows, _MOST_LINES_IN_A_ROW) if self._is_open(row) else ():
                row = f"{row} {LINE_BREAK} {more}"
                if not self._is_open(row):
                    break
            yield from ((number, line) for line in self._lines_of(number, row))

    def _is_open(self, row: str) -> bool:
        """Whether it ends inside a quoted cell, which goes on in the next line."""
        return (
            bool(re.search(f'(?:^|{re.escape(self._separator)})"(?:[^"]|"")*$', row))
            and row.count('"') % 2 == 1
        )

    def _lines_of(self, number: int, row: str) -> list[str]:
        cells = _cells(row, self._separator)
        filled = [cell for cell in cells if cell]
        if not filled or _RULE_OF_A_TABLE.fullmatch(row) or re.fullmatch(r'\W*sep=."?', row):
            return []
        if _is_heading(cells):
            self._columns = list(map(_column, cells))
            for heading in (cell for cell in cells if _column(cell) is None):
                self._warn(number, f"the column '{heading[:40]}' is not known, and is left out.")
            if len(amounts := [f"'{cell}'" for cell in cells if _column(cell) == "amount"]) > 1:
                self._warn(number, f"{listed(amounts)} each give the amount. Fill only one a row.")
            return []
        if len(filled) == 1:
            return filled
        label = filled[0].strip("*_: ").capitalize()
        if label in (*HEADERS, *REMARKS) and not _is_a_payment(label, filled[1]):
            return [f"{label}: {', '.join(filled[1:])}"]
        if read_label(filled[0], None) or filled[0].startswith(
            "# "
        ):  # Its text was cut at each comma.
            return [", ".join(filled)]
        return self._steps(cells) if self._columns else [" ".join(filled)]

    def _steps(self, cells: list[str]) -> list[str]:
        row: defaultdict[str | None, str] = defaultdict(str)
        for column, cell in zip(self._columns, cells, strict=False):
            row[column] = _joined([row[column], cell])
        if _names_a_holding(row["Hand"]):  # Not the hand's label, but the player's hand.
            row["cards"] += " " + row.pop("Hand")
        row["Date"] = _TIME_OF_DAY.sub("", row["Date"])
        headers = {name: row[name] for name in HEADERS if row[name]}
        is_new = any(self._headers.get(name) != value for name, value in headers.items())
        self._headers |= headers
        lines = [f"{name}: {value}" for name, value in headers.items() if is_new]
        action = _VERBS_OF_KINDS.get(row["action"].lower(), row["action"])
        parts = [row["player"], action, row["amount"], row["claim"], row["points"], row["cards"]]
        parts += [f"{half} {row[half]}" for half in ("discards", "draws") if row[half]]
        if not _NO.fullmatch(all_in := row["all in"]):  # The reader refuses a doubtful answer.
            parts.append("all in" if _YES.fullmatch(all_in) else f"all in ({all_in}?)")
        # Cells past the last heading are what a comma has cut off.
        lines.append(" ".join(filter(None, [_joined(parts), *cells[len(self._columns) :]])))
        return [*lines, *([f"Note: {row['Note']}"] if row["Note"] else [])]
