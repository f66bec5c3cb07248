"""`primero export`."""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from primero import PrimeroError
from primero._api.destination import refuse_the_log
from primero._api.exporting import Export, Format, ViewName, format_for
from primero_cli._terminal.options import (
    AsOf,
    Db,
    Hands,
    Ids,
    LogChoice,
    chosen_log,
    log_path,
    open_club,
    open_log,
)
from primero_cli._terminal.output import at_terminal, tell, warn
from primero_cli._terminal.progress import count_hands, without_progress
from primero_cli._terminal.sources import file_of, files_among, hands_of, in_log, log_for, with_ids


def export(
    hands: Hands = None,
    form: Annotated[
        Format | None,
        typer.Option(
            "--format", help="The kind of file. Without this, the ending of its name decides."
        ),
    ] = None,
    output: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", metavar="PATH", help="The file to write. Without this, it is printed."
        ),
    ] = None,
    view: Annotated[
        ViewName | None,
        typer.Option(
            metavar="NAME",
            help="What a csv file holds: league, balances, results, or any view in `primero sql`.",
        ),
    ] = None,
    anonymous: Annotated[
        bool, typer.Option("--anonymous", help="Replace the players' names, in notes too.")
    ] = False,
    seen_by: Annotated[
        str | None,
        typer.Option(
            "--as",
            metavar="PLAYER",
            help='Leave out what this player, or "the table", could not see.',
        ),
    ] = None,
    review: Annotated[
        bool,
        typer.Option(
            "--review", help="Say on the page how well each turn was played. That is slow."
        ),
    ] = False,
    salvaging: Annotated[
        bool,
        typer.Option("--salvage", help="Save the hands that can still be read from a damaged log."),
    ] = False,
    ids: Ids = None,
    as_of: AsOf = None,
    db: Db = None,
) -> None:
    """With no HAND, it saves the whole log. A name that ends in .html makes a web page, .jsonl a
    backup, .csv a table for a spreadsheet, and .primero text.

    Example:
      primero export sample -o sample.html
    """
    target = Path(output) if output not in (None, "-") else None
    form = form or format_for(target, warn)
    if target:
        refuse_the_log(target, log_path(db))
    elif form == "parquet" and at_terminal():
        raise PrimeroError("Parquet is not text. Give a file with -o.")
    names = with_ids(hands, ids)
    if target and target.exists() and any(map(target.samefile, filter(None, map(file_of, names)))):
        raise PrimeroError(f"{target} is one of the inputs, and is not overwritten.")
    if as_of and salvaging:
        raise PrimeroError("--salvage saves all that it can, and does not go with --as-of.")
    source = chosen_log(db, as_of, files_among(names))
    with ExitStack() as stack:
        if at_terminal() and not target:
            stack.enter_context(without_progress())
        job = Export(target, form, view, anonymous, warn, count_hands, review, seen_by, tell)
        source = _salvaged(db, stack) if salvaging else source
        if all(map(in_log, names)):
            job.of_log(log_for(names, source), names)
        else:
            club = open_club(source) if any(map(in_log, names)) else None
            job.of_hands(hands_of(names, source, way=job.hands_in), club, only_logged=False)
    if target and sys.stderr.isatty():
        tell(f"Wrote {target}")


def _salvaged(db: LogChoice, stack: ExitStack) -> str:
    """The path of a temporary log with what could be saved."""
    from primero._store.duck import salvage, scratch_log

    saved = stack.enter_context(scratch_log())
    salvage(open_log(db), saved, warn)
    return str(saved.file.path)
