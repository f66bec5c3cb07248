"""Appends to the `events` table and reads from it. Nothing here updates or deletes an event."""

from collections.abc import Iterator, Sequence
from itertools import starmap
from typing import Any

from primero_events._codec import FORMAT
from primero_events._log.chain import Row
from primero_events._log.engine import Connection, insert_rows, one_row, values

_COLUMNS = "position, stream, kind, payload, epoch_us(recorded_at), hash"
_ROWS_AT_ONCE = 50_000


def head_of(connection: Connection) -> tuple[int, str]:
    """Gives the last position written, and its hash."""
    position, head = one_row(connection, "SELECT events, head FROM log_info")
    return position, head


def append_rows(connection: Connection, rows: Sequence[Row]) -> None:
    """Adds rows that are sealed, and go on from the log's last."""
    insert_rows(connection, "events", rows, time="recorded_at")
    last = rows[-1]
    connection.execute(
        f"UPDATE log_info SET format = {FORMAT}, events = {last.position}, head = '{last.hash}'"
    )


def _tuples(connection: Connection, condition: str) -> list[tuple[Any, ...]]:
    query = f"SELECT {_COLUMNS} FROM events WHERE {condition} ORDER BY position"
    return connection.execute(query).fetchall()


def _rows(connection: Connection, condition: str) -> list[Row]:
    return list(starmap(Row, _tuples(connection, condition)))


def among_streams(streams: Sequence[int]) -> str:
    """Gives the SQL condition for these streams. Its bounds let DuckDB skip most of a table."""
    bounds = f"stream BETWEEN {min(streams)} AND {max(streams)}"
    if len(streams) == 1:
        return bounds
    return f"{bounds} AND stream IN (SELECT {values(streams, 'BIGINT')})"


def opening_rows(connection: Connection) -> list[Row]:
    return _rows(connection, "position = stream")


def rows_by_stream(connection: Connection, streams: Sequence[int]) -> dict[int, list[Row]]:
    found: dict[int, list[Row]] = {}
    for row in _rows(connection, among_streams(streams)) if streams else ():
        found.setdefault(row.stream, []).append(row)
    return found


def tuples_between(connection: Connection, first: int, last: int) -> list[tuple[Any, ...]]:
    return _tuples(connection, f"position BETWEEN {first} AND {last}")


def rows_between(connection: Connection, first: int, last: int) -> list[Row]:
    return list(starmap(Row, tuples_between(connection, first, last)))


def position_ranges(connection: Connection) -> Iterator[tuple[int, int]]:
    """Gives bounded ranges that cover every row, even one with a far-off position."""
    (first,) = one_row(connection, "SELECT min(position) FROM events")
    while first is not None:
        last = first + _ROWS_AT_ONCE - 1
        yield first, last
        (first,) = one_row(connection, f"SELECT min(position) FROM events WHERE position > {last}")
