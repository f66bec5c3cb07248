import sys

import pytest

import primero
from primero._club import Amend, Club, read_edit
from primero._store.duck import Log
from support.hands import SHORT_STAKE
from support.logs import events_of

ID = "Club/2026-01-05/1"


@pytest.fixture(autouse=True)
def logged(cli, log):
    """Whatever a test does, the events that were there stay as they are."""
    cli("import", "-", stdin=SHORT_STAKE)
    before = events_of(log)
    yield
    assert events_of(log)[: len(before)] == before
    cli("verify")


def texts(cli, *options):
    return [frame["text"] for frame in cli("replay", ID, "--json", "--no-odds", *options).rows[1:]]


def test_amend_shows_what_changed_in_the_verdict_and_the_money(cli):
    out = cli("amend", "last", "--step", 2, "--with", "bruno staked 5", "--reason", "misheard").out
    assert all(part in out for part in ("disputed → clean", "Pot: 9 → 10", "Bruno, owed: -1 → 0"))
    assert (texts(cli)[1], texts(cli, "--original")[1]) == ("Bruno stakes 5", "Bruno stakes 4")
    first, second = cli("history", ID, "--json").rows
    assert (first["audit"]["verdict"], second["reason"]) == ("disputed", "misheard")
    assert second["changes"] == ["- 2. Bruno stakes 4", "+ 2. Bruno stakes 5"]
    assert "amended: misheard" in cli("history", ID).out


def test_adding_and_dropping(cli):
    cli("amend", ID, "--add", "Pot: 0", "--after", 0)
    cli("amend", ID, "--step", 6, "--drop")
    assert texts(cli) == ["Pot: 0", *texts(cli, "--original")[:-1]]


@pytest.mark.parametrize("line", ["Bruno pays Anna 1", "Ruling: let it go"])
def test_a_payment_or_a_ruling_settles_a_dispute(cli, line):
    cli("amend", ID, "--add", line)
    assert cli("audit", "--json", "--strict").json["verdict"] == "settled"


@pytest.mark.parametrize(
    ("line", "is_told"), [("Bruno pays Anna 1", False), ("Ruling: pay Anna", True)]
)
def test_a_ruling_is_said_to_move_no_coins(cli, line, is_told):
    assert ("moves no coins" in cli("amend", ID, "--add", line).out) == is_told


@pytest.mark.parametrize(
    ("options", "says"),
    [
        (["--step", 9, "--drop"], "has 5 steps"),
        (["--step", 2], "Give --step N --with LINE"),
        (["--step", 2, "--with", "Bruna stakes"], "Did you mean 'Bruno'"),
        (["--add", "Players: A, B"], "is a header"),
        (["--add", "Bruno folds\nAnna folds"], "one line"),
        (["--add", "Bruno folds", "--if-version", 2], "someone else"),
        ([], "no EDITOR"),
    ],
)
def test_a_bad_amendment_changes_nothing(cli, log, options, says):
    before = events_of(log)
    assert says in cli("amend", ID, *options, status=2).err
    assert events_of(log) == before


def test_the_editor_can_change_the_header_but_not_the_stream(cli, query, editor):
    editor("p.write_text(t.replace('Hand: 1', 'Hand: 4').replace('stakes 4', 'stakes'))")
    cli("amend", ID)
    assert query("SELECT hand, stream, verdict FROM hands") == [("Club/2026-01-05/4", 1, "clean")]
    assert cli("import", "-", "--json", stdin=SHORT_STAKE).json["skipped"] == 1


def test_two_corrections_at_once_cannot_overwrite_each_other(cli, editor, tmp_path):
    meanwhile = [
        sys.executable,
        "-m",
        "primero_cli",
        "amend",
        ID,
        "--step",
        "2",
        "--with",
        "Bruno stakes 3",
    ]
    editor(
        f"import subprocess; subprocess.run({meanwhile}, check=True); p.write_text(t.replace('stakes 4', 'stakes 5'))"
    )
    error = cli("amend", ID, status=2).err
    assert "someone else has changed" in error
    assert texts(cli)[1] == "Bruno stakes 3"
    kept = tmp_path / error.split("Your edit is kept in ")[1].strip()
    assert "Bruno stakes 5" in kept.read_text()
    kept.unlink()


def test_a_note_of_several_lines_stays_a_note(cli):
    cli("note", ID, "He said:\nBruno folds # or not\r\nPlayers: X, Y")
    (back,) = primero.parse(cli("export").out)
    assert back.steps[5:] == (type(back.steps[5])("He said:\nBruno folds # or not\nPlayers: X, Y"),)
    assert len(texts(cli, "--original")) == 5
    assert "10,000 characters" in cli("note", ID, "n" * 10_000, status=2).err


def test_a_voided_hand_is_only_in_events(cli, query):
    cli("void", "last", "--reason", "misdeal")
    for view in ("hands", "seats", "actions", "findings", "transfers", "players"):
        assert query(f"FROM {view}") == []
    assert "voided: misdeal" in cli("history", ID).out
    assert "was voided" in cli("replay", ID, status=2).err
    assert cli("import", "-", "--json", stdin=SHORT_STAKE).json["skipped"] == 1


def test_rename(cli, query):
    cli("amend", ID, "--add", "Bruno pays Anna 1")
    cli("rename", "anna", "Anna Maria")
    assert query("SELECT winners FROM hands") == [(["Anna Maria"],)]
    assert texts(cli)[-1] == "Bruno pays Anna Maria 1"
    assert texts(cli, "--original")[0] == "Anna bids 5 on numerus 40"
    assert "both sat in" in cli("rename", "Bruno", "carla", status=2).err
    assert "cannot be a name" in cli("rename", "Bruno", "B, C", status=2).err
    assert "Did you mean 'Bruno'" in cli("rename", "Burno", "B", status=2).err


def test_settle_squares_debts_to_the_table_too(cli, query):
    cli("amend", ID, "--step", 5, "--with", "Anna collects 7")
    assert "The table pays Anna 2 scudi" in cli("settle", "--all").out
    assert query("SELECT net, owed FROM players ORDER BY player") == [(5, 0), (-5, 0), (0, 0)]
    assert cli("audit", "-", "--json", stdin=cli("export").out).json["verdict"] == "settled"
    assert cli("settle").out == "Nothing is owed.\n"


def test_a_hand_that_is_given_its_date_and_game_follows_that_evenings_hands(cli, log):
    cli("import", "-", stdin="Game: G\nDate: 2026-01-05\nPlayers: A, B\nA folds")
    cli("import", "-", stdin="Players: A, B\nB folds")
    club = Club(Log(log))
    for line in ("Date: 2026-01-05", "Game: G"):
        club.do(Amend(club.one("last"), [read_edit(line)]))
    assert club.one("last").hand.id == "G/2026-01-05/2"
