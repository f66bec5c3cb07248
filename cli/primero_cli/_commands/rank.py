"""`primero rank`."""

from typing import Annotated

import typer

import primero
from primero._cards import HAND_TYPES
from primero._english import counted, percent
from primero_cli._options import Json, RulesText
from primero_cli._output import show, show_json
from primero_cli._views.tabular import table


def rank(
    cards: Annotated[list[str], typer.Argument(metavar="CARDS", help="Four cards.")],
    rules: RulesText = "default",
    rivals: Annotated[
        int, typer.Option(min=1, max=7, help="How many hands there are to beat.")
    ] = 1,
    as_json: Json = False,
) -> None:
    """Example:
    primero rank Qc As 7h Ah --rivals 3
    """
    ranked = primero.rank(" ".join(cards), rules=rules, rivals=rivals)
    if as_json:
        show_json(ranked)
        return
    types = [t for t in HAND_TYPES if any(t in option.types for option in ranked.discards)]
    rows = [
        [
            " ".join(option.discard) or "nothing",
            percent(option.wins),
            *(percent(option.types.get(t, 0)) for t in types),
        ]
        for option in ranked.discards
    ]
    show(
        [
            [
                ("bold", f"{' '.join(ranked.cards)}: {ranked.type} {ranked.points}"),
                ("", f" ({ranked.arithmetic})"),
            ],
            f"It beats {ranked.beats:,} hands ({percent(ranked.standing)}), is one of "
            f"{ranked.ties:,} equal ones, and loses to {ranked.loses_to:,}.",
            "",
            *table(["discard", "wins", *types], rows),
            "",
            f"'wins' is the chance of then beating {counted(rivals, 'random hand')}, dealt "
            "from the other cards.",
        ]
    )
