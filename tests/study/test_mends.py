"""One slip of the pen is asked about, and changes nothing until it is accepted."""

import re
from random import Random

import pytest
from hypothesis import given, settings

import primero
from benchmarks.mends import nets, with_a_slip
from primero._game.hands import judge_hand
from primero._mends import with_mends
from primero._notation import step_text
from support.effort import examples
from support.hands import any_rules, dealt, hand, seeds

LOST_BID = "Players: Anna, Bruno, Carla\nBruno stakes 10\nCarla stakes 10\nAnna shows Qc As 7h 4d\nAnna collects 30\n"
BID = "Anna bids 5 on numerus 40"


def mends(record):
    return primero.audit(record, deep=True).mends


def applied(record, mend):
    lines = [step_text(step) for step in record.steps]
    lines[mend.keep : mend.keep + mend.drop] = mend.insert
    return primero.parse(primero.write([primero.Hand(record.header)]) + "\n".join(lines))[0]


@pytest.mark.parametrize(
    ("lines", "rules", "expected"),
    [
        ("Bruno stakes / Carla stakes / Anna collects 30", "default", ("missing", 0, 0, ("Anna bids 10 on numerus 1",))),
        (f"{BID} / Bruno stakes 5 / Carla stakes 7 / Anna stakes 7 / Anna collects 31", "default", ("missing", 2, 0, ("Bruno bids 7 on numerus 41",))),
        (f"{BID} / Carla stakes 7 / Anna stakes 7 / Anna collects 31", "default", ("missing", 1, 0, ("Bruno stakes 5", "Bruno bids 7 on numerus 41"))),
        (f"{BID} / Carla stakes 5 / Anna collects 10", "default", ("missing", 1, 0, ("Bruno passes",))),
        (f"{BID} / Bruno stakes 5 / Bruno stakes 5 / Carla passes 1 / Anna collects 10", "default", ("doubled", 2, 1, ())),
        (f"{BID} / Carla stakes 5 / Bruno passes 1 / Anna collects 10", "default", ("swapped", 1, 2, ("Bruno passes 1", "Carla stakes 5"))),
        (f"{BID} / Carla stakes 5 / Carla passes 1 / Anna collects 10", "default", ("name", 1, 1, ("Bruno stakes 5",))),
        ("Anna bids 50 on numerus 40 / Bruno stakes 5 / Carla stakes 5 / Anna collects 15", "default", ("amount", 0, 1, (BID,))),
        ("Anna is dealt Qc As 7h 4h / Anna passes, discards 4d, draws 2c / Bruno passes 1 / Carla passes 1 / Anna shows Qc As 7h 2c", "default", ("card", 1, 1, ("Anna passes, discards 4h, draws 2c",))),
        ("Anna bets 9 / Bruno calls / Anna shows primero / Anna collects 22", "play=rounds", ("missing", 2, 0, ("Carla calls 4, all in",))),
        ("Anna bets 2 / Carla calls 5 / Anna calls 3 / Anna collects 15", "play=rounds", ("missing", 1, 0, ("Bruno raises 3",))),
    ],
)  # fmt: skip
def test_the_first_mend(lines, rules, expected):
    first = mends(hand(lines, rules))[0]
    assert (first.kind, first.keep, first.drop, first.insert) == expected


def test_a_lost_fold_is_placed_before_the_payout():
    record = hand(
        f"{BID} / Bruno stakes 5 / Carla passes 1 / Anna shows Qc As 7h 4d / "
        "Bruno shows Kd 6c 5s 7d / Bruno collects 10"
    )
    assert [mend.keep for mend in mends(record) if mend.insert == ("Anna folds",)] == [5]


@settings(max_examples=examples(60))
@given(seeds, any_rules)
def test_every_mend_leaves_a_finished_hand_with_no_error(seed, rules):
    record = with_a_slip(dealt(seed, rules, "showdown", players=3), Random(seed))
    found = with_mends(record, judge_hand(record)).audit.mends or ()
    results = [applied(record, mend) for mend in found]
    assert {primero.audit(one).verdict for one in results} <= {"clean", "undetermined"}
    outcomes = [tuple(nets(one)) for one in results]
    assert len(found) <= 10
    assert len(set(outcomes[: len(set(outcomes))])) == len(set(outcomes))


def test_the_ruling_asks_before_it_gives_the_debts(cli):
    printed = cli("audit", "-", stdin=LOST_BID, status=1).out
    assert (
        "One lost line would explain all four errors: `Anna bids 10 on …` before line 2." in printed
    )
    parts = (
        "Nobody should pay yet",
        "is a guess. Then nobody",
        "What always works",
        "Anna would owe Bruno 10",
    )
    assert sorted(parts, key=printed.index) == list(parts)
    assert " pays " not in printed.replace("anyone pays", "")
    assert "may only follow from the first" in printed
    assert "One lost line" in cli("replay", "-", stdin=LOST_BID).out
    plain, deep = (
        cli("audit", "-", "--json", *more, stdin=LOST_BID, status=1).json
        for more in ([], ["--deep"])
    )
    assert list(deep["mends"][0]) == [
        "kind",
        "keep",
        "drop",
        "insert",
        "message",
        "headers",
        "change",
        "new_money",
    ]
    assert ("mends" in plain, deep["transfers"]) == (False, plain["transfers"])


def test_an_amount_that_the_record_leaves_open_is_called_a_guess():
    assert (
        "Other amounts would fit"
        in mends(hand("Bruno stakes / Carla stakes / Anna collects"))[0].message
    )


def test_two_slips_have_no_mend(cli):
    text = primero.write([hand(f"{BID} / Bruno stakes 4 / Carla stakes 3 / Anna collects 12")])
    assert "No single slip" in cli("audit", "-", stdin=text, status=1).out


def test_a_search_says_when_it_ran_out(cli, monkeypatch):
    monkeypatch.setattr("primero._mends.search._BUDGET", 3)
    printed = cli("audit", "-", stdin=LOST_BID, status=1).out
    assert ("met its budget" in printed, "No single slip" in printed) == (True, False)


def test_a_long_audit_searches_only_its_first_disputes(cli):
    printed = cli("audit", "-", stdin=LOST_BID * 21, status=1).out
    assert (printed.count("One lost line"), "Only the first 20 disputes" in printed) == (20, True)
    assert (
        cli("audit", "-", "--deep", stdin=LOST_BID * 21, status=1).out.count("One lost line") == 21
    )


def test_a_mend_is_marked_and_then_accepted(cli):
    cli("import", "-", stdin="Game: Club\n" + LOST_BID)
    assert re.search(
        r"(?s)Ask the table first:\n  Club/1: .*Mend 1: .*provisional", cli("evening").out
    )
    assert cli("evening", "--json").json["doubtful"][0]["number"] == 1
    assert "There is no mend 9" in cli("amend", "last", "--mend", 9, status=2).err
    assert "disputed → clean" in cli("amend", "last", "--mend", 1).out
    assert "no error to mend" in cli("amend", "last", "--mend", 1, status=2).err
    cli("amend", "last", "--revert", 1)
    assert "not firm were left" in cli("settle").out
    assert "not firm are recorded as paid too" in cli("settle", "--all").out


def test_one_word_accepts_a_mend_at_the_table(cli):
    printed = cli("record", stdin=LOST_BID + "mend\n").out
    assert ("type amend 1 mend" in printed, cli("audit", "--json").json["verdict"]) == (
        True,
        "clean",
    )


def mends_of(lines, rules="default"):
    return primero.audit(hand(lines, rules), deep=True).mends


def test_a_wrong_verb_is_among_the_first_mends():
    found = mends_of(
        "Anna bids 10 on numerus 40 / Bruno passes / Carla passes 1 / Anna shows Qc As 7h 4d / Anna collects 20"
    )
    assert ("verb", ("Bruno stakes",)) in [(one.kind, one.insert) for one in found[:3]]


@pytest.mark.parametrize(
    ("lines", "headers"),
    [
        (
            "Dealer: Anna / Anna bids 5 on numerus 40 / Bruno stakes / Carla stakes / Anna collects",
            ("Dealer: Carla",),
        ),
        (
            "Anna passes / Carla passes / Bruno bids 5 on numerus 40 / Anna stakes / Carla stakes / Anna collects",
            ("Players: Anna, Carla, Bruno",),
        ),
    ],
)
def test_other_seating_is_a_mend_that_can_be_accepted(cli, lines, headers):
    cli("import", "-", stdin=primero.write([hand(f"Game: G / {lines}")]))
    found = cli("audit", "--deep", "--json", status=1).json["mends"]
    (number,) = [n for n, one in enumerate(found, 1) if one.get("headers") == list(headers)]
    assert [found[number - 1][field] for field in ("kind", "keep", "drop")] == ["seating", 0, 0]
    assert "disputed → clean" in cli("amend", "last", "--mend", number).out


def test_no_mend_has_a_folded_player_show():
    found = mends_of(
        "Anna bids 5 on numerus 40 / Bruno stakes / Carla folds / Anna shows Qc As 7h 4d / Bruno shows Kc Kd 2d 3s / Bruno collects 10"
    )
    assert [(one.keep, one.insert) for one in found if "Anna folds" in one.insert] == [
        (5, ("Anna folds",))
    ]


def test_mends_that_change_no_money_take_one_line(cli):
    printed = cli("audit", "sample-as-printed", "--deep", status=1).out
    assert ("Before anyone pays" in printed, printed.count("`Ac` for `Ad`")) == (False, 1)
    assert printed.splitlines()[1] == "  No money is owed."


def test_a_win_without_showing_says_what_it_had_to_beat(cli):
    lines = "Anna bids 5 on numerus 40 / Bruno stakes / Carla folds / Bruno shows 7h 6h Ah 5h / Anna collects"
    printed = cli("audit", "-", stdin=primero.write([hand(lines)])).out
    assert "Anna wins without showing. That had to beat Bruno's fluxus 70" in printed
    assert "1 dealt hand in 9,818" in printed  # Six choruses are left, among 58,905 hands.


@pytest.mark.parametrize("command", [("audit",), ("audit", "G/2"), ("evening",)])
def test_coins_that_the_hand_before_left_are_not_taken_for_an_ante(cli, command):
    play = "Anna bids 3 on numerus 40 / Bruno stakes / Carla folds / Anna collects"
    cli(
        "import",
        "-",
        stdin=f"Game: G / Players: Anna, Bruno, Carla / {play} 3 / Hand: 2 / {play} 9".replace(
            " / ", "\n"
        ),
    )
    printed = cli(*command, status=int(command[0] == "audit")).out
    assert ("'G/1' left just that on the table" in printed, "ante=" in printed) == (True, False)


def test_a_step_that_has_a_finding_has_no_review(cli):
    text = primero.write(
        [hand("Bruno is dealt Qc As 7h 4d / Anna bids 5 on numerus 40 / Bruno stakes 4")]
    )
    assert "Review" not in cli("replay", "-", "--review", stdin=text).out
    assert "Review" in cli("replay", "-", "--review", stdin=text.replace("stakes 4", "stakes")).out


def test_debts_that_are_not_firm_are_marked_in_sql_and_left_out_of_the_seasons_payments(cli, query):
    cli("import", "-", stdin="Game: Club\n" + LOST_BID)
    assert query("SELECT DISTINCT firm, partial FROM transfers JOIN hands USING (hand)") == [
        (False, False)
    ]
    totals, printed = cli("stats", "--json").json, cli("stats").out
    assert (totals["payments"], totals["firm_payments"], totals["to_pay"]) == ([], [], [])
    assert ("provisional" in printed, "Anna pays" in printed) == (True, False)


def test_a_hand_whose_money_is_not_known_is_left_out_and_named(cli, query):
    cli("import", "-", stdin="Game: G\nPlayers: Anna, Bruno\n...\nAnna collects")
    assert query("SELECT left_out FROM evenings") == [(1,)]
    printed = cli("evening").out
    assert ("not known for G/1" in printed, "Everyone is level" in printed) == (True, False)


def test_a_way_to_break_ties_is_named_only_where_hands_are_equal(cli):
    start = "Players: A, B\nA bids 5 on numerus 40\nB stakes\nA shows 2c 3c 4c 5c\n"
    equal, lower = (
        cli(
            "audit", "-", "--deep", "--json", stdin=f"{start}B shows {cards}\nB collects", status=1
        ).json
        for cards in ("2h 3h 4h 5h", "2h 3h 4h Kh")
    )
    assert ["ties=suit" in one.get("clean_under", ()) for one in (equal, lower)] == [True, False]
