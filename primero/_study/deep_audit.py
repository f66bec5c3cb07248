"""The findings that only the whole record shows, and the slips that would explain a dispute."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from primero._game.cards import HAND_SIZE, UNKNOWN, at_least
from primero._game.engine import GROUPS, Finding
from primero._game.hands import Hand, final_state, judge_hand, line_of
from primero._game.referee import Judgement, Slip, has_error, overstated
from primero._mends import HANGS_ON_CARDS, miswritten_cards, with_mends
from primero._study.fitting_deals import FittingDeals
from primero._study.formula import Budget, OutOfBudgetError
from primero_events._steps import Draw

_COST_OF_AUDITING_A_STEP = 150


def deep_judgement(hand: Hand) -> Judgement:
    budget, judgement = Budget(), judge_hand(hand)
    found: list[Slip] = []
    with suppress(OutOfBudgetError):
        if not cards_conflict(hand, judgement.audit.findings):
            judgement = judge_whole_record(hand, budget)[1]
        found.extend(slips(hand, judgement.audit.findings, budget))
    listed = tuple(found) if has_error(judgement.audit.findings) else None
    audit = replace(judgement.audit, slips=listed, complete=not budget.met)
    only_here = has_error(audit.findings) and not has_error(judge_hand(hand).audit.findings)
    return with_mends(hand, replace(judgement, audit=audit), found if only_here else None)


def cards_conflict(hand: Hand, findings: Sequence[Finding]) -> Finding | None:
    """Finds a plain finding that already shows that no deal fits the record as written."""
    for finding in findings:
        step = hand.steps[finding.step - 1]
        if finding.code == "bad-discard-count" and isinstance(step, Draw):
            if len((step.spelled_out() or [()])[0]) > HAND_SIZE:
                return finding
        elif finding.code in GROUPS["cards"]:
            return finding
    return None


def judge_whole_record(hand: Hand, budget: Budget) -> tuple[FittingDeals, Judgement]:
    """Judges with the solver a record in whose cards plain `audit` finds nothing wrong."""
    deals = FittingDeals(hand, budget)
    state = deals.final
    if not _can_be(deals):
        return deals, judge_hand(hand, state, [impossible_record(hand, budget)])
    failed = _failed_proofs(deals)
    if state.setup.rules.overstating == "allow":
        return deals, judge_hand(hand, state, [_impossible_at(hand, step) for step in failed[:1]])
    if failed:  # They are no evidence of who won.
        steps = [
            replace(step, cards=(UNKNOWN,)) if number in failed else step
            for number, step in enumerate(hand.steps, 1)
        ]
        state = final_state(replace(hand, steps=tuple(steps)))
    reported = {
        one.step for one in judge_hand(hand, state).audit.findings if one.code == "overstated"
    }
    findings = [
        overstated(state, holding.seat, claim, "the whole record rules that out")
        for holding in deals.holdings()
        for claim in holding.claims
        if claim.step not in reported
        and not _can_be(deals, deals.has_strength(holding, at_least(claim.strength)))
    ]
    return deals, judge_hand(hand, state, findings)


def _failed_proofs(deals: FittingDeals) -> list[int]:
    """Lists the steps of the bare proofs that cannot hold, and adds the rest to the formula."""
    proofs = {
        one.step: deals.has_strength(holding, one.strengths)
        for holding in deals.holdings()
        for one in holding.assertions
        if one.of_claim
    }
    failed = []
    for step, holds in sorted(proofs.items()):
        if _can_be(deals, holds):
            deals.formula.require(holds)
        else:
            failed.append(step)
    return failed


def _can_be(deals: FittingDeals, *assumptions: int) -> bool:
    """Tells whether some deal fits. Too hard a question gets a yes, so as to accuse nobody."""
    answer = deals.solve(assumptions)
    deals.formula.budget.met |= answer is None
    return answer is not False


def impossible_record(hand: Hand, budget: Budget) -> Finding:
    def no_deal_fits(steps: int) -> bool:
        try:
            return not _can_be(FittingDeals(replace(hand, steps=hand.steps[:steps]), budget))
        except OutOfBudgetError:
            return False

    return _impossible_at(hand, bisect_left(range(len(hand.steps)), True, lo=1, key=no_deal_fits))


def _impossible_at(hand: Hand, step: int) -> Finding:
    player = getattr(hand.steps[step - 1], "player", None)
    message = (
        f"No deal of one pack fits the record once it has this line of {player}'s, though each "
        "holding is possible by itself."
    )
    return Finding("impossible-record", "error", player, step, line_of(hand, step), message)


def slips(hand: Hand, findings: Sequence[Finding], budget: Budget) -> Iterator[Slip]:
    errors = {finding.code for finding in findings if finding.severity == "error"}
    if not errors or not errors <= HANGS_ON_CARDS:
        return
    size = len(hand.steps)
    for slip, mended in _one_card_changes(hand):
        budget.spend(
            _COST_OF_AUDITING_A_STEP * size * (1 + size // 100)
        )  # Long hands cost more a step.
        if has_error(judge_hand(mended).audit.findings):
            continue
        if not has_error(judge_whole_record(mended, budget)[1].audit.findings):
            yield slip


def _one_card_changes(hand: Hand) -> Iterator[tuple[Slip, Hand]]:
    for place in range(len(hand.steps)):
        for written, other, edit in miswritten_cards(hand, place):
            yield Slip(place + 1, line_of(hand, place + 1), written, other), edit.applied(hand)
