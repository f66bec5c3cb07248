"""The rules of one hand, and the text that stores them."""

from collections.abc import Iterable

from msgspec import Struct

from primero._game.english import listed
from primero._game.rules.choices import CHOICES, ORDERS, PACKS, RANKS, RULE_NAMES, TYPE_NAMES
from primero_events._steps import HandType
from primero_events._stream import MAX_PLAYERS

_IF_EQUAL = "76A5432KQJT98"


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
    pack: int = 40
    values: str | None = None  # As in `A:15/2:2`.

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
    def rank_points(self) -> dict[str, int]:
        """What each rank of the pack counts, from the ace to the king."""
        own = dict(one.split(":") for one in self.values.split("/")) if self.values else {}
        usual = PACKS[self.pack]
        return {rank: int(own.get(rank, usual[rank])) for rank in RANKS if rank in usual}

    @property
    def ranks_from_the_best(self) -> str:
        """The order of the ranks under `ties=card`."""
        points = self.rank_points
        return "".join(sorted(points, key=lambda rank: (-points[rank], _IF_EQUAL.index(rank))))

    @property
    def most_players(self) -> int:
        return 6 if self.pack == 28 else MAX_PLAYERS  # A stock of four must be left to draw from.

    def too_many(self, players: int) -> str | None:
        """Says why this many cannot play, if they cannot."""
        if players <= self.most_players:
            return None
        most = self.most_players
        return f"A pack of {self.pack} is for at most {most} players, but here are {players}."

    def value(self, rule: str) -> str:
        value = getattr(self, rule.replace("-", "_"))
        return "none" if value is None else str(value)

    def meaning(self, rule: str) -> str:
        if rule == "ante":
            return f"Every player pays {self.ante} first." if self.ante else "There is no ante."
        if rule == "limit":
            limit = self.limit
            return f"No bid, bet or raise is above {limit}." if limit else "There is no limit."
        if rule == "pack":
            return f"The pack has the ranks {_spaced(self.rank_points)}."
        if rule == "values":
            own = (self.values or "").replace("T", "10").replace(":", " counts ").split("/")
            return (
                f"A card has its usual points, but {listed(own)}."
                if self.values
                else "Each rank has its usual points."
            )
        if rule == "order" and self.order not in ORDERS:
            return f"From the highest, the types are {listed(self.types)}."
        if rule != "ties":
            return CHOICES[rule][self.value(rule)]
        ranks = _spaced(self.ranks_from_the_best)
        first, *then = (CHOICES[rule][part].format(ranks=ranks) for part in self.tie_breaks)
        if self.ties.startswith("suit"):
            return f"{first} If that settles nothing: {then[0][0].lower()}{then[0][1:]}"
        return first

    def changed(self) -> list[str]:
        usual = Rules(**DEFAULTS_BY_PLAY.get(self.play, {}))  # type: ignore[arg-type]
        return [rule for rule in RULE_NAMES if self.value(rule) != usual.value(rule)]

    def text(self) -> str:
        return ", ".join(f"{rule}={self.value(rule)}" for rule in self.changed()) or "default"


DEFAULTS_BY_PLAY = {"rounds": {"scoring": "suit"}}


def _spaced(ranks: Iterable[str]) -> str:
    return " ".join(ranks).replace("T", "10")


def not_in_the_pack(written: str, rank: str, pack: int) -> str:
    """Says that a pack lacks a rank, and names the smallest that has it."""
    ranks = _spaced(one for one in RANKS if one in PACKS[pack])
    larger = min((size for size in PACKS if rank in PACKS[size]), default=None)
    advice = f" It needs 'Rules: pack={larger}'." if larger else ""
    return f"There is no '{written}' in this pack: its ranks are {ranks}.{advice}"
