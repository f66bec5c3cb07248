"""The ledger: the one answer to who pays whom. docs/books.md gives its words and its rules."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from primero._books.groups import Balance, Entry, GroupAccount, accounts_by_group
from primero._books.netting import Debt, Party
from primero._books.payments import Payment
from primero._books.results import EveningResult, Question
from primero._books.summary import Summary
from primero._game.english import coins
from primero._game.hands import EveningKey
from primero._game.referee import Audit, Transfer
from primero_events._stream import Money


class StillOpen(NamedTuple):
    """What is left of one evening. The fields are those of a `Reckoning`."""

    to_pay: list[Debt]
    paid: list[Payment]
    others_open: bool
    is_netted: bool


class Ledger:
    """All of a log's items and payments. `money` is for the evenings that do not say.

    Without it, only their hands' debts are asked for, which are owed however they were played.
    """

    def __init__(self, results: Iterable[EveningResult], money: Money | None = None) -> None:
        self._results, self._money = sorted(results, key=lambda one: one.day), money
        self.evenings = [result for result in self._results if result.players]
        self.payments = sorted(
            (payment for result in self._results for payment in result.payments),
            key=lambda one: one.order,
        )
        self._assumed: dict[Money, Ledger] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ledger) and (self._results, self._money) == (
            other._results,
            other._money,
        )

    def assuming(self, money: Money | None) -> "Ledger":
        if money is None or not self.undeclared():
            return self
        return self._assumed.get(money) or self._assumed.setdefault(
            money, Ledger(self._results, money)
        )

    def with_evenings(self, key: EveningKey, results: Iterable[EveningResult]) -> "Ledger":
        """Gives the ledger as it would be, if one evening had these results."""
        return Ledger(
            [*(one for one in self._results if one.evening != key), *results], self._money
        )

    @cached_property
    def _accounts(self) -> list[GroupAccount]:
        return list(accounts_by_group(self.evenings, self.payments, self._money))

    @cached_property
    def _by_player(self) -> dict[tuple[str, str | None], GroupAccount]:
        return {(name, one.currency): one for one in self._accounts for name in one.balances}

    @cached_property
    def _by_key(self) -> dict[tuple[EveningKey, str | None], EveningResult]:
        return {(evening.evening, evening.currency): evening for evening in self.evenings}

    def evening(self, key: EveningKey, currency: str | None) -> EveningResult | None:
        return self._by_key.get((key, currency))

    def players(self) -> list[str]:
        return sorted({name for name, _ in self._by_player})

    def _accounts_of(self, players: Collection[str] | None) -> list[GroupAccount]:
        return [
            one
            for one in self._accounts
            if players is None or not one.balances.keys().isdisjoint(players)
        ]

    def undeclared(self, players: Collection[str] | None = None) -> list[EveningResult]:
        """Lists the evenings, of these players' groups, that do not say how they were played."""
        found = (
            evening for account in self._accounts_of(players) for evening in account.undeclared
        )
        return sorted(found, key=lambda one: one.day)

    def balances(self, players: Collection[str] | None = None) -> list[Balance]:
        rows = (row for one in self._accounts for row in one.balances.values())
        chosen = (row for row in rows if players is None or row.name in players)
        return sorted(chosen, key=lambda row: (row.currency or "", -row.balance, row.name))

    def to_pay(self, players: Collection[str] | None = None) -> list[Debt]:
        """Lists the payments that would square everyone, or those of them with these players."""
        lines = (line for account in self._accounts_of(players) for line in account.to_pay)
        return [
            line
            for line in lines
            if players is None or line.payer in players or line.payee in players
        ]

    def questions(self, players: Collection[str] | None = None) -> list[Question]:
        found = [
            question
            for evening in self.evenings
            for question in evening.questions
            if players is None or any(player.name in players for player in evening.players)
        ]
        doubles = (payment for account in self._accounts for payment in account.doubles)
        return found + [
            _entered_twice(one)
            for one in doubles
            if players is None or one.payer in players or one.payee in players
        ]

    def _account_of(self, evening: EveningResult) -> GroupAccount | None:
        return (
            self._by_player.get((evening.players[0].name, evening.currency))
            if evening.players
            else None
        )

    def open_of(self, evening: EveningResult) -> StillOpen:
        account = self._account_of(evening)
        if account is None:
            return StillOpen([], [], others_open=False, is_netted=False)
        own = account.items_of(evening)
        to_pay, is_netted = account.lines_for(evening)
        players = {player.name for player in evening.players}
        others = (item for item in account.items if item not in own)
        others_open = any(not players.isdisjoint(item.left) for item in others) or (
            not to_pay
            and bool(self.payments)
            and any(one.payer in players for one in account.to_pay)
        )
        return StillOpen(to_pay, account.paid_on(evening), others_open, is_netted)

    @cached_property
    def hand_debts(self) -> dict[str, list[Debt]]:
        """Gives, by id, what is still open of each hand whose firm debts payments have lessened."""
        accounts = self._accounts if self.payments else ()
        return {hand: lines for account in accounts for hand, lines in account.lessened_debts()}

    def is_paid(self, hand: str) -> bool:
        return self.hand_debts.get(hand) == []

    def as_paid(self, audit: Audit) -> Audit:
        """Gives a logged hand's audit with only the debts that are still open."""
        lines = self.hand_debts.get(audit.hand) if audit.transfers and audit.firm else None
        if lines is None:
            return audit
        caveat = "Some of its debts have been paid since." if lines else "Its debts have been paid."
        return replace(
            audit,
            verdict=audit.verdict if lines else "settled",
            transfers=tuple(Transfer(line.payer, line.payee, line.amount) for line in lines),
            caveats=(*audit.caveats, caveat),
        )

    def as_listed(self, hand: Summary) -> Summary:
        return replace(hand, verdict="settled") if self.is_paid(hand.id) else hand

    def paid_only_on(self, wanted: Callable[[EveningKey, str | None], bool]) -> set[Payment]:
        """Finds the payments set against some items, chosen by evening and hand, and no others."""
        inside, outside = set[Payment](), set[Payment]()
        for item in (item for account in self._accounts for item in account.items):
            (inside if wanted(item.evening.evening, item.hand) else outside).update(item.payments)
        return inside - outside

    def by_group(self, debts: Iterable[Debt]) -> list[list[Debt]]:
        """Sorts debts into those that may be netted with one another."""
        groups = defaultdict(list)
        for debt in debts:
            groups[self._by_player.get((debt.payer or debt.payee or "", debt.currency))].append(
                debt
            )
        return list(groups.values())

    def paid_by(self, payer: Party, currency: str | None) -> int:
        """Gives the `paid_before` for a new payment."""
        own = [one for one in self.payments if (one.payer, one.currency) == (payer, currency)]
        in_hands = (
            line.amount
            for evening in self.evenings
            if evening.currency == currency and evening.money != "counters"
            for line in evening.paid_in_hands
            if line.payer == payer
        )
        ends = [one.paid_before + one.amount for one in own if one.paid_before is not None]
        return max([sum(in_hands) + sum(one.amount for one in own), *ends])

    def statement(
        self, player: str, since: datetime.date | None = None, until: datetime.date | None = None
    ) -> list[Entry]:
        """Lists what made a player's balance. What lies outside the period is summed up."""
        lines = [
            line for account in self._accounts_of([player]) for line in account.lines_of(player)
        ]
        lines.sort(key=lambda line: line.date or datetime.date.min)
        earlier = [line for line in lines if since and (line.date is None or line.date < since)]
        later = [line for line in lines if until and line.date and line.date > until]
        within = lines[len(earlier) : len(lines) - len(later)]
        running, entries = Counter[str | None](), []
        for line in (
            *_summed(earlier, "Brought forward", since),
            *within,
            *_summed(later, "Since then", None),
        ):
            running[line.currency] += line.amount
            entries.append(replace(line, balance=running[line.currency]))
        return entries


def _summed(lines: Sequence[Entry], what: str, date: datetime.date | None) -> Iterator[Entry]:
    for currency in dict.fromkeys(line.currency for line in lines):
        yield Entry(
            date, what, currency, sum(one.amount for one in lines if one.currency == currency), 0
        )


def _entered_twice(payment: Payment) -> Question:
    payer, payee = payment.payer or "the table", payment.payee or "the table"
    doubt = (
        f"This payment of {coins(payment.amount, payment.currency)} by {payer} to {payee} may have "
        "been entered twice, since less than that was still owed."
    )
    answer = "Take it back. If it really was made as well, then log it again."
    parties = ((payment.payer, payment.amount), (payment.payee, -payment.amount))
    figures = {name: amount for name, amount in parties if name}
    return Question(payment.id, doubt, "paid-twice", payment.currency, figures, answer)
