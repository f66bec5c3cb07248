"""Adds hands to the log: all of them or none, and each only once."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct

from primero._hands import Hand, fingerprint, header_id
from primero._history import derived
from primero._history.changes import changed_lines
from primero._history.projection import add_rows, no_rows
from primero._history.streams import amendment
from primero_events import ConflictError
from primero_events._log.bulk import values
from primero_events._log.events_table import Appender
from primero_events._log.file import Connection
from primero_events._stream import Opened

_STEPS_AT_ONCE = 25_000
_LINES_OF_DIFFERENCE = _CORRECTIONS_TO_SHOW = 20


class Imported(Struct):
    """Counts of hands, and of the events written for them."""

    imported: int = 0
    amended: int = 0
    skipped: int = 0
    events: int = 0


def opening(hand: Hand) -> Opened:
    return Opened(hand.header, None if header_id(hand.header) else hand.id)


def held_counts(connection: Connection, prints: list[str]) -> Counter[str]:
    """For each fingerprint, how many hands of the log have or had that content."""
    query = (
        "SELECT fingerprint, count(*) FROM derived_versions "
        f"WHERE fingerprint IN (SELECT {values(prints, 'VARCHAR')}) GROUP BY fingerprint"
    )
    return Counter(dict(connection.execute(query).fetchall()))


def live_streams(connection: Connection, ids: list[str]) -> dict[str, int]:
    query = (
        "SELECT hand, stream FROM derived_hands "
        f"WHERE NOT voided AND hand IN (SELECT {values(ids, 'VARCHAR')})"
    )
    return dict(connection.execute(query).fetchall())


def copy_number(hand: Hand) -> int:
    """Identical hands with no id of their own are told apart as `hash`, `hash-2` and so on."""
    suffix = (hand.key or "").partition("-")[2]
    return int(suffix) if suffix.isdigit() and not header_id(hand.header) else 1


def conflict(held: Hand, offered: Hand, summary: str, ways_out: str) -> ConflictError:
    lines = changed_lines(held, offered)
    if len(lines) > _LINES_OF_DIFFERENCE:
        lines[_LINES_OF_DIFFERENCE:] = [f"… and {len(lines) - _LINES_OF_DIFFERENCE} more"]
    difference = "".join(f"\n  {line}" for line in lines)
    return ConflictError(f"Conflict: {summary} Nothing was written.{difference}\n{ways_out}")


class Importer:
    """Works inside the caller's transaction, and adds its counts to `report`."""

    def __init__(
        self, connection: Connection, report: Imported, amend: bool, reason: str | None = None
    ) -> None:
        self._connection, self._report = connection, report
        self._amend, self._reason = amend, reason or "import --amend"
        self._appender = Appender(connection)
        self._start = self._appender.position
        self._amended: set[int] = set()
        self._rows = no_rows()
        self.corrected: list[tuple[Hand, Hand]] = []  # The first few, before and after.

    def add(self, hands: Iterable[Hand], progress: derived.Progress) -> None:
        for batch in _batches(hands):
            self._add_batch(batch)
            progress(len(batch))
        self._report.events += self._appender.position - self._start

    def _add_batch(self, hands: list[Hand]) -> None:
        prints, ids = [fingerprint(hand) for hand in hands], [hand.id for hand in hands]
        held, live = held_counts(self._connection, prints), live_streams(self._connection, ids)
        for hand, content, hand_id in zip(hands, prints, ids, strict=True):
            if held[content] >= copy_number(hand):
                self._report.skipped += 1
                continue
            held[content] += 1
            if hand_id in live:
                self._correct(live[hand_id], hand)
                continue
            live[hand_id] = self._appender.append(None, (opening(hand), *hand.steps))
            add_rows(self._rows, live[hand_id], hand, [content], voided=False)
            self._report.imported += 1
        self._flush()

    def _flush(self) -> None:
        self._appender.flush()
        derived.insert(self._connection, self._rows)
        self._rows = no_rows()

    def _correct(self, stream: int, hand: Hand) -> None:
        self._flush()
        held = derived.load(self._connection, [stream])[0].hand
        other_id = "give it another Hand:, Date: or Game: (--game NAME, if the file names none)."
        if stream > self._start or stream in self._amended:
            summary = f"two different hands in this import have the id '{hand.id}'."
            raise conflict(held, hand, summary, f"Remove one, or {other_id}")
        if not self._amend:
            raise conflict(
                held,
                hand,
                f"the log already holds '{hand.id}' with other content (- log, + file).",
                f"If this corrects it, import with --amend. If it is another hand, {other_id}",
            )
        self._appender.append(stream, [amendment(held, hand, self._reason)])
        self._appender.flush()
        derived.refresh(self._connection, [stream])
        self._amended.add(stream)
        if len(self.corrected) < _CORRECTIONS_TO_SHOW:
            self.corrected.append((held, hand))
        self._report.amended += 1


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
