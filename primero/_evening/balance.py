"""What each player has gained or lost over several hands."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from primero._evening.netting import Payment, few_payments
from primero._referee import Audit


class Balance(Struct, frozen=True):
    """A hand whose winners are not known adds nothing."""

    player: str
    currency: str | None
    net: int
    owed: int


def balances(audits: Iterable[tuple[str | None, Audit]]) -> list[Balance]:
    """From each hand's currency and audit. By currency, and then the greatest gain first."""
    nets, debts = Counter[tuple[str, str | None]](), Counter[tuple[str, str | None]]()
    for currency, audit in audits:
        for account in audit.players:
            nets[account.name, currency] += account.net or 0
            debts[account.name, currency] += account.owed or 0
    found = [Balance(*party, net, debts[party]) for party, net in nets.items()]
    return sorted(found, key=lambda one: (one.currency or "", -one.net))


def corrections_of(balances: Iterable[Balance]) -> list[Payment]:
    return few_payments([(one.player, one.currency, one.owed) for one in balances])
