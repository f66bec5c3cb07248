"""`primero amend`."""

import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Annotated

import typer

import primero
from primero import Hand, NotationError, PrimeroError
from primero._history import LogStore
from primero._mends import mended
from primero._notation import inserted, replaced, steps_of_line, with_carried
from primero._session import edited, read_totals
from primero._streams import amend_hand, changed_meanwhile
from primero_cli._options import Db, LoggedHand, Reason, open_log
from primero_cli._output import complain, interactive, show, warn
from primero_cli._views.changes import change_lines

_WAYS = ("", "step with", "step drop", "add", "add after", "revert", "carried", "mend", "totals")


def amend(
    hand: LoggedHand,
    step: Annotated[int | None, typer.Option(help="The step to replace or drop.")] = None,
    line: Annotated[
        str | None, typer.Option("--with", metavar="LINE", help="What it should be.")
    ] = None,
    drop: Annotated[bool, typer.Option("--drop", help="Remove the step.")] = False,
    add: Annotated[str | None, typer.Option(metavar="LINE", help="A line to add.")] = None,
    after: Annotated[
        int | None, typer.Option(help="The step to add it after; else the last.")
    ] = None,
    revert: Annotated[
        int | None, typer.Option(metavar="N", help="Return to this version in `history`.")
    ] = None,
    carried: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="The coins on the table at its start.")
    ] = None,
    mend: Annotated[
        int | None, typer.Option(metavar="K", help="Accept this mend, by its number in `audit`.")
    ] = None,
    totals: Annotated[
        str | None,
        typer.Option(
            metavar="AMOUNTS", help='Play was missed. What each put in, as "10 10 4 won by Bruno".'
        ),
    ] = None,
    reason: Reason = None,
    if_version: Annotated[
        int | None, typer.Option(help="Refuse unless this is the latest version in `history`.")
    ] = None,
    db: Db = None,
) -> None:
    """With no change given, opens the hand in VISUAL or EDITOR.

    Example:
      primero amend last --step 23 --with "Bernardo stakes 9" --reason "he was a coin short"
    """

    options = {
        "step": step,
        "with": line,
        "drop": drop or None,
        "add": add,
        "after": after,
        "revert": revert,
        "carried": carried,
        "mend": mend,
        "totals": totals,
    }
    if " ".join(name for name, value in options.items() if value is not None) not in _WAYS:
        raise PrimeroError(
            "Give --step N --with LINE, --step N --drop, --add LINE [--after N], --revert N, "
            "--carried N, --mend K or --totals AMOUNTS."
        )
    log = open_log(db)
    seen = log.one(hand)
    old = seen.hand
    if if_version not in (None, len(seen.versions)):
        raise changed_meanwhile(old)
    save = partial(amend_hand, LogStore(log), seen)
    if step is not None:
        steps = () if line is None else steps_of_line(old, line, "--with")
        change = save(replaced(old, step, steps), reason)
    elif revert is not None:
        change = save(seen.version(revert), reason or f"back to version {revert}")
    elif mend is not None:
        change = save(mended(old, mend), reason or f"mend {mend}")
    elif totals is not None:
        change = save(edited(old, read_totals(totals)), reason or "totals")
    elif carried is not None:
        change = save(with_carried(old, carried), reason)
    elif add is not None:
        change = save(inserted(old, steps_of_line(old, add, "--add"), after), reason)
    else:
        with _edited(old) as new:
            change = save(new, reason)
    if change is None:
        show([f"Nothing has changed in {old.id}."])
    else:
        show([[("bold", f"Amended {old.id}")], *change_lines(change, old.header.currency)])


@contextmanager
def _edited(hand: Hand) -> Iterator[Hand]:
    """Lets the user change the hand in an editor, and keeps an edit that cannot be saved."""
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    if not editor and not interactive():
        raise PrimeroError("There is no terminal and no EDITOR. Give --step or --add.")
    text = primero.write([hand]).encode()
    with NamedTemporaryFile(suffix=".primero", delete=False) as file:
        file.write(text)
    path = Path(file.name)
    try:
        yield _edit_until_readable(editor or ("notepad" if os.name == "nt" else "vi"), path)
    except PrimeroError as error:
        if path.exists() and path.read_bytes() != text:
            raise PrimeroError(f"{error}\nYour edit is kept in {path}") from None
        path.unlink(missing_ok=True)
        raise
    path.unlink()


def _run_editor(editor: str, path: Path) -> int:
    if os.path.isfile(editor):  # noqa: PTH113 (Path's raises on a name that is too long)
        return subprocess.call([editor, path])
    if sys.platform == "win32":  # Only its shell reads its quotes, and finds `code.cmd`.
        return subprocess.call(f'{editor} "{path}"', shell=True)
    return subprocess.call([*shlex.split(editor), path])


def _edit_until_readable(editor: str, path: Path) -> Hand:
    while True:
        try:
            status = _run_editor(editor, path)
        except (OSError, ValueError) as error:
            raise PrimeroError(f"Cannot run the editor '{editor}': {error}.") from None
        if status:
            raise PrimeroError(f"The editor ended with status {status}, so nothing was changed.")
        try:
            hands = list(primero.read(path, warn=warn))
        except NotationError as error:
            if not interactive():
                raise
            complain(str(error))
            if typer.confirm("Edit it again?", default=True):
                continue
            raise PrimeroError("Nothing was changed.") from None
        if len(hands) != 1:
            raise PrimeroError(
                f"The edit holds {len(hands)} hands. Keep the headers above the play."
            )
        return hands[0]
