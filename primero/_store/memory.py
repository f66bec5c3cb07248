"""A log that lives in memory. It replays a hand only when that is asked for."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple, Self, get_args

from msgspec import Struct

from primero._books import Filter, Ledger, Summary, summary_of
from primero._game.hands import EveningKey, Hand, evening_key_of, judge_hand, kind_of
from primero._store.evenings import in_season_order
from primero._store.results import KeptEvening, ledger_of, renewed
from primero._store.store import Listed, NameKind, NewHand, Progress, Records, Runs
from primero._store.streams import Stream, damaged, refused_as_damage, replay_stream
from primero_events import Header
from primero_events._codec import from_json
from primero_events._log.chain import ChainCheck, Row
from primero_events._stream import Correction, Opened, Renamed

_CORRECTIONS = frozenset(event.kind for event in get_args(Correction))


class _Heading(NamedTuple):
    """What is known of a hand without replaying it."""

    id: str
    header: Header
    evening: EveningKey
    voided: bool


class KeptBooks(Struct, frozen=True):
    """The evenings' results, as they were when the log had this last position and hash."""

    head: tuple[int, str]
    evenings: list[KeptEvening]


class MemoryStore(Records):
    """A store that is its own records. Its `rows` are those that a file would hold."""

    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self.rows: list[Row] = []
        self.by_stream: dict[int, list[Row]] = {}
        self._headings: dict[int, _Heading] = {}
        self._replayed: dict[int, Stream] = {}
        self._fingerprints: dict[int, list[str]] = {}
        self._summaries: dict[int, Summary] = {}
        self._evenings: list[KeptEvening] = []
        self._unreckoned: set[int] = set()
        self._ledger = Ledger(())
        self._add(list(rows))

    def extend(self, rows: Sequence[Row], new_hands: Sequence[NewHand] = ()) -> None:
        self._add(rows)
        for key in {row.stream for row in rows}:
            with refused_as_damage(key):  # As on DuckDB, no hand comes in that cannot be judged.
                self._summary(key)

    def _add(self, rows: Sequence[Row]) -> None:
        self.rows += rows
        for row in rows:
            self.by_stream.setdefault(row.stream, []).append(row)
        self._take_note_of(rows)

    def _take_note_of(self, rows: Sequence[Row]) -> None:
        """Forgets what was worked out for the hands that have gained or lost these rows."""
        corrected = {row.stream for row in rows if row.kind in _CORRECTIONS}
        for key in dict.fromkeys([row.stream for row in rows]):
            self._unreckoned.add(key)
            for known in (self._replayed, self._fingerprints, self._summaries):
                known.pop(key, None)
            if not self.by_stream[key]:
                del self.by_stream[key]
                self._headings.pop(key, None)
            elif key in corrected:
                (stream,) = self.load([key])
                self._headings[key] = _heading(stream.hand, stream.voided)
            elif key not in self._headings:
                opened = from_json(self.by_stream[key][0].payload)
                if not isinstance(opened, Opened):
                    raise damaged(key, "its first event is missing")
                self._headings[key] = _heading(Hand(opened.header, (), opened.key), False)

    @contextmanager
    def reading(self) -> Iterator[Self]:
        yield self

    examining = reading

    @contextmanager
    def writing(self, create: bool = False) -> Iterator[Self]:
        size = len(self.rows)
        try:
            yield self
        except BaseException:
            dropped = self.rows[size:]
            del self.rows[size:]
            for row in dropped:
                self.by_stream[row.stream].pop()
            self._take_note_of(dropped)
            raise

    def size(self) -> int:
        return len(self.rows)

    def runs(self) -> Runs:
        start = 0
        for end, row in enumerate(self.rows, 1):
            if row.hash:
                yield self.rows[start:end]
                start = end

    def signature(self) -> int:
        return len(self.rows)

    def tidy(self) -> None:
        """Does nothing, since no write is put off."""

    def head(self) -> tuple[int, str]:
        return len(self.rows), (self.rows[-1].hash or "") if self.rows else ""

    def row_at(self, position: int) -> Row | None:
        return self.rows[position - 1] if 0 < position <= len(self.rows) else None

    def rows_of(self, keys: Sequence[int]) -> dict[int, list[Row]]:
        return {key: list(self.by_stream[key]) for key in sorted(keys) if key in self.by_stream}

    def openings(self) -> list[Row]:
        return [rows[0] for rows in self.by_stream.values()]

    def load(self, keys: Sequence[int]) -> list[Stream]:
        for key in keys:
            if key in self.by_stream and key not in self._replayed:
                self._replayed[key] = replay_stream(self.by_stream[key])
        return [self._replayed[key] for key in keys if key in self._replayed]

    def changed_since(self, position: int) -> set[int]:
        return {row.stream for row in self.rows[position:]}

    def _keys(self, wanted: Callable[[_Heading], bool]) -> list[int]:
        return [key for key, heading in self._headings.items() if wanted(heading)]

    def all_keys(self, with_voided: bool = False) -> list[int]:
        return [
            key
            for key, heading in self._headings.items()
            if not heading.voided or (with_voided and self.load([key])[0].counts)
        ]

    def keys_of(self, evening: EveningKey) -> list[int]:
        return [key for key, heading in self._headings.items() if heading.evening == evening]

    def evenings_with(self, keys: Collection[int]) -> dict[EveningKey, list[int]]:
        wanted = {self._headings[key].evening for key in keys if key in self._headings}
        found: dict[EveningKey, list[int]] = {}
        for key in self._keys(lambda heading: heading.evening in wanted):
            found.setdefault(self._headings[key].evening, []).append(key)
        return found

    def holders(self, ids: Collection[str]) -> dict[str, list[int]]:
        wanted, found = set(ids), dict[str, list[int]]()
        for key in self._keys(lambda heading: heading.id in wanted and not heading.voided):
            found.setdefault(self._headings[key].id, []).append(key)
        return found

    def keys_by_version(self, fingerprints: Collection[str]) -> dict[str, list[int]]:
        wanted, found = set(fingerprints), dict[str, list[int]]()
        for key in self._headings:
            if key not in self._fingerprints:
                self._fingerprints[key] = self.load([key])[0].fingerprints()
            for content in wanted.intersection(self._fingerprints[key]):
                found.setdefault(content, []).append(key)
        return found

    def listed(self, keys: Collection[int]) -> list[Listed]:
        return [_listed(stream) for stream in self.load(sorted(keys))]

    def listed_under(self, name: str) -> list[Listed]:
        start = name.removesuffix("/") + "/"
        return self.listed(self._keys(lambda one: one.id == name or one.id.startswith(start)))

    def listed_with(self, *players: str) -> list[Listed]:
        return self.listed(self._keys(lambda one: set(players) <= set(one.header.players)))

    def latest(self, count: int, with_payments: bool = False) -> list[Listed]:
        live = (key for key in reversed(self._headings) if not self._headings[key].voided)
        hands = (self.listed([key])[0] for key in live)
        return list(
            islice((one for one in hands if with_payments or one.kind != "payments"), count)
        )

    def names(self, kind: NameKind) -> list[str]:
        headers = [heading.header for heading in self._headings.values() if not heading.voided]
        if kind == "player":
            return sorted({name for header in headers for name in header.players})
        return sorted(set(filter(None, (getattr(header, kind) for header in headers))))

    def renamings(self, since: int = 0) -> list[Renamed]:
        events = (from_json(row.payload) for row in self.rows[since:] if row.kind == Renamed.kind)
        return [event for event in events if isinstance(event, Renamed)]

    def summaries(self, chosen: Filter, latest: int | None = None) -> list[Summary]:
        keys = self._keys(lambda one: not one.voided and chosen.takes_day(one.evening))
        hands = [one for one in in_season_order(self.listed(keys)) if one.kind == "hand"]
        newest_first = (self._summary(one.key) for one in reversed(hands))
        found = (
            one for one in newest_first if chosen.takes(self._replayed[one.ref].hand, one.verdict)
        )
        return list(islice(found, latest))[::-1]

    def _summary(self, key: int) -> Summary:
        if key not in self._summaries:
            hand = self.load([key])[0].hand
            self._summaries[key] = summary_of(key, hand, judge_hand(hand))
        return self._summaries[key]

    def ledger(self) -> Ledger:
        if self._unreckoned:
            self._evenings = renewed(self._evenings, self._unreckoned, self)
            self._unreckoned, self._ledger = set(), ledger_of(self._evenings)
        return self._ledger

    def books(self) -> KeptBooks | None:
        """Gives the evenings' results for `take_books`, if they are reckoned up to date."""
        return None if self._unreckoned else KeptBooks(self.head(), self._evenings)

    def take_books(self, books: KeptBooks) -> None:
        """Spares the store from reckoning these evenings again, unless they are another log's."""
        position, head = books.head
        if (row := self.row_at(position)) and row.hash == head:
            self._evenings, self._ledger = books.evenings, ledger_of(books.evenings)
            self._unreckoned = self.changed_since(position)

    def faults(self, check: ChainCheck, progress: Progress) -> tuple[str, ...]:
        return tuple(fault.message for fault in check.breaks(self.rows))


def _heading(hand: Hand, voided: bool) -> _Heading:
    return _Heading(hand.id, hand.header, evening_key_of(hand.header), voided)


def _listed(stream: Stream) -> Listed:
    hand, header = stream.hand, stream.hand.header
    return Listed(
        key=stream.key,
        id=hand.id,
        evening=evening_key_of(header),
        label=header.label,
        players=header.players,
        kind=kind_of(hand),
        voided=stream.voided,
        counts=stream.counts,
    )
