"""Two scorekeepers, each with a copy of the log."""

import shlex
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import primero
from primero._club.club import Club
from primero._club.corrections import AddNote, Amend, Rename, Void
from primero._notation.edits import replaced
from primero._store.duck.log import Log
from primero_events import Stake
from support.effort import examples
from support.hands import SHORT_STAKE
from support.logs import events_of, log_of, merge_logs

ONE, TWO = "Club/2026-01-05/1", "Club/2026-01-05/2"
OTHER_TABLE = (
    SHORT_STAKE.replace("Anna", "Dario").replace("Bruno", "Elena").replace("Carla", "Fabio")
)


class Keeper:
    def __init__(self, cli, path):
        self.cli, self.path = cli, path

    def __call__(self, *arguments, **options):
        return self.cli(*arguments, "--db", self.path, **options)

    def stakes(self, amount, *more):
        self("amend", ONE, "--step", 2, "--with", f"Bruno stakes {amount}", *more)

    def merge(self, other, *more):
        return self("merge", other.path, "--json", *more).json

    def hands(self):
        return {hand.id: hand for hand in primero.open_history(self.path).hands()}

    def stake(self):
        return self.hands()[ONE].steps[1].amount


@pytest.fixture(params=["copied", pytest.param("imported twice", marks=pytest.mark.slow)])
def pair(request, cli, tmp_path):
    """Both hold the same two hands, and each has one of its own."""
    ours, theirs = Keeper(cli, tmp_path / "ours.duckdb"), Keeper(cli, tmp_path / "theirs.duckdb")
    ours("import", "-", stdin=SHORT_STAKE * 2)
    if request.param == "copied":
        shutil.copy(ours.path, theirs.path)
    else:
        theirs("import", "-", stdin=SHORT_STAKE * 2)
    ours("import", "sample")
    theirs("import", "sample-as-printed")
    return ours, theirs


def settled(ours, theirs):
    theirs.merge(ours)
    assert ours.hands() == theirs.hands()
    assert (ours.merge(theirs)["events"], theirs.merge(ours)["events"]) == (0, 0)
    ours("verify")


def test_a_correction_on_one_side_comes_with_its_time_and_reason(pair):
    ours, theirs = pair
    theirs.stakes(5, "--reason", "misheard")
    before = theirs.path.read_bytes()
    report = ours.merge(theirs)
    assert (report["added"], report["changed"], report["skipped"]) == (
        ["Sample/as printed"],
        [ONE],
        1,
    )
    assert ours("history", ONE, "--json").rows[1] == theirs("history", ONE, "--json").rows[1]
    assert theirs.path.read_bytes() == before
    settled(ours, theirs)


def test_a_dry_run_writes_nothing(pair):
    ours, theirs = pair
    before = events_of(ours.path)
    assert "1 added, 0 changed, 0 voided, 2 skipped" in ours("merge", theirs.path, "--dry-run").out
    assert events_of(ours.path) == before


def test_a_backup_merges_as_its_log_does(pair):
    ours, theirs = pair
    theirs("void", TWO)
    ours.stakes(5)
    backup = theirs("export", "--format", "jsonl").out
    counts = ours("import", "-", "--json", stdin=backup).json
    assert (counts["imported"], counts["amended"], counts["skipped"]) == (1, 1, 1)
    assert (TWO in ours.hands(), ours.stake()) == (False, 5)


@pytest.mark.parametrize("changed", [False, True])
def test_a_void_on_either_side_stands(pair, changed):
    ours, theirs = pair
    ours("void", ONE)
    if changed:
        theirs.stakes(5)
    for one, other in (pair, reversed(pair)):
        assert ("changed" in one("merge", other.path).err) == changed
        assert ONE not in one.hands()
    settled(ours, theirs)


def test_a_renumbered_hand_is_not_counted_twice(pair, editor):
    ours, theirs = pair
    editor("p.write_text(t.replace('Hand: 1', 'Hand: 7'))")
    theirs("amend", ONE)
    ours.merge(theirs)
    assert [hand for hand in sorted(ours.hands()) if "Club" in hand] == [TWO, "Club/2026-01-05/7"]
    settled(ours, theirs)


@pytest.mark.slow
@pytest.mark.parametrize(("side", "kept"), [("ours", 5), ("theirs", 3)])
def test_a_choice_between_two_corrections_is_made_once(pair, side, kept):
    ours, theirs = pair
    ours.stakes(5, "--reason", "I counted")
    theirs.stakes(3)
    before = events_of(ours.path)
    error = ours("merge", theirs.path, status=2).err
    assert all(
        part in error for part in ("Bruno stakes 5", "Bruno stakes 3", "I counted", "--prefer")
    )
    assert events_of(ours.path) == before
    ours.merge(theirs, "--prefer", side)
    assert ours.merge(theirs)["events"] == 0
    settled(ours, theirs)
    assert theirs.stake() == kept
    theirs.stakes(9)
    ours.merge(theirs)
    assert ours.stake() == 9


def test_a_return_to_an_earlier_version_is_a_change_like_any_other(pair):
    ours, theirs = pair
    ours.stakes(5)
    theirs.merge(ours)
    theirs("amend", ONE, "--revert", 1)
    assert theirs.merge(ours)["events"] == 0
    ours.merge(theirs)
    assert ours.stake() == 4


def test_the_same_correction_on_both_sides_is_no_conflict(pair):
    ours, theirs = pair
    ours.stakes(5, "--reason", "one")
    theirs.stakes(5, "--reason", "other")
    theirs("note", ONE, "and more")
    ours.merge(theirs)
    assert len(ours.hands()[ONE].steps) == 6
    settled(ours, theirs)


def test_a_hand_that_was_copied_while_it_was_played_goes_on(pair):
    ours, theirs = pair
    theirs("record", stdin="Game: Live\nPlayers: A, B\nb 5 n 40\n")
    ours("import", "-", stdin=theirs("export", "Live").out)
    theirs("record", "--resume", stdin="s\nA w\n")
    ours.merge(theirs)
    assert len(ours.hands()["Live/1"].steps) == 3


def test_another_tables_hands_come_in_as_that_table_and_stay_there(cli, tmp_path):
    ours, theirs = Keeper(cli, tmp_path / "ours.duckdb"), Keeper(cli, tmp_path / "theirs.duckdb")
    ours("import", "-", stdin=SHORT_STAKE)
    theirs("import", "-", "sample", stdin=OTHER_TABLE * 2)
    assert "--table" in ours("merge", theirs.path, "--prefer", "theirs", status=2).err
    ours.merge(theirs, "--table", "B")
    theirs("import", "-", stdin="Hand: 3\n" + OTHER_TABLE)
    theirs("note", ONE, "corrected meanwhile")
    ours.merge(theirs)
    at_b = [f"Club/2026-01-05/B/{number}" for number in (1, 2, 3)]
    assert sorted(ours.hands()) == [ONE, *at_b, "Sample/1"]
    assert ours.hands()[at_b[0]].steps[-1].text == "corrected meanwhile"
    settled(ours, theirs)


def test_a_table_is_inherited_and_numbered_apart(cli):
    cli(
        "import",
        "-",
        stdin=SHORT_STAKE + "Table: B\nAnna folds\nDealer: Anna\nBruno folds\nTable:\nAnna folds",
    )
    cli(
        "record",
        "--game",
        "Club",
        "--date",
        "2026-01-05",
        "--table",
        "B",
        "--players",
        "A, B",
        stdin="f",
    )
    ids = [row["hand"].removeprefix("Club/2026-01-05/") for row in cli("list", "--json").rows]
    assert ids == ["1", "2", "B/1", "B/2", "B/3"]
    assert cli("import", "-", "--json", stdin=cli("export").out).json["skipped"] == 5


def test_a_player_may_still_be_called_table():
    (hand,) = primero.parse("Players: Table, Chair\nTable: passes 1\nChair: passes 2")
    assert (len(hand.steps), hand.header.table) == (2, None)


def test_import_amend_does_not_replace_one_tables_hand_with_anothers(cli):
    cli("import", "-", stdin=SHORT_STAKE)
    assert "share no player" in cli("import", "-", "--amend", stdin=OTHER_TABLE, status=2).err
    assert cli("import", "-", "--table", "B", "--json", stdin=OTHER_TABLE).json["imported"] == 1
    assert (
        cli("import", "-", "--amend", "--force", "--json", stdin=OTHER_TABLE).json["amended"] == 1
    )


def test_import_amend_names_the_way_back_to_an_earlier_version(cli):
    cli("import", "-", stdin=SHORT_STAKE)
    cli("note", ONE, "later")
    advice = cli("import", "-", "--amend", stdin=SHORT_STAKE).err.partition("primero ")[2]
    cli(*shlex.split(advice))
    assert primero.parse(cli("export").out) == primero.parse(SHORT_STAKE)
    assert cli("import", "-", "--amend", stdin=SHORT_STAKE).err == ""
    assert "has 3 versions" in cli("amend", ONE, "--revert", 4, status=2).err


CORRECTIONS = st.tuples(
    st.sampled_from([ONE, TWO]), st.sampled_from(["3", "5", "revert", "note", "void", "rename"])
)


def correct(log, hand, what):
    club = Club(log)
    with suppress(primero.PrimeroError):  # Such as a hand that is voided already.
        seen = club.one(hand)
        if what == "void":
            club.do(Void(seen))
        elif what == "rename":
            club.do(Rename("Carla", "Carlotta"))
        elif what == "note":
            club.do(AddNote(hand, "a note"))
        elif what == "revert":
            club.do(Amend(seen, [seen.version(1)]))
        else:
            club.do(Amend(seen, [replaced(seen.hand, 2, [Stake("Bruno", int(what))])]))


@settings(max_examples=examples(15))
@given(
    st.lists(
        st.tuples(*[st.lists(CORRECTIONS, max_size=3)] * 2, st.sampled_from(["ours", "theirs"])),
        min_size=1,
        max_size=2,
    )
)
@pytest.mark.slow
def test_after_a_merge_each_way_both_logs_agree(rounds):
    merge = merge_logs
    with log_of(primero.parse(SHORT_STAKE * 2)) as one:
        other = Log(Path(shutil.copy(one.file.path, one.file.path.with_name("other.duckdb"))))
        for own, others, prefer in rounds:
            for log, corrections in ((one, own), (other, others)):
                for correction in corrections:
                    correct(log, *correction)
            histories = [primero.open_history(log.file.path) for log in (one, other)]
            receipts = [history.verify().receipt for history in histories]
            merge(one, other, prefer)
            merge(other, one)
            assert list(histories[0].hands()) == list(histories[1].hands())
            assert (merge(one, other), merge(other, one)) == (0, 0)
            assert all(
                history.verify(receipt).ok
                for history, receipt in zip(histories, receipts, strict=True)
            )
            one, other = other, one


@pytest.mark.parametrize("prefer", ["ours", "theirs"])
@pytest.mark.parametrize("settler", [0, 1])
@pytest.mark.slow
def test_a_choice_that_loses_a_payment_is_warned_of(pair, prefer, settler):
    pair[settler]("settle", ONE)
    pair[1 - settler]("amend", ONE, "--step", 2, "--with", "Bruno stakes 3")
    warnings = pair[0]("merge", pair[1].path, "--prefer", prefer).err
    is_kept = ["ours", "theirs"][settler] == prefer
    assert ("no longer has the payment 'Bruno pays Anna 1'" in warnings) != is_kept


def test_a_void_that_strikes_out_a_payment_is_warned_of(pair):
    ours, theirs = pair
    ours("settle", ONE)
    theirs("void", ONE)
    assert "strikes out the payment" in ours("merge", theirs.path).err


@pytest.mark.parametrize(
    "given_up", ["Anna bids 6 on numerus 40\nundo", "Anna bids 5 on numerus 40\nvoid 1"]
)
def test_a_hand_that_they_gave_up_does_not_void_ours(cli, tmp_path, given_up):
    ours, theirs = Keeper(cli, tmp_path / "ours.duckdb"), Keeper(cli, tmp_path / "theirs.duckdb")
    header = "Game: Club\nDate: 2026-01-05\nPlayers: Anna, Bruno\nDealer: Bruno\n"
    ours("record", stdin=f"{header}Anna bids 5 on numerus 40\nBruno stakes 5\nAnna collects 10\n")
    theirs("record", stdin=f"{header}{given_up}\n")
    ours.merge(theirs)
    theirs.merge(ours)
    assert list(ours.hands()) == list(theirs.hands()) == [ONE]


def test_a_line_dropped_here_is_not_put_back_unasked(cli, tmp_path):
    ours, theirs = Keeper(cli, tmp_path / "ours.duckdb"), Keeper(cli, tmp_path / "theirs.duckdb")
    lines = "Game: Club / Date: 2026-01-05 / Players: Anna, Bruno / b 5 n 40 / s 3 / undo / s 4 / Anna collects / Bruno pays Anna 1"
    theirs("record", stdin=lines.replace(" / ", "\n"))
    ours("import", "-", stdin=theirs("export").out)
    ours("amend", ONE, "--step", 4, "--drop")
    theirs("note", ONE, "hello")
    for one, other in ((ours, theirs), (theirs, ours)):
        one("merge", other.path)
        assert one("export").out.strip().endswith("Anna collects\nNote: hello")
