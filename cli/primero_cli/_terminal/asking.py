"""Shows what a change would do to the money, and asks before it is made."""

from collections.abc import Callable, Iterable
from typing import Annotated, Generic, NamedTuple, TypeAlias, TypeVar

import typer

from primero._club import Club, Request
from primero._reports.text import Line
from primero_cli._terminal.output import at_terminal, confirm, interactive, show
from primero_events import PrimeroError

T = TypeVar("T")
Yes: TypeAlias = Annotated[
    bool, typer.Option("--yes", help="Do not ask first, even if this changes someone's money.")
]
DryRun: TypeAlias = Annotated[
    bool, typer.Option("--dry-run", help="Say what would happen, and write nothing.")
]
NOTHING_WRITTEN = "Nothing was written."


class Preview(NamedTuple, Generic[T]):
    """How to tell whether an outcome needs a question, and how to show it beforehand."""

    matters: Callable[[T], bool]
    lines: Callable[[T], Iterable[Line]]


def will_ask(yes: bool) -> bool:
    return interactive() and not yes


def agree_to(lines: Iterable[Line]) -> None:
    show(lines)
    if not confirm("Make this change?", default=False):
        raise PrimeroError(f"Stopped. {NOTHING_WRITTEN}")


def show_the_way_back(command: str) -> None:
    show([[("dim", f"To undo it: {command}")]] * at_terminal())


def after_asking(club: Club, request: Request[T], preview: Preview[T], yes: bool) -> T:
    """Carries out a request. The log is free while someone thinks."""
    if will_ask(yes) and preview.matters(planned := club.plan(request)):
        agree_to(preview.lines(planned))
    return club.do(request)
