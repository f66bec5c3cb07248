"""The referee: a pure function from a state to its findings, winners, money and verdict."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from primero._game.engine import Finding, Pot, State, reportable
from primero._game.knowledge import Holding, Possible, unknown
from primero._game.referee import winners
from primero._game.referee.audit import OBJECTED, Audit, Judgement, verdict_of
from primero._game.referee.firmness import why_not_firm, with_contradiction
from primero._game.referee.holding_rules import review_holding
from primero._game.referee.incomplete import joined_unmatched, judge_incomplete
from primero._game.referee.money import Account, accounts, transfers
from primero._game.referee.payout import Outcome, Payout, read_payout, shares, wrong_payout
from primero._game.referee.rulings import as_ruled

_NOTHING_KNOWN = (unknown(0),)


def judge(state: State, hand_id: str = "", further: Sequence[Finding] = ()) -> Judgement:
    """Judges the record as if it stopped at `state`. `further` adds findings from elsewhere."""
    if state.ruled or state.awards or state.dead_at or state.upheld:
        judgement = as_ruled(state, partial(_with_firmness, hand_id=hand_id, further=further))
    else:
        judgement = _with_firmness(state, hand_id, further)
    audit = judgement.audit
    if state.objection_is_open and audit.transfers and audit.firm:
        return replace(judgement, audit=replace(audit, firm=False, doubt=OBJECTED))
    return judgement


def _with_firmness(state: State, hand_id: str, further: Sequence[Finding]) -> Judgement:
    judgement = _judge(state, hand_id, further)
    if judgement.audit.transfers and (doubt := why_not_firm(judgement, _judge)):
        return replace(judgement, audit=replace(judgement.audit, firm=False, doubt=doubt))
    if (against := state.contradiction) and against.by_the_lines.step == state.step:
        as_written = replace(against.by_the_lines, payments=state.payments, ruled=False)
        by_the_lines = _with_firmness(as_written, hand_id, further).audit
        return with_contradiction(judgement, by_the_lines, against.in_words)
    return judgement


def _judge(state: State, hand_id: str = "", further: Sequence[Finding] = ()) -> Judgement:
    findings = [*state.findings, *state.play.closing_findings(state), *further]
    reviewed = [
        (holding, review_holding(state, holding, findings))
        for holding in state.whereabouts.past + state.whereabouts.holdings
        if holding.claims or holding.assertions or holding.utterances
    ]
    pots = state.play.pots(state, state.paid)
    if state.setup.rules.overstating == "forfeit":
        pots = _without_forfeits(state, pots, findings)
    if state.gap:
        return judge_incomplete(state, pots, partial(_decide, hand_id, reviewed, findings))
    return _decide(hand_id, reviewed, findings, state, pots)


def _decide(
    hand_id: str,
    reviewed: list[tuple[Holding, Possible]],
    findings: list[Finding],
    state: State,
    pots: list[Pot],
) -> Judgement:
    """Finds who wins these pots, and with that the money and the verdict."""
    unfinished, findings = state.play.unfinished(state), list(findings)
    outcome, proven, payout, deciders, hands = None, False, None, [], {}
    if not unfinished:
        hands = _contenders(state, pots, reviewed)
        outcome, proven, payout = _showdown(state, pots, hands, findings)
        deciders = [] if outcome else winners.deciders(pots, hands, state.setup.showdown)
    reported = reportable(findings) if findings else ()
    players = _accounts(state, pots, outcome, payout)
    names = state.setup.players
    owing = None if outcome is None else transfers(names, [one.owed or 0 for one in players])
    audit = Audit(
        hand_id,
        verdict_of(state, reported, owing),
        state.pot,
        None if outcome is None else _winners(state, pots, outcome),
        proven,
        players,
        reported,
        owing,
        state.setup.carried,
        _carried_out(state, pots, outcome, payout, hands),
        deciders=tuple(map(state.name, deciders)),
        partial=state.gap is not None,
        firm=True,
    )
    return Judgement(audit, state, pots, outcome, payout.taken if payout else [], reviewed)


def _without_forfeits(state: State, pots: list[Pot], findings: list[Finding]) -> list[Pot]:
    out = {one.player for one in findings if one.code == "overstated"}
    return [
        replace(pot, seats=tuple(s for s in pot.seats if state.name(s) not in out) or pot.seats)
        for pot in pots
    ]


def _contenders(
    state: State, pots: list[Pot], reviewed: list[tuple[Holding, Possible]]
) -> dict[int, Possible]:
    """The main pot has every contender, and a lone one needs no cards."""
    if len(pots[0].seats) == 1:
        return {}
    holdings = state.whereabouts.holdings
    known = {one.seat: possible for one, possible in reviewed if one is holdings[one.seat]}
    hands, unseen = {}, None
    for seat in pots[0].seats:
        holding = holdings[seat]
        if seat in known:
            hands[seat] = known[seat]
        elif holding.ever_held or holding.layouts != _NOTHING_KNOWN:
            hands[seat] = state.possible(holding)
        else:  # Players of whom nothing is known all have the same possible hands.
            hands[seat] = unseen = unseen or state.possible(holding)
    return hands


def _showdown(
    state: State, pots: list[Pot], hands: dict[int, Possible], findings: list[Finding]
) -> tuple[Outcome | None, bool, Payout | None]:
    policy = state.setup.showdown
    if state.no_winner:
        outcome: Outcome | None = tuple(() if pot.contested else pot.seats for pot in pots)
    else:
        outcome = winners.proven_outcome(pots, hands, policy)
    proven = outcome is not None
    if not (state.collections or state.carried_at):
        return outcome, proven, None
    payout = read_payout(state, pots)
    if outcome is None and not payout.favoured.isdisjoint(hands):
        outcome = winners.favoured_outcome(payout, hands, policy)
    if outcome is None:
        ranges = {seat: possible.range() for seat, possible in hands.items()}
        candidates = winners.every_outcome(pots, ranges, policy)
    else:
        candidates = [outcome]
    for candidate in candidates:
        if right := payout.correct_for(candidate):
            nobody_won = state.carried_at and not all(candidate)  # Doubt favours the table.
            return candidate if nobody_won else outcome, proven, right
    payout = payout if outcome is None else payout.given(outcome)
    findings.append(wrong_payout(payout, candidates))
    return outcome, proven, payout


def _carried_out(
    state: State,
    pots: list[Pot],
    outcome: Outcome | None,
    payout: Payout | None,
    hands: dict[int, Possible],
) -> int | None:
    policy = state.setup.showdown
    if not (state.carried_at or policy.may_find_no_winner):
        return 0
    left = max(0, state.pot - sum(payout.collected if payout else ()))
    if state.carried_at or not left:
        return left
    if outcome is not None:
        unwon = sum(pot.amount for pot, won in zip(pots, outcome, strict=True) if not won)
        return min(left, unwon)
    if not hands:  # The hand is unfinished.
        return None
    ranges = {seat: possible.range() for seat, possible in hands.items()}
    return 0 if all(map(all, winners.every_outcome(pots, ranges, policy))) else None


def _winners(state: State, pots: list[Pot], outcome: Outcome) -> tuple[str, ...]:
    if len(outcome) == 1 == len(outcome[0]):
        return (state.name(outcome[0][0]),)
    seats = {seat for pot, won in zip(pots, outcome, strict=True) if pot.contested for seat in won}
    return tuple([state.setup.players[seat] for seat in sorted(seats)])


def _accounts(
    state: State, pots: list[Pot], outcome: Outcome | None, payout: Payout | None
) -> tuple[Account, ...]:
    collected = payout.collected if payout else None
    if outcome is None:
        return accounts(state, collected, None, None)
    joined = payout is None or payout.joined
    entitled = won = shares(pots, outcome, len(state.paid), joined)
    if state.due != state.paid:
        as_due = state.play.pots(state, state.due)
        as_due = joined_unmatched(as_due) if len(as_due) > len(pots) else as_due
        entitled = shares(as_due, outcome, len(state.paid), joined)
    return accounts(state, collected, won, entitled)
