"""The hands of a season in brief, from the derived tables."""

from typing import Any

from primero._cards import HAND_TYPES
from primero._evening import BestHand, Summary
from primero._hands import EveningKey
from primero._history.log import Log
from primero._history.stats import Filter

_QUERY = f"""
WITH chosen AS (FROM hands WHERE {{condition}} ORDER BY ordinal DESC {{limit}})
SELECT stream, hand, label, game, date, table_name, currency, verdict, pot, winners, players,
    nets, owed, best
FROM chosen JOIN (
    SELECT stream, list(net ORDER BY seat) AS nets, list(owed ORDER BY seat) AS owed,
        arg_max((player, type, points, cards), (list_position({list(HAND_TYPES)}, type), points))
            FILTER (type IS NOT NULL) AS best
    FROM derived_seats SEMI JOIN chosen USING (stream) GROUP BY stream
) USING (stream) ORDER BY ordinal
"""


def summaries(log: Log, chosen: Filter, latest: int | None = None) -> list[Summary]:
    """In the order played. A summary's `ref` is its stream."""
    query = _QUERY.format(condition=chosen.sql(), limit=f"LIMIT {latest:d}" if latest else "")
    with log.reading() as connection:
        rows = connection.execute(query).fetchall()
    return list(map(_summary, rows))


def _summary(row: tuple[Any, ...]) -> Summary:
    key, hand, label, game, date, table, currency, verdict, pot, winners, players = row[:-3]
    nets, owed, best = row[-3:]
    if winners is None:
        nets = owed = ()
    return Summary(
        key, hand, label, EveningKey(game, date, table), currency, verdict, pot, winners, players,
        nets, owed, best and BestHand(*best),
    )  # fmt: skip
