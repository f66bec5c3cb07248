"""The rules of one hand, and the text that stores them."""

from msgspec import Struct

from primero._english import listed
from primero._rules.choices import CHOICES, ORDERS, RULE_NAMES, TYPE_NAMES
from primero_events._steps import HandType
from primero_events._stream import MAX_PLAYERS


class Rules(Struct, frozen=True, cache_hash=True):
    """The house rules. Stored hands name only what differs, so the defaults can never change."""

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
    numerus: str = "wins"
    showdown: str = "turns"
    first_draw: str = "no"
    refusal: str = "no"
    forced_call: str = "no"
    declaring: str = "talk"

    @property
    def types(self) -> tuple[HandType, ...]:
        """The types that a hand can be under these rules, from the highest."""
        named = ORDERS.get(self.order) or [TYPE_NAMES[name] for name in self.order.split("/")]
        return (*(name for name in named if name != "chorus" or self.chorus == "yes"), "numerus")

    @property
    def tie_breaks(self) -> tuple[str, ...]:
        """The tie-breaks that `ties` names, in order, ending in one that settles every tie."""
        parts = tuple(self.ties.split("/"))
        return (*parts, "eldest") if parts[-1] in ("suit", "card") else parts

    @property
    def most_players(self) -> int:
        return MAX_PLAYERS

    def value(self, rule: str) -> str:
        value = getattr(self, rule.replace("-", "_"))
        return "none" if value is None else str(value)

    def meaning(self, rule: str) -> str:
        if rule == "ante":
            return f"Every player pays {self.ante} first." if self.ante else "There is no ante."
        if rule == "limit":
            limit = self.limit
            return f"No bid, bet or raise is above {limit}." if limit else "There is no limit."
        if rule == "order" and self.order not in ORDERS:
            return f"From the highest, the types are {listed(self.types)}."
        if rule == "ties" and self.ties.startswith("suit"):
            by_suit, otherwise = (CHOICES[rule][part] for part in self.tie_breaks[:2])
            return f"{by_suit} If that settles nothing: {otherwise[0].lower()}{otherwise[1:]}"
        return CHOICES[rule][self.value(rule)]

    def changed(self) -> list[str]:
        usual = Rules(**DEFAULTS_BY_PLAY.get(self.play, {}))  # type: ignore[arg-type]
        return [rule for rule in RULE_NAMES if self.value(rule) != usual.value(rule)]

    def text(self) -> str:
        return ", ".join(f"{rule}={self.value(rule)}" for rule in self.changed()) or "default"


DEFAULTS_BY_PLAY = {"rounds": {"scoring": "suit"}}
