"""What the session and the corrections need of a log."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Protocol

from primero._game.hands import EveningKey
from primero._store.streams import Stream
from primero_events import PrimeroError
from primero_events._log.chain import receipt_for
from primero_events._stream import Renamed, StreamEvent

if TYPE_CHECKING:
    from primero._store.evenings import FollowedEvening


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
