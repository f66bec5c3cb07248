import copy

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

import primero
from primero._study.simulator.season import simulate
from primero_events import Carry, Collect, Pay
from support import mistakes
from support.effort import examples
from support.hands import ROUNDS_RULES, any_hiding, any_rules, dealt, findings, garbled_hands, seeds


@settings(max_examples=examples(600))
@given(seeds, any_rules, any_hiding)
def test_a_legal_hand_draws_no_finding_however_it_is_hidden(seed, rules, cards):
    truth, seen = primero.audit(dealt(seed, rules)), primero.audit(dealt(seed, rules, cards))
    assert (seen.verdict, seen.findings, seen.transfers) == ("clean", (), ())
    assert truth.proven
    assert [one.net for one in seen.players] == [one.net for one in truth.players]


@settings(max_examples=examples(200))
@given(seeds, any_rules, any_hiding)
def test_winners_that_are_proven_are_the_true_ones(seed, rules, cards):
    hand = dealt(seed, rules, cards)
    unpaid = replace(hand, steps=tuple(s for s in hand.steps if not isinstance(s, Collect | Carry)))
    assert primero.audit(unpaid).winners in (None, primero.audit(dealt(seed, rules)).winners)


@pytest.mark.parametrize(
    ("rules", "mistake"),
    [("ante=1", one) for one in mistakes.SUZUKI + mistakes.EITHER]
    + [("cardano", one) for one in mistakes.ROUNDS + mistakes.EITHER]
    + mistakes.AT_OTHER_TABLES,
)
def test_one_planted_mistake_is_found_once(rules, mistake):
    tried = 0
    for legal in simulate(150, 3, rules):
        for hand in mistakes.planted(legal, mistake):
            codes = [code for _, code, _ in findings(primero.audit(hand))]
            assert codes == [mistakes.code_of(mistake)], primero.write([hand])
            tried += 1
    assert tried >= 5


@pytest.mark.parametrize("rules", ROUNDS_RULES)
def test_the_dealer_makes_side_pots_with_several_players_all_in(rules):
    hands = list(simulate(100, 1, rules))
    assert any(sum(getattr(s, "all_in", False) for s in hand.steps) >= 3 for hand in hands)
    assert any(len(primero.audit(hand).winners) >= 2 for hand in hands)


@settings(max_examples=examples(800))
@given(garbled_hands())
def test_coins_are_conserved_whatever_the_record_says(hand):
    audit = primero.audit(hand)
    assert audit.pot == sum(one.paid for one in audit.players)
    if audit.winners is None:
        assert {(one.entitled, one.net, one.owed) for one in audit.players} == {(None,) * 3}
        return
    unwon = sum(one.due - one.entitled for one in audit.players)
    assert (
        unwon == 0
        or (unwon > 0 and primero.start(hand).setup.showdown.may_find_no_winner)
        or Carry() in hand.steps
    )
    payments = tuple(Pay(one.payer, one.payee, one.amount) for one in audit.transfers)
    squared = primero.audit(replace(hand, steps=hand.steps + payments))
    assert {one.owed for one in squared.players} == {0}
    assert sum(one.net for one in squared.players) == -unwon


@settings(max_examples=examples(60))
@given(garbled_hands())
def test_any_record_can_be_replayed_and_the_reducer_changes_no_state(hand):
    state = primero.start(hand)
    for step, frame in zip(hand.steps, list(primero.replay(hand, odds=False))[1:], strict=True):
        kept = copy.deepcopy((state.play, state.whereabouts, state.paid, state.due, state.findings))
        after = primero.apply(state, step)
        assert (state.play, state.whereabouts, state.paid, state.due, state.findings) == kept
        assert (frame.pot, frame.to_act) == (after.pot, after.to_act)
        assert all(len(seat.cards) == 4 for seat in frame.players)
        state = after
