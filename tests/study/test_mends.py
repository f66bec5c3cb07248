"""One slip of the pen is asked about, and changes nothing until it is accepted."""

from random import Random

import pytest
from hypothesis import given, settings

import primero
from benchmarks.mends import nets, with_a_slip
from primero._hands import judge_hand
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
    assert printed.index("is a guess. Then nobody owes anything.") < printed.index(
        "Anna pays Bruno 10"
    )
    assert "may only follow from the first" in printed
    assert "One lost line" in cli("replay", "-", stdin=LOST_BID).out
    plain, deep = (
        cli("audit", "-", "--json", *more, stdin=LOST_BID, status=1).json
        for more in ([], ["--deep"])
    )
    assert list(deep["mends"][0]) == ["kind", "keep", "drop", "insert", "message"]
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
    assert "A mend would cancel these debts:\n  Club/1: Anna pays Bruno 10." in cli("evening").out
    assert cli("evening", "--json").json["doubtful"][0]["number"] == 1
    assert "There is no mend 9" in cli("amend", "last", "--mend", 9, status=2).err
    assert "disputed → clean" in cli("amend", "last", "--mend", 1).out
    assert "no error to mend" in cli("amend", "last", "--mend", 1, status=2).err
    cli("amend", "last", "--revert", 1)
    assert "Recorded as paid, but check with the table. A mend would" in cli("settle").out


def test_one_word_accepts_a_mend_at_the_table(cli):
    printed = cli("record", stdin=LOST_BID + "mend\n").out
    assert ("type mend" in printed, cli("audit", "--json").json["verdict"]) == (True, "clean")
