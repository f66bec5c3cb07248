"""Characters that DuckDB reads as more than part of a name."""

import shutil
import tempfile
from pathlib import Path

import pytest

import primero
from primero._club.club import Club
from primero._club.session import Session
from primero._store.duck.log import Log, LogStore

ANYWHERE = ["year=2026", "a[1]", "{a,b}", "it's", "50%20", "a#b", "~a", "$HOME", "a.gz"]
ODD = ["a*b", "md:a", 'a"b']
QUESTION = ["who won?"]


def with_lines_in_the_wal(path):
    session = Session(LogStore(Log(path), brief=True))
    for line in ("Players: A, B", "A passes", "B passes", "A folds"):
        session.feed(line)
    return Log(path)


@pytest.mark.parametrize("name", ANYWHERE + ODD + QUESTION)
def test_a_copy_of_a_log_has_its_latest_lines(tmp_path, name):
    with_lines_in_the_wal(tmp_path / f"{name}.duckdb").file.copy_to(tmp_path / "copy.duckdb")
    assert len(Club(Log(tmp_path / "copy.duckdb")).one("last").hand.steps) == 3


@pytest.mark.parametrize("name", ANYWHERE + ODD)
def test_a_folder_for_the_log_and_for_temporary_files(cli, monkeypatch, tmp_path, name):
    (tmp_path / name).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / name))
    db = tmp_path / name / "log.duckdb"
    cli("import", "-", "--db", db, stdin=cli("simulate", "--hands", 40).out)
    cli("export", "--db", db, "-o", "out.parquet")
    assert primero.open_history(db).verify().ok


@pytest.mark.parametrize("name", QUESTION)
def test_a_folder_with_a_question_mark_is_refused_by_name_but_can_be_read(cli, log, name):
    assert "has a ? in it" in cli("import", "sample", "--db", f"{name}/a.duckdb", status=2).err
    assert not Path(name).exists()
    cli("import", "sample")
    Path(name).mkdir()
    assert "Sample/1" in cli("list", "--db", shutil.copy(log, name)).out


@pytest.mark.parametrize("name", QUESTION)
def test_a_wal_that_a_new_name_hides_is_not_overlooked(cli, log, name):
    with_lines_in_the_wal(log)
    shutil.copy(log, name)
    shutil.copy(f"{log}.wal", f"{name}.wal")
    assert "hides them" in cli("list", "--db", name, status=2).err


def test_a_backslash_is_refused_by_name(cli):
    assert "has a \\ in it" in cli("import", "sample", "--db", "a\\b.duckdb", status=2).err
    assert not list(Path().iterdir())
