"""Totals say what was paid, and never what was due."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import primero
from primero._club import read_totals
from primero._game.forms import role_of
from primero._game.verbs import Role
from primero._mends import Totals, with_totals
from primero_events import Collect, Total
from support import mistakes
from support.effort import examples
from support.hands import FIXTURES, any_hiding, dealt, hand, seeds

ROUNDS = "play=rounds, ante=1"


def case(name):
    (found,) = primero.read(next(FIXTURES.glob(f"*/{name}.primero")))
    return found


def by_the_button(record, totals):
    return with_totals(record, totals)


def by_typed_lines(record, totals):
    given = zip(record.header.players, totals.amounts, strict=True)
    steps = [Collect(s.player) if isinstance(s, Collect) else s for s in record.steps]
    return replace(record, steps=(*steps, *(Total(name, *own) for name, own in given)), lines=None)


def debts(audit):
    return [(one.payer, one.payee, one.amount) for one in audit.transfers]


def true_totals(record):
    state = primero.fold(record)
    all_in = state.play.all_in_seats()
    return Totals(tuple((paid, seat in all_in) for seat, paid in enumerate(state.paid)))


@pytest.mark.parametrize("way", [by_the_button, by_typed_lines])
@pytest.mark.parametrize(
    ("name", "totals", "owed", "firm"),
    [
        ("short-stake", "20 20 20 won by Anna", [], True),
        ("short-stake", "20 19 20 won by Anna", [("Bruno", "Anna", 1)], True),
        ("short-stake", "20 5 20 won by Anna", [("Bruno", "Anna", 15)], True),
        ("forced-stake-unpaid", "20 1 won by Anna", [("Bruno", "Anna", 19)], True),
        ("forced-stake-unpaid", "20 20 won by Anna", [], True),
        ("wrong-collector", "20 20 20 won by Bruno", [("Bruno", "Anna", 60)], True),
        ("wrong-collector", "1 20 1 won by Bruno", [("Bruno", "Anna", 22)], False),
    ],
)
def test_what_totals_do_to_a_debt(way, name, totals, owed, firm):
    audit = primero.audit(way(case(name), read_totals(totals)))
    assert (debts(audit), audit.firm) == (owed, firm)


@pytest.mark.parametrize(("bruno", "owed"), [(19, [("Carla", "Anna", 20)]), (20, [])])
def test_a_forced_stake_goes_only_if_another_can_have_covered_the_bid(bruno, owed):
    record = hand("Anna bids 20 on numerus 40 / Bruno passes / Carla passes / Anna collects")
    assert debts(primero.audit(with_totals(record, read_totals(f"20 {bruno} 0")))) == owed


def test_totals_below_the_lines_name_them():
    totalled = with_totals(case("wrong-collector"), read_totals("1 20 1 won by Bruno"))
    doubt = primero.audit(totalled).doubt
    assert "Carla's total is 1, against 'Carla stakes 20' (step 3)" in doubt
    assert "Bruno's debt of 60" in doubt


def test_totals_below_the_lines_cannot_wipe_a_debt_out():
    record = hand("Anna bids 5 on numerus 40 / Bruno stakes 9 / Carla folds / Anna collects")
    audit = primero.audit(with_totals(record, read_totals("5 5 0")))
    assert (audit.verdict, audit.firm, debts(audit)) == ("disputed", False, [("Anna", "Bruno", 4)])


@pytest.mark.parametrize("rules", ["ante=1", ROUNDS])
@pytest.mark.parametrize(("total", "verdict"), [(0, "disputed"), (1, "clean")])
def test_a_total_has_the_ante_in_it(rules, total, verdict):
    audit = primero.audit(
        with_totals(hand("Missed", rules), read_totals(f"5 5 {total} won by Anna"))
    )
    assert (audit.verdict, bool(audit.transfers and audit.firm)) == (verdict, False)


@pytest.mark.parametrize(("taker", "verdict"), [("Carla", "clean"), ("Dino", "disputed")])
def test_a_side_pot_is_not_for_one_who_only_anted(taker, verdict):
    record = hand("Missed", ROUNDS, players="Anna, Bruno, Carla, Dino")
    totals = read_totals(f"4 all in, 9, 9, 1 won by Anna, {taker}")
    assert primero.audit(with_totals(record, totals)).verdict == verdict


def test_no_other_rules_are_offered_that_only_hide_the_error():
    totalled = with_totals(case("short-stake"), read_totals("20 5 20 won by Anna"))
    assert primero.audit(totalled, deep=True).clean_under == ()


def lost(steps, at, _):
    return (*steps[:at], *steps[at + 1 :])


def stretch_lost(steps, at, draw):
    end = at + draw(st.integers(2, 6))
    return tuple(s for n, s in enumerate(steps) if not at <= n < end or role_of(s) is not Role.TURN)


def doubled(steps, at, _):
    return (*steps[: at + 1], *steps[at:])


def swapped(steps, at, _):
    assume(role_of(steps[at + 1]) is Role.TURN)
    return (*steps[:at], steps[at + 1], steps[at], *steps[at + 2 :])


def misheard(steps, at, draw):
    assume(getattr(steps[at], "amount", None))
    return (*steps[:at], replace(steps[at], amount=draw(st.integers(1, 30))), *steps[at + 1 :])


@pytest.mark.parametrize("rules", ["default", "cardano"])
@pytest.mark.parametrize("spoil", [lost, stretch_lost, doubled, swapped, misheard])
@settings(max_examples=examples(25))
@given(seeds, any_hiding, st.data())
def test_a_spoiled_legal_hand_has_its_true_money_by_its_totals(rules, spoil, seed, hiding, data):
    whole = dealt(seed, rules, hiding)
    turns = [n for n, step in enumerate(whole.steps) if role_of(step) is Role.TURN]
    spoiled = replace(whole, steps=spoil(whole.steps, data.draw(st.sampled_from(turns)), data.draw))
    # Nothing tells this from the complete record of a real mistake, such as a wrong payout.
    written = primero.audit(spoiled)
    assume(not (written.transfers and written.firm and true_totals(spoiled) == true_totals(whole)))
    audit = primero.audit(with_totals(spoiled, true_totals(whole)))
    assert not (audit.transfers and audit.firm)
    assert [one.net for one in audit.players] == [one.net for one in primero.audit(whole).players]


@pytest.mark.parametrize(
    ("rules", "mistake"),
    [
        ("default", mistakes.wrong_stake),
        ("default", mistakes.wrong_stake__one_under),
        ("default", mistakes.forced_stake_missing),
        ("default", mistakes.bid_without_stake),
        ("cardano", mistakes.wrong_call),
        ("cardano", mistakes.call_missing),
    ],
)
def test_a_real_mistake_keeps_its_debts_by_its_totals(rules, mistake):
    records = [
        one for seed in range(examples(30)) for one in mistakes.planted(dealt(seed, rules), mistake)
    ]
    pairs = [
        (primero.audit(one), primero.audit(with_totals(one, true_totals(one)))) for one in records
    ]
    owing = [(before, after) for before, after in pairs if before.transfers]
    assert owing
    assert [debts(after) for _, after in owing] == [debts(before) for before, _ in owing]
