"""The jobs that change the log: corrections, imports, merges and new names."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from io import BufferedReader, BytesIO

from msgspec import Struct

from primero import Hand, PrimeroError
from primero._game.english import counted
from primero._notation import is_a_backup, is_duckdb
from primero._pages import Data
from primero._store import conflicts_in_words, fork_in_words
from primero._store.duck import (
    Amending,
    MergeChoices,
    UnresolvedError,
    hands_to_rename,
    log_as_other,
    rename_player,
    still_owed,
    take_in,
)
from primero_cli._terminal.merging import backup_in
from primero_cli._web import screens
from primero_cli._web.screens.advice import each_without_commands
from primero_cli._web.screens.corrections import Correction, lines_view
from primero_cli._web.screens.typed_up import Purpose
from primero_cli._web.server.workers import JobContext

_HANDS_TO_NAME = 20


class Renaming(Struct, frozen=True):
    old: str
    new: str
    preview: bool = False


def correct(correction: Correction, context: JobContext) -> Data:
    return screens.correct(correction, context.store, lambda one: still_owed(context.log, one.key))


def read_upload(data: bytes, purpose: Purpose, context: JobContext) -> Data:
    if not (is_a_backup(data) or is_duckdb(data)):
        return screens.read_upload(data, purpose, context.store, partial(_add, context))
    merged = merge(data, MergeChoices(), purpose == "check", context)
    return {"text": "", "problems": [], "warnings": [], **merged, "backup": True}


def _add(
    context: JobContext, hands: Sequence[Hand], correcting: bool
) -> tuple[int, int, list[str]]:
    amending = Amending("import", force=True) if correcting else None
    intake = take_in(context.log, [hands], amending, MergeChoices(), lambda _: None)
    return intake.counts.imported, intake.counts.amended, intake.warnings


def merge(data: bytes, choices: MergeChoices, preview: bool, context: JobContext) -> Data:
    """Takes in a backup or a log. If that needs choices, it asks for them and writes nothing."""
    with ExitStack() as stack:
        other = backup_in(BufferedReader(BytesIO(data)), "The backup", stack)
        if other is None and not is_duckdb(data):
            raise PrimeroError("This is no backup of a log. Typed-up hands go to Import.")
        if other is None:
            (path := context.folder / "theirs.duckdb").write_bytes(data)
            stack.callback(path.unlink)
            other = log_as_other(path)
        try:
            intake = take_in(context.log, [other], None, choices, lambda _: None, preview)
        except UnresolvedError as error:
            return _questions(error)
    merged = intake.merged
    done = {"added": merged.added, "changed": merged.changed, "voided": merged.voided}
    counts = ", ".join(f"{len(ids):,} {what}" for what, ids in done.items())
    said = [f"{'This would give' if preview else 'Merged'}: {counts}, {merged.skipped:,} skipped."]
    said += [f"{one}: {what}" for what, ids in done.items() for one in ids[:_HANDS_TO_NAME]]
    return {"said": said, "warnings": each_without_commands(intake.warnings)}


def _questions(error: UnresolvedError) -> Data:
    clashes = conflicts_in_words([], error.clashes).split("\n")[1:-1]
    return {
        "said": ["Nothing was written yet. Some hands need your choice."],
        "forks": [
            {"key": fork.key, "html": str(lines_view(map(str.strip, fork_in_words(fork))))}
            for fork in error.forks
        ],
        "clashes": str(lines_view(map(str.strip, clashes))),
        "needs_a_table": bool(error.clashes),
    }


def rename(request: Renaming, context: JobContext) -> Data:
    with context.log.reading() as connection:
        renaming, keys = hands_to_rename(connection, request.old, request.new)
    with context.store.reading() as records:
        joins = renaming.new in records.players()
    said = f"{renaming.old} becomes {renaming.new} in {counted(len(keys), 'hand')}."
    if joins:
        said += " The log has that name too, so the two become one player. That cannot be undone."
    if request.preview:
        return {"said": said}
    rename_player(context.log, request.old, request.new, "serve")
    return {"said": said, "undo": None if joins else Renaming(renaming.new, renaming.old)}
