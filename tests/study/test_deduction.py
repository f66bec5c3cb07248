from collections import defaultdict
from random import Random

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

import primero
from primero._study import formula
from primero_events import Statement
from support import oracle
from support.effort import examples
from support.hands import any_rules, dealt, findings, hand, seeds


def test_the_sample(cli):
    deduction = cli("deduce", "sample", "--json").json
    assert (deduction["consistent"], deduction["complete"]) == (True, True)
    assert [(one["written"], one["candidates"]) for one in deduction["unknowns"][2:]] == [
        ("?h", ["Jh", "Kh"]),
        ("?d", ["Jd", "Kd"]),
        ("6?", ["6c", "6h"]),
        ("7?", ["7c", "7d", "7s"]),
    ]
    assert "Domenico has primero 47" in cli("deduce", "sample").out


def test_the_slips_of_the_sample_as_printed(cli):
    slips = cli("audit", "sample-as-printed", "--deep", "--json", status=1).json["slips"]
    assert [(s["line"], s["recorded"], s["suggested"]) for s in slips] == [
        (19, "Ac", "Ad"),
        (26, "Ad", "Ac"),
        (26, "Ad", "7d"),
    ]
    assert not cli("deduce", "sample-as-printed", "--json").json["consistent"]
    assert "slips" not in cli("audit", "sample", "--deep", "--json").json


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Anna has chorus 84 / Anna passes 1 / Bruno has chorus 84 / Bruno passes", [(3, "impossible-record", "Bruno")]),
        ("Anna is dealt K? K? K? 2c / Bruno is dealt K? K? 3c 4c", [(2, "impossible-record", "Bruno")]),
        ("Anna has chorus 84 / Anna passes 1 / Anna proves 2c 3c", [(3, "impossible-record", "Anna")]),
        ("Bruno has chorus 84 / Anna bids 1 on chorus 84 / Anna proves", [(2, "overstated", "Anna")]),
    ],
)  # fmt: skip
def test_what_only_the_whole_record_shows(lines, expected):
    assert findings(primero.audit(hand(lines))) == []
    assert findings(primero.audit(hand(lines), deep=True)) == expected


def small_record(seed):
    """Two players, three or four cards in doubt, and a statement that may be false."""
    record, rng = dealt(seed, players=2), Random(seed)
    steps = [s for s in record.steps if s.kind in ("deal", "pass", "state", "show", "prove")][:7]
    places = [
        (n, f)
        for n, s in enumerate(steps)
        for f in ("cards", "discards", "draws")
        if getattr(s, f, None)
    ]
    for turn, (number, field) in enumerate(rng.choices(places, k=5)):
        cards = list(getattr(steps[number], field))
        place = rng.randrange(len(cards))
        cards[place] = rng.choice([cards[place][0] + "?", "?" + cards[place][1]]) if turn else "??"
        steps[number] = replace(steps[number], **{field: tuple(cards)})
    if rng.random() < 0.3:
        steps.append(Statement(steps[0].player, None, rng.randint(45, 65)))
    return replace(record, steps=tuple(steps))


@settings(max_examples=examples(80))
@given(seeds)
def test_deduction_matches_brute_force(seed):
    record, candidates = small_record(seed), defaultdict(set)
    for deal in oracle.every_deal(record):
        for place, card in deal.items():
            candidates[place].add(card)
    deduction = primero.deduce(record)
    assert (deduction.consistent, deduction.complete) == (bool(candidates), True)
    assert [set(one.candidates) for one in deduction.unknowns] == [
        candidates[number, place]
        for number, step in enumerate(record.steps, 1)
        for place, card in enumerate(
            step.cards if step.kind == "deal" else getattr(step, "draws", ())
        )
        if "?" in card
    ]


@settings(max_examples=examples(30))
@given(seeds, any_rules)
def test_the_true_card_is_always_a_candidate(seed, rules):
    full, seen = dealt(seed, rules), dealt(seed, rules, "random")
    deduction = primero.deduce(seen)
    truths = [
        card
        for true, step in zip(full.steps, seen.steps, strict=True)
        for field in [{"deal": "cards", "pass": "draws", "exchange": "draws"}.get(step.kind)]
        if field and getattr(step, field)
        for card, written in zip(getattr(true, field), getattr(step, field), strict=True)
        if "?" in written
    ]
    assert deduction.consistent
    assert all(card in one.candidates for card, one in zip(truths, deduction.unknowns, strict=True))
    assert primero.audit(seen, deep=True).findings == ()


@pytest.mark.parametrize("budget", [1_000, 300_000])
def test_at_its_budget_the_search_says_so_and_errs_on_the_side_of_too_many(monkeypatch, budget):
    record = dealt(5, cards="random", players=8)
    exact = primero.deduce(record)
    monkeypatch.setattr(formula, "_BUDGET", budget)
    rough = primero.deduce(record)
    assert (exact.complete, rough.complete, rough.consistent) == (True, False, True)
    for few, many in zip(exact.unknowns, rough.unknowns, strict=True):
        assert set(few.candidates) <= set(many.candidates)


def test_a_proof_that_the_whole_record_refutes_wins_nothing():
    lines = "Anna bids 5 on chorus 84 / Bruno passes / Carla passes / Carla stakes / Anna proves"
    audit = primero.audit(hand(f"{lines} / Bruno has chorus 84 / Bruno collects"), deep=True)
    assert (findings(audit), audit.winners) == ([(1, "overstated", "Anna")], ("Bruno",))
