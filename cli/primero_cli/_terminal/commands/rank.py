"""`primero rank` and `primero rules`: what cards are worth, and how a table plays."""

from collections.abc import Iterator
from typing import Annotated

import typer

import primero
from primero._game.cards import HAND_TYPES
from primero._game.english import counted, listed, percent
from primero._game.rules import PRESETS, RULE_NAMES
from primero._reports.tables import table
from primero._reports.text import Line
from primero._study import Sheet, sheet_of_rules, type_counts
from primero_cli._terminal.options import Json, RulesText
from primero_cli._terminal.output import show, show_json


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


def rules(
    named: Annotated[
        list[str] | None,
        typer.Argument(metavar="[RULES]...", help="The rules, such as cardano or ante=1."),
    ] = None,
    option: Annotated[
        str, typer.Option("--rules", metavar="RULES", help="Another way to give the rules.")
    ] = "",
    as_json: Json = False,
) -> None:
    """Example:
    primero rules italian limit=10
    """
    sheet = sheet_of_rules(", ".join([*(named or ()), option]))
    if as_json:
        settings = {rule: getattr(sheet.rules, rule.replace("-", "_")) for rule in RULE_NAMES}
        show_json(settings | {"types": type_counts(sheet.rules), "sources": sheet.sources})
    else:
        show(_sheet_lines(sheet))


def _sheet_lines(sheet: Sheet) -> Iterator[Line]:
    yield [("bold", f"Rules: {sheet.rules.text()}")]
    yield from ("", [("bold", f"The {sheet.rules.pack} cards")])
    yield "  rank    " + "".join(f"{rank:>4}" for rank, _ in sheet.rank_points)
    yield "  points  " + "".join(f"{points:>4}" for _, points in sheet.rank_points)
    yield from ("", [("bold", "The hands, from the highest. Within a type, more points win.")])
    for one in type_counts(sheet.rules):
        yield f"  {one.type}: {sheet.types[one.type]} ({one.hands:,} hands, {one.chance:.3%})"
    yield from ("", [("bold", "The play")])
    yield from (f"  {sentence}" for sentence in sheet.play)
    yield from ("", [("bold", "The house rules")])
    for setting, meaning in sheet.meanings.items():
        yield [("cyan", f"  {setting}: "), ("", meaning)]
    yield from ("", [("bold", "The sources")])
    yield from (f"  {one}" for one in sheet.sources)
    yield from ("", [("dim", f"The ready-made sets are {listed(PRESETS)}.")])
