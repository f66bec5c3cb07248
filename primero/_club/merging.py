"""Takes another log's events into ours, hand by hand, and only ever by appending."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import chain, islice
from typing import get_args

import msgspec
from msgspec import Struct

from primero._club.changes import change_between
from primero._club.conflicts import UnresolvedError
from primero._club.joining import Fork, Side, join, payments_lost, payments_passed_over
from primero._club.lineage import Lineage
from primero._club.names import AS_SPELLED_HERE, Spellings
from primero._club.other_logs import OtherLog
from primero._club.pairing import Pairing
from primero._game.english import counted
from primero._game.hands import EveningKey, Hand, at_table, evening_key_of, has_own_id
from primero._store import (
    MOVED_TO_A_TABLE,
    STREAMS_AT_ONCE,
    DamagedHandError,
    NameKind,
    Progress,
    Records,
    amendment,
    batches,
    can_take,
    phone_of,
    replay_stream,
)
from primero_events import PrimeroError
from primero_events._errors import without_hint
from primero_events._log.chain import ChainWriter, Row
from primero_events._stream import Renamed

_HANDS_TO_SHOW = 20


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
    moved: list[tuple[Hand, Hand]] = []  # The first few whose money changed, before and after.
    came_voided: int = 0  # Of `voided`, those that this log did not have.
    restored: list[Hand] = []
    struck: list[Hand] = []  # The first few of ours that were voided.
    payments: set[str] = set()  # The ids of the new records that are payments, and no hands.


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
    """Lists each hand that the merge touched, once."""
    changed = records.changed_since(position)
    new = records.listed({key for key in changed if key > position})
    added = dict.fromkeys(hand.id for hand in new if not hand.voided)
    voided = dict.fromkeys(hand.id for hand in new if hand.voided and hand.id not in added)
    report.came_voided += len(voided)
    report.payments.update(hand.id for hand in new if hand.kind == "payments")
    for then, now in records.as_it_stood(list(changed), position):
        report.warnings += payments_lost(then, now)
        if not now.voided:
            report.changed.append(now.hand.id)
            is_shown = len(report.moved) < _HANDS_TO_SHOW
            if then.voided:
                report.restored.append(now.hand)
            elif is_shown and change_between(then.hand, now.hand).moves_money:
                report.moved.append((then.hand, now.hand))
            continue
        report.struck += [then.hand] * (not then.voided and len(report.struck) < _HANDS_TO_SHOW)
        if now.hand.id in added:  # It was voided, and entered again.
            report.changed.append(now.hand.id)
            del added[now.hand.id]
        else:
            voided[now.hand.id] = None
    report.added += added
    report.voided += voided


def _unknown(renamings: Iterable[Renamed], known: Iterable[Renamed]) -> list[Renamed]:
    pairs = {(one.old, one.new) for one in known}
    return [one for one in renamings if (one.old, one.new) not in pairs]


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
        self._names_before = {kind: set(records.names(kind)) for kind in get_args(NameKind)}
        self._our_renamings, self._their_renamings = records.renamings(), dict[Renamed, int]()
        self._new, self._skipped = set[int](), set[int]()
        self._tables_here: dict[EveningKey, set[str | None]] = defaultdict(set)

    def merge(self, progress: Progress) -> None:
        for batch in batches([row.stream for row in self._other.openings]):
            with self._records.appending() as writer:
                for ours, theirs in self._pairing.pairs(batch):
                    self._take(writer, ours, theirs)
            progress(len(batch))
        self._bring_names_together()
        self._give_to_tables()
        self._report.skipped += len(
            self._skipped.difference(self._records.changed_since(self._before))
        )
        clashes = [self._records.load(pair) for pair in self._clashes()]
        if clashes or self._forks:
            raise UnresolvedError(
                self._forks, [(ours.hand, theirs.hand) for ours, theirs in clashes]
            )

    def _take(self, writer: ChainWriter, our_rows: list[Row] | None, their_rows: list[Row]) -> None:
        for row in (row for row in their_rows if row.kind == Renamed.kind):
            renaming = msgspec.json.decode(row.payload, type=Renamed)
            self._their_renamings[renaming] = max(
                row.position, self._their_renamings.get(renaming, 0)
            )
        if our_rows is None:
            key, hand = writer.append_copy(None, their_rows), replay_stream(their_rows).hand
            self._new.add(key)
            if has_own_id(hand.header) and not hand.header.payment:
                self._added[key] = evening_key_of(hand.header)
            if phone := phone_of(hand.header):
                self._from_phones[evening_key_of(hand.header)] = phone, hand
            return
        if [row.payload for row in our_rows] == [row.payload for row in their_rows]:
            self._skipped.add(our_rows[0].stream)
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
            self._skipped.add(ours.key)
            return
        self._report.warnings += payments_passed_over(ours, theirs, gain)
        self._changed.append(ours.key)

    def _bring_names_together(self) -> None:
        """Gives the hands that only one log had the names that only the other knew."""
        ours = self._our_renamings
        theirs = sorted(self._their_renamings, key=self._their_renamings.__getitem__)
        paired = self._pairing.taken
        self._rename(_unknown(ours, theirs), self._new.__contains__)
        self._rename(_unknown(theirs, ours), lambda key: key <= self._before and key not in paired)
        now = {kind: set(self._records.names(kind)) for kind in self._names_before}
        spellings = Spellings(
            {kind: sorted(now[kind] & old) for kind, old in self._names_before.items()}
        )
        if all(spellings.name(kind, name) == name for kind in now for name in sorted(now[kind])):
            return
        for batch in batches(sorted(self._new)):
            with self._records.appending() as writer:
                for stream in self._records.load(batch):
                    if stream.counts and (hand := spellings.hand(stream.hand)) != stream.hand:
                        writer.append(stream.key, [amendment(stream.hand, hand, AS_SPELLED_HERE)])
                        if stream.key in self._added:
                            self._added[stream.key] = evening_key_of(hand.header)

    def _rename(self, renamings: Iterable[Renamed], is_wanted: Callable[[int], bool]) -> None:
        for one in renamings:
            held = (hand for hand in self._records.listed_with(one.old) if is_wanted(hand.key))
            keys = [hand.key for hand in held if hand.counts and can_take(hand.players, one)]
            with self._records.appending() as writer:
                for key in keys:
                    writer.append(key, [one])
            if keys:
                self._report.warnings.append(
                    f"'{one.old}' was renamed to '{one.new}' in one of the logs, so that is done "
                    f"in {counted(len(keys), 'more hand')} of the other."
                )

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
            f"'{evening_key.id}' was kept elsewhere too, so the hands that come from phone "
            f"{phone} become its table {table}.{twice * same}"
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
