"""`primero list` and `primero evening`: what the log holds, hand by hand or added up."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Annotated

import typer

from primero import Hand
from primero._books import Filter, each_once, has_purse_lines, left_after_void, reckonings
from primero._club import Club
from primero._game.english import listed
from primero._game.hands import evening_key_of, kind_of
from primero._game.referee import Verdict
from primero._reports.reckoning import reckoning_lines
from primero._reports.tables import FORMATS
from primero._store.duck import condition_for, run_query
from primero_cli._terminal.options import (
    AsOf,
    Date,
    Db,
    Game,
    Hands,
    Json,
    LogChoice,
    OtherRules,
    Player,
    Since,
    Until,
    chosen_log,
    day,
    open_club,
    open_log,
)
from primero_cli._terminal.output import at_terminal, show, show_json, warn, write
from primero_cli._terminal.progress import counting
from primero_cli._terminal.sources import expanded, files_among, hands_of, in_log
from primero_cli._terminal.trials import Trial
from primero_events import PrimeroError


def list_hands(
    game: Game = None,
    player: Player = None,
    date: Date = None,
    since: Since = None,
    until: Until = None,
    tag: Annotated[str | None, typer.Option(help="Only hands with this tag.")] = None,
    verdict: Annotated[Verdict | None, typer.Option(help="Only hands with this verdict.")] = None,
    payments: Annotated[
        bool, typer.Option("--payments", help="List the payments, and not the hands.")
    ] = False,
    as_json: Json = False,
    as_of: AsOf = None,
    db: Db = None,
) -> None:
    """Example:
    primero list --player Bernardo --verdict clean
    """

    chosen = Filter(game, player, day(date or since), day(date or until), tag, verdict)
    more = ", game, date, currency, tags, proven" if as_json else ""
    columns = f"hand, verdict, pot, winners, players{more}"
    query = f"SELECT {columns} FROM hands WHERE {condition_for(chosen)} ORDER BY ordinal"
    if payments:
        if game or tag or verdict:
            raise PrimeroError(
                "A payment has no game, tag or verdict. Choose by player or by date."
            )
        with_players = "SELECT *, [payer, payee] AS players FROM settlements"
        columns = "id, date, payer, payee, amount, currency, pays_for, note"
        query = f"SELECT {columns} FROM ({with_players}) WHERE {condition_for(chosen)}"
    with run_query(open_log(chosen_log(db, as_of)), query, {}) as result:
        lines = FORMATS["jsonl" if as_json else "table"](result.columns, result.rows)
        heading = 0 if as_json or at_terminal() else 2  # A pipe gets one line a hand, and no more.
        write(line + "\n" for line in islice(lines, heading, None))


def evening(
    hands: Hands = None,
    as_json: Json = False,
    as_of: AsOf = None,
    db: Db = None,
    rules: OtherRules = None,
) -> None:
    """With no HAND, it takes the evening of the last hand in the log.

    Example:
      primero evening sample
    """
    names = expanded(hands or ())
    log = chosen_log(db, as_of, files_among(names))
    counted = counting(_counted(names, log))
    counted = counted if rules is None else _tried(Trial(rules, as_json), counted)
    is_logged = rules is None and all(map(in_log, names))
    first = list(islice(counted, 1))  # So that a name that is not found is reported as that.
    ledger = open_club(log).ledger() if is_logged else None
    for number, report in enumerate(reckonings(chain(first, counted), ledger)):
        if as_json:
            show_json(report)
        else:
            show([*([""] if number else []), *reckoning_lines(report)])
    if first and ledger and not (hands or as_json):
        own = evening_key_of(first[0].header)
        same_day = (one.evening for one in ledger.evenings if one.evening[:2] == own[:2])
        if others := {key.id for key in same_day} - {own.id}:
            show([f"Other tables of that day: {listed(sorted(others))}."])


def _tried(trial: Trial, hands: Iterable[Hand]) -> Iterator[Hand]:
    """A hand that is left out keeps its buy-ins and counts, as a voided one does."""
    for hand in hands:
        if tried := trial.of(hand) if kind_of(hand) == "hand" else hand:
            yield tried
        elif has_purse_lines(hand):
            yield left_after_void(hand)
    trial.finish()


def _counted(arguments: list[str], db: LogChoice) -> Iterable[Hand]:
    if not arguments:
        return open_club(db).last_evening()
    hands = hands_of(arguments, db, way=Club.by_evening)
    return hands if all(map(in_log, arguments)) else each_once(hands, warn)
