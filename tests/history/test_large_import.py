"""An import of several batches, whose rows a second process works out."""

import sys

import pytest

from primero._history import importing, projector
from support.hands import FIXTURES

CASES = FIXTURES / "cases"


@pytest.fixture
def helpers(monkeypatch):
    """Makes the batches small, and lists the processes that are started."""
    started, start = [], projector._start
    monkeypatch.setattr(importing, "_STEPS_AT_ONCE", 100)
    monkeypatch.setattr(projector, "_STEPS_WORTH_A_PROCESS", 1)
    monkeypatch.setattr(projector, "_start", lambda: started.append(start()) or started[-1])
    return started


@pytest.fixture
def judged_here(monkeypatch):
    hands, rows_of = [], projector.rows_of
    monkeypatch.setattr(projector, "rows_of", lambda some: hands.extend(some) or rows_of(some))
    return hands


def numbered(*numbers, last="B passes"):
    return "".join(f"Players: A, B\nHand: {n}\nA passes\n{last}\n" for n in numbers)


def test_the_second_process_gives_the_rows_that_the_events_do(cli, helpers, judged_here):
    imported = cli("import", CASES, "--json").json["imported"]
    assert 0 < len(judged_here) < imported / 4  # The first batch, while the process starts.
    cli("verify")
    assert [helper.poll() is not None for helper in helpers] == [True]


def test_a_small_import_starts_no_process(cli, monkeypatch):
    monkeypatch.setattr(projector, "_start", pytest.fail)
    assert cli("import", "sample", "--json").json["imported"] == 1


def test_an_import_goes_on_if_the_process_cannot_start(cli, helpers, judged_here, monkeypatch):
    monkeypatch.setattr(sys, "executable", "no such program")
    assert cli("import", CASES, "--json").json["imported"] == len(judged_here)
    cli("verify")


def test_an_import_goes_on_if_python_prints_as_it_starts(
    cli, helpers, judged_here, tmp_path, monkeypatch
):
    (tmp_path / "sitecustomize.py").write_text("print('Loaded', flush=True)")
    monkeypatch.setattr(sys, "path", [tmp_path, *sys.path])
    assert cli("import", CASES, "--json").json["imported"] == len(judged_here)
    cli("verify")


@pytest.mark.parametrize("moment", ["begin", "finish"])
def test_an_import_goes_on_if_the_process_stops(cli, helpers, judged_here, monkeypatch, moment):
    usual, calls = getattr(projector.Projector, moment), []

    def after_a_mishap(self, *hands):
        calls.append(hands)
        if len(calls) == 4:
            helpers[0].kill()
            helpers[0].wait()
        return usual(self, *hands)

    monkeypatch.setattr(projector.Projector, moment, after_a_mishap)
    imported = cli("import", CASES, "--json").json["imported"]
    assert imported / 2 < len(judged_here) < imported
    cli("verify")


def test_the_process_ends_with_its_pipes():
    with projector._start() as helper:
        helper.stdin.close()
        assert helper.wait(60) == 0


def test_a_file_in_the_folder_is_not_taken_for_a_module(
    cli, helpers, judged_here, tmp_path, monkeypatch
):
    monkeypatch.setattr(sys, "path", [folder for folder in sys.path if folder])
    (tmp_path / "msgspec.py").write_text("raise SystemExit")
    assert cli("import", CASES, "--json").json["imported"] > len(judged_here)


def test_a_hand_is_known_again_in_any_later_batch(cli, helpers):
    text = numbered(*(n for last in range(1, 60) for n in (last, last // 2 + 1, max(1, last - 7))))
    counts = cli("import", "-", "--json", stdin=text).json
    assert (counts["imported"], counts["skipped"]) == (59, 118)
    cli("verify")


@pytest.mark.parametrize("between", [5, 20, 40])
def test_two_hands_with_one_id_write_nothing(cli, helpers, log, between):
    text = numbered(*range(1, between)) + numbered(1, last="B folds")
    assert "two different hands" in cli("import", "-", stdin=text, status=2).err
    assert not log.exists()
    assert helpers[0].poll() is not None


def test_new_and_amended_hands_share_an_import(cli, helpers):
    cli("import", "-", stdin=numbered(20, 45))
    text = numbered(*range(1, 61), last="B folds")
    counts = cli("import", "-", "--amend", "--json", stdin=text).json
    assert (counts["imported"], counts["amended"]) == (58, 2)
    cli("verify")
