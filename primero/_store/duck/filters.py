"""Chooses hands by game, player, date and so on."""

import datetime

from msgspec import Struct

from primero_events._log.engine import quoted


class Filter(Struct, frozen=True):
    """Chooses hands. `since` and `until` include their own day."""

    game: str | None = None
    player: str | None = None
    since: datetime.date | None = None
    until: datetime.date | None = None
    tag: str | None = None
    verdict: str | None = None
    evening: str | None = None

    def sql(self) -> str:
        """Gives a condition on the view `hands`, or on `derived_hands`."""
        conditions = (
            ("lower(game) = lower({})", self.game),
            ("list_contains([lower(p) FOR p IN players], lower({}))", self.player),
            ("date >= {}", self.since),
            ("date <= {}", self.until),
            ("list_contains([lower(t) FOR t IN tags], lower({}))", self.tag),
            ("verdict = {}", self.verdict),
            ("starts_with(hand || '/', rtrim({}, '/') || '/')", self.evening),
        )
        chosen = [sql.format(quoted(str(value))) for sql, value in conditions if value is not None]
        return " AND ".join(chosen) or "true"
