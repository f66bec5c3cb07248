"""The controls for the house rules, and the guide to playing under them."""

from typing import Literal

from msgspec import Struct

from primero._game.forms import form_of
from primero._game.rules import (
    LABELS,
    PACKS,
    SETS,
    Rules,
    RulesError,
    nearest_set,
    option_chosen,
    options_for,
    parse_rules,
    rules_in_words,
    with_rule,
)
from primero._pages import guide_view
from primero_cli._web.desk import Desk
from primero_events import PrimeroError
from primero_events._errors import Hinted

_NUMBERS = ("ante", "limit")


class RulesWanted(Struct):
    """Some rules, perhaps with one `rule` changed to this `value`, or with another `set` chosen."""

    rules: str = "default"
    set: str | None = None
    rule: str | None = None
    value: str = "none"


class Control(Struct):
    """One rule. The `options` of the points are each rank with what it counts."""

    rule: str
    label: str
    kind: Literal["number", "choice", "points"]
    value: str
    options: list[tuple[str, str]]
    meaning: str


class SetListed(Struct):
    name: str
    title: str
    sentence: str


class RulesForm(Struct):
    """The form for some rules. `rules` is the text to log, and `set` the nearest ready-made set."""

    rules: str
    set: SetListed
    sets: list[SetListed]
    controls: list[Control]


class Guide(Struct):
    in_words: str
    html: str


def rules_form(_: Desk, wanted: RulesWanted) -> RulesForm:
    rules = _changed(wanted)
    idle = form_of(rules).idle_rules(rules)
    sets = {name: SetListed(name, *words) for name, words in SETS.items()}
    return RulesForm(
        rules=rules.text(),
        set=sets[nearest_set(rules)],
        sets=list(sets.values()),
        controls=[_control(rule, rules) for rule in LABELS if rule not in idle],
    )


def _changed(wanted: RulesWanted) -> Rules:
    try:
        rules = parse_rules(wanted.rules)
        if wanted.set:
            return _with_the_tables_stakes(parse_rules(wanted.set), rules)
        if wanted.rule is None:
            return rules
        value = wanted.value.strip()
        if wanted.rule == "values":  # Only the ranks that differ from the pack's are a house rule.
            usual = {f"{rank}:{points}" for rank, points in PACKS[rules.pack].items()}
            value = "/".join(part for part in value.split("/") if part not in usual)
        return with_rule(rules, wanted.rule, value.lstrip("0") or "none")
    except RulesError as error:
        takes = {"values": "points from 1 to 21"} | dict.fromkeys(_NUMBERS, "a whole number")
        if wanted.rule not in takes:
            raise PrimeroError(Hinted("Those rules are not known.", str(error))) from None
        raise PrimeroError(f"{LABELS[wanted.rule]}: give {takes[wanted.rule]}.") from None


def _with_the_tables_stakes(chosen: Rules, before: Rules) -> Rules:
    """Keeps an ante or a limit that the table had chosen for itself."""
    usual = parse_rules(nearest_set(before))
    for rule in _NUMBERS:
        if (own := getattr(before, rule)) and own != getattr(usual, rule):
            chosen = with_rule(chosen, rule, str(own))
    return chosen


def _control(rule: str, rules: Rules) -> Control:
    label, meaning = LABELS[rule], rules.meaning(rule)
    if rule in _NUMBERS:
        return Control(rule, label, "number", str(getattr(rules, rule) or ""), [], meaning)
    if rule == "values":
        points = [(rank, str(worth)) for rank, worth in rules.rank_points.items()]
        return Control(rule, label, "points", "", points, meaning)
    options = list(options_for(rule, rules).items())
    return Control(rule, label, "choice", option_chosen(rule, rules), options, meaning)


def guide(_: Desk, wanted: RulesWanted) -> Guide:
    text = _changed(wanted).text()
    return Guide(rules_in_words(text), guide_view(text))
