"""A season from the derived tables: its hands in brief, its totals, and how to settle up."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from msgspec import Struct

from primero._books import BestHand, Books, Payment, Summary, payments_by_currency
from primero._game.cards import HAND_TYPES
from primero._game.forms import VERBS
from primero._game.hands import EveningKey
from primero._game.verbs import Coins
from primero._store.duck.books import books_in
from primero._store.duck.filters import Filter
from primero._store.duck.log import Log
from primero_events._log.engine import Connection

_CHART_POINTS = 24
_QUERY = f"""
WITH chosen AS (FROM hands WHERE {{condition}} ORDER BY ordinal DESC {{limit}})
SELECT stream, hand, label, game, date, table_name, currency, verdict, pot, winners, players,
    money_known, doubt, nets, owed, best, venue
FROM chosen JOIN (
    SELECT stream, list(net ORDER BY seat) AS nets, list(owed ORDER BY seat) AS owed,
        arg_max((player, type, points, cards), (list_position({list(HAND_TYPES)}, type), points))
            FILTER (type IS NOT NULL) AS best
    FROM derived_seats SEMI JOIN chosen USING (stream) GROUP BY stream
) USING (stream) ORDER BY ordinal
"""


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
    unrecorded: int = 0
    result: int = 0
    bluffs: int = 0
    checked_claims: int = 0  # The claims and declarations of which the record settles that.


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
    firm_payments: list[Payment]  # These two allow for settlements, and only for firm debts.
    firm_squaring: list[Payment]
    money_is_declared: bool  # If so, those two are the same.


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
    count(*) FILTER (forced), count(understated), count(*) FILTER (understated),
    count(*) FILTER (overstated), count(overstated)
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


def season_stats(log: Log, hands: Filter) -> Stats:
    with log.reading() as connection:
        books, games = books_in(connection, hands), _rows(connection, _GAMES, hands)
        balances, types, actions = (
            {row[:2]: row[2:] for row in _rows(connection, query, hands)}
            for query in (_BALANCES, _TYPES, _ACTIONS)
        )
    league, players = books.league(), []
    for row in league:
        key = row.player, row.currency
        figures: list[Any] = [row.hands, row.wins, row.net, row.owed, *balances.get(key, ([],))]
        *habits, bluffs, checked = actions.get(key, (0,) * 6)
        figures += [*types.get(key, ({},)), *habits, row.unrecorded, row.result, bluffs, checked]
        players.append(PlayerStats(*key, *figures))
    totals, evenings = [GameStats(*row) for row in games], list(_evenings(books))
    won = Counter((name, one.currency) for one in evenings for name in one.winners)
    shown = [
        place
        for place, row in enumerate(league)
        if (hands.player or row.player).lower() == row.player.lower()
    ]
    declared = not books.undeclared()
    return Stats(
        [players[place] for place in shown],
        totals,
        payments_by_currency((one.player, one.currency, one.owed) for one in league),
        payments_by_currency((one.player, one.currency, one.result) for one in league),
        sum(game.undecided for game in totals),
        [
            Attendance(row.player, row.currency, row.evenings, won[row.player, row.currency])
            for row in map(league.__getitem__, shown)
        ],
        evenings,
        questions_in(log, hands),
        books.payments() if declared else books.payments_if_coins(),
        books.payments("counters"),
        declared,
    )


def questions_in(log: Log, hands: Filter) -> list[Question]:
    query = (
        "SELECT hand, doubt FROM derived_hands WHERE doubt NOTNULL AND NOT voided AND "
        f"{hands.sql()}"
    )
    with log.reading() as connection:
        rows = connection.execute(f"{query} ORDER BY date NULLS FIRST, stream").fetchall()
    return [Question(*row) for row in rows]


def _evenings(books: Books) -> Iterator[EveningStats]:
    present = (one for one in books.shares if one.hands or one.by_counts)
    for (evening, currency), shares in groupby(present, lambda one: (one.evening, one.currency)):
        own = {one.player: one.result for one in shares}
        best = max(own.values())
        winners = [player for player, result in own.items() if result == best > 0]
        yield EveningStats(evening.id, currency, len(own), winners, best)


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
    key, hand, label, game, date, table, currency, verdict, pot, winners, players = row[:-6]
    money_known, doubt, nets, owed, best, venue = row[-6:]
    if not money_known:
        nets = owed = ()
    return Summary(
        key, hand, label, EveningKey(game, date, table), currency, verdict, pot, winners, players,
        nets, owed, best and BestHand(*best), doubt, venue,
    )  # fmt: skip
