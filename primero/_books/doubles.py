"""Finds the payments that may repeat another, and that the debt does not bear."""

import datetime
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from primero._books.netting import Party
from primero._books.payments import Payment
from primero._game.referee import Transfer


class Doubles:
    """Searches the payments of one coin.

    `dues` has what each item gave a party, and `in_hands` the `pays` lines of each, by day.
    """

    def __init__(
        self,
        payments: Sequence[Payment],
        dues: Mapping[Party, list[tuple[datetime.date, int]]],
        in_hands: Mapping[Party, list[tuple[datetime.date, Transfer]]],
    ) -> None:
        self._dues, self._in_hands = dues, in_hands
        self._by_payer: dict[Party, list[Payment]] = defaultdict(list)
        self._by_payee: dict[Party, list[Payment]] = defaultdict(list)
        for payment in payments:
            self._by_payer[payment.payer].append(payment)
            self._by_payee[payment.payee].append(payment)

    def found(self) -> list[Payment]:
        doubles = []
        for payer in list(self._by_payer):
            suspects = set(self._rivals(payer))
            while suspects and (unborne := self._unborne(payer, suspects)):
                doubles.append(double := max(unborne, key=lambda one: (unborne[one], one.order)))
                self._by_payer[payer].remove(double)
                self._by_payee[double.payee].remove(double)
        return sorted(doubles, key=lambda one: one.order)

    def _unborne(self, payer: Party, suspects: set[Payment]) -> dict[Payment, tuple[bool, ...]]:
        """Gives a payer's payments that are too many, each with how well it fits as the double."""
        unborne: dict[Payment, tuple[bool, ...]] = {}
        for payment, others in self._rivals(payer).items():
            until = max(one.day for one in (payment, *others))
            # A later payment, made in the knowledge of these, says nothing of them.
            later = sum(
                one.amount
                for one in self._by_payer[payer]
                if one not in suspects and one.day <= until and _start(one) > _start(payment)
            )
            if (too_much := self._balance(payer, until) - later) > 0:
                is_a_twin = any(
                    (one.payee, one.amount) == (payment.payee, payment.amount) for one in others
                )
                unborne[payment] = (
                    is_a_twin,
                    self._balance(payment.payee, until) < 0,
                    payment.amount <= too_much,
                )
        return unborne

    def _balance(self, party: Party, until: datetime.date) -> int:
        due = sum(amount for day, amount in self._dues.get(party, ()) if day <= until)
        paid, received = (
            sum(one.amount for one in side.get(party, ()) if one.day <= until)
            for side in (self._by_payer, self._by_payee)
        )
        return due + paid - received

    def _rivals(self, payer: Party) -> dict[Payment, list[Payment]]:
        """Gives each payment that was logged in ignorance of something, and of which payments."""
        own = sorted(self._by_payer[payer], key=_start)
        written = [one for one in own if one.paid_before is None]
        logged, rivals = own[len(written) :], defaultdict(list)
        for place, one in enumerate(logged):
            for other in logged[
                place + 1 : bisect_left(logged, _start(one) + one.amount, key=_start)
            ]:
                rivals[one].append(other)
                rivals[other].append(one)
        alike = defaultdict(list)
        for one in written:
            alike[one.payee, one.amount].append(one)
        rivals |= {
            one: [other for other in same if other != one]
            for same in alike.values()
            if same[1:]
            for one in same
        }
        for one in self._repeating_a_line(payer, written, logged):
            rivals.setdefault(one, [])
        return dict(rivals)

    def _repeating_a_line(
        self, payer: Party, written: list[Payment], logged: list[Payment]
    ) -> Iterator[Payment]:
        """Yields the payments that may repeat a `pays` or `settles` line unknown to them.

        Such a line may also have come later, and rightly. So it must be just like the payment, or
        else the two must come to more than the payer ever owed.
        """
        in_hands = self._in_hands.get(payer, [])
        lines = sorted([*in_hands, *((one.day, one) for one in written)], key=lambda line: line[0])
        paid_by_lines = [0, *accumulate(line.amount for _, line in lines)]
        ever_owed = -sum(min(0, amount) for _, amount in self._dues.get(payer, ()))
        is_too_much = sum(one.amount for one in (*written, *logged)) > ever_owed
        for one in written:
            if any(
                (line.payee, line.amount, day) == (one.payee, one.amount, one.day)
                for day, line in in_hands
            ):
                yield one
        for one, earlier in zip(
            logged, accumulate((one.amount for one in logged), initial=0), strict=False
        ):
            by_then = bisect_right(lines, one.day, key=lambda line: line[0])
            if (
                by_then
                and paid_by_lines[by_then] + earlier > _start(one)
                and (
                    is_too_much
                    or any(
                        (line.payee, line.amount) == (one.payee, one.amount)
                        for _, line in lines[:by_then]
                    )
                )
            ):
                yield one


def _start(payment: Payment) -> int:
    """Gives where a payment lies among all that its payer has paid. A written one comes first."""
    return -1 if payment.paid_before is None else payment.paid_before
