"""`primero import`."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from io import BufferedReader
from typing import Annotated

import typer

from primero import Hand
from primero._game.english import counted
from primero._notation import Spooled, read_stream
from primero._reports.changes import change_lines
from primero._store import change_between
from primero._store.duck import Amending, MergeChoices, OtherLog, take_in
from primero_cli._terminal.merging import asking, backup_in
from primero_cli._terminal.options import (
    Db,
    Json,
    Prefer,
    Reason,
    Table,
    open_log,
    refuse_the_log,
    title,
)
from primero_cli._terminal.output import progress, show, show_json, warn
from primero_cli._terminal.sources import expanded, file_of, no_such_file, read_file, standard_input


def import_hands(
    files: Annotated[
        list[str],
        typer.Argument(metavar="HAND...", help="Files, folders, -, sample, or a jsonl backup."),
    ],
    game: Annotated[str | None, typer.Option(help="The game of the hands that name none.")] = None,
    amend: Annotated[
        bool, typer.Option("--amend", help="Take a changed hand as a correction of the logged one.")
    ] = False,
    force: Annotated[
        bool, typer.Option("--force", help="With --amend: even if the two share no player.")
    ] = False,
    reason: Reason = None,
    prefer: Prefer = None,
    table: Table = None,
    as_json: Json = False,
    db: Db = None,
) -> None:
    """A hand that the log holds already is skipped. A backup is merged, as by `merge`.

    Example:
      primero import sample
    """
    log = open_log(db)
    amending = Amending(reason, force) if amend else None
    with ExitStack() as stack, progress("Importing") as advance:
        sources = [_source(name, title(game), db, stack) for name in expanded(files)]
        intake = asking(
            partial(take_in, log, sources, amending, progress=advance),
            MergeChoices(prefer, title(table)),
        )
    report = intake.counts
    for warning in intake.warnings:
        warn(warning)
    if as_json:
        show_json(report)
        return
    for old, new in intake.corrected:
        _show_correction(old, new)
    hands, events = counted(report.imported, "hand"), counted(report.events, "event")
    others = f"amended {report.amended:,}, skipped {report.skipped:,}"
    show([f"Imported {hands}, {others}: {events} added to {log.file.path}."])


def _show_correction(old: Hand, new: Hand) -> None:

    show(
        [
            [("bold", f"Amended {old.id}")],
            *change_lines(change_between(old, new), new.header.currency),
        ]
    )


def _source(
    name: str, game: str | None, db: str | None, stack: ExitStack
) -> Iterable[Hand] | OtherLog:
    """A pipe is read to its end first, so that the log never waits for it."""
    if name == "-":
        return _from_pipe(standard_input(), "<stdin>", game, stack)
    path = file_of(name)
    if path is None:
        raise no_such_file(name)
    refuse_the_log(path, db)
    if path.is_dir():
        return _lazily(name, game)
    if not path.is_file():
        return _from_pipe(stack.enter_context(path.open("rb")), name, game, stack)
    with path.open("rb") as file:
        return backup_in(file, name, stack) or _lazily(name, game)


def _lazily(name: str, game: str | None) -> Iterator[Hand]:
    yield from read_file(name, game)


def _from_pipe(
    pipe: BufferedReader, name: str, game: str | None, stack: ExitStack
) -> Spooled | OtherLog:
    return backup_in(pipe, name, stack) or Spooled(read_stream(pipe, name, warn, game))
