"""The rows of the derived tables. schemas/derived.sql has the same columns."""

import datetime

from msgspec import Struct

# Raise this with any change to what the rows hold: every log then rebuilds its tables.
REFEREE_VERSION = 10


class DerivedRow(Struct, gc=False):
    stream: int


class VersionRow(DerivedRow):
    fingerprint: str


class HandRow(DerivedRow):
    hand: str
    voided: bool
    game: str | None
    date: datetime.date | None
    table: str | None
    label: str | None
    number: int | None
    players: tuple[str, ...]
    dealer: str
    currency: str | None
    venue: str | None
    source: str | None
    rules: str
    tags: tuple[str, ...]
    extras: str | None
    steps: int
    pot: int
    verdict: str
    winners: tuple[str, ...] | None
    proven: bool
    carried_in: int
    carried_out: int | None
    counts: bool
    partial: bool
    money_known: bool
    doubt: str | None
    kind: str
    money: str | None
    ante: int
    first_to_act: int | None


class SeatRow(DerivedRow, omit_defaults=True):
    seat: int
    player: str
    cards: str
    folded: bool
    paid: int
    due: int
    collected: int | None
    entitled: int | None
    net: int | None
    owed: int | None
    won: bool | None
    result: int | None = None
    type: str | None = None
    points: int | None = None
    known_type: str | None = None


class ActionRow(DerivedRow, omit_defaults=True):
    step: int
    player: str | None
    action: str
    pot: int
    text: str
    amount: int | None = None
    claim_type: str | None = None
    claim_points: int | None = None
    cards: str | None = None
    discards: str | None = None
    draws: str | None = None
    forced: bool | None = None
    understated: bool | None = None
    overstated: bool | None = None
    to_act: int | None = None  # A seat, from 1.
    # The rest is what the step changed for its own player, as in a StateRow.
    holding: str | None = None
    type: str | None = None
    points: int | None = None
    paid: int | None = None
    folded: bool | None = None
    all_in: bool | None = None


class StateRow(DerivedRow, omit_defaults=True):
    """What a step changed for a player whose step it was not. None is no change."""

    step: int
    player: str
    holding: str | None = None
    type: str | None = None  # These two go with `holding`.
    points: int | None = None
    paid: int | None = None
    folded: bool | None = None
    all_in: bool | None = None


class CorrectionRow(DerivedRow):
    position: int
    kind: str
    reason: str | None
    players: list[str]
    nets: list[int]
    owed: list[int]


class FindingRow(DerivedRow):
    step: int
    code: str
    severity: str
    player: str | None
    message: str


class TransferRow(DerivedRow):
    payer: str | None
    payee: str | None
    amount: int


class EveningRow(DerivedRow):
    """A `KeptEvening` as JSON. Its `stream` is that of the evening's first hand."""

    kept: str


class ResultRow(DerivedRow):
    """A player in an evening, whose `stream` is as for an `EveningRow`."""

    game: str | None
    date: datetime.date | None
    table: str | None
    currency: str | None
    player: str
    hands: int
    wins: int
    net: int
    owed: int
    unrecorded: int
    result: int
    bought: int
    cashed: int
    purse: int | None
    by_counts: bool
    questioned: int


class DebtRow(Struct):
    """A line of the ledger, or what is left of a `hand`'s debts. For nothing left, it has 0."""

    hand: str | None
    payer: str | None
    payee: str | None
    amount: int
    currency: str | None


class QuestionRow(Struct):
    id: str
    kind: str
    currency: str | None
    doubt: str
    answer: str


class PaymentRow(Struct):
    id: str
    game: str | None
    date: datetime.date | None
    currency: str | None
    payer: str | None
    payee: str | None
    amount: int
    pays_for: str | None
    note: str | None
