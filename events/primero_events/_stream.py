"""The events that open a hand's stream and correct it."""

import datetime
from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta, Struct

from primero_events._steps import Event, Step

MIN_PLAYERS = 2
MAX_PLAYERS = 8

Money: TypeAlias = Literal["counters", "coins"]


class PaymentHeader(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a payment has in place of a table: its place among the payments, and its purpose.

    `paid_before` is all that the log knew its payer to have paid until then. Two payments that
    overlap by that count were logged in two copies, and so may be one.
    """

    number: Annotated[int, Meta(ge=1)]
    paid_before: Annotated[int, Meta(ge=0)]
    pays_for: str | None = None  # The id of a hand or an evening.


class Header(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Who played, where, and by which rules. `dealer` is None if the record does not say.

    A `payment` has no seats: its `players` are only the one or two whom it names.
    """

    players: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MAX_PLAYERS)]
    game: str | None = None
    date: datetime.date | None = None
    label: str | None = None
    dealer: str | None = None
    rules: str = "default"
    currency: str | None = None
    venue: str | None = None
    source: str | None = None
    tags: tuple[str, ...] = ()
    extras: tuple[tuple[str, str], ...] = ()
    table: str | None = None
    carried: Annotated[int, Meta(ge=0)] = 0  # The coins that lay on the table at the start.
    money: Money | None = None
    payment: PaymentHeader | None = None


class Opened(Event, frozen=True, tag="opened"):
    """The first event of a stream. `key` is the id of a hand whose header gives none."""

    header: Header
    key: str | None = None


class Undone(Event, frozen=True, tag="undone"):
    """The last steps taken back, while recording."""

    steps: Annotated[int, Meta(ge=1)]


class Amended(Event, frozen=True, tag="amended"):
    """After the first `keep` steps, `drop` steps give way to `insert`."""

    keep: Annotated[int, Meta(ge=0)]
    drop: Annotated[int, Meta(ge=0)]
    insert: tuple[Step, ...] = ()
    header: Header | None = None
    reason: str | None = None


class Merged(Amended, frozen=True, tag="merged"):
    """An amendment that joins another copy's history of the hand to this one.

    The hand goes on from `mark`, and takes into account the changes whose marks are in `seen`.
    """

    mark: str = ""
    seen: tuple[str, ...] = ()


class Renamed(Event, frozen=True, tag="renamed"):
    """A player's part in this hand given to another name."""

    old: str
    new: str
    reason: str | None = None


class Voided(Event, frozen=True, tag="voided"):
    """The hand struck out."""

    reason: str | None = None


class Restored(Event, frozen=True, tag="restored"):
    """A voided hand brought back."""

    reason: str | None = None


Correction: TypeAlias = Amended | Merged | Renamed | Voided | Restored
StreamEvent: TypeAlias = Step | Opened | Undone | Correction

for _event in get_args(StreamEvent):
    _event.kind = _event.__struct_config__.tag
