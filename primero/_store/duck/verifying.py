"""Checks that the events are as they were written, and that the rest follows from them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

import duckdb
from msgspec import Struct

from primero._store.changes import Revision, revisions_of
from primero._store.duck import derived
from primero._store.duck.log import Log
from primero._store.duck.projection import TABLES
from primero._store.duck.purse_rows import every_purse_row
from primero._store.duck.rows import DerivedRow
from primero._store.phones import PhoneReceipt
from primero._store.streams import replay_stream
from primero_events import LogError, PrimeroError
from primero_events._log.chain import Break, ChainCheck, as_receipt, receipt_for, receipt_position
from primero_events._log.engine import (
    Connection,
    column,
    columns_of,
    in_memory,
    json_lines,
    one_row,
    quoted,
    run_script,
    script,
    staged,
)
from primero_events._log.events_table import head_of, position_ranges, rows_between, rows_by_stream

_MOST_PROBLEMS = 20
_MEND = "`primero rebuild` makes it again."


class Verification(Struct, frozen=True):
    """What a check of the log found. `receipt` is None unless the log is `ok`."""

    ok: bool
    events: int
    receipt: str | None
    problems: tuple[str, ...]
    corrections: tuple[Revision, ...] = ()  # Of the hands under the receipt, since it was given.


def verify(log: Log, receipt: str | None, progress: derived.Progress) -> Verification:
    receipt = receipt and as_receipt(receipt)
    phones = PhoneReceipt.read(receipt or "")
    check, since = ChainCheck(None if phones else receipt), list[Revision]()
    with log.file.reading() as connection:
        breaks = list(islice(_chain_breaks(connection, check), _MOST_PROBLEMS))
        # Tables made by another referee are remade before anything reads them.
        if not breaks and derived.is_current(connection):
            breaks = list(islice(_derived_breaks(connection, progress), _MOST_PROBLEMS))
        problems = tuple(_describe(connection, one) for one in breaks)
        if phones and receipt and not problems:
            problems = _check_a_phones(connection, phones, receipt, since)
        elif receipt and not problems:
            since += _revised_since(connection, receipt_position(receipt))
    given = None if problems else receipt_for(check.position, check.head)
    return Verification(not problems, check.events, given, problems, tuple(since))


def _check_a_phones(
    connection: Connection, receipt: PhoneReceipt, written: str, since: list[Revision]
) -> tuple[str, ...]:
    """Gives what is wrong, and adds to `since` the later changes to the receipt's hands."""
    mark = quoted(f'"source":"phone {receipt.phone}"')
    query = f"SELECT stream FROM events WHERE kind = 'opened' AND contains(payload, {mark})"
    streams = rows_by_stream(connection, column(connection, query))
    covered = receipt.covered(streams.values())
    if (held := sum(map(len, covered))) != receipt.events:
        raise PrimeroError(
            f"This receipt cannot be checked here. It is for {receipt.events} events of "
            "one evening "
            f"on the phone {receipt.phone}, and this log has {held}. The evening may not be merged "
            "in full, or may have been changed here before the phone was done; or events were "
            "taken out. It can be checked against the file that the phone sent, in a new log. "
            "`primero merge FILE --db check.duckdb` makes one."
        )
    if receipt.sealing(covered) != written:
        return (f"The receipt does not fit: the events of the phone {receipt.phone} were changed.",)
    for rows in covered:
        since += revisions_of(replay_stream(streams[rows[0].stream]), replay_stream(rows))
    return ()


def _revised_since(connection: Connection, position: int) -> Iterator[Revision]:
    query = (
        f"SELECT DISTINCT stream FROM events WHERE position > {position} AND stream <= {position}"
    )
    for batch in derived.batches(sorted(column(connection, query))):
        for rows in rows_by_stream(connection, batch).values():
            then = replay_stream([row for row in rows if row.position <= position])
            yield from revisions_of(replay_stream(rows), then)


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


def _derived_breaks(connection: Connection, progress: derived.Progress) -> Iterator[Break]:
    if altered := _altered_definitions(connection):
        yield from (Break(f"The definition of {name} was changed. {_MEND}") for name in altered)
        return
    keys = derived.all_streams(connection)
    low = -derived.END_OF_LOG
    for batch in [*derived.batches(keys), ()]:
        high = batch[-1] if batch else derived.END_OF_LOG
        try:
            yield from _disagreements(connection, batch, low, high)
        except LogError as error:
            yield Break(str(error))
        low = high + 1
        progress(len(batch))
    with suppress(LogError):  # A hand that cannot be read has been reported.
        yield from _differences(connection, "purses", "true", every_purse_row(connection))


def _disagreements(
    connection: Connection, keys: Sequence[int], low: int, high: int
) -> Iterator[Break]:
    expected = derived.rows_for(derived.load(connection, keys) if keys else [])
    chosen = f"stream BETWEEN {low} AND {high}" + ("" if keys else " OR stream IS NULL")
    for table in TABLES:
        yield from _differences(connection, table, chosen, expected[table])


def _differences(
    connection: Connection, table: str, chosen: str, expected: Sequence[DerivedRow]
) -> Iterator[Break]:
    columns = columns_of(connection, f"derived_{table}")
    every_column = ", ".join(f'"{column}"' for column in columns)
    with staged(json_lines(expected), columns) as due:
        streams = connection.execute(
            f"SELECT DISTINCT stream FROM (SELECT *, 1 AS side FROM derived_{table} WHERE {chosen} "
            f"UNION ALL SELECT *, -1 FROM ({due})) "
            f"GROUP BY {every_column} HAVING sum(side) <> 0 ORDER BY stream"
        ).fetchall()
    for (stream,) in streams:
        yield Break(f"The derived table of {table} disagrees with the events. {_MEND}", stream)


def _altered_definitions(connection: Connection) -> list[str]:
    """Judges a view by its answer if its text differs, as that of another DuckDB may."""
    query = (
        "SELECT table_name, list((column_name, data_type) ORDER BY column_index) "
        "FROM duckdb_columns() WHERE table_name LIKE 'derived%' GROUP BY ALL"
    )
    with in_memory() as fresh:
        run_script(fresh, "derived")
        expected = fresh.execute(query).fetchall()
        run_script(fresh, "log")
        run_script(fresh, "views")
        as_made = dict(fresh.execute("SELECT view_name, sql FROM duckdb_views()").fetchall())
    held = dict(connection.execute(query).fetchall())
    if tables := [name for name, columns in expected if held.get(name) != columns]:
        return tables
    views = re.findall(r"VIEW (\w+) AS\n(.*?);\n", script("views"), re.DOTALL)
    kept = dict(connection.execute("SELECT view_name, sql FROM duckdb_views()").fetchall())
    return [
        name
        for name, select in views
        if kept.get(name) != as_made[name]
        and _checksum(connection, f"FROM {name}") != _checksum(connection, select)
    ]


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
