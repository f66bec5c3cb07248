"""The routes that run SQL, which only a computer has."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path

from msgspec import Struct

from primero._game.english import counted
from primero._pages import joined, table, tag
from primero._reports.tables import FORMATS, cell_text
from primero._store.duck import Result, run_query
from primero_cli._web.desk import Desk, Download, Nothing, View
from primero_cli._web.routes import Route
from primero_cli._web.server.workers import WorkerDesk
from primero_events import PrimeroError
from primero_events._folders import bundled

_SECONDS = 10
_MEGABYTES = 512
_MOST_ROWS, _LONGEST_CELL, _MOST_CSV_MEGABYTES = 500, 300, 50


class Questions(Struct):
    questions: list[tuple[str, str]]  # Each with its title.


class Query(Struct):
    query: str


class QueryToDownload(Struct):
    q: str = ""


def questions(desk: Desk, _: Nothing) -> Questions:
    """Lists the club's usual questions, but for those that need a parameter."""
    text = bundled("schemas/questions.sql").read_text(encoding="utf-8")
    found = (one.strip().removeprefix("-- ").partition("\n") for one in text.split(";\n"))
    return Questions([(name, sql) for name, _gap, sql in found if sql and "$" not in sql])


@contextmanager
def _limited(query: str, desk: WorkerDesk) -> Iterator[Result]:
    """Runs a query in limited memory.

    DuckDB's own limit leaves out long texts and lists, so on Linux the process is limited too.
    """
    copy = desk.copy()
    with ExitStack() as stack:
        if sys.platform == "linux":
            import resource

            in_use = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
            limits = resource.getrlimit(resource.RLIMIT_DATA)
            stack.callback(resource.setrlimit, resource.RLIMIT_DATA, limits)
            with suppress(ValueError):  # It is lower already.
                resource.setrlimit(resource.RLIMIT_DATA, (in_use + (_MEGABYTES << 20), limits[1]))
        yield stack.enter_context(run_query(copy, query, {}, _MEGABYTES * 3 // 4))


def as_table(desk: WorkerDesk, asked: Query) -> View:
    with _limited(asked.query, desk) as result:
        rows = [
            [cell_text(value)[:_LONGEST_CELL] for value in row]
            for row in islice(result.rows, _MOST_ROWS + 1)
        ]
        shown = table("rows", result.columns, rows[:_MOST_ROWS])
    count = (
        f"The first {_MOST_ROWS} rows. The CSV has more."
        if rows[_MOST_ROWS:]
        else f"{counted(len(rows), 'row')}."
    )
    scrolling = tag("div.scroll", shown, tabindex=0, role="group", aria_label="Result")
    return View(joined(scrolling, tag("p.quiet", count)))


def as_csv(desk: WorkerDesk, asked: QueryToDownload) -> Download:
    return Download("query.csv", _csv_lines(asked.q, desk), "utf-8-sig")


def _csv_lines(query: str, desk: WorkerDesk) -> Iterator[str]:
    with _limited(query, desk) as result:
        size = 0
        for line in FORMATS["csv"](result.columns, result.rows):
            if (size := size + len(line) + 1) > _MOST_CSV_MEGABYTES << 20:
                raise PrimeroError(
                    f"That is more than {_MOST_CSV_MEGABYTES} MB. Ask for fewer rows."
                )
            yield line + "\n"


SQL_ROUTES = {
    "questions": Route(questions),
    "sql": Route(as_table, "json", seconds=_SECONDS),
    "sql.csv": Route(as_csv, seconds=_SECONDS),
}
