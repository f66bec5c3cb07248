"""Judges a hand in which play was missed: whether its money is known, and how its pots lie."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from msgspec.structs import replace

from primero._game.engine import Finding, Gap, Pot, State, reportable
from primero._game.english import listed
from primero._game.referee.audit import Judgement, verdict_of
from primero._game.referee.money import Account
from primero._game.referee.payout import pot_mismatch

Decide: TypeAlias = Callable[[State, list[Pot]], Judgement]
TOTALS_ARE_NEEDED = (
    "Play was missed, so the money is not known. Give all that each player put in, as in "
    "`{} put in 10`."
)


def judge_incomplete(state: State, pots: list[Pot], decide: Decide) -> Judgement:
    gap = state.gap
    assert gap
    if not _money_is_known(state, gap, pots):
        return _without_money(state, decide)
    miscounts = tuple(filter(None, _miscounts(state, gap)))
    tries = [_with_pots(state, laid, decide) for laid in _ways_to_lay(state, pots)]
    judgement = next((one for one in tries if not _wrong_payout(one)), tries[0])
    audit = judgement.audit
    findings = reportable((*audit.findings, *miscounts))
    audit = replace(
        audit,
        verdict=verdict_of(state, findings, audit.transfers),
        findings=findings,
        caveats=tuple(_assumptions(state, gap)),
    )
    return replace(judgement, audit=audit)


def joined_unmatched(pots: list[Pot]) -> list[Pot]:
    """Leaves the unmatched part in the last pot."""
    return [*pots[:-2], replace(pots[-2], amount=pots[-2].amount + pots[-1].amount, recounted=None)]


def _money_is_known(state: State, gap: Gap, pots: list[Pot]) -> bool:
    """Says whether there are totals, or a figure that shows that no coin was missed."""
    if gap.totalled or any(counted == paid_in for _, counted, paid_in in gap.counts):
        return True
    amounts = [one.amount for one in state.collections if one.amount is not None]
    contested = sum(pot.amount for pot in pots if pot.contested)
    return 0 < len(amounts) == len(state.collections) and sum(amounts) in (state.pot, contested)


def _miscounts(state: State, gap: Gap) -> Iterator[Finding | None]:
    """Checks each `Pot:` that can be: one after the totals, or after the last payment."""
    for step, counted, paid_in in gap.counts if gap.totalled else gap.counts[-1:]:
        if step > gap.last_payment:
            yield pot_mismatch(state, step, counted, state.pot)
        elif step > gap.last_total:
            yield pot_mismatch(state, step, counted, paid_in)


def _ways_to_lay(state: State, pots: list[Pot]) -> list[list[Pot]]:
    """Gives the pots with and without an unmatched part that went back, the likelier first."""
    if pots[-1].contested:
        return [pots]
    owner, all_in = pots[-1].seats[0], state.play.all_in_seats()
    if all(seat == owner or seat in all_in for seat in pots[-2].seats):
        return [pots]  # Nobody else could have won it.
    if any(state.due[seat] == sorted(state.due)[-2] for seat in all_in - {owner}):
        return [pots]  # It lies above an all-in player, and is no part of that player's pot.
    named = any(one.amount is not None for one in state.collections)
    return [pots, joined_unmatched(pots)] if named else [joined_unmatched(pots), pots]


def _with_pots(state: State, pots: list[Pot], decide: Decide) -> Judgement:
    takers = {one.seat for one in state.collections}
    beyond_reach = any(pot.contested and takers.isdisjoint(pot.seats) for pot in pots[1:])
    if takers and beyond_reach and all(one.amount is None for one in state.collections):
        # An all-in player has taken all that she could win, and no line pays the side pot.
        unpaid = decide(replace(state, collections=()), pots)
        if unpaid.outcome is None or takers <= set(unpaid.outcome[0]):
            main = [pots[0].amount // len(state.collections)] * len(state.collections)
            return replace(unpaid, state=state, taken=main)
    judgement = decide(state, pots)
    if takers and _wrong_payout(judgement):
        lenient = decide(state, _without_possible_folders(state, pots, takers))
        if not _wrong_payout(lenient):
            return replace(lenient, audit=replace(lenient.audit, proven=False))
    return judgement


def _without_possible_folders(state: State, pots: list[Pot], takers: set[int]) -> list[Pot]:
    """Leaves out those who neither showed nor collected. Under forfeits, any loser may be out."""
    shown = () if state.setup.rules.overstating == "forfeit" else state.shown
    stayed = {*takers, *shown}
    if any(pot.contested and stayed.isdisjoint(pot.seats) for pot in pots):
        return pots
    return [
        replace(pot, seats=tuple(s for s in pot.seats if s in stayed)) if pot.contested else pot
        for pot in pots
    ]


def _wrong_payout(judgement: Judgement) -> Finding | None:
    return next((one for one in judgement.audit.findings if one.code == "wrong-payout"), None)


def _without_money(state: State, decide: Decide) -> Judgement:
    """Judges only who won: the best hand must be among those who collected."""
    sharing = tuple(
        replace(one, amount=None, shared=bool(place), paid=state.paid)
        for place, one in enumerate(state.collections)
    )
    coins = tuple(max(1, paid) for paid in state.paid)  # An empty pot could go to anyone.
    bare = replace(
        state, paid=coins, due=coins, collections=tuple(replace(one, paid=coins) for one in sharing)
    )
    judgement = _with_pots(bare, [Pot(bare.pot, state.still_in())], decide)
    audit, wrong = judgement.audit, _wrong_payout(judgement)
    findings = [one for one in audit.findings if one is not wrong]
    takers = [state.name(one.seat) for one in state.collections]
    if wrong and audit.winners is not None and set(takers).isdisjoint(audit.winners):
        did = f"{listed(dict.fromkeys(takers))} collected" if takers else "The pot was carried"
        findings.append(
            replace(wrong, message=f"{did}, but {listed(audit.winners) or 'nobody'} won.")
        )
    taken = [state.pot if one.amount is None else one.amount for one in state.collections]
    named = [one for one in state.collections if one.amount is not None]
    players = tuple(
        Account(
            name,
            state.paid[seat],
            state.due[seat],
            sum(one.amount or 0 for one in named if one.seat == seat) if named else None,
            None,
            None,
            None,
        )
        for seat, name in enumerate(state.setup.players)
    )
    audit = replace(
        audit,
        verdict=verdict_of(state, findings, None),
        pot=state.pot,
        players=players,
        findings=reportable(findings),
        transfers=None,
        carried_out=None if audit.carried_out else audit.carried_out,
        caveats=(TOTALS_ARE_NEEDED.format(state.name(0)),),
    )
    pots = [replace(judgement.pots[0], amount=state.pot)]
    return replace(judgement, audit=audit, state=state, pots=pots, taken=taken)


def _assumptions(state: State, gap: Gap) -> Iterator[str]:
    written = gap.as_written or state
    untold = [seat for seat in range(len(state.paid)) if seat not in gap.totalled]
    by_lines = [
        f"{state.name(seat)} {state.paid[seat] or 'nothing'}"
        for seat in untold
        if state.paid[seat] == written.paid[seat]
    ]
    if gap.totalled and by_lines:
        yield f"With no total, these are taken to have put in what is written: {listed(by_lines)}."
    for seat in untold:
        if state.paid[seat] != written.paid[seat]:
            yield (
                f"{state.name(seat)} has no total, and is taken to have put in "
                f"{state.paid[seat]}: the rest of what was collected."
            )
    for seat, coins in gap.made_up:
        how = f"{coins} more" if coins > 0 else f"{-coins} less"
        yield f"By the total, {state.name(seat)} paid {how} than is written, and that counts."
    for finding in gap.set_aside:
        yield (
            f"The totals set aside what may be a real debt, at step {finding.step}. "
            + finding.message
        )
