"""The purses of one simulated evening."""

from random import Random

from primero._rules import Rules
from primero._simulator.game import Game
from primero_events import BuyIn, CashOut, PurseCount

# Suzuki's players never go all in here, so they keep more than a hand can cost.
_LEAST_TO_PLAY = {"suzuki": 150, "rounds": 1}
_BUY_IN = {"suzuki": 200, "rounds": 25}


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
