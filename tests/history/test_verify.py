import pytest

from support.hands import SAMPLE, SHORT_STAKE
from support.logs import tamper


@pytest.fixture
def receipt(cli):
    cli("import", "sample", "-", stdin=SHORT_STAKE)
    check = cli("verify", "--json").json
    assert (check["ok"], check["events"]) == (True, 38)
    return check["receipt"]


@pytest.mark.parametrize(
    ("sql", "says"),
    [
        ("UPDATE events SET payload = replace(payload, '4', '5') WHERE position = 35", "'Club/2026-01-05/1', stream 33: An event was changed between positions 33 and 38"),
        ("UPDATE events SET payload = 'x' WHERE position = 3", "between positions 1 and 32"),
        ("UPDATE events SET kind = 'fold' WHERE position = 3", "between positions 1 and 32"),
        ("UPDATE events SET stream = 33 WHERE position = 3", "between positions 1 and 32"),
        ("UPDATE events SET recorded_at = recorded_at + INTERVAL 1 MICROSECOND WHERE position = 3", "between positions 1 and 32"),
        ("UPDATE events SET hash = NULL WHERE position = 32", "between positions 1 and 38"),
        ("UPDATE events SET hash = 'f' WHERE position = 5", "between positions 1 and 5"),
        ("UPDATE events SET position = 9999999999 WHERE position = 3", "missing at position 3"),
        ("DELETE FROM events WHERE position = 7", "missing at position 7"),
        ("DELETE FROM events WHERE position = 38", "ends at position 37"),
        ("DELETE FROM events WHERE stream = 33", "ends at position 32"),
        ("DELETE FROM events", "ends at position 0"),
        ("DROP TABLE events", "events table is gone"),
        ("INSERT INTO events FROM events WHERE position = 7", "inserted at position 7"),
        ("INSERT INTO events SELECT 39, * EXCLUDE position FROM events WHERE position = 37", "at position 39"),
    ],
)  # fmt: skip
def test_a_change_to_the_events_is_found_and_placed(cli, log, receipt, sql, says):
    tamper(log, sql)
    assert says in cli("verify", status=1).out
    assert cli("verify", "--json", status=1).json["receipt"] is None


@pytest.mark.parametrize(
    ("sql", "says"),
    [
        ("UPDATE derived_seats SET net = 99 WHERE player = 'Anna'", "'Club/2026-01-05/1', stream 33: The derived table of seats"),
        ("DELETE FROM derived_findings", "table of findings"),
        ("INSERT INTO derived_transfers FROM derived_transfers", "table of transfers"),
        ("INSERT INTO derived_transfers VALUES (999, 'A', 'B', 1)", "Stream 999"),
        ("CREATE OR REPLACE VIEW players AS SELECT 1", "definition of players"),
        ("DROP TABLE derived_actions", "definition of derived_actions"),
    ],
)  # fmt: skip
def test_a_change_to_what_is_derived_is_found_and_rebuild_mends_it(cli, log, receipt, sql, says):
    tamper(log, sql)
    assert says in cli("verify", status=1).out
    cli("rebuild")
    assert cli("verify", "--json").json["receipt"] == receipt


def test_a_receipt_outlives_appends_but_not_a_rewritten_history(cli, receipt, tmp_path):
    cli("note", "last", "later")
    cli("verify", "--receipt", receipt.upper())
    forged = tmp_path / "forged.duckdb"
    cli("import", "-", "--db", forged, stdin=SAMPLE + SHORT_STAKE.replace("stakes 4", "stakes 5"))
    cli("verify", "--db", forged)
    assert (
        "receipt does not fit" in cli("verify", "--db", forged, "--receipt", receipt, status=1).out
    )
    assert "not a receipt" in cli("verify", "--receipt", "38-abc", status=2).err


def test_the_tables_of_an_older_referee_are_rebuilt_unasked(query, log, receipt):
    tamper(log, "UPDATE log_info SET referee = 0; UPDATE derived_hands SET verdict = 'old'")
    assert query("SELECT verdict FROM hands ORDER BY stream") == [("clean",), ("disputed",)]


def test_a_damaged_event_is_an_error_and_not_a_crash(cli, log, receipt):
    tamper(log, "UPDATE events SET payload = '{' WHERE position = 3")
    assert "primero verify" in cli("audit", status=2).err
