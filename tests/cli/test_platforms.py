"""What differs on Windows and macOS. These run on every system."""

import subprocess
import sys
from pathlib import Path

import pytest

from support.hands import PRIMERO


def test_a_pattern_is_expanded_where_no_shell_has_done_so(cli):
    for number in (10, 9):
        Path(f"[club] {number}.primero").write_text(f"Hand: {number}\nPlayers: A, B")
    assert cli("import", "[club] *.primero", "--json").json["imported"] == 2
    assert [row["hand"] for row in cli("audit", "*.primero", "--json").rows] == ["9", "10"]
    assert "no file called '*.txt'" in cli("import", "*.txt", status=2).err


def test_a_csv_file_tells_excel_its_encoding(cli):
    cli("export", "sample", "-o", "steps.csv")
    assert Path("steps.csv").read_bytes().startswith(b"\xef\xbb\xbfhand,")
    assert cli("export", "sample", "--format", "csv").out.startswith("hand,")


def test_a_backup_that_powershell_has_garbled_advises_the_way_round(cli):
    cli("import", "-", stdin="Players: José, B")
    garbled = cli("export", "--format", "jsonl").out.encode().decode("cp437").encode("utf-16")
    assert "with -o FILE" in cli("import", "-", "--db", "new", stdin=garbled, status=2).err


def test_what_needs_the_solver_says_so_where_there_is_none(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "pysat.solvers", None)
    for command in (["deduce", "sample"], ["audit", "sample", "--deep"]):
        assert "python-sat" in cli(*command, status=2).err
    assert "card-not-held" in cli("demo").out


def test_a_write_is_flushed_to_the_disk_itself(cli, query):
    cli("import", "sample")
    assert query("SELECT upper(current_setting('fsync_mode'))") == [("FULL",)]


def test_a_closed_pipe_ends_quietly():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PRIMERO, "simulate", "--hands", "5000"], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(), process.stderr.read()) == (141, b"")


def test_a_log_that_another_program_holds_is_waited_for(cli, log):
    cli("import", "sample")
    script = "import duckdb, sys, time; c = duckdb.connect(sys.argv[1]); print(flush=True); time.sleep(1)"
    with subprocess.Popen([sys.executable, "-c", script, log], stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        assert "Noted" in cli("note", "last", "x").out


@pytest.mark.parametrize(
    "work",
    [
        "primero.open_history(sys.argv[1]).query('SELECT count(*) FROM range(1e15::BIGINT) WHERE hash(range) = 1')",
        "[primero.deduce(h) for h in simulate(10**6, 1, 'default', 'random', 8)]",
    ],
    ids=["sql", "solver"],
)
@pytest.mark.slow
def test_ctrl_c_stops_long_work_and_still_works_afterwards(cli, log, work):
    cli("import", "sample")
    script = f"""
import signal, sys, threading, primero
from primero._study.simulator import simulate
signal.signal(signal.SIGINT, signal.default_int_handler)
for _ in range(2):
    threading.Timer(1, signal.raise_signal, [signal.SIGINT]).start()
    try:
        {work}
    except KeyboardInterrupt:
        print("stopped")
"""
    printed = subprocess.check_output([sys.executable, "-c", script, log], text=True, timeout=120)
    assert printed.split() == ["stopped"] * 2
