"""The coins that one hand leaves on the table for the next."""

from functools import lru_cache

from primero._cards import showdown_for
from primero._hands.hand import Hand, evening_and_currency
from primero._hands.judging import judge_hand
from primero._rules import parse_rules
from primero_events import Carry, Header, Redeal

_CARRYING = frozenset((Carry, Redeal))


def carried_out(hand: Hand) -> int | None:
    """As its audit has it, but most hands need none to tell."""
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
