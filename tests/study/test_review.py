"""The review of decisions, and what-if lines."""

import re

import pytest
from hypothesis import given, settings

from primero._study import Review
from support.effort import examples
from support.hands import any_rules, dealt, hand, seeds

DEALT = "B is dealt Qc As 7h Ah"


def reviewed(lines, rules="default", players="A, B"):
    return list(Review(hand(lines, rules, players)).decisions())


@pytest.mark.parametrize(
    ("lines", "rules", "players", "costs"),
    [
        ("A bids 5 on numerus 40 / B stakes", "default", "A, B", {("stake", 0): 5, ("pass", 2): 5}),
        ("A bids 5 on numerus 40 / B folds", "default", "A, B, C", {("stake", 0): 5, ("pass", 1): 0, ("pass", 2): 0, ("fold", 0): 0}),
        ("A bids 5 on numerus 40 / B folds", "default", "A, B", {("stake", 0): 5, ("pass", 2): 5, ("fold", 0): 5}),
        ("A bets 3 / B calls", "cardano", "A, B", {("call", 0): 3, ("fold", 0): 0}),
        ("B stands", "cardano", "A, B", {("exchange", n): 0 for n in range(5)}),
    ],
)  # fmt: skip
def test_the_choices_on_offer_and_their_costs(lines, rules, players, costs):
    (one,) = reviewed(f"{DEALT} / {lines}", rules, players)
    assert {
        (c.kind, len(c.discard)): c.cost for c in one.decision.choices if c.kind != "raise"
    } == costs
    assert sum(choice.played for choice in one.decision.choices) == 1


def test_hindsight_gives_the_cards_and_a_rivals_cards_change_nothing():
    lines = "A bids 5 on numerus 40 / B stakes / B shows Qc As 7h 4d / A shows {}"
    strong, weak = (
        reviewed(lines.format(cards))[-1].decision.choices
        for cards in ("2h 3h 4h 5h", "2h 3h 4s 5s")
    )
    assert strong == weak


def test_a_bid_is_weighed_but_no_forced_stake_and_no_unknown_hand():
    found = reviewed(
        f"{DEALT} / A bids 5 on numerus 40 / B passes, discards Qc Ah, draws 2c 3d / B stakes / B bids 2 / A stakes"
    )
    assert [one.decision.step for one in found] == [3, 5]


@pytest.mark.parametrize(
    ("lines", "rules", "players", "better"),
    [
        ("A is dealt 2h 3h 4h 5h / A discards 2h, draws Kc", "cardano", "A, B", "Keeping the hand"),
        ("A is dealt 7c 7d 7h 7s / A passes, discards 7c 7d", "default", "A, B, C", "Bidding"),
        ("B is dealt 7c 7d 7h 7s / A bets 3 / B folds", "cardano", "A, B", "Raising"),
        ("B is dealt Qc As 7h 4d / A bids 9 on fluxus 60 / B stakes", "default", "A, B, C", "Discarding"),
        ("A is dealt Kc Qc Jd Kd / A bids 500 on numerus 40", "ante=1", "A, B, C", "Discarding"),
    ],
    ids=["a broken fluxus", "a broken chorus", "the best hand folded", "a stake against better", "a huge bid"],
)  # fmt: skip
def test_a_plain_mistake_is_costly(lines, rules, players, better):
    (one,) = reviewed(lines, rules, players)
    assert (one.costly, one.reason.startswith(better), "was better, by about" in one.reason) == (
        True,
    ) * 3


@pytest.mark.parametrize(
    "lines",
    [
        "A is dealt 7c 7d 7h 7s / A bids 10 on numerus 40",
        "A is dealt 7h 6s 2d Kd / A passes, discards Kd",
        "A is dealt 7h Kc Qc Jc / A passes, discards Kc Qc",
    ],
)
def test_a_sound_choice_is_not_costly(lines):
    assert [one.costly for one in reviewed(lines, "ante=1, limit=10", "A, B, C")] == [False]


def test_a_draw_that_fills_the_hand_is_lucky():
    lines = "A is dealt 7h 6s 2d Kd / A passes, discards Kd, draws {}"
    good, bad = (reviewed(lines.format(card))[0].decision.luck for card in ("7c", "Kh"))
    assert good > 0 > bad


def test_a_replay_and_a_page_have_the_review_only_when_asked(cli):
    for command in (("replay", "sample"), ("export", "sample", "--format", "html")):
        assert ["Review: " in cli(*command, *flag).out for flag in ((), ("--review",))] == [
            False,
            True,
        ]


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
    assert [row["step"] for row in rows] == [6, 14, 15, 23]
    assert list(rows[0]) == ["hand", "step", "player", "loss", "choices", "luck"]
    assert list(rows[0]["choices"][0]) == ["kind", "discard", "cost", "chance", "value", "played"]
    assert "not seated" in cli("review", "sample", "--player", "Zed", status=2).err
    printed = cli("review", "-", stdin=cli("simulate", "--hands", 3).out).out
    losses = [float(loss) for loss in re.findall(r"better, by about ([0-9.]+) coin", printed)]
    assert (losses == sorted(losses, reverse=True), len(losses) > 1, "luck a draw" in printed) == (
        True,
        True,
        True,
    )
    assert "Review: " in cli("replay", "sample", "--step", 23).out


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


def test_a_player_who_is_all_in_is_not_told_to_raise():
    (one,) = reviewed("B is dealt 7c 7d 7h 7s / A bets 8 / B calls 3, all in", "cardano")
    assert not one.costly


def test_a_claim_that_breaks_the_rules_is_not_graded():
    assert reviewed("A is dealt 7c 6d 7h 7s / A bids 10 on chorus 84", "overstating=forfeit") == []
