"""A recorded hand, and the one reducer that follows it."""

from primero._hands.hand import (
    Hand,
    content_key,
    fingerprint,
    has_play,
    header_id,
    line_of,
    renamed,
    rules_of,
)
from primero._hands.judging import judge_hand
from primero._hands.reducer import apply, final_state, start, states
from primero._rules import CHOICES, PRESETS, RULE_NAMES

__all__ = [
    "CHOICES",
    "PRESETS",
    "RULE_NAMES",
    "Hand",
    "apply",
    "content_key",
    "final_state",
    "fingerprint",
    "has_play",
    "header_id",
    "judge_hand",
    "line_of",
    "renamed",
    "rules_of",
    "start",
    "states",
]
