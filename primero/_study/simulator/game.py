"""The cards and coins of one simulated hand, common to the forms of play."""

from random import Random

from primero._game.cards import named, names, ranking_for
from primero._game.rules import Rules
from primero_events import Carry, Collect, Fold, Redeal, Show, Statement, Step
from primero_events._steps import HandType


class Game:
    """One simulated hand in play. `order` lists the players from the dealer's left."""

    def __init__(self, rng: Random, order: list[str], rules: Rules, carried: int = 0) -> None:
        self.rng, self.order, self.rules = rng, order, rules
        self.ranking = ranking_for(rules)
        self.stock = names(self.ranking.cards)
        rng.shuffle(self.stock)
        self.discards: list[str] = []
        self.cards: dict[str, list[str]] = {player: [] for player in order}
        self.paid = dict.fromkeys(order, rules.ante)
        self.carried = carried  # On the table from before, and at the end for the next hand.
        self.purses: dict[str, int] = {}  # Empty if they are not kept.
        self.won: dict[str, int] = {}
        self.no_winner = False  # Of some pot.
        self._pots: dict[tuple[str, ...], int] = {}  # By their winners.
        self.folded: list[str] = []
        self.steps: list[Step] = []

    def still_in(self) -> list[str]:
        return [player for player in self.order if player not in self.folded]

    def after(self, player: str) -> list[str]:
        """Lists the others who are still in, from this player's left."""
        place = self.order.index(player)
        others = self.order[place + 1 :] + self.order[:place]
        return [other for other in others if other not in self.folded]

    def strength(self, player: str) -> int:
        return self.ranking.strength(named(self.cards[player]))

    def hand_of(self, player: str) -> tuple[HandType, int]:
        return self.ranking.type_and_points(self.strength(player))

    def amount(self) -> int:
        return self.rng.randint(1, min(self.rules.limit or 10, 10))

    def take(self, player: str, count: int) -> tuple[str, ...]:
        if count > len(self.stock):
            self.stock, self.discards = self.stock + self.discards, []
            self.rng.shuffle(self.stock)
        cards = tuple(self.stock.pop() for _ in range(count))
        self.cards[player] += cards
        return cards

    def change(self, player: str, count: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
        thrown = tuple(self.rng.sample(self.cards[player], count))
        self.cards[player] = [card for card in self.cards[player] if card not in thrown]
        drawn = self.take(player, count)
        self.discards += thrown
        return thrown, drawn

    def perhaps_state(self, player: str) -> None:
        if self.rng.random() < 0.2:
            hand_type, points = self.hand_of(player)
            told = self.rng.choice([(hand_type, points), (hand_type, None), (None, points)])
            self.steps.append(Statement(player, *told))

    def fold(self, player: str) -> None:
        self.folded.append(player)
        self.steps.append(Fold(player))

    def take_carried(self) -> int:
        coins, self.carried = self.carried, 0
        return coins

    def throw_in(self) -> None:
        self.carried += sum(self.paid.values())
        self.steps.append(self.rng.choice([Redeal(), Carry()]))

    def share(self, amount: int, players: list[str]) -> None:
        """Gives a pot to the best hand among these players, or leaves it on the table."""
        ties = self.rules.ties.rpartition("/")[2]
        if len(players) > 1:
            best = max(map(self.strength, players))
            players = [player for player in players if self.strength(player) == best]
            too_low = self.rules.numerus == "no" and self.hand_of(players[0])[0] == "numerus"
            if too_low or (ties == "carry" and len(players) > 1):
                self.carried, self.no_winner = self.carried + amount, True
                return
        winners = tuple(players if ties == "split" else players[:1])
        self._pots[winners] = self._pots.get(winners, 0) + amount
        self.won = {}
        for winners, pot in self._pots.items():
            for place, player in enumerate(winners):
                coins = pot // len(winners) + (place < pot % len(winners))
                self.won[player] = self.won.get(player, 0) + coins

    def show_down(self) -> None:
        if len(self.still_in()) > 1:
            for player in self.still_in():
                if player in self.won or self.no_winner or self.rng.random() < 0.5:
                    self.steps.append(Show(player, cards=tuple(self.cards[player])))
        self.steps += [Collect(player, coins) for player, coins in self.won.items()]
        if self.no_winner:
            self.steps.append(Carry())
