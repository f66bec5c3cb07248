"""A log that lives in memory. It replays a hand only when that is asked for."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, Self

from primero._game.hands import EveningKey, Hand, evening_key_of, kind_of
from primero._store.evenings import FollowedEvening
from primero._store.streams import Stream, replay_stream
from primero_events._codec import from_json
from primero_events._log.chain import ChainWriter, Row
from primero_events._stream import Amended, Merged, Opened, Renamed, StreamEvent, Voided

_CORRECTIONS = frozenset((Amended.kind, Merged.kind, Renamed.kind, Voided.kind))


class _Listed(NamedTuple):
    evening: EveningKey
    id: str
    players: tuple[str, ...]
    voided: bool


class MemoryStore:
    """A store that is its own records. Its `rows` are those that a file would hold."""

    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self._begin_with(list(rows))

    def _begin_with(self, rows: list[Row]) -> None:
        self.rows: list[Row] = []
        self.by_stream: dict[int, list[Row]] = {}
        self._replayed: dict[int, Stream] = {}
        self._listed: dict[int, _Listed] = {}
        self._renamings: list[Row] = []
        self.extend(rows)

    def extend(self, rows: Sequence[Row]) -> None:
        """Adds rows that are sealed already, and go on from the last."""
        corrected = {row.stream for row in rows if row.kind in _CORRECTIONS}
        self.rows += rows
        self._renamings += [row for row in rows if row.kind == Renamed.kind] if corrected else ()
        for row in rows:
            self.by_stream.setdefault(row.stream, []).append(row)
        for key in dict.fromkeys([row.stream for row in rows]):
            self._replayed.pop(key, None)
            if key in corrected:
                (stream,) = self.load([key])
                self._listed[key] = _listing(stream.hand, stream.voided)
            elif key not in self._listed:
                opened = from_json(self.by_stream[key][0].payload)
                assert isinstance(opened, Opened)
                self._listed[key] = _listing(Hand(opened.header, (), opened.key), False)

    @contextmanager
    def reading(self) -> Iterator[Self]:
        yield self

    @contextmanager
    def writing(self, followed: FollowedEvening | None = None) -> Iterator[Self]:
        size = len(self.rows)
        try:
            yield self
        except BaseException:
            if len(self.rows) > size:
                self._begin_with(self.rows[:size])
            raise

    def signature(self) -> int:
        return len(self.rows)

    def tidy(self) -> None:
        """Does nothing, since no write is put off."""

    def head(self) -> tuple[int, str]:
        return len(self.rows), (self.rows[-1].hash or "") if self.rows else ""

    def load(self, keys: Sequence[int]) -> list[Stream]:
        for key in keys:
            if key in self.by_stream and key not in self._replayed:
                self._replayed[key] = replay_stream(self.by_stream[key])
        return [self._replayed[key] for key in keys if key in self._replayed]

    def evenings(self) -> dict[EveningKey, list[int]]:
        found: dict[EveningKey, list[int]] = {}
        for key, one in self._listed.items():
            found.setdefault(one.evening, []).append(key)
        return found

    def keys_of(self, evening: EveningKey) -> list[int]:
        return [key for key, one in self._listed.items() if one.evening == evening]

    def changed_since(self, position: int) -> set[int]:
        return {row.stream for row in self.rows[position:]}

    def holders_of(self, hand_id: str) -> list[int]:
        return [key for key, one in self._listed.items() if one.id == hand_id and not one.voided]

    def newest(self) -> int | None:
        live = (key for key in reversed(self._listed) if not self._listed[key].voided)
        return next((key for key in live if kind_of(self.load([key])[0].hand) != "payments"), None)

    def players(self) -> list[str]:
        return sorted({n for one in self._listed.values() if not one.voided for n in one.players})

    def renamings(self) -> list[Renamed]:
        events = (from_json(row.payload) for row in self._renamings)
        return [event for event in events if isinstance(event, Renamed)]

    def sat_together(self, one: str, other: str) -> bool:
        return any(one in own.players and other in own.players for own in self._listed.values())

    def append(self, key: int | None, events: Sequence[StreamEvent]) -> Stream:
        writer = ChainWriter(*self.head())
        key = writer.append(key, events)
        self.extend(writer.rows)
        return self.load([key])[0]

    def append_copy(self, key: int | None, rows: Sequence[Row]) -> None:
        writer = ChainWriter(*self.head())
        writer.append_copy(key, rows)
        self.extend(writer.rows)


def _listing(hand: Hand, voided: bool) -> _Listed:
    return _Listed(evening_key_of(hand.header), hand.id, hand.header.players, voided)
