"""A recorded hand, and the one reducer that follows it."""

from primero._game.hands.checking import checked_hand, checked_step, each_hand, expect
from primero._game.hands.hand import (
    EveningKey,
    Hand,
    at_table,
    content_key,
    copy_number,
    evening_and_currency,
    evening_key_of,
    fingerprint,
    has_own_id,
    has_play,
    kind_of,
    line_of,
    renamed,
    rules_of,
    under_rules,
)
from primero._game.hands.judging import audits_of, carried_into, carried_out, judge_hand
from primero._game.hands.reducer import final_state, first_state, next_state, states, written_lines
