"""`primero amend`."""

import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Annotated, Literal, TypeAlias

import typer

import primero
from primero import Hand, NotationError, PrimeroError
from primero._club import (
    AcceptMend,
    Amend,
    Change,
    Club,
    Decide,
    Edit,
    MoneySet,
    SetCarried,
    SetHeader,
    SetMoney,
    changed_meanwhile,
    read_totals,
)
from primero._game.english import counted
from primero._game.syntax import normalised
from primero._notation import with_changes
from primero._reports.changes import change_lines
from primero._reports.text import Line
from primero_cli._terminal.asking import (
    NOTHING_WRITTEN,
    DryRun,
    Preview,
    Yes,
    after_asking,
    show_the_way_back,
    will_ask,
)
from primero_cli._terminal.options import Db, LoggedHand, Reason, open_club
from primero_cli._terminal.output import complain, confirm, interactive, show, warn
from primero_cli._terminal.progress import without_progress

_ALONE = ("revert", "mend", "money")
_NO_CHANGES = ("hand", "reason", "if_version", "yes", "dry_run", "db")
_HOW = (
    "Give --step N --with LINE, --step N --drop, or --add LINE [--after N], as often as needed, "
    "with any of --players, --dealer, --rules, --carried, --totals and --decide. --revert, "
    "--mend and --money go alone."
)
Lines: TypeAlias = list[str] | None


def amend(
    context: typer.Context,
    hand: LoggedHand,
    step: Annotated[
        list[int] | None,
        typer.Option(help="The number of a step to replace or drop, as `replay` shows it."),
    ] = None,
    line: Annotated[
        Lines,
        typer.Option("--with", metavar="LINE", help="The line that the step should have been."),
    ] = None,
    drop: Annotated[bool, typer.Option("--drop", help="Remove the step.")] = False,
    add: Annotated[Lines, typer.Option(metavar="LINE", help="A line to add.")] = None,
    after: Annotated[
        list[int] | None, typer.Option(help="The step to add it after, if not the last.")
    ] = None,
    revert: Annotated[
        int | None,
        typer.Option(metavar="N", help="Go back to this version. `primero history` numbers them."),
    ] = None,
    carried: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=0, help="The coins that lay on the table when the hand began."
        ),
    ] = None,
    mend: Annotated[
        int | None,
        typer.Option(
            metavar="K", help="Accept a correction that `primero audit` suggests, by its number."
        ),
    ] = None,
    totals: Annotated[
        str | None,
        typer.Option(
            metavar="AMOUNTS",
            help='If play was missed: what each player put in, as "10 10 4 won by Bruno".',
        ),
    ] = None,
    decide: Annotated[
        str | None,
        typer.Option(
            metavar="OUTCOME",
            help='The table\'s ruling: stands, forgiven, dead, or a sum as in "Bruno owes Anna 9".',
        ),
    ] = None,
    players: Annotated[
        str | None, typer.Option(help="The right players, in order, with commas.")
    ] = None,
    dealer: Annotated[str | None, typer.Option(help="Who really dealt.")] = None,
    rules: Annotated[str | None, typer.Option(help="The rules that it was played by.")] = None,
    money: Annotated[
        Literal["counters", "coins"] | None,
        typer.Option(help="What the whole evening was played with. HAND may be the evening's id."),
    ] = None,
    reason: Reason = None,
    if_version: Annotated[
        int | None,
        typer.Option(help="Make the change only if this is still the hand's latest version."),
    ] = None,
    yes: Yes = False,
    dry_run: DryRun = False,
    db: Db = None,
) -> None:
    """You can give several changes at once. If you give none, the hand opens in your text editor.

    Example:
      primero amend last --step 23 --with "Bernardo stakes 9" --reason "he was a coin short"
    """
    given = [name for name in context.meta["order"] if name not in _NO_CHANGES]
    if given[1:] and set(given) & set(_ALONE):
        raise PrimeroError(_HOW)
    replacing = _replacements(given, step or [], line or [])
    adding = _additions(given, add or [], after or [])
    club = open_club(db)
    if money:
        _set_money(club, SetMoney([hand], money, reason), yes, dry_run)
        return
    seen = club.one(hand, to_correct=True)
    old = seen.hand
    if if_version not in (None, len(seen.versions)):
        raise changed_meanwhile(old)
    correct = partial(_correct, club, yes, dry_run)
    if revert is not None:
        correct(Amend(seen, [seen.version(revert)], reason or f"back to version {revert}"))
    elif mend is not None:
        correct(Amend(seen, [AcceptMend(mend)], reason or f"mend {mend}"))
    elif given:
        headers = {"Players": players, "Dealer": dealer, "Rules": rules}
        settings = [
            SetHeader.named(name, value).setting
            for name, value in headers.items()
            if value is not None
        ]
        changes: list[Hand | Edit] = [with_changes(old, settings, replacing, adding)]
        changes += [] if carried is None else [SetCarried(carried)]
        changes += [] if totals is None else [read_totals(totals)]
        changes += [] if decide is None else [Decide(normalised(decide).strip(), reason or "")]
        correct(Amend(seen, changes, reason))
    else:
        with _edited(old) as new:
            correct(Amend(seen, [new], reason))


def _correct(club: Club, yes: bool, dry_run: bool, request: Amend) -> None:
    hand, version = request.seen.hand, len(request.seen.versions)

    def lines(change: Change | None, heading: str = "This would amend") -> list[Line]:
        if change is None:
            return [f"Nothing has changed in {hand.id}."]
        return [[("bold", f"{heading} {hand.id}")], *change_lines(change, hand.header.currency)]

    if dry_run:
        show([*lines(club.plan(request)), NOTHING_WRITTEN])
        return
    preview = Preview(lambda change: bool(change and change.moves_money), lines)
    change = after_asking(club, request, preview, yes)
    is_shown = will_ask(yes) and preview.matters(change)
    show(lines(change, "Amended")[: 1 if is_shown else None])
    if change and change.moves_money:
        ways = [f'primero void "{made.id}"' for made in change.payments]
        show_the_way_back(
            "; ".join(ways) or f'primero amend "{change.after.hand}" --revert {version}'
        )


def _set_money(club: Club, request: SetMoney, yes: bool, dry_run: bool) -> None:
    def lines(done: MoneySet) -> list[Line]:
        said = f"Played with {request.money}. That changes {counted(done.hands, 'hand')}."
        return [said, *(f"  {name}, balance: {was} → {now}." for name, was, now in done.balances)]

    if dry_run:
        show([*lines(club.plan(request)), NOTHING_WRITTEN])
    else:
        show(
            lines(
                after_asking(club, request, Preview(lambda done: bool(done.balances), lines), yes)
            )
        )


def _replacements(given: list[str], steps: list[int], lines: list[str]) -> dict[int, str | None]:
    """Pairs each --step with a --with or a --drop, in the order given."""
    texts = iter(lines)
    changes = [
        next(texts) if name == "line" else None for name in given if name in ("line", "drop")
    ]
    if len(changes) != len(steps):
        raise PrimeroError(_HOW)
    if len(set(steps)) < len(steps):
        raise PrimeroError("One step is given twice. Use --add for a further line.")
    return dict(zip(steps, changes, strict=True))


def _additions(
    given: list[str], lines: list[str], places: list[int]
) -> list[tuple[int | None, str]]:
    """Gives each --add the --after that follows it; or, if an --after comes first, the last before
    it.
    """
    names = [name for name in given if name in ("add", "after")]
    place_first, numbers, found = names[:1] == ["after"], iter(places), list[int | None]()
    place = None
    for name, following in pairwise([*names, None]):
        if name == "add":
            found.append(place if place_first else None)
        elif following == "after" or (place_first and following is None):
            raise PrimeroError(_HOW)
        elif place_first:
            place = next(numbers)
        else:
            found[-1] = next(numbers)
    return list(zip(found, lines, strict=True))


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
            with without_progress():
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
            if confirm("Edit it again?", default=True):
                continue
            raise PrimeroError("Nothing was changed.") from None
        if len(hands) != 1:
            raise PrimeroError(
                f"The edit holds {len(hands)} hands. Keep the headers above the play."
            )
        return hands[0]
