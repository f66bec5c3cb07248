"""A ledger as a treasurer would keep it on paper. It shares no code with the product."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Played:
    """A hand between a `loser` and a `winner`, who gained `net` as it was played."""

    winner: str
    loser: str
    net: int
    debt: int = 0  # Of the loser to the winner.
    put_right: int = 0  # What `pays` lines have cleared of that.
    in_question: bool = False
    objected: bool = False
    from_nowhere: int = 0  # What the winner took that nobody is written to have put in.
    is_unknown: bool = False
    is_awarded: bool = False

    def is_a_question(self):
        return (
            self.in_question or self.is_unknown or (self.objected and self.debt != self.put_right)
        )

    def results(self):
        gain = self.net + (self.put_right if self.is_a_question() else self.debt)
        return {self.winner: gain + self.from_nowhere, self.loser: -gain}

    def debts(self):
        owed = 0 if self.is_a_question() else self.debt - self.put_right
        return {self.winner: owed, self.loser: -owed}


@dataclass
class Evening:
    money: str
    coin: str
    hands: dict = field(default_factory=dict)  # By id.
    counts: dict = field(default_factory=dict)  # Each player's gain, if counts are all it has.

    def results(self):
        total = Counter(self.counts if sum(self.counts.values()) == 0 else {})
        for hand in self.hands.values():
            total.update(hand.results())
        return total

    def dues(self):
        if self.money == "counters":
            return self.results()
        total = Counter()
        for hand in self.hands.values():
            total.update(hand.debts())
        return total


@dataclass
class Model:
    evenings: dict = field(default_factory=dict)  # By id.
    payments: dict = field(default_factory=dict)  # By id: payer, payee, amount and coin.

    def hands(self):
        return {name: hand for one in self.evenings.values() for name, hand in one.hands.items()}

    def _total(self, figures_of):
        total = Counter()
        for evening in self.evenings.values():
            total.update({(name, evening.coin): n for name, n in figures_of(evening).items()})
        return total

    def results(self):
        return without_zeros(self._total(Evening.results))

    def balances(self):
        total = self._total(Evening.dues)
        for payer, payee, amount, coin in self.payments.values():
            total[payer, coin] += amount
            total[payee, coin] -= amount
        return without_zeros(total)

    def questions(self):
        miscounted = {name for name, one in self.evenings.items() if sum(one.counts.values())}
        return miscounted | {name for name, hand in self.hands().items() if hand.is_a_question()}

    def rename(self, old, new):
        def now(name):
            return new if name == old else name

        for hand in self.hands().values():
            hand.winner, hand.loser = now(hand.winner), now(hand.loser)
        for evening in self.evenings.values():
            evening.counts = {now(name): gain for name, gain in evening.counts.items()}
        self.payments = {
            key: (now(a), now(b), *rest) for key, (a, b, *rest) in self.payments.items()
        }


def without_zeros(figures):
    return {key: amount for key, amount in figures.items() if amount and key[0] is not None}
