"""An import of several batches."""

import pytest

from primero._club import importing
from support.hands import FIXTURES


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(importing, "_STEPS_AT_ONCE", 100)


def numbered(*numbers, last="B passes"):
    return "".join(f"Players: A, B\nHand: {n}\nA passes\n{last}\n" for n in numbers)


def test_the_batches_give_the_rows_that_the_events_do(cli):
    assert cli("import", FIXTURES / "cases", "--json").json["imported"] > 80
    cli("verify")


def test_a_hand_is_known_again_in_any_later_batch(cli):
    text = numbered(*(n for last in range(1, 60) for n in (last, last // 2 + 1, max(1, last - 7))))
    counts = cli("import", "-", "--json", stdin=text).json
    assert (counts["imported"], counts["skipped"]) == (59, 118)
    cli("verify")


@pytest.mark.parametrize("between", [5, 20, 40])
def test_two_hands_with_one_id_write_nothing(cli, log, between):
    text = numbered(*range(1, between)) + numbered(1, last="B folds")
    assert "two different hands" in cli("import", "-", stdin=text, status=2).err
    assert not log.exists()


def test_new_and_amended_hands_share_an_import(cli):
    cli("import", "-", stdin=numbered(20, 45))
    text = numbered(*range(1, 61), last="B folds")
    counts = cli("import", "-", "--amend", "--json", stdin=text).json
    assert (counts["imported"], counts["amended"]) == (58, 2)
    cli("verify")
