"""The ledger of a hand, and the payments that would put it right."""

from collections.abc import Sequence

from msgspec import Struct, field

from primero._game.engine import State


class Account(Struct, frozen=True, gc=False):
    """One player's money. The last three are None while the winners are not known."""

    name: str
    paid: int
    due: int
    collected: int | None
    entitled: int | None
    net: int | None
    owed: int | None


class Transfer(Struct, frozen=True, gc=False):
    """A payment still to be made. None is the table."""

    payer: str | None = field(name="from")
    payee: str | None = field(name="to")
    amount: int


def accounts(
    state: State, collected: list[int] | None, won: list[int] | None, entitled: list[int] | None
) -> tuple[Account, ...]:
    """Builds the ledger. `won` shares the pot as paid and `entitled` as due, or each is None."""
    names, paid, due = state.setup.players, state.paid, state.due
    shown: Sequence[int | None] = collected or [None] * len(names)
    if won is None or entitled is None:
        return tuple(
            Account(*row, None, None, None) for row in zip(names, paid, due, shown, strict=True)
        )
    received = list(collected or won)
    for payer, payee, amount in state.payments:
        if payer is not None:
            received[payer] -= amount
        if payee is not None:
            received[payee] += amount
    found = []
    for seat, name in enumerate(names):
        net = received[seat] - paid[seat]
        owed = entitled[seat] - due[seat] - net
        found.append(Account(name, paid[seat], due[seat], shown[seat], entitled[seat], net, owed))
    return tuple(found)


def transfers(names: Sequence[str], owed: Sequence[int]) -> tuple[Transfer, ...]:
    """Lists payments, largest debtor to largest creditor. The table, last, makes up the sum."""
    if not any(owed):
        return ()
    parties, balances = [*names, None], [*owed, -sum(owed)]
    found = []
    while any(balances):
        debtor, creditor = balances.index(min(balances)), balances.index(max(balances))
        amount = min(-balances[debtor], balances[creditor])
        balances[debtor] += amount
        balances[creditor] -= amount
        found.append(Transfer(parties[debtor], parties[creditor], amount))
    return tuple(found)


def debt_in_words(debt: Transfer) -> str:
    return f"{debt.payer or 'the table'}'s debt of {debt.amount} to {debt.payee or 'the table'}"
