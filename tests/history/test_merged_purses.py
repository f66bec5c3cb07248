"""A merge keeps the purses and payments right, those of voided hands too."""

import shutil
from contextlib import suppress
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import primero
from primero._books import Payment
from primero._game.hands import EveningKey
from primero._notation.edits import inserted, replaced
from primero._store import amend_hand, void_hand
from primero._store.duck import Filter, Log, LogStore, books_of, log_payment, scratch_log
from primero._store.duck.corrections import rename_player
from primero._store.duck.derived import no_progress
from primero._store.duck.intake import take_in
from primero._store.duck.merging import MergeChoices
from primero._store.duck.records import SqlRecords
from primero._store.duck.restoring import log_as_other
from primero_events import BuyIn, Pay
from support.effort import examples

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
    with suppress(primero.PrimeroError):  # Such as a hand that is voided already.
        if what == "rename":
            rename_player(log, "Bruno", "Benno", None)
        elif what == "settle":
            with log.writing() as connection:
                payment = Payment("Anna", None, 3, None)
                log_payment(SqlRecords(connection), payment, EveningKey("Club", None, None))
        elif what == "void":
            void_hand(LogStore(log), log.one(ONE), None)
        else:
            seen = log.one(ONE)
            if what == "pay":
                new = inserted(seen.hand, [Pay(seen.hand.header.players[1], "Anna", 1)], None)
            else:
                new = replaced(seen.hand, 1, [BuyIn("Anna", what)])
            amend_hand(LogStore(log), seen, new, None)


CHANGES = st.lists(st.sampled_from([20, 30, "pay", "settle", "void", "rename"]), max_size=3)


@settings(max_examples=examples(8))
@given(st.tuples(CHANGES, CHANGES, CHANGES), st.permutations(list(permutations(range(3), 2))))
@pytest.mark.slow
def test_three_logs_come_to_agree_on_purses_and_payments(changes, order):
    def merge(into, other):
        sources, choices = [log_as_other(logs[other].file.path)], MergeChoices("theirs")
        return take_in(logs[into], sources, None, choices, no_progress).counts.events

    with scratch_log(primero.parse(FIRST + SECOND)) as first:
        path = first.file.path
        logs = [first, *(Log(Path(shutil.copy(path, path.with_name(name)))) for name in "bc")]
        for log, own in zip(logs, changes, strict=True):
            for what in own:
                change(log, what)
        for pair in [*order[:3], (0, 1), (0, 2), (1, 0), (2, 0)]:
            merge(*pair)
        evenings = [primero.open_history(log.file.path).evenings("Club") for log in logs]
        balances = [books_of(log, Filter()).balances("counters") for log in logs]
        assert evenings[0] == evenings[1] == evenings[2]
        assert balances[0] == balances[1] == balances[2]
        assert sum(one.bought for one in evenings[0][0].players) in (70, 80, 100)
        assert not any(merge(*pair) for pair in order)
