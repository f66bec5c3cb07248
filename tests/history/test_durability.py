"""Real processes on a real log: killed, crowded, locked out and starved of disk."""

import ctypes
import os
import resource
import signal
import subprocess
import sys
import time
from random import Random

import pytest

import primero
from primero._notation.writer import step_text
from primero._study.simulator.season import simulate
from support.hands import PRIMERO, SAMPLE
from support.logs import tamper

PIPE = subprocess.PIPE


def start(*arguments, **options):
    return subprocess.Popen(
        [*PRIMERO, *map(str, arguments)], stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True, **options
    )


def finish(*arguments, stdin="", **options):
    process = start(*arguments, **options)
    out, err = process.communicate(stdin)
    return process.returncode, out, err


def wait_for(path):
    deadline = time.monotonic() + 60
    while not path.exists():
        assert time.monotonic() < deadline
        time.sleep(0.001)


@pytest.fixture
def season(tmp_path):
    path = tmp_path / "season.primero"
    path.write_text(primero.write(simulate(1500, 1)))
    return path


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_killing_the_recorder_loses_no_acknowledged_line(cli, log, seed):
    rng, lines = Random(seed), [step_text(step) for step in primero.parse(SAMPLE)[0].steps]
    with start("record") as process:
        process.stdin.write(SAMPLE)
        process.stdin.flush()
        acks = [process.stdout.readline() for _ in range(rng.randint(2, 20))]
        time.sleep(rng.random() / 10)
        process.kill()
        acks += process.stdout.readlines()
    (logged,) = primero.open_history(log).hands()
    assert len(logged.steps) >= sum(ack[0].isdigit() for ack in acks)
    cli("verify")
    cli("record", "--resume", stdin="\n".join(lines[len(logged.steps) :]))
    assert list(primero.open_history(log).hands()) == primero.parse(SAMPLE)


@pytest.mark.parametrize("new_log", [True, False])
@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
@pytest.mark.slow
def test_a_stopped_import_is_whole_or_absent(cli, tmp_path, season, new_log, how):
    rng = Random(1)
    for attempt in range(4):
        log = tmp_path / f"{attempt}.duckdb"
        if not new_log:
            cli("import", "sample", "--db", log)
        lock = tmp_path / f"{log.name}.lock"
        lock.unlink(missing_ok=True)
        with start(
            "import",
            season,
            "--db",
            log,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            wait_for(lock)
            time.sleep(rng.random() * 0.1 * 2.5**attempt)
            process.send_signal(how)
            assert "Traceback" not in process.communicate()[1]
            assert process.returncode in (0, 130, -how)
        cli("import", "sample", "--db", log)
        assert len(cli("list", "--json", "--db", log).rows) in (1, 1501)
        cli("verify", "--db", log)


@pytest.mark.slow
def test_six_writers_and_their_readers_all_succeed(cli, log):
    writers = [
        start(command, *["-"] * (command == "import")) for command in ["import", "record"] * 3
    ]
    for seed, writer in enumerate(writers):
        writer.stdin.write(primero.write(simulate(2, seed, players=2)))
        writer.stdin.close()
    wait_for(log)
    readers = [start(*command) for command in (["list"], ["verify"], ["audit"], ["stats"])]
    for process in writers + readers:
        with process:
            process.stdout.read()
            assert process.wait() == 0, process.stderr.read()
    assert len(cli("list", "--json").rows) == 12
    cli("verify")


def test_two_recorders_on_one_evening_take_different_numbers(query):
    recorders = [start("record", "--game", "G", "--players", "A, B") for _ in range(2)]
    for recorder in recorders:
        recorder.stdin.write("p\nnext\np\n")
        recorder.stdin.flush()
    assert [recorder.communicate()[1] for recorder in recorders] == ["", ""]
    assert query("SELECT label FROM hands ORDER BY ordinal") == [("1",), ("2",), ("3",), ("4",)]


def test_a_sql_shell_that_holds_the_log_is_named(cli, log, monkeypatch):
    cli("import", "sample")
    monkeypatch.setenv("PRIMERO_WAIT", "0.3")
    script = "import duckdb, sys; c = duckdb.connect(sys.argv[1]); print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", script, log], stdin=PIPE, stdout=PIPE) as shell:
        shell.stdout.readline()
        for command in (["list"], ["note", "last", "x"]):
            assert f"(PID {shell.pid})" in cli(*command, status=2).err
        shell.communicate(b"\n")
    cli("note", "last", "x")


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [["audit", "--json"], ["export"], ["export", "--format", "jsonl"], ["sql", "FROM actions"]],
)
def test_a_stalled_pipe_does_not_hold_the_log_and_a_closed_one_ends_quietly(cli, season, command):
    cli("import", season)
    with start(*command) as process:
        process.stdout.readline()
        cli("note", "last", "written meanwhile")
        process.stdout.close()
        assert (process.wait(), process.stderr.read()) == (141, "")


def test_the_log_is_free_while_the_recorder_waits(cli):
    with start("record", "--game", "G", "--players", "A, B") as recorder:
        recorder.stdin.write("b 5 n 40\n")
        recorder.stdin.flush()
        recorder.stdout.readline()
        cli("amend", "last", "--step", 1, "--with", "A bids 7 on numerus 40")
        recorder.communicate("s\n")
    assert cli("audit", "--json").json["pot"] == 14


@pytest.mark.slow
def test_a_full_disk_is_a_clear_error(cli, log, season):
    cli("import", "sample")
    receipt = cli("verify", "--json").json["receipt"]
    status, _, error = finish(
        "import", season, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096,) * 2)
    )
    assert (status, "Cannot write to the log" in error, "Traceback" in error) == (2, True, False)
    assert cli("verify", "--json").json["receipt"] == receipt


def bound_by_permissions():
    """Root may write anywhere, unless it gives up CAP_DAC_OVERRIDE."""
    if os.geteuid() == 0:
        ctypes.CDLL(None).prctl(24, 1)


@pytest.mark.slow
def test_a_read_only_folder_can_be_read_but_not_written(cli, tmp_path):
    folder = tmp_path / "archive"
    log = folder / "log.duckdb"
    cli("import", "sample", "--db", log)
    tamper(log, "UPDATE log_info SET referee = 0; UPDATE derived_hands SET verdict = 'stale'")
    (folder / "log.duckdb.lock").unlink()
    log.chmod(0o444)
    folder.chmod(0o555)
    status, _, error = finish("note", "last", "x", "--db", log, preexec_fn=bound_by_permissions)
    assert (status, "Permission denied" in error) == (2, True)
    assert finish("verify", "--db", log, preexec_fn=bound_by_permissions)[0] == 0
    assert "clean" in finish("list", "--db", log, preexec_fn=bound_by_permissions)[1]
    folder.chmod(0o755)
