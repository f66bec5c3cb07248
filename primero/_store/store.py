"""What the club needs of a log. A hand's *key* is the position of its first event."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Generator, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Literal, NamedTuple, Protocol, TypeAlias

from msgspec import Struct

from primero._books import Filter, Ledger, Summary
from primero._game.hands import EveningKey, Hand
from primero._game.referee import Audit
from primero._store.streams import Stream, replay_stream
from primero_events._log.chain import ChainCheck, ChainWriter, Row
from primero_events._stream import Renamed, StreamEvent

STREAMS_AT_ONCE = 1_000
Progress: TypeAlias = Callable[[int], None]  # Told how many more hands are done.
Runs: TypeAlias = Generator[list[Row], None, None]
NameKind: TypeAlias = Literal["player", "game", "currency"]


def no_progress(_: int) -> None:
    pass


def batches(keys: Sequence[int]) -> Iterator[Sequence[int]]:
    return (keys[at : at + STREAMS_AT_ONCE] for at in range(0, len(keys), STREAMS_AT_ONCE))


class Listed(Struct, frozen=True, gc=False):
    """As much of a logged hand as finds it again. `counts` is as for its `Stream`."""

    key: int
    id: str
    evening: EveningKey
    label: str | None
    players: Sequence[str]
    kind: str
    voided: bool
    counts: bool


class NewHand(NamedTuple):
    """A hand that is being imported, given to a store so that it need not be read back."""

    key: int
    hand: Hand
    fingerprint: str


class Records(ABC):
    """A log as one transaction sees it. Lists are in the order logged, unless they say."""

    @abstractmethod
    def head(self) -> tuple[int, str]:
        """Gives the position of the last event, and its hash."""

    @abstractmethod
    def row_at(self, position: int) -> Row | None: ...

    @abstractmethod
    def rows_of(self, keys: Sequence[int]) -> dict[int, list[Row]]: ...

    @abstractmethod
    def openings(self) -> list[Row]:
        """Gives the first event of every hand."""

    @abstractmethod
    def load(self, keys: Sequence[int]) -> list[Stream]:
        """Gives the hands that have these keys, voided or not, in the order asked."""

    @abstractmethod
    def changed_since(self, position: int) -> set[int]:
        """Finds the hands that have events after this position."""

    @abstractmethod
    def all_keys(self, with_voided: bool = False) -> list[int]:
        """Finds the hands that are not voided; `with_voided`, all of which anything counts."""

    @abstractmethod
    def keys_of(self, evening: EveningKey) -> list[int]:
        """Finds an evening's hands, voided or not."""

    @abstractmethod
    def evenings_with(self, keys: Collection[int]) -> dict[EveningKey, list[int]]:
        """Finds the evenings that have any of these hands, each with all of its own."""

    @abstractmethod
    def holders(self, ids: Collection[str]) -> dict[str, list[int]]:
        """Finds the hands that have these ids and are not voided."""

    @abstractmethod
    def keys_by_version(self, fingerprints: Collection[str]) -> dict[str, list[int]]:
        """Finds, for each fingerprint, the hands that have or had that content."""

    @abstractmethod
    def listed(self, keys: Collection[int]) -> list[Listed]: ...

    @abstractmethod
    def listed_under(self, name: str) -> list[Listed]:
        """Lists the hands whose id is this, or has this as its first parts."""

    @abstractmethod
    def listed_with(self, *players: str) -> list[Listed]:
        """Lists the hands that seat all of these, voided or not."""

    @abstractmethod
    def latest(self, count: int, with_payments: bool = False) -> list[Listed]:
        """Lists the last hands that are not voided, the newest first."""

    @abstractmethod
    def names(self, kind: NameKind) -> list[str]:
        """Lists the players, games or coins of the hands that are not voided, sorted."""

    @abstractmethod
    def renamings(self, since: int = 0) -> list[Renamed]:
        """Lists every change of a player's name after a position, the latest last."""

    @abstractmethod
    def summaries(self, chosen: Filter, latest: int | None = None) -> list[Summary]:
        """Summarises the chosen hands in the order played, by their audits alone."""

    @abstractmethod
    def ledger(self) -> Ledger:
        """Gives every evening's result, and every payment."""

    @abstractmethod
    def faults(self, check: ChainCheck, progress: Progress) -> tuple[str, ...]:
        """Follows the hash chain, and says where anything is not as it was written."""

    @abstractmethod
    def extend(self, rows: Sequence[Row], new_hands: Sequence[NewHand] = ()) -> None:
        """Appends rows that are sealed, and go on from the last. `new_hands` are all of them."""

    def clean_audits(self, keys: Sequence[int]) -> dict[int, Audit]:
        """Gives the audits of any of these hands that are known to be clean, with nothing owed.

        Reckoning an evening again then needs to judge only its other hands.
        """
        return {}

    @contextmanager
    def appending(self) -> Iterator[ChainWriter]:
        """Gathers events for any number of hands, and appends them together."""
        writer = ChainWriter(*self.head())
        yield writer
        self.extend(writer.rows)

    def append(self, key: int | None, events: Sequence[StreamEvent]) -> Stream:
        """Adds events to a hand, or with None opens a new one."""
        with self.appending() as writer:
            key = writer.append(key, events)
        return self.load([key])[0]

    def holders_of(self, hand_id: str) -> list[int]:
        return self.holders([hand_id]).get(hand_id, [])

    def as_it_stood(self, keys: Sequence[int], position: int) -> Iterator[tuple[Stream, Stream]]:
        """Gives each of these hands that had begun by a position: as it was then, and is now."""
        for batch in batches(sorted(key for key in keys if key <= position)):
            for rows in self.rows_of(batch).values():
                then = [row for row in rows if row.position <= position]
                yield replay_stream(then), replay_stream(rows)


class Store(Protocol):
    """A log that others may be using too. It is free between transactions."""

    def reading(self) -> AbstractContextManager[Records]: ...

    def writing(self, create: bool = False) -> AbstractContextManager[Records]:
        """Keeps all that is appended, or nothing. With `create`, there need be no log yet."""

    def examining(self) -> AbstractContextManager[Records]:
        """Reads a log that may be damaged. Only its events can be looked up."""

    def size(self) -> int:
        """Counts the events, up to the end of the last whole write."""

    def runs(self) -> Runs:
        """Yields all the events, run by run, each checked against the hash chain."""

    def signature(self) -> object:
        """Gives a value that changes whenever the log does, and is quick to get."""

    def tidy(self) -> None:
        """Does any slow work that the writes have put off."""
