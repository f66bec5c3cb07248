"""Ledgers made from plain figures, with no hands. A day is one of January 2026."""

from datetime import date

from primero._books.ledger import Ledger
from primero._books.payments import Payment
from primero._books.results import EveningResult, HandDebts, Question, Standing
from primero._game.hands import EveningKey
from primero._game.referee import Transfer


def day(number):
    return date(2026, 1, number)


def line(text):
    """Reads `Tom Meg 5`, in which a dash is the table."""
    payer, payee, amount = (None if word == "-" else word for word in text.split())
    return Transfer(payer, payee, int(amount))


def words(lines):
    return [f"{one.payer or '-'} {one.payee or '-'} {one.amount}" for one in lines]


def evening(on, *hands, money="coins", coin="scudi", doubts=(), pays=(), **results):
    """Each hand is given as its debts, parted by commas. `doubts` are those in question."""
    key = EveningKey("G", day(on), None)
    debts = [
        HandDebts(f"{key.id}/{number}", tuple(map(line, hand.split(", "))))
        for number, hand in enumerate(hands, 1)
    ]
    doubted, paid = list(map(line, doubts)), tuple(map(line, pays))
    questions = [
        Question(f"{key.id}/9", "", "objection", coin, {one.payer: -one.amount, one.payee: one.amount}, "")
        for one in doubted
    ]  # fmt: skip
    for one in (*doubted, *paid, *(one for hand in debts for one in hand.lines)):
        results = {name: 0 for name in (one.payer, one.payee) if name} | results
    players = tuple(Standing(name, 1, net, 0, net, 0, 0, None) for name, net in results.items())
    return EveningResult(key, coin, money, players, False, tuple(debts), tuple(questions), (), paid)


def counters(on, *hands, **more):
    return evening(on, *hands, money="counters", **more)


def payment(text, on=20, pays_for=None, knew=..., coin="scudi"):
    """`knew` is what its payer was known to have paid: None for a written line, or else all."""
    one = line(text)
    return Payment(one.payer, one.payee, one.amount, coin, "", day(on), pays_for, None, 0, knew)


def ledger(*records):
    """The payments are named p1, p2 and so on."""
    made = [one for one in records if isinstance(one, Payment)]
    payments = tuple(
        Payment(
            one.payer, one.payee, one.amount, one.currency, f"p{n}", one.date, one.pays_for,
            number=n, paid_before=1000 * n if one.paid_before is ... else one.paid_before,
        )
        for n, one in enumerate(made, 1)
    )  # fmt: skip
    paid = EveningResult(EveningKey(None, None, None), None, None, (), payments=payments)
    return Ledger([*(one for one in records if isinstance(one, EveningResult)), paid])
