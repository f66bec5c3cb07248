"""`primero accounts` and `primero pay`."""

from collections.abc import Iterator
from typing import Annotated, Literal

import typer
from msgspec.structs import astuple, replace

from primero._api.history import UndeclaredMoneyError, season_filter
from primero._books import Balance, Debt, Entry
from primero._club import Pay, PayAll, WhichCoinError
from primero._game.syntax import title
from primero._notation import step_text
from primero._reports.audits import payment
from primero._reports.reckoning import question_lines
from primero._reports.tables import table
from primero._reports.text import Line
from primero_cli._terminal.options import (
    AsOf,
    Date,
    Db,
    Game,
    Json,
    Since,
    TableFormat,
    Until,
    chosen_log,
    day,
    open_club,
    open_history,
)
from primero_cli._terminal.output import ask, interactive, print_rows, show, show_json, warn
from primero_events import PrimeroError, Settlement
from primero_events._errors import without_hint


def accounts(
    evening: Annotated[
        str | None,
        typer.Argument(
            metavar="[EVENING]", help="Show only the players of the evening with this id."
        ),
    ] = None,
    game: Game = None,
    player: Annotated[str | None, typer.Option(help="Show this player's statement.")] = None,
    date: Date = None,
    since: Since = None,
    until: Until = None,
    money: Annotated[
        Literal["counters", "coins"] | None,
        typer.Option(help="What was played with, on any evening whose record does not say."),
    ] = None,
    paid: Annotated[
        bool, typer.Option("--paid", help="Record that all the listed payments have been made.")
    ] = False,
    output: Annotated[
        TableFormat | None,
        typer.Option("--format", help="Print the balances in this form, such as csv."),
    ] = None,
    as_json: Json = False,
    as_of: AsOf = None,
    db: Db = None,
) -> None:
    """A balance is what a player is still to receive, or to pay if it is below 0. It always
    covers the whole log. Choosing an evening, a game or dates only chooses who is shown.

    Example:
      primero accounts --money counters
    """
    if paid and player:
        raise PrimeroError(
            "--paid is for everyone at once. For one player's payment, use `primero pay`."
        )
    source, since, until = chosen_log(db, as_of), date or since, date or until
    try:
        report = open_history(source).accounts(
            evening, game=game, player=player, since=since, until=until, money=money
        )
    except UndeclaredMoneyError as error:
        raise PrimeroError(
            f"{error} Give --money counters or --money coins; or say so for good, by "
            "`primero amend EVENING --money`."
        ) from None
    if paid and report.players:
        club = open_club(source)
        made = club.do(PayAll(season_filter(club, evening, game, None, since, until), money))
        report = replace(report, payments=made)
    payments, questions = report.payments, report.questions
    columns, rows = Balance.__struct_fields__, list(map(astuple, report.players))
    if report.statement is not None:
        columns, rows = Entry.__struct_fields__, list(map(astuple, report.statement))
    if as_json:
        show_json(report)
    elif output not in (None, "table"):
        assert output
        print_rows(output, columns, rows)
    elif report.players:
        show(
            [
                *table(columns, rows),
                "",
                *question_lines(questions),
                *_payment_lines(payments, paid, bool(questions)),
            ]
        )
    else:
        show(["No evening or payment matches."])


def _payment_lines(payments: list[Debt], paid: bool, in_question: bool) -> Iterator[Line]:
    if not payments:
        yield "Nothing is firmly owed." if in_question else "Everyone is square."
        return
    yield [("bold", "Logged as paid:" if paid else "To square the accounts:")]
    yield from (f"  {payment(one, one.currency)}" for one in payments)
    advice = "`primero pay` logs one payment, and --paid logs them all."
    way_back = "The table above is from before them. `primero list --payments` gives their ids."
    yield [("dim", way_back if paid else advice)]


def pay(
    payer: Annotated[str, typer.Argument(metavar="FROM", help="Who paid.")],
    payee: Annotated[str, typer.Argument(metavar="TO", help="Who was paid.")],
    amount: Annotated[int, typer.Argument(metavar="AMOUNT", help="How much was paid.")],
    pays_for: Annotated[
        str | None,
        typer.Option(
            "--for",
            metavar="ID",
            help="The hand or evening that it pays for. Without this, it pays the oldest debts.",
        ),
    ] = None,
    date: Annotated[
        str | None,
        typer.Option("--date", metavar="DATE", help="The day it was paid, if not today."),
    ] = None,
    currency: Annotated[
        str | None, typer.Option(help="The coin that it was paid in, if not the one that was owed.")
    ] = None,
    game: Annotated[
        str | None, typer.Option(help="Use the currency of this club or occasion.")
    ] = None,
    note: Annotated[str | None, typer.Option(help="A note to keep with the payment.")] = None,
    db: Db = None,
) -> None:
    """This is for real money, handed over outside play. It changes the two players' balances, and
    leaves the results of the hands as they are.

    Example:
      primero pay Alberto Bernardo 20 --note "in cash"
    """
    request = Pay(
        payer,
        payee,
        amount,
        currency=title(currency),
        game=title(game),
        date=day(date),
        note=note,
        pays_for=pays_for,
    )
    try:
        done = open_club(db).do(request)
    except WhichCoinError as question:
        if not interactive():
            raise
        done = open_club(db).do(replace(request, currency=title(ask(without_hint(question)))))
    for warning in done.warnings:
        warn(warning)
    made = done.payment
    line = step_text(Settlement(made.payer, made.payee, made.amount))
    coin, purpose = (
        f", {word} {what}" if what else ""
        for word, what in (("in", made.currency), ("for", made.pays_for))
    )
    show(
        [f"Logged: {line}{coin}{purpose}.", [("dim", f'To take it back: primero void "{made.id}"')]]
    )
