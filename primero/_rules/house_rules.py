"""The house rules: their values, their meanings and the text that a hand stores."""

import re
from functools import lru_cache

from msgspec import Struct

from primero._english import listed, suggestion
from primero_events import PrimeroError
from primero_events._steps import MAX_AMOUNT


class RulesError(PrimeroError):
    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.offset = offset


class Rules(Struct, frozen=True, cache_hash=True):
    """Stored hands name only what differs from these defaults, so they can never change."""

    play: str = "suzuki"
    scoring: str = "all-four"
    order: str = "cardano"
    chorus: str = "yes"
    ties: str = "eldest"
    forced_draw: str = "two"
    overstating: str = "flag"
    folding: str = "not-last"
    short: str = "owes"
    ante: int = 0
    limit: int | None = None

    def value(self, rule: str) -> str:
        value = getattr(self, rule.replace("-", "_"))
        return "none" if value is None else str(value)

    def meaning(self, rule: str) -> str:
        if rule == "ante":
            return f"Every player pays {self.ante} first." if self.ante else "There is no ante."
        if rule == "limit":
            limit = self.limit
            return f"No bid, bet or raise is above {limit}." if limit else "There is no limit."
        return CHOICES[rule][self.value(rule)]

    def text(self) -> str:
        usual = Rules(**_DEFAULTS_BY_PLAY.get(self.play, {}))  # type: ignore[arg-type]
        changed = [rule for rule in RULE_NAMES if self.value(rule) != usual.value(rule)]
        return ", ".join(f"{rule}={self.value(rule)}" for rule in changed) or "default"


CHOICES = {
    "play": {
        "suzuki": "Each turn is a pass, a bid or a stake.",
        "rounds": "Players check, bet, call, raise and fold, in rounds.",
    },
    "scoring": {
        "all-four": "Every hand scores all four cards.",
        "suit": "A numerus scores its best suit of two or three cards, and a maximus 55.",
    },
    "order": {
        "cardano": "A fluxus beats a maximus.",
        "italian": "A maximus beats a fluxus.",
    },
    "chorus": {
        "yes": "Four of a rank is a chorus, the highest type.",
        "no": "Four of a rank is only a primero.",
    },
    "ties": {
        "eldest": "Of equal hands, the first after the dealer wins.",
        "split": "Equal hands share; spare coins go one each from the first after the dealer.",
    },
    "forced-draw": {
        "two": "A player who is forced to stake draws two cards.",
        "one-or-two": "A player who is forced to stake draws one card or two.",
    },
    "overstating": {
        "flag": "A claim above the hand held is an error, but the best hand still wins.",
        "forfeit": "A player who claims above the hand held cannot win, unless all do.",
        "allow": "A claim may be a bluff.",
    },
    "folding": {
        "not-last": "The last player to face an uncovered bid owes the stake even on folding.",
        "free": "The last player to face an uncovered bid may fold for nothing.",
    },
    "short": {
        "owes": "A player who stakes less, all in, owes the rest.",
        "excused": "A player who stakes less, all in, owes nothing more.",
    },
}
RULE_NAMES = (*CHOICES, "ante", "limit")
PRESETS = {
    "default": "",
    "suzuki": "play=suzuki",
    "friendly": "ties=split, forced-draw=one-or-two, folding=free, short=excused",
    "cardano": "play=rounds, ante=1",
    "italian": "play=rounds, ante=1, order=italian, chorus=no",
}
_DEFAULTS_BY_PLAY = {"rounds": {"scoring": "suit"}}
_ITEM = re.compile(r"([^\s,;=:]+)(?:\s*[=:]\s*((?:\d{1,3}(?:[, ]\d{3})+\b)|[^\s,;]*))?|[=:]")


@lru_cache(maxsize=256)
def parse_rules(text: str) -> Rules:
    """Reads `ties=split, ante=1`. A ready-made set may be named, and changed by single rules."""
    ready_made: dict[str, str | int | None] = {}
    given: dict[str, str | int | None] = {}
    for item in _ITEM.finditer(text.lower()):
        name, value = (item[1] or item[0]).replace("_", "-"), item[2]
        if value is None and name in PRESETS:
            ready_made |= dict(_setting(r[1], r[2], 0) for r in _ITEM.finditer(PRESETS[name]))
        elif value is not None or name != "and":
            field, setting = _setting(name, value, item.start())
            if given.setdefault(field, setting) != setting:
                raise RulesError(f"The rule '{name}' is given two values.", item.start())
    settings = ready_made | given
    defaults = _DEFAULTS_BY_PLAY.get(str(settings.get("play")), {})
    return Rules(**{**defaults, **settings})  # type: ignore[arg-type]


def _setting(rule: str, value: str | None, offset: int) -> tuple[str, str | int | None]:
    if rule not in RULE_NAMES:
        raise RulesError(
            f"There is no rule '{rule[:40]}'.{suggestion(rule, (*RULE_NAMES, *PRESETS))} The rules "
            f"are {listed(RULE_NAMES)}; the ready-made sets are {listed(PRESETS)}.",
            offset,
        )
    if rule in CHOICES:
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
