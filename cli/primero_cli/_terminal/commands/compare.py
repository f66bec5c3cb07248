"""`primero compare`."""

from itertools import islice
from typing import Annotated

import typer

from primero import Hand
from primero._game.hands import kind_of
from primero._reports.changes import comparison_lines
from primero._study import compare_hands
from primero_cli._terminal.options import Db, Json
from primero_cli._terminal.output import show, show_json
from primero_cli._terminal.sources import hands_of
from primero_events import PrimeroError


def compare(
    first: Annotated[str, typer.Argument(metavar="A", help="A file, or a hand in the log.")],
    second: Annotated[str, typer.Argument(metavar="B", help="Another account of it.")],
    as_json: Json = False,
    db: Db = None,
) -> int:
    """It changes nothing. It ends with status 1 if the two differ in anyone's money.

    Example:
      primero compare sample sample-as-printed
    """
    hands = _one(first, db), _one(second, db)
    comparison = compare_hands(*hands)
    if as_json:
        show_json(comparison)
    else:
        show(comparison_lines(comparison, hands[0].header.currency))
    return int(not comparison.same_money)


def _one(argument: str, db: str | None) -> Hand:
    hands = list(islice((one for one in hands_of([argument], db) if kind_of(one) == "hand"), 2))
    if len(hands) != 1:
        raise PrimeroError(
            f"'{argument}' holds {'several hands' if hands else 'no hand'}. Give one hand on "
            "each side."
        )
    return hands[0]
