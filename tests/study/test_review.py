"""The review of decisions, and what-if lines."""

import re
from itertools import combinations

import pytest
from hypothesis import given, settings

from primero._study import Review
from support import oracle
from support.effort import examples
from support.hands import any_rules, dealt, hand, seeds

DEALT = "B is dealt Qc As 7h Ah"


def reviewed(lines, rules="default", players="A, B"):
    return list(Review(hand(lines, rules, players)).decisions())


def enumerated(cards, discard, rival_hands):
    won = deals = 0
    for drawn in combinations([card for card in oracle.PACK if card not in cards], len(discard)):
        own = oracle.worth([*(card for card in cards if card not in discard), *drawn])
        for rival, worth in rival_hands:
            if rival.isdisjoint(drawn):
                won, deals = won + (own > worth) + (own == worth) / 2, deals + 1
    return won / deals


def test_the_chances_match_plain_enumeration_with_the_claim_taken_as_true():
    cards = ("Qh", "Ah", "7h", "6s")
    (one,) = reviewed(f"B is dealt {' '.join(cards)} / A bids 5 on fluxus 55 / B stakes")
    hands = [(set(h), oracle.worth(h)) for h in combinations(set(oracle.PACK) - set(cards), 4)]
    claimed = [pair for pair in hands if pair[1] >= (3, 55)]
    for choice in (choice for choice in one.decision.choices if len(choice.discard) < 2):
        assert choice.chance == pytest.approx(enumerated(cards, choice.discard, claimed), abs=1e-6)
    for choice in one.decision.choices:
        assert choice.chance == pytest.approx(enumerated(cards, choice.discard, claimed), abs=0.003)
        assert choice.value == pytest.approx(
            choice.chance * (5 + choice.cost) - choice.cost, abs=1e-3
        )


@pytest.mark.parametrize(
    ("lines", "rules", "players", "costs"),
    [
        ("A bids 5 on numerus 40 / B stakes", "default", "A, B", {("stake", 0): 5, ("pass", 2): 5}),
        ("A bids 5 on numerus 40 / B folds", "default", "A, B, C", {("stake", 0): 5, ("pass", 1): 0, ("pass", 2): 0, ("fold", 0): 0}),
        ("A bids 5 on numerus 40 / B folds", "default", "A, B", {("stake", 0): 5, ("pass", 2): 5, ("fold", 0): 5}),
        ("A bets 3 / B calls", "cardano", "A, B", {("call", 0): 3, ("fold", 0): 0}),
        ("B stands", "cardano", "A, B", {**{("exchange", n): 0 for n in range(5)}, ("fold", 0): 0}),
    ],
)  # fmt: skip
def test_the_choices_on_offer_and_their_costs(lines, rules, players, costs):
    (one,) = reviewed(f"{DEALT} / {lines}", rules, players)
    assert {(c.kind, len(c.discard)): c.cost for c in one.decision.choices} == costs
    assert sum(choice.played for choice in one.decision.choices) == 1


def test_bids_forced_stakes_and_unknown_hands_are_not_graded():
    found = reviewed(
        f"{DEALT} / A bids 5 on numerus 40 / B passes, discards Qc Ah, draws 2c 3d / B stakes / B bids 2 / A stakes"
    )
    assert [one.decision.step for one in found] == [3]


def test_hindsight_gives_the_cards_and_a_rivals_cards_change_nothing():
    lines = "A bids 5 on numerus 40 / B stakes / B shows Qc As 7h 4d / A shows {}"
    strong, weak = (
        reviewed(lines.format(cards))[0].decision.choices
        for cards in ("2h 3h 4h 5h", "2h 3h 4s 5s")
    )
    assert strong == weak


def test_breaking_a_fluxus_is_costly_and_an_equal_choice_is_not():
    (broken,) = reviewed("A is dealt 2h 3h 4h 5h / A discards 2h, draws Kc", "cardano")
    assert broken.costly and broken.reason.startswith("Keeping the hand was better")
    assert broken.decision.luck < 0
    for discard in ("Kc Qc", "Kc Jc", "Qc Jc"):
        (equal,) = reviewed(f"A is dealt 7h Kc Qc Jc / A passes, discards {discard}", "ante=50")
        assert (equal.costly, equal.decision.loss) == (False, 0)


@settings(max_examples=examples(12))
@given(seeds, any_rules)
def test_any_legal_hand_can_be_reviewed(seed, rules):
    for one in Review(dealt(seed, rules, players=3)).decisions():
        (played,) = [choice for choice in one.decision.choices if choice.played]
        assert one.decision.loss == pytest.approx(
            one.decision.choices[0].value - played.value, abs=1e-3
        )
        assert all(0 <= choice.chance <= 1 for choice in one.decision.choices)


def test_the_command(cli):
    rows = cli("review", "sample", "--json", "--player", "bernardo").rows
    assert [row["step"] for row in rows] == [6, 14, 23]
    assert list(rows[0]) == ["hand", "step", "player", "loss", "choices", "luck"]
    assert list(rows[0]["choices"][0]) == ["kind", "discard", "cost", "chance", "value", "played"]
    assert "not seated" in cli("review", "sample", "--player", "Zed", status=2).err
    printed = cli("review", "-", stdin=cli("simulate", "--hands", 3).out).out
    losses = [float(loss) for loss in re.findall(r"That lost ([0-9.]+) in", printed)]
    assert (losses == sorted(losses, reverse=True), len(losses) > 1, "luck a draw" in printed) == (
        True,
        True,
        True,
    )
    assert "Review: Staking 10 was the best choice" in cli("replay", "sample", "--step", 23).out


def test_a_branch_has_its_own_steps_and_no_hindsight(cli, log):
    frames = cli(
        "replay", "sample", "--step", 22, "--try", "p 1", "--try", "Cinthio stakes", "--json"
    ).rows
    assert [(one["step"], one["text"]) for one in frames] == [
        (23, "Bernardo passes 1"),
        (24, "Cinthio stakes"),
    ]
    assert (frames[-1]["verdict"], frames[-1]["players"][0]["holds"]) == ("unfinished", "61 points")
    assert (
        "--try:1:"
        in cli("replay", "sample", "--step", 22, "--try", "Bernardo dances", status=2).err
    )
    assert not log.exists()
