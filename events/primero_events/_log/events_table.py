"""Appends to the `events` table and reads from it. Nothing here updates or deletes an event."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice, starmap

from primero_events._codec import FORMAT
from primero_events._log.chain import ChainWriter, Row
from primero_events._log.engine import Connection, insert_rows, one_row, values

_COLUMNS = "position, stream, kind, payload, epoch_us(recorded_at), hash"
_ROWS_AT_ONCE = 50_000


def head_of(connection: Connection) -> tuple[int, str]:
    """The last position written, and its hash."""
    position, head = one_row(connection, "SELECT events, head FROM log_info")
    return position, head


class Appender(ChainWriter):
    """Gathers new events inside one transaction, until `flush`."""

    def __init__(self, connection: Connection) -> None:
        super().__init__(*head_of(connection))
        self._connection = connection

    def flush(self) -> None:
        if self.rows:
            insert_rows(self._connection, "events", self.rows, time="recorded_at")
            self._connection.execute(
                f"UPDATE log_info SET format = {FORMAT}, events = {self.position}, head = "
                f"'{self.head}'"
            )
            self.rows = []


def _rows(connection: Connection, condition: str, table: str = "events") -> list[Row]:
    query = f"SELECT {_COLUMNS} FROM {table} WHERE {condition} ORDER BY position"
    return list(starmap(Row, connection.execute(query).fetchall()))


def among_streams(streams: Sequence[int]) -> str:
    """A condition, with bounds that let DuckDB skip most of a table."""
    bounds = f"stream BETWEEN {min(streams)} AND {max(streams)}"
    if len(streams) == 1:
        return bounds
    return f"{bounds} AND stream IN (SELECT {values(streams, 'BIGINT')})"


def rows_of_streams(connection: Connection, streams: Sequence[int], until: int) -> list[Row]:
    return _rows(connection, f"{among_streams(streams)} AND position <= {until}")


def rows_by_stream(
    connection: Connection, streams: Sequence[int], table: str = "events"
) -> dict[int, list[Row]]:
    found: dict[int, list[Row]] = {}
    for row in _rows(connection, among_streams(streams), table) if streams else ():
        found.setdefault(row.stream, []).append(row)
    return found


@contextmanager
def staged_as(connection: Connection, table: str, rows: Iterator[Row]) -> Iterator[None]:
    """Puts another log's rows in a temporary table like `events`."""
    connection.execute(f"CREATE TEMPORARY TABLE {table} AS FROM events LIMIT 0")
    while batch := list(islice(rows, _ROWS_AT_ONCE)):
        insert_rows(connection, table, batch, time="recorded_at")
    yield
    connection.execute(f"DROP TABLE {table}")


def rows_between(connection: Connection, first: int, last: int) -> list[Row]:
    return _rows(connection, f"position BETWEEN {first} AND {last}")


def position_ranges(connection: Connection) -> Iterator[tuple[int, int]]:
    """Gives bounded ranges that cover every row, even one with a far-off position."""
    (first,) = one_row(connection, "SELECT min(position) FROM events")
    while first is not None:
        last = first + _ROWS_AT_ONCE - 1
        yield first, last
        (first,) = one_row(connection, f"SELECT min(position) FROM events WHERE position > {last}")
