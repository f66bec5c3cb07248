"""Every command that writes, with the disk failing at each of its writes in turn."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

import primero
from primero._store.duck.log import Log
from support.hands import FIXTURES, PRIMERO, SHORT_STAKE

SUPPORT = Path(__file__).parents[1] / "support"
LINES = ["Players: A, B", "A passes", "B passes", "A bids 5 on numerus 40", "B folds"]
COMMANDS = {
    "pay": ["pay", "Bruno", "Anna", "1"],
    "settle": ["settle"],
    "accounts": ["accounts", "--money", "coins", "--paid"],
    "merge": ["merge", "../other.jsonl"],
    "rename": ["rename", "Anna", "Annie"],
    "import": ["import", "sample-as-printed"],
    "first import": ["import", "sample-as-printed"],
    "note": ["note", "last", "hello"],
    "amend": ["amend", "Sample/1", "--add", "Note: hello", "--yes"],
    "void": ["void", "Sample/1", "--yes"],
    "unvoid": ["void", "--undo", "last", "--yes"],
    "rebuild": ["rebuild"],
    "upgrade": ["note", "last", "hello"],
    "record": ["record"],
}
EVERY_COMMAND = [
    pytest.param(name, marks=[] if name == "pay" else [pytest.mark.slow]) for name in COMMANDS
]


class Run(NamedTuple):
    status: int
    out: str
    err: str
    log: Path


@pytest.fixture(scope="module")
def faulty_disk(tmp_path_factory):
    if sys.platform != "linux" or not shutil.which("gcc"):
        pytest.skip("needs Linux and gcc")
    library = tmp_path_factory.mktemp("disk") / "faulty_disk.so"
    subprocess.run(
        ["gcc", "-shared", "-fPIC", "-o", library, SUPPORT / "faulty_disk.c"], check=True
    )
    return library


@pytest.fixture
def runs(cli, tmp_path, faulty_disk):
    def each_run(name, fault):
        log = tmp_path / "start/log.duckdb"
        log.parent.mkdir()
        Path("typed").write_text("\n".join(LINES))
        if name == "upgrade":
            shutil.copy(FIXTURES / "logs/format-3.duckdb", log)
        elif name != "first import":
            cli("import", "sample", "-", "--db", log, stdin=SHORT_STAKE)
        if name == "unvoid":
            cli("void", "Sample/1", "--db", log)
        if name == "merge":
            cli("import", "sample-as-printed", "--db", "other")
            cli("export", "-o", "other.jsonl", "--db", "other")
        statuses = subprocess.check_output(
            [sys.executable, SUPPORT / "faults.py", tmp_path, fault, *COMMANDS[name]],
            env=os.environ | {"LD_PRELOAD": str(faulty_disk), "PYTHONSAFEPATH": "1"},
        ).split()
        assert (len(statuses) > 5, statuses[-1]) == (True, b"0")
        return events_in(log), [
            Run(
                int(status),
                Path(f"{number}.out").read_text(),
                Path(f"{number}.err").read_text(),
                tmp_path / f"{number}/log.duckdb",
            )
            for number, status in enumerate(statuses, 1)
        ]

    return each_run


def events_in(log):
    """Reads the events, checked against their hashes."""
    return [row for run in Log(log).runs() for row in run] if log.exists() else []


def check(run, before):
    """Checks that the log still begins as it did, and can be used. Gives its number of events."""
    events = events_in(run.log)
    assert events[: len(before)] == before
    assert "Traceback" not in run.err
    if events:
        assert len(primero.open_history(run.log).query("FROM events")) == len(events)
    shutil.rmtree(run.log.parent)
    return len(events)


def acknowledged(run):
    return sum(line[:1].isdigit() and line[1:3] == ". " for line in run.out.splitlines())


@pytest.mark.parametrize("name", EVERY_COMMAND)
def test_a_torn_write_loses_no_event_that_was_acknowledged(runs, name):
    before, every = runs(name, "tear")
    sizes = [check(run, before) for run in every]
    assert sizes == sorted(sizes)
    if name == "record":
        assert all(
            size >= len(before) + acknowledged(run) for run, size in zip(every, sizes, strict=True)
        )
    else:
        assert set(sizes) <= {len(before), sizes[-1]}


@pytest.mark.parametrize("name", EVERY_COMMAND)
def test_on_a_full_disk_the_status_says_whether_it_was_saved(runs, name):
    before, every = runs(name, "full")
    sizes = [check(run, before) for run in every]
    assert {run.status for run in every} == {0, 2}
    for run, size in zip(every, sizes, strict=True):
        if run.status == 0:
            assert (size, "Cannot write" in run.err) == (sizes[-1], False)
        elif name == "record":
            assert size - len(before) in (0, acknowledged(run) + 1)  # With the hand's opening.
        else:
            assert (size, "Cannot write to the log" in run.err) == (len(before), True)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_payment_whose_report_cannot_be_printed_has_succeeded(cli):
    cli("import", "-", stdin=SHORT_STAKE)
    with Path("/dev/full").open("w") as full:
        ran = subprocess.run(
            [*PRIMERO, *COMMANDS["pay"]],
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
            check=False,
        )
    assert (ran.returncode, "The change is saved" in ran.stderr) == (0, True)
    assert len(cli("list", "--payments", "--json").rows) == 1
