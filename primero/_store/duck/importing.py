"""Adds hands to the log: all of them or none, and each only once."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from primero._game.hands import Hand, fingerprint, has_own_id
from primero._game.syntax import name_key
from primero._store.changes import lost_payments
from primero._store.conflicts import conflict
from primero._store.duck import derived
from primero._store.duck.projection import LoggedHand, rows_of
from primero._store.duck.purse_rows import NewEvenings
from primero._store.duck.selecting import copy_number, live_streams, streams_by_version
from primero._store.streams import amendment
from primero_events._log.engine import Connection, column
from primero_events._log.events_table import Appender, among_streams
from primero_events._stream import Opened

_STEPS_AT_ONCE = 25_000
_HANDS_TO_SHOW = 20


class Imported(Struct):
    """Counts of hands, and of the events written for them."""

    imported: int = 0
    amended: int = 0
    skipped: int = 0
    events: int = 0


def opening(hand: Hand) -> Opened:
    return Opened(hand.header, None if has_own_id(hand.header) else hand.id)


class Amending(Struct, frozen=True):
    """How to take a changed hand as a correction. `force` allows one with other players."""

    reason: str | None = None
    force: bool = False


class Importer:
    """Works inside the caller's transaction, and adds its counts to `report`."""

    def __init__(
        self,
        connection: Connection,
        report: Imported,
        amending: Amending | None,
        evenings: NewEvenings,
    ) -> None:
        self._evenings = evenings
        self._connection, self._report, self._amending = connection, report, amending
        self._appender = Appender(connection)
        self._start = self._appender.position
        self._amended: set[int] = set()
        self.corrected: list[tuple[Hand, Hand]] = []  # The first few, before and after.
        self.warnings: list[str] = []

    def add(self, hands: Iterable[Hand], progress: derived.Progress) -> None:
        for batch in _batches(hands):
            self._add_batch(batch)
            progress(len(batch))
        self._report.events += self._appender.position - self._start

    def _add_batch(self, hands: list[Hand]) -> None:
        prints, ids = [fingerprint(hand) for hand in hands], [hand.id for hand in hands]
        held = streams_by_version(self._connection, prints)
        live = live_streams(self._connection, ids)
        added, changed, skipped = [], [], {}
        for hand, content, hand_id in zip(hands, prints, ids, strict=True):
            holders = held.setdefault(content, [])
            if len(holders) >= copy_number(hand):
                self._report.skipped += 1
                skipped[holders[copy_number(hand) - 1]] = content
                continue
            if hand_id in live:
                changed.append((live[hand_id], hand))
            else:
                live[hand_id] = key = self._appender.append(None, (opening(hand), *hand.steps))
                added.append(LoggedHand(key, hand, [content]))
            holders.append(live[hand_id])
        self._appender.flush()
        derived.insert(self._connection, rows_of(added, self._evenings.add))
        self._report.imported += len(added)
        if changed:
            self._correct(changed)
        if self._amending and skipped:
            self._warn_of_earlier_versions(skipped)

    def _warn_of_earlier_versions(self, skipped: dict[int, str]) -> None:
        query = (
            f"SELECT stream FROM derived_versions WHERE {among_streams(list(skipped))} "
            "GROUP BY stream HAVING count(*) > 1"
        )
        keys = column(self._connection, query)
        for stream in derived.load(self._connection, keys) if keys else ():
            prints = [fingerprint(version.hand) for version in stream.versions]
            if not stream.voided and prints[-1] != skipped[stream.key]:
                number, hand = prints.index(skipped[stream.key]) + 1, stream.hand.id
                self.warnings.append(
                    f"'{hand}' was skipped: the file has its version {number}, which has been "
                    f'corrected since. To return to that: primero amend "{hand}" --revert {number}'
                )

    def _correct(self, changed: list[tuple[int, Hand]]) -> None:
        keys = [key for key, _ in changed]
        held = {stream.key: stream.hand for stream in derived.load(self._connection, keys)}
        for key, hand in changed:
            reason = self._allowed(key, held[key], hand).reason or "import --amend"
            self._appender.append(key, [amendment(held[key], hand, reason)])
            self._amended.add(key)
            self.warnings += lost_payments(held[key], hand)
            if len(self.corrected) < _HANDS_TO_SHOW:
                self.corrected.append((held[key], hand))
        self._appender.flush()
        derived.refresh(self._connection, keys)
        self._evenings.forget()
        self._report.amended += len(changed)

    def _allowed(self, key: int, held: Hand, hand: Hand) -> Amending:
        other_id = "give it another Hand:, Table:, Date: or Game: (or --table NAME, --game NAME)."
        if key > self._start or key in self._amended:
            summary = f"two different hands in this import have the id '{hand.id}'."
            raise conflict(held, hand, summary, f"Remove one, or {other_id}")
        summary = f"the log already holds '{hand.id}' with other content (- log, + file)."
        shared = set(map(name_key, held.header.players)) & set(map(name_key, hand.header.players))
        if not shared and not (self._amending and self._amending.force):
            advice = (
                f"They share no player, so this is probably another table's hand: {other_id} "
                "To replace the logged hand all the same, import with --amend --force."
            )
            raise conflict(held, hand, summary, advice)
        if self._amending is None:
            advice = f"If this corrects it, import with --amend. If it is another hand, {other_id}"
            raise conflict(held, hand, summary, advice)
        return self._amending


def _batches(hands: Iterable[Hand]) -> Iterator[list[Hand]]:
    batch, steps = [], 0
    for hand in hands:
        batch.append(hand)
        steps += len(hand.steps) + 5
        if steps >= _STEPS_AT_ONCE:
            yield batch
            batch, steps = [], 0
    if batch:
        yield batch
