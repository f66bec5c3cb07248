"""`primero accounts` and `primero pay`."""

from collections.abc import Iterator
from typing import Annotated, Literal

import typer
from msgspec.structs import astuple, replace

from primero._api.history import season_filter
from primero._books import Balance, Debt, Entry, UndeclaredMoneyError
from primero._club import PayAll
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
    open_club,
    open_history,
)
from primero_cli._terminal.output import print_rows, show, show_json
from primero_events import PrimeroError, Settlement


def accounts(
    evening: Annotated[
        str | None, typer.Argument(metavar="[EVENING]", help="Only this evening, by its id.")
    ] = None,
    game: Game = None,
    player: Annotated[str | None, typer.Option(help="Give this player's statement.")] = None,
    date: Date = None,
    since: Since = None,
    until: Until = None,
    money: Annotated[
        Literal["counters", "coins"] | None,
        typer.Option(help="How those evenings were played that do not say."),
    ] = None,
    paid: Annotated[bool, typer.Option("--paid", help="Log these payments as made.")] = False,
    output: Annotated[
        TableFormat | None, typer.Option("--format", help="Only the table, in this form.")
    ] = None,
    as_json: Json = False,
    as_of: AsOf = None,
    db: Db = None,
) -> None:
    """A balance is what a player is still to receive. Debts that are not firm stay out.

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
        raise PrimeroError(f"{error} Give --money counters or --money coins.") from None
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
    elif rows:
        show(
            [*table(columns, rows), "", *question_lines(questions), *_payment_lines(payments, paid)]
        )
    else:
        show(["No evening or payment matches."])


def _payment_lines(payments: list[Debt], paid: bool) -> Iterator[Line]:
    if not payments:
        yield "Everyone is square."
        return
    yield [
        (
            "bold",
            "Logged as paid, so that everyone is square:" if paid else "To square the accounts:",
        )
    ]
    yield from (f"  {payment(one, one.currency)}" for one in payments)
    if not paid:
        yield [("dim", "`primero pay` logs one payment, and --paid logs them all.")]


def pay(
    payer: Annotated[str, typer.Argument(metavar="FROM", help="Who paid.")],
    payee: Annotated[str, typer.Argument(metavar="TO", help="Who was paid.")],
    amount: Annotated[int, typer.Argument(metavar="AMOUNT")],
    game: Annotated[str | None, typer.Option(help="Else the last evening's.")] = None,
    date: Annotated[str | None, typer.Option("--date", metavar="DATE", help="Else today.")] = None,
    currency: Annotated[str | None, typer.Option(help="Else the last evening's.")] = None,
    note: Annotated[str | None, typer.Option(help="Words to keep with it.")] = None,
    db: Db = None,
) -> None:
    """It is real money, outside any hand: it changes the accounts, and no result.

    Example:
      primero pay Alberto Bernardo 20 --note "in cash"
    """
    made = open_history(db).pay(
        payer, payee, amount, game=game, date=date, currency=currency, note=note
    )
    line = step_text(Settlement(made.payer, made.payee, made.amount))
    show(
        [
            f"Logged: {line}{f', in {made.currency}' if made.currency else ''}.",
            [("dim", f'To take it back: primero void "{made.id}"')],
        ]
    )
