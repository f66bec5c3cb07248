"""Turns the rows of a spreadsheet, pasted or saved as CSV, into lines of the notation."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest

from primero._game.english import listed
from primero._game.forms import REMARKS
from primero._game.syntax import (
    LINE_BREAK,
    MAX_LINE,
    Cursor,
    Located,
    NotationError,
    ProblemReporter,
    UnreadableError,
    lazy,
    normalised,
    read_cards,
    read_type,
    squeezed,
)
from primero._notation.boundaries import NEXT_WORDS
from primero._notation.lines import HEADERS, read_label, subject_of, verb_at
from primero._notation.sources.text import Lookahead

_LINES_TO_SNIFF, _MOST_LINES_IN_A_ROW = 200, 50
MOST_COLUMNS = 100
_HOURS_OF_A_PAUSE = 6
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
_MAY_BE_A_HEADING = lazy(rf"\b(?:{_NAMES['action'].replace(' ', '|')})\b", re.IGNORECASE)
_PLAYERS_IN_CELLS = lazy(
    r'\W?(?:"players *:[^"]*"([\t;,]?)[\t;,]*$|players *+:?([\t;,])|players *:.*([;,])\3$)', re.I
)
_REMARK = lazy(r" *(?:# |note *:|ruling *:)", re.IGNORECASE)
_TIME_OF_DAY = lazy(r"[ T]([0-9]{1,2}):[0-9]{2}.*")
_NO = lazy(r"|no?|non|nein|fa(?:lse|lso|lsch|ux)|0|[-–—☐]", re.IGNORECASE)
_YES = lazy(r"y(?:es)?|s[iì]|ja|oui|true|vero|wahr|vrai|1|[x✓✔☑]|all[ -]?in", re.IGNORECASE)
_SUM = lazy(
    r"[*_]*(?:grand |sub-?)?(?:totals?|totale|sum)(?: (?:for|of) [\w ]{1,30})?[*_ ]*:?[*_ 0-9.,]*",
    re.IGNORECASE,
)
_RULE_OF_A_TABLE = lazy(r"[-:| ]+")


class RowLine(Located):
    """A line made from a row. Its `late_date` is a new day, which the hand may have run into."""

    needs_a_name = False
    late_date = False
    is_one_cell = False


def without_cells(lines: Iterable[str], reporter: ProblemReporter) -> Lookahead:
    """Numbers the lines. They are left as they are unless the first ones show a sheet."""
    numbered = Lookahead(enumerate(lines, 1))
    first = [line for line in numbered.coming(_LINES_TO_SNIFF) if not _REMARK.match(line)]
    for line in filter(_MAY_BE_A_HEADING.search, first):
        for separator in _SEPARATORS:
            if _is_heading(_cells(line, separator)):
                return Lookahead(_Sheet(separator, reporter).lines(numbered))
    for found in filter(None, map(_PLAYERS_IN_CELLS.match, first)):
        if found[2] != "\t" or ":" not in found[0]:
            separator = found[1] or found[2] or found[3] or ","
            return Lookahead(_Sheet(separator, reporter).lines(numbered))
    return numbered


def may_hold_hands(lines: Iterable[str]) -> bool:
    return any(
        subject_of(normalised(line)) or read_label(line, None) or _is_heading(line.split("\t"))
        for line in filter(None, lines)
    )


def is_a_sum(row: Iterable[str]) -> bool:
    """Says whether a row only adds up others. A player who is called Total has a verb too."""
    words = [cell for cell in row if cell and not cell.isdecimal()]
    return bool(words and _SUM.fullmatch(words[0])) and not any(
        verb_at(Cursor(word)) for word in words
    )


class Tables:
    """Writes the tables of a document as a spreadsheet program would paste them."""

    def __init__(self) -> None:
        self._headed = False

    def lines(self, rows: Iterable[list[str]]) -> list[str]:
        lines = []
        for row in rows:
            if not row:
                lines.append("")
                continue
            cells = [[one for one in map(squeezed, cell.splitlines()) if one] for cell in row]
            self._headed |= _is_heading([" ".join(cell) for cell in cells])
            if len(filled := list(filter(None, cells))) == 1 and cells[0]:
                lines += filled[0]  # Such as a whole hand in a frame.
            elif self._headed:
                lines.append("\t".join(_quoted(f" {LINE_BREAK} ".join(cell)) for cell in cells))
            else:
                lines.append(_without_columns([f" {LINE_BREAK} ".join(cell) for cell in cells]))
        return lines


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if '"' in cell else cell


def _without_columns(cells: list[str]) -> str:
    """Joins a row that has no headings. A blank in place of the name is left to be refused."""
    filled = list(filter(None, cells))
    if filled[1:] and (label := _label_in(filled)):
        return label
    is_nameless = filled and not cells[0] and verb_at(Cursor(filled[0]))
    return _joined(["?", *filled] if is_nameless else filled)


def _label_in(filled: list[str]) -> str | None:
    label = filled[0].strip("*_: ").capitalize()
    if label in (*HEADERS, *REMARKS, "Money") and not _is_a_payment(label, filled[1]):
        return f"{label}: {', '.join(filled[1:])}"
    is_cut_at_commas = read_label(filled[0], None) or filled[0].startswith("# ")
    return ", ".join(filled) if is_cut_at_commas else None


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
    def __init__(self, separator: str, reporter: ProblemReporter) -> None:
        self._separator, self._reporter, self._warn = separator, reporter, reporter.warn
        self._columns: list[str | None] = []
        self._headers: dict[str, str] = {}
        self._hour = 0  # That of the last row, if its date gave one.
        gap = re.escape(separator)
        self._closed_cells = re.compile(
            f'(?: *+(?:"(?:[^"]|"")*+"|(?!"))[^{gap}]*+(?:{gap}|$))*+ *'
        )

    def lines(self, numbered: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
        rows = iter(numbered)
        for number, first in rows:
            if not first:
                continue
            row, opened = first, self._open_quote(first)
            for later, more in islice(rows, _MOST_LINES_IN_A_ROW) if opened is not None else ():
                row = f"{row} {LINE_BREAK} {more}"
                if subject_of(normalised(more.replace(self._separator, " "))):
                    self._warn(later, f"this is read as part of the quoted cell of line {number}.")
                if len(row) > MAX_LINE or self._open_quote(row) is None:
                    break
            if opened is not None and self._open_quote(row) is not None:
                error = UnreadableError(
                    "This quote is never closed. Close it, or take it out.", opened
                )
                self._reporter.report(number, first, error)
                raise NotationError(self._reporter.problems)
            yield from ((number, line) for line in self._lines_of(number, row))

    def _open_quote(self, row: str) -> int | None:
        """Finds the quote that opens a cell which goes on in the next line."""
        closed = self._closed_cells.match(row) if '"' in row and self._separator != "|" else None
        return closed.end() if closed and closed.end() < len(row) else None

    def _lines_of(self, number: int, row: str) -> Sequence[str]:
        cells = _cells(row, self._separator)
        filled = [cell for cell in cells if cell]
        if not filled or _RULE_OF_A_TABLE.fullmatch(row) or re.fullmatch(r'\W*sep=."?', row):
            return []
        if _is_heading(cells):
            self._take_headings(number, cells)
            return []
        if is_a_sum(filled):
            self._warn(number, f"skipped the row '{' '.join(filled)[:60]}', which is a sum.")
            return []
        lines = self._read(row, cells, filled)
        for line in lines:
            line.is_one_cell = not filled[1:]
        return lines

    def _read(self, row: str, cells: list[str], filled: list[str]) -> list[RowLine]:
        place = cells.index(filled[0])
        column = self._columns[place] if self._columns[place:] and cells[1:] else ""
        if filled[1:]:
            label = None if column == "Note" and place else _label_in(filled)
        else:
            is_a_line = (not place and column != "Note") or read_label(filled[0], None)
            label = filled[0] if is_a_line or filled[0].lower() in NEXT_WORDS else None
        if label or not self._columns:
            return [RowLine.of(label or _without_columns(cells), row, filled)]
        return self._steps(row, cells)

    def _take_headings(self, number: int, cells: list[str]) -> None:
        self._columns = list(map(_column, cells))
        for heading in (cell for cell in cells if _column(cell) is None):
            self._warn(number, f"the column '{heading[:40]}' is not known, and is left out.")
        if len(amounts := [f"'{cell}'" for cell in cells if _column(cell) == "amount"]) > 1:
            self._warn(number, f"{listed(amounts)} each give the amount. Fill only one a row.")

    def _steps(self, written: str, cells: list[str]) -> list[RowLine]:
        row: defaultdict[str | None, str] = defaultdict(str)
        for column, cell in zip(self._columns, cells, strict=False):
            row[column] = _joined([row[column], cell])
        beyond = list(filter(None, cells[len(self._columns) :]))  # What a comma has cut off.
        if beyond and row["Note"]:
            row["Note"], beyond = ", ".join([row["Note"], *beyond]), []
        if _names_a_holding(row["Hand"]):  # Not the hand's label, but the player's hand.
            row["cards"] += " " + row.pop("Hand")
        lines = self._new_headers(row, written)
        action = _VERBS_OF_KINDS.get(row["action"].lower(), row["action"])
        parts = [row["player"], action, row["amount"], row["claim"], row["points"], row["cards"]]
        parts += [f"{half} {row[half]}" for half in ("discards", "draws") if row[half]]
        if not _NO.fullmatch(all_in := row["all in"]):  # The reader refuses a doubtful answer.
            parts.append("all in" if _YES.fullmatch(all_in) else f"all in ({all_in}?)")
        read = [cell for name, cell in zip_longest(self._columns, cells) if name != "" and cell]
        lines.append(RowLine.of(" ".join([_joined(parts), *beyond]).strip(), written, read))
        lines[-1].needs_a_name = not row["player"]
        if row["Note"]:
            lines.append(RowLine.of(f"Note: {row['Note']}", written, [row["Note"]]))
        return lines

    def _new_headers(self, row: dict[str | None, str], written: str) -> list[RowLine]:
        time, before = _TIME_OF_DAY.search(row["Date"]), self._hour
        row["Date"] = row["Date"][: time.start()].rstrip(" ,") if time else row["Date"]
        if time:
            half = re.search("(?i)[ap](?=\\.?m)", time[0])
            self._hour = int(time[1]) % 12 + 12 * (half[0] in "pP") if half else int(time[1])
        headers = {name: row[name] for name in HEADERS if row[name]}
        changed = [name for name, value in headers.items() if self._headers.get(name) != value]
        self._headers |= headers
        lines = [
            RowLine.of(f"{name}: {value}", written, [value]) for name, value in headers.items()
        ]
        if changed == ["Date"] and time and self._hour + 24 - before <= _HOURS_OF_A_PAUSE:
            lines = [line for line in lines if line.startswith("Date:")]
            lines[0].late_date = True
        return lines if changed else []
