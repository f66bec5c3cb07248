"""Appends to the `events` table and reads from it. Nothing here updates or deletes an event."""

import time
from collections.abc import Iterator, Sequence

from primero_events._codec import to_json
from primero_events._log.bulk import select_rows, values
from primero_events._log.chain import Row, run_hash
from primero_events._log.file import Connection, one_row
from primero_events._stream import StreamEvent

_COLUMNS = "position, stream, kind, payload, epoch_us(recorded_at), hash"
_TYPES = ("BIGINT", "BIGINT", "VARCHAR", "VARCHAR", "BIGINT", "VARCHAR")
_ROWS_AT_ONCE = 100_000


def head_of(connection: Connection) -> tuple[int, str]:
    """The last position written, and its hash."""
    position, head = one_row(connection, "SELECT events, head FROM log_info")
    return position, head


class Appender:
    """Gathers new events inside one transaction, until `flush`."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.position, self.head = head_of(connection)
        self._rows: list[Row] = []
        self._now = time.time_ns() // 1000

    def append(self, stream: int | None, events: Sequence[StreamEvent]) -> int:
        """Adds a run to a stream, or with None opens a new one. Returns the stream."""
        now = self._now
        return self.append_written(
            stream,
            [(type(e).__struct_config__.tag, to_json(e), now) for e in events],  # type: ignore[misc]
        )

    def append_written(self, stream: int | None, events: Sequence[tuple[str, str, int]]) -> int:
        """The same for events that already have a kind, a payload and a time."""
        key = stream or self.position + 1
        run: list[Row] = [
            (position, key, kind, payload, recorded_at, None)
            for position, (kind, payload, recorded_at) in enumerate(events, self.position + 1)
        ]
        self.position, self.head = run[-1][0], run_hash(self.head, run)
        run[-1] = (*run[-1][:5], self.head)
        self._rows += run
        return key

    def flush(self) -> None:
        if not self._rows:
            return
        self._connection.execute(
            "INSERT INTO events SELECT #1, #2, #3, #4, make_timestamp(#5), #6 "
            f"FROM ({select_rows(self._rows, _TYPES)});"
            f"UPDATE log_info SET events = {self.position}, head = '{self.head}'"
        )
        self._rows = []


def rows_of_streams(connection: Connection, streams: Sequence[int], until: int) -> list[Row]:
    """A stream is its first position, so these bounds let DuckDB skip most of the table."""
    first, last = min(streams), max(streams)
    chosen = f"AND stream IN (SELECT {values(streams, 'BIGINT')})" if len(streams) > 2 else ""
    rows: list[Row] = connection.execute(
        f"SELECT {_COLUMNS} FROM events WHERE stream BETWEEN {first} AND {last} "
        f"AND position BETWEEN {first} AND {until} "
        f"{chosen or f'AND stream IN ({first}, {last})'} ORDER BY position"
    ).fetchall()
    return rows


def rows_between(connection: Connection, first: int, last: int) -> list[Row]:
    rows: list[Row] = connection.execute(
        f"SELECT {_COLUMNS} FROM events WHERE position BETWEEN {first} AND {last} ORDER BY position"
    ).fetchall()
    return rows


def position_ranges(connection: Connection) -> Iterator[tuple[int, int]]:
    """Bounded ranges that cover every row, even one that was given a far-off position."""
    (first,) = one_row(connection, "SELECT min(position) FROM events")
    while first is not None:
        last = first + _ROWS_AT_ONCE - 1
        yield first, last
        (first,) = one_row(connection, f"SELECT min(position) FROM events WHERE position > {last}")
