"""Takes another log's events into ours, hand by hand, and only ever by appending."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from msgspec import Struct

from primero._books import has_purse_lines
from primero._game.hands import EveningKey, Hand, at_table, evening_key_of, has_own_id
from primero._store.conflicts import conflicts_in_words
from primero._store.duck import derived
from primero._store.duck.derived import Progress
from primero._store.duck.pairing import THEIR_EVENTS, Pairing
from primero._store.duck.records import SqlRecords
from primero._store.joining import Fork, Side, join, payments_lost, payments_passed_over
from primero._store.lineage import Lineage
from primero._store.phones import MOVED_TO_A_TABLE, phone_of
from primero._store.streams import amendment, replay_stream
from primero_events import ConflictError
from primero_events._log.chain import Row
from primero_events._log.engine import Connection, column
from primero_events._log.events_table import Appender, rows_by_stream


class MergeChoices(Struct, frozen=True):
    """The user's `answers` by the key of each fork, and the side to `prefer` in any other."""

    prefer: Side | None = None
    table: str | None = None
    answers: dict[str, Side] = {}


class MergeReport(Struct):
    """The ids of the hands that were added, that took changes, and that were voided."""

    added: list[str] = []
    changed: list[str] = []
    voided: list[str] = []
    skipped: int = 0
    warnings: list[str] = []


class UnresolvedError(ConflictError):
    """A merge that needs a choice. Its `clashes` are different hands that have one id."""

    def __init__(self, forks: list[Fork], clashes: list[tuple[Hand, Hand]]) -> None:
        super().__init__(conflicts_in_words(forks, clashes))
        self.forks, self.clashes = forks, clashes


class Merger:
    """Works inside the caller's transaction, on the events staged in THEIR_EVENTS."""

    def __init__(self, connection: Connection, choices: MergeChoices, report: MergeReport) -> None:
        self._connection, self._choices, self._report = connection, choices, report
        self._appender = Appender(connection)
        self._before = self._appender.position
        self._pairing = Pairing(connection, self._before, second_accounts=not choices.table)
        self._forks: list[Fork] = []
        self._added: dict[int, EveningKey] = {}
        self._from_phones: dict[EveningKey, tuple[str, Hand]] = {}
        self._changed: list[int] = []
        self._tables_here: dict[EveningKey, set[str | None]] = defaultdict(set)

    def merge(self, progress: Progress) -> None:
        for batch in derived.batches(derived.all_streams(self._connection, THEIR_EVENTS)):
            touched = [self._take(ours, theirs) for ours, theirs in self._pairing.pairs(batch)]
            self._write(list(filter(None, touched)))
            progress(len(batch))
        self._give_to_tables()
        clashes = self._clashes()
        if clashes or self._forks:
            loaded = [derived.load(self._connection, pair) for pair in clashes]
            pairs = [
                tuple(next(one.hand for one in streams if one.key == key) for key in pair)
                for pair, streams in zip(clashes, loaded, strict=True)
            ]
            raise UnresolvedError(self._forks, [(ours, theirs) for ours, theirs in pairs])
        describe_changes(self._connection, self._before, self._report)

    def _write(self, touched: list[int]) -> None:
        self._appender.flush()
        derived.refresh(self._connection, touched)

    def _take(self, our_rows: list[Row] | None, their_rows: list[Row]) -> int | None:
        """Returns our stream, if it was written to."""
        if our_rows is None:
            key, hand = self._appender.append_copy(None, their_rows), replay_stream(their_rows).hand
            if has_own_id(hand.header):
                self._added[key] = evening_key_of(hand.header)
            if phone := phone_of(hand.header):
                self._from_phones[evening_key_of(hand.header)] = phone, hand
            return key
        if [row.payload for row in our_rows] == [row.payload for row in their_rows]:
            self._report.skipped += 1
            return None
        ours, theirs = Lineage(our_rows), Lineage(their_rows)
        self._tables_here[evening_key_of(theirs.hand.header)].add(ours.hand.header.table)
        gain = join(ours, theirs, lambda key: self._choices.answers.get(key, self._choices.prefer))
        if isinstance(gain, Fork):
            self._forks.append(gain)
            return None
        if gain.warning:
            self._report.warnings.append(gain.warning)
        if gain.link:
            self._appender.append(ours.key, [*filter(None, [gain.passed_over]), gain.link])
        if gain.rows:
            self._appender.append_copy(ours.key, gain.rows)
        if not (gain.link or gain.rows):
            self._report.skipped += 1
            return None
        self._report.warnings += payments_passed_over(ours, theirs, gain)
        self._changed.append(ours.key)
        return ours.key

    def _give_to_tables(self) -> None:
        """Moves their new hands of an evening together, to the table asked for or known."""
        tables = {
            evening_key: self._table_for(evening_key) for evening_key in set(self._added.values())
        }
        self._move({key: tables[at] for key, at in self._added.items() if tables[at] != at.table})
        if self._choices.table:
            self._move({theirs: self._choices.table for _, theirs in self._clashes()})

    def _table_for(self, evening_key: EveningKey) -> str | None:
        keys, paired = set(SqlRecords(self._connection).keys_of(evening_key)), self._pairing.taken
        if self._choices.table and any(key <= self._before for key in keys - paired):
            return self._choices.table
        tables = self._tables_here.get(evening_key, ())
        all_moved = len(tables) == 1 and keys.isdisjoint(paired)
        if all_moved or evening_key not in self._from_phones or not keys.isdisjoint(paired):
            return next(iter(tables)) if all_moved else evening_key.table
        return self._table_of_a_phone(
            evening_key, sorted(key for key in keys if key <= self._before)
        )

    def _table_of_a_phone(self, evening_key: EveningKey, ours: list[int]) -> str | None:
        """Gives a phone a table of its own, if someone else has kept that evening too."""
        phone, theirs = self._from_phones[evening_key]
        held = [one.hand for one in SqlRecords(self._connection).load(ours) if not one.voided]
        if all(phone_of(hand.header) == phone for hand in held):
            return evening_key.table
        table = " ".join(filter(None, (evening_key.table, phone)))
        twice = " The same players sit at both. If they are the same hands, void one of each pair."
        same = any(set(hand.header.players) == set(theirs.header.players) for hand in held)
        self._report.warnings.append(
            f"'{evening_key.id}' was kept elsewhere too, so this phone's hands are its table "
            f"{table}.{twice * same}"
        )
        return table

    def _move(self, tables: Mapping[int, str | None]) -> None:
        for batch in derived.batches(sorted(tables)):
            for stream in derived.load(self._connection, batch):
                moved = at_table(stream.hand, tables[stream.key])
                if moved != stream.hand and (not stream.voided or has_purse_lines(moved)):
                    move = amendment(stream.hand, moved, MOVED_TO_A_TABLE)
                    self._appender.append(stream.key, [move])
            self._write(list(batch))

    def _clashes(self) -> list[list[int]]:
        """Pairs of streams with one id, the one that this merge has left alone first."""
        query = (
            "SELECT list(stream ORDER BY stream) FROM derived_hands WHERE NOT voided "
            "GROUP BY hand HAVING count(*) > 1 ORDER BY min(stream)"
        )
        changed = set(self._changed)
        return [
            sorted(keys, key=lambda key: key > self._before or key in changed)[:2]
            for (keys,) in self._connection.execute(query).fetchall()
        ]


def describe_changes(connection: Connection, position: int, report: MergeReport) -> None:
    query = f"SELECT DISTINCT stream FROM events WHERE position > {position} AND kind = 'voided'"
    voided = set(column(connection, query))
    changed = connection.execute(
        "SELECT stream, hand FROM derived_hands WHERE stream IN "
        f"(SELECT stream FROM events WHERE position > {position:d}) ORDER BY stream"
    )
    for key, hand in changed.fetchall():
        kind = (
            report.added if key > position else report.voided if key in voided else report.changed
        )
        kind.append(hand)
    report.warnings += _payments_lost_since(connection, position)


def _payments_lost_since(connection: Connection, position: int) -> Iterator[str]:
    query = (
        f"SELECT DISTINCT stream FROM events WHERE position > {position:d} AND stream <= "
        f"{position:d}"
    )
    for batch in derived.batches(sorted(column(connection, query))):
        for rows in rows_by_stream(connection, batch).values():
            old = replay_stream([row for row in rows if row.position <= position])
            yield from payments_lost(old, replay_stream(rows))
