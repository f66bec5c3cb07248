"""Takes another log's events into ours, hand by hand, and only ever by appending."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import chain, islice

from msgspec import Struct

from primero._club.conflicts import UnresolvedError
from primero._club.joining import Fork, Side, join, payments_lost, payments_passed_over
from primero._club.lineage import Lineage
from primero._club.other_logs import OtherLog
from primero._club.pairing import Pairing
from primero._game.hands import EveningKey, Hand, at_table, evening_key_of, has_own_id
from primero._store import (
    MOVED_TO_A_TABLE,
    STREAMS_AT_ONCE,
    DamagedHandError,
    Progress,
    Records,
    amendment,
    batches,
    phone_of,
    replay_stream,
)
from primero_events import PrimeroError
from primero_events._errors import without_hint
from primero_events._log.chain import ChainWriter, Row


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


def merge(
    records: Records,
    other: OtherLog,
    choices: MergeChoices,
    report: MergeReport,
    progress: Progress,
) -> None:
    """Takes in another log: event for event if one log is the beginning of the other."""
    before, last = records.head()[0], other.last_sealed_row(records.head()[0])
    try:
        # A hash covers all that comes before it, so one equal row settles it.
        if last is None or records.row_at(last.position) == last:
            report.skipped += sum(row.position <= before for row in other.openings)
            report.skipped -= _copy_the_rest(records, other, progress)
        else:
            _Merger(records, other, choices, report).merge(progress)
    except DamagedHandError as error:
        raise PrimeroError(
            f"{other.name}: cannot take in its hands. {without_hint(error)}"
        ) from None
    _describe_changes(records, before, report)


def _copy_the_rest(records: Records, other: OtherLog, progress: Progress) -> int:
    """Returns how many of the older hands were added to."""
    before = records.head()[0]
    runs, extended = other.runs_after(before), set[int]()
    while rows := list(islice(runs, STREAMS_AT_ONCE)):
        records.extend(list(chain.from_iterable(rows)))
        extended.update(run[0].stream for run in rows if run[0].stream <= before)
        progress(sum(run[0].position == run[0].stream for run in rows))
    return len(extended)


def _describe_changes(records: Records, position: int, report: MergeReport) -> None:
    changed = records.changed_since(position)
    report.added += [hand.id for hand in records.listed({key for key in changed if key > position})]
    for then, now in records.as_it_stood(list(changed), position):
        (report.voided if now.voided and not then.voided else report.changed).append(now.hand.id)
        report.warnings += payments_lost(then, now)


class _Merger:
    """Joins their hands to ours one by one, where each log has gone its own way."""

    def __init__(
        self, records: Records, other: OtherLog, choices: MergeChoices, report: MergeReport
    ) -> None:
        self._records, self._other, self._choices, self._report = records, other, choices, report
        self._before = records.head()[0]
        self._pairing = Pairing(records, other, second_accounts=not choices.table)
        self._forks: list[Fork] = []
        self._added: dict[int, EveningKey] = {}
        self._from_phones: dict[EveningKey, tuple[str, Hand]] = {}
        self._changed: list[int] = []
        self._tables_here: dict[EveningKey, set[str | None]] = defaultdict(set)

    def merge(self, progress: Progress) -> None:
        for batch in batches([row.stream for row in self._other.openings]):
            with self._records.appending() as writer:
                for ours, theirs in self._pairing.pairs(batch):
                    self._take(writer, ours, theirs)
            progress(len(batch))
        self._give_to_tables()
        clashes = [self._records.load(pair) for pair in self._clashes()]
        if clashes or self._forks:
            raise UnresolvedError(
                self._forks, [(ours.hand, theirs.hand) for ours, theirs in clashes]
            )

    def _take(self, writer: ChainWriter, our_rows: list[Row] | None, their_rows: list[Row]) -> None:
        if our_rows is None:
            key, hand = writer.append_copy(None, their_rows), replay_stream(their_rows).hand
            if has_own_id(hand.header) and not hand.header.payment:
                self._added[key] = evening_key_of(hand.header)
            if phone := phone_of(hand.header):
                self._from_phones[evening_key_of(hand.header)] = phone, hand
            return
        if [row.payload for row in our_rows] == [row.payload for row in their_rows]:
            self._report.skipped += 1
            return
        ours, theirs = Lineage(our_rows), Lineage(their_rows)
        self._tables_here[evening_key_of(theirs.hand.header)].add(ours.hand.header.table)
        gain = join(ours, theirs, lambda key: self._choices.answers.get(key, self._choices.prefer))
        if isinstance(gain, Fork):
            self._forks.append(gain)
            return
        if gain.warning:
            self._report.warnings.append(gain.warning)
        if gain.link:
            writer.append(ours.key, [*filter(None, [gain.passed_over]), gain.link])
        if gain.rows:
            writer.append_copy(ours.key, gain.rows)
        if not (gain.link or gain.rows):
            self._report.skipped += 1
            return
        self._report.warnings += payments_passed_over(ours, theirs, gain)
        self._changed.append(ours.key)

    def _give_to_tables(self) -> None:
        """Moves their new hands of an evening together, to the table asked for or known."""
        tables = {
            evening_key: self._table_for(evening_key) for evening_key in set(self._added.values())
        }
        self._move({key: tables[at] for key, at in self._added.items() if tables[at] != at.table})
        if self._choices.table:
            self._move({theirs: self._choices.table for _, theirs in self._clashes()})

    def _table_for(self, evening_key: EveningKey) -> str | None:
        held = self._records.listed(self._records.keys_of(evening_key))
        keys, paired = {one.key for one in held if one.kind != "payments"}, self._pairing.taken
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
        held = [one.hand for one in self._records.load(ours) if not one.voided]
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
        for batch in batches(sorted(tables)):
            with self._records.appending() as writer:
                for stream in self._records.load(batch):
                    moved = at_table(stream.hand, tables[stream.key])
                    if moved != stream.hand and stream.counts and not moved.header.payment:
                        writer.append(stream.key, [amendment(stream.hand, moved, MOVED_TO_A_TABLE)])

    def _clashes(self) -> list[list[int]]:
        """Finds pairs of hands with one id, the one that this merge has left alone first."""
        touched = self._records.listed(self._records.changed_since(self._before))
        changed = set(self._changed)
        return [
            sorted(keys, key=lambda key: key > self._before or key in changed)[:2]
            for keys in sorted(self._records.holders({hand.id for hand in touched}).values())
            if keys[1:]
        ]
