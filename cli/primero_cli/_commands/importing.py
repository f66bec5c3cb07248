"""`primero import`."""

from codecs import iterdecode
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from io import BufferedReader
from tempfile import TemporaryFile
from typing import Annotated

import typer

from primero import Hand
from primero._english import counted
from primero._history import Backup, change_between, take_in
from primero._notation import marked_encoding, normalised, read_stream, short_text
from primero_cli._options import Db, Json, Reason, open_log, refuse_the_log
from primero_cli._output import progress, show, show_json, warn
from primero_cli._sources import file_of, no_such_file, read_file, standard_input
from primero_cli._spooling import Spooled
from primero_cli._views.changes import change_lines


def import_hands(
    files: Annotated[
        list[str],
        typer.Argument(metavar="HAND...", help="Files, folders, -, sample, or a jsonl backup."),
    ],
    game: Annotated[str | None, typer.Option(help="The game of the hands that name none.")] = None,
    amend: Annotated[
        bool, typer.Option("--amend", help="Take a changed hand as a correction of the logged one.")
    ] = False,
    reason: Reason = None,
    as_json: Json = False,
    db: Db = None,
) -> None:
    """A hand that the log holds already is skipped.

    Example:
      primero import sample
    """
    log = open_log(db)
    game = short_text(normalised(game or "")) or None
    with ExitStack() as stack, progress("Importing") as advance:
        sources = [_source(name, game, db, stack) for name in files]
        intake = take_in(log, sources, amend, reason, advance)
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
) -> Iterable[Hand] | Backup:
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
        return _backup(file, name, stack) or _lazily(name, game)


def _lazily(name: str, game: str | None) -> Iterator[Hand]:
    yield from read_file(name, game)


def _from_pipe(
    pipe: BufferedReader, name: str, game: str | None, stack: ExitStack
) -> Spooled | Backup:
    return _backup(pipe, name, stack) or Spooled(read_stream(pipe, name, warn, game))


def _backup(file: BufferedReader, name: str, stack: ExitStack) -> Backup | None:
    """A copy in UTF-8, if it is one. PowerShell's `>` writes UTF-16."""
    encoding = marked_encoding(file.peek(16)) or "utf-8-sig"
    if not file.peek(16)[:16].decode(encoding, "ignore").startswith('{"'):
        return None
    copy = stack.enter_context(TemporaryFile())  # noqa: SIM115
    copy.writelines(
        text.encode() for text in iterdecode(iter(file.read1, b""), encoding, "replace")
    )
    copy.seek(0)
    return Backup(name, copy)
