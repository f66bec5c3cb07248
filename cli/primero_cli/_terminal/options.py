"""Arguments and options that several commands share."""

import datetime
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple, TypeAlias

import typer

from primero import PrimeroError
from primero._game.syntax import read_date
from primero_cli._terminal.output import SAVED
from primero_cli._terminal.progress import count_hands, showing_progress

if TYPE_CHECKING:
    from primero._api.history import History
    from primero._club import Club
    from primero._store.duck import Log

Db: TypeAlias = Annotated[
    str | None,
    typer.Option(metavar="PATH", help="Use the log in this file, and not your usual one."),
]
AsOf: TypeAlias = Annotated[
    str | None,
    typer.Option(
        metavar="WHEN", help="Use only what had been entered by this date, time or receipt."
    ),
]
Json: TypeAlias = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
Hands: TypeAlias = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[HAND]...",
        help="A file or folder, the id of a hand or an evening, last, or sample.",
    ),
]
LoggedHand: TypeAlias = Annotated[
    str,
    typer.Argument(metavar="HAND", help="A hand's id. Give last for the latest hand or payment."),
]
Ids: TypeAlias = Annotated[
    str | None,
    typer.Option(
        metavar="FILE",
        help="Also take the hands whose ids are listed in FILE. Give - to pipe them in.",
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
        "--rules",
        metavar="RULES",
        help="Judge the hands as if played under these rules. The log is not changed.",
    ),
]
Prefer: TypeAlias = Annotated[
    Literal["ours", "theirs", "both"] | None,
    typer.Option(help="Whose version to keep, if both logs have changed the same hand."),
]
Table: TypeAlias = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="The hands were played at another table: give that table this name."
    ),
]
Game: TypeAlias = Annotated[
    str | None, typer.Option(help="Only this club or occasion, as named under Game.")
]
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
    """A log as it stood. One command opens it once, since the past takes work to make."""

    db: str | None
    log: "Log"


LogChoice: TypeAlias = str | Past | None


def chosen_log(db: str | None, as_of: str | None, files: Iterable[str] = ()) -> LogChoice:
    """Checks `--as-of` at once, since the hands may be read only later."""
    if as_of is None:
        return db
    from primero._store.duck import PastLog

    if file := next(iter(files), None):
        raise PrimeroError(f"--as-of is for the log's hands, and '{file}' is a file.")
    return Past(db, PastLog(open_log(db), as_of))


def log_path(db: LogChoice) -> Path:
    db = db.db if isinstance(db, Past) else db
    if db == "":
        raise PrimeroError("--db needs a path.")
    if chosen := db or os.environ.get("PRIMERO_DB"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111 (Path's raises on an unknown user)
    from platformdirs import user_data_path

    return user_data_path("primero", appauthor=False) / "primero.duckdb"


@contextmanager
def _upgrading() -> Iterator[Callable[[int], None]]:
    with showing_progress("Bringing the log up to date"):
        yield count_hands


def open_log(db: LogChoice) -> "Log":
    from primero._store.duck import Log

    if isinstance(db, Past):
        return db.log
    log = Log(log_path(db))
    log.upgrading = _upgrading
    log.on_saved = SAVED.set
    return log


def open_club(db: LogChoice) -> "Club":
    from primero._club import Club

    return Club(open_log(db))


def open_history(db: LogChoice) -> "History":
    from primero._api.history import History

    return History(open_log(db))


def day(written: str | None) -> datetime.date | None:
    return None if written is None else read_date(written.strip(), 0)
