"""`primero verify` and `primero rebuild`."""

from typing import Annotated

import typer

import primero
from primero._game.english import counted
from primero._reports.changes import revision_lines
from primero_cli._terminal.options import Db, Json, log_path, open_log
from primero_cli._terminal.output import show, show_json
from primero_cli._terminal.progress import count_hands


def verify(
    receipt: Annotated[
        str | None, typer.Option(help="Also check the log against this earlier receipt.")
    ] = None,
    as_json: Json = False,
    db: Db = None,
) -> int:
    """It prints a receipt for the players to keep. It ends with status 1 if the check fails.

    Example:
      primero verify
    """
    check = primero.open_history(log_path(db)).verify(receipt, progress=count_hands)
    if as_json:
        show_json(check)
    elif check.ok:
        fits = " The receipt fits." if receipt else ""
        show(
            [
                [
                    ("bold green", "Intact: "),
                    ("", f"{counted(check.events, 'event')}, as written.{fits}"),
                ],
                *revision_lines(check.corrections),
                [("", "Receipt: "), ("bold", check.receipt or "")],
            ]
        )
    else:
        show(
            [
                [("bold red", "The log is not as it was written.")],
                *(f"  {p}" for p in check.problems),
            ]
        )
    return int(not check.ok)


def rebuild(db: Db = None) -> None:
    """Example:
    primero rebuild
    """

    hands = open_log(db).rebuild(count_hands)
    show([f"Rebuilt the tables of {counted(hands, 'hand')}."])
