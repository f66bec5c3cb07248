"""Ordinary accidents with files, in which nothing may be lost."""

import os
import shutil
import stat
import subprocess
import sys
from itertools import islice, product
from pathlib import Path

import pytest

import primero
from primero._club.session.session import Session
from primero._store.duck.log import Log, LogStore
from primero_events._errors import LogReplacedError
from primero_events._log.wal import wal_of
from support.hands import FIXTURES, PRIMERO, SHORT_STAKE
from support.logs import events_of, tamper

HEAD = ("Game: G", "Players: A, B")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs fork, FIFOs or file modes")


def crash_while_recording(log, *lines):
    """Leaves the lines in the .wal file."""
    session = Session(LogStore(Log(log), brief=True))
    for line in (*HEAD, *lines):
        session.feed(line)
    assert wal_of(log).stat().st_size
    return session


def earlier_copy(cli, log):
    shutil.copy(log, "other")
    cli("note", "last", "since the copy")


def restored_log(cli, log):
    cli("import", "-", "--db", "other", stdin=cli("export", "--format", "jsonl").out)


def unrelated_log(cli, log):
    cli("import", "sample-as-printed", "--db", "other")


def released_log(cli, log):
    shutil.copy(FIXTURES / "logs/format-1.duckdb", "other")


@pytest.mark.parametrize("make_other", [earlier_copy, restored_log, unrelated_log, released_log])
def test_a_wal_is_not_played_into_another_file(cli, log, make_other):
    cli("import", "sample")
    make_other(cli, log)
    crash_while_recording(log, "b 5 n 40", "s")
    own = log.read_bytes()
    shutil.copy("other", log)
    before = log.read_bytes(), wal_of(log).read_bytes()
    for command in (["list"], ["import", "sample"], ["verify"]):
        assert "does not belong" in cli(*command, status=2).err
    assert (log.read_bytes(), wal_of(log).read_bytes()) == before
    log.write_bytes(own)
    assert cli("audit", "G/1", "--json").json["pot"] == 10
    cli("verify")


def test_a_wal_that_was_merged_already_is_not_played_twice(cli, log):
    cli("import", "sample")
    crash_while_recording(log, "p")
    stale = wal_of(log).read_bytes()
    cli("note", "last", "x")
    wal_of(log).write_bytes(stale)
    assert "does not belong" in cli("list", status=2).err


def test_a_log_is_copied_whole_with_its_wal(cli, log):
    cli("import", "sample")
    crash_while_recording(log, "p")
    shutil.copy(log, "copy")
    shutil.copy(wal_of(log), "copy.wal")
    assert len(cli("list", "--json", "--db", "copy").rows) == 2


@pytest.mark.parametrize("linked_first", [True, False])
def test_both_names_of_a_hard_linked_log_see_every_line(cli, log, linked_first):
    cli("import", "sample")
    session = Session(LogStore(Log(log), brief=True))
    for line in (*HEAD, *(() if linked_first else ("p",))):
        session.feed(line)
    os.link(log, "twin")
    if linked_first:
        session.feed("p")
    cli("note", "G/1", "by the other name", "--db", "twin")
    assert len(session.feed("p").table.hand.steps) == 3
    cli("verify", "--db", "twin")


@pytest.mark.parametrize("mishap", ["deleted", "replaced", "replaced, with no wal"])
def test_recording_stops_when_the_log_is_taken_away(cli, log, mishap):
    cli("import", "sample")
    cli("import", "sample", "sample-as-printed", "--db", "other")
    session = crash_while_recording(log, "p")
    log.unlink()
    if mishap != "deleted":
        shutil.copy("other", log)
    if "no wal" in mishap:
        wal_of(log).unlink()
    with pytest.raises(LogReplacedError):
        session.feed("p")
    session.close()
    wal_of(log).unlink(missing_ok=True)
    assert events_of(log) == events_of("other") if log.exists() else mishap == "deleted"


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE events SET payload = 'x' WHERE position = 3",
        "DELETE FROM events WHERE position = 32",
        "DELETE FROM events WHERE stream = 33",
    ],
)
@pytest.mark.parametrize("hands", [[], ["last"]])
def test_a_damaged_log_does_not_replace_a_good_backup(cli, log, damage, hands):
    cli("import", "sample", "-", stdin=SHORT_STAKE)
    cli("export", "-o", "backup.jsonl")
    good = Path("backup.jsonl").read_bytes()
    tamper(log, damage)
    assert "--salvage" in cli("export", *hands, "-o", "backup.jsonl", status=2).err
    assert "damaged" in cli("merge", log, "--db", "other", status=2).err
    assert Path("backup.jsonl").read_bytes() == good


def test_salvage_saves_the_hands_that_can_be_read(cli, log):
    cli("import", "sample", "sample-as-printed", "-", stdin=SHORT_STAKE)
    tamper(
        log,
        "UPDATE events SET payload = 'x' WHERE position = 3; DELETE FROM events WHERE position = 40",
    )
    warnings = cli("export", "--salvage", "-o", "saved.jsonl").err
    assert "position 1 cannot be read" in warnings
    assert "'Sample/as printed' is saved, but" in warnings
    assert cli("import", "saved.jsonl", "--db", "new", "--json").json["imported"] == 2


@pytest.mark.parametrize("more_follows", [False, True])
def test_a_lost_correction_is_reported_and_laid_to_no_other_hand(cli, log, more_follows):
    cli("import", "-", "sample", stdin=SHORT_STAKE)
    cli("settle")
    if more_follows:
        cli("note", "Sample/1", "hello")
    tamper(log, "DELETE FROM events WHERE kind = 'amended' AND stream = 1")
    warnings = cli("export", "--salvage", "-o", "saved.jsonl").err
    assert "some events are gone" in warnings
    assert "Sample/1" not in warnings + cli("verify", status=1).out


def test_a_history_can_be_given_its_own_hands(log):
    history = primero.open_history(log)
    history.add(primero.parse(SHORT_STAKE))
    assert history.add(history.hands()).skipped == 1


@posix_only
def test_a_history_works_after_a_fork(log):
    script = f"""
import os, primero
history = primero.open_history({str(log)!r})
history.add(primero.parse("Players: A, B")); history.query("FROM hands")
if os.fork() == 0:
    history.add(primero.parse("Players: C, D"))
else:
    print(os.wait()[1], len(history.query("FROM hands")))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True, timeout=60) == "0 2\n"


@pytest.mark.parametrize(
    "line",
    [
        "Note: " + "a↵" * 2600,
        "Note:" + "n" * 9995,
        "Tags: " + ",".join(map(str, range(2200))),
        "Game: G" + ". " * 4000,
    ],
    ids=len,
)
def test_a_long_line_that_imports_also_exports(cli, line):
    cli("import", "-", stdin=f"Players: A, B\n{line}\nA folds")
    assert cli("import", "-", "--json", stdin=cli("export").out).json["skipped"] == 1


@posix_only
def test_a_pipe_in_a_folder_is_passed_over(cli):
    Path("club").mkdir()
    Path("club/a.primero").write_text(SHORT_STAKE)
    os.mkfifo("club/b.primero")
    assert "passed over b.primero" in cli("import", "club").err


@posix_only
def test_a_private_log_has_a_private_wal(cli, log):
    cli("import", "sample")
    log.chmod(0o600)
    crash_while_recording(log, "p")
    assert stat.S_IMODE(wal_of(log).stat().st_mode) == 0o600


@posix_only
def test_a_killed_export_leaves_nothing_once_another_has_run(tmp_path):
    for name in ("out", "temporary"):
        Path(name).mkdir()
    environment = os.environ | {"TMPDIR": str(tmp_path / "temporary")}
    for form in ("text", "csv"):
        command = [*PRIMERO, "export", "-", "--format", form, "-o", "out/hands"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, env=environment) as export:
            export.stdin.write(SHORT_STAKE.encode() * 1000)  # More than a pipe holds.
            export.kill()
    assert (os.listdir("out"), len(os.listdir("temporary")) > 0) == ([], True)  # noqa: PTH208
    subprocess.run([*PRIMERO, "sql"], env=environment, check=True, capture_output=True)
    assert not list(Path("temporary").iterdir())


@pytest.mark.parametrize(
    "sql",
    [
        "select now(); -- c",
        "select now(), 'é;' ; /* ; */ ;",
        "PIVOT hands ON verdict USING count(*) GROUP BY game; -- c",
    ],
)
def test_a_comment_may_follow_a_query(cli, query, sql):
    cli("import", "sample")
    assert len(query(sql)) == 1


def test_the_name_of_a_folder_does_not_make_a_file_look_locked(cli):
    Path("already played, set lock").mkdir()
    Path("already played, set lock/notes").write_text("a,b\n" * 5000)
    assert (
        "not a Primero log" in cli("list", "--db", "already played, set lock/notes", status=2).err
    )


def test_anonymous_finds_names_however_they_are_typed(cli):
    text = (
        "Players: Anna Rossi, Li Wei, 李明, Will O'Neil\nTags: anna, will-cup, AnnaRossi\nX-Mail: anna@rossi.com\n"
        "Note: li and LI, @anna_rossi, arossi@x.org, 我和李明说, o’neil. A limit will do.\n"
    )
    (hand,) = primero.parse(cli("export", "-", "--anonymous", stdin=text).out)
    assert (hand.header.tags, hand.header.extras) == (
        ("Player 1", "Player 4-cup"),
        (("X-Mail", "(address)"),),
    )
    assert (
        hand.steps[0].text
        == "Player 2 and Player 2, @Player 1, (address), 我和Player 3说, Player 4. A limit will do."
    )


def test_anonymous_copes_with_a_large_club(cli):
    names = ["".join(letters).title() for letters in islice(product("bcdfghjklm", repeat=4), 2000)]
    text = "".join(
        f"Players: {a} X, {b} Y\nNote: ask {a} or {b}\n"
        for a, b in zip(names[::2], names[1::2], strict=True)
    )
    assert cli("export", "-", "--anonymous", stdin=text).out.endswith(
        "ask Player 1999 or Player 2000\n"
    )
