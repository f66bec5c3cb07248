"""The moves on offer, against the simulator on one side and the referee on the other."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import primero
from primero._game.engine.findings import GROUPS
from primero._game.forms.registry import VERBS
from primero._game.hands.reducer import next_state, states
from primero._game.referee.referee import judge
from primero_events import Bid, Collect, Raise, Show
from primero_events._steps import Draw
from support.effort import examples
from support.hands import any_hiding, any_rules, dealt, garbled_hands, hand, seeds

BID = "Anna bids 5 on numerus 40"
FORCED = f"{BID} / Bruno passes 1 / Carla passes 2"
NO_MOVES = ("deal", "state", "declare", "withdraw", "all-refuse", "carry")
EVENTS = {event.kind: event for event in VERBS}
TURNS_AND_MONEY = {
    *GROUPS["turns"],
    *GROUPS["money"],
    "bad-discard-count",
    "claim-too-low",
    "claim-missing",
}


def offered(lines, rules="default"):
    state = primero.fold(hand(lines, rules))
    return " | ".join(
        f"{m.player} {m.kind} {m.least} {m.most}".removesuffix(" 0 0") for m in primero.moves(state)
    )


@pytest.mark.parametrize(
    ("lines", "rules", "expected"),
    [
        ("", "limit=4", "Anna pass 1 2 | Anna bid 1 4 | Anna fold | Bruno fold | Carla fold"),
        (f"{BID} / Bruno passes", "default", "Carla pass 2 2 | Carla stake 5 5 | Anna fold | Bruno fold"),
        (f"{BID} / Bruno passes", "friendly", "Carla pass 1 2 | Carla stake 5 5 | Carla fold | Anna fold | Bruno fold"),
        (f"{BID} / Bruno stakes", "default", "Carla pass 1 2 | Carla stake 5 5 | Carla fold | Bruno bid 1 None | Anna fold | Bruno fold"),
        (FORCED, "default", "Carla forced-stake 5 5 | Anna prove | Anna fold | Bruno fold"),
        (f"{FORCED} / Carla stakes / Bruno folds", "default", "Anna prove | Carla bid 1 None | Anna show | Carla show | Anna collect 10 10 | Carla collect 10 10 | Anna fold | Carla fold"),
        ("Anna bids 5 on chorus 84 / Carla folds / Bruno stakes / Anna shows chorus 84", "default", "Bruno show | Anna collect 10 10 | Anna fold | Bruno fold"),
        (f"{BID} / Bruno stakes / Carla passes / Anna collects", "default", ""),
        ("Anna bets 5 / Carla folds", "play=rounds, limit=9", "Bruno call 5 5 | Bruno raise 1 9 | Bruno exchange 0 4 | Bruno knock | Bruno fold | Anna check | Anna bet 1 9 | Anna exchange 0 4 | Anna knock | Anna fold"),
        ("Anna bets 5 / Bruno folds / Carla folds", "vada", "Bruno forced-call 5 5 | Carla forced-call 5 5"),
        ("Anna knocks / Carla folds / Anna bets 5", "vada, limit=9", "Bruno call 5 5 | Bruno raise 1 9 | Bruno refuse | Bruno exchange 0 4 | Bruno knock | Bruno fold | Anna check | Anna bet 1 9 | Anna exchange | Anna fold"),
        ("Anna bets 5 / Bruno calls / Carla calls 2, all in / Carla shows chorus 84 / Bruno shows numerus / Anna shows primero / Carla collects 6", "play=rounds", "Anna collect 6 6"),
    ],
)  # fmt: skip
def test_what_is_on_offer(lines, rules, expected):
    assert offered(lines, rules) == expected


def test_a_bid_gives_the_claim_to_beat_and_whether_it_is_open(cli):
    frames = cli("replay", "sample", "--json", "--no-odds").rows
    bids = {
        frame["step"]: move for frame in frames for move in frame["moves"] if move["kind"] == "bid"
    }
    assert bids[0] == {"player": "Bernardo", "kind": "bid", "least": 1, "most": None}
    assert bids[14]["claim"] == {"type": "numerus", "points": 29}
    assert (bids[21]["player"], bids[21]["open"]) == ("Alberto", True)


def size_of(step, before, after):
    """In the measure of a move's bounds."""
    if isinstance(step, Draw):
        return len(step.spelled_out()[1])
    if isinstance(step, Raise):
        return max(after.due) - max(before.due)
    return step.amount if isinstance(step, Collect) else max(0, after.pot - before.pot)


@settings(max_examples=examples(250))
@given(seeds, any_rules, any_hiding)
def test_every_legal_step_is_on_offer(seed, rules, cards):
    seen, truth = dealt(seed, rules, cards), dealt(seed, rules)
    true_steps = (step for step in truth.steps if step.kind not in NO_MOVES)
    for (before, after), step in zip(pairwise(states(seen)), seen.steps, strict=True):
        if step.kind in NO_MOVES:
            continue
        size, offers = size_of(next(true_steps), before, after), primero.moves(before)
        if isinstance(step, Collect) and before.collections and not offers:
            assert step.amount == judge(before).pots[-1].amount  # It can go back with no line.
            continue
        assert before.to_act in (None, offers[0].player)
        (move,) = [one for one in offers if (one.player, one.kind) == (step.player, step.kind)]
        if isinstance(step, Collect) and size < move.least:  # Its own unmatched bet needs no line.
            unmatched = judge(before).pots[-1]
            assert (unmatched.contested, unmatched.amount) == (False, move.least - size)
            continue
        assert size <= (size if move.most is None else move.most)
        assert size >= move.least or step.all_in
    assert primero.moves(after) == ()


def steps_at_the_bounds(move):
    event = EVENTS[move.kind]
    for size in {move.least, 999 if move.most is None else move.most}:
        if issubclass(event, Draw):
            yield event(move.player, count=size)
        elif event is Bid and not move.open:
            claim = (move.claim.type, move.claim.points + 1) if move.claim else ("numerus", 1)
            yield Bid(move.player, size, *claim)
        elif event is Show:
            yield Show(move.player, cards=("??",))
        else:
            yield (
                event(move.player, size)
                if "amount" in event.__struct_fields__
                else event(move.player)
            )


def codes(state):
    return {
        (one.code, one.step, one.player)
        for one in judge(state).audit.findings
        if one.code in TURNS_AND_MONEY
    }


def paid_out(state):
    """A pot that is shared is wrongly paid until the last of its winners has collected."""
    while rest := [move for move in primero.moves(state) if move.kind == "collect"]:
        state = next_state(state, Collect(rest[0].player, rest[0].most))
    return state


@settings(max_examples=examples(120))
@given(st.builds(dealt, seeds, any_rules, any_hiding, st.integers(2, 4)) | garbled_hands(players=3))
def test_no_move_on_offer_draws_a_finding_on_turns_or_money(record):
    for state in states(record):
        if state.collections:
            break
        known = codes(state)
        for step in (step for move in primero.moves(state) for step in steps_at_the_bounds(move)):
            after = next_state(state, step)
            after = paid_out(after) if isinstance(step, Collect) else after
            assert codes(after) <= known, (primero.write([record]), state.step, step)
