"""Nets balances into the fewest payments."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import compress
from operator import not_
from typing import TypeAlias

from primero._game.referee import Transfer, transfers

_MOST_PARTIES_TO_SEARCH = 16
Party: TypeAlias = tuple[str | None, int]  # A name, or None for the table, and its balance.


class Debt(Transfer, frozen=True):
    """What one player is asked to pay another, in a coin."""

    currency: str | None


def fewest_payments(balances: Mapping[str, int]) -> list[Transfer]:
    """The table's balance makes up the sum.

    A group whose balances cancel needs one payment fewer than it has members, so the fewest
    payments come from the most groups.
    """
    everyone = [*balances.items(), (None, -sum(balances.values()))]
    pairs, rest = _opposites([party for party in everyone if party[1]])
    groups = _most_groups(rest) if len(rest) <= _MOST_PARTIES_TO_SEARCH else [rest]
    payments: list[Transfer] = []
    for group in pairs + groups:
        players = {name: balance for name, balance in group if name is not None}
        payments += transfers(list(players), list(players.values()))
    return payments


def payments_by_currency(balances: Iterable[tuple[str, str | None, int]]) -> list[Debt]:
    """Finds the payments that square these (player, currency, balance) entries."""
    by_currency: dict[str | None, Counter[str]] = defaultdict(Counter)
    for player, currency, balance in sorted(balances, key=lambda one: (one[1] or "", one[0])):
        by_currency[currency][player] += balance
    return [
        Debt(one.payer, one.payee, one.amount, currency)
        for currency, own in by_currency.items()
        for one in fewest_payments(own)
    ]


def _opposites(parties: list[Party]) -> tuple[list[list[Party]], list[Party]]:
    """Pairs off those who cancel exactly, which never costs an extra payment."""
    pairs, rest = [], list(parties)
    for debtor in (party for party in parties if party[1] < 0):
        if creditor := next((party for party in rest if party[1] == -debtor[1]), None):
            pairs.append([debtor, creditor])
            rest = [party for party in rest if party not in (debtor, creditor)]
    return pairs, rest


def _most_groups(parties: list[Party]) -> list[list[Party]]:
    """Finds the order in which the running sum is most often 0. A subset is a bit mask."""
    members = {1 << place: party for place, party in enumerate(parties)}
    sums = [0]
    for _, balance in parties:
        sums += [total + balance for total in sums]
    most: dict[int, int] = {}  # For each subset that cancels, how many groups it can make.

    def groups_within(subset: int) -> int:
        return max([count for part, count in most.items() if part & subset == part], default=0)

    for subset in compress(range(1, len(sums)), map(not_, sums[1:])):
        most[subset] = groups_within(subset) + 1
    groups: list[list[Party]] = []
    subset = len(sums) - 1
    while subset:
        if not sums[subset]:
            groups.append([])
        member = max(
            (one for one in members if subset & one), key=lambda one: groups_within(subset ^ one)
        )
        groups[-1].append(members[member])
        subset ^= member
    return [sorted(group, key=parties.index) for group in groups]


def net_of(payments: Iterable[Debt]) -> list[Debt]:
    """Finds the fewest payments that come to the same as these."""
    return payments_by_currency(
        (name, one.currency, amount)
        for one in payments
        for name, amount in ((one.payer, -one.amount), (one.payee, one.amount))
        if name
    )
