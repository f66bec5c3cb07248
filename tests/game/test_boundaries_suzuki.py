"""Each rule of Suzuki's game, from just inside it and just outside."""

import pytest

import primero
from support.summaries import audited, found, ledger, short_hand

BID = "A bids 5 on numerus 40"
FORCED = f"{BID} / B passes 1 / C passes 2"
OPEN = f"{FORCED} / C stakes / A proves / C bids 3"
SKIPPED = f"{FORCED} / C bids 3"
ROUND_AGAIN = f"{SKIPPED} / A stakes, bids 4 on numerus 50 / B passes"
JUMPED = f"{BID} / C stakes, bids 7 on numerus 50"
MISSING = "4 forced-stake-missing C"
EARLY = "2 out-of-turn C"

CLAIMS = [
    (f"{BID} / B stakes, bids 1 on numerus 41", "default", "", "5 6 0"),
    (f"{BID} / B stakes, bids 1 on numerus 40", "default", "3 claim-too-low B", "5 6 0"),
    ("A bids 5 on numerus 81 / B stakes, bids 1 on primero 40", "default", "", "5 6 0"),
    ("A bids 5 on numerus 50 / B stakes, bids 1 on numerus 45 / C stakes, bids 1 on numerus 46", "default", "3 claim-too-low B", "5 6 2"),
    ("A bids 5 on numerus 50 / B stakes, bids 1 on numerus 45 / C stakes, bids 1 on numerus 45", "default", "3 claim-too-low B, 5 claim-too-low C", "5 6 2"),
    (f"{BID} / B stakes, bids 1 / C stakes, bids 1 on numerus 40", "default", "3 claim-missing B, 5 claim-too-low C", "5 6 2"),
    ("A has primero 50 / A bids 5 on primero 50", "default", "", "5 0 0"),
    ("A has primero 50 / A bids 5 on primero 51", "default", "2 overstated A", "5 0 0"),
    ("A has primero 50 / A bids 5 on primero 51", "overstating=allow", "", "5 0 0"),
    ("A bids 5 on primero 51 / B stakes / A has primero 50", "default", "1 overstated A", "5 5 0"),
    (OPEN, "default", "", "5 0 8"),
    (f"{OPEN} / A stakes, bids 1", "default", "8 claim-missing A", "9 0 8"),
    (f"{OPEN} / A passes 1 / B passes 1 / A shows 2c", "default", "", "5 0 8"),
    (f"{FORCED} / C stakes / A proves / C bids 3 on numerus 40", "default", "6 claim-too-low C", "5 0 8"),
    (f"{FORCED} / C stakes", "default", "4 proof-missing A", "5 0 5"),
    (f"{FORCED} / C stakes / B proves", "default", "4 proof-missing A", "5 0 5"),
    (f"{BID} / B proves / B passes / C passes / C stakes", "default", "5 proof-missing A", "5 0 5"),
    (f"{FORCED} / C stakes, bids 3 / A proves / A passes", "default", "", "5 0 8"),
    (f"{FORCED} / C stakes, bids 3 / A passes / A proves", "default", "4 proof-missing A", "5 0 8"),
    (f"{FORCED} / C stakes, bids 3 / A passes / B passes", "default", "4 proof-missing A", "5 0 8"),
]  # fmt: skip

STAKES = [
    (BID, "limit=5", "", "5 0 0"),
    (BID, "limit=4", "1 bid-over-limit A", "5 0 0"),
    (f"{BID} / B stakes 5, all in", "default", "", "5 5 0"),
    (f"{BID} / B stakes 4", "short=excused", "2 wrong-stake B", "5 4/5 0"),
    (f"{BID} / B stakes 6, all in", "short=excused", "2 wrong-stake B", "5 6/5 0"),
    (f"{BID} / B stakes 4, all in", "default", "2 short-stake B", "5 4/5 0"),
    (f"{BID} / B stakes 4, all in", "short=excused", "2 short-stake B", "5 4 0"),
    (f"{BID} / B stakes 4 / C passes 1 / A shows 2c", "default", "2 wrong-stake B", "5 4/5 0"),
    ("A stakes 3 / B passes", "default", "1 nothing-to-stake A", "3/0 0 0"),
    ("A stakes", "default", "1 nothing-to-stake A", "0 0 0"),
    (f"{BID} / B bids 2 on numerus 41", "default", "2 bid-without-stake B", "5 2/7 0"),
    (f"{BID} / A bids 2 on numerus 41", "default", "2 out-of-turn A", "7 0 0"),
    (f"{BID} / B stakes / C passes / B bids 2 on numerus 41", "default", "4 action-after-end B", "5 7/5 0"),
    (f"{BID} / B stakes / C stakes / C bids 2 on numerus 41", "default", "", "5 5 7"),
    (f"{BID} / B stakes / C stakes / D stakes / D folds / D bids 2 on numerus 41", "default", "6 action-after-end D", "5 5 5 7/5"),
    (f"{BID} / B stakes / A folds / B bids 2 on numerus 41", "default", "", "5 7 0"),
    (f"D is dealt 2c 3c 4c 5c / {BID} / B stakes / C passes / B bids 2 on numerus 41", "default", "5 out-of-turn B", "5 7 0 0"),
    (f"{BID} / B stakes / C passes / A stakes", "default", "4 action-after-end A", "10/5 5 0"),
    (f"{BID} / B stakes / C passes / A passes 3", "default", "4 action-after-end A, 4 bad-discard-count A", "5 5 0"),
    ("A passes / B passes / C passes / A stakes", "default", "4 action-after-end A", "0 0 0"),
    (f"{BID} / B stakes / C stakes / A shows 2c / C bids 2 on numerus 41", "default", "5 action-after-end C", "5 5 7/5"),
    (f"{BID} / B folds / C stakes / C folds / A passes", "default", "5 action-after-end A", "5 0 5"),
    ("A passes / B folds / A folds / C passes", "default", "4 action-after-end C", "0 0 0"),
    (f"{BID} / B stakes / B shows 2c / C passes", "default", "3 early-showdown B, 4 action-after-end C", "5 5 0"),
    (f"{BID} / B stakes / B is dealt 2c 3c 4c 5c / C is dealt 2d 3d 4d 5d", "default", "3 bad-deal B", "5 5 0"),
]  # fmt: skip

FORCED_STAKES = [
    (f"{BID} / A stakes / B passes 1 / C passes 2 / A shows 2c", "default", "2 out-of-turn A, 5 forced-stake-missing C", "10 0 0/5"),
    (f"{BID} / B stakes / A stakes / C passes 1 / A shows 2c", "default", "3 out-of-turn A", "10 5 0"),
    (f"{BID} / B is forced to stake / C passes 1", "default", "2 forced-stake-not-due B", "5 5 0"),
    (f"{BID} / B is forced to stake / B bids 1", "default", "2 forced-stake-not-due B, 3 claim-missing B", "5 6 0"),
    (f"{BID} / B passes 2 / C passes 1", "default", "3 bad-discard-count C", "5 0 0"),
    (f"{BID} / B passes 2 / C passes 1", "forced-draw=one-or-two", "", "5 0 0"),
    (f"{BID} / B passes 3", "default", "2 bad-discard-count B", "5 0 0"),
    (f"{BID} / A folds / B passes 1 / C passes 1 / B shows 2c", "default", "", "5 0 0"),
    (f"{FORCED} / A proves / C stakes 4", "default", "5 wrong-stake C", "5 0 4/5"),
    (f"{FORCED} / B folds / A shows 2c", "default", "5 forced-stake-missing C", "5 0 0/5"),
    (f"{FORCED} / B stakes", "default", MISSING, "5 5/0 0/5"),
    (f"{FORCED} / C folds / A shows 2c", "default", MISSING, "5 0 0/5"),
    (f"{FORCED} / C folds / C stakes", "default", MISSING, "5 0 5"),
    (f"{FORCED} / A shows 2c / C stakes / C stakes", "default", f"{MISSING}, 6 action-after-end C", "5 0 10/5"),
    (f"{BID} / B passes / C folds", "default", "3 forced-stake-missing C", "5 0 0/5"),
    (f"{BID} / B passes / C folds / C stakes", "default", "3 forced-stake-missing C", "5 0 5"),
    (f"{BID} / B passes / C folds", "folding=free", "", "5 0 0"),
    (f"{BID} / C folds / B passes 2 / A shows 2c", "default", "4 forced-stake-missing B", "5 0/5 0"),
    (SKIPPED, "default", MISSING, "5 0 3/8"),
    (f"{SKIPPED} / C stakes", "default", MISSING, "5 0 8"),
    (f"{SKIPPED} / C stakes 4", "default", f"{MISSING}, 5 wrong-stake C", "5 0 7/8"),
    (f"{SKIPPED} / A stakes / B stakes", "default", MISSING, "8 3 3/8"),
    (f"{ROUND_AGAIN} / C stakes", "default", MISSING, "12 0 7/12"),
    (f"{ROUND_AGAIN} / C stakes 4", "default", MISSING, "12 0 7/12"),
    (f"{ROUND_AGAIN} / C stakes 5", "default", MISSING, "12 0 8"),
    (f"{ROUND_AGAIN} / C is forced to stake", "default", MISSING, "12 0 8"),
    (f"{ROUND_AGAIN} / C passes 2 / A proves / C stakes 5", "default", MISSING, "12 0 8"),
    (f"{ROUND_AGAIN} / C passes 2 / A proves / C stakes", "default", MISSING, "12 0 7/12"),
    (f"{SKIPPED} / A stakes, bids 5 on numerus 50 / B passes / C stakes 5", "default", MISSING, "13 0 8/13"),
]  # fmt: skip

LATE_TURNS = [
    (f"{BID} / C stakes / A shows 2c", "default", EARLY, "5 0 5"),
    (f"{BID} / C stakes / B stakes / B stakes", "default", f"{EARLY}, 4 action-after-end B", "5 10/5 5"),
    (f"{BID} / C stakes / A shows 2c / B stakes", "default", f"{EARLY}, 4 action-after-end B", "5 5/0 5"),
    (f"{BID} / C stakes / B folds / B stakes", "default", f"{EARLY}, 4 action-after-end B", "5 5/0 5"),
    (f"{BID} / C stakes / B stakes, bids 2 on numerus 41 / C stakes / A stakes", "default", EARLY, "7 7 7"),
    (f"{BID} / C stakes / B passes / B is dealt 2c 3c 4c 5c", "default", f"{EARLY}, 4 bad-deal B", "5 0 5"),
    (f"{BID} / C passes 1", "default", f"{EARLY}, 2 bad-discard-count C", "5 0 0"),
    (f"{BID} / C passes 1 / B passes 1", "default", f"{EARLY}, 3 bad-discard-count B", "5 0 0"),
    (f"{BID} / C passes 3 / B stakes", "default", f"{EARLY}, 2 bad-discard-count C", "5 5 0"),
    (f"{BID} / C passes 1 / B bids 2 on numerus 41", "default", f"{EARLY}, 3 bid-without-stake B", "5 2/7 0"),
    (f"{BID} / C passes 2 / B passes 2 / A shows 2c", "default", f"{EARLY}, 4 forced-stake-missing B", "5 0/5 0"),
    (f"{BID} / C passes 2 / A proves / C stakes / B passes 1 / A shows 2c", "default", EARLY, "5 0 5"),
    (f"{BID} / D stakes / C stakes / B passes 1 / A shows 2c", "default", "2 out-of-turn D", "5 0 5 5"),
    (f"{BID} / D stakes / B stakes / C stakes / C stakes", "default", "2 out-of-turn D, 5 action-after-end C", "5 5 10/5 5"),
    (f"{BID} / C passes / D folds / B passes 2 / A shows 2c", "default", f"{EARLY}, 5 forced-stake-missing B", "5 0/5 0 0"),
    (f"{BID} / C passes / D folds / B stakes / D stakes", "default", f"{EARLY}, 5 action-after-end D", "5 5 0 5/0"),
    (f"{BID} / C passes / D passes 2 / D folds / B stakes", "default", f"{EARLY}, 4 forced-stake-missing D", "5 5 0 0/5"),
    (f"{JUMPED} / B stakes", "default", EARLY, "5 5 12"),
    (f"{JUMPED} / B stakes 7", "default", f"{EARLY}, 4 wrong-stake B", "5 7/5 12"),
    (f"{JUMPED} / B stakes / A passes / B passes 2 / A shows 2c", "default", f"{EARLY}, 7 forced-stake-missing B", "5 5/12 12"),
    (f"{JUMPED} / B passes 1 / A stakes / B stakes", "default", EARLY, "12 7 12"),
    (f"{JUMPED} / A stakes / B stakes", "default", EARLY, "12 7 12"),
    (f"{JUMPED} / A stakes / B stakes 5 / B stakes 7", "default", EARLY, "12 12 12"),
    (f"{JUMPED} / A stakes / B stakes 7 / B stakes 5", "default", EARLY, "12 12 12"),
    (f"{JUMPED} / A stakes / B stakes 7 / B stakes 7", "default", f"{EARLY}, 6 wrong-stake B", "12 14/12 12"),
    (f"{JUMPED} / A stakes / B passes / B stakes 5", "default", EARLY, "12 5 12"),
    (f"{JUMPED} / A stakes / B passes / B stakes 7", "default", EARLY, "12 7 12"),
    (f"{JUMPED} / A stakes / B passes / B stakes", "default", EARLY, "12 5 12"),
    (f"{JUMPED} / A stakes / B stakes, bids 2 on numerus 51 / B stakes 5", "default", EARLY, "12 14 12"),
    (f"{JUMPED} / A stakes / B stakes, bids 2 on numerus 51 / B stakes 2", "default", f"{EARLY}, 7 wrong-stake B", "12 11/14 12"),
    (f"{JUMPED} / A passes / B passes 2 / B stakes", "default", f"{EARLY}, 6 proof-missing C", "5 7 12"),
    (f"{JUMPED} / A passes / B passes 1 / B stakes", "default", EARLY, "5 7 12"),
    (f"{BID} / C stakes, bids 5 on numerus 50 / A stakes / B stakes 5 / A shows 2c", "default", EARLY, "10 5 10"),
    ("A passes / C bids 5 on numerus 40 / B stakes / A passes 1 / A shows 2c", "default", EARLY, "0 5 5"),
    ("A passes / C bids 5 on numerus 40 / B stakes / A passes 1 / B passes 1", "default", EARLY, "0 5 5"),
    ("A passes / C bids 5 on numerus 40 / B passes 1 / A passes / B stakes", "default", EARLY, "0 5 5"),
    ("A passes / C bids 5 on numerus 40 / A passes / B stakes 5", "default", EARLY, "0 5 5"),
    ("A passes / C passes / B stakes 2", "default", f"{EARLY}, 3 nothing-to-stake B", "0 2/0 0"),
]  # fmt: skip


@pytest.mark.parametrize(
    ("lines", "rules", "expected", "money"), CLAIMS + STAKES + FORCED_STAKES + LATE_TURNS
)
def test_findings_and_what_is_paid_and_due(lines, rules, expected, money):
    audit = audited(lines, rules)
    assert (found(audit), ledger(audit)) == (expected, money)


@pytest.mark.parametrize(
    ("lines", "to_act", "expected"),
    [
        ("A passes", "B", "B pass, B bid, B fold, A fold, C fold"),
        (f"{BID} / B passes", "C", "C pass, C stake, A fold, B fold"),
        (f"{BID} / B stakes / B folds", "C", "C pass, C stake, C fold, A fold"),
        (FORCED, "C", "C forced-stake, A prove, A fold, B fold"),
        (f"{FORCED} / A proves", "C", "C forced-stake, A fold, B fold"),
        (f"{BID} / B stakes, bids 1 on numerus 41 / C passes", "A", "A pass, A stake, B fold, C fold"),
        (f"{BID} / B folds / C stakes / C folds", None, "A collect, A show"),
        (f"{BID} / B stakes / C folds / B has chorus 84 / A has primero", None, "A show, B show, B collect, B bid, A fold, B fold"),
    ],
)  # fmt: skip
def test_who_may_do_what(lines, to_act, expected):
    state = primero.fold(short_hand(lines))
    offered = sorted(f"{move.player} {move.kind}" for move in primero.moves(state))
    assert (state.to_act, offered) == (to_act, sorted(expected.split(", ")))
