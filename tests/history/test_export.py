import csv
import io
import sys

import pytest

import primero
from support.hands import SHORT_STAKE
from support.logs import events_of


@pytest.fixture(autouse=True)
def logged(cli):
    cli("import", "sample", "-", stdin=SHORT_STAKE)
    cli("amend", "last", "--step", 2, "--with", "Bruno stakes 5")


def test_a_backup_restores_every_event_and_old_receipts_verify(cli, log, tmp_path):
    receipt = cli("verify", "--json").json["receipt"]
    cli("void", "Sample/1")
    cli("export", "-o", "backup.jsonl")
    assert cli("import", "backup.jsonl", "--db", "new.duckdb", "--json").json["imported"] == 2
    assert events_of(tmp_path / "new.duckdb") == events_of(log)
    cli("verify", "--receipt", receipt, "--db", "new.duckdb")
    assert cli("import", "backup.jsonl", "--json").json == {
        "imported": 0,
        "amended": 0,
        "skipped": 2,
        "events": 0,
    }


def test_a_later_backup_tops_up_an_earlier_copy(cli, log, tmp_path):
    def copy():
        return cli(
            "import",
            "-",
            "--db",
            "new.duckdb",
            "--json",
            stdin=cli("export", "--format", "jsonl").out,
        ).json

    copy()
    cli("note", "last", "later")
    cli("import", "sample-as-printed")
    assert copy() == {"imported": 1, "amended": 1, "skipped": 1, "events": 32}
    assert events_of(tmp_path / "new.duckdb") == events_of(log)


def test_a_backup_merges_into_another_log_with_its_corrections(cli):
    cli("import", "sample-as-printed", "sample", "--db", "other.duckdb")
    for hands in (["Club"], []):
        backup = cli("export", *hands, "--format", "jsonl").out
        cli("import", "-", "--db", "other.duckdb", stdin=backup)
    assert len(cli("list", "--json", "--db", "other.duckdb").rows) == 3
    assert len(cli("history", "last", "--json", "--db", "other.duckdb").rows) == 2
    cli("verify", "--db", "other.duckdb")


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        (lambda text: text.replace('"amount":4', '"amount":5'), "was altered"),
        (lambda text: "\n".join(text.splitlines()[:32]), "cut short"),
        (lambda text: text[:-30], ":39: this is not a line"),
        (lambda text: text.replace('"format":4', '"format":5'), "newer version"),
    ],
)
def test_a_damaged_backup_is_refused(cli, tmp_path, damage, says):
    backup = damage(cli("export", "--format", "jsonl").out)
    assert says in cli("import", "-", "--db", "new.duckdb", stdin=backup, status=2).err
    assert not (tmp_path / "new.duckdb").exists()


def test_csv_holds_no_formula(cli):
    cli("rename", "Anna", "=cmd()")
    cli("rename", "Bruno", "@home")
    for view in ("actions", "hands", "seats", "players"):
        rows = list(csv.reader(io.StringIO(cli("export", "--format", "csv", "--view", view).out)))
        assert any(cell.startswith("'=cmd()") for row in rows for cell in row)
        assert not any(cell.startswith(("=", "@")) for row in rows for cell in row)


@pytest.mark.parametrize("form", ["text", "jsonl", "csv", "html"])
def test_anonymous_leaves_no_name(cli, form):
    cli("note", "Sample/1", "Ask ANNA, or Cinthio's friend")
    cli("rename", "Anna", "Anna Maria Rossi")
    cli("rename", "Cinthio", "Zeno")
    out = cli("export", "Sample", "Club", "--anonymous", "--format", form).out.lower()
    assert not [
        name
        for name in ("anna ", "anna,", "rossi", "cinthio", "zeno", "alberto", "bruno")
        if name in out
    ]
    assert "player 1" in out


def test_anonymous_hands_audit_the_same(cli):
    plain, hidden = (primero.parse(cli("export", *option).out) for option in ([], ["--anonymous"]))
    assert [[p.net for p in primero.audit(h).players] for h in hidden] == [
        [p.net for p in primero.audit(h).players] for h in plain
    ]


def test_an_export_never_overwrites_the_log(cli, log, tmp_path):
    (tmp_path / "hard").hardlink_to(log)
    targets = [log, "hard", f"{log}.wal"]
    if sys.platform != "win32":  # There a symbolic link takes special rights, and Wine makes none.
        (tmp_path / "link").symlink_to(log)
        targets.append("link")
    for target in targets:
        assert "the log itself" in cli("export", "-o", target, status=2).err
    assert "not overwritten" in cli("export", "sample", "-o", log, "--db", "other", status=2).err
    cli("verify")


def test_an_export_that_fails_leaves_no_half_file(cli, tmp_path):
    (tmp_path / "out.txt").write_text("as it was")
    before = set(tmp_path.iterdir())
    cli("export", "sample", "-", "-o", "out.txt", stdin="Players: A", status=2)
    assert "No such file" in cli("export", "-o", "nowhere/out.txt", status=2).err
    assert (set(tmp_path.iterdir()), (tmp_path / "out.txt").read_text()) == (before, "as it was")


def test_an_export_never_overwrites_its_input(cli, tmp_path):
    (tmp_path / "own.primero").write_text(SHORT_STAKE)
    assert (
        "one of the inputs"
        in cli("export", "own.primero", "--format", "csv", "-o", "./own.primero", status=2).err
    )


def test_a_backup_saved_as_utf_16_restores(cli, log, tmp_path):
    backup = cli("export", "--format", "jsonl").out.replace("\n", "\r\n").encode("utf-16")
    cli("import", "-", "--db", "new.duckdb", stdin=backup)
    assert events_of(tmp_path / "new.duckdb") == events_of(log)


def test_anonymous_spares_ordinary_words_and_keeps_ids_apart(cli):
    players = (
        "Players: Will the Elder, José\nJosé folds\nNote: the pot will go to Jose, says Will\n"
    )
    one, other = primero.parse(
        cli(
            "export",
            "-",
            "--anonymous",
            stdin=f"Game: Will Cup\n{players}Game: Elder Cup\n{players}",
        ).out
    )
    assert one.steps[1].text == "the pot will go to Player 2, says Player 1"
    assert one.id != other.id
