"""Real money that was handed over, and how it is read from a record."""

import datetime

from msgspec.structs import asdict, replace

from primero._books.netting import Debt
from primero._game.forms import role_of
from primero._game.hands import Hand, kind_of
from primero._game.verbs import Role
from primero_events import CashOut, Collect, Note, Pay, PurseCount, Settlement


class Payment(Debt, frozen=True):
    """Real money that was handed over, outside play. `pays_for` is a hand's id or an evening's.

    One that was written as a line among hands has no `number` or `paid_before`.
    """

    id: str
    date: datetime.date | None = None
    pays_for: str | None = None
    note: str | None = None
    number: int = 0
    paid_before: int | None = None

    @property
    def day(self) -> datetime.date:
        return self.date or datetime.date.min

    @property
    def order(self) -> tuple[datetime.date, int, str]:
        """Gives its place among the payments, which is the same in every copy of the log."""
        return self.day, self.number, self.id


def payments_in(record: Hand) -> list[Payment]:
    """Gives a payment's own record as one payment, and a hand's `settles` lines as one each."""
    header = record.header
    found = [
        payment_at(record, place)
        for place, step in enumerate(record.steps)
        if type(step) is Settlement
    ]
    if (
        len(found) != 1
        or kind_of(record) != "payments"
        or not (header.label or "").startswith("payment ")
    ):
        return found
    note = "\n".join(step.text for step in record.steps if isinstance(step, Note)) or None
    payment = replace(found[0], id=record.id, note=note)
    return [replace(payment, **asdict(header.payment)) if header.payment else payment]


def payment_at(record: Hand, place: int) -> Payment:
    """Reads a line as a payment. Its id is the record's, and its place among such lines."""
    line, header = record.steps[place], record.header
    assert isinstance(line, Settlement | Pay)
    count = sum(isinstance(step, Settlement | Pay) for step in record.steps[: place + 1])
    return Payment(
        line.player, line.payee, line.amount, header.currency, f"{record.id}#{count}", header.date
    )


def pays_after_the_count(hand: Hand) -> list[Payment]:
    """Finds the `pays` lines that come after the play, and after their payer's count."""
    found, counted, has_begun = list[Payment](), set[str](), False
    for place, step in enumerate(hand.steps):
        if isinstance(step, PurseCount | CashOut) and has_begun:
            counted.add(step.player)
        elif isinstance(step, Pay):
            found += [payment_at(hand, place)] if (step.player or step.payee) in counted else []
        elif role_of(step) is Role.TURN or isinstance(step, Collect):
            found, counted, has_begun = [], set(), True
    return found
