"""The log as it stood, the table at each step, and what has been corrected."""

import datetime
import shutil

import pytest
from hypothesis import given, settings

import primero
from support.effort import examples
from support.hands import FIXTURES, SHORT_STAKE, any_rules, seeds
from support.logs import log_of

ONE = "Club/2026-01-05/1"
BOUGHT = SHORT_STAKE.replace("Anna bids", "Money: counters\nAnna buys in 20\nAnna bids")
VIEWS = "hands seats actions findings transfers players evenings results ledger league settlements states corrections events"
COMMANDS = [
    *(["sql", f"FROM {view} ORDER BY ALL", "--format", "csv"] for view in VIEWS.split()),
    ["audit", "--json"], ["replay", ONE, "--json"], ["list"], ["evening"], ["stats", "--json"], ["accounts", "--json"],
    ["export"], ["export", "--format", "jsonl"], ["export", "--format", "html"], ["export", ONE, "--format", "csv"],
]  # fmt: skip


@pytest.fixture
def receipt(cli, log):
    """That of a log which has a copy in then.duckdb, and has since been changed in every way."""
    cli("import", "-", stdin=BOUGHT + SHORT_STAKE + BOUGHT.replace("01-05", "01-06"))
    cli("note", ONE, "early")
    shutil.copy(log, "then.duckdb")
    given = cli("verify", "--json").json["receipt"]
    cli("amend", ONE, "--step", 3, "--with", "Bruno stakes 5", "--reason", "misheard")
    cli("void", "Club/2026-01-05/2")
    cli("rename", "Carla", "Carlotta")
    cli("record", stdin="Game: Club\nDate: 2026-01-06\nPlayers: Anna, Dario\nDario buys in 9\nf\nw")
    cli("pay", "Bruno", "Anna", 2)
    return given


@pytest.mark.slow
def test_every_command_reads_the_log_as_it_stood_and_writes_nothing(cli, log, receipt):
    before = log.read_bytes()
    for command in COMMANDS:
        status = int(command[0] == "audit")
        then = cli(*command, "--db", "then.duckdb", status=status).out
        assert cli(*command, "--as-of", receipt, status=status).out == then, command
    assert log.read_bytes() == before


def test_a_position_and_a_time_name_a_moment_too(cli, log):
    cli("import", "sample")
    history, moment = primero.open_history(log), datetime.datetime.now()
    cli("import", "-", stdin=SHORT_STAKE)
    for when, hands in (
        (32, 1),
        (moment, 1),
        (str(moment), 1),
        (f"{moment.date()}", 2),
        ("1 January 2999, 9pm", 2),
    ):
        assert len(list(history.as_of(when).hands())) == hands, when


@pytest.mark.parametrize(
    ("when", "says"),
    [("0", "no position 0"), ("33", "events 1 to 32"), ("2001-01-01 20:00", "before the log's first"), ("32-fffff-fffff-fffff-fffff", "does not fit"), ("lately", "Give a receipt"), ("2026-01-05 25:00", "Give a receipt")],
)  # fmt: skip
def test_a_moment_that_cannot_be_found(cli, when, says):
    cli("import", "sample")
    assert says in cli("list", "--as-of", when, status=2).err


def test_the_past_is_not_paid_into_and_a_file_has_none(cli, receipt):
    assert "cannot be changed" in cli("accounts", "--paid", "--as-of", receipt, status=2).err
    assert "is a file" in cli("audit", "sample", "--as-of", receipt, status=2).err


def test_a_receipt_names_what_has_been_changed_under_it(cli, query, receipt):
    amended, *others = cli("verify", "--receipt", receipt, "--json").json["corrections"]
    money = [{"player": "Anna", "net": 1, "owed": -1}, {"player": "Bruno", "net": -1, "owed": 1}]
    assert (amended["reason"], amended["money"]) == ("misheard", money)
    assert sorted(one["kind"] for one in others) == ["renamed", "renamed", "voided"]
    assert query("SELECT hand, money FROM corrections WHERE reason = 'misheard'") == [(ONE, money)]
    assert "Anna net +1, owed -1" in cli("verify", "--receipt", receipt).out


def test_lines_that_were_undone_after_a_receipt_are_named_too(cli):
    cli("record", stdin="Players: A, B\nb 5 n 40\ns\nA collects")
    given = cli("verify", "--json").json["receipt"]
    cli("record", "--resume", stdin="undo\nB collects")
    assert "partly taken back" in cli("verify", "--receipt", given).out


def check_states(hands):
    with log_of(hands) as log:
        rows = primero.open_history(log.file.path).query("FROM states")
    found = {
        (row.pop("hand"), row.pop("step"), row.pop("player")): tuple(row.values()) for row in rows
    }
    assert found == {
        (frame.hand, frame.step, seat.name): (list(seat.cards), seat.type, seat.points, seat.paid, seat.folded, seat.all_in, frame.to_act, frame.pot)
        for hand in hands for frame in primero.replay(hand, odds=False) for seat in frame.players
    }  # fmt: skip


@pytest.mark.slow
def test_states_are_the_replays_of_the_worked_cases():
    cases = {hand.id: hand for hand in primero.read(FIXTURES / "cases")}
    check_states(
        [hand for hand in cases.values() if "buy-in" not in {step.kind for step in hand.steps}]
    )


@pytest.mark.slow
@settings(max_examples=examples(6))
@given(seeds, any_rules)
def test_states_are_the_replays_under_any_rules(seed, rules):
    check_states(
        list(
            primero.simulate(
                8, seed=seed, rules=rules, cards="random", purses=True, missed=seed % 2
            )
        )
    )


@pytest.mark.parametrize(
    ("lines", "overstated"),
    [
        (
            "Rules: overstating=allow / A bids 5 on primero 62 / B stakes / A shows Qc As 7h 4d",
            True,
        ),
        ("A bids 5 on primero 61 / B stakes / A shows Qc As 7h 4d", False),
        ("A bids 5 on primero 61 / B stakes", None),
        ("Rules: cardano / A declares fluxus / A shows Qc As 7h 4d", True),
        ("Rules: cardano / A declares primero / A shows Qc As 7h 4d", False),
    ],
)
def test_a_bluff_is_known_where_the_record_settles_it(cli, query, lines, overstated):
    cli("import", "-", stdin=f"Players: A, B / {lines}".replace(" / ", "\n"))
    assert query("SELECT overstated FROM actions WHERE step = 1") == [(overstated,)]


def test_two_moments_of_one_log_are_not_taken_for_each_other(cli):
    cli("import", "sample")
    first = cli("verify", "--json").json["events"]
    cli("rename", "Bernardo", "Bert")
    cli("rename", "Bert", "Ben")
    winners = (
        cli("audit", "last", "--json", "--as-of", at).json["winners"] for at in (first, first + 1)
    )
    assert list(winners) == [["Bernardo"], ["Bert"]]
