"""Nets what is owed over many hands into few payments."""

from collections import defaultdict

from primero._referee import Transfer, transfers


class Payment(Transfer, frozen=True):
    currency: str | None


def few_payments(debts: list[tuple[str, str | None, int]]) -> list[Payment]:
    """From (player, currency, owed): exact opposites pair off, then the largest debts go first."""
    by_currency: dict[str | None, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for player, currency, owed in sorted(debts, key=lambda debt: (debt[1] or "", debt[0])):
        by_currency[currency][player] += owed
    payments = []
    for currency, balances in by_currency.items():
        for debtor in balances:
            creditor = next(
                (n for n, owed in balances.items() if owed == -balances[debtor] > 0), None
            )
            if creditor is not None:
                payments.append(Payment(debtor, creditor, balances[creditor], currency))
                balances[debtor] = balances[creditor] = 0
        rest = transfers(list(balances), list(balances.values()))
        payments += [Payment(one.payer, one.payee, one.amount, currency) for one in rest]
    return payments
