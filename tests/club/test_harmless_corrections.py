"""A correction shows what it does to the money, can be undone, and loses nothing."""

import re
import shutil
from pathlib import Path

import pytest

import primero
from support.hands import FIXTURES, hand

HAND = "Mermaid/2026-02-09/1"
WRONG_COLLECTOR = (FIXTURES / "ledger/wrong-collector.primero").read_text(encoding="utf-8")
THEIRS = ("--db", "theirs.duckdb")


def quick(players="Meg, Tom", game="Club", date="2026-01-05", coin=""):
    first, second = players.split(", ")
    return (
        f"Game: {game}\nDate: {date}\nCurrency: {coin}\nMoney: counters\nPlayers: {players}\n"
        f"{first} bids 5 on numerus 40\n{second} stakes\n{first} collects\n"
    )


@pytest.fixture
def disputed(cli):
    cli("import", "-", stdin=WRONG_COLLECTOR)


@pytest.fixture
def two_copies(disputed, log):
    shutil.copy(log, "theirs.duckdb")


def to_pay(cli):
    return [
        (one["from"], one["to"], one["amount"])
        for one in cli("accounts", "--json").json["payments"]
    ]


@pytest.mark.parametrize(
    "command",
    [["amend", HAND, "--decide", "dead"], ["void", HAND], ["amend", HAND, "--money", "counters"]],
)
def test_a_dry_run_shows_the_money_and_writes_nothing(cli, disputed, command):
    before = cli("verify", "--json").json["receipt"]
    assert re.search(r"Anna.*\d → ", cli(*command, "--dry-run").out)
    assert cli("verify", "--json").json["receipt"] == before


@pytest.mark.parametrize("name", [HAND, "last"])
def test_a_void_is_undone(cli, disputed, name):
    cli("void", HAND)
    cli("void", name, "--undo")
    assert to_pay(cli) == [("Bruno", "Anna", 60)]


def test_a_hand_that_is_not_voided_cannot_be_brought_back(cli, disputed):
    assert "is not voided" in cli("void", HAND, "--undo", status=2).err


def test_undoing_a_void_brings_no_old_name_back(cli, query):
    cli("import", "-", stdin=quick() + quick(date="2026-01-12"))
    cli("void", "last")
    cli("rename", "Tom", "Thomas")
    cli("void", "last", "--undo")
    assert query("SELECT DISTINCT player FROM seats ORDER BY 1") == [("Meg",), ("Thomas",)]


@pytest.mark.parametrize(
    ("outcome", "lines"),
    [
        ("stands", [("Bruno", "Anna", 60)]),
        ("forgiven", []),
        ("Bruno owes Anna 9", [("Bruno", "Anna", 9)]),
        ("dead", [("Bruno", "Anna", 20), ("Bruno", "Carla", 20)]),
    ],
)
@pytest.mark.parametrize("earlier", ["stands", "forgiven", "dead", "Bruno owes Anna 1"])
def test_the_last_outcome_counts_whatever_its_words(cli, disputed, earlier, outcome, lines):
    cli("amend", HAND, "--add", "Bruno objects: I won")
    cli("amend", HAND, "--decide", earlier)
    cli("amend", HAND, "--decide", outcome, "--reason", "the hand is dead, and he must pay")
    assert sorted(to_pay(cli)) == lines
    assert "the table first" not in cli("evening").out + cli("stats").out


def test_the_table_can_confirm_a_debt_that_is_not_firm():
    lines = "Anna bids 5 on numerus 40 / Bruno stakes / Carla folds / Anna collects 14"
    firm = [primero.audit(hand(lines + more)).firm for more in ("", " / The debt stands")]
    assert firm == [False, True]


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("Bruno must give the pot back", "`Bruno owes Anna 60`"),
        ("the debt stands", "`The debt stands`"),
        ("the hand is dead", "`The hand is dead`"),
        ("the coins are forgiven", ""),
        ("Bruno need not pay", ""),
    ],
)
def test_a_ruling_that_seems_to_mean_more_is_given_its_line(cli, words, line):
    warned = cli("audit", "-", stdin=f"{WRONG_COLLECTOR}Ruling: {words}").err
    assert line in warned if line else warned == ""


@pytest.mark.parametrize("ruling", ["The hand is dead", "Bruno owes Anna 3", "The debt stands"])
def test_a_ruling_means_the_same_after_the_counts(ruling):
    play = "Anna buys in 50 / Bruno buys in 50 / Anna bids 5 on numerus 40 / Bruno stakes / Anna collects"
    counts = "Anna counts 55 / Bruno counts 45"
    before, after = (
        primero.evenings([hand(f"{play} / {end}", players="Anna, Bruno")])[0].players
        for end in (f"{ruling} / {counts}", f"{counts} / {ruling}")
    )
    assert before == after


def test_compare_gives_what_each_account_leaves(cli):
    Path("a.primero").write_text(WRONG_COLLECTOR)
    Path("b.primero").write_text(WRONG_COLLECTOR.replace("Kd 6c 5s 7d", "Kh 6h 5h 2h"))
    printed = cli("compare", "a.primero", "b.primero", status=1).out
    assert re.findall("leaves (.*)", printed) == [
        "Anna +40, Bruno -20, Carla -20.",
        "Anna -20, Bruno +40, Carla -20.",
    ]


def test_an_imports_conflict_points_to_compare(cli, disputed):
    other = WRONG_COLLECTOR.replace("Jd Js", "Jd Jh")
    assert f'primero compare "{HAND}"' in cli("import", "-", stdin=other, status=2).err


def test_a_report_ends_with_what_to_do_next(cli, disputed):
    assert cli("audit", HAND, status=1).out.strip().endswith(f'primero settle "{HAND}"')


@pytest.mark.parametrize("line", ["Bruno pays Anna 60", "Ruling: forgiven", "Note: keep me"])
def test_a_corrected_file_keeps_what_was_added_in_the_log(cli, disputed, line):
    cli("amend", HAND, "--add", line)
    corrected = WRONG_COLLECTOR.replace("Jd Js", "Jd Jh")
    cli("import", "-", "--amend", stdin=corrected)
    assert cli("export").out.strip().endswith(f"Jd Jh\nBruno collects 60\n{line}")
    again = cli("import", "-", "--amend", "--json", stdin=corrected)
    assert (again.json["events"], again.err) == (0, "")


def test_a_files_own_payment_takes_the_place_of_the_logs(cli, disputed):
    cli("amend", HAND, "--add", "Bruno pays Anna 60")
    cli("import", "-", "--amend", stdin=WRONG_COLLECTOR + "Bruno pays Anna 50")
    assert to_pay(cli) == [("Bruno", "Anna", 10)]


@pytest.mark.parametrize(
    ("aside", "kept"),
    [(["rename", "Carla", "Carlotta"], "Carlotta shows"), (["note", HAND, "keep me"], "keep me")],
)
@pytest.mark.parametrize("side", [(), THEIRS])
def test_a_rename_or_a_note_never_conflicts(cli, two_copies, aside, kept, side):
    cli(*aside, *side)
    cli("amend", HAND, "--step", 7, "--with", "Anna collects 60", *(() if side else THEIRS))
    cli("merge", "theirs.duckdb")
    cli("merge", "log.duckdb", *THEIRS)
    text = cli("export").out
    assert (kept in text, "Anna collects" in text, cli("export", *THEIRS).out) == (True, True, text)


@pytest.fixture
def two_corrections(cli, two_copies):
    cli("amend", HAND, "--step", 6, "--with", "Carla shows 2c 3c Jd Jh")
    cli("amend", HAND, "--step", 7, "--with", "Anna collects 60", *THEIRS)


def test_corrections_of_different_lines_can_both_be_kept(cli, two_corrections):
    assert "--prefer both" in cli("merge", "theirs.duckdb", status=2).err
    cli("merge", "theirs.duckdb", "--prefer", "both")
    assert cli("export").out.strip().endswith("Jd Jh\nAnna collects 60")


def test_corrections_of_one_line_cannot_both_be_kept(cli, two_corrections):
    cli("amend", HAND, "--step", 7, "--with", "Carla collects 60")
    assert "Conflict" in cli("merge", "theirs.duckdb", "--prefer", "both", status=2).err


@pytest.mark.parametrize("side", ["ours", "theirs"])
def test_a_merge_says_what_the_dropped_side_did_to_the_money(cli, two_corrections, side):
    assert re.search(
        "dropped.*Bruno's debt of 60", cli("merge", "theirs.duckdb", "--prefer", side).err
    )


def test_a_merge_lists_a_voided_hand_once_and_as_voided(cli, two_copies):
    cli("import", "-", *THEIRS, stdin=quick())
    for name in ("last", HAND):
        cli("void", name, *THEIRS)
    cli("import", "sample")
    merged = cli("merge", "theirs.duckdb", "--json", "--dry-run").json
    assert (merged["added"], sorted(merged["voided"]), merged["skipped"]) == (
        [],
        ["Club/2026-01-05/1", HAND],
        0,
    )
    assert f"This would void {HAND}" in cli("merge", "theirs.duckdb", "--dry-run").out


@pytest.mark.parametrize("way", ["import", "record", "merge"])
def test_other_capitals_are_the_same_player_game_and_coin(cli, query, way):
    cli("import", "-", stdin=quick(coin="scudi"))
    later = quick("meg, TOM", "club", "2026-01-12", "Scudi")
    if way == "merge":
        cli("import", "-", *THEIRS, stdin=later)
    cli(
        *{"import": ["import", "-"], "record": ["record"], "merge": ["merge", THEIRS[1]]}[way],
        stdin=later,
    )
    assert query("SELECT DISTINCT game, currency, players FROM hands") == [
        ("Club", "scudi", ["Meg", "Tom"])
    ]


@pytest.mark.parametrize("renamer", [(), THEIRS])
def test_a_merge_carries_a_rename_to_the_other_copys_later_hands(cli, log, renamer):
    cli("import", "-", stdin=quick("Meg, Tomm"))
    shutil.copy(log, "theirs.duckdb")
    other = () if renamer else THEIRS
    cli("rename", "Tomm", "Tom", *renamer)
    cli("import", "-", *other, stdin=quick("Meg, Tomm", date="2026-01-12"))
    cli("pay", "Tomm", "Meg", 3, *other)
    assert "'Tomm' was renamed to 'Tom'" in cli("merge", "theirs.duckdb").err
    assert to_pay(cli) == [("Tom", "Meg", 7)]


def test_near_names_within_one_import_draw_a_warning(cli):
    both = quick("Meg, Thomas") + quick("Meg, Thomass", date="2026-01-12")
    assert "'Thomass' is a new player, and so is 'Thomas'" in cli("import", "-", stdin=both).err


def test_nobody_can_be_called_the_table(cli, disputed):
    assert "cannot be a name" in cli("rename", "Anna", "The Table", status=2).err


@pytest.mark.parametrize("place", [0, -1])
def test_a_mistyped_receipt_is_no_tampering(cli, disputed, place):
    typed = list(cli("verify", "--json").json["receipt"])
    typed[place] = "3" if typed[place] != "3" else "4"
    assert "probably mistyped" in cli("verify", "--receipt", "".join(typed), status=2).err


@pytest.mark.parametrize(
    ("line", "name"), [("Carla objects: no", "an objection"), ("Bruno owes Anna 9", "an award")]
)
def test_a_change_since_the_receipt_is_named(cli, disputed, line, name):
    receipt = cli("verify", "--json").json["receipt"]
    cli("amend", HAND, "--add", line)
    assert f"was given {name}" in cli("verify", "--receipt", receipt).out


def test_a_hand_that_is_brought_back_keeps_its_history(cli, disputed):
    cli("note", HAND, "first")
    cli("void", HAND)
    cli("void", HAND, "--undo")
    kinds = [version["kind"] for version in cli("history", HAND, "--json").rows]
    assert kinds == ["recorded", "amended", "voided", "restored"]


@pytest.mark.parametrize("they_had_the_void", [False, True])
def test_an_undone_void_is_undone_in_both_copies(cli, two_copies, they_had_the_void):
    cli("void", HAND)
    cli("amend", HAND, "--step", 7, "--with", "Anna collects 60", *THEIRS)
    if they_had_the_void:
        cli("merge", "log.duckdb", *THEIRS)
    cli("void", HAND, "--undo")
    cli("merge", "log.duckdb", *THEIRS)
    cli("merge", "theirs.duckdb")
    assert [cli("audit", "--json", *log).json["verdict"] for log in ((), THEIRS)] == ["clean"] * 2
    assert cli("merge", "log.duckdb", "--json", *THEIRS).json["events"] == 0


def test_a_line_that_both_added_is_not_kept_twice(cli, two_copies):
    cli("amend", HAND, "--add", "Bruno pays Anna 60")
    cli("amend", HAND, "--add", "Bruno pays Anna 60", "--after", 6, *THEIRS)
    assert "Conflict" in cli("merge", "theirs.duckdb", "--prefer", "both", status=2).err


def test_an_earlier_ruling_does_not_answer_a_files_new_objection(cli, disputed):
    cli("amend", HAND, "--decide", "stands")
    cli("import", "-", "--amend", stdin=WRONG_COLLECTOR + "Anna objects: no")
    assert to_pay(cli) == []


def test_a_corrected_file_keeps_the_logs_totals(cli):
    short = (FIXTURES / "totals/short-stake.primero").read_text(encoding="utf-8")
    cli("import", "-", stdin=short)
    cli("amend", HAND, "--totals", "20 20 20 won by Anna")
    cli("import", "-", "--amend", stdin=short.replace("Jd Js", "Jd Jh"))
    assert cli("audit", "--json").json["verdict"] == "clean"


def test_totals_below_the_lines_reopen_a_debt_that_was_confirmed(cli, disputed):
    cli("amend", HAND, "--decide", "stands")
    cli("amend", HAND, "--totals", "1 20 1 won by Bruno")
    assert to_pay(cli) == []


def test_totals_below_the_lines_are_named_even_with_no_debt(cli):
    cli("import", "-", stdin=quick())
    assert "below the written lines" in cli("amend", "last", "--totals", "5 1 won by Meg").out
