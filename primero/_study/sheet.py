"""The rules in force, set out for a table to agree on."""

from msgspec import Struct

from primero._cards import ranking_for
from primero._forms import form_of
from primero._rules import RULE_NAMES, Rules, parse_rules

_TYPES = {
    "numerus": "anything else",
    "primero": "one card of each suit",
    "maximus": "the ace, six and seven of one suit",
    "fluxus": "four of one suit",
    "chorus": "four of one rank",
}


class Sheet(Struct, frozen=True):
    """The rules in force, in words."""

    rules: Rules
    rank_points: tuple[tuple[str, int], ...]
    types: dict[str, str]  # The highest first.
    play: tuple[str, ...]
    meanings: dict[str, str]  # By setting, such as `ties=split`.


def sheet_of_rules(text: str) -> Sheet:
    rules = parse_rules(text)
    form, ranking = form_of(rules), ranking_for(rules)
    types: dict[str, str] = {name: _TYPES[name] for name in rules.types}
    meanings = {
        f"{rule}={rules.value(rule)}": rules.meaning(rule)
        for rule in RULE_NAMES
        if rule not in form.idle_rules(rules)
    }
    return Sheet(rules, ranking.pack.rank_points, types, form.summary(rules), meanings)
