"""Reads the log out as a backup or as Parquet."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from primero._history import derived
from primero._history.log import Log, find_all
from primero._history.restoring import copy_streams, rows_by_stream
from primero_events._log.backup import backup_bytes
from primero_events._log.events_table import Appender, head_of, position_ranges, rows_between
from primero_events._log.file import quoted

_ORDER = {"hands": " ORDER BY ordinal", "players": " ORDER BY currency, player"}


def backup(log: Log, progress: derived.Progress) -> Iterator[str]:
    """Needs no derived table, so a log whose tables cannot be made can still be saved."""
    with log.file.reading() as connection:
        total, ranges = head_of(connection)[0], list(position_ranges(connection))
    for first, last in ranges:
        with log.file.reading() as connection:
            rows = rows_between(connection, first, min(last, total))
        yield backup_bytes(rows, total).decode()
        progress(sum(row.position == row.stream for row in rows))


def copy_hands(source: Log, selectors: Sequence[str], target: Log) -> None:
    """With their corrections, under a new hash chain."""
    with source.reading() as origin, target.writing(create=True) as connection:
        appender = Appender(connection)
        for batch in derived.batches(sorted(set(find_all(origin, selectors)))):
            copy_streams(connection, appender, rows_by_stream(origin, batch))


def view_query(view: str) -> str:
    return f"FROM {view}{_ORDER.get(view, '')}"


def write_parquet(log: Log, view: str, path: Path) -> None:
    with log.reading() as connection:
        connection.execute(
            f"COPY ({view_query(view)}) TO {quoted(path)} (FORMAT parquet, USE_TMP_FILE false)"
        )
