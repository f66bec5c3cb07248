"""Answers a store's look-ups from the DuckDB tables, and derives the rows of what is appended."""

from collections.abc import Collection, Sequence

import msgspec

from primero._books import Filter, Ledger, Summary
from primero._game.hands import EveningKey
from primero._game.referee import Audit
from primero._store.duck import books, changes, derived, season, verifying
from primero._store.duck.projection import LoggedHand, rows_of
from primero._store.results import FreshTallies, ledger_of, renewed
from primero._store.store import (
    STREAMS_AT_ONCE,
    Listed,
    NameKind,
    NewHand,
    Progress,
    Records,
    batches,
)
from primero._store.streams import Stream
from primero_events._log.chain import ChainCheck, Row
from primero_events._log.engine import Connection, column, quoted, values
from primero_events._log.events_table import (
    append_rows,
    head_of,
    opening_rows,
    rows_between,
    rows_by_stream,
)
from primero_events._stream import Renamed

_MOST_TO_KEEP = 2 * STREAMS_AT_ONCE
_EVENING = 'game, date, "table"'


class SqlRecords(Records):
    """The records of one transaction. `fresh` has tallied the hands that it has opened."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.fresh = FreshTallies()
        self.last_row: Row | None = None  # Of those that were appended.
        self._loaded: dict[int, Stream] = {}  # A change asks for its hands several times.

    def head(self) -> tuple[int, str]:
        return head_of(self.connection)

    def row_at(self, position: int) -> Row | None:
        return next(iter(rows_between(self.connection, position, position)), None)

    def rows_of(self, keys: Sequence[int]) -> dict[int, list[Row]]:
        return rows_by_stream(self.connection, keys)

    def openings(self) -> list[Row]:
        return opening_rows(self.connection)

    def load(self, keys: Sequence[int]) -> list[Stream]:
        found = self._loaded.copy()
        for batch in batches([key for key in keys if key not in found]):
            found |= {one.key: one for one in derived.load(self.connection, batch)}
        if len(found) <= _MOST_TO_KEEP:
            self._loaded = found
        return [found[key] for key in keys if key in found]

    def changed_since(self, position: int) -> set[int]:
        query = f"SELECT DISTINCT stream FROM events WHERE position > {position:d}"
        return set(column(self.connection, query))

    def _keys(self, condition: str) -> list[int]:
        query = f"SELECT stream FROM derived_hands WHERE {condition} ORDER BY stream"
        return column(self.connection, query)

    def all_keys(self, with_voided: bool = False) -> list[int]:
        return self._keys("counts" if with_voided else "NOT voided")

    def keys_of(self, evening: EveningKey) -> list[int]:
        parts = (
            f'"{name}" = {quoted(str(value))}' if value else f'"{name}" IS NULL'
            for name, value in evening._asdict().items()
        )
        return self._keys(" AND ".join(parts))

    def evenings_with(self, keys: Collection[int]) -> dict[EveningKey, list[int]]:
        rows = self.connection.execute(
            f"SELECT {_EVENING}, list(stream ORDER BY stream) FROM derived_hands "
            f"GROUP BY {_EVENING} HAVING bool_or({_is_among('stream', keys, 'BIGINT')})"
        ).fetchall()
        return {EveningKey(*evening): streams for *evening, streams in rows}

    def holders(self, ids: Collection[str]) -> dict[str, list[int]]:
        return self._grouped("derived_hands", "hand", ids, "NOT voided")

    def keys_by_version(self, fingerprints: Collection[str]) -> dict[str, list[int]]:
        return self._grouped("derived_versions", "fingerprint", fingerprints, "true")

    def _grouped(
        self, table: str, name: str, wanted: Collection[str], condition: str
    ) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        chosen = f"{condition} AND {_is_among(name, wanted, 'VARCHAR')}"
        query = f"SELECT {name}, stream FROM {table} WHERE {chosen} ORDER BY stream"
        for value, key in self.connection.execute(query).fetchall():
            found.setdefault(value, []).append(key)
        return found

    def _listed(self, condition: str, order: str = "stream") -> list[Listed]:
        rows = self.connection.execute(
            f"SELECT stream, hand, {_EVENING}, label, players, kind, voided, counts "
            f"FROM derived_hands WHERE {condition} ORDER BY {order}"
        ).fetchall()
        return [Listed(row[0], row[1], EveningKey(*row[2:5]), *row[5:]) for row in rows]

    def listed(self, keys: Collection[int]) -> list[Listed]:
        return self._listed(_is_among("stream", keys, "BIGINT"))

    def listed_under(self, name: str) -> list[Listed]:
        start = name.removesuffix("/") + "/"
        return self._listed(f"hand = {quoted(name)} OR starts_with(hand, {quoted(start)})")

    def listed_with(self, *players: str) -> list[Listed]:
        return self._listed(f"list_has_all(players, [{', '.join(map(quoted, players))}])")

    def latest(self, count: int, with_payments: bool = False) -> list[Listed]:
        kinds = "true" if with_payments else "kind <> 'payments'"
        return self._listed(f"NOT voided AND {kinds}", f"stream DESC LIMIT {count:d}")

    def names(self, kind: NameKind) -> list[str]:
        name = "unnest(players)" if kind == "player" else kind
        query = f"SELECT DISTINCT {name} FROM derived_hands WHERE NOT voided"
        return sorted(filter(None, column(self.connection, query)))

    def renamings(self, since: int = 0) -> list[Renamed]:
        query = (
            f"SELECT payload FROM events WHERE kind = 'renamed' AND position > {since:d} "
            "GROUP BY 1 ORDER BY max(position)"
        )
        return [msgspec.json.decode(one, type=Renamed) for one in column(self.connection, query)]

    def summaries(self, chosen: Filter, latest: int | None = None) -> list[Summary]:
        return season.summaries(self.connection, chosen, latest)

    def clean_audits(self, keys: Sequence[int]) -> dict[int, Audit]:
        return books.clean_audits(self.connection, keys)

    def ledger(self) -> Ledger:
        kept, changed = books.kept_evenings(self.connection), books.unreckoned(self.connection)
        return ledger_of(renewed(kept, changed, self, self.fresh))

    def faults(self, check: ChainCheck, progress: Progress) -> tuple[str, ...]:
        return verifying.faults(self.connection, self, check, progress)

    def extend(self, rows: Sequence[Row], new_hands: Sequence[NewHand] = ()) -> None:
        if not rows:
            return
        keys = sorted({row.stream for row in rows})
        older = [key for key in keys if key < rows[0].position]
        is_one_line = len(keys) == len(older) == 1
        before = derived.rows_for(self.load(older)) if is_one_line else {}
        append_rows(self.connection, rows)
        self.last_row, self._loaded = rows[-1], {}
        self.fresh.forget(older)
        if new_hands:
            logged = [LoggedHand(one.key, one.hand, [one.fingerprint]) for one in new_hands]
            derived.insert(self.connection, rows_of(logged, self.fresh))
        elif is_one_line:
            derived.update_rows(self.connection, self.load(keys)[0], before)
        else:
            only_renamed = set(older) - {row.stream for row in rows if row.kind != Renamed.kind}
            for batch in batches(keys):
                new = changes.changes_for(
                    self.connection, self.load(batch), only_renamed, self.fresh
                )
                changes.store(self.connection, batch, new)


def _is_among(name: str, wanted: Collection[object], sql_type: str) -> str:
    if len(wanted) == 1:  # A tap asks for one, which DuckDB finds sooner this way.
        return f"{name} = {quoted(str(*wanted))}"
    return f"{name} IN (SELECT {values(list(wanted), sql_type)})"
