"""`primero list`."""

from typing import Annotated, Literal

import typer

from primero_cli._commands.sql import print_query
from primero_cli._options import Db, Game, Json, Player, Since, Until, day, open_book

Verdict = Literal["clean", "settled", "disputed", "unfinished", "undetermined"]


def list_hands(
    game: Game = None,
    player: Player = None,
    date: Annotated[
        str | None, typer.Option("--date", metavar="DATE", help="Only this day.")
    ] = None,
    since: Since = None,
    until: Until = None,
    tag: Annotated[str | None, typer.Option(help="Only hands with this tag.")] = None,
    verdict: Annotated[Verdict | None, typer.Option(help="Only this verdict.")] = None,
    as_json: Json = False,
    db: Db = None,
) -> None:
    """List the hands of the log, in the order played.

    \b
    Example:
      primero list --player Bernardo --verdict clean
    """
    from primero._history.stats import Filter

    chosen = Filter(game, player, day(date or since), day(date or until), tag, verdict)
    more = ", game, date, currency, tags, proven" * as_json
    columns = f"hand, verdict, pot, winners, players{more}"
    query = f"SELECT {columns} FROM hands WHERE {chosen.sql()} ORDER BY ordinal"
    print_query(open_book(db), query, {}, "jsonl" if as_json else "table")
