"""The jobs of a treasurer: the accounts, a payment, and the check of a receipt."""

import datetime

from msgspec import Struct

import primero
from primero import PrimeroError
from primero._books import Books, Paid, Payment, UndeclaredMoneyError
from primero._game.english import coins, counted, date_in_words
from primero._game.hands import EveningKey
from primero._pages import Content, Data, among, joined, panel, player_address, signed, table, tag
from primero._reports.audits import payment
from primero._reports.changes import revision_lines
from primero._reports.text import plain
from primero._store import known_player
from primero._store.duck import (
    Filter,
    LogStore,
    SqlRecords,
    books_in,
    books_of,
    log_payment,
    questions_in,
)
from primero_cli._web.screens.advice import each_without_commands
from primero_cli._web.server.workers import JobContext
from primero_events._stream import Money

_PAYMENTS_TO_LIST = 20


class Paying(Struct, frozen=True):
    """A payment that was made. `seen` counts those that the log had when it was offered."""

    payer: str | None
    payee: str | None
    amount: int
    seen: int
    currency: str | None = None
    game: str | None = None


def _books(context: JobContext, chosen: Filter) -> Books:
    return books_of(context.copy(), chosen) if context.log.file.exists() else Books(())


def accounts(game: str | None, money: Money | None, context: JobContext) -> Data:
    books = _books(context, Filter(game))
    if not books.shares:
        return {"html": str(tag("p.panel", "No evening has been played yet."))}
    try:
        balances = books.balances(money)
    except UndeclaredMoneyError as error:
        return {"html": str(tag("p.panel", str(error))), "undeclared": True}
    with among(one.name for one in balances):
        rows: list[list[Content]] = [
            [
                _player_link(one.name, one.currency),
                one.due,
                one.paid,
                one.received,
                signed(one.balance),
            ]
            for one in balances
        ]
        view = panel(
            "The balances",
            table("figures", ("Player", "Due", "Paid", "Got", "Balance"), rows),
            tag("p.quiet", "A balance is still to be received, or paid if it is below 0."),
            (
                tag("p.question", f"Left out, until the table is asked. {one.hand}: {one.doubt}")
                for one in questions_in(context.copy(), Filter(game))
            ),
        )
    with LogStore(context.copy()).reading() as records:
        latest = books.paid[: -_PAYMENTS_TO_LIST - 1 : -1]
        made = [{"text": _in_words(one), "ref": records.holders_of(one.id)[0]} for one in latest]
    return {
        "html": str(joined(view)),
        "undeclared": bool(books.undeclared()),
        "payments": [
            {
                "text": payment(one, one.currency),
                "payer": one.payer,
                "payee": one.payee,
                "amount": one.amount,
                "currency": one.currency,
            }
            for one in books.payments(money)
        ],
        "made": made,
        "players": sorted({one.name for one in balances}),
        "currencies": list(dict.fromkeys(one.currency or "" for one in reversed(books.shares))),
        "seen": len(books.paid),
    }


def _in_words(paid: Paid) -> str:
    when = f", {date_in_words(paid.evening.date)}" if paid.evening.date else ""
    payer, payee = paid.payer or "The table", paid.payee or "the table"
    return f"{payer} paid {payee} {coins(paid.amount, paid.currency)}{when}"


def _player_link(name: str, currency: str | None) -> Content:
    link = tag("a", name, href=f"#{player_address(name)}")
    return joined(link, tag("small", f" {currency}") if currency else None)


def pay(request: Paying, context: JobContext) -> Data:
    with context.log.writing() as connection:
        books, records = books_in(connection, Filter(request.game)), SqlRecords(connection)
        if len(books.paid) != request.seen or not books.shares:
            raise PrimeroError(
                "The accounts have changed since they were shown. Look at them again."
            )
        payer, payee = (
            name and known_player(records, name) for name in (request.payer, request.payee)
        )
        made = Payment(payer or None, payee or None, request.amount, request.currency or None)
        evening = EveningKey(books.shares[-1].evening.game, datetime.date.today(), None)
        stream = log_payment(records, made, evening)
    undo = {"label": "Undo", "ref": stream.key, "revision": stream.revision, "change": "void"}
    return {"said": f"Logged: {payment(made, made.currency)}", "offers": [undo]}


def verify(receipt: str | None, context: JobContext) -> Data:
    check = primero.open_history(context.copy().file.path).verify(receipt)
    if not check.ok:
        return {
            "ok": False,
            "said": ["The log is not as it was written.", *each_without_commands(check.problems)],
        }
    fits = ["The receipt fits.", *map(plain, revision_lines(check.corrections))] if receipt else []
    return {
        "ok": True,
        "said": [f"Intact: {counted(check.events, 'event')}, as written.", *fits],
        "receipt": check.receipt,
    }
