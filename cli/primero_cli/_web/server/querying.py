"""The jobs that run SQL."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path

from primero._game.english import counted
from primero._pages import Data, joined, table, tag
from primero._reports.tables import FORMATS, cell_text
from primero._store.duck import Result, run_query
from primero_cli._web.server.workers import JobContext
from primero_events import PrimeroError
from primero_events._folders import bundled

QUERY_SECONDS = 10
_MEGABYTES = 512
_MOST_ROWS, _LONGEST_CELL, _MOST_CSV_MEGABYTES = 500, 300, 50


def questions() -> list[tuple[str, str]]:
    """Lists the club's usual questions, but for those that need a parameter."""
    text = bundled("schemas/questions.sql").read_text(encoding="utf-8")
    found = (one.strip().removeprefix("-- ").partition("\n") for one in text.split(";\n"))
    return [(title, query) for title, _, query in found if query and "$" not in query]


@contextmanager
def _limited(query: str, context: JobContext) -> Iterator[Result]:
    """Runs a query. DuckDB's own limit leaves out long texts and lists, so Linux is asked too."""
    copy = context.copy()
    with ExitStack() as stack:
        if sys.platform == "linux":
            import resource

            in_use = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
            limits = resource.getrlimit(resource.RLIMIT_DATA)
            stack.callback(resource.setrlimit, resource.RLIMIT_DATA, limits)
            with suppress(ValueError):  # It is lower already.
                resource.setrlimit(resource.RLIMIT_DATA, (in_use + (_MEGABYTES << 20), limits[1]))
        yield stack.enter_context(run_query(copy, query, {}, _MEGABYTES * 3 // 4))


def as_table(query: str, context: JobContext) -> Data:
    with _limited(query, context) as result:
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
    return {
        "html": str(
            joined(
                tag("div.scroll", shown, tabindex=0, role="group", aria_label="Result"),
                tag("p.quiet", count),
            )
        )
    }


def as_csv(query: str, path: Path, context: JobContext) -> None:
    with (
        _limited(query, context) as result,
        path.open("w", encoding="utf-8-sig", newline="") as file,
    ):
        size = 0
        for line in FORMATS["csv"](result.columns, result.rows):
            if (size := size + file.write(line + "\n")) > _MOST_CSV_MEGABYTES << 20:
                raise PrimeroError(
                    f"That is more than {_MOST_CSV_MEGABYTES} MB. Ask for fewer rows."
                )
