"""What an evening comes to: the figures that a store keeps, and the ledger is made from."""

import datetime
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from primero._books.netting import would_owe
from primero._books.payments import Payment
from primero._books.purses import Purse
from primero._books.summary import Summary, result_of
from primero._game.english import coins, listed
from primero._game.hands import EveningKey
from primero._game.referee import OBJECTED, Audit, Transfer
from primero_events._stream import Money


class Standing(Struct, frozen=True, gc=False):
    """A player's evening. `result` is `net`, `unrecorded`, and the firm part of `owed`."""

    name: str
    hands: int
    net: int
    owed: int
    result: int
    bought: int
    cashed: int
    purse: int | None
    questioned: int = 0  # The part of `owed` that is not firm.
    unrecorded: int = 0  # What the counts add to the hands.
    wins: int = 0


class HandTotals(NamedTuple):
    """What a player's hands add up to."""

    hands: int = 0
    net: int = 0
    owed: int = 0
    questioned: int = 0
    wins: int = 0

    def plus(self, net: int | None, owed: int | None, firm: bool, won: bool) -> "HandTotals":
        """Adds a hand. Money that is not known counts as nothing."""
        debt = owed or 0
        return HandTotals(
            self.hands + 1,
            self.net + (net or 0),
            self.owed + debt,
            self.questioned + (0 if firm else debt),
            self.wins + won,
        )

    def standing(self, name: str, purse: Purse, unrecorded: int) -> Standing:
        return Standing(
            name=name,
            hands=self.hands,
            net=self.net,
            owed=self.owed,
            result=result_of(self.net, self.owed, self.questioned) + unrecorded,
            bought=purse.bought,
            cashed=purse.cashed,
            purse=purse.coins,
            questioned=self.questioned,
            unrecorded=unrecorded,
            wins=self.wins,
        )


class HandDebts(Struct, frozen=True, gc=False):
    """A hand's firm debts."""

    hand: str
    lines: tuple[Transfer, ...]


QuestionKind: TypeAlias = Literal[
    "not-firm", "objection", "unknown-money", "counts", "mixed-money", "paid-twice", "undeclared"
]


SAY_HOW_IT_WAS_PLAYED = "Say whether it was played with counters or coins."


class Question(Struct, frozen=True, gc=False):
    """Money that is in no result or balance yet. `hand` is a hand's, evening's or payment's id.

    `figures` has what each player would gain by it, and `answer` says what would decide it.
    """

    hand: str
    doubt: str
    kind: QuestionKind
    currency: str | None
    figures: dict[str, int]
    answer: str


def figures_in_words(figures: Mapping[str, int]) -> str:
    return listed(f"{name} {amount:+}" for name, amount in figures.items() if amount)


def question_about(audit: Audit, currency: str | None) -> Question | None:
    """Gives the question that a hand leaves, if it leaves one."""
    if not audit.firm:
        owed = {account.name: account.owed or 0 for account in audit.players}
        doubt = f"{audit.doubt} As it is written, {would_owe(audit.transfers or (), currency)}."
        if audit.doubt == OBJECTED:
            return Question(audit.hand, doubt, "objection", currency, owed, "The table must rule.")
        answer = "Correct the record, give what each put in, or have the table confirm the debt."
        return Question(audit.hand, doubt, "not-firm", currency, owed, answer)
    if audit.money_is_known:
        return None
    put_in = {account.name: -account.paid for account in audit.players}
    doubt = f"Its money is not known. As written, the pot has {coins(audit.pot, currency)}."
    return Question(
        audit.hand, doubt, "unknown-money", currency, put_in, "Say what each put in, and who won."
    )


class EveningResult(Struct, frozen=True, gc=False):
    """An evening in one coin. `by_counts` says that the purses, and not the hands, decided it."""

    evening: EveningKey
    currency: str | None
    money: Money | None
    players: tuple[Standing, ...]
    by_counts: bool = False
    debts: tuple[HandDebts, ...] = ()
    questions: tuple[Question, ...] = ()
    payments: tuple[Payment, ...] = ()  # Those that were written in it.
    paid_in_hands: tuple[Transfer, ...] = ()  # Its `pays` lines.
    is_counted: bool = False  # Whether any purse was counted after its owner's last hand.

    @property
    def day(self) -> datetime.date:
        return self.evening.date or datetime.date.min

    @property
    def money_is_mixed(self) -> bool:
        return any(question.kind == "mixed-money" for question in self.questions)

    def present(self) -> list[Standing]:
        """Lists those who have a result, and did more than buy in."""
        return [player for player in self.players if player.hands or self.by_counts]

    def winners(self) -> tuple[list[str], int]:
        """Gives those with the best result, if that is a gain; and that result."""
        best = max((player.result for player in self.present()), default=0)
        return sorted(player.name for player in self.present() if player.result == best > 0), best

    def of_only(self, hands: Sequence[Summary]) -> Self:
        """Gives the result of some of its hands. What the counts add stays as it is."""
        totals = {player.name: HandTotals() for player in self.players}
        for hand in hands:
            for name, net, owed in zip_longest(hand.players, hand.nets, hand.owed):
                won = name in (hand.winners or ())
                totals[name] = totals[name].plus(net, owed, firm=not hand.doubt, won=won)
        players = (
            totals[player.name].standing(player.name, Purse(), player.unrecorded)
            for player in self.players
        )
        return replace(self, players=tuple(players))


def how_it_was_played(evening: EveningResult) -> Question:
    """Asks about an evening that does not say. Until then, only its hands' debts are owed."""
    results = {player.name: player.result for player in evening.players}
    doubt = (
        "It does not say whether it was played with counters or coins. With counters, these "
        f"results are still to be paid: {figures_in_words(results) or 'none'}."
    )
    return Question(
        evening.evening.id, doubt, "undeclared", evening.currency, results, SAY_HOW_IT_WAS_PLAYED
    )
