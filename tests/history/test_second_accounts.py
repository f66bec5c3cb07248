"""Corrections of several things at once, and two accounts of one hand."""

from pathlib import Path

import pytest

import primero
from primero._club.session import Session
from primero._store.memory import MemoryStore
from support.hands import SHORT_STAKE
from support.tables import HEAD, feed, lines_of

OTHER_ACCOUNT = SHORT_STAKE.replace("Carla passes 1", "Carla stakes")


@pytest.fixture
def last(cli, log):
    cli("import", "-", stdin=SHORT_STAKE)
    return lambda: next(primero.open_history(log).hands("last"))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (
            "--step|2|--with|Bruno folds|--step|3|--with|Carla stakes",
            "Bruno folds / Carla stakes / Anna shows Qc As 7h 4d / Anna collects",
        ),
        ("--step|2|--drop|--step|4|--with|Note: a|--step|3|--drop", "Note: a / Anna collects"),
        (
            "--step|4|--drop|--step|3|--drop|--add|Note: a|--add|Note: b",
            "Bruno stakes 4 / Anna collects / Note: a / Note: b",
        ),
        (
            "--step|4|--drop|--add|Note: a|--add|Note: b|--after|2",
            "Bruno stakes 4 / Note: b / Carla passes 1 / Anna collects / Note: a",
        ),
        (
            "--step|4|--drop|--after|2|--add|Note: a|--add|Note: b",
            "Bruno stakes 4 / Note: a / Note: b / Carla passes 1 / Anna collects",
        ),
    ],
)
def test_every_change_is_made_as_one_correction(cli, last, options, expected):
    cli("amend", "last", *options.split("|"))
    assert lines_of(last()).partition(" / ")[2] == expected
    assert len(cli("history", "last", "--json").rows) == 2


@pytest.mark.parametrize(
    "options",
    [
        "--step|1|--step|2|--drop",
        "--step|1|--drop|--step|1|--drop",
        "--after|1",
        "--mend|1|--carried|2",
        "--carried|1|--carried|2",
        "--players|Anna, Bruno",
        "--dealer|Dino",
        "--rules|cardano",
    ],
)
def test_a_correction_that_cannot_be_made_whole_is_refused(cli, last, options):
    cli("amend", "last", *options.split("|"), status=2)
    assert last() == primero.parse(SHORT_STAKE)[0]


def test_no_command_drops_a_repeated_option(cli):
    assert "--game is given twice" in cli("list", "--game", "A", "--game", "B", status=2).err


def test_the_seating_the_dealer_and_the_rules_can_be_corrected(cli, last):
    cli(
        "amend",
        "last",
        "--players",
        "Anna, Bruno, Dino",
        "--dealer",
        "dino",
        "--rules",
        "ante=1",
        "--step",
        3,
        "--with",
        "Dino passes 1",
    )
    header = last().header
    assert (header.players[2], header.dealer, header.rules, header.label) == (
        "Dino",
        "Dino",
        "ante=1",
        "1",
    )


@pytest.mark.parametrize(
    ("watched", "line"),
    [
        (True, "Players: Anna, Carla, Bruno"),
        (False, "amend Players: Anna, Carla, Bruno"),
        (False, "amend 1 Players: Anna, Carla, Bruno"),
    ],
)
def test_the_seating_of_the_hand_in_play_is_corrected_at_the_table(watched, line):
    hand = feed(Session(MemoryStore(), watched=watched), f"{HEAD} / p / {line} / p").table.hand
    assert (hand.id, lines_of(hand)) == ("G/1", "Anna passes / Carla passes")


@pytest.mark.parametrize(
    ("old", "new", "differences", "status"),
    [
        ("Anna collects", "Anna collects 9", [], 0),
        ("Qc As 7h 4d", "?? 7? Qc", [], 0),
        ("Carla passes 1", "Carla has numerus\nCarla passes, discards Ah", [], 0),
        ("Carla passes 1", "Carla passes 2", [("Carla passes 1", "Carla passes 2")], 0),
        ("Bruno stakes 4", "Bruno stakes", [("Bruno stakes 4", "Bruno stakes")], 1),
        ("Carla passes 1", "Carla stakes", [("Carla passes 1", "Carla stakes")], 1),
        ("Carla passes 1\n", "", [("Carla passes 1", None)], 0),
        ("Currency", "Rules: ante=1\nCurrency", [("Rules: default", "Rules: ante=1")], 1),
    ],
)
def test_compare_finds_the_disagreements(cli, last, old, new, differences, status):
    Path("hers.txt").write_text(SHORT_STAKE.replace(old, new))
    found = cli("compare", "last", "hers.txt", "--json", status=status).json
    assert [(one["first"], one["second"]) for one in found["differences"]] == differences
    assert (found["same_money"], len(found["audits"])) == (not status, 2)


def test_compare_sets_line_beside_line(cli, last):
    printed = cli("compare", "last", "-", stdin=OTHER_ACCOUNT, status=1).out
    assert (
        "3. Carla passes 1  3. Carla stakes" in printed,
        "The difference matters" in printed,
    ) == (True, True)


@pytest.mark.parametrize(("side", "pot"), [("ours", 9), ("theirs", 14)])
def test_a_merge_keeps_one_account_and_the_other_in_its_history(cli, last, query, side, pot):
    cli("import", "-", "--db", "hers.duckdb", stdin=OTHER_ACCOUNT)
    assert "--prefer" in cli("merge", "hers.duckdb", status=2).err
    cli("merge", "hers.duckdb", "--prefer", side)
    assert query("SELECT pot FROM hands") == [(pot,)]
    assert {row["audit"]["pot"] for row in cli("history", "last", "--json").rows} == {9, 14}
    cli("merge", "hers.duckdb")
    cli("merge", "log.duckdb", "--db", "hers.duckdb")
    assert (
        query("SELECT pot FROM hands", "--db", "hers.duckdb")
        == query("SELECT pot FROM hands")
        == [(pot,)]
    )
