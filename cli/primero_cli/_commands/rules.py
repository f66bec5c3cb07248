"""`primero rules`."""

from collections.abc import Iterator
from typing import Annotated

import typer

from primero._english import listed
from primero._rules import PRESETS, RULE_NAMES
from primero._study import Sheet, sheet_of_rules
from primero_cli._options import Json
from primero_cli._output import Line, show, show_json


def rules(
    named: Annotated[
        list[str] | None, typer.Argument(metavar="[RULES]...", help="As in a Rules: header.")
    ] = None,
    option: Annotated[str, typer.Option("--rules", metavar="RULES", help="The same.")] = "",
    as_json: Json = False,
) -> None:
    """Example:
    primero rules italian limit=10
    """
    sheet = sheet_of_rules(", ".join([*(named or ()), option]))
    if as_json:
        show_json({rule: getattr(sheet.rules, rule.replace("-", "_")) for rule in RULE_NAMES})
    else:
        show(_sheet_lines(sheet))


def _sheet_lines(sheet: Sheet) -> Iterator[Line]:
    yield [("bold", f"Rules: {sheet.rules.text()}")]
    yield from ("", [("bold", "The forty cards")])
    yield "  rank    " + "".join(f"{rank:>4}" for rank, _ in sheet.rank_points)
    yield "  points  " + "".join(f"{points:>4}" for _, points in sheet.rank_points)
    yield from ("", [("bold", "The hands, from the highest. Within a type, more points win.")])
    yield from (f"  {name}: {cards}" for name, cards in sheet.types.items())
    yield from ("", [("bold", "The play")])
    yield from (f"  {sentence}" for sentence in sheet.play)
    yield from ("", [("bold", "The house rules")])
    for setting, meaning in sheet.meanings.items():
        yield [("cyan", f"  {setting}: "), ("", meaning)]
    yield from ("", [("dim", f"The ready-made sets are {listed(PRESETS)}.")])
