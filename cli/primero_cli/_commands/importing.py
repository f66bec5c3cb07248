"""`primero import`."""

from codecs import iterdecode
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from io import BufferedReader
from tempfile import TemporaryFile
from typing import IO, Annotated, NamedTuple

import typer

from primero import Hand
from primero._game.words import counted
from primero._notation.decoding import marked_encoding
from primero._notation.files import all_errors_together, read_stream
from primero._notation.text import normalised, short_text
from primero_cli._options import Db, Json, Reason, open_log, refuse_the_log
from primero_cli._output import progress, show, show_json, warn
from primero_cli._sources import file_of, no_such_file, read_file, standard_input
from primero_cli._spooling import Spooled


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
    from primero._history.names import near_misses, spellings
    from primero._history.restoring import restore

    log, report = open_log(db), Imported()
    game = short_text(normalised(game or "")) or None
    with ExitStack() as stack, progress("Importing") as advance:
        sources = [_source(name, game, db, stack) for name in files]
        with log.writing(create=True) as connection:
            known = spellings(connection)
            for source in sources:
                if isinstance(source, _Backup):
                    restore(connection, source.file, source.name, report, advance)
            importer = Importer(connection, report, amend, reason)
            importer.add(
                all_errors_together(s for s in sources if not isinstance(s, _Backup)), advance
            )
            warnings = list(near_misses(connection, known, spellings(connection)))
    for warning in warnings:
        warn(warning)
    if amend and report.imported and not report.amended:
        warn("--amend found no changed hand under a logged id, so it only added new ones.")
    if as_json:
        show_json(report)
        return
    for old, new in importer.corrected:
        _show_correction(old, new)
    hands, events = counted(report.imported, "hand"), counted(report.events, "event")
    others = f"amended {report.amended:,}, skipped {report.skipped:,}"
    show([f"Imported {hands}, {others}: {events} added to {log.file.path}."])


def _show_correction(old: Hand, new: Hand) -> None:
    from primero._history.changes import change_between
    from primero_cli._views.changes import change_lines

    show(
        [
            [("bold", f"Amended {old.id}")],
            *change_lines(change_between(old, new), new.header.currency),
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
) -> Spooled | _Backup:
    return _backup(pipe, name, stack) or Spooled(read_stream(pipe, name, warn, game))


def _backup(file: BufferedReader, name: str, stack: ExitStack) -> _Backup | None:
    """A copy in UTF-8, if it is one. PowerShell's `>` writes UTF-16."""
    encoding = marked_encoding(file.peek(16)) or "utf-8-sig"
    if not file.peek(16)[:16].decode(encoding, "ignore").startswith('{"'):
        return None
    copy = stack.enter_context(TemporaryFile())  # noqa: SIM115
    copy.writelines(
        text.encode() for text in iterdecode(iter(file.read1, b""), encoding, "replace")
    )
    copy.seek(0)
    return _Backup(name, copy)
