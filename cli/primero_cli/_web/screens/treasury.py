"""A treasurer's screens: the accounts, a payment, a new name, and the check of a receipt."""

import datetime
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from primero._books import Balance, Debt, Filter, Payment, Question, Season
from primero._club import (
    NoSuchHandError,
    Pay,
    PayListed,
    Rename,
    SetMoney,
    Settle,
    TakeBack,
    last_number,
    live_stream,
)
from primero._game.english import counted
from primero._game.syntax import read_date
from primero._pages import (
    Content,
    Markup,
    among,
    debts_view,
    joined,
    money_choice,
    panel,
    payments_made_view,
    player_address,
    questions_view,
    signed,
    table,
    tag,
    with_ids_in_words,
)
from primero._reports.audits import payment, payment_made
from primero._reports.changes import revision_lines
from primero._reports.text import plain
from primero_cli._web.desk import Desk, Ref, Told
from primero_cli._web.screens.corrections import settled, told_from
from primero_events._errors import without_hint
from primero_events._stream import Money

_PAYMENTS_TO_LIST = 20


class AccountsWanted(Struct):
    game: str | None = None  # It chooses who is shown, and never which debts.
    all_payments: bool = False


class AccountsScreen(Struct):
    """The accounts, and what the form for another payment offers."""

    html: str
    payments_html: str
    has_more_payments: bool
    payments: list[Debt]  # Those still to be made.
    questions: list[Question]
    players: list[str]
    currencies: list[str]
    today: datetime.date
    seen: int


class PaymentMade(Struct):
    """A payment to log. `seen` is the number of the last payment when its form was shown."""

    payer: str | None
    payee: str | None
    amount: int
    seen: int
    currency: str | None = None
    date: str | None = None
    note: str | None = None


class LinesPaid(Struct):
    """Debts to log as paid, as a `hand`, an `evening` or else the accounts listed them."""

    lines: Annotated[list[Debt], Meta(min_length=1)]
    hand: Ref = 0
    evening: str | None = None
    money: Money | None = None


class PaymentsToTakeBack(Struct):
    ids: list[str]


class MoneySaid(Struct):
    evening: str
    money: Money | None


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
    season = desk.club.season(Filter(wanted.game))
    ledger, names = season.ledger, season.players
    made = [one for one in reversed(ledger.payments) if one.payer in names or one.payee in names]
    listed = made if wanted.all_payments else made[:_PAYMENTS_TO_LIST]
    with among(names):
        view = joined(_to_pay_view(season), _balances_view(ledger.balances(names)))
        payments = panel("The payments", payments_made_view(listed)) if made else joined()
    return AccountsScreen(
        html=view if names else tag("p.panel", "No evening has been played yet."),
        payments_html=payments,
        has_more_payments=len(listed) < len(made),
        payments=season.to_pay(),
        questions=season.questions(),
        players=list(names),
        currencies=list(dict.fromkeys(one.currency or "" for one in reversed(season.evenings))),
        today=datetime.date.today(),
        seen=last_number(ledger),
    )


def _to_pay_view(season: Season) -> Markup:
    lines, questions = season.to_pay(), season.questions()
    unsaid = [*season.undeclared(), *(one for one in season.evenings if one.money_is_mixed)]
    nothing = "Nothing is firmly owed." if questions or unsaid else "Everyone is square."
    choices = (money_choice(key) for key in dict.fromkeys(one.evening for one in unsaid))
    why = tag("p", "Until that is known, their results are in nobody's balance.")
    return joined(
        panel("How were these played?", why, choices) if unsaid else None,
        panel("To square the accounts", debts_view(lines) if lines else tag("p", nothing)),
        panel("In question", questions_view(questions)) if questions else None,
    )


def _balances_view(balances: Sequence[Balance]) -> Markup:
    rows: list[list[Content]] = [
        [_player_link(one), signed(one.due), one.paid, one.received, signed(one.balance)]
        for one in balances
    ]
    return panel(
        "The balances",
        table("figures", ("Player", "Result", "Paid", "Got", "Balance"), rows),
        tag(
            "p.quiet",
            "A player above 0 is owed that much, and one below 0 owes it. Coins that moved at the "
            "table count in the league, and not here.",
        ),
    )


def _player_link(balance: Balance) -> Content:
    link = tag("a", balance.name, href=f"#{player_address(balance.name)}")
    return joined(link, tag("small", f" {balance.currency}") if balance.currency else None)


def pay(desk: Desk, made: PaymentMade) -> Told:
    request = Pay(
        payer=made.payer or None,
        payee=made.payee or None,
        amount=made.amount,
        currency=made.currency,
        date=read_date(made.date, 0) if made.date else None,
        note=made.note,
        seen=made.seen,
    )
    done = desk.club.do(request)
    return _logged([done.payment], done.warnings)


def pay_listed(desk: Desk, paid: LinesPaid) -> Told:
    if not paid.hand:
        return _logged(desk.club.do(PayListed(paid.lines, paid.evening, paid.money)))
    stream = live_stream(desk.club.store, paid.hand)
    done = desk.club.do(Settle([stream.key], reason=desk.reason, only=paid.lines[0]))
    return settled(desk, stream, done)


def _logged(payments: Sequence[Payment], warnings: Sequence[str] = ()) -> Told:
    lines = [*(f"Logged: {payment(made, made.currency)}" for made in payments), *warnings]
    return told_from(lines, payments)


def take_back(desk: Desk, wanted: PaymentsToTakeBack) -> Told:
    taken = desk.club.do(TakeBack(list(dict.fromkeys(wanted.ids)), desk.reason))
    return told_from([f"Took back: {payment_made(made)}" for made in taken])


def say_money(desk: Desk, said: MoneySaid) -> Told:
    with desk.club.store.reading() as records:
        keys = {one.evening for one in records.ledger().evenings if one.evening.id == said.evening}
        hands = [key for evening in keys for key in records.keys_of(evening)]
    if not hands:
        raise NoSuchHandError("There is no such evening in the log.")
    desk.club.do(SetMoney(hands, said.money, desk.reason))
    return Told(
        f"That evening was played with {said.money}." if said.money else "That is unsaid again."
    )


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
        problems = map(without_hint, check.problems)
        return ReceiptAnswer(ok=False, said=["The log is not as it was written.", *problems])
    said = ["Intact: every line is as it was written."]
    if given.receipt:
        corrections = map(plain, revision_lines(check.corrections))
        said += ["The receipt fits.", *map(with_ids_in_words, corrections)]
    # A receipt for all of a phone's log would not survive a merge.
    return ReceiptAnswer(ok=True, said=said, receipt=None if desk.phone else check.receipt)
