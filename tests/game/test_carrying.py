"""Carried pots and antes."""

import pytest

import primero
from support.hands import findings, hand

BID = "Anna bids 5 on numerus 40"
HEAD = "Game: G\nPlayers: Anna, Bruno\nRules: ante=2\n"


@pytest.mark.parametrize(
    ("lines", "rules", "expected", "winners", "carried", "owed"),
    [
        (f"{BID} / Bruno passes / Carla passes / Redeal", "ante=1", [], (), 8, [0, 0, 0]),
        (f"{BID} / Bruno passes / Carla passes / Carla stakes / Redeal", "default", [], (), 10, [0, 0, 0]),
        ("Anna passes / pot carried.", "ante=1", [], (), 3, [0, 0, 0]),
        ("Anna bets 5 / Bruno calls / Redeal", "cardano", [], (), 13, [0, 0, 0]),
        ("Anna bets 5 / Redeal", "cardano", [], (), 3, [0, 0, 0]),
        ("Anna checks / The pot is carried", "cardano", [], (), 3, [0, 0, 0]),
        ("Redeal / Anna shows 2c", "ante=1", [], (), 3, [0, 0, 0]),
        ("Redeal / Anna collects 1", "ante=1", [(2, "wrong-payout", "Anna")], (), 2, [-1, 0, 0]),
        ("Anna folds / Bruno folds / Redeal", "ante=1", [(3, "wrong-payout", None)], ("Carla",), 3, [0, 0, 3]),
        (f"{BID} / Bruno stakes / Carla passes / The pot is carried", "default", [(4, "wrong-payout", None)], None, 10, [None] * 3),
        (f"{BID} / Bruno stakes / Carla passes / Anna collects 9 / The pot is carried", "default", [(5, "wrong-payout", None)], ("Anna",), 1, [1, 0, 0]),
        (f"{BID} / Bruno stakes / Carla passes / Anna collects / The pot is carried", "default", [], ("Anna",), 0, [0, 0, 0]),
        (f"{BID} / Bruno stakes 4 / Redeal", "default", [(2, "wrong-stake", "Bruno")], (), 9, [0, -1, 0]),
        ("Anna antes 1, all in / Bruno folds / Carla folds", "ante=2", [(1, "short-stake", "Anna")], ("Anna",), 0, [0, 0, 0]),
        ("Bruno antes 1, all in / Bruno folds / Carla folds", "ante=2", [(1, "short-stake", "Bruno")], ("Anna",), 0, [1, -1, 0]),
        ("Bruno antes 1, all in / Bruno folds / Carla folds", "ante=2, short=excused", [(1, "short-stake", "Bruno")], ("Anna",), 0, [0, 0, 0]),
        ("Bruno antes 2, all in / Bruno folds / Carla folds", "ante=2", [], ("Anna",), 0, [0, 0, 0]),
        ("Bruno antes 3, all in / Bruno folds / Carla folds", "ante=2", [(1, "wrong-ante", "Bruno")], ("Anna",), 0, [-1, 1, 0]),
    ],
)  # fmt: skip
def test_carrying_and_antes(lines, rules, expected, winners, carried, owed):
    audit = primero.audit(hand(lines, rules))
    assert (findings(audit), audit.winners, audit.carried_out) == (expected, winners, carried)
    assert [one.owed for one in audit.players] == owed


def test_one_who_is_all_in_for_nothing_can_win_only_the_carried_coins():
    lines = "Carried: 7 / Carla antes 0, all in / Anna shows primero / Bruno shows numerus / Carla shows chorus"
    assert [one.entitled for one in primero.audit(hand(lines, "cardano")).players] == [2, 0, 7]


@pytest.mark.parametrize(
    ("text", "carried"),
    [
        ("Redeal\nAnna passes\nRedeal\nNote: again\nBruno is dealt 2c 3c 4c 5c", [0, 4, 8]),
        ("Redeal\nCarried: 0\nAnna passes", [0, 0]),
        ("Redeal\nCarried: 3 scudi\nAnna folds\nHand: 9\nAnna passes", [0, 3, 0]),
        ("Redeal\nDate: 2026-01-05\nAnna passes", [0, 0]),
        ("Redeal\nCurrency: soldi\nAnna passes", [0, 0]),
        ("Redeal\nTable: B\nAnna passes", [0, 0]),
    ],
)
def test_a_hand_takes_what_the_one_before_left_and_is_written_back_so(text, carried):
    hands = primero.parse(HEAD + text)
    assert [one.header.carried for one in hands] == carried
    assert primero.parse(primero.write(hands)) == hands
    assert ("Carried: 0" in primero.write(hands)) == ("Carried: 0" in text)


def test_a_purse_line_does_not_end_the_headers():
    text = "Game: G\nDario buys in 50\nNote: late\nPlayers: Anna, Dario\nanna counts 9\nDealer: Anna\nDario passes"
    (one,) = primero.parse(text)
    assert [step.kind for step in one.steps] == ["buy-in", "note", "purse-count", "pass"]
    with pytest.raises(primero.NotationError, match=":2:1: 'Zeno' is not seated"):
        primero.parse(text.replace("Dario buys", "Zeno buys"))
