"""Chooses a part of the log: by game, player, date and so on."""

import datetime
from collections.abc import Iterable

from msgspec import Struct

from primero._game.hands import EveningKey, Hand, evening_key_of


class Filter(Struct, frozen=True):
    """Chooses hands. `since` and `until` include their own day; `evening` is the start of an id."""

    game: str | None = None
    player: str | None = None
    since: datetime.date | None = None
    until: datetime.date | None = None
    tag: str | None = None
    verdict: str | None = None
    evening: str | None = None

    def takes_day(self, evening: EveningKey) -> bool:
        """Says whether an evening is of the game and within the dates."""
        date = evening.date
        return (
            _is_among(self.game, [evening.game or ""])
            and (self.since is None or (date is not None and date >= self.since))
            and (self.until is None or (date is not None and date <= self.until))
        )

    def takes_id(self, name: str) -> bool:
        return self.evening is None or f"{name}/".startswith(self.evening.rstrip("/") + "/")

    def takes_players(self, names: Iterable[str]) -> bool:
        return _is_among(self.player, names)

    def takes(self, hand: Hand, verdict: str) -> bool:
        header = hand.header
        return (
            self.takes_day(evening_key_of(header))
            and self.takes_id(hand.id)
            and self.takes_players(header.players)
            and _is_among(self.tag, header.tags)
            and self.verdict in (None, verdict)
        )


def _is_among(wanted: str | None, names: Iterable[str]) -> bool:
    return wanted is None or wanted.lower() in map(str.lower, names)
