"""What the session and the corrections need of a log, and a log that lives in memory."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING, Protocol, Self

from primero._hands import EveningKey, evening_key_of, kind_of
from primero._streams.streams import Stream, replay_stream
from primero_events import PrimeroError
from primero_events._codec import from_json
from primero_events._log.chain import ChainWriter, Row, receipt_for
from primero_events._stream import Renamed, StreamEvent

if TYPE_CHECKING:
    from primero._streams.evenings import FollowedEvening


class Records(Protocol):
    """A log as one transaction sees it. A hand's *key* is the position of its first event."""

    def head(self) -> tuple[int, str]:
        """Gives the position of the last event, and its hash."""

    def load(self, keys: Sequence[int]) -> list[Stream]:
        """Gives the hands that have these keys, voided or not."""

    def keys_of(self, evening: EveningKey) -> list[int]:
        """Finds an evening's hands, voided or not."""

    def changed_since(self, position: int) -> set[int]:
        """Finds the hands that have events after this position."""

    def holders_of(self, hand_id: str) -> list[int]:
        """Finds the hands that have this id and are not voided."""

    def newest(self) -> int | None:
        """Finds the last hand that is not voided, and is more than a payment."""

    def players(self) -> list[str]:
        """Lists everyone who sat in a hand that is not voided."""

    def renamings(self) -> list[Renamed]:
        """Lists every change of a player's name, the latest last."""

    def sat_together(self, one: str, other: str) -> bool:
        """Says whether any hand seats both."""

    def append(self, key: int | None, events: Sequence[StreamEvent]) -> Stream:
        """Adds events to a hand, or with None opens a new one."""


class Store(Protocol):
    """A log that others may be using too. It is free between transactions."""

    def reading(self) -> AbstractContextManager[Records]: ...

    def writing(self, followed: "FollowedEvening | None" = None) -> AbstractContextManager[Records]:
        """Keeps all that is appended, or nothing. `followed` may save loading that evening."""

    def signature(self) -> object:
        """Gives a value that changes whenever the log does, and is quick to get."""

    def tidy(self) -> None:
        """Does any slow work that the writes have put off."""


class NoSuchHandError(PrimeroError):
    pass


def live_stream(store: Store, key: int) -> Stream:
    with store.reading() as records:
        found = records.load([key])
    if not found or found[0].voided:
        raise NoSuchHandError("There is no such hand in the log. It may have been voided.")
    return found[0]


def newest_stream(store: Store) -> Stream | None:
    with store.reading() as records:
        key = records.newest()
        return records.load([key])[0] if key else None


def receipt_of(store: Store) -> str:
    with store.reading() as records:
        return receipt_for(*records.head())


class MemoryStore:
    """A store that is its own records. Its `rows` are those that a file would hold."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self._streams: dict[int, Stream] = {}

    @contextmanager
    def reading(self) -> Iterator[Self]:
        yield self

    @contextmanager
    def writing(self, followed: "FollowedEvening | None" = None) -> Iterator[Self]:
        size, streams = len(self.rows), dict(self._streams)
        try:
            yield self
        except BaseException:
            del self.rows[size:]
            self._streams = streams
            raise

    def signature(self) -> int:
        return len(self.rows)

    def tidy(self) -> None:
        """Does nothing, since no write is put off."""

    def head(self) -> tuple[int, str]:
        return len(self.rows), (self.rows[-1].hash or "") if self.rows else ""

    def load(self, keys: Sequence[int]) -> list[Stream]:
        return [self._streams[key] for key in keys if key in self._streams]

    def keys_of(self, evening: EveningKey) -> list[int]:
        streams = self._streams.values()
        return [one.key for one in streams if evening_key_of(one.hand.header) == evening]

    def changed_since(self, position: int) -> set[int]:
        return {row.stream for row in self.rows[position:]}

    def _live(self) -> list[Stream]:
        return [stream for stream in self._streams.values() if not stream.voided]

    def holders_of(self, hand_id: str) -> list[int]:
        return [stream.key for stream in self._live() if stream.hand.id == hand_id]

    def newest(self) -> int | None:
        return max(
            (one.key for one in self._live() if kind_of(one.hand) != "payments"), default=None
        )

    def players(self) -> list[str]:
        return sorted({name for stream in self._live() for name in stream.hand.header.players})

    def renamings(self) -> list[Renamed]:
        events = (from_json(row.payload) for row in self.rows if row.kind == Renamed.kind)
        return [event for event in events if isinstance(event, Renamed)]

    def sat_together(self, one: str, other: str) -> bool:
        return any({one, other} <= set(s.hand.header.players) for s in self._streams.values())

    def append(self, key: int | None, events: Sequence[StreamEvent]) -> Stream:
        writer = ChainWriter(*self.head())
        key = writer.append(key, events)
        self.rows += writer.rows
        own = [row for row in self.rows[key - 1 :] if row.stream == key]
        self._streams[key] = replay_stream(own)
        return self._streams[key]
