"""A merge keeps the purses and payments right, those of voided hands too."""

import shutil
from contextlib import suppress
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import primero
from primero._club.club import Club
from primero._club.corrections import Amend, Rename, Void
from primero._notation.edits import inserted, replaced
from primero._store.duck.log import Log
from primero_events import BuyIn, Pay
from support.effort import examples
from support.logs import log_of, merge_logs

ONE = "Club/1"
FIRST = "Game: Club\nPlayers: Anna, Bruno\nAnna buys in 50\nBruno buys in 50\nAnna bids 5 on numerus 40\nBruno stakes 4\nAnna collects\n"
SECOND = "Hand: 2\nBruno bids 2 on numerus 40\nAnna stakes\nBruno collects\n"


@pytest.fixture
def logs(cli):
    def at(path):
        return lambda *arguments, **options: cli(*arguments, "--db", path, **options)

    return at("a.duckdb"), at("b.duckdb")


@pytest.fixture
def copies(logs):
    logs[0]("import", "-", stdin=FIRST + SECOND)
    shutil.copy("a.duckdb", "b.duckdb")
    return logs


def both_ways(logs, *more):
    logs[0]("merge", "b.duckdb", *more)
    logs[1]("merge", "a.duckdb")


def bought(log, evening="Club"):
    rows = log("evening", evening, "--json").rows
    return [{one["name"]: one["bought"] for one in row["players"]} for row in rows]


@pytest.mark.parametrize("voiders", [[0], [1], [0, 1]])
def test_two_accounts_of_a_buy_in_count_once(logs, voiders):
    logs[0]("import", "-", stdin=FIRST + SECOND)
    logs[1]("import", "-", stdin=FIRST.replace("stakes 4", "stakes") + SECOND)
    for voider in voiders:
        logs[voider]("void", ONE)
    both_ways(logs)
    assert bought(logs[0]) == bought(logs[1]) == [{"Anna": 50, "Bruno": 50}]


def test_a_voided_hand_goes_to_its_table_with_its_buy_ins(logs):
    logs[0]("import", "-", stdin=FIRST + SECOND)
    logs[1](
        "import", "-", stdin=(FIRST + SECOND).replace("Anna", "Carla").replace("Bruno", "Dario")
    )
    logs[1]("void", ONE)
    both_ways(logs, "--table", "B")
    expected = [{"Anna": 50, "Bruno": 50}, {"Carla": 50, "Dario": 50}]
    assert [sorted(bought(log), key=str) for log in logs] == [expected] * 2


@pytest.mark.parametrize("voider", [0, 1])
def test_a_buy_in_that_was_corrected_outlives_a_void(copies, voider):
    copies[voider]("void", ONE)
    copies[1 - voider]("amend", ONE, "--step", 1, "--with", "Anna buys in 30")
    both_ways(copies)
    assert bought(copies[0]) == bought(copies[1]) == [{"Anna": 30, "Bruno": 50}]


def test_a_text_export_keeps_a_voided_hands_purse_lines(copies, cli):
    copies[0]("void", ONE)
    Path("all.txt").write_text(copies[0]("export").out)
    assert cli("evening", "all.txt", "--json").json == copies[0]("evening", "--json").json
    assert copies[0]("import", "all.txt", "--json").json["imported"] == 0


def test_the_page_has_the_purses_that_evening_gives(copies):
    copies[0]("void", ONE)
    assert "<td>52</td>" in copies[0]("export", "--format", "html").out


@pytest.mark.parametrize("change", [["--drop"], ["--with", "Bruno pays Anna 2"]])
def test_a_log_that_only_goes_on_from_ours_can_lose_a_payment(logs, change):
    logs[0]("import", "-", stdin=FIRST + "Bruno pays Anna 1")
    shutil.copy("a.duckdb", "b.duckdb")
    logs[1]("amend", ONE, "--step", 6, *change)
    assert "no longer has the payment 'Bruno pays Anna 1'" in logs[0]("merge", "b.duckdb").err


def test_a_rename_loses_no_payment(copies):
    copies[0]("settle", ONE)
    copies[1]("merge", "a.duckdb")
    copies[1]("rename", "Bruno", "Benno")
    copies[0]("note", "Club/2", "ours")
    assert "payment" not in copies[0]("merge", "b.duckdb", "--prefer", "theirs").err


def change(log, what):
    club = Club(log)
    with suppress(primero.PrimeroError):  # Such as a hand that is voided already.
        if what == "rename":
            club.do(Rename("Bruno", "Benno"))
        elif what == "settle":
            primero.open_history(log.file.path).pay("Anna", None, 3)
        elif what == "void":
            club.do(Void(club.one(ONE)))
        else:
            seen = club.one(ONE)
            if what == "pay":
                new = inserted(seen.hand, [Pay(seen.hand.header.players[1], "Anna", 1)], None)
            else:
                new = replaced(seen.hand, 1, [BuyIn("Anna", what)])
            club.do(Amend(seen, [new]))


CHANGES = st.lists(st.sampled_from([20, 30, "pay", "settle", "void", "rename"]), max_size=3)


@settings(max_examples=examples(8))
@given(st.tuples(CHANGES, CHANGES, CHANGES), st.permutations(list(permutations(range(3), 2))))
@pytest.mark.slow
def test_three_logs_come_to_agree_on_purses_and_payments(changes, order):
    def merge(into, other):
        return merge_logs(logs[into], logs[other], "theirs")

    with log_of(primero.parse(FIRST + SECOND)) as first:
        path = first.file.path
        logs = [first, *(Log(Path(shutil.copy(path, path.with_name(name)))) for name in "bc")]
        for log, own in zip(logs, changes, strict=True):
            for what in own:
                change(log, what)
        for pair in [*order[:3], (0, 1), (0, 2), (1, 0), (2, 0)]:
            merge(*pair)
        evenings = [primero.open_history(log.file.path).evenings("Club") for log in logs]
        balances = [Club(log).ledger().assuming("counters").balances() for log in logs]
        assert evenings[0] == evenings[1] == evenings[2]
        assert balances[0] == balances[1] == balances[2]
        assert sum(one.bought for one in evenings[0][0].players) in (70, 80, 100)
        assert not any(merge(*pair) for pair in order)
