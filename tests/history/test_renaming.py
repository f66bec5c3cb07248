"""A rename changes most hands' rows in place, and must leave what judging them again would."""

import shutil

import duckdb
import pytest
from msgspec.structs import astuple, replace

import primero
from primero._store.duck import Log
from support.hands import FIXTURES, SHORT_STAKE

VIEWS = "hands seats actions states findings transfers corrections results league to_pay questions"
CLEAN = SHORT_STAKE.replace("stakes 4", "stakes 5")


@pytest.fixture
def club(log):
    """A log of the worked cases."""
    hands = [
        replace(hand, header=replace(hand.header, game=path.stem, label=str(number)))
        for path in sorted((FIXTURES / "cases").glob("*.primero"))
        for number, hand in enumerate(primero.read(path, warn=lambda _: None), 1)
    ]
    history = primero.open_history(log)
    history.add(hands)
    return history


def every_view(history):
    return {view: history.query(f"FROM {view} ORDER BY ALL") for view in VIEWS.split()}


def test_the_rows_after_a_rename_are_those_that_the_events_give(club):
    club.rename("Anna", "Zoë O'Hara 🂡")
    club.rename("Zoë O'Hara 🂡", "Zoë")
    assert club.verify().problems == ()


@pytest.mark.parametrize("rules", ["friendly", "cardano", "three-mountains", "vada", "parlett"])
def test_a_rename_leaves_the_rows_of_every_form_of_play_intact(log, rules):
    history, hands = primero.open_history(log), list(primero.simulate(20, rules=rules, purses=True))
    history.add(hands)
    history.rename(hands[0].header.players[0], "Zoë")
    assert history.verify().problems == ()


@pytest.mark.parametrize("remembered", [0, 1_000])
def test_the_past_has_the_old_names_even_if_one_has_passed_to_another_player(
    club, log, monkeypatch, remembered
):
    monkeypatch.setattr("primero._store.duck.past._MOST_HANDS_TO_REMEMBER", remembered)
    then, position = primero.open_history(shutil.copy(log, "then.duckdb")), club.verify().events
    club.rename("Anna", "Zoë")
    club.rename("Bruno", "Anna")
    assert every_view(club.as_of(position)) == every_view(then)


def test_one_moment_of_the_past_stays_the_same_as_the_log_grows(log):
    history = primero.open_history(log)
    history.add(primero.parse(CLEAN + CLEAN))
    past = history.as_of(history.verify().events)
    history.rename("Anna", "Zoë")
    before = every_view(past)
    history.rename("Zoë", "Hannah")
    assert every_view(past) == before
    assert before["hands"][0]["winners"] == ["Anna"]


def test_a_rename_moves_the_money_from_one_name_to_the_other(log):
    history = primero.open_history(log)
    history.add(primero.parse(CLEAN + CLEAN))
    history.rename("Anna", "Zoë")
    moved = [{"player": "Anna", "net": -5, "owed": 0}, {"player": "Zoë", "net": 5, "owed": 0}]
    assert history.query("SELECT money FROM corrections") == [{"money": moved}] * 2


def test_a_stored_audit_is_the_referees_but_for_its_remarks(club, log):
    with Log(log).reading() as records:
        stored = records.clean_audits(records.all_keys())
        hands = [stream.hand for stream in records.load(list(stored))]
    assert len(hands) > 40
    judged = [replace(primero.audit(hand), findings=(), caveats=()) for hand in hands]
    assert list(stored.values()) == judged


def test_a_clean_hand_with_an_overpayment_has_no_stored_audit(log):
    primero.open_history(log).add(primero.parse(CLEAN + "Bruno pays Anna 2\n"))
    with Log(log).reading() as records:
        assert records.clean_audits(records.all_keys()) == {}


def test_going_back_to_an_earlier_version_keeps_a_later_name(cli):
    cli("import", "-", stdin=SHORT_STAKE)
    cli("amend", "last", "--step", 2, "--with", "Bruno stakes 5")
    cli("rename", "Bruno", "Bernard")
    cli("amend", "last", "--revert", 1)
    assert cli("audit", "--json", status=1).json["transfers"] == [
        {"from": "Bernard", "to": "Anna", "amount": 1}
    ]


def test_undoing_a_rename_in_one_hand_warns_that_the_player_is_now_two(cli):
    cli("import", "-", stdin=CLEAN + CLEAN)
    cli("rename", "Bruno", "Bernard")
    assert "'Bruno' was renamed to 'Bernard'" in cli("amend", "last", "--revert", 1).out


def test_a_receipt_tells_of_a_rename_once(cli):
    cli("import", "-", stdin=CLEAN * 3)
    receipt = cli("verify", "--json").json["receipt"]
    cli("rename", "Bruno", "Bernard")
    said = cli("verify", "--receipt", receipt).out
    assert (said.count("renamed"), "Bruno was renamed to Bernard in 3 hands" in said) == (1, True)


DAMAGE = [
    "UPDATE derived_seats SET net = -50 WHERE stream = 1 AND player = 'Carla'",
    "UPDATE derived_seats SET net = NULL WHERE stream = 1",
    "UPDATE derived_seats SET player = 'Meg' WHERE stream = 1 AND seat = 3;"
    "UPDATE derived_hands SET players = ['Anna', 'Bruno', 'Meg'] WHERE stream = 1",
    "DELETE FROM derived_seats WHERE stream = 1 AND seat = 3;"
    "UPDATE derived_hands SET players = ['Anna', 'Bruno'] WHERE stream = 1",
]


@pytest.fixture(params=DAMAGE)
def damaged(request, log):
    """A log of two clean hands, in the first of which a derived row has been changed."""
    history = primero.open_history(log)
    history.add(primero.parse(CLEAN.replace("Currency", "Money: counters\nCurrency") * 2))
    with duckdb.connect(log) as connection:
        connection.execute(request.param)
    return history


def test_a_damaged_row_does_not_become_a_debt_at_the_next_change(damaged):
    damaged.rename("Bruno", "Bernard")
    assert [astuple(line) for line in damaged.accounts().payments] == [
        ("Bernard", "Anna", 10, "scudi")
    ]


def test_verify_names_the_hand_with_a_damaged_row_beside_a_voided_one(damaged):
    damaged.void("Club/2026-01-05/2")
    assert "Club/2026-01-05/1" in damaged.verify().problems[0]
