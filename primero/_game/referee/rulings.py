"""Applies the table's word to a judged hand: rulings, awards and a dead hand."""

from collections import Counter
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from primero._game.engine import State
from primero._game.english import listed
from primero._game.referee.audit import Audit, Judgement, verdict_of
from primero._game.referee.money import Account, Transfer, debt_in_words, transfers


def as_ruled(state: State, judge: Callable[[State], Judgement]) -> Judgement:
    """Judges a hand that has a ruling or an award, or is dead. `judge` knows of none of those."""
    judgement = judge(replace(state, ruled=False))
    unpaid = judge(replace(state, ruled=False, payments=())).audit
    audit = judgement.audit
    if state.dead_at and (audit.money_is_known or not state.collections or not state.gap):
        audit, unpaid = (_dead(one, state, paid) for one, paid in ((audit, True), (unpaid, False)))
        judgement = replace(judgement, pots=[], outcome=())
    payers = {_name(state, payer) for payer, _, _ in state.awards}
    forgiven = state.ruled and not (state.dead_at or state.upheld)  # Else it only gives the reason.
    # The table has answered, so a debt that it has not confirmed is a question no longer.
    none_is_kept = forgiven or not (unpaid.firm or state.upheld)
    kept = [one for one in unpaid.transfers or () if not none_is_kept and one.payer not in payers]
    set_aside = [one for one in audit.transfers or () if none_is_kept or one.payer in payers]
    owed = _owed(state, kept, none_is_kept)
    known = audit.money_is_known or bool(state.awards)
    owing = transfers(state.setup.players, owed) if known else None
    audit = replace(
        audit,
        verdict=verdict_of(state, audit.findings, owing),
        players=tuple(
            replace(one, owed=debt if known else None)
            for one, debt in zip(audit.players, owed, strict=True)
        ),
        transfers=owing,
        firm=True,
        doubt=None,
        caveats=(*audit.caveats, *_what_it_did(state, audit, set_aside, forgiven)),
    )
    return replace(judgement, audit=audit, state=state)


def _name(state: State, seat: int | None) -> str | None:
    return None if seat is None else state.name(seat)


def _dead(audit: Audit, state: State, with_payments: bool) -> Audit:
    """Gives each player's coins back. If nobody collected, they are taken to have gone back."""
    players = []
    for seat, one in enumerate(audit.players):
        net = (one.collected or 0) - one.paid if state.collections else 0
        for payer, payee, amount in state.payments if with_payments else ():
            net += amount * ((payee == seat) - (payer == seat))
        players.append(Account(one.name, one.paid, one.paid, one.collected, one.paid, net, -net))
    adds_up = not state.collections or sum(one.collected or 0 for one in players) <= state.pot
    return replace(
        audit,
        winners=(),
        proven=True,
        players=tuple(players),
        transfers=transfers(state.setup.players, [one.owed or 0 for one in players]),
        carried_out=state.setup.carried,
        deciders=(),
        firm=True,
        doubt=None,
        caveats=() if adds_up else ("More was collected than is written as paid in.",),
    )


def _owed(state: State, kept: list[Transfer], forgiven: bool) -> list[int]:
    debts = [(one.payer, one.payee, one.amount) for one in kept]
    debts += [(_name(state, payer), _name(state, payee), n) for payer, payee, n in state.awards]
    awarded = Counter[int | None]()
    for payer, _, amount in state.awards:
        awarded[payer] += amount
    for payer, payee, amount in state.payments:
        # After a ruling, a payment counts only as far as it goes to clear an award.
        clears = min(amount, awarded[payer]) if forgiven else amount
        awarded[payer] -= clears
        debts.append((_name(state, payer), _name(state, payee), -clears))
    return [
        sum(amount * ((payee == name) - (payer == name)) for payer, payee, amount in debts)
        for name in state.setup.players
    ]


def _what_it_did(
    state: State, audit: Audit, set_aside: list[Transfer], forgiven: bool
) -> Iterator[str]:
    if set_aside:
        debts = listed(map(debt_in_words, set_aside))
        yield f"{'The ruling' if forgiven else 'The award'} sets aside {debts}."
    errors = (one for one in audit.findings if one.severity == "error" and one.code != "objection")
    if forgiven and (later := next((one for one in errors if one.step > state.ruled_at), None)):
        yield (
            f"The error at step {later.step} came after the ruling at step {state.ruled_at}. Did "
            "the table mean the ruling to cover that too? If not, an `owes` line gives the debt."
        )
