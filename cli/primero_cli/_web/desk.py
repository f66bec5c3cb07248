"""What a route has to work with, and the kinds of reply that several routes share."""

import datetime
from collections.abc import Iterable
from typing import Annotated, NamedTuple, TypeAlias

from msgspec import Meta, Struct

from primero._club import Club, OtherLog
from primero._game.hands import EveningKey
from primero._store import Store
from primero_events import PrimeroError

Ref: TypeAlias = Annotated[int, Meta(ge=0, lt=10**18)]  # A hand's key.
ON_A_PHONE = "on a phone"  # A phone's `reason`.


class Watched(NamedTuple):
    """The only evening that a watcher may see, and the key of the hand that is on the table."""

    evening_key: EveningKey
    on_the_table: int | None


class Desk:
    """The club, as the server or the phone holds it. `watched` is set if a watcher is asking."""

    reason = "in the app"  # What a hand's history gives for a change that was made here.
    phone: str | None = None  # The phone's name, if this is one.

    def __init__(self, store: Store, watched: Watched | None = None) -> None:
        self.club, self.watched = Club(store), watched

    def reader(self) -> Club:
        """Gives the club for a long read, which must not keep a tap waiting."""
        return self.club

    def backup(self) -> "Download":
        return Download(f"primero-{datetime.date.today()}.jsonl", self.reader().backup())

    def only_here(self) -> set[int]:
        """Gives the keys of the records that have changed since any copy is known to exist."""
        return set()

    def has_merged(self, other: OtherLog, data: bytes, size_before: int) -> None:
        """Notes that a backup was taken in. The hands that it held then have another copy."""

    def log_in(self, data: bytes) -> OtherLog:
        """Reads an uploaded DuckDB file."""
        raise PrimeroError(
            "That is the log's own file, which only a computer can open. Ask for a backup of it."
        )


class Nothing(Struct):
    """A request with no parameters, or a reply that only says it was done."""


class View(Struct):
    html: str


class Offer(Struct, omit_defaults=True):
    """A button that asks for a correction, such as the way back from the last one."""

    label: str
    ref: int
    revision: int
    change: str
    preview: bool = False


class Told(Struct, omit_defaults=True):
    """What a change did or would do. The hand may be `gone`, or back under a new `ref`."""

    said: str
    html: str | None = None
    offers: list[Offer] = []
    payments: list[str] = []  # The ids of those that it logged, so that they can be taken back.
    gone: bool = False
    ref: int | None = None


class Download(Struct):
    """A file for the user to keep. Its `texts` are made as they are written out."""

    name: str
    texts: Iterable[str]
    encoding: str = "utf-8"
