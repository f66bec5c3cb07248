"""Checks that the events are as they were written, and that the rest follows from them."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from itertools import chain, islice

import duckdb
from msgspec import Struct

from primero._store.duck import books, derived
from primero._store.results import FreshTallies, KeptEvening, renewed
from primero._store.store import Progress, Records, batches
from primero_events import LogError
from primero_events._errors import Hinted, without_hint
from primero_events._log.chain import Break, ChainCheck
from primero_events._log.engine import (
    Connection,
    columns_of,
    in_memory,
    json_lines,
    one_row,
    run_script,
    staged,
)
from primero_events._log.events_table import head_of, position_ranges, rows_between

_MOST_PROBLEMS = 20
_HIGHEST_KEY = (1 << 63) - 1


def faults(
    connection: Connection, records: Records, check: ChainCheck, progress: Progress
) -> tuple[str, ...]:
    breaks = list(islice(_chain_breaks(connection, check), _MOST_PROBLEMS))
    # Tables made by another referee are remade before anything reads them.
    if breaks or not derived.is_current(connection):
        return tuple(_describe(connection, one) for one in breaks)
    breaks = list(islice(_derived_breaks(connection, records, progress), _MOST_PROBLEMS))
    return tuple(
        Hinted(_describe(connection, one), "`primero rebuild` makes it again.") for one in breaks
    )


def _chain_breaks(connection: Connection, check: ChainCheck) -> Iterator[Break]:
    try:
        ranges = list(position_ranges(connection))
        yield from check.breaks(row for span in ranges for row in rows_between(connection, *span))
    except (duckdb.CatalogException, duckdb.BinderException):
        yield Break("The events table is gone, or its columns were changed.")
        return
    written, head = head_of(connection)
    if check.position < written:
        yield Break(
            f"The log ends at position {check.position}, but {written} events were written."
        )
    elif (check.position, check.head) != (written, head):
        yield Break(f"The log should end at position {written} with another hash than it has.")


def _derived_breaks(
    connection: Connection, records: Records, progress: Progress
) -> Iterator[Break]:
    if altered := _altered_definitions(connection):
        yield from (Break(f"The definition of {name} was changed.") for name in altered)
        return
    keys, fresh = derived.all_streams(connection), FreshTallies()
    in_the_hands = _breaks_in_the_hands(connection, keys, fresh, progress)
    if first := next(in_the_hands, None):  # The books are built on those rows.
        yield from chain([first], in_the_hands)
    else:
        yield from _breaks_in_the_books(connection, records, renewed([], set(keys), records, fresh))


def _breaks_in_the_hands(
    connection: Connection, keys: Sequence[int], fresh: FreshTallies, progress: Progress
) -> Iterator[Break]:
    low = -_HIGHEST_KEY
    for batch in list(batches(keys)) or [()]:
        # Between them the batches cover every row, even one whose stream is in no hand.
        is_last = not batch or batch[-1] == keys[-1]
        high = _HIGHEST_KEY if is_last else batch[-1]
        chosen = f"stream BETWEEN {low} AND {high}" + (" OR stream IS NULL" if is_last else "")
        try:
            for table, rows in derived.rows_for(derived.load(connection, batch), fresh).items():
                yield from _differences(connection, table, chosen, rows)
        except LogError as error:
            yield Break(without_hint(error))
        low = high + 1
        progress(len(batch))


def _breaks_in_the_books(
    connection: Connection, records: Records, due: list[KeptEvening]
) -> Iterator[Break]:
    """Compares the stored books, and what a reader makes of them if they lag, with those `due`."""
    try:
        kept, changed = books.kept_evenings(connection), books.unreckoned(connection)
    except LogError as error:
        yield Break(without_hint(error))
        return
    if renewed(kept, changed, records) != due:
        yield Break("The derived table of evenings disagrees with the events.")
        return
    tables = books.evening_rows(kept) | ({} if changed else books.ledger_rows(kept))
    for table, rows in tables.items():
        yield from _differences(connection, table, "true", rows)


def _differences(
    connection: Connection, table: str, chosen: str, expected: Sequence[Struct]
) -> Iterator[Break]:
    columns = columns_of(connection, f"derived_{table}")
    every_column = ", ".join(f'"{column}"' for column in columns)
    key = "stream" if "stream" in columns else "NULL"
    nothing = nullcontext(f"FROM derived_{table} LIMIT 0")
    with staged(json_lines(expected), columns) if expected else nothing as due:
        streams = connection.execute(
            f"SELECT DISTINCT {key} FROM (SELECT *, 1 AS side FROM derived_{table} WHERE {chosen} "
            f"UNION ALL SELECT *, -1 FROM ({due})) "
            f"GROUP BY {every_column} HAVING sum(side) <> 0 ORDER BY ALL"
        ).fetchall()
    for (stream,) in streams:
        yield Break(f"The derived table of {table} disagrees with the events.", stream)


def _altered_definitions(connection: Connection) -> list[str]:
    """Judges a view by its answer if its text differs, as that of another DuckDB may."""
    query = (
        "SELECT table_name, list((column_name, data_type) ORDER BY column_index) "
        "FROM duckdb_columns() WHERE table_name LIKE 'derived%' GROUP BY ALL"
    )
    held, kept = dict(connection.execute(query).fetchall()), _views_of(connection)
    with in_memory() as fresh:
        run_script(fresh, "derived")
        expected = fresh.execute(query).fetchall()
        if tables := [name for name, columns in expected if held.get(name) != columns]:
            return tables
        run_script(fresh, "log")
        views = derived.view_definitions()
        fresh.execute("".join(f"CREATE VIEW {name} AS {select};" for name, select in views))
        as_made = _views_of(fresh)
        # A view that was read from a file prints its joins without brackets, until it is made anew.
        remade = []
        for name in (name for name in as_made if kept.get(name, as_made[name]) != as_made[name]):
            with suppress(duckdb.Error):
                fresh.execute(kept[name].replace("CREATE VIEW", "CREATE OR REPLACE VIEW", 1))
                remade.append(name)
        kept |= {name: text for name, text in _views_of(fresh).items() if name in remade}
    return [
        name
        for name, select in views
        if kept.get(name) != as_made[name]
        and _checksum(connection, f"FROM {name}") != _checksum(connection, select)
    ]


def _views_of(connection: Connection) -> dict[str, str]:
    query = "SELECT view_name, sql FROM duckdb_views() WHERE NOT internal"
    return dict(connection.execute(query).fetchall())


def _checksum(connection: Connection, select: str) -> tuple[object, ...] | None:
    try:
        return one_row(connection, f"SELECT count(*), sum(hash(answer)) FROM ({select}) AS answer")
    except (duckdb.CatalogException, duckdb.BinderException):
        return None


def _describe(connection: Connection, problem: Break) -> str:
    if problem.stream is None:
        return problem.message
    try:
        query = f"SELECT hand FROM derived_hands WHERE stream = {problem.stream} LIMIT 1"
        names = [f"Hand '{hand}', stream" for (hand,) in connection.execute(query).fetchall()]
    except duckdb.Error:
        names = []
    return f"{names[0] if names else 'Stream'} {problem.stream}: {problem.message}"
