"""A treasurer's screens: the accounts, a payment, a new name, and the check of a receipt."""

from collections.abc import Sequence

from msgspec import Struct

from primero._books import (
    Balance,
    Debt,
    Filter,
    Payment,
    Question,
    UndeclaredMoneyError,
    payments_in,
)
from primero._club import Pay, Rename, ledger_in
from primero._game.english import coins, counted, date_in_words
from primero._pages import Content, Markup, among, joined, panel, player_address, signed, table, tag
from primero._reports.audits import payment
from primero._reports.changes import revision_lines
from primero._reports.text import plain
from primero_cli._web.desk import Desk, Offer, Told
from primero_events._errors import without_hint
from primero_events._stream import Money

_PAYMENTS_TO_LIST = 20


class AccountsWanted(Struct):
    game: str | None = None
    money: Money | None = None  # For evenings that do not say.


class DebtData(Struct):
    text: str
    payer: str | None
    payee: str | None
    amount: int
    currency: str | None


class PaymentData(Struct):
    text: str
    ref: int


class AccountsScreen(Struct):
    """The balances. Without `payments`, they cannot be worked out until a choice is made."""

    html: str
    undeclared: bool = False
    payments: list[DebtData] | None = None
    made: list[PaymentData] = []
    players: list[str] = []
    currencies: list[str] = []
    seen: int = 0


class PaymentMade(Struct):
    """A payment to log. `seen` is that of the screen on which it was offered."""

    payer: str | None
    payee: str | None
    amount: int
    seen: int
    currency: str | None = None
    game: str | None = None


class NewName(Struct):
    old: str
    new: str
    preview: bool = False


class RenameAnswer(Struct):
    said: str
    undo: NewName | None = None


class ReceiptGiven(Struct):
    receipt: str | None = None


class ReceiptAnswer(Struct):
    ok: bool
    said: list[str]
    receipt: str | None = None


def accounts(desk: Desk, wanted: AccountsWanted) -> AccountsScreen:
    with desk.club.store.reading() as records:
        ledger = ledger_in(records, Filter(wanted.game))
        latest = ledger.payments[: -_PAYMENTS_TO_LIST - 1 : -1]
        refs = records.holders([made.id for made in latest])
    if not ledger.evenings:
        return AccountsScreen(tag("p.panel", "No evening has been played yet."))
    try:
        balances = ledger.balances(wanted.money)
    except UndeclaredMoneyError as error:
        return AccountsScreen(tag("p.panel", str(error)), undeclared=True)
    return AccountsScreen(
        html=_balances_view(balances, ledger.questions()),
        undeclared=bool(ledger.undeclared()),
        payments=[
            DebtData(
                payment(debt, debt.currency), debt.payer, debt.payee, debt.amount, debt.currency
            )
            for debt in ledger.to_pay(wanted.money)
        ],
        made=[PaymentData(_in_words(made), refs[made.id][0]) for made in latest],
        players=sorted({balance.name for balance in balances}),
        currencies=list(dict.fromkeys(one.currency or "" for one in reversed(ledger.evenings))),
        seen=len(ledger.payments),
    )


def _balances_view(balances: Sequence[Balance], questions: Sequence[Question]) -> Markup:
    with among(balance.name for balance in balances):
        rows: list[list[Content]] = [
            [_player_link(one), one.due, one.paid, one.received, signed(one.balance)]
            for one in balances
        ]
        return panel(
            "The balances",
            table("figures", ("Player", "Due", "Paid", "Got", "Balance"), rows),
            tag("p.quiet", "A balance is still to be received, or paid if it is below 0."),
            (
                tag("p.question", f"Left out, until the table is asked. {one.hand}: {one.doubt}")
                for one in questions
            ),
        )


def _in_words(made: Payment) -> str:
    when = f", {date_in_words(made.evening.date)}" if made.evening.date else ""
    payer, payee = made.payer or "The table", made.payee or "the table"
    return f"{payer} paid {payee} {coins(made.amount, made.currency)}{when}"


def _player_link(balance: Balance) -> Content:
    link = tag("a", balance.name, href=f"#{player_address(balance.name)}")
    return joined(link, tag("small", f" {balance.currency}") if balance.currency else None)


def pay(desk: Desk, made: PaymentMade) -> Told:
    request = Pay(
        made.payer or None,
        made.payee or None,
        made.amount,
        made.currency or "",
        made.game,
        seen=made.seen,
    )
    stream = desk.club.do(request)
    undo = Offer("Undo", stream.key, stream.revision, "void")
    (logged,) = payments_in(stream.hand)
    debt = Debt(logged.payer, logged.payee, logged.amount, logged.currency)
    return Told(f"Logged: {payment(debt, debt.currency)}", offers=[undo])


def rename(desk: Desk, asked: NewName) -> RenameAnswer:
    request = Rename(asked.old, asked.new, desk.reason)
    done = desk.club.plan(request) if asked.preview else desk.club.do(request)
    said = f"{done.old} becomes {done.new} in {counted(done.hands, 'hand')}."
    if done.joins:
        said += " The log has that name too, so the two become one player. That cannot be undone."
    return RenameAnswer(said, None if done.joins or asked.preview else NewName(done.new, done.old))


def check_receipt(desk: Desk, given: ReceiptGiven) -> ReceiptAnswer:
    check = desk.reader().verify(given.receipt)
    if not check.ok:
        return ReceiptAnswer(
            False, ["The log is not as it was written.", *map(without_hint, check.problems)]
        )
    fits = (
        ["The receipt fits.", *map(plain, revision_lines(check.corrections))]
        if given.receipt
        else []
    )
    return ReceiptAnswer(
        True,
        [f"Intact: {counted(check.events, 'event')}, as written.", *fits],
        check.receipt if desk.is_the_clubs_log else None,
    )
