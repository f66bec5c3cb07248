"""What an evening comes to: the figures that a store keeps, and the ledger is made from."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from primero._books.purses import Purse
from primero._books.summary import Summary, result_of
from primero._game.hands import EveningKey
from primero_events._stream import Money


class Standing(Struct, frozen=True, gc=False):
    """A player's evening. `result` is `net`, `owed` and `unrecorded`; `purse` may be unknown."""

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
            result=result_of(self.net, self.owed) + unrecorded,
            bought=purse.bought,
            cashed=purse.cashed,
            purse=purse.coins,
            questioned=self.questioned,
            unrecorded=unrecorded,
            wins=self.wins,
        )


class HandDebts(Struct, frozen=True, gc=False):
    """What each player is still owed in one hand, and why that is in `doubt`, if it is."""

    hand: str
    owed: dict[str, int]
    doubt: str | None


class EveningResult(Struct, frozen=True, gc=False):
    """An evening in one coin. `by_counts` says that the purses, and not the hands, decided it."""

    evening: EveningKey
    currency: str | None
    money: Money | None
    players: tuple[Standing, ...]
    by_counts: bool = False
    debts: tuple[HandDebts, ...] = ()

    def present(self) -> list[Standing]:
        """Lists those who have a result, and did more than buy in."""
        return [player for player in self.players if player.hands or self.by_counts]

    def winners(self) -> tuple[list[str], int]:
        """Gives those with the best result, if that is a gain; and that result."""
        best = max((player.result for player in self.present()), default=0)
        return sorted(player.name for player in self.present() if player.result == best > 0), best

    def dues(self, money: Money | None) -> dict[str, int]:
        """Gives what the evening adds to each balance. `money` is for one that does not say."""
        if (self.money or money) != "counters":
            return {player.name: player.owed - player.questioned for player in self.players}
        return self.firm_results()

    def firm_results(self) -> dict[str, int]:
        return {
            player.name: player.result - (0 if self.by_counts else player.questioned)
            for player in self.players
        }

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
        ids = {hand.id for hand in hands}
        debts = tuple(debts for debts in self.debts if debts.hand in ids)
        return replace(self, players=tuple(players), debts=debts)
