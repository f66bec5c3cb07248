"""`primero list`."""

import sys
from itertools import islice
from typing import Annotated

import typer

from primero._history import Filter, run_query
from primero._referee import Verdict
from primero_cli._options import Date, Db, Game, Json, Player, Since, Until, day, open_log
from primero_cli._output import at_terminal
from primero_cli._views.tabular import FORMATS


def list_hands(
    game: Game = None,
    player: Player = None,
    date: Date = None,
    since: Since = None,
    until: Until = None,
    tag: Annotated[str | None, typer.Option(help="Only hands with this tag.")] = None,
    verdict: Annotated[Verdict | None, typer.Option(help="Only this verdict.")] = None,
    as_json: Json = False,
    db: Db = None,
) -> None:
    """Example:
    primero list --player Bernardo --verdict clean
    """

    chosen = Filter(game, player, day(date or since), day(date or until), tag, verdict)
    more = ", game, date, currency, tags, proven" if as_json else ""
    columns = f"hand, verdict, pot, winners, players{more}"
    query = f"SELECT {columns} FROM hands WHERE {chosen.sql()} ORDER BY ordinal"
    with run_query(open_log(db), query, {}) as result:
        lines = FORMATS["jsonl" if as_json else "table"](result.columns, result.rows)
        heading = 0 if as_json or at_terminal() else 2  # A pipe gets one line a hand, and no more.
        sys.stdout.writelines(line + "\n" for line in islice(lines, heading, None))
