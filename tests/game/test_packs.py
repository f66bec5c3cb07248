"""The packs of 52 and 28 cards, and a table's own points."""

from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import primero
from primero._game.rules import parse_rules
from primero_events import Deal, Pass, PrimeroError, Show
from support import oracle
from support.hands import OTHER_PACKS, any_hiding, hand, seeds

NARES = "values=A:15/2:2/3:3/4:4"
POINTS = {
    "pack=40": oracle.POINTS,
    "pack=52": oracle.POINTS | {"8": 8, "9": 9, "T": 10},
    "pack=28": {"A": 16, "2": 2, "3": 3, "4": 4, "5": 15, "6": 18, "7": 21},
    NARES: oracle.POINTS | {"A": 15, "2": 2, "3": 3, "4": 4},
}
SEVEN = "A, B, C, D, E, F, G"


def cards_of(rules, without=""):
    return [r + s for r in POINTS[rules] for s in "cdhs" if r + s not in without]


def problem_in(text):
    with pytest.raises(primero.NotationError) as raised:
        primero.parse(text)
    return raised.value.problems[0]


@pytest.mark.parametrize("rules", POINTS)
def test_the_counts_of_types_agree_with_enumeration(rules, cli):
    every_hand = combinations(cards_of(rules), 4)
    counted = Counter(
        oracle.TYPES[oracle.worth(one, points=POINTS[rules])[0]] for one in every_hand
    )
    types = cli("rules", rules, "--json").json["types"]
    assert {one["type"]: one["hands"] for one in types} == counted
    assert types[0]["chance"] == pytest.approx(counted["chorus"] / counted.total(), abs=1e-9)


@pytest.mark.parametrize("scoring", ["all-four", "suit"])
def test_a_standing_agrees_with_enumeration(scoring):
    def worth(cards):
        return oracle.worth(cards, scoring, POINTS["pack=28"])

    own = worth(["2c", "7c", "3h", "4h"])
    ranked = primero.rank("2c 7c 3h 4h", rules=f"pack=28, scoring={scoring}")
    assert ranked.beats == sum(worth(one) < own for one in combinations(cards_of("pack=28"), 4))


@pytest.mark.parametrize("rules", POINTS)
def test_the_odds_agree_with_enumeration(rules):
    known = "2c 3d 4h 5s 2d 3h"
    played = hand("Anna is dealt 2c 3d 4h 5s / Bruno is dealt 2d 3h ?? ??", rules, "Anna, Bruno")
    anna = oracle.worth(known.split()[:4], points=POINTS[rules])
    brunos = [
        oracle.worth(["2d", "3h", *two], points=POINTS[rules])
        for two in combinations(cards_of(rules, known), 2)
    ]
    chance = sum((one < anna) + (one == anna) / 2 for one in brunos) / len(brunos)
    assert list(primero.replay(played))[-1].players[0].chance == pytest.approx(chance, abs=1e-5)


@given(seeds, st.sampled_from(OTHER_PACKS), any_hiding)
def test_simulated_hands_are_read_back_and_legal(seed, rules, cards):
    (played,) = primero.simulate(1, seed=seed, rules=rules, cards=cards)
    assert primero.parse(primero.write([played])) == [played]
    assert primero.audit(played).verdict in ("clean", "undetermined")


@pytest.mark.parametrize("ten", ["10h", "Th", "th", "10♥", "the ten of hearts", "10 of cups"])
def test_a_ten_is_read_however_it_is_written(ten):
    assert hand(f"Anna passes {ten}", "pack=52").steps[0].discards == ("Th",)


@pytest.mark.parametrize(
    ("rules", "card", "needed"),
    [("default", "8h", 52), ("default", "10?", 52), ("pack=28", "Kd", 40), ("pack=28", "Tc", 52)],
)
def test_a_card_of_another_pack_is_pointed_at_with_its_rule(rules, card, needed):
    problem = problem_in(f"Players: Anna, Bruno\nRules: {rules}\nAnna shows 7h {card}")
    assert (problem.line, problem.column) == (3, 15)
    assert f"pack={needed}" in problem.message


@pytest.mark.parametrize(
    "step", [Deal("Anna", ("8h",)), Pass("Anna", ("9?",)), Show("Anna", cards=("Th",))]
)
def test_a_program_cannot_play_a_card_of_another_pack(step):
    with pytest.raises(PrimeroError, match="pack=52"):
        primero.apply(primero.start(hand("Bruno folds")), step)


def test_the_small_pack_seats_six():
    assert primero.audit(hand("A folds", "pack=28", SEVEN[:-3])).findings == ()


def test_the_small_pack_refuses_seven_at_the_later_line():
    problem = problem_in(f"Players: {SEVEN}\nRules: pack=28\nA folds")
    assert (problem.line, "at most 6" in problem.message) == (2, True)


@pytest.mark.parametrize(
    ("rules", "anna", "bruno"),
    [
        ("pack=52, values=8:1/9:1", "Jc 8d 8h 8s", "Th 9c 9d 9s"),
        ("values=2:1/3:1/A:15", "Ac 2d 2h 2s", "5h 3c 3d 3s"),
        ("values=K:20/2:1/3:2/6:17", "Kc 2d 2h 2s", "6h 3c 3d 3s"),
    ],
)
def test_a_tie_by_card_goes_by_points_and_then_as_usual(rules, anna, bruno):
    lines = f"Bruno bids 1 on numerus 1 / Anna stakes / Bruno shows {bruno} / Anna shows {anna}"
    assert primero.audit(hand(lines, f"{rules}, ties=card", "Bruno, Anna")).winners == ("Anna",)


@pytest.mark.parametrize(
    "rules", ["pack=36", "pack", "values=A:0", "values=A:22", "values=X:3", "values=", "values=8:8",
              "values=A:3/A:4"],
)  # fmt: skip
def test_a_pack_that_cannot_be_is_refused(rules):
    with pytest.raises(PrimeroError, match=r"pack|values"):
        parse_rules(rules)


def test_values_are_stored_in_one_spelling():
    assert parse_rules("values=10:21 / a:1, pack=52").text() == "pack=52, values=A:1/T:21"


@pytest.mark.parametrize(("rules", "count"), [("pack=28", 5), ("default", 8), ("pack=52", 11)])
def test_a_half_seen_card_is_one_of_the_pack(rules, count):
    deduced = primero.deduce(hand("Anna is dealt ?h 7h 6h Ac", rules, "Anna, Bruno"))
    assert len(deduced.unknowns[0].candidates) == count


def test_another_set_is_offered_with_the_same_pack(cli):
    text = "Players: Anna, Bruno\nRules: pack=52\nAnna bids 5 on numerus 40\nBruno folds\nAnna collects 5"
    assert "friendly, pack=52" in cli("audit", "-", stdin=text, status=1).out


@pytest.mark.parametrize(
    ("rules", "words"),
    [("cardano", "No source"), ("isenfir", "Not refereed"), ("pack=52", "Notes and Queries")],
)
def test_a_sheet_names_its_source_or_says_that_it_has_none(rules, words, cli):
    assert words in cli("rules", rules).out
