"""Sets payments against the items that they pay, for one group of players in one coin."""

import datetime
import hashlib
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from math import inf
from typing import TypeAlias

from msgspec import Struct

from primero._books.netting import Party
from primero._books.payments import Payment
from primero._books.results import EveningResult

Amounts: TypeAlias = dict[Party, int]  # What each is to receive. Nobody is in it with 0.


@dataclass(eq=False, slots=True)
class Item:
    """What is to be paid for one thing: an evening with counters, or else one `hand` of it.

    `left` is what is still open, and `payments` are those that were set against it.
    """

    evening: EveningResult
    hand: str | None
    left: Amounts
    payments: list[Payment] = field(default_factory=list)

    def move(self, party: Party, amount: int) -> None:
        if total := self.left.pop(party, 0) + amount:
            self.left[party] = total

    def excess(self) -> int:
        """Gives what it has open with no other side, as netted payments can leave it."""
        return sum(self.left.values())


class _Spare(Struct):
    """What has not been set against any item yet, of a payment's payer and of its payee."""

    payment: Payment
    paid: int
    received: int

    def amounts(self) -> Amounts:
        return {self.payment.payer: self.paid, self.payment.payee: -self.received}


def with_the_table(dues: Mapping[str, int]) -> Amounts:
    everyone = [*dues.items(), (None, -sum(dues.values()))]
    return {party: due for party, due in everyone if due}


def set_against(items: Sequence[Item], payments: Iterable[Payment]) -> None:
    """Reduces the items by the payments. Both are given oldest first."""
    allocation = _Allocation(items)
    for payment in payments:
        allocation.add(payment)
    allocation.fall_due(datetime.date.max)


class _Allocation:
    """The items since the group was last square, as the payments come in.

    Each item has a twin in `_unnetted`, which only the payments made for that item reduce.
    """

    def __init__(self, items: Sequence[Item]) -> None:
        self._due, self._later = list[Item](), deque(items)
        self._unnetted = {item: Item(item.evening, item.hand, dict(item.left)) for item in items}
        self._named = defaultdict(list)
        for item in items:
            hands = [item.hand] if item.hand else [debts.hand for debts in item.evening.debts]
            for name in {item.evening.evening.id, *hands}:
                self._named[name].append(item)
        self._spares: list[_Spare] = []  # What was paid beyond all that was due.
        self._paid = 0  # The code of all that was paid for no item of its own.
        self._asked_by_the_ledger: set[str] = set()

    def fall_due(self, day: datetime.date) -> None:
        while self._later and self._later[0].evening.day <= day:
            self._due.append(self._later.popleft())
            self._spares = [spare for spare in self._spares if spare.paid or spare.received]
            for spare in self._spares:
                _apply(spare, self._due[-1:])

    def add(self, payment: Payment) -> None:
        self.fall_due(payment.day)
        spare = _Spare(payment, payment.amount, payment.amount)
        if payment.pays_for:
            self._pay_for(payment.pays_for, spare)
        if spare.paid or spare.received or payment.pays_for in self._asked_by_the_ledger:
            self._paid += _code(spare.amounts())
            self._spares.append(spare)
            self._pay_the_oldest(spare)
        self._close_if_square()

    def _pay_for(self, name: str, spare: _Spare) -> None:
        own = self._named.get(name, [])
        twins = [self._unnetted[item] for item in own]
        if sum(item.excess() for item in own):
            self._asked_by_the_ledger.add(name)
        for items in (own, twins):  # An evening's report nets its hands.
            _net_within(items, {party for item in items for party in item.left})
        _apply(spare, own)
        payment = spare.payment
        _apply(_Spare(payment, payment.amount - spare.paid, payment.amount - spare.received), twins)

    def _pay_the_oldest(self, spare: _Spare) -> None:
        due = [item for item in self._due if item.left]
        _apply(spare, due)
        for party in (spare.payment.payer, spare.payment.payee):
            sums = accumulate(item.left.get(party, 0) for item in due)
            # Whoever was square after some evening has nothing open up to it.
            square_at = max((count for count, total in enumerate(sums, 1) if not total), default=0)
            _net_within(due[:square_at], [party])
        _net_what_others_paid(due)

    def _close_if_square(self) -> None:
        """Closes the first items, if the payments come to just those.

        The items after them start afresh, since they may have been typed up after the payments.
        """
        sums = accumulate(
            (_code(self._unnetted[item].left) for item in self._due), initial=self._paid
        )
        closed = max((count for count, total in enumerate(sums) if not total), default=None)
        if closed is None:
            return
        for item in self._due[:closed]:
            item.left.clear()
            self._unnetted[item].left.clear()
        self._due, self._spares, self._paid = self._due[closed:], [], 0
        for item in self._due:
            item.left, item.payments = (
                dict(self._unnetted[item].left),
                list(self._unnetted[item].payments),
            )


def _code(amounts: Amounts) -> int:
    """Gives one number for a set of amounts. The codes of two sets add up to that of their sum."""
    return sum(_weight(party) * amount for party, amount in amounts.items())


@lru_cache(maxsize=1024)
def _weight(party: Party) -> int:
    return int.from_bytes(hashlib.sha256(repr(party).encode()).digest())


def _apply(spare: _Spare, items: Sequence[Item]) -> None:
    """Pays first what is open between the two, and then whatever is open of either."""
    payment = spare.payment
    for between_the_two in (True, False):
        for item in items:
            if not (spare.paid or spare.received):
                return
            paid = min(spare.paid, max(0, -item.left.get(payment.payer, 0)))
            received = min(spare.received, max(0, item.left.get(payment.payee, 0)))
            if between_the_two:
                paid = received = min(paid, received)
            if paid or received:
                item.move(payment.payer, paid)
                item.move(payment.payee, -received)
                spare.paid, spare.received = spare.paid - paid, spare.received - received
                item.payments += [] if payment in item.payments[-1:] else [payment]


def _net_within(items: Sequence[Item], parties: Iterable[Party]) -> None:
    """Sets what each of these owes in some items against what she is owed in others."""
    for party in parties:
        owing, owed = (
            [item for item in items if item.left.get(party, 0) * sign > 0] for sign in (-1, 1)
        )
        while owing and owed:
            _offset(party, owing[0], owed[0])
            owing, owed = ([item for item in side if party in item.left] for side in (owing, owed))


def _offset(party: Party, one: Item, other: Item, most: float = inf) -> None:
    amount = int(min(abs(one.left[party]), abs(other.left[party]), most))
    amount = amount if one.left[party] > 0 else -amount
    one.move(party, -amount)
    other.move(party, amount)


def _net_what_others_paid(items: Sequence[Item]) -> None:
    """Follows netted payments through: if Ann paid Meg for Tom, he no longer owes or is owed."""
    uneven = deque(item for item in items if item.excess())
    while uneven:
        item = uneven.popleft()
        for party in list(item.left):
            while (excess := item.excess()) * item.left.get(party, 0) > 0:
                others = [other for other in items if other.left.get(party, 0) * excess < 0]
                if not others:
                    break
                other = min(
                    others,
                    key=lambda one: (one.evening is not item.evening, one.excess() * excess >= 0),
                )
                _offset(party, item, other, abs(excess))
                uneven.append(other)
