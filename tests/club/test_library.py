"""The library does what the commands do."""

import dataclasses
from pathlib import Path

import pytest

import primero

SHORT = "Game: Club\nMoney: coins\nPlayers: Anna, Bruno\nAnna bids 5 on numerus 40\nBruno stakes 4\nAnna collects\n"


@pytest.fixture
def history(log):
    history = primero.open_history(log)
    history.add(primero.parse(SHORT))
    return history


def test_a_payment_squares_the_accounts(history):
    history.pay("Bruno", "Anna", 1, date="2026-03-01", note="in cash")
    assert history.accounts().payments == []


def test_a_payment_is_taken_back_by_its_id(history):
    history.void(history.pay("Bruno", "Anna", 1).id)
    assert [debt.amount for debt in history.accounts().payments] == [1]


def test_settling_names_the_hands(history):
    assert history.settle("Club").settled == ["Club/1"]


@pytest.mark.parametrize("name", ["other.duckdb", "other.jsonl"])
def test_a_log_or_its_backup_is_merged(history, name):
    other = primero.open_history("other.duckdb")
    other.add([primero.sample()])
    other.export("other.jsonl")
    assert history.merge(name).added == ["Sample/1"]


@pytest.mark.parametrize("name", ["out.primero", "out.html", "out.csv", "out.parquet", "out.jsonl"])
def test_an_export_is_the_commands(history, cli, name):
    history.export(name)
    written = Path(name).read_bytes()
    cli("export", "-o", name)
    assert written == Path(name).read_bytes()


@pytest.mark.parametrize(
    "call",
    [
        lambda history: history.pay("Bruno", "Anna", "1"),
        lambda history: history.pay("Bruno", "Nobody", 1),
        lambda history: history.settle(3),
        lambda history: history.merge("missing.jsonl"),
        lambda history: history.merge("log.duckdb"),
        lambda history: history.export("log.duckdb"),
        lambda history: history.export("out.txt", format="pdf"),
        lambda history: history.export("out.csv", view="events; DROP TABLE events"),
        lambda history: history.as_of(1).pay("Bruno", "Anna", 1),
        lambda _: primero.compare(primero.sample(), "text"),
        lambda _: primero.audit(primero.sample(), rules="cardano"),
    ],
)
def test_bad_arguments_are_refused(history, call):
    with pytest.raises(primero.PrimeroError):
        call(history)


def test_adding_returns_its_warnings(history):
    added = history.add(primero.parse("Game: Other\nPlayers: Anna, Brunno\nAnna folds"))
    assert ["'Brunno' is a new player" in warning for warning in added.warnings] == [True]


def test_two_accounts_are_compared():
    (short,), (whole,) = primero.parse(SHORT), primero.parse(SHORT.replace("stakes 4", "stakes 5"))
    assert [one.second for one in primero.compare(short, whole).differences] == ["Bruno stakes 5"]


def test_an_audit_takes_other_rules():
    assert primero.audit(*primero.parse(SHORT), rules="ante=2").pot == 13


def test_a_replay_takes_other_rules():
    assert next(primero.replay(*primero.parse(SHORT), rules="ante=2", odds=False)).pot == 4


@pytest.mark.parametrize("report", ["stats", "accounts"])
def test_a_notebook_shows_a_report_as_tables_of_text(history, report):
    history.rename("Bruno", "B&B")
    assert "<th>B&amp;B</th>" in getattr(history, report)()._repr_html_()


def test_rows_have_the_columns_that_a_data_frame_looks_for(history):
    assert list(map(dataclasses.asdict, history.accounts().payments)) == [
        {"payer": "Bruno", "payee": "Anna", "amount": 1, "currency": None}
    ]


def test_sql_has_the_books_of_a_table_that_is_still_recording(history):
    with history.record(players=["Anna", "Bruno"], game="Club") as table:
        for line in ("b 2 n 40", "s", "Anna w"):
            table.play(line)
        assert history.query("SELECT result FROM league WHERE player = 'Anna'") == [{"result": 7}]
        assert history.verify().ok
