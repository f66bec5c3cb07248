"""`primero note`, `void`, `rename` and `history`."""

from typing import Annotated

import typer
from msgspec.structs import replace

from primero._books import payments_in
from primero._club import Club, Rename, Renaming, Restore, Voiding, VoidNamed, change_between
from primero._game.english import counted
from primero._game.hands import kind_of
from primero._game.syntax import name_key
from primero._notation import clean_name
from primero._reports.audits import headline, payment_made
from primero._reports.changes import change_lines, restoring_lines, voiding_lines
from primero._store import Stream, Version
from primero_cli._terminal.asking import (
    NOTHING_WRITTEN,
    DryRun,
    Preview,
    Yes,
    after_asking,
    show_the_way_back,
    will_ask,
)
from primero_cli._terminal.options import Db, Json, LoggedHand, Reason, open_club, open_history
from primero_cli._terminal.output import show, show_json
from primero_events._stream import Renamed


def note(
    hand: LoggedHand,
    text: Annotated[str, typer.Argument(metavar="TEXT", help="The words of the note.")],
    after: Annotated[
        int | None, typer.Option(help="The step to put it after, if not the last.")
    ] = None,
    db: Db = None,
) -> None:
    """Example:
    primero note last "Cinthio says he never passed"
    """

    change = open_history(db).note(hand, text, after=after)
    show([f"Noted on {change.after.hand}:", *(f"  {line}" for line in change.lines)])


def void(
    hand: LoggedHand,
    undo: Annotated[bool, typer.Option("--undo", help="Bring a voided hand back.")] = False,
    reason: Reason = None,
    yes: Yes = False,
    dry_run: DryRun = False,
    db: Db = None,
) -> None:
    """A voided hand counts in no result, though `primero history` still shows it. To take back a
    payment, give its id from `primero list --payments`.

    Example:
      primero void last --reason misdeal
    """
    club = open_club(db)
    if undo:
        _restore(club, Restore(club.voided(hand).key, reason), yes, dry_run)
        return
    request = VoidNamed(hand, club.one(hand, to_correct=True), reason)
    preview = Preview[Voiding](bool, lambda voiding: voiding_lines(voiding, is_done=False))
    if dry_run:
        show([*preview.lines(club.plan(request)), NOTHING_WRITTEN])
        return
    done = after_asking(club, request, preview, yes)
    show(voiding_lines(done))
    if done.hand == request.seen.hand:
        show_the_way_back(f'primero void "{done.hand.id}" --undo')


def _restore(club: Club, request: Restore, yes: bool, dry_run: bool) -> None:
    preview = Preview[Stream](bool, lambda stream: restoring_lines(stream.hand, is_done=False))
    if dry_run:
        show([*preview.lines(club.plan(request)), NOTHING_WRITTEN])
    else:
        show(restoring_lines(after_asking(club, request, preview, yes).hand))


def rename(
    old: Annotated[str, typer.Argument(metavar="OLD", help="The name that the player has now.")],
    new: Annotated[
        str,
        typer.Argument(
            metavar="NEW", help="The new name. Give another player's, if the two are one person."
        ),
    ],
    reason: Reason = None,
    yes: Yes = False,
    db: Db = None,
) -> None:
    """Example:
    primero rename Cinthio Cinzio
    """
    club, request = open_club(db), Rename(old, new, reason)
    # A plan is as slow as the deed, so only a name that is in the log gets one.
    may_join = will_ask(yes) and name_key(clean_name(new)) in map(name_key, club.names("player"))
    preview = Preview[Renaming](lambda planned: planned.joins, _joining_lines)
    done = after_asking(club, request, preview, yes=not may_join)
    show([f"Renamed {done.old} to {done.new} in {counted(done.hands, 'hand')}."])


def _joining_lines(planned: Renaming) -> list[str]:
    return [
        f"{planned.new} is in the log already. This would give {planned.new} all of "
        f"{planned.old}'s hands, debts and payments, and you could not part them again."
    ]


def history(hand: LoggedHand, as_json: Json = False, db: Db = None) -> None:
    """Example:
    primero history last
    """

    club = open_club(db)
    versions = club.one(hand, to_correct=True, even_voided=True).versions
    for number, version in enumerate(versions, 1):
        when, correction = version.time, version.correction
        kind, reason = (correction.kind, correction.reason) if correction else ("recorded", None)
        change = change_between(versions[max(0, number - 2)].hand, version.hand)
        if number == len(versions) and change.after.transfers:
            change = replace(change, after=club.ledger().as_paid(change.after))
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
        if kind_of(version.hand) == "payments":
            show(
                f"  {payment_made(made)}" for made in payments_in(version.hand) if kind != "voided"
            )
        elif number == 1:
            show([[("", "  "), *headline(change.after, currency)]])
        elif kind not in ("voided", "restored"):
            show(change_lines(change, currency))


def _what(version: Version) -> str:
    correction = version.correction
    if isinstance(correction, Renamed):
        return f"renamed {correction.old} to {correction.new}"
    return (
        correction.kind if correction else f"recorded, {counted(len(version.hand.steps), 'step')}"
    )
