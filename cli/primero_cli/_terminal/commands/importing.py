"""`primero import` and `primero merge`."""

from collections.abc import Iterable, Iterator
from io import BufferedReader
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from primero import Hand
from primero._api.destination import refuse_the_log
from primero._api.history import other_log_at
from primero._club import (
    Fork,
    Import,
    Intake,
    MergeChoices,
    OtherLog,
    Side,
    UnresolvedError,
    backup_in,
    fork_in_words,
    not_a_log,
    on_clash_for,
)
from primero._game.english import counted, listed
from primero._game.syntax import title
from primero._notation import Spooled, read_stream
from primero._reports.changes import intake_lines
from primero._store import no_progress
from primero_cli._terminal.asking import NOTHING_WRITTEN, DryRun, Yes, agree_to, will_ask
from primero_cli._terminal.options import Db, Json, Prefer, Reason, Table, log_path, open_club
from primero_cli._terminal.output import ask, interactive, show, show_json, warn
from primero_cli._terminal.progress import count_hands
from primero_cli._terminal.sources import expanded, file_of, no_such_file, read_file, standard_input
from primero_events import PrimeroError

_HANDS_TO_NAME = 20


def import_hands(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="HAND...", help="Files or folders of typed-up hands, a backup, or sample."
        ),
    ],
    game: Annotated[
        str | None, typer.Option(help="The club or occasion, for hands that have no Game: line.")
    ] = None,
    amend: Annotated[
        bool, typer.Option("--amend", help="Replace a hand in the log if this copy of it differs.")
    ] = False,
    force: Annotated[
        bool,
        typer.Option("--force", help="Let --amend replace a hand even if the two share no player."),
    ] = False,
    reason: Reason = None,
    prefer: Prefer = None,
    table: Table = None,
    yes: Yes = False,
    dry_run: DryRun = False,
    as_json: Json = False,
    db: Db = None,
) -> None:
    """A hand that the log has already is skipped. If any hand cannot be read, none is added. A
    backup is taken in as `primero merge` would.

    Example:
      primero import sample
    """
    sources = [_source(name, title(game), db) for name in expanded(files)]
    choices = MergeChoices(prefer, title(table))
    request = Import(sources, on_clash_for(amend, force), reason, choices, count_hands)
    may_change_hands = amend or any(isinstance(one, OtherLog) for one in sources)
    intake = _taken_in(db, request, may_change_hands and will_ask(yes or as_json), dry_run)
    for warning in intake.warnings:
        warn(warning)
    if as_json:
        show_json(_counts(intake))
        return
    show(intake_lines(intake, is_done=not dry_run))
    hands, events = counted(intake.imported, "hand"), counted(intake.events, "event")
    others = f"amended {intake.amended:,}, skipped {intake.skipped:,}"
    if dry_run:
        show([f"{NOTHING_WRITTEN} An import would give: added {hands}, {others}."])
    else:
        show([f"Imported {hands}, {others}: {events} added to {log_path(db)}."])


def merge(
    source: Annotated[
        str,
        typer.Argument(
            metavar="LOG|BACKUP", help="Their log or backup. Give - to read a backup from a pipe."
        ),
    ],
    yes: Yes = False,
    dry_run: DryRun = False,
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
    request = Import(
        [_other_log(source, db)], choices=MergeChoices(prefer, title(table)), progress=count_hands
    )
    intake = _taken_in(db, request, will_ask(yes or as_json), dry_run)
    for warning in intake.warnings:
        warn(warning)
    merged = intake.merged
    hands = {"added": merged.added, "changed": merged.changed, "voided": merged.voided}
    if as_json:
        show_json(_counts(intake) | hands)
        return
    show(intake_lines(intake, is_done=not dry_run))
    for what, ids in hands.items():
        show(f"  {what:<8} {hand}" for hand in ids[:_HANDS_TO_NAME])
        if ids[_HANDS_TO_NAME:]:
            show([f"  {what:<8} {len(ids) - _HANDS_TO_NAME:,} more"])
    totals = ", ".join(f"{len(ids):,} {what}" for what, ids in hands.items())
    heading = (
        "Nothing was written. A merge would give" if dry_run else f"Merged into {log_path(db)}"
    )
    show([f"{heading}: {totals}, {intake.skipped:,} skipped."])


def _counts(intake: Intake) -> dict[str, int]:
    return {name: getattr(intake, name) for name in ("imported", "amended", "skipped", "events")}


def _source(name: str, game: str | None, db: str | None) -> Iterable[Hand] | OtherLog:
    """Opens what is to be imported. A pipe is read to its end, so that the log never waits."""
    if name == "-":
        return _from_pipe(standard_input(), "<stdin>", game)
    path = _existing(name)
    refuse_the_log(path, log_path(db))
    if path.is_dir():
        return _lazily(name, game)
    with path.open("rb") as file:
        if not path.is_file():
            return _from_pipe(file, name, game)
        return backup_in(file, name) or _lazily(name, game)


def _existing(name: str) -> Path:
    if path := file_of(name):
        return path
    raise no_such_file(name)


def _lazily(name: str, game: str | None) -> Iterator[Hand]:
    yield from read_file(name, game)


def _from_pipe(pipe: BufferedReader, name: str, game: str | None) -> Spooled | OtherLog:
    return backup_in(pipe, name) or Spooled(read_stream(pipe, name, warn, game))


def _other_log(name: str, db: str | None) -> OtherLog:
    if name != "-":
        return other_log_at(_existing(name), log_path(db))
    if backup := backup_in(standard_input(), name):
        return backup
    raise not_a_log(name)


def _taken_in(db: str | None, request: Import, asks: bool, dry_run: bool) -> Intake:
    """Tries again with each answer, so that the log is never held while someone thinks."""
    asks = asks and log_path(db).exists()
    if asks and not dry_run:  # They are then gone through twice.
        sources = [one if isinstance(one, OtherLog) else list(one) for one in request.sources]
        request = replace(request, sources=sources)
    while True:
        try:
            if not (asks or dry_run):
                return open_club(db).do(request)
            planned = open_club(db).plan(replace(request, progress=no_progress))
            if dry_run:
                return planned
            if planned.moves_money:
                agree_to(intake_lines(planned, is_done=False))
            asks = False
        except UnresolvedError as error:
            if error.clashes or dry_run or not interactive():
                raise
            answers = request.choices.answers | {fork.key: _ask(fork) for fork in error.forks}
            request = replace(request, choices=replace(request.choices, answers=answers))


def _ask(fork: Fork) -> Side:
    heading, *details = fork_in_words(fork)
    show(["", [("bold", heading)], *details])
    sides: dict[str, Side] = {"o": "ours", "t": "theirs"}
    if fork.both:
        sides["b"] = "both"
    question = f"Keep {listed(sides.values(), 'or')}? ({', '.join(sides)}, or q to stop)"
    while True:
        answer = ask(question).strip().lower()
        if answer in ("q", "quit"):
            raise PrimeroError(f"Stopped. {NOTHING_WRITTEN}")
        if answer in (*sides, *sides.values()):
            return sides[answer[0]]
