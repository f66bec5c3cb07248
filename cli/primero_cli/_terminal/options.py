"""Arguments and options that several commands share."""

import datetime
import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple, TypeAlias

import typer

from primero import PrimeroError
from primero._game.syntax import read_date
from primero_cli._terminal.output import SAVED, progress

if TYPE_CHECKING:
    from primero._api.history import History
    from primero._club import Club
    from primero._store.duck import Log

Db: TypeAlias = Annotated[
    str | None,
    typer.Option(
        metavar="PATH",
        help="The file that keeps your hands. Without this, PRIMERO_DB or your data folder has it.",
    ),
]
AsOf: TypeAlias = Annotated[
    str | None,
    typer.Option(
        metavar="WHEN",
        help="Read the log as it stood: at a receipt, a position, or a date and time.",
    ),
]
Json: TypeAlias = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
Hands: TypeAlias = Annotated[
    list[str] | None,
    typer.Argument(metavar="[HAND]...", help="Files, folders, -, sample, last, or ids in the log."),
]
LoggedHand: TypeAlias = Annotated[str, typer.Argument(metavar="HAND", help="A hand's id, or last.")]
Ids: TypeAlias = Annotated[
    str | None,
    typer.Option(
        metavar="FILE", help="Also the hands whose ids are in FILE, one a line; - to pipe."
    ),
]
Reason: TypeAlias = Annotated[
    str | None, typer.Option(help="Your reason, which is kept in the hand's history.")
]
RulesText: TypeAlias = Annotated[
    str, typer.Option("--rules", metavar="RULES", help="The rules, such as cardano or ante=1.")
]
OtherRules: TypeAlias = Annotated[
    str | None,
    typer.Option(
        "--rules", metavar="RULES", help="As if played under these rules. Nothing is logged."
    ),
]
Prefer: TypeAlias = Annotated[
    Literal["ours", "theirs", "both"] | None,
    typer.Option(help="Whose version to keep, where both logs have changed a hand."),
]
Table: TypeAlias = Annotated[
    str | None, typer.Option(metavar="NAME", help="Bring another table's hands in as this table.")
]
Game: TypeAlias = Annotated[str | None, typer.Option(help="Only this game.")]
Player: TypeAlias = Annotated[str | None, typer.Option(help="Only hands with this player.")]
Date: TypeAlias = Annotated[
    str | None, typer.Option("--date", metavar="DATE", help="Only this day.")
]
TableFormat: TypeAlias = Literal["table", "csv", "json", "jsonl", "markdown", "lines"]
Since: TypeAlias = Annotated[str | None, typer.Option(metavar="DATE", help="From this day on.")]
Until: TypeAlias = Annotated[
    str | None, typer.Option(metavar="DATE", help="Up to and on this day.")
]


class Past(NamedTuple):
    """A log, and the moment at which to read it."""

    db: str | None
    position: int


LogChoice: TypeAlias = str | Past | None


def chosen_log(db: str | None, as_of: str | None, files: Iterable[str] = ()) -> LogChoice:
    """Checks `--as-of` at once, since the hands may be read only later."""
    if as_of is None:
        return db
    from primero._store.duck import PastLog

    if file := next(iter(files), None):
        raise PrimeroError(f"--as-of is for the log's hands, and '{file}' is a file.")
    return Past(db, PastLog(open_log(db), as_of).until or 0)


def log_path(db: LogChoice) -> Path:
    db = db.db if isinstance(db, Past) else db
    if db == "":
        raise PrimeroError("--db needs a path.")
    if chosen := db or os.environ.get("PRIMERO_DB"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111 (Path's raises on an unknown user)
    from platformdirs import user_data_path

    return user_data_path("primero", appauthor=False) / "primero.duckdb"


def open_log(db: LogChoice) -> "Log":
    from primero._store.duck import Log, PastLog

    log = Log(log_path(db))
    log.upgrading = partial(progress, "Bringing the log up to date")
    log.on_saved = SAVED.set
    return PastLog(log, db.position) if isinstance(db, Past) else log


def open_club(db: LogChoice) -> "Club":
    from primero._club import Club

    return Club(open_log(db))


def open_history(db: LogChoice) -> "History":
    from primero._api.history import History

    return History(open_log(db))


def day(written: str | None) -> datetime.date | None:
    return None if written is None else read_date(written.strip(), 0)
