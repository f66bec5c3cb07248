"""A part of the ledger. A filter chooses the results that it shows, and never the debts."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Self

from msgspec import Struct

from primero._books.filters import Filter
from primero._books.ledger import Ledger
from primero._books.netting import Debt
from primero._books.results import EveningResult, Question
from primero._books.summary import Summary
from primero._game.hands import EveningKey
from primero_events._stream import Money


class Placing(Struct):
    """A row of the league. `evenings` counts days, so two tables in one evening are one."""

    player: str
    currency: str | None
    evenings: int = 0
    hands: int = 0
    wins: int = 0
    net: int = 0
    owed: int = 0
    unrecorded: int = 0
    result: int = 0
    place: int = 0
    questioned: int = 0  # The part of `owed` that is not in `result`.


class Season(Struct, frozen=True):
    """Some evenings of a ledger, and the `players` whose debts are shown beside them."""

    ledger: Ledger
    evenings: Sequence[EveningResult]
    players: Sequence[str]
    since: datetime.date | None = None
    until: datetime.date | None = None

    @classmethod
    def whole(cls, ledger: Ledger) -> Self:
        return cls(ledger, ledger.evenings, ledger.players())

    @classmethod
    def chosen(cls, ledger: Ledger, chosen: Filter, hands: Callable[[], Sequence[Summary]]) -> Self:
        """Applies a filter. `hands` gives those that it chooses, for one that splits evenings."""
        if chosen == Filter():
            return cls.whole(ledger)
        of_the_days = [one for one in ledger.evenings if chosen.takes_day(one.evening)]
        evenings = [one for one in of_the_days if chosen.takes_id(one.evening.id)]
        if chosen.player or chosen.tag or chosen.verdict or (chosen.evening and not evenings):
            evenings = list(_only_these(of_the_days, hands(), chosen))
        names = {player.name for evening in evenings for player in evening.players}
        if chosen == Filter(since=chosen.since, until=chosen.until):
            made = (
                one for one in ledger.payments if chosen.takes_day(EveningKey(None, one.date, None))
            )
            names.update(name for one in made for name in (one.payer, one.payee) if name)
        players = sorted(name for name in names if chosen.takes_players([name]))
        return cls(ledger, evenings, players, chosen.since, chosen.until)

    def some_say_how_they_were_played(self) -> bool:
        return any(one.money for one in self.ledger.evenings)

    def to_pay(self, money: Money | None = None) -> list[Debt]:
        """Gives the ledger's lines for its players. `money` is for evenings that do not say."""
        return self.ledger.assuming(money).to_pay(self.players)

    def questions(self) -> list[Question]:
        return self.ledger.questions(self.players)

    def undeclared(self) -> list[EveningResult]:
        return self.ledger.undeclared(self.players)

    def league(self) -> list[Placing]:
        rows, days = dict[tuple[str, str | None], Placing](), set[object]()
        for evening in self.evenings:
            day = evening.evening.date or evening.evening.game
            for player in evening.present():
                party = player.name, evening.currency
                row = rows.get(party) or rows.setdefault(party, Placing(*party))
                row.evenings += (party, day) not in days
                days.add((party, day))
                row.hands += player.hands
                row.wins += player.wins
                row.net += player.net
                row.owed += player.owed
                row.unrecorded += player.unrecorded
                row.result += player.result
                row.questioned += player.questioned
        league = sorted(
            rows.values(), key=lambda row: (row.currency or "", -row.result, row.player)
        )
        for _, same_coin in groupby(league, lambda row: row.currency):
            places: dict[int, int] = {}
            for place, row in enumerate(same_coin, 1):
                row.place = places.setdefault(row.result, place)
        return league


def _only_these(
    evenings: Iterable[EveningResult], hands: Iterable[Summary], chosen: Filter
) -> Iterator[EveningResult]:
    by_evening = defaultdict(list)
    for hand in hands:
        by_evening[hand.evening_key, hand.currency].append(hand)
    for evening in evenings:
        if own := by_evening[evening.evening, evening.currency]:
            yield evening.of_only(own)
        elif (
            not (chosen.tag or chosen.verdict or any(player.hands for player in evening.players))
            and chosen.takes_id(evening.evening.id)
            and chosen.takes_players(player.name for player in evening.players)
        ):
            yield evening  # It has counts, and no hand to choose.
