"""Winners, payouts, debts and verdicts, a point or a coin to either side of each rule."""

import pytest

from support.summaries import audited, column, found

OVER = "A bids 5 on numerus 40 / B stakes / C stakes"
TWO_LEFT = f"{OVER} / C folds"
B_WINS = f"{OVER} / A has numerus / B has primero / C has numerus"
LEVEL = f"{OVER} / A has primero 50 / B has primero 50 / C has numerus"
SHORT = "A bids 5 on numerus 40 / B stakes 3 / C passes / A collects"
SPLIT = "ties=split"


@pytest.mark.parametrize(
    ("lines", "rules", "winners", "deciders"),
    [
        (f"{TWO_LEFT} / A has primero 50 / B has primero 51", "default", "B", ""),
        (f"{TWO_LEFT} / A has primero 50 / B has primero 50", "default", "A", ""),
        (f"{TWO_LEFT} / A has primero 50 / B has primero 50", SPLIT, "AB", ""),
        (f"{TWO_LEFT} / A has primero 81 / B has primero", "default", "A", ""),
        (f"{TWO_LEFT} / A has primero 81 / B has primero", SPLIT, "", "B"),
        (f"{TWO_LEFT} / A has primero / B has primero 81", "default", "", "A"),
        (f"{TWO_LEFT} / A has primero / B has primero 40", "default", "A", ""),
        (f"{TWO_LEFT} / A has primero / B has primero 40", SPLIT, "", "A"),
        (f"{TWO_LEFT} / A has primero 40 / B has primero", "default", "", "B"),
        (f"{TWO_LEFT} / A proves primero 50 / B has primero 50", "default", "A", ""),
        (f"{TWO_LEFT} / A proves primero 50 / B has primero 50", SPLIT, "", "A"),
        (f"{TWO_LEFT} / A proves primero 50 / B has primero 51", "default", "", "A"),
        (f"{TWO_LEFT} / A has primero 50 / B proves primero 50", "default", "", "B"),
        (f"{TWO_LEFT} / A has primero 50 / B proves primero 51", "default", "B", ""),
        (f"{TWO_LEFT} / A has primero 50 / B proves primero 51", SPLIT, "B", ""),
        (f"{TWO_LEFT} / A has primero / B has primero", SPLIT, "", "AB"),
        (LEVEL, SPLIT, "AB", ""),
        (LEVEL, "default", "A", ""),
        (f"{OVER} / A has primero 81 / B has primero 81 / C has primero", SPLIT, "", "C"),
        (f"{OVER} / A has numerus / B has primero 81 / C has primero", "default", "B", ""),
        (f"{OVER} / A shows 7c 7d 7h 7s", SPLIT, "A", ""),
        (OVER, "default", "", "ABC"),
        ("B passes / C passes / A passes / A has primero 50 / B has numerus / C has primero 50", "default", "C", ""),
        ("A bids 5 on chorus 84 / B stakes / C folds / A has fluxus / B has numerus", "default", "A", ""),
        ("A bids 5 on chorus 84 / B stakes / C folds / A has fluxus / B has numerus", "overstating=forfeit", "B", ""),
        ("A bids 5 on chorus 84 / B stakes 4 / C folds / A has fluxus", "overstating=forfeit", "B", ""),
    ],
)  # fmt: skip
def test_winners_are_proven_or_unknown(lines, rules, winners, deciders):
    audit = audited(lines, rules)
    assert (audit.winners, audit.deciders) == (tuple(winners) or None, tuple(deciders))
    assert audit.proven is bool(winners)


@pytest.mark.parametrize(
    ("lines", "rules", "expected", "winners", "collected", "owed"),
    [
        (f"{B_WINS} / B collects 15", "default", "", "B", [0, 15, 0], [0, 0, 0]),
        (f"{B_WINS} / B collects 14", "default", "7 wrong-payout B", "B", [0, 14, 0], [0, 1, 0]),
        (f"{B_WINS} / B collects 16", "default", "7 wrong-payout B", "B", [0, 16, 0], [0, -1, 0]),
        (f"{B_WINS} / B collects 14 / B collects", "default", "", "B", [0, 15, 0], [0, 0, 0]),
        (f"{B_WINS} / B collects 7 / B collects 7 / B collects", "default", "", "B", [0, 15, 0], [0, 0, 0]),
        (f"{B_WINS} / B collects / B collects", "default", "", "B", [0, 15, 0], [0, 0, 0]),
        (f"{B_WINS} / B collects 15 / A collects", "default", "", "B", [0, 15, 0], [0, 0, 0]),
        (f"{B_WINS} / B collects 7 / B collects 7", "default", "8 wrong-payout B", "B", [0, 14, 0], [0, 1, 0]),
        (f"{B_WINS} / B collects 15 / A collects 1", "default", "8 wrong-payout A", "B", [1, 15, 0], [-1, 0, 0]),
        (f"{B_WINS} / A collects 1 / B collects", "default", "7 wrong-payout A", "B", [1, 14, 0], [-1, 1, 0]),
        (f"{B_WINS} / B collects 8 / B collects 8 / A collects", "default", "8 wrong-payout B", "B", [0, 16, 0], [0, -1, 0]),
        (f"{LEVEL} / B collects / A collects", SPLIT, "", "AB", [8, 7, 0], [0, 0, 0]),
        (f"{LEVEL} / A collects / Note: a tie / B collects", SPLIT, "", "AB", [8, 7, 0], [0, 0, 0]),
        (f"{LEVEL} / A collects 7 / B collects 8", SPLIT, "8 wrong-payout B", "AB", [7, 8, 0], [1, -1, 0]),
        (f"{OVER} / C collects", "default", "", "C", [0, 0, 15], [0, 0, 0]),
        (f"{OVER} / C collects 14", "default", "4 wrong-payout C", "C", [0, 0, 14], [0, 0, 1]),
        (f"{OVER} / C collects / B collects / A collects", SPLIT, "", "ABC", [5, 5, 5], [0, 0, 0]),
        (f"{OVER} / C collects 15 / A collects", "default", "", "C", [0, 0, 15], [0, 0, 0]),
        (f"{OVER} / C collects 15 / A collects 1", "default", "5 wrong-payout A", "C", [1, 0, 15], [-1, 0, 0]),
        (f"{OVER} / C collects 14 / A collects 1", "default", "4 wrong-payout C", "A", [1, 0, 14], [14, 0, -14]),
        (f"{OVER} / B has primero 50 / B collects / C collects", SPLIT, "", "BC", [0, 8, 7], [0, 0, 0]),
        (f"{OVER} / B has primero / C has primero 50 / B collects / C collects", SPLIT, "", "BC", [0, 8, 7], [0, 0, 0]),
        (f"{OVER} / A has primero / B has primero 40 / B collects", "default", "6 wrong-payout B", "A", [0, 15, 0], [15, -15, 0]),
        (f"{OVER} / A has primero / B has primero 42 / B collects", "default", "", "B", [0, 15, 0], [0, 0, 0]),
        (f"{OVER} / A has primero / B has primero 40 / A collects / B collects", SPLIT, "", "AB", [8, 7, 0], [0, 0, 0]),
        (f"{OVER} / A has numerus / B has primero / C proves primero 50 / A collects", "default", "7 wrong-payout A", "C", [15, 0, 0], [-15, 0, 15]),
        (f"{TWO_LEFT} / C collects", "default", "5 wrong-payout C", "", [0, 0, 15], [None] * 3),
        ("A passes / B passes / C passes / B collects / C shows 2c / A collects", "default", "", "B", [0, 0, 0], [0, 0, 0]),
        ("A bids 5 on numerus 40 / B passes / C passes / A collects / C stakes", "default", "4 forced-stake-missing C", "A", [5, 0, 0], [5, 0, 0]),
        ("A bids 5 on numerus 40 / B passes / C passes / A collects 10 / C stakes", "default", "4 forced-stake-missing C", "A", [10, 0, 0], [0, 0, 0]),
    ],
)  # fmt: skip
def test_payouts(lines, rules, expected, winners, collected, owed):
    audit = audited(lines, rules)
    assert (found(audit), "".join(audit.winners or "")) == (expected, winners)
    assert (column(audit, "collected"), column(audit, "owed")) == (collected, owed)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (SHORT, [(5, 5, 8, 10, 3, 2), (3, 5, 0, 0, -3, -2), (0, 0, 0, 0, 0, 0)]),
        (f"{SHORT} / B pays A 1", [(5, 5, 8, 10, 4, 1), (3, 5, 0, 0, -4, -1), (0, 0, 0, 0, 0, 0)]),
        (f"{SHORT} / Ruling: let it go", [(5, 5, 8, 10, 3, 0), (3, 5, 0, 0, -3, 0), (0, 0, 0, 0, 0, 0)]),
        (B_WINS, [(5, 5, None, 0, -5, 0), (5, 5, None, 15, 10, 0), (5, 5, None, 0, -5, 0)]),
        ("A bids 5 on numerus 40 / B stakes 3", [(5, 5, None, None, None, None), (3, 5, None, None, None, None), (0, 0, None, None, None, None)]),
    ],
)  # fmt: skip
def test_accounts(lines, expected):
    audit = audited(lines)
    assert column(audit, "name") == ["A", "B", "C"]
    assert [
        (p.paid, p.due, p.collected, p.entitled, p.net, p.owed) for p in audit.players
    ] == expected


@pytest.mark.parametrize(
    ("lines", "verdict", "transfers"),
    [
        (SHORT, "disputed", [("B", "A", 2)]),
        (f"{SHORT} / B pays A 1", "disputed", [("B", "A", 1)]),
        (f"{SHORT} / B pays A 2", "settled", []),
        (f"{SHORT} / B pays A 3", "disputed", [("A", "B", 1)]),
        (f"{SHORT} / B pays the table 2", "disputed", [(None, "A", 2)]),
        (f"{SHORT} / B pays the table 2 / The table pays A 2", "settled", []),
        (f"{SHORT} / Ruling: let it go", "settled", []),
        (f"{B_WINS} / Pot: 16", "disputed", []),
        (f"{B_WINS} / Pot: 15 / Ruling: all is well", "clean", []),
        (f"{B_WINS} / A collects 4 / C collects 9", "disputed", [("C", "B", 9), ("A", "B", 4), (None, "B", 2)]),
        (f"{B_WINS} / C collects 5 / A collects 5", "disputed", [("A", "B", 5), ("C", "B", 5), (None, "B", 5)]),
        ("A bids 5 on numerus 40 / B stakes 3 / C passes / B pays A 2", "disputed", None),
        ("A bids 5 on numerus 40 / B stakes 4, all in / C passes / A collects", "clean", [("B", "A", 1)]),
        ("A bids 5 on numerus 40 / B stakes", "unfinished", None),
        ("A bids 5 on numerus 40 / B passes / C passes", "unfinished", None),
        (OVER, "undetermined", None),
    ],
)  # fmt: skip
def test_verdicts_and_transfers(lines, verdict, transfers):
    audit = audited(lines)
    owing = (
        None if audit.transfers is None else [(t.payer, t.payee, t.amount) for t in audit.transfers]
    )
    assert (audit.verdict, owing) == (verdict, transfers)


def test_an_unfinished_hand_has_no_winners_even_if_they_are_plain():
    audit = audited("A has chorus 84 / A bids 5 on numerus 40")
    assert (audit.winners, audit.proven, audit.deciders) == (None, False, ())
