"""Looks up a season in the derived tables: its hands in brief, and how the players played."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from primero._books import BestHand, Filter, Summary
from primero._game.cards import HAND_TYPES
from primero._game.forms import VERBS
from primero._game.hands import EveningKey
from primero._game.verbs import Coins
from primero_events._log.engine import Connection, quoted

_QUERY = f"""
WITH as_audited AS (
    SELECT hands.* REPLACE (own.verdict AS verdict)
    FROM hands JOIN derived_hands AS own USING (stream)
), chosen AS (FROM as_audited WHERE {{condition}} ORDER BY ordinal DESC {{limit}})
SELECT stream, hand, label, game, date, table_name, currency, verdict, pot, winners, players,
    money_known, doubt, nets, owed, best, venue
FROM chosen JOIN (
    SELECT stream, list(net ORDER BY seat) AS nets, list(owed ORDER BY seat) AS owed,
        arg_max((player, type, points, cards), (list_position({list(HAND_TYPES)}, type), points))
            FILTER (type IS NOT NULL) AS best
    FROM derived_seats SEMI JOIN chosen USING (stream) GROUP BY stream
) USING (stream) ORDER BY ordinal
"""


_NETS = """
SELECT player, currency, list(coalesce(net, 0) ORDER BY ordinal)
FROM derived_seats JOIN chosen USING (stream) GROUP BY ALL
"""
_TYPES = """
SELECT player, currency, histogram(coalesce(known_type, 'unknown'))
FROM derived_seats JOIN chosen USING (stream) WHERE won GROUP BY ALL
"""
_WAGERS = [verb.event.kind for verb in VERBS.values() if verb.coins is Coins.WAGERED]
_ACTIONS = f"""
SELECT player, currency, count(*) FILTER (action IN {_WAGERS}),
    count(*) FILTER (forced), count(understated), count(*) FILTER (understated),
    count(*) FILTER (overstated), count(overstated)
FROM derived_actions JOIN chosen USING (stream) GROUP BY ALL
"""
_GAMES = """
SELECT game, currency, count(*), count(DISTINCT evening) FILTER (date IS NOT NULL),
    any_value(people), list(pot),
    count(*) FILTER (verdict = 'disputed'), count(*) FILTER (NOT money_known)
FROM chosen JOIN (
    SELECT game AS g, currency AS c, count(DISTINCT player) AS people
    FROM derived_seats JOIN chosen USING (stream) GROUP BY ALL
) ON game IS NOT DISTINCT FROM g AND currency IS NOT DISTINCT FROM c
GROUP BY ALL ORDER BY game NULLS FIRST, currency NULLS FIRST
"""


class Habits(NamedTuple):
    """How a player has played. `nets` has what each hand gained her, in the order played."""

    nets: Sequence[int] = ()
    winning_types: Mapping[str, int] = {}
    bids: int = 0
    forced_stakes: int = 0
    known_claims: int = 0
    understated: int = 0
    bluffs: int = 0
    checked_claims: int = 0


class GameFacts(NamedTuple):
    game: str | None
    currency: str | None
    hands: int
    evenings: int
    players: int
    pots: list[int]
    disputed: int
    undecided: int


def condition_for(chosen: Filter) -> str:
    """Writes a filter as a condition on the view `hands`."""
    conditions = (
        ("lower(game) = lower({})", chosen.game),
        ("list_contains([lower(p) FOR p IN players], lower({}))", chosen.player),
        ("date >= {}", chosen.since),
        ("date <= {}", chosen.until),
        ("list_contains([lower(t) FOR t IN tags], lower({}))", chosen.tag),
        ("verdict = {}", chosen.verdict),
        ("starts_with(hand || '/', rtrim({}, '/') || '/')", chosen.evening),
    )
    given = [sql.format(quoted(str(value))) for sql, value in conditions if value is not None]
    return " AND ".join(given) or "true"


def habits_in(connection: Connection, chosen: Filter) -> dict[tuple[str, str | None], Habits]:
    """Gives each player's habits, by name and coin."""
    nets, types, actions = (
        {row[:2]: row[2:] for row in _rows(connection, query, chosen)}
        for query in (_NETS, _TYPES, _ACTIONS)
    )
    return {
        party: Habits(*own, *types.get(party, ({},)), *actions.get(party, ()))
        for party, own in nets.items()
    }


def games_in(connection: Connection, chosen: Filter) -> list[GameFacts]:
    return list(map(GameFacts._make, _rows(connection, _GAMES, chosen)))


def _rows(connection: Connection, query: str, chosen: Filter) -> list[tuple[Any, ...]]:
    return connection.execute(
        f"WITH chosen AS NOT MATERIALIZED (FROM hands WHERE {condition_for(chosen)}) {query}"
    ).fetchall()


def summaries(connection: Connection, chosen: Filter, latest: int | None) -> list[Summary]:
    limit = f"LIMIT {latest:d}" if latest else ""
    query = _QUERY.format(condition=condition_for(chosen), limit=limit)
    return list(map(_summary, connection.execute(query).fetchall()))


def _summary(row: tuple[Any, ...]) -> Summary:
    key, hand, label, game, date, table, currency, verdict, pot, winners, players = row[:-6]
    money_known, doubt, nets, owed, best, venue = row[-6:]
    if not money_known:
        nets = owed = ()
    return Summary(
        key, hand, label, EveningKey(game, date, table), currency, verdict, pot, winners, players,
        nets, owed, best and BestHand(*best), doubt, venue,
    )  # fmt: skip
