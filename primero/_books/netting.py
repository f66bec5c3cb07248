"""Nets balances into the fewest payments."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import compress
from operator import not_
from typing import TypeAlias

from primero._game.english import coins, listed
from primero._game.referee import Transfer
from primero_events import Pay
from primero_events._steps import MAX_AMOUNT

MOST_PARTIES_TO_SEARCH = 16
_BITS_OF_AN_AMOUNT = 80
Party: TypeAlias = str | None  # None is the table.


class Debt(Transfer, frozen=True):
    """What one player is asked to pay another, in a coin."""

    currency: str | None


def in_coin(line: Transfer, currency: str | None) -> Debt:
    return Debt(line.payer, line.payee, line.amount, currency)


def fewest_payments(balances: Mapping[str, int]) -> list[Transfer]:
    """Finds the fewest payments that square these balances. The table makes up the sum.

    Paying one line in full leaves the others as they were. That holds because of all the shortest
    lists this is the first, in an order that looks only at the lines: by payer, then by payee.
    """
    parties = _with_the_table(balances)
    if len(parties) > MOST_PARTIES_TO_SEARCH:
        return in_order_of_names(balances)
    places = {name: place for place, (name, _) in enumerate(parties)}
    lines = [line for group in _most_groups(parties) for line in _paired_off(group)]
    return sorted(lines, key=lambda line: (places[line.payer], places[line.payee]))


def in_order_of_names(balances: Mapping[str, int]) -> list[Transfer]:
    """Squares the balances without a search. No paid line changes the others of this list."""
    return _paired_off(_with_the_table(balances))


def _with_the_table(balances: Mapping[str, int]) -> list[tuple[Party, int]]:
    everyone = [*sorted(balances.items()), (None, -sum(balances.values()))]
    return [(name, balance) for name, balance in everyone if balance]


def _paired_off(parties: Sequence[tuple[Party, int]]) -> list[Transfer]:
    """Has the first who owes pay the first who is owed, and so on."""
    creditors = deque((name, balance) for name, balance in parties if balance > 0)
    lines = []
    for payer, balance in parties:
        while balance < 0:
            payee, owed = creditors.popleft()
            lines.append(Transfer(payer, payee, min(owed, -balance)))
            balance += owed
            if balance > 0:
                creditors.appendleft((payee, balance))
    return lines


def payments_by_currency(balances: Iterable[tuple[str, str | None, int]]) -> list[Debt]:
    """Finds the payments that square these (player, currency, balance) entries."""
    by_currency: dict[str | None, Counter[str]] = defaultdict(Counter)
    for player, currency, balance in sorted(balances, key=lambda one: (one[1] or "", one[0])):
        by_currency[currency][player] += balance
    return [
        in_coin(one, currency)
        for currency, own in by_currency.items()
        for one in fewest_payments(own)
    ]


def _most_groups(parties: list[tuple[Party, int]]) -> list[list[tuple[Party, int]]]:
    """Splits the parties into the most groups that cancel, since each saves a payment.

    A subset is a bit mask.
    """
    sums, places = [0], {name: place for place, (name, _) in enumerate(parties)}
    for _, balance in parties:
        sums += [total + balance for total in sums]
    smallest: list[int] = []  # The subsets that cancel, and hold no other that does.
    for subset in compress(range(1, len(sums)), map(not_, sums[1:])):
        if not any(part & subset == part for part in smallest):
            smallest.append(subset)

    def members(subset: int) -> list[tuple[Party, int]]:
        return [party for place, party in enumerate(parties) if subset >> place & 1]

    @cache
    def earliness(group: int) -> int:
        """Writes a group's lines as one number, in which the first pair of names counts most."""
        lines = _paired_off(members(group))
        pairs = (
            (len(parties) - places[line.payer]) * len(parties) - places[line.payee]
            for line in lines
        )
        return sum(
            line.amount << _BITS_OF_AN_AMOUNT * pair
            for line, pair in zip(lines, pairs, strict=True)
        )

    @cache
    def best(subset: int) -> tuple[int, int, tuple[int, ...]]:
        options = [(0, 0, tuple[int, ...]())]
        for group in smallest:
            if group & subset == group and group & subset & -subset:
                count, early, groups = best(subset ^ group)
                options.append((count + 1, early + earliness(group), (group, *groups)))
        return max(options)

    return list(map(members, best(len(sums) - 1)[2]))


def net_of(payments: Iterable[Debt]) -> list[Debt]:
    """Finds the fewest payments that come to the same as these."""
    return payments_by_currency(
        (name, one.currency, amount)
        for one in payments
        for name, amount in ((one.payer, -one.amount), (one.payee, one.amount))
        if name
    )


def pays_lines(debts: Iterable[Transfer]) -> list[Pay]:
    return [
        Pay(one.payer, one.payee, min(MAX_AMOUNT, one.amount - paid))
        for one in debts
        for paid in range(0, one.amount, MAX_AMOUNT)
    ]


def would_owe(debts: Iterable[Transfer], currency: str | None) -> str:
    return listed(
        f"{one.payer or 'the table'} would owe {one.payee or 'the table'} "
        f"{coins(one.amount, currency)}"
        for one in debts
    )
