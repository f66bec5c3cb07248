"""A damaged log is made again from its journal, and a sound one is never overruled by it."""

import shutil
import stat
import sys
from pathlib import Path

import pytest

from primero._club.session import Session
from primero._store.duck.log import Log, LogStore
from primero_events._log.journal import Journal
from support.hands import FIXTURES, SHORT_STAKE
from support.logs import events_of

HEADERS, BLOCK = 3 * 4096, 1 << 18
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs file modes")


def damage(log):
    with log.open("r+b") as file:
        for block in range(HEADERS, log.stat().st_size, BLOCK):
            file.seek(block + 100)
            file.write(b"torn")


@pytest.fixture
def journal(cli, log):
    cli("import", "sample")
    cli("note", "last", "a second write")
    return Journal(log)


def test_a_damaged_log_is_restored_and_its_receipt_fits(cli, log, journal):
    receipt = cli("verify", "--json").json["receipt"]
    damage(log)
    assert cli("verify", "--receipt", receipt, "--json").json["receipt"] == receipt


def test_the_damaged_file_is_kept_and_named(cli, log, journal, caplog):
    for number in (1, 2):
        damage(log)
        damaged = log.read_bytes()
        assert "Sample/1" in cli("list").out
        assert Path(f"{log}.damaged-{number}").read_bytes() == damaged
        assert f"kept as log.duckdb.damaged-{number}" in caplog.text


def test_the_lines_of_a_recording_that_crashed_are_restored(cli, log, journal):
    session = Session(LogStore(Log(log), brief=True))
    for line in ("Game: G", "Players: A, B", "b 5 n 40", "s"):
        session.feed(line)
    damage(log)
    assert cli("audit", "G/1", "--json").json["pot"] == 10


def test_a_log_of_an_earlier_release_gets_its_journal_before_it_is_rewritten(cli, log):
    shutil.copy(FIXTURES / "logs/format-1.duckdb", log)
    cli("list")
    events = events_of(log)
    damage(log)
    cli("verify")
    assert events_of(log) == events


def test_the_journal_takes_in_what_was_written_without_it(cli, log, journal):
    earlier = journal.path.read_bytes()
    cli("import", "-", stdin=SHORT_STAKE)
    journal.path.write_bytes(earlier)
    cli("note", "last", "x")
    events = events_of(log)
    damage(log)
    cli("list")
    assert events_of(log) == events


@pytest.mark.parametrize("in_doubt", [False, True])
def test_a_copy_that_is_put_back_stays_as_it_is(cli, log, journal, in_doubt):
    shutil.copy(log, "copy")
    cli("import", "-", stdin=SHORT_STAKE)
    shutil.copy("copy", log)
    if in_doubt:
        journal.doubt.touch()
    assert len(cli("list", "--json").rows) == 1


def test_the_journal_follows_the_log_that_replaced_its_own(cli, log, journal):
    cli("import", "-", "--db", "other", stdin=SHORT_STAKE)
    shutil.copy("other", log)
    cli("note", "last", "x")
    events = events_of(log)
    damage(log)
    cli("list")
    assert events_of(log) == events


def test_a_deleted_log_does_not_come_back(cli, log, journal):
    journal.doubt.touch()
    log.unlink()
    assert "no log" in cli("list", status=2).err
    cli("import", "-", stdin=SHORT_STAKE)
    damage(log)
    assert "Sample" not in cli("list").out


def test_a_file_that_is_no_log_is_not_replaced(cli, log, journal):
    log.write_text("notes\n" * 5000)
    journal.doubt.touch()
    assert "not a Primero log" in cli("list", status=2).err


@pytest.mark.parametrize("torn_end", [b"\0", b"\0" * 100, b"\0\0\0\x40half a frame"])
@pytest.mark.parametrize("written_since", [False, True])
def test_a_torn_end_of_the_journal_costs_nothing(cli, log, journal, torn_end, written_since):
    journal.path.write_bytes(journal.path.read_bytes() + torn_end)
    if written_since:
        cli("note", "last", "x")
    events = events_of(log)
    damage(log)
    cli("list")
    assert events_of(log) == events


def test_a_journal_with_a_hole_restores_nothing(cli, log, journal):
    cli("note", "last", "a third write")
    whole = journal.path.read_bytes()
    second = int.from_bytes(whole[:4]) + 8
    journal.path.write_bytes(whole[: second + 10] + b"hole" + whole[second + 14 :])
    damage(log)
    damaged = log.read_bytes()
    assert "so is its journal" in cli("list", status=2).err
    assert log.read_bytes() == damaged


def test_a_damaged_log_with_no_journal_is_left_alone(cli, log, journal):
    journal.path.unlink()
    damage(log)
    assert "restore a backup" in cli("list", status=2).err


@posix_only
def test_a_private_log_has_only_private_files(cli, log, journal):
    log.chmod(0o600)
    cli("note", "last", "x")
    damage(log)
    cli("list")
    files = log, journal.path, Path(f"{log}.damaged-1")
    assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}


def test_an_export_does_not_overwrite_the_journal(cli, journal):
    assert "the log itself" in cli("export", "-o", journal.path, status=2).err


def test_a_journal_that_cannot_be_written_is_told_of_and_the_file_is_not_rewritten(
    cli, log, journal, caplog
):
    journal.path.unlink()
    Path(f"{journal.path}.new").mkdir()
    before = log.read_bytes()
    cli("note", "last", "x")
    assert ("no second copy" in caplog.text, log.read_bytes()) == (True, before)


def test_a_journal_whose_end_is_lost_is_kept_beside_the_damaged_file(cli, log, journal):
    cut = journal.path.read_bytes()[:-3]
    journal.path.write_bytes(cut)
    damage(log)
    cli("list")
    assert Path(f"{log}.damaged-1.journal").read_bytes() == cut
