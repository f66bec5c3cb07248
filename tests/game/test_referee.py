"""Corners of the rules that the worked cases leave out."""

import pytest

import primero
from support.hands import findings, hand

BID = "Anna bids 5 on numerus 40"
WIN = "Anna shows Qc As 7h 4d / Anna collects"
FORCED = f"{BID} / Bruno passes 1 / Carla passes 2"
EIGHT = "A, B, C, D, E, F, G, H"


@pytest.mark.parametrize(
    ("lines", "rules", "expected"),
    [
        (f"{FORCED} / Anna shows Qc As 7h 4d / Carla stakes 5 / Anna collects", "default", [(4, "forced-stake-missing", "Carla")]),
        (f"{FORCED} / {WIN} / Carla is forced to stake", "default", [(4, "forced-stake-missing", "Carla")]),
        (f"{FORCED} / Carla bids 3 / Anna stakes / Bruno passes / {WIN}", "default", [(4, "forced-stake-missing", "Carla")]),
        (f"{FORCED} / Carla folds / {WIN}", "folding=free", [(4, "forced-stake-missing", "Carla")]),
        (f"{FORCED} / Anna folds / Bruno shows 2c / Bruno collects", "default", []),
        (f"{FORCED} / Anna proves / Carla stakes / {WIN}", "default", []),
        (f"{BID} / Bruno passes / Carla folds / {WIN}", "folding=free", []),
        (f"{BID} / Bruno passes / Carla passes 1 / Carla stakes / Anna proves / {WIN}", "forced-draw=one-or-two", []),
        (f"{BID} / Carla passes 1 / Bruno passes 2 / Bruno stakes / Anna proves / {WIN}", "default", [(2, "out-of-turn", "Carla")]),
        (f"{BID} / Carla passes 1 / Bruno stakes / {WIN}", "default", [(2, "out-of-turn", "Carla")]),
        (f"{BID} / Carla stakes, bids 9 on numerus 50 / Bruno stakes 5 / Anna stakes 9 / Bruno passes / {WIN}", "default", [(2, "out-of-turn", "Carla")]),
        (f"{BID} / Anna passes 1 / Bruno stakes / Carla passes / {WIN}", "default", [(2, "out-of-turn", "Anna")]),
        (f"{BID} / Bruno folds / Bruno stakes / Carla stakes / {WIN}", "default", [(3, "action-after-end", "Bruno")]),
        (f"{BID} / Carla stakes, bids 7 on numerus 50 / Anna stakes / Bruno passes 1 / Bruno stakes 7 / {WIN}", "default", [(2, "out-of-turn", "Carla")]),
        (f"{BID} / Carla stakes, bids 7 on numerus 50 / Anna passes / Bruno passes 1 / Bruno stakes / {WIN}", "default", [(2, "out-of-turn", "Carla")]),
        (f"{FORCED} / Carla bids 3 / Anna stakes, bids 4 on numerus 50 / Bruno passes / Carla passes / Carla stakes 5 / Carla stakes 4 / Anna proves / {WIN}", "default", [(4, "forced-stake-missing", "Carla")]),
        ("Anna passes / Anna is dealt Qc As 7h 4d", "default", [(2, "bad-deal", "Anna")]),
        ("Anna is dealt Qc As 7h 4d / Anna is dealt 2c 3c 4c 5c / Bruno is dealt 2c 3c 4c 5c", "default", [(2, "bad-deal", "Anna")]),
        ("Anna is dealt Qc Qc 7h 4d / Anna proves Qc Qc 7h 4d", "default", [(1, "duplicate-card", "Anna")]),
        ("Anna is dealt Qc As 7h 4d / Anna passes 1 / Anna proves Qc As 7h 4d", "default", [(3, "card-not-held", "Anna")]),
        ("Anna is dealt Qc As 7h 4d / Anna passes / Anna proves Qc As 2h 2d", "default", []),
        ("Anna is dealt Qc As 7h 4d / Anna passes 1 / Bruno proves Qc", "default", [(3, "duplicate-card", "Bruno")]),
        ("Anna is dealt Qc As 7h 4d / Anna passes, discards 4d, draws 4d", "default", [(2, "duplicate-card", "Anna")]),
        ("Anna passes, discards 7h / Anna proves 7h", "default", [(2, "card-not-held", "Anna")]),
        ("Anna is dealt ?h ?h K? 2c / Anna passes, discards ?d ?s", "default", [(2, "card-not-held", "Anna")]),
        ("Anna is dealt ?h K? 2c 3c / Anna proves Kh Ks", "default", []),
        ("Anna has chorus 84 / Bruno proves 7c", "default", [(1, "false-statement", "Anna")]),
        ("Anna has chorus 84 / Anna passes, draws 7c", "default", [(1, "false-statement", "Anna")]),
        ("Anna has primero / Anna has fluxus", "default", [(2, "false-statement", "Anna")]),
        ("Anna bids 5 on chorus 40 / Anna proves / Anna proves 2c 3c", "default", [(1, "overstated", "Anna")]),
        ("Anna bids 5 on chorus 40 / Anna proves / Anna proves 2c 3c", "overstating=allow", [(2, "false-statement", "Anna")]),
        ("Anna has primero 47 / Anna bids 5 on numerus 60", "default", []),
        ("Anna checks / Bruno calls / Carla raises 2", "play=rounds", [(2, "nothing-to-call", "Bruno"), (3, "nothing-to-call", "Carla")]),
        ("Anna bets 5 / Bruno raises to 5", "play=rounds", [(2, "wrong-call", "Bruno")]),
        ("Anna bets 5 / Bruno raises to 11 / Carla raises 5", "play=rounds, limit=5", [(2, "bid-over-limit", "Bruno")]),
        ("Anna bets 5 / Anna shows 2c", "play=rounds", [(2, "call-missing", "Bruno"), (2, "call-missing", "Carla")]),
        ("Anna is dealt Qc As / Anna is dealt 2c 3c 4c 5c", "play=rounds", [(2, "bad-deal", "Anna")]),
        ("Anna is dealt Qc As / Anna is dealt Qc 3c", "play=rounds", [(2, "duplicate-card", "Anna")]),
        ("Anna exchanges 0 / Bruno exchanges 5 / Carla exchanges 4", "play=rounds", [(2, "bad-discard-count", "Bruno")]),
    ],
)  # fmt: skip
def test_findings(lines, rules, expected):
    assert findings(primero.audit(hand(lines, rules))) == expected


@pytest.mark.parametrize(
    ("passes", "expected"),
    [
        ("B passes 2 / C passes 2 / D passes, draws 7h 2c", [(4, "duplicate-card", "D")]),
        ("B passes 1 / C passes 2 / D passes 2 / E passes, draws 7h", [(5, "duplicate-card", "E")]),
        ("B passes / C passes / D passes / E passes, draws 7h", []),
    ],
)
def test_a_discard_comes_back_only_once_the_stock_can_have_run_out(passes, expected):
    record = hand(f"A passes, discards 7h 4d / {passes}", players=EIGHT)
    assert findings(primero.audit(record)) == expected


@pytest.mark.parametrize(
    ("lines", "rules", "winners", "owed"),
    [
        (f"{FORCED} / Carla stakes 3, all in / Anna proves / {WIN}", "short=excused", ["Anna"], [0, 0, 0]),
        (f"{BID} / Bruno stakes / Carla passes / Anna collects / Bruno collects", "ties=split", ["Anna", "Bruno"], [0, 0, 0]),
        (f"{BID} / Bruno stakes / Carla passes / Anna collects / Bruno collects", "default", ["Anna"], [5, -5, 0]),
        (f"{BID} / Bruno stakes / Carla folds / Anna folds / Bruno folds", "default", ["Bruno"], [0, 0, 0]),
        (f"{BID} / Bruno stakes / Carla folds / Carla collects", "default", None, [None] * 3),
        ("Anna bets 9 / Bruno calls 3, all in / Carla folds / Bruno collects / Anna collects", "play=rounds", ["Bruno"], [0, 0, 0]),
        ("Anna bets 9 / Bruno calls 3, all in / Carla folds / Anna collects 6 / Bruno collects 6", "play=rounds", ["Bruno"], [0, 0, 0]),
        ("Anna bets 9 / Bruno calls / Carla calls 3, all in / Bruno folds / Anna folds", "play=rounds", ["Anna", "Carla"], [0, 0, 0]),
        ("Anna bets 5 / Bruno calls 4 / Carla folds / Bruno collects 9", "play=rounds", ["Bruno"], [0, 0, 0]),
    ],
)  # fmt: skip
def test_winners_and_money(lines, rules, winners, owed):
    audit = primero.audit(hand(lines, rules))
    assert (audit.winners and list(audit.winners), [one.owed for one in audit.players]) == (
        winners,
        owed,
    )


def test_the_table_is_a_party_to_transfers():
    audit = primero.audit(hand(f"{BID} / Bruno stakes 4 / Carla passes / Anna collects 7"))
    assert [(t.payer, t.payee, t.amount) for t in audit.transfers] == [
        (None, "Anna", 2),
        ("Bruno", "Anna", 1),
    ]


def test_an_undetermined_hand_says_whose_cards_would_decide_it():
    audit = primero.audit(
        hand(f"{BID} / Bruno stakes / Carla passes / Carla has numerus / Anna shows Qc As 7h 4d")
    )
    assert (audit.verdict, audit.deciders) == ("undetermined", ("Bruno",))


@pytest.mark.parametrize("late", ["B stakes", "B passes 2 / B is forced to stake / A proves"])
def test_a_late_turn_takes_the_forced_stake_off_a_player_who_folded(late):
    record = hand(
        f"A bids 5 on numerus 40 / C passes 2 / D folds / {late} / A collects", players="A, B, C, D"
    )
    audit = primero.audit(record)
    assert (findings(audit), audit.transfers) == ([(2, "out-of-turn", "C")], ())


def test_a_claim_that_is_also_too_low_still_forfeits():
    lines = (
        "Anna bids 5 on fluxus 50 / Bruno stakes, bids 5 on fluxus 45 / Carla folds / Anna stakes"
    )
    record = hand(
        f"{lines} / Anna shows Kc Qc 2h 3h / Bruno shows Kd Jd Kh Js", "overstating=forfeit"
    )
    assert primero.audit(record).winners == ("Anna",)
