"""The ledger: the league, each player's balance, and what is still to be paid."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Self, TypeAlias

from msgspec import Struct

from primero._books.filters import Filter
from primero._books.netting import Debt, net_of, payments_by_currency
from primero._books.results import EveningResult
from primero._books.summary import Summary
from primero._game.english import counted
from primero._game.hands import EveningKey, Hand, evening_key_of
from primero._game.referee import Transfer, transfers
from primero_events import Pay, PrimeroError, Settlement
from primero_events._steps import MAX_AMOUNT
from primero_events._stream import Money

Party: TypeAlias = tuple[str, str | None]  # A player, in one currency.
Dues: TypeAlias = Mapping[Party, int]  # What each is to receive. The table makes up the sum.


class Payment(Struct, frozen=True):
    """Real money that was handed over, and the id under which it is logged. None is the table."""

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
    place: int = 0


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


class Question(Struct, frozen=True):
    """A hand whose debts are not firm, and why."""

    hand: str
    doubt: str


class Ledger(Struct, frozen=True):
    """The evenings, in the order played, and the payments that were made."""

    evenings: Sequence[EveningResult] = ()
    payments: Sequence[Payment] = ()

    @classmethod
    def by_date(cls, evenings: Iterable[EveningResult], payments: Iterable[Payment]) -> Self:
        """Puts evenings and payments, given in the order logged, into the order of their dates."""

        def day(one: EveningResult | Payment) -> datetime.date:
            return one.evening.date or datetime.date.min

        return cls(sorted(evenings, key=day), sorted(payments, key=day))

    def part(self, chosen: Filter, hands: Callable[[], Sequence[Summary]]) -> "Ledger":
        """Keeps what a filter chooses. `hands` gives its hands, for one that splits evenings."""
        evenings = [one for one in self.evenings if chosen.takes_day(one.evening)]
        whole = [one for one in evenings if chosen.takes_id(one.evening.id)]
        if chosen.player or chosen.tag or chosen.verdict or not whole:
            whole = list(_only_these(evenings, hands(), chosen))
        payments = [
            payment
            for payment in self.payments
            if chosen.takes_day(payment.evening)
            and chosen.takes_id(payment.id)
            and chosen.takes_players(filter(None, (payment.payer, payment.payee)))
        ]
        return Ledger(whole, payments)

    def players(self) -> list[str]:
        return sorted({player.name for evening in self.evenings for player in evening.players})

    def league(self) -> list[Placing]:
        rows, days = dict[Party, Placing](), set[object]()
        for evening in self.evenings:
            day = evening.evening.date or evening.evening.game
            for player in evening.present():
                party = player.name, evening.currency
                row = rows.get(party) or rows.setdefault(party, Placing(*party))
                row.evenings += (party, day) not in days
                days.add((party, day))
                row.hands += player.hands
                row.wins += player.wins
                row.net += player.net
                row.owed += player.owed
                row.unrecorded += player.unrecorded
                row.result += player.result
        league = sorted(
            rows.values(), key=lambda row: (row.currency or "", -row.result, row.player)
        )
        for _, same_coin in groupby(league, lambda row: row.currency):
            places: dict[int, int] = {}
            for place, row in enumerate(same_coin, 1):
                row.place = places.setdefault(row.result, place)
        return league

    def questions(self) -> list[Question]:
        hands = (hand for evening in self.evenings for hand in evening.debts)
        return [Question(hand.hand, hand.doubt) for hand in hands if hand.doubt]

    def undeclared(self) -> list[EveningKey]:
        """Lists the evenings that do not say whether they were played with counters or coins."""
        return list(dict.fromkeys(one.evening for one in self.evenings if one.money is None))

    def balances(self, money: Money | None = None) -> list[Balance]:
        if money is None and (evenings := self.undeclared()):
            others = f", nor do {counted(len(evenings) - 1, 'other')}" if evenings[1:] else ""
            raise UndeclaredMoneyError(
                f"'{evenings[0].id or 'The evening'}' does not say whether it was played with "
                f"counters or coins{others}."
            )
        rows: dict[Party, Balance] = {}

        def row(name: str, currency: str | None) -> Balance:
            return rows.setdefault((name, currency), Balance(name, currency))

        for evening in self.evenings:
            for name, due in evening.dues(money).items():
                row(name, evening.currency).due += due
        for payment in self.payments:
            if payment.payer:
                row(payment.payer, payment.currency).paid += payment.amount
            if payment.payee:
                row(payment.payee, payment.currency).received += payment.amount
        for own in rows.values():
            own.balance = own.due + own.paid - own.received
        return sorted(rows.values(), key=lambda own: (own.currency or "", -own.balance, own.name))

    def to_pay(self, money: Money | None = None) -> list[Debt]:
        """Finds the fewest payments that square every balance."""
        return payments_by_currency(
            (one.name, one.currency, one.balance) for one in self.balances(money)
        )

    def to_pay_if_coins(self) -> list[Debt]:
        """Finds what is left to pay if the undeclared evenings had coins.

        The payments may really be of winnings, so none of them is ever asked back.
        """
        dues = [_in_coin(one.dues("coins"), one.currency) for one in self.evenings if one.players]
        return net_of(debt for debts in uncovered(dues, self.payments) for debt in debts)

    def still_owed(self) -> dict[str, list[Debt]]:
        """Gives each hand's debts, less what payments cover. With counters, that is by evenings."""
        debts: dict[str, list[Debt]] = {}
        items: list[tuple[list[str], Dues, bool]] = []
        for evening in self.evenings:
            own = {hand.hand: _in_coin(hand.owed, evening.currency) for hand in evening.debts}
            debts |= {hand: _as_debts(dues) for hand, dues in own.items()}
            firm = [hand.hand for hand in evening.debts if not hand.doubt]
            if evening.money == "counters" and evening.players:
                items.append((firm, _in_coin(evening.firm_results(), evening.currency), True))
            else:
                items += [([hand], own[hand], False) for hand in firm]
        left_over = uncovered([dues for _, dues, _ in items], self.payments)
        for (hands, dues, whole), left in zip(items, left_over, strict=True):
            if self.payments and (not whole or (not left and any(dues.values()))):
                debts |= dict.fromkeys(hands, left)
        return debts

    def statement(self, player: str, money: Money | None = None) -> list[Entry]:
        lines = [
            (one.evening.date, one.evening.id or "The evening", one.currency, dues[player])
            for one in self.evenings
            if player in (dues := one.dues(money))
        ]
        for payment in self.payments:
            date, currency = payment.evening.date, payment.currency
            if player == payment.payer:
                lines.append(
                    (date, f"Paid {payment.payee or 'the table'}", currency, payment.amount)
                )
            elif player == payment.payee:
                lines.append(
                    (date, f"From {payment.payer or 'the table'}", currency, -payment.amount)
                )
        running, entries = Counter[str | None](), []
        for date, what, currency, amount in sorted(
            lines, key=lambda line: line[0] or datetime.date.min
        ):
            running[currency] += amount
            entries.append(Entry(date, what, currency, amount, running[currency]))
        return entries


def _only_these(
    evenings: Iterable[EveningResult], hands: Iterable[Summary], chosen: Filter
) -> Iterator[EveningResult]:
    by_evening = defaultdict(list)
    for hand in hands:
        by_evening[hand.evening_key, hand.currency].append(hand)
    for evening in evenings:
        if own := by_evening[evening.evening, evening.currency]:
            yield evening.of_only(own)
        elif (
            not (chosen.tag or chosen.verdict or any(player.hands for player in evening.players))
            and chosen.takes_id(evening.evening.id)
            and chosen.takes_players(player.name for player in evening.players)
        ):
            yield evening  # It has counts, and no hand to choose.


def _in_coin(amounts: Mapping[str, int], currency: str | None) -> Dues:
    return {(name, currency): amount for name, amount in amounts.items()}


class UndeclaredMoneyError(PrimeroError):
    pass


def payments_in(hand: Hand) -> list[Payment]:
    return [
        Payment(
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


def uncovered(debts: Sequence[Dues], paid: Iterable[Payment]) -> list[list[Debt]]:
    """Gives what is left of each set of debts, when the settlements go to the oldest first."""
    spare = Counter[tuple[str | None, str | None]]()  # What each has received, less paid.
    for made in paid:
        spare[made.payee, made.currency] += made.amount
        spare[made.payer, made.currency] -= made.amount
    covered = _covered_from_the_start(debts, spare) if spare else 0
    left: list[list[Debt]] = []
    for place, dues in enumerate(debts):
        left.append([])
        for one in _as_debts(dues):
            payer, payee = (one.payer, one.currency), (one.payee, one.currency)
            part = (
                one.amount
                if place < covered
                else max(0, min(one.amount, -spare[payer], spare[payee]))
            )
            spare[payer] += part
            spare[payee] -= part
            if part < one.amount:
                left[-1].append(Debt(one.payer, one.payee, one.amount - part, one.currency))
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


def _as_debts(dues: Dues) -> list[Debt]:
    currency = next(iter(dues))[1]
    found = transfers([name for name, _ in dues], list(dues.values()))
    return [Debt(one.payer, one.payee, one.amount, currency) for one in found]


def pays_lines(debts: Iterable[Transfer]) -> list[Pay]:
    return [
        Pay(one.payer, one.payee, min(MAX_AMOUNT, one.amount - paid))
        for one in debts
        for paid in range(0, one.amount, MAX_AMOUNT)
    ]
