"""`primero rules`."""

from collections.abc import Iterator
from typing import Annotated

import typer

from primero._english import listed
from primero._hands import CHOICES, PRESETS, RULE_NAMES, Rules, parse_rules
from primero._notation import FORMS
from primero._study import RANK_POINTS, RANKS, ranking_for
from primero_cli._options import Json
from primero_cli._output import Line, show, show_json

_TYPES = {
    "numerus": "anything else",
    "primero": "one card of each suit",
    "maximus": "the ace, six and seven of one suit",
    "fluxus": "four of one suit",
    "chorus": "four of one rank",
}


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
    house = parse_rules(", ".join([*(named or ()), option]))
    if as_json:
        show_json({rule: getattr(house, rule.replace("-", "_")) for rule in RULE_NAMES})
    else:
        show(_sheet(house))


def _sheet(house: Rules) -> Iterator[Line]:
    form = FORMS[house.play]
    yield [("bold", f"Rules: {house.text()}")]
    yield from ("", [("bold", "The forty cards")])
    yield "  rank    " + "".join(f"{rank:>4}" for rank in RANKS)
    yield "  points  " + "".join(f"{points:>4}" for points in RANK_POINTS)
    yield from ("", [("bold", "The hands, from the highest. Within a type, more points win.")])
    for name in reversed(ranking_for(house).types):
        if name != "chorus" or house.chorus == "yes":
            yield f"  {name}: {_TYPES[name]}"
    yield from ("", [("bold", "The play")])
    yield from (f"  {sentence}" for sentence in form.SUMMARY)
    yield from ("", [("bold", "The house rules")])
    meanings = {
        rule: CHOICES[rule][house.value(rule)] for rule in CHOICES if rule not in form.IDLE_RULES
    }
    meanings["ante"] = (
        f"Every player pays {house.ante} first." if house.ante else "There is no ante."
    )
    meanings["limit"] = (
        f"No bid, bet or raise is above {house.limit}." if house.limit else "There is no limit."
    )
    for rule, meaning in meanings.items():
        yield [("cyan", f"  {rule}={house.value(rule)}: "), ("", meaning)]
    yield from ("", [("dim", f"The ready-made sets are {listed(PRESETS)}.")])
