"""The rules in force, set out for a table to agree on."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from primero._game.cards import ranking_for
from primero._game.forms import form_of
from primero._game.knowledge import census_of
from primero._game.rules import (
    PRESETS,
    RULE_NAMES,
    SOURCES,
    TYPES,
    Rules,
    parse_rules,
    sets_named_in,
)


class Sheet(Struct, frozen=True):
    """The rules in force, in words."""

    rules: Rules
    rank_points: tuple[tuple[str, int], ...]
    types: dict[str, str]  # The highest first.
    play: tuple[str, ...]
    meanings: dict[str, str]  # By setting, such as `ties=split`.
    sources: tuple[str, ...]


class TypeCount(Struct, frozen=True):
    """How many of the pack's hands have one type, and the chance of being dealt it."""

    type: str
    hands: int
    chance: float


def type_counts(rules: Rules) -> list[TypeCount]:
    census, counts = census_of(ranking_for(rules)), Counter[str]()
    for name, size in zip(census.types, census.sizes, strict=True):
        counts[name] += size
    return [
        TypeCount(name, counts[name], round(counts[name] / counts.total(), 9))
        for name in rules.types
    ]


def _sources(text: str, rules: Rules) -> Iterator[str]:
    game = replace(rules, pack=40, values=None)
    alike = [name for name in PRESETS if parse_rules(name) == game]
    sets = sets_named_in(text) or alike[:1] or ["default"] * (rules.play == "suzuki")
    for name in dict.fromkeys(sets):
        yield f"{name}: {SOURCES.get(name, 'No source: this set is only a convenience.')}"
    if not alike:
        yield f"{'Your changes to that' if sets else 'These rules'} have no source."
    for setting in (f"pack={rules.pack}", f"values={rules.values}"):
        yield from [f"{setting}: {SOURCES[setting]}"] if setting in SOURCES else ()
    yield "Only what this sheet says is refereed, whatever else a source asks."


def sheet_of_rules(text: str) -> Sheet:
    rules = parse_rules(text)
    form = form_of(rules)
    types: dict[str, str] = {name: TYPES[name][0] for name in rules.types}
    meanings = {
        f"{rule}={rules.value(rule)}": rules.meaning(rule)
        for rule in RULE_NAMES
        if rule not in form.idle_rules(rules)
    }
    points = tuple((rank.replace("T", "10"), one) for rank, one in rules.rank_points.items())
    return Sheet(rules, points, types, form.summary(rules), meanings, tuple(_sources(text, rules)))
