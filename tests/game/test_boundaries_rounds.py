"""Each rule of betting in rounds, from just inside it and just outside."""

import pytest

import primero
from support.summaries import audited, column, found, ledger, short_hand

CALLED = "A bets 5 / B calls / C calls"
SHORT = "A bets 9 / B calls / C calls 3, all in"
LADDER = "A bets 9 / B calls / C calls 5, all in / D calls 1, all in"
UNMATCHED = "A bets 9 / B calls 3, all in / C folds"


@pytest.mark.parametrize(
    ("lines", "rules", "expected", "money"),
    [
        ("A bets 5 / B calls 5 / C calls 5, all in", "limit=5", "", "5 5 5"),
        ("A bets 6", "limit=5", "1 bid-over-limit A", "6 0 0"),
        ("A bets 5 / B calls 4 / C calls 6", "", "2 wrong-call B, 3 wrong-call C", "5 4/5 6/5"),
        ("A bets 5 / B calls 4, all in / C calls 6, all in", "", "3 wrong-call C", "5 4 6/5"),
        ("A bets 5 / B calls 4, all in / B calls 1", "", "3 nothing-to-call B", "5 5/4 0"),
        ("A bets 1 / B checks / C bets 2", "", "2 call-missing B, 3 call-missing C", "1 0/1 2/3"),
        ("A bets 5 / B bets 6", "limit=5", "2 call-missing B", "5 6/11 0"),
        ("A bets 5 / B bets 2 / C raises to 3", "", "2 call-missing B", "5 2/7 8"),
        ("A bets 5 / B raises 5 / C raises 6", "limit=5", "3 bid-over-limit C", "5 10 16"),
        ("A bets 5 / B raises to 10 / C raises to 16", "limit=5", "3 bid-over-limit C", "5 10 16"),
        ("A bets 5 / B raises to 6 / A raises to 7", "ante=1", "", "8 7 1"),
        ("A bets 5 / B raises to 5", "ante=1", "2 wrong-call B", "6 6 1"),
        ("A bets 5 / B raises to 4", "", "2 wrong-call B", "5 4/5 0"),
        ("A bets 5 / B raises to 4, all in", "", "2 wrong-call B", "5 4 0"),
        ("A bets 5 / B raises 3 / A raises to 4", "", "3 wrong-call A", "5/8 8 0"),
        ("A bets 5 / B raises 1, all in / C raises 1 / A calls / A shows 2c", "", "", "7 6 7"),
        ("A bets 5, all in / B raises 1 / C calls / A shows 2c", "", "", "5 6 6"),
        (f"{CALLED} / A bets 2 / B raises to 3", "", "", "7 8 5"),
        (f"{CALLED} / A bets 2 / B raises to 2", "", "5 wrong-call B", "7 7 5"),
        (f"{CALLED} / A raises to 2 / B raises to 3", "", "4 nothing-to-call A", "7 8 5"),
        (f"{CALLED} / A raises 2 / B raises to 3", "limit=5", "4 nothing-to-call A", "7 8 5"),
        ("A bets 5 / A raises to 7", "limit=5", "2 nothing-to-call A", "7 0 0"),
        ("A bets 5 / A raises 6", "limit=5", "2 nothing-to-call A", "11 0 0"),
        ("A checks / B calls 2", "", "2 nothing-to-call B", "0 2/0 0"),
        ("A bets 5 / B calls / B shows 2c", "ante=1", "3 call-missing C", "6 6 1/6"),
        ("A bets 5 / A folds / B folds / C collects", "", "", "5 0 0"),
        ("A bets 5 / B folds / B calls / B calls 2", "ante=1", "3 action-after-end B, 4 action-after-end B", "6 8/1 1"),
        ("A bets 5 / B folds / B raises 2", "ante=1", "3 action-after-end B", "6 8/1 1"),
        ("A bets 5 / B folds / B raises to 7", "ante=1", "3 action-after-end B", "6 8/1 1"),
        ("A bets 5 / B folds / B checks / B exchanges 1", "", "3 action-after-end B, 4 action-after-end B", "5 0 0"),
        (f"{CALLED} / A shows 2c / B bets 2 / C exchanges 1", "", "5 action-after-end B, 6 action-after-end C", "5 7/5 5"),
        ("A exchanges 1 / B exchanges 4 / C exchanges 5", "", "3 bad-discard-count C", "0 0 0"),
    ],
)  # fmt: skip
def test_findings_and_what_is_paid_and_due(lines, rules, expected, money):
    audit = audited(lines, f"play=rounds, {rules}".rstrip(", "))
    assert (found(audit), ledger(audit)) == (expected, money)


@pytest.mark.parametrize(
    ("lines", "to_act"),
    [
        ("A bets 5", "B"),
        ("A bets 5 / B raises 1", "C"),
        ("A bets 5 / C calls", "B"),
        ("A bets 5 / B folds", "C"),
        ("A checks / B bets 5 / C calls", "A"),
        (f"{CALLED} / A shows 2c", None),
        ("A bets 5 / B folds / C folds", None),
    ],
)
def test_a_player_who_is_behind_is_suggested_until_the_end(lines, to_act):
    assert primero.fold(short_hand(lines, "play=rounds")).to_act == to_act


@pytest.mark.parametrize(
    ("lines", "player", "expected"),
    [
        ("A bets 5 / B raises 2", "A", {"call": (2, 2), "raise": (1, 9), "exchange": (0, 4), "knock": (0, 0), "fold": (0, 0)}),
        ("A bets 5 / B raises 2", "B", {"check": (0, 0), "bet": (1, 9), "exchange": (0, 4), "knock": (0, 0), "fold": (0, 0)}),
        ("A bets 5, all in / B raises 2", "A", {"exchange": (0, 4), "knock": (0, 0), "fold": (0, 0)}),
        (f"{CALLED} / A has chorus 84", "B", {"check": (0, 0), "bet": (1, 9), "exchange": (0, 4), "knock": (0, 0), "show": (0, 0), "fold": (0, 0)}),
        ("A bets 5 / B calls / A folds / B folds", "C", {"collect": (10, 10), "show": (0, 0)}),
        (f"{CALLED} / A shows chorus 84", "B", {"show": (0, 0), "fold": (0, 0)}),
    ],
)  # fmt: skip
def test_what_a_player_may_do(lines, player, expected):
    moves = primero.moves(primero.fold(short_hand(lines, "play=rounds, limit=9")))
    assert {one.kind: (one.least, one.most) for one in moves if one.player == player} == expected


@pytest.mark.parametrize(
    ("lines", "winners", "entitled"),
    [
        (f"{SHORT} / C shows chorus / A shows primero / B shows numerus", "AC", [12, 0, 9]),
        (f"{SHORT} / C shows primero / B shows chorus / A shows numerus", "B", [0, 21, 0]),
        ("A bets 9 / B calls / C calls 8, all in / C shows chorus / A shows primero / B shows numerus", "AC", [2, 0, 24]),
        ("A bets 9 / B calls / C calls 9, all in / C shows chorus / A shows primero / B shows numerus", "C", [0, 0, 27]),
        ("A bets 9 / B calls / C calls 8 / C shows chorus / A shows primero / B shows numerus", "C", [0, 0, 27]),
        (f"{LADDER} / D shows chorus / C shows fluxus / B shows primero / A shows numerus", "BCD", [0, 8, 12, 4]),
        (f"{LADDER} / A folds / B folds / D shows chorus / C shows fluxus", "BCD", [0, 8, 12, 4]),
        (f"{LADDER} / B folds / A folds / C folds", "ACD", [8, 0, 12, 4]),
        (f"{UNMATCHED} / B shows chorus / A shows numerus", "B", [6, 6, 0]),
        ("A checks / B bets 4 / C calls 3, all in / A folds / C shows chorus / B shows numerus", "C", [0, 1, 6]),
        ("A bets 3 / B calls / C raises 2 / A folds / C folds", "B", [0, 9, 2]),
    ],
)  # fmt: skip
def test_each_pot_goes_to_the_best_hand_that_paid_for_it(lines, winners, entitled):
    audit = audited(lines, "play=rounds")
    assert ("".join(audit.winners), column(audit, "entitled")) == (winners, entitled)
    assert audit.proven


@pytest.mark.parametrize(
    ("lines", "right", "winners", "collected"),
    [
        (f"{SHORT} / C collects 9 / B collects 12", True, "BC", [0, 12, 9]),
        (f"{SHORT} / C collects 10 / B collects 11", False, None, [0, 11, 10]),
        (f"{SHORT} / C collects / B collects", True, "BC", [0, 12, 9]),
        (f"{SHORT} / C shows chorus / B shows primero / A shows numerus / B collects / C collects 9", True, "BC", [0, 12, 9]),
        (f"{SHORT} / C collects 9 / B collects", True, "BC", [0, 12, 9]),
        (f"{SHORT} / C collects 4 / C collects 4 / C collects / B collects", True, "BC", [0, 12, 9]),
        (f"{SHORT} / C collects / B collects / B collects", False, None, None),
        (f"{SHORT} / C collects", False, None, [0, 0, 21]),
        (f"{SHORT} / B collects", True, "B", [0, 21, 0]),
        (f"{SHORT} / A shows numerus / B shows primero / C shows chorus / A collects / B collects / C collects", False, "BC", [7, 7, 7]),
        (f"{LADDER} / D collects / C collects / B collects", True, "BCD", [0, 8, 12, 4]),
        (f"{LADDER} / D collects 4 / B collects 20", True, "BD", [0, 20, 0, 4]),
        (f"{UNMATCHED} / B collects", True, "B", [6, 6, 0]),
        (f"{UNMATCHED} / B collects 6", True, "B", [6, 6, 0]),
        (f"{UNMATCHED} / B collects 7", False, "B", [6, 7, 0]),
        (f"{UNMATCHED} / A collects", True, "A", [12, 0, 0]),
        (f"{UNMATCHED} / A collects 6", True, "A", [12, 0, 0]),
        (f"{UNMATCHED} / A collects 12", True, "A", [12, 0, 0]),
        (f"{UNMATCHED} / A collects 7", False, "A", [7, 0, 0]),
        (f"{UNMATCHED} / A collects 6 / B collects", True, "B", [6, 6, 0]),
        ("A bets 9 / B calls 4, all in / C folds / A collects 5 / B collects", True, "B", [5, 8, 0]),
        ("A bets 9 / B calls 4, all in / C folds / A collects 5 / B collects 7", False, "B", [5, 7, 0]),
        ("A bets 9 / B calls 4, all in / C folds / B collects 7", False, "B", [5, 7, 0]),
        ("A bets 9 / B calls 4, all in / C folds / B collects 4 / A collects 5 / B collects 4", True, "B", [5, 8, 0]),
        ("A checks / B bets 9 / C calls 4, all in / A folds / C collects / B collects", True, "C", [0, 5, 8]),
    ],
)  # fmt: skip
def test_collecting_from_several_pots(lines, right, winners, collected):
    """None is for a figure that the rules leave open."""
    audit = audited(lines, "play=rounds")
    assert [one.code for one in audit.findings] == ([] if right else ["wrong-payout"])
    assert winners in (None, "".join(audit.winners or ""))
    assert collected in (None, column(audit, "collected"))


@pytest.mark.parametrize(
    ("lines", "winners", "deciders"),
    [
        (f"{SHORT} / C shows chorus 84 / A shows primero 50 / B has primero", None, ("B",)),
        (f"{SHORT} / A shows primero 50 / B shows numerus", None, ("C",)),
        (f"{SHORT} / B folds / A shows primero 50 / C has primero", None, ("C",)),
        (f"{SHORT} / A shows chorus 84", ("A",), ()),
    ],
)
def test_doubt_in_any_pot_leaves_the_winners_unknown(lines, winners, deciders):
    audit = audited(lines, "play=rounds")
    assert (audit.winners, audit.deciders) == (winners, deciders)
