"""A season's figures: the ledger's, beside how each player played."""

from collections import Counter
from collections.abc import Callable
from itertools import accumulate

from msgspec import Struct

from primero._api.notebook import tables_in_a_notebook
from primero._books import Debt, Filter, Placing, Question, net_of
from primero._club import Club
from primero._store.duck import GameFacts, Habits, Log, games_in, habits_in

_CHART_POINTS = 24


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
    place: int = 0
    questioned: int = 0  # The part of `owed` that is not in `result`.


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


class Stats(Struct, frozen=True):
    """A season's figures, and what its players have still `to_pay`, by the whole ledger.

    If nothing had been paid, `payments` would square its firm debts, and `squaring` its results.
    """

    players: list[PlayerStats]
    games: list[GameStats]
    payments: list[Debt]
    squaring: list[Debt]
    left_out: int
    attendance: list[Attendance]
    evenings: list[EveningStats]
    questions: list[Question]
    some_money_is_declared: bool
    to_pay: list[Debt]  # An evening that does not say how it was played counts as with coins.
    firm_payments: list[Debt]  # This is `to_pay` again.
    firm_squaring: list[Debt]  # This takes such an evening as played with counters.
    money_is_declared: bool

    def _repr_html_(self) -> str:
        return tables_in_a_notebook(self)


def season_stats(log: Log, chosen: Filter) -> Stats:
    season = Club(log).season(chosen)
    with log.querying() as connection:
        habits, games = (
            habits_in(connection, chosen),
            list(map(_game_stats, games_in(connection, chosen))),
        )
    league = season.league()
    shown = [row for row in league if chosen.takes_players([row.player])]
    evenings = [
        EveningStats(one.evening.id, one.currency, len(one.present()), *one.winners())
        for one in season.evenings
        if one.present()
    ]
    won = Counter((name, one.currency) for one in evenings for name in one.winners)

    def squaring(amount: Callable[[Placing], int]) -> list[Debt]:
        rows = [Debt(None, row.player, amount(row), row.currency) for row in league]
        return [line for group in season.ledger.by_group(rows) for line in net_of(group)]

    return Stats(
        players=[
            _player_stats(row, habits.get((row.player, row.currency), Habits())) for row in shown
        ],
        games=games,
        payments=squaring(lambda row: row.owed - row.questioned),
        squaring=squaring(lambda row: row.result),
        left_out=sum(game.undecided for game in games),
        attendance=[
            Attendance(row.player, row.currency, row.evenings, won[row.player, row.currency])
            for row in shown
        ],
        evenings=evenings,
        questions=season.questions(),
        some_money_is_declared=season.some_say_how_they_were_played(),
        to_pay=season.to_pay(),
        firm_payments=season.to_pay(),
        firm_squaring=season.to_pay("counters"),
        money_is_declared=not season.undeclared(),
    )


def _player_stats(row: Placing, habits: Habits) -> PlayerStats:
    hands = len(habits.nets)
    balance = [
        net
        for place, net in enumerate(accumulate(habits.nets), 1)
        if place * _CHART_POINTS // hands > (place - 1) * _CHART_POINTS // hands
    ]
    return PlayerStats(
        player=row.player,
        currency=row.currency,
        hands=row.hands,
        wins=row.wins,
        net=row.net,
        owed=row.owed,
        balance=balance,
        winning_types=dict(habits.winning_types),
        bids=habits.bids,
        forced_stakes=habits.forced_stakes,
        known_claims=habits.known_claims,
        understated=habits.understated,
        unrecorded=row.unrecorded,
        result=row.result,
        bluffs=habits.bluffs,
        checked_claims=habits.checked_claims,
        place=row.place,
        questioned=row.questioned,
    )


def _game_stats(facts: GameFacts) -> GameStats:
    figures = facts._asdict()
    pots = figures.pop("pots")
    return GameStats(**figures, pot=sum(pots), largest_pot=max(pots))
