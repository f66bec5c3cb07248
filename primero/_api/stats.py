"""A season's figures: the ledger's, beside how each player played."""

from collections import Counter
from itertools import accumulate

from msgspec import Struct

from primero._api.notebook import tables_in_a_notebook
from primero._books import Debt, Filter, Placing, Question, payments_by_currency
from primero._club import ledger_in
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
    """A season's figures. `payments` square what is owed, and `squaring` the results."""

    players: list[PlayerStats]
    games: list[GameStats]
    payments: list[Debt]
    squaring: list[Debt]
    left_out: int
    attendance: list[Attendance]
    evenings: list[EveningStats]
    questions: list[Question]
    firm_payments: list[Debt]  # These two allow for settlements, and only for firm debts.
    firm_squaring: list[Debt]
    money_is_declared: bool  # If so, those two are the same.

    def _repr_html_(self) -> str:
        return tables_in_a_notebook(self)


def season_stats(log: Log, chosen: Filter) -> Stats:
    with log.reading() as records:
        ledger = ledger_in(records, chosen)
        habits = habits_in(records.connection, chosen)
        games = list(map(_game_stats, games_in(records.connection, chosen)))
    league = ledger.league()
    shown = [row for row in league if chosen.takes_players([row.player])]
    evenings = [
        EveningStats(one.evening.id, one.currency, len(one.present()), *one.winners())
        for one in ledger.evenings
        if one.present()
    ]
    won = Counter((name, one.currency) for one in evenings for name in one.winners)
    declared = not ledger.undeclared()
    return Stats(
        players=[
            _player_stats(row, habits.get((row.player, row.currency), Habits())) for row in shown
        ],
        games=games,
        payments=payments_by_currency((row.player, row.currency, row.owed) for row in league),
        squaring=payments_by_currency((row.player, row.currency, row.result) for row in league),
        left_out=sum(game.undecided for game in games),
        attendance=[
            Attendance(row.player, row.currency, row.evenings, won[row.player, row.currency])
            for row in shown
        ],
        evenings=evenings,
        questions=ledger.questions(),
        firm_payments=ledger.to_pay() if declared else ledger.to_pay_if_coins(),
        firm_squaring=ledger.to_pay("counters"),
        money_is_declared=declared,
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
    )


def _game_stats(facts: GameFacts) -> GameStats:
    figures = facts._asdict()
    pots = figures.pop("pots")
    return GameStats(**figures, pot=sum(pots), largest_pot=max(pots))
