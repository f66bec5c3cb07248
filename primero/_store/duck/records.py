"""Answers a store's questions from the DuckDB tables."""

from collections.abc import Sequence

import msgspec

from primero._game.hands import EveningKey
from primero._store.duck import derived
from primero._store.streams import Stream
from primero_events._log.chain import Row
from primero_events._log.engine import Connection, column, quoted
from primero_events._log.events_table import Appender, head_of
from primero_events._stream import Renamed, StreamEvent


def same_evening(evening: EveningKey) -> str:
    """Gives a condition on `derived_hands`."""
    return " AND ".join(
        f'"{name}" = {quoted(str(value))}' if value else f'"{name}" IS NULL'
        for name, value in evening._asdict().items()
    )


class SqlRecords:
    """The `Records` of one transaction."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._loaded: dict[int, Stream] = {}  # A recorder asks for its hand several times.
        self.last_row: Row | None = None  # Of those that were appended.

    def _keys(self, condition: str) -> list[int]:
        return column(self._connection, f"SELECT stream FROM derived_hands WHERE {condition}")

    def head(self) -> tuple[int, str]:
        return head_of(self._connection)

    def load(self, keys: Sequence[int]) -> list[Stream]:
        if len(keys) == 1 and keys[0] in self._loaded:
            return [self._loaded[keys[0]]]
        batches = derived.batches(keys)
        streams = [one for batch in batches for one in derived.load(self._connection, batch)]
        self._loaded = {one.key: one for one in streams[-1:]}
        return streams

    def keys_of(self, evening: EveningKey) -> list[int]:
        return self._keys(f"{same_evening(evening)} ORDER BY stream")

    def changed_since(self, position: int) -> set[int]:
        query = f"SELECT DISTINCT stream FROM events WHERE position > {position:d}"
        return set(column(self._connection, query))

    def holders_of(self, hand_id: str) -> list[int]:
        return self._keys(f"NOT voided AND hand = {quoted(hand_id)}")

    def newest(self) -> int | None:
        return next(
            iter(self._keys("NOT voided AND kind <> 'payments' ORDER BY stream DESC LIMIT 1")), None
        )

    def players(self) -> list[str]:
        return column(
            self._connection,
            "SELECT DISTINCT unnest(players) FROM derived_hands WHERE NOT voided ORDER BY 1",
        )

    def renamings(self) -> list[Renamed]:
        query = (
            "SELECT payload FROM events WHERE kind = 'renamed' GROUP BY 1 ORDER BY max(position)"
        )
        return [msgspec.json.decode(one, type=Renamed) for one in column(self._connection, query)]

    def sat_together(self, one: str, other: str) -> bool:
        return bool(self._keys(f"list_has_all(players, [{quoted(one)}, {quoted(other)}]) LIMIT 1"))

    def append(self, key: int | None, events: Sequence[StreamEvent]) -> Stream:
        before = derived.rows_for(self.load([key])) if key else {}
        appender = Appender(self._connection)
        key = appender.append(key, events)
        self.last_row = appender.rows[-1]
        appender.flush()
        self._loaded = {}
        (stream,) = self.load([key])
        derived.update_rows(self._connection, stream, before)
        return stream
