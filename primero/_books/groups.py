"""The account of one group: players whom evenings or payments link, in one coin.

Debts are netted only within a group, so nobody is sent to pay a stranger.
"""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from primero._books.doubles import Doubles
from primero._books.netting import (
    MOST_PARTIES_TO_SEARCH,
    Debt,
    Party,
    fewest_payments,
    in_coin,
    in_order_of_names,
)
from primero._books.open_items import Amounts, Item, set_against, with_the_table
from primero._books.payments import Payment
from primero._books.results import EveningResult, HandDebts
from primero._game.hands import EveningKey
from primero._game.referee import Transfer
from primero_events._stream import Money


class Balance(Struct):
    """What a player is still to receive: what is `due`, plus `paid`, less `received`."""

    name: str
    currency: str | None
    due: int = 0
    paid: int = 0
    received: int = 0
    balance: int = 0


class Entry(Struct, frozen=True):
    """A line of a player's statement."""

    date: datetime.date | None
    what: str
    currency: str | None
    amount: int
    balance: int


class GroupAccount:
    """A group's items, its payments, and what is left to pay. `doubles` do not count."""

    def __init__(
        self,
        evenings: list[EveningResult],
        payments: list[Payment],
        currency: str | None,
        money: Money | None,
    ) -> None:
        self.currency, self._money = currency, money
        # By id within a day, so that the order in which they were logged decides nothing.
        self._evenings = sorted(evenings, key=lambda one: (one.day, one.evening.id))
        self.undeclared = [
            one for one in evenings if not (one.money or money or one.money_is_mixed)
        ]
        self._dues = {one.evening: list(self._items_in(one)) for one in self._evenings}
        self.doubles = self._entered_twice(payments) if payments else []
        self._payments = [payment for payment in payments if payment not in self.doubles]
        names = [player.name for evening in evenings for player in evening.players]
        names += [name for payment in payments for name in (payment.payer, payment.payee) if name]
        self.balances = {name: Balance(name, currency) for name in dict.fromkeys(names)}
        self._add_up()

    def _with_counters(self, evening: EveningResult) -> bool:
        return (evening.money or self._money) == "counters"

    def _items_in(self, evening: EveningResult) -> Iterator[tuple[str | None, Amounts]]:
        if evening.money_is_mixed:
            return
        if self._with_counters(evening):
            yield None, with_the_table({player.name: player.result for player in evening.players})
        else:
            yield from ((debts.hand, _amounts(debts.lines)) for debts in evening.debts)

    def _due_of(self, evening: EveningResult) -> Amounts:
        return _sum(dues for _, dues in self._dues[evening.evening])

    def _entered_twice(self, payments: list[Payment]) -> list[Payment]:
        dues, in_hands = defaultdict(list), defaultdict(list)
        for evening in self._evenings:
            for _, amounts in self._dues[evening.evening]:
                for party, due in amounts.items():
                    dues[party].append((evening.day, due))
            for line in () if evening.money == "counters" else evening.paid_in_hands:
                in_hands[line.payer].append((evening.day, line))
        doubles = Doubles(payments, dues, in_hands).found()
        if doubles and self.undeclared:  # With counters, more was owed.
            if_counters = GroupAccount(self._evenings, payments, self.currency, "counters")
            return [one for one in doubles if one in if_counters.doubles]
        return doubles

    def _add_up(self) -> None:
        for name, due in _sum(map(self._due_of, self._evenings)).items():
            if name:
                self.balances[name].due = due
        for payment in self._payments:
            if payment.payer:
                self.balances[payment.payer].paid += payment.amount
            if payment.payee:
                self.balances[payment.payee].received += payment.amount
        for row in self.balances.values():
            row.balance = row.due + row.paid - row.received

    @cached_property
    def _items(self) -> dict[EveningKey, list[Item]]:
        items = {
            evening.evening: [
                Item(evening, hand, dict(dues)) for hand, dues in self._dues[evening.evening]
            ]
            for evening in self._evenings
        }
        set_against(list(chain(*items.values())), self._payments)
        return items

    @property
    def items(self) -> Iterator[Item]:
        return chain(*self._items.values())

    def items_of(self, evening: EveningResult) -> list[Item]:
        return self._items.get(evening.evening, [])

    def paid_on(self, evening: EveningResult) -> list[Payment]:
        """Lists the payments that were made for an evening or its hands, or set against it."""
        names = evening.evening.id, *(debts.hand for debts in evening.debts)
        paid = {payment for name in names for payment in self._paid_for.get(name, ())}
        paid.update(payment for item in self.items_of(evening) for payment in item.payments)
        return sorted(paid, key=lambda payment: payment.order)

    @cached_property
    def to_pay(self) -> list[Debt]:
        if self.undeclared:  # Its payments may be of winnings, so none is asked back.
            even = (item.left for item in self.items if not item.excess())
            return self._in_coin(fewest_payments(_players(_sum(even))))
        balances = self._without_what_went_to_questions()
        search = in_order_of_names if self._began_as_a_long_list(balances) else fewest_payments
        return self._in_coin(search(balances))

    def _without_what_went_to_questions(self) -> dict[str, int]:
        """Gives the balances, less what was paid for a debt now in question: that may yet stand."""
        balances = {name: row.balance for name, row in self.balances.items()}
        questions = [question for evening in self._evenings for question in evening.questions]
        if not (questions and self._payments):
            return balances
        beyond_debts = Counter({name: row.paid for name, row in self.balances.items()})
        for _, dues in chain(*self._dues.values()):
            beyond_debts.update({name: min(0, due) for name, due in _players(dues).items()})
        for question in questions:
            for line in in_order_of_names(question.figures):
                payer, payee = line.payer or "", line.payee or ""
                for_it = (one for one in self._payments if one.pays_for == question.hand)
                paid = max(beyond_debts[payer], sum(p.amount for p in for_it if p.payer == payer))
                held = min(line.amount, paid, balances.get(payer, 0), -balances.get(payee, 0))
                if held > 0:
                    balances[payer], balances[payee] = (
                        balances[payer] - held,
                        balances[payee] + held,
                    )
                    beyond_debts[payer] -= held
        return balances

    def _began_as_a_long_list(self, balances: Mapping[str, int]) -> bool:
        """Says whether the last payments came from a list too long to search, which must stand."""
        before = with_the_table(balances)
        for count in range(1, min(len(self._payments), len(self.balances)) + 1):
            before = _sum([before, _amounts([self._payments[-count]])])
            if len(before) > MOST_PARTIES_TO_SEARCH:
                lines = in_order_of_names(_players(before))
                return all(
                    Transfer(one.payer, one.payee, one.amount) in lines
                    for one in self._payments[-count:]
                )
        return False

    def _in_coin(self, lines: Iterable[Transfer]) -> list[Debt]:
        return [in_coin(line, self.currency) for line in lines]

    def lines_for(self, evening: EveningResult) -> tuple[list[Debt], bool]:
        """Gives the payments that would close an evening, and whether they are the ledger's."""
        left = _sum(item.left for item in self.items_of(evening))
        if not sum(left.values()):
            return self._in_coin(fewest_payments(_players(left))), False
        players = {player.name for player in evening.players}
        return [line for line in self.to_pay if players & {line.payer, line.payee}], True

    def lessened_debts(self) -> Iterator[tuple[str, list[Debt]]]:
        """Yields each hand whose debts are no longer as its audit has them, with what is left."""
        unclaimed = {(line.payer, line.payee): line.amount for line in self.to_pay}
        for evening in self._evenings if self._payments else ():
            items = self._items[evening.evening]
            if self._with_counters(evening) and items:
                left = self._left_in_the_results(items[0])
            else:
                left = [
                    self._left_of(item, debts, unclaimed)
                    for item, debts in zip(items, evening.debts, strict=False)
                ]
            for debts, lines in zip(evening.debts, left, strict=False):
                if tuple(lines) != debts.lines:
                    yield debts.hand, self._in_coin(lines)

    def _less_own_payments(self, debts: HandDebts) -> list[Transfer]:
        paid = Counter[tuple[Party, Party]]()
        for payment in self._paid_for.get(debts.hand, ()):
            paid[payment.payer, payment.payee] += payment.amount
        lines = (
            replace(line, amount=line.amount - paid[line.payer, line.payee]) for line in debts.lines
        )
        return [line for line in lines if line.amount > 0]

    @cached_property
    def _paid_for(self) -> dict[str | None, list[Payment]]:
        found = defaultdict(list)
        for payment in self._payments:
            found[payment.pays_for].append(payment)
        return found

    def _left_of(
        self, item: Item, debts: HandDebts, unclaimed: dict[tuple[Party, Party], int]
    ) -> list[Transfer]:
        """Gives a hand's open debts. Without pairs, they are its debtors' lines in the ledger."""
        if _amounts(own := self._less_own_payments(debts)) == item.left:
            return own
        if not item.excess():
            return fewest_payments(_players(item.left))
        left, lines = Counter(item.left), []
        for (payer, payee), amount in unclaimed.items():
            if (part := min(amount, -left[payer])) > 0:
                left[payer] += part
                unclaimed[payer, payee] -= part
                lines.append(Transfer(payer, payee, part))
        return lines

    def _left_in_the_results(self, item: Item) -> list[list[Transfer]]:
        """Gives each hand's open debts, where they are part of an evening with counters.

        Once someone has paid or been paid for the evening, he owes no more than is left of it, and
        is owed no more.
        """
        evening, dues = item.evening, self._due_of(item.evening)
        is_closed = bool(dues) and not item.left
        parties = [None, *(player.name for player in evening.players)]
        left = {
            party: item.left.get(party, 0)
            for party in parties
            if is_closed or item.left.get(party, 0) != dues.get(party, 0)
        }
        found: list[list[Transfer]] = []
        for debts in reversed(evening.debts):  # What was paid has gone to the oldest.
            found.append([])
            for line in self._less_own_payments(debts):
                owes, is_owed = (
                    -left.get(line.payer, -line.amount),
                    left.get(line.payee, line.amount),
                )
                if (amount := min(line.amount, owes, is_owed)) > 0:
                    found[-1].append(replace(line, amount=amount))
                    for party in left.keys() & {line.payer, line.payee}:
                        left[party] += amount if party == line.payer else -amount
        return found[::-1]

    def lines_of(self, player: str) -> Iterator[Entry]:
        """Yields the lines of a player's statement, without their running balance."""
        for evening in self._evenings:
            if any(one.name == player for one in evening.players):
                due = self._due_of(evening).get(player, 0)
                yield Entry(
                    evening.evening.date, evening.evening.id or "The evening", self.currency, due, 0
                )
        for made in self._payments:
            if player == made.payer:
                yield Entry(
                    made.date, f"Paid {made.payee or 'the table'}", self.currency, made.amount, 0
                )
            elif player == made.payee:
                yield Entry(
                    made.date, f"From {made.payer or 'the table'}", self.currency, -made.amount, 0
                )


def accounts_by_group(
    evenings: Sequence[EveningResult], payments: Sequence[Payment], money: Money | None
) -> Iterator[GroupAccount]:
    """Yields the groups' accounts, by coin and then by their first name."""
    links = [(one.currency, [player.name for player in one.players]) for one in evenings]
    links += [(one.currency, list(filter(None, (one.payer, one.payee)))) for one in payments]
    groups: dict[tuple[str | None, str], frozenset[str]] = {}
    for currency, names in links:
        known = {groups.get((currency, name), frozenset((name,))) for name in names}
        if len(known) > 1 or (currency, names[0]) not in groups:
            group = frozenset[str]().union(*known)
            groups |= {(currency, name): group for name in group}
    everything: list[EveningResult | Payment] = [*evenings, *payments]
    first_names = {group: min(group) for group in set(groups.values())}
    members: dict[tuple[str, str], list[EveningResult | Payment]] = defaultdict(list)
    for (currency, names), record in zip(links, everything, strict=True):
        members[currency or "", first_names[groups[currency, names[0]]]].append(record)
    for (currency, _), records in sorted(members.items()):
        own = [one for one in records if isinstance(one, EveningResult)]
        yield GroupAccount(
            own, [one for one in records if isinstance(one, Payment)], currency or None, money
        )


def _amounts(lines: Iterable[Transfer]) -> Amounts:
    """Gives what each party would receive by these lines."""
    return _sum({line.payer: -line.amount, line.payee: line.amount} for line in lines)


def _sum(parts: Iterable[Amounts]) -> Amounts:
    total: Amounts = {}
    for part in parts:
        for party, amount in part.items():
            total[party] = total.get(party, 0) + amount
    return {party: amount for party, amount in total.items() if amount}


def _players(amounts: Amounts) -> dict[str, int]:
    return {party: amount for party, amount in amounts.items() if party}
