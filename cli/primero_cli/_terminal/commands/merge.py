"""`primero merge`."""

from contextlib import ExitStack, nullcontext
from functools import partial
from typing import Annotated

import typer
from msgspec.structs import asdict

from primero import PrimeroError
from primero._notation import is_duckdb
from primero._store.duck import MergeChoices, OtherLog, log_as_other, take_in
from primero_cli._terminal.merging import asking, backup_in
from primero_cli._terminal.options import Db, Json, Prefer, Table, open_log, refuse_the_log, title
from primero_cli._terminal.output import progress, show, show_json, warn
from primero_cli._terminal.sources import file_of, no_such_file, standard_input

_HANDS_TO_NAME = 20


def merge(
    source: Annotated[
        str, typer.Argument(metavar="LOG|BACKUP", help="Their log or backup; - to pipe a backup.")
    ],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say what would happen, and write nothing.")
    ] = False,
    prefer: Prefer = None,
    table: Table = None,
    as_json: Json = False,
    db: Db = None,
) -> None:
    """Their new hands and corrections are added to your log, and theirs is left as it is. If you
    both changed a hand, you are asked whose version to keep.

    Example:
      primero merge theirs.jsonl --dry-run
    """
    log, choices = open_log(db), MergeChoices(prefer, title(table))
    with ExitStack() as stack, progress("Merging") as advance:
        sources = [_other_log(source, db, stack)]
        attempt = partial(take_in, log, sources, None, progress=advance, dry_run=dry_run)
        intake = attempt(choices) if dry_run else asking(attempt, choices)
    for warning in intake.warnings:
        warn(warning)
    merged, counts = intake.merged, intake.counts
    hands = {"added": merged.added, "changed": merged.changed, "voided": merged.voided}
    if as_json:
        show_json(asdict(counts) | hands)
        return
    for what, ids in hands.items():
        show(f"  {what:<8} {hand}" for hand in ids[:_HANDS_TO_NAME])
        if ids[_HANDS_TO_NAME:]:
            show([f"  {what:<8} {len(ids) - _HANDS_TO_NAME:,} more"])
    totals = ", ".join(f"{len(ids):,} {what}" for what, ids in hands.items())
    heading = (
        "Nothing was written. A merge would give" if dry_run else f"Merged into {log.file.path}"
    )
    show([f"{heading}: {totals}, {counts.skipped:,} skipped."])


def _other_log(name: str, db: str | None, stack: ExitStack) -> OtherLog:
    path = None if name == "-" else file_of(name)
    if name != "-" and path is None:
        raise no_such_file(name)
    if path:
        refuse_the_log(path, db)
    if path is None or not path.is_dir():
        with path.open("rb") if path else nullcontext(standard_input()) as file:
            if backup := backup_in(file, name, stack):
                return backup
            is_log = is_duckdb(file.peek(16))
        if path and is_log:
            return log_as_other(path)
    raise PrimeroError(f"{name} is not a log or a backup. Hands in text go to `primero import`.")
