"""Simulates a run of evenings, with their purses."""

import datetime
from collections.abc import Iterator
from random import Random

from primero._game.hands import Hand
from primero._game.rules import Rules, parse_rules
from primero._study.simulator.game import Game
from primero._study.simulator.hiding import HIDING
from primero._study.simulator.rounds import play_rounds
from primero._study.simulator.suzuki import play_suzuki
from primero_events import (
    Bet,
    Bid,
    BuyIn,
    Call,
    CashOut,
    Check,
    Exchange,
    Header,
    Missed,
    Pass,
    PurseCount,
    Raise,
    Stake,
    Step,
    Total,
)
from primero_events._stream import MIN_PLAYERS

# Suzuki's players never go all in here, so they keep more than a hand can cost.
_LEAST_TO_PLAY = {"suzuki": 150, "rounds": 1}
_BUY_IN = {"suzuki": 200, "rounds": 25}
_PLAY = {"suzuki": play_suzuki, "rounds": play_rounds}
_CLUB = "Anna Bruno Carla Dario Elena Fabio Giulia Livia Marco Nino Ottavia Piero".split()  # noqa: SIM905
_TURNS = (Pass, Bid, Stake, Check, Bet, Call, Raise, Exchange)
_FIRST_EVENING = datetime.date(2026, 1, 5)
_HANDS_AN_EVENING, _HANDS_A_SITTING = 25, 5


class Bank:
    def __init__(self, rng: Random, rules: Rules) -> None:
        self._rng, self._rules = rng, rules
        self._purses: dict[str, int] = {}

    def before(self, game: Game) -> None:
        play, ante = self._rules.play, self._rules.ante
        least = _LEAST_TO_PLAY[play] + (ante if play == "suzuki" else 0)
        for player in game.order:
            if self._purses.get(player, 0) < least:
                self._purses[player] = self._purses.get(player, 0) + _BUY_IN[play] + ante
                game.steps.append(BuyIn(player, _BUY_IN[play] + ante))
        game.purses = dict(self._purses)

    def after(self, game: Game, leaving: bool) -> None:
        for player in game.order:
            self._purses[player] += game.won.get(player, 0) - game.paid[player]
            if leaving:
                game.steps.append(CashOut(player, self._purses.pop(player)))
            elif self._rng.random() < 0.1:
                game.steps.append(PurseCount(player, self._purses[player]))


def simulate(
    hands: int,
    seed: int,
    rules: str = "default",
    cards: str = "all",
    players: int | None = None,
    purses: bool = False,
    missed: bool = False,
) -> Iterator[Hand]:
    """Yields legal hands. The same seed plays the same ones, whichever `cards` are written.

    With `purses`, players buy in, count and cash out, and now and then a hand is thrown in.
    With `missed`, a stretch of each hand's turns is left out, and the totals are given.
    """
    rng, hiding_rng, house = Random(seed), Random(f"hiding {seed}"), parse_rules(rules)
    rules = house.text()
    bank, carried, missing_rng = Bank(rng, house), 0, Random(f"missing {seed}")
    for number in range(hands):
        evening, place = divmod(number, _HANDS_AN_EVENING)
        if place % _HANDS_A_SITTING == 0:
            seated = rng.sample(_CLUB, players or rng.randint(MIN_PLAYERS, house.most_players))
        dealer = number % len(seated)
        game = Game(
            rng, seated[dealer + 1 :] + seated[: dealer + 1], house, carried if place else 0
        )
        carried_in = game.carried
        if purses:
            bank.before(game)
        if purses and rng.random() < 0.1 and min(map(game.purses.__getitem__, seated)) > house.ante:
            game.throw_in()
        else:
            _PLAY[house.play](game)
        if purses:
            bank.after(game, leaving=(place + 1) % _HANDS_A_SITTING == 0)
        carried = game.carried
        header = Header(
            players=tuple(seated),
            game=f"Simulated {seed}" + (f" ({rules})" if rules != "default" else ""),
            date=_FIRST_EVENING + datetime.timedelta(days=evening),
            label=str(place + 1),
            dealer=seated[dealer],
            rules=rules,
            currency="scudi",
            carried=carried_in,
        )
        steps = tuple(HIDING[cards](game.steps, hiding_rng))
        yield Hand(header, _falling_behind(steps, game, missing_rng) if missed else steps)


def _falling_behind(steps: tuple[Step, ...], game: Game, rng: Random) -> tuple[Step, ...]:
    turns = [n for n, s in enumerate(steps) if isinstance(s, _TURNS)]
    if not turns:
        return steps
    first, last = sorted(rng.choices(turns, k=2))
    end = max(n for n, s in enumerate(steps) if not isinstance(s, CashOut | PurseCount)) + 1
    all_in = {one for one in game.order if game.paid[one] == game.purses.get(one)}
    totals = (Total(one, game.paid[one], one in all_in) for one in game.order)
    return (*steps[:first], Missed(), *steps[last + 1 : end], *totals, *steps[end:])
