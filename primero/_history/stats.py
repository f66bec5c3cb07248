"""A season from the derived tables: its hands in brief, its totals, and how to settle up."""

import datetime
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from msgspec import Struct

from primero._cards import HAND_TYPES
from primero._evening import BestHand, Payment, Summary, payments_by_currency
from primero._forms import VERBS
from primero._hands import EveningKey
from primero._history.log import Log
from primero._verbs import Coins
from primero_events._log.engine import Connection, quoted

_CHART_POINTS = 24
_QUERY = f"""
WITH chosen AS (FROM hands WHERE {{condition}} ORDER BY ordinal DESC {{limit}})
SELECT stream, hand, label, game, date, table_name, currency, verdict, pot, winners, players,
    money_known, doubt, nets, owed, best
FROM chosen JOIN (
    SELECT stream, list(net ORDER BY seat) AS nets, list(owed ORDER BY seat) AS owed,
        arg_max((player, type, points, cards), (list_position({list(HAND_TYPES)}, type), points))
            FILTER (type IS NOT NULL) AS best
    FROM derived_seats SEMI JOIN chosen USING (stream) GROUP BY stream
) USING (stream) ORDER BY ordinal
"""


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
        """A condition on the view `hands`."""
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


class PlayerStats(Struct, frozen=True):
    """One player's season. `known_claims` are those of which the record settles the truth."""

    player: str
    currency: str | None
    hands: int
    wins: int
    net: int
    owed: int
    balance: list[int]  # The running net, at evenly spaced hands.
    winning_types: dict[str, int]
    bids: int
    forced_stakes: int
    known_claims: int
    understated: int


class GameStats(Struct, frozen=True):
    game: str | None
    currency: str | None
    hands: int
    evenings: int
    players: int
    pot: int
    largest_pot: int
    disputed: int
    undecided: int


class Attendance(Struct, frozen=True):
    player: str
    currency: str | None
    evenings: int
    evenings_won: int


class EveningStats(Struct, frozen=True):
    """One evening of a season. `winners` have the best `result`, if that is a gain."""

    evening: str
    currency: str | None
    players: int
    winners: list[str]
    result: int


class Question(Struct, frozen=True):
    """A hand whose debts are not firm, and why."""

    hand: str
    doubt: str


class Stats(Struct, frozen=True):
    """A season's figures. `payments` square what is owed, and `squaring` the results."""

    players: list[PlayerStats]
    games: list[GameStats]
    payments: list[Payment]
    squaring: list[Payment]
    left_out: int
    attendance: list[Attendance]
    evenings: list[EveningStats]
    questions: list[Question]
    firm_payments: list[Payment]  # These two leave out the debts that are not firm.
    firm_squaring: list[Payment]


_SEATS = """
SELECT player, currency, count(*), count(*) FILTER (won),
    coalesce(sum(net), 0), coalesce(sum(owed), 0)
FROM derived_seats JOIN chosen USING (stream)
GROUP BY ALL ORDER BY currency NULLS FIRST, 5 DESC, player
"""
_BALANCES = f"""
SELECT player, currency, list(balance ORDER BY place) FROM (
    SELECT player, currency, row_number() OVER so_far AS place,
        count(*) OVER (PARTITION BY player, currency) AS hands,
        sum(coalesce(net, 0)) OVER so_far AS balance
    FROM derived_seats JOIN chosen USING (stream)
    WINDOW so_far AS (PARTITION BY player, currency ORDER BY ordinal)
) WHERE place * {_CHART_POINTS} // hands > (place - 1) * {_CHART_POINTS} // hands GROUP BY ALL
"""
_TYPES = """
SELECT player, currency, histogram(coalesce(known_type, 'unknown'))
FROM derived_seats JOIN chosen USING (stream) WHERE won GROUP BY ALL
"""
_WAGERS = [verb.event.kind for verb in VERBS.values() if verb.coins is Coins.WAGERED]
_ACTIONS = f"""
SELECT player, currency, count(*) FILTER (action IN {_WAGERS}),
    count(*) FILTER (forced), count(understated), count(*) FILTER (understated)
FROM derived_actions JOIN chosen USING (stream) GROUP BY ALL
"""
_GAMES = """
SELECT game, currency, count(*), count(DISTINCT evening) FILTER (date IS NOT NULL),
    any_value(people), sum(pot), max(pot),
    count(*) FILTER (verdict = 'disputed'), count(*) FILTER (NOT money_known)
FROM chosen JOIN (
    SELECT game AS g, currency AS c, count(DISTINCT player) AS people
    FROM derived_seats JOIN chosen USING (stream) GROUP BY ALL
) ON game IS NOT DISTINCT FROM g AND currency IS NOT DISTINCT FROM c
GROUP BY ALL ORDER BY game NULLS FIRST, currency NULLS FIRST
"""
_QUESTIONS = "SELECT hand, doubt FROM chosen WHERE doubt IS NOT NULL ORDER BY ordinal"
_FIRM = """
SELECT player, currency, coalesce(sum(net), 0), coalesce(sum(owed) FILTER (doubt IS NULL), 0)
FROM derived_seats JOIN chosen USING (stream)
GROUP BY ALL ORDER BY currency NULLS FIRST, 3 DESC, player
"""
_RESULTS = """
SELECT evening, currency, player, coalesce(sum(net + owed), 0)
FROM derived_seats JOIN chosen USING (stream)
GROUP BY evening, currency, player
ORDER BY min(min(ordinal)) OVER (PARTITION BY evening, currency), player
"""


def season_stats(log: Log, hands: Filter) -> Stats:
    with log.reading() as connection:
        seats, games = _rows(connection, _SEATS, hands), _rows(connection, _GAMES, hands)
        results, firm, questions = (
            _rows(connection, query, hands) for query in (_RESULTS, _FIRM, _QUESTIONS)
        )
        balances, types, actions = (
            {row[:2]: row[2:] for row in _rows(connection, query, hands)}
            for query in (_BALANCES, _TYPES, _ACTIONS)
        )
    players = []
    for row in seats:
        key = row[:2]
        players.append(
            PlayerStats(
                *row, *balances[key], *types.get(key, ({},)), *actions.get(key, (0, 0, 0, 0))
            )
        )
    payments = payments_by_currency((one.player, one.currency, one.owed) for one in players)
    squaring = payments_by_currency(
        (one.player, one.currency, one.net + one.owed) for one in players
    )
    if hands.player is not None:
        players = [one for one in players if one.player.lower() == hands.player.lower()]
    totals, evenings = [GameStats(*row) for row in games], list(_evenings(results))
    attended = Counter((player, currency) for _, currency, player, _ in results)
    won = Counter((name, one.currency) for one in evenings for name in one.winners)
    parties = [(one.player, one.currency) for one in players]
    attendance = [Attendance(*party, attended[party], won[party]) for party in parties]
    left_out = sum(game.undecided for game in totals)
    return Stats(
        players,
        totals,
        payments,
        squaring,
        left_out,
        attendance,
        evenings,
        [Question(*row) for row in questions],
        payments_by_currency((player, currency, owed) for player, currency, _, owed in firm),
        payments_by_currency(
            (player, currency, net + owed) for player, currency, net, owed in firm
        ),
    )


def _evenings(results: list[tuple[Any, ...]]) -> Iterator[EveningStats]:
    for (evening, currency), rows in groupby(results, lambda row: row[:2]):
        own = {player: result for _, _, player, result in rows}
        best = max(own.values())
        winners = [player for player, result in own.items() if result == best > 0]
        yield EveningStats(evening, currency, len(own), winners, best)


def _rows(connection: Connection, query: str, hands: Filter) -> list[tuple[Any, ...]]:
    return connection.execute(
        f"WITH chosen AS NOT MATERIALIZED (FROM hands WHERE {hands.sql()}) {query}"
    ).fetchall()


def summaries(log: Log, chosen: Filter, latest: int | None = None) -> list[Summary]:
    """Summarises the chosen hands in the order played. A summary's `ref` is its stream."""
    query = _QUERY.format(condition=chosen.sql(), limit=f"LIMIT {latest:d}" if latest else "")
    with log.reading() as connection:
        rows = connection.execute(query).fetchall()
    return list(map(_summary, rows))


def _summary(row: tuple[Any, ...]) -> Summary:
    key, hand, label, game, date, table, currency, verdict, pot, winners, players = row[:-5]
    money_known, doubt, nets, owed, best = row[-5:]
    if not money_known:
        nets = owed = ()
    return Summary(
        key, hand, label, EveningKey(game, date, table), currency, verdict, pot, winners, players,
        nets, owed, best and BestHand(*best), doubt,
    )  # fmt: skip
