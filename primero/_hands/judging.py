"""Puts a hand before the referee."""

from collections.abc import Sequence

from msgspec.structs import replace

from primero._engine import Finding, State
from primero._hands.hand import Hand, line_of
from primero._hands.reducer import final_state
from primero._referee import Audit, Judgement, judge


def judge_hand(
    hand: Hand, state: State | None = None, further: Sequence[Finding] = ()
) -> Judgement:
    """As far as `state`, or else whole. Each finding is given its line in the file."""
    judgement = judge(state or final_state(hand), hand.id, further)
    audit = judgement.audit
    if not (audit.findings and hand.lines):
        return judgement
    located = tuple([replace(one, line=line_of(hand, one.step)) for one in audit.findings])
    return replace(judgement, audit=replace(audit, findings=located))


def audits_of(hands: Sequence[Hand]) -> list[Audit]:
    """Stage by stage, which suits the processor's caches better than hand by hand."""
    played = [(hand, final_state(hand)) for hand in hands]
    return [judge_hand(hand, state).audit for hand, state in played]
