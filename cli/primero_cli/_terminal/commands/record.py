"""`primero record`."""

import datetime
from contextlib import closing
from typing import Annotated

import typer

from primero import PrimeroError
from primero._club import Club, SetHeader, newest_stream
from primero._club.session import Answer, BuyInAll, InHand, Session
from primero._notation import Setting
from primero._reports.reckoning import reckoning_lines
from primero._store.duck import LogStore
from primero_cli._terminal.options import Db, Json, open_log
from primero_cli._terminal.output import SAVED, interactive, show, tell
from primero_cli._terminal.views.answers import AnswerPrinter
from primero_cli._terminal.views.recorder_pipe import RecorderPipe
from primero_events._steps import MAX_AMOUNT


def record(
    hand: Annotated[
        str | None,
        typer.Argument(
            metavar="[HAND]", help="The hand for --resume to go on with, if not the last."
        ),
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with a hand that was left unfinished.")
    ] = False,
    game: Annotated[str | None, typer.Option(help="The name of the club or occasion.")] = None,
    date: Annotated[str | None, typer.Option(help="The day of play.")] = None,
    table: Annotated[
        str | None, typer.Option(help="The table's name, if there are several.")
    ] = None,
    players: Annotated[str | None, typer.Option(help="The players, in order, with commas.")] = None,
    rules: Annotated[str | None, typer.Option(help="The rules, such as cardano or ante=1.")] = None,
    buy_in: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=0,
            max=MAX_AMOUNT,
            help="Everyone buys in for N coins. Give --players too.",
        ),
    ] = None,
    as_json: Json = False,
    db: Db = None,
) -> int:
    """Type each turn as it is played, such as Anna stakes 5. Each line is saved at once. Type help
    to see the short forms.

    Example:
      primero record --game "Twelfth Night" --players "Anna, Bruno, Carla"
    """

    headers = {"Game": game, "Date": date, "Table": table, "Players": players, "Rules": rules}
    if (hand and not resume) or (resume and any(headers.values())):
        raise PrimeroError(
            "A HAND goes with --resume, and --game, --date, --table, --players and --rules do not."
        )
    log = open_log(db)
    store = LogStore(log, brief=True)
    usual = newest.hand if (newest := newest_stream(store)) else None
    session = Session(
        store,
        InHand.resuming(Club(log).one(hand or "last")) if resume else None,
        watched=interactive(),
    )
    if session.logged:
        resumed = session.logged.hand
        tell(f"Going on with {resumed.id}, after step {len(resumed.steps)}.")
    printer, unread = AnswerPrinter(as_json), 0
    for name, value in headers.items():
        if value is not None:
            printer.print(session.do(SetHeader.named(name, value)))
    with closing(session):
        if buy_in is not None:
            printer.print(_bought_in(session, buy_in))
        if interactive() and not as_json:
            from primero_cli._terminal.views.recorder_prompt import RecorderPrompt

            RecorderPrompt(session, printer, usual).run()
        else:
            unread = RecorderPipe(session, printer).run()
    if not unread:
        SAVED.set()
    printer.print(session.last_words())
    if not as_json and (closing_words := session.reckoning()):
        evening, receipt = closing_words
        show([*reckoning_lines(evening), [("", "Receipt: "), ("bold", receipt)]])
    return 2 if unread else 0


def _bought_in(session: Session, amount: int) -> Answer:
    if interactive() and not session.has("date") and not session.logged:
        session.do(SetHeader(Setting("date", datetime.date.today())))
    return session.do(BuyInAll(amount))
