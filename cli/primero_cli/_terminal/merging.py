"""What `import` and `merge` share: knowing a backup, and asking about conflicts."""

from collections.abc import Callable
from contextlib import ExitStack
from io import BufferedReader
from tempfile import TemporaryFile

import typer
from msgspec.structs import replace

from primero import PrimeroError
from primero._notation import blocks_of, decoded, is_a_backup
from primero._store import Fork, Side, fork_in_words
from primero._store.duck import Intake, MergeChoices, OtherLog, UnresolvedError, backup_as_other
from primero_cli._terminal.output import interactive, show


def backup_in(file: BufferedReader, name: str, stack: ExitStack) -> OtherLog | None:
    """Makes a copy in UTF-8, if it is a backup. PowerShell's `>` writes UTF-16."""
    if not is_a_backup(file.peek(16)):
        return None
    copy = stack.enter_context(TemporaryFile())  # noqa: SIM115
    blocks = blocks_of(file, longest=1 << 27)  # An amendment can hold a whole hand.
    copy.writelines(text.encode() for text in decoded(blocks, lambda _: None))
    copy.seek(0)
    return backup_as_other(copy, name)


def asking(attempt: Callable[[MergeChoices], Intake], choices: MergeChoices) -> Intake:
    """Tries again with the answers, so that the log is never held while someone thinks."""
    while True:
        try:
            return attempt(choices)
        except UnresolvedError as error:
            if error.clashes or not interactive():
                raise
            answers = {fork.key: _ask(fork) for fork in error.forks}
            choices = replace(choices, answers=choices.answers | answers)


def _ask(fork: Fork) -> Side:
    heading, *details = fork_in_words(fork)
    show(["", [("bold", heading)], *details])
    while True:
        answer = typer.prompt("Keep ours or theirs? (o, t, or q to stop)").strip().lower()
        if answer in ("q", "quit"):
            raise PrimeroError("Stopped. Nothing was written.")
        if answer in ("o", "ours", "t", "theirs"):
            return "ours" if answer.startswith("o") else "theirs"
