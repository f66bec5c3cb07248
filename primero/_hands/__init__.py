"""A recorded hand, and the one reducer that follows it."""

from primero._hands.checking import checked_hand, checked_step
from primero._hands.hand import (
    EveningKey,
    Hand,
    at_table,
    content_key,
    evening_and_currency,
    evening_key_of,
    fingerprint,
    has_own_id,
    has_play,
    line_of,
    renamed,
    rules_of,
)
from primero._hands.judging import audits_of, carried_into, carried_out, judge_hand
from primero._hands.reducer import final_state, first_state, next_state, states
from primero._hands.running_on import next_hand_at

__all__ = [
    "EveningKey",
    "Hand",
    "at_table",
    "audits_of",
    "carried_into",
    "carried_out",
    "checked_hand",
    "checked_step",
    "content_key",
    "evening_and_currency",
    "evening_key_of",
    "final_state",
    "fingerprint",
    "first_state",
    "has_own_id",
    "has_play",
    "judge_hand",
    "line_of",
    "next_hand_at",
    "next_state",
    "renamed",
    "rules_of",
    "states",
]
