"""Reads the text of a `Rules:` line."""

import re
from collections.abc import Iterator
from functools import lru_cache

from primero._game.english import listed, suggestion
from primero._game.rules.choices import (
    CHOICES,
    MOST_POINTS_A_CARD,
    ORDERS,
    PACKS,
    PRESETS,
    RANKS,
    RULE_NAMES,
    TYPE_NAMES,
)
from primero._game.rules.house_rules import DEFAULTS_BY_PLAY, Rules, not_in_the_pack
from primero_events import PrimeroError
from primero_events._steps import MAX_AMOUNT

_ITEM = re.compile(
    r"([^\s,;=:]+)(?:\s*[=:]\s*((?:\d{1,3}(?:[, ]\d{3})+\b)|[^\s,;/]*(?: */ *[^\s,;/]*)*))?|[=:]"
)
_AN_ORDER = (
    "The rule 'order' takes cardano, italian, or a list from the highest type, such as "
    "primero/maximus/fluxus. A list has primero and fluxus, and may have maximus and chorus"
)
_TIES = (
    "The rule 'ties' takes eldest, split, carry, suit or card, or suit/ before one of the others, "
    "such as suit/split"
)
_VALUES = (
    f"The rule 'values' takes ranks with their points, from 1 to {MOST_POINTS_A_CARD}, such as "
    "A:15/2:2"
)


class RulesError(PrimeroError):
    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.offset = offset


@lru_cache(maxsize=256)
def parse_rules(text: str) -> Rules:
    """Reads `ties=split, ante=1`. A ready-made set may be named, and changed by single rules."""
    ready_made: dict[str, str | int | None] = {}
    given: dict[str, str | int | None] = {}
    offsets = {}
    for name, value, offset in _items(text):
        if value is None and name in PRESETS:
            ready_made |= dict(_setting(*item) for item in _items(PRESETS[name]))
            continue
        field, setting = _setting(name, value, offset)
        offsets[field] = offset
        if given.setdefault(field, setting) != setting:
            raise RulesError(f"The rule '{name}' is given two values.", offset)
    settings = ready_made | given
    if "/" in (order := str(settings.get("order"))):
        settings["chorus"] = chorus = "yes" if "chorus" in order else "no"
        if given.get("chorus", chorus) != chorus:
            message = (
                f"order={order} means chorus={chorus}. Change the list, and leave out 'chorus'."
            )
            raise RulesError(message, offsets["chorus"])
    defaults = DEFAULTS_BY_PLAY.get(str(settings.get("play")), {})
    rules = Rules(**{**defaults, **settings})  # type: ignore[arg-type]
    for rank in re.findall("(.):", rules.values or ""):
        if rank not in PACKS[rules.pack]:
            message = not_in_the_pack(rank.replace("T", "10"), rank, rules.pack)
            raise RulesError(message, offsets["values"])
    return rules


def sets_named_in(text: str) -> list[str]:
    return [name for name, value, _ in _items(text) if value is None and name in PRESETS]


def dropped_settings(earlier: str, written: str) -> str:
    """Lists the earlier rules that a `Rules:` line undoes without saying so."""
    old, new = parse_rules(earlier), parse_rules(written)
    named = {name for name, _, _ in _items(written)}
    if not named or not named.isdisjoint(PRESETS):
        return ""
    dropped = [
        f"{rule}={old.value(rule)}"
        for rule in old.changed()
        if rule not in named
        and old.value(rule) != new.value(rule)
        and not (rule == "chorus" and "order" in named and "/" in old.order + new.order)
    ]
    return listed(dropped) if dropped else ""


@lru_cache(maxsize=1024)
def dropped_rules(earlier: str, written: str) -> str | None:
    """Returns a warning if a `Rules:` line undoes an earlier rule and does not say so."""
    if not (dropped := dropped_settings(earlier, written)):
        return None
    return (
        f"a Rules: line replaces the one before it, so this one drops {dropped}. "
        "Name every rule that still holds, or begin the line with 'default,'."
    )


def _items(text: str) -> Iterator[tuple[str, str | None, int]]:
    for item in _ITEM.finditer(text.lower()):
        name = (item[1] or item[0]).replace("_", "-")
        if item[2] is not None or name != "and":
            yield name, item[2], item.start()


def _setting(rule: str, value: str | None, offset: int) -> tuple[str, str | int | None]:
    if rule not in RULE_NAMES:
        raise RulesError(
            f"There is no rule '{rule[:40]}'.{suggestion(rule, (*RULE_NAMES, *PRESETS))} The rules "
            f"are {listed(RULE_NAMES)}; the ready-made sets are {listed(PRESETS)}.",
            offset,
        )
    if rule in ("order", "ties") and value not in CHOICES[rule]:
        return rule, _read_list(rule, value or "", offset)
    if rule == "values":
        return rule, None if value == "none" else _read_values(value or "", offset)
    if rule == "pack":
        if value and value in map(str, PACKS):
            return rule, int(value)
        allowed = listed(map(str, PACKS), "or")
    elif rule in CHOICES:
        if value in CHOICES[rule]:
            return rule.replace("-", "_"), value
        allowed = listed(CHOICES[rule], "or")
    else:
        least = 0 if rule == "ante" else 1
        digits = re.sub("[, ]", "", value or "")
        if value == "none":
            return rule, 0 if rule == "ante" else None
        if re.fullmatch("[0-9]{1,10}", digits) and least <= int(digits) <= MAX_AMOUNT:
            return rule, int(digits)
        allowed = f"none or a whole number from {least} to {MAX_AMOUNT:,}"
    found = f", not '{value[:40]}'" if value else ""
    raise RulesError(f"The rule '{rule}' takes {allowed}{found}.", offset)


def _read_list(rule: str, value: str, offset: int) -> str:
    parts = [part.strip() for part in value.split("/")]
    if rule == "order":
        parts = [TYPE_NAMES.get(part, part) for part in parts]
        allowed = {"primero", "fluxus"} <= set(parts) <= set(ORDERS["cardano"])
    else:
        allowed = len(parts) == 2 and parts[0] == "suit" and parts[1] in CHOICES[rule]
    if allowed and len(set(parts)) == len(parts):
        return "/".join(parts)
    found = f"; not '{value[:60]}'" if value else ""
    last = " Numerus is always last, and is not written." if "numerus" in parts else ""
    raise RulesError(f"{_AN_ORDER if rule == 'order' else _TIES}{found}.{last}", offset)


def _read_values(value: str, offset: int) -> str:
    points: dict[str, int] = {}
    for part in value.upper().split("/"):
        found = re.fullmatch(f" *(10|[{RANKS}]):([0-9]{{1,2}}) *", part)
        if not found or not 1 <= int(found[2]) <= MOST_POINTS_A_CARD:
            raise RulesError(f"{_VALUES}; not '{part[:40]}'.", offset)
        if points.setdefault(found[1].replace("10", "T"), int(found[2])) != int(found[2]):
            raise RulesError(f"The rule 'values' gives the rank {found[1]} two values.", offset)
    return "/".join(f"{rank}:{points[rank]}" for rank in RANKS if rank in points)
