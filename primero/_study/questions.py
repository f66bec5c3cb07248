"""What a table should be asked about a disputed hand, before anyone pays."""

from msgspec.structs import replace

from primero._hands import Hand
from primero._referee import Judgement
from primero._study.other_rules import clean_under


def questioned(hand: Hand, judgement: Judgement) -> Judgement:
    """With the other rules that would clear the hand's errors."""
    if judgement.audit.verdict != "disputed":
        return judgement
    return replace(
        judgement, audit=replace(judgement.audit, clean_under=clean_under(hand, judgement))
    )
