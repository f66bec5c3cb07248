"""The club's books: the league, each player's balance, and what is still to be paid."""

import datetime
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import TypeAlias

from msgspec import Struct

from primero._books.netting import Payment, net_of, payments_by_currency
from primero._game.english import counted
from primero._game.hands import EveningKey, Hand, evening_key_of
from primero._game.referee import Transfer, transfers
from primero_events import Pay, PrimeroError, Settlement
from primero_events._steps import MAX_AMOUNT
from primero_events._stream import Money

Party: TypeAlias = tuple[str, str | None]  # A player, in one currency.
Dues: TypeAlias = Mapping[Party, int]  # What each is to receive. The table makes up the sum.


class Share(Struct, frozen=True, gc=False):
    """One player's part in one evening. `questioned` is the part of `owed` that is not firm."""

    evening: EveningKey
    currency: str | None
    money: Money | None
    player: str
    hands: int
    wins: int
    net: int
    owed: int
    questioned: int
    unrecorded: int
    by_counts: bool

    @property
    def result(self) -> int:
        return self.net + self.owed + self.unrecorded

    @property
    def firm_result(self) -> int:
        return self.result if self.by_counts else self.result - self.questioned

    def due(self, money: Money | None) -> int:
        """Gives what the evening adds to a balance. `money` is for one that does not say."""
        with_counters = (self.money or money) == "counters"
        return self.firm_result if with_counters else self.owed - self.questioned


class Paid(Struct, frozen=True):
    """A settlement, with the id under which it is logged. None is the table."""

    id: str
    evening: EveningKey
    currency: str | None
    payer: str | None
    payee: str | None
    amount: int


class Placing(Struct):
    """A row of the league. `evenings` counts days, so two tables in one evening are one."""

    player: str
    currency: str | None
    evenings: int = 0
    hands: int = 0
    wins: int = 0
    net: int = 0
    owed: int = 0
    unrecorded: int = 0
    result: int = 0


class Balance(Struct):
    """What a player is still to receive: what is `due`, plus `paid`, less `received`."""

    name: str
    currency: str | None
    due: int = 0
    paid: int = 0
    received: int = 0
    balance: int = 0


class Entry(Struct, frozen=True):
    """A line of a player's statement."""

    date: datetime.date | None
    what: str
    currency: str | None
    amount: int
    balance: int


class Books(Struct, frozen=True):
    """A season's evenings, in the order played, and its settlements."""

    shares: Sequence[Share]
    paid: Sequence[Paid] = ()

    def league(self) -> list[Placing]:
        rows, days = dict[Party, Placing](), set[object]()
        for one in (one for one in self.shares if one.hands or one.by_counts):
            party = one.player, one.currency
            row, day = (
                rows.get(party) or Placing(*party),
                (party, one.evening.date or one.evening.game),
            )
            rows[party] = row
            row.evenings += day not in days
            days.add(day)
            for figure in ("hands", "wins", "net", "owed", "unrecorded", "result"):
                setattr(row, figure, getattr(row, figure) + getattr(one, figure))
        return sorted(rows.values(), key=lambda row: (row.currency or "", -row.result, row.player))

    def undeclared(self) -> list[EveningKey]:
        """Lists the evenings that do not say whether they were played with counters or coins."""
        return list(dict.fromkeys(one.evening for one in self.shares if one.money is None))

    def balances(self, money: Money | None = None) -> list[Balance]:
        if money is None and (evenings := self.undeclared()):
            others = f", nor do {counted(len(evenings) - 1, 'other')}" if evenings[1:] else ""
            raise UndeclaredMoneyError(
                f"'{evenings[0].id or 'The evening'}' does not say whether it was played with "
                f"counters or coins{others}."
            )
        rows: dict[Party, Balance] = {}

        def row(name: str, currency: str | None) -> Balance:
            return rows.get((name, currency)) or rows.setdefault(
                (name, currency), Balance(name, currency)
            )

        for share in self.shares:
            row(share.player, share.currency).due += share.due(money)
        for one in self.paid:
            if one.payer:
                row(one.payer, one.currency).paid += one.amount
            if one.payee:
                row(one.payee, one.currency).received += one.amount
        for own in rows.values():
            own.balance = own.due + own.paid - own.received
        return sorted(rows.values(), key=lambda own: (own.currency or "", -own.balance, own.name))

    def payments(self, money: Money | None = None) -> list[Payment]:
        """Finds the fewest payments that square every balance."""
        return payments_by_currency(
            (one.name, one.currency, one.balance) for one in self.balances(money)
        )

    def payments_if_coins(self) -> list[Payment]:
        """Finds what is left to pay if the undeclared evenings had coins.

        The settlements may really be of winnings, so none of them is ever asked back.
        """
        left = uncovered([dues for _, dues in self.dues_by_evening("coins")], self.paid)
        return net_of(one for debts in left for one in debts)

    def dues_by_evening(self, money: Money) -> Iterator[tuple[Share, Dues]]:
        """Yields what each evening adds to the balances, with one of its shares to name it by."""
        for _, group in groupby(self.shares, lambda one: (one.evening, one.currency)):
            shares = list(group)
            yield shares[0], {(one.player, one.currency): one.due(money) for one in shares}

    def statement(self, player: str, money: Money | None = None) -> list[Entry]:
        lines = [
            (one.evening.date, one.evening.id or "The evening", one.currency, one.due(money))
            for one in self.shares
            if one.player == player
        ]
        for one in self.paid:
            if player == one.payer:
                lines.append(
                    (one.evening.date, f"Paid {one.payee or 'the table'}", one.currency, one.amount)
                )
            elif player == one.payee:
                lines.append(
                    (
                        one.evening.date,
                        f"From {one.payer or 'the table'}",
                        one.currency,
                        -one.amount,
                    )
                )
        running, entries = Counter[str | None](), []
        for date, what, currency, amount in sorted(
            lines, key=lambda line: line[0] or datetime.date.min
        ):
            running[currency] += amount
            entries.append(Entry(date, what, currency, amount, running[currency]))
        return entries


class UndeclaredMoneyError(PrimeroError):
    pass


def settlements_in(hand: Hand) -> list[Paid]:
    return [
        Paid(
            hand.id,
            evening_key_of(hand.header),
            hand.header.currency,
            step.player,
            step.payee,
            step.amount,
        )
        for step in hand.steps
        if isinstance(step, Settlement)
    ]


def uncovered(debts: Sequence[Dues], paid: Iterable[Paid]) -> list[list[Payment]]:
    """Gives what is left of each set of debts, when the settlements go to the oldest first."""
    spare = Counter[tuple[str | None, str | None]]()  # What each has received, less paid.
    for made in paid:
        spare[made.payee, made.currency] += made.amount
        spare[made.payer, made.currency] -= made.amount
    covered = _covered_from_the_start(debts, spare) if spare else 0
    left: list[list[Payment]] = []
    for place, dues in enumerate(debts):
        left.append([])
        for one in _as_payments(dues):
            payer, payee = (one.payer, one.currency), (one.payee, one.currency)
            part = (
                one.amount
                if place < covered
                else max(0, min(one.amount, -spare[payer], spare[payee]))
            )
            spare[payer] += part
            spare[payee] -= part
            if part < one.amount:
                left[-1].append(Payment(one.payer, one.payee, one.amount - part, one.currency))
    return left


def _covered_from_the_start(
    debts: Sequence[Dues], spare: Mapping[tuple[str | None, str | None], int]
) -> int:
    """Counts the first debts that the settlements cover as a whole, however they were netted."""
    total, most = Counter[Party](), 0
    for count, dues in enumerate(debts, 1):
        total.update(dues)
        if all(min(0, spare[party]) <= due <= max(0, spare[party]) for party, due in total.items()):
            most = count
    return most


def _as_payments(dues: Dues) -> list[Payment]:
    currency = next(iter(dues))[1]
    found = transfers([name for name, _ in dues], list(dues.values()))
    return [Payment(one.payer, one.payee, one.amount, currency) for one in found]


def pays_lines(debts: Iterable[Transfer]) -> list[Pay]:
    return [
        Pay(one.payer, one.payee, min(MAX_AMOUNT, one.amount - paid))
        for one in debts
        for paid in range(0, one.amount, MAX_AMOUNT)
    ]
