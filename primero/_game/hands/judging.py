"""Puts a hand before the referee, and finds the coins that it leaves for the next."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from primero._game.cards import showdown_for
from primero._game.engine import Finding, State
from primero._game.hands.hand import Hand, evening_and_currency, line_of
from primero._game.hands.reducer import final_state
from primero._game.referee import Audit, Judgement, judge
from primero._game.rules import parse_rules
from primero_events import Carry, DeadHand, Header, Redeal

_CARRYING = frozenset((Carry, Redeal, DeadHand))


def judge_hand(
    hand: Hand, state: State | None = None, further: Sequence[Finding] = ()
) -> Judgement:
    """Judges a hand as far as `state`, or else whole. Each finding gets its line in the file."""
    judgement = judge(state or final_state(hand), hand.id, further)
    audit = judgement.audit
    if not (audit.findings and hand.lines):
        return judgement
    located = tuple([replace(one, line=line_of(hand, one.step)) for one in audit.findings])
    return replace(judgement, audit=replace(audit, findings=located))


def audits_of(hands: Sequence[Hand]) -> list[Audit]:
    """Audits many hands stage by stage, which is quicker than hand by hand."""
    played = [(hand, final_state(hand)) for hand in hands]
    return [judge_hand(hand, state).audit for hand, state in played]


def carried_out(hand: Hand) -> int | None:
    """Gives the coins that a hand leaves on the table, without an audit if none is needed."""
    may_carry = _may_find_no_winner(hand.header.rules) or not _CARRYING.isdisjoint(
        map(type, hand.steps)
    )
    return judge_hand(hand).audit.carried_out if may_carry else 0


@lru_cache(maxsize=64)
def _may_find_no_winner(rules: str) -> bool:
    return showdown_for(parse_rules(rules)).may_find_no_winner


def carried_into(header: Header, before: Hand | None) -> int:
    """What a hand with no `Carried:` takes over from the one before it."""
    if before is None or not (coins := carried_out(before)):
        return 0
    return coins if evening_and_currency(before.header) == evening_and_currency(header) else 0
