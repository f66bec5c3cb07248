"""`primero note`, `void`, `rename` and `history`."""

from typing import TYPE_CHECKING, Annotated

import typer

from primero._game.words import counted
from primero_cli._options import Db, Json, LoggedHand, Reason, open_log
from primero_cli._output import show, show_json
from primero_cli._views.audit_report import headline
from primero_events._stream import Renamed

if TYPE_CHECKING:
    from primero._history.streams import Version


def note(
    hand: LoggedHand,
    text: Annotated[str, typer.Argument(metavar="TEXT", help="It may have several lines.")],
    after: Annotated[
        int | None, typer.Option(help="The step to put it after; else the last.")
    ] = None,
    db: Db = None,
) -> None:
    """Add a comment to a logged hand.

    \b
    Example:
      primero note last "Cinthio says he never passed"
    """
    from primero._history import corrections

    change = corrections.note(open_log(db), hand, text, after)
    show([f"Noted on {change.after.hand}:", *(f"  {line}" for line in change.lines)])


def void(hand: LoggedHand, reason: Reason = None, db: Db = None) -> None:
    """Strike out a hand, such as a misdeal.

    Its events stay in the log, and `history` still shows it.

    \b
    Example:
      primero void last --reason misdeal
    """
    from primero._history import corrections

    show([f"Voided {corrections.void(open_log(db), hand, reason).id}. It counts in no total now."])


def rename(
    old: Annotated[str, typer.Argument(metavar="OLD", help="A name in the log.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="A new name, or another player's.")],
    reason: Reason = None,
    db: Db = None,
) -> None:
    """Give all of a player's hands to another name.

    \b
    Example:
      primero rename Cinthio Cinzio
    """
    from primero._history import corrections

    hands = corrections.rename(open_log(db), old, new, reason)
    show([f"Renamed {old} to {new} in {counted(hands, 'hand')}."])


def history(hand: LoggedHand, as_json: Json = False, db: Db = None) -> None:
    """Show each version of a hand: when, why, and what changed.

    \b
    Example:
      primero history last
    """
    from primero._history.changes import change_between
    from primero_cli._views.changes import change_lines

    versions = open_log(db).one(hand, even_voided=True).versions
    for number, version in enumerate(versions, 1):
        when, correction = version.time, version.correction
        kind, reason = (correction.kind, correction.reason) if correction else ("recorded", None)
        change = change_between(versions[max(0, number - 2)].hand, version.hand)
        if as_json:
            show_json({
                "version": number, "recorded_at": when, "kind": kind, "reason": reason,
                "changes": change.lines, "audit": change.after,
            })  # fmt: skip
            continue
        why = f": {reason}" if reason else ""
        show(
            [
                [
                    ("bold", f"Version {number}"),
                    ("", f", {when:%Y-%m-%d %H:%M:%S} UTC, {_what(version)}{why}"),
                ]
            ]
        )
        currency = version.hand.header.currency
        if number == 1:
            show([[("", "  "), *headline(change.after, currency)]])
        elif kind != "voided":
            show(change_lines(change, currency))


def _what(version: "Version") -> str:
    correction = version.correction
    if isinstance(correction, Renamed):
        return f"renamed {correction.old} to {correction.new}"
    return (
        correction.kind if correction else f"recorded, {counted(len(version.hand.steps), 'step')}"
    )
