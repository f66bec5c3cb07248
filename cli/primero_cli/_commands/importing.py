"""`primero import`."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from io import BufferedReader
from itertools import groupby
from tempfile import TemporaryFile
from typing import IO, Annotated, NamedTuple

import typer

from primero import Hand
from primero._game.words import counted
from primero._notation.files import all_errors_together, read_stream
from primero._notation.text import evened, short_text
from primero_cli._options import Db, Json, Reason, open_book, refuse_the_log
from primero_cli._output import progress, show, show_json, warn
from primero_cli._sources import Spooled, file_of, no_such_file, read_file, standard_input


class _Backup(NamedTuple):
    name: str
    file: IO[bytes]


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
    """Add hands to the log: all of them, or none.

    A hand that the log holds already is skipped.

    \b
    Example:
      primero import sample
    """
    from primero._history.importing import Imported, Importer
    from primero._history.names import near_misses, player_names
    from primero._history.restoring import restore

    book, report = open_book(db), Imported()
    game = short_text(evened(game or "")) or None
    with ExitStack() as stack, progress("Importing") as advance:
        sources = [_source(name, game, db, stack) for name in files]
        with book.writing(create=True) as connection:
            known = player_names(connection)
            for are_backups, group in groupby(sources, lambda source: isinstance(source, _Backup)):
                if not are_backups:
                    hands = all_errors_together(s for s in group if not isinstance(s, _Backup))
                    Importer(connection, report, amend, reason).add(hands, advance)
                for backup in group if are_backups else ():
                    assert isinstance(backup, _Backup)
                    restore(connection, backup.file, backup.name, report, advance)
            warnings = list(
                near_misses(connection, set(player_names(connection)) - set(known), known)
            )
    for warning in warnings:
        warn(warning)
    if as_json:
        show_json(report)
    else:
        show(
            [
                f"Imported {counted(report.imported, 'hand')}, amended {report.amended:,}, skipped "
                f"{report.skipped:,}: {counted(report.events, 'event')} added to {book.file.path}."
            ]
        )


def _source(
    name: str, game: str | None, db: str | None, stack: ExitStack
) -> Iterable[Hand] | _Backup:
    """A pipe is read to its end first, so that the log never waits for it."""
    if name == "-":
        return _from_pipe(standard_input(), "<stdin>", game, stack)
    path = file_of(name)
    if path is None:
        raise no_such_file(name)
    refuse_the_log(path, db)
    if path.is_file():
        with path.open("rb") as file:
            if _is_backup(file):
                return _Backup(name, stack.enter_context(path.open("rb")))
    elif not path.is_dir():
        return _from_pipe(stack.enter_context(path.open("rb")), name, game, stack)
    return _lazily(name, game)


def _lazily(name: str, game: str | None) -> Iterator[Hand]:
    yield from read_file(name, game)


def _from_pipe(
    pipe: BufferedReader, name: str, game: str | None, stack: ExitStack
) -> Spooled | _Backup:
    if not _is_backup(pipe):
        return Spooled(read_stream(pipe, name, warn, game))
    copy = stack.enter_context(TemporaryFile())  # noqa: SIM115
    shutil.copyfileobj(pipe, copy)
    copy.seek(0)
    return _Backup(name, copy)


def _is_backup(file: BufferedReader) -> bool:
    return file.peek(8).removeprefix(b"\xef\xbb\xbf").startswith(b'{"')
