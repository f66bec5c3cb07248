"""The recorder and the replayer, driven through a pseudo-terminal."""

import re

import pytest

import primero
from support.hands import FIXTURES, SAMPLE, SHORT_STAKE
from support.terminal import Terminal

RIGHT, LEFT, HOME, END, UP = "\x1b[C", "\x1b[D", "\x1b[H", "\x1b[F", "\x1b[A"
COLOUR = re.compile(rb"\x1b\[[0-9;]*\b(3[0-7]|9[0-7])\b[0-9;]*m")


@pytest.mark.slow
def test_recording_the_sample_hand_in_short_forms(log):
    typed = (
        "d QcAs7hAh | d 4sQd???? | d 5s2c?h?d | d 2d5h6?7? | p Ah/4d | p 4s/3d | h n | dom h p47"
        " | b 5 n29 | p 2d5h/AdJs | h 65 | s 5 b 10 n32 | p Qd/6s | h n | p ?h?d/Qh3h | p AdJs/Ks2h"
        " | s 10 | pr p61 | b 10 | s 10 | p | p Qh/6d | al h n | ci h n | sh QcAs7h4d"
        " | dom sh 5s2c3h6d | w 50"
    )
    with Terminal("record") as terminal:
        terminal.sees("Game")
        terminal.enter("Sample", "Date [")
        terminal.enter("", "Players (")
        terminal.enter("Alberto, Bernardo, Cinthio, Domenico", "Dealer [Domenico]")
        terminal.enter("Alberto", "Rules [default]")
        terminal.enter("", "Currency:")
        terminal.enter("scudi", "Bernardo may pass or bid", "Bernardo>")
        number = 0
        for line in typed.split(" | "):
            number += 1 + (" b " in line)
            screen = terminal.enter(line, f"{number}. ", "Pot ")
            if line == "p AdJs/Ks2h":
                terminal.sees("Alberto is forced to stake 10.")
            assert "error" not in screen
        terminal.sees("clean, pot 50 scudi", "Bernardo +25", "Type next")
        terminal.enter("next", "Bernardo deals", "Cinthio>")
        terminal.enter("quit")
        assert terminal.status() == 0
    (recorded,) = primero.open_history(log).hands()
    assert recorded.steps == tuple(
        step for step in primero.parse(SAMPLE)[0].steps if step.kind != "note"
    )


def test_the_recorder_helps_completes_remembers_and_undoes():
    with Terminal("record", "--game", "G", "--players", "Anna, Bruno") as terminal:
        terminal.sees("Anna>")
        terminal.enter("Dealer: Bruno", "Dealer: Bruno")
        terminal.enter("help", "b 5 n 40")
        terminal.enter("xyzzy", "Not recorded")
        terminal.press("Br\t", "Anna> Bruno")
        terminal.enter("p 1", "out-of-turn", "Type undo")
        terminal.enter("undo", "Undone: Bruno passes 1", "Anna>")
        terminal.press(UP + UP, "Anna> Bruno p 1")
        terminal.press("\x03")
        assert terminal.status() == 130


@pytest.mark.slow
def test_the_replayer_steps_every_way():
    with Terminal("replay", "sample", "sample-as-printed") as terminal:
        terminal.sees("Step 0 of 31")
        terminal.press(RIGHT * 2 + LEFT, "Step 1 of 31", "Q♣  A♠  7♥  A♥")
        terminal.press(END, "Step 31 of 31", "won by Bernardo", "Pot 50")
        terminal.press(HOME + "a", "Step 2 of 31, playing")
        terminal.press("af", "Step 18 of 30", "Sample/as printed", "card-not-held")
        terminal.press("f", "No more findings")
        assert "Q♣" not in terminal.press("v", "as Alberto saw it")
        terminal.press("p", "Step 0 of 31, as Alberto saw it")
        terminal.press("n?", "next finding, in this hand")
        terminal.press("q")
        assert terminal.status() == 0
        assert COLOUR.search(terminal.raw)


def test_eight_players_fit_eighty_by_twenty_four():
    hand = f"{FIXTURES}/cases/audit.primero"
    with Terminal("replay", hand, NO_COLOR="1") as terminal:
        terminal.sees("Step 0")
        terminal.press(
            "n" * 60 + END, "after the stock ran out", "E collects", "won by E", "q quit"
        )
        rows = terminal.text.splitlines()
        assert [row[2] for row in rows[3:11]] == list("ABCDEFGH")
        assert "Likely, not proven." in " ".join(terminal.text.split())
        assert not COLOUR.search(terminal.raw)


@pytest.mark.slow
def test_a_slow_query_shows_progress(cli):
    cli("import", "sample")
    with Terminal("sql", "SELECT count(*) AS total FROM range(10_000_000_000_000)") as terminal:
        terminal.sees("Querying: 1 s")
        terminal.press("\x03")
        assert terminal.status() == 130


@pytest.mark.slow
def test_long_work_shows_progress(cli, tmp_path):
    (tmp_path / "many.primero").write_text(
        cli("simulate", "--hands", 1000, "--cards", "random").out * 25
    )
    with Terminal("export", "many.primero", "--format", "html", "-o", "many.html") as terminal:
        terminal.sees("Exporting: ")
        terminal.press("\x03")
        assert terminal.status() == 130
    assert [path.name for path in tmp_path.iterdir()] == ["many.primero"]


@pytest.mark.slow
def test_a_merge_asks_hand_by_hand_and_leaves_the_log_free_meanwhile(cli, log):
    for path, amount in ((log, 5), ("theirs.duckdb", 3)):
        cli("import", "-", "--db", path, stdin=SHORT_STAKE * 2)
        for hand in ("Club/2026-01-05/1", "Club/2026-01-05/2"):
            cli("amend", hand, "--step", 2, "--with", f"Bruno stakes {amount}", "--db", path)
    with Terminal("merge", "theirs.duckdb") as terminal:
        terminal.sees("05/1' has been changed on both sides", "+ 2. Bruno stakes 3", "Keep ours")
        cli("import", "sample")
        terminal.enter("t", "05/2' has been changed")
        terminal.enter("ours", "Bruno, owed: 0 → -2", "Make this change?")
        terminal.enter("y", "2 changed")
        assert terminal.status() == 0
    assert [hand.steps[1].amount for hand in primero.open_history(log).hands("Club")] == [3, 5]


@pytest.mark.parametrize(("answer", "status", "hands"), [("y", 0, 0), ("", 2, 1)])
def test_a_void_shows_the_money_and_asks(cli, answer, status, hands):
    cli("import", "-", stdin=SHORT_STAKE)
    with Terminal("void", "last") as terminal:
        terminal.sees("Anna: +5 → 0", "Make this change?")
        terminal.enter(answer, "--undo" if answer else "Nothing was written")
        assert terminal.status() == status
    assert len(cli("list", "--json").rows) == hands


@pytest.mark.parametrize("change", [["--add", "Note: no money"], ["--decide", "dead", "--yes"]])
def test_nobody_is_asked_if_no_money_moves_or_with_yes(cli, change):
    cli("import", "-", stdin=SHORT_STAKE)
    with Terminal("amend", "last", *change) as terminal:
        terminal.sees("Amended")
        assert terminal.status() == 0


def test_a_rename_that_joins_two_players_asks(cli):
    cli("import", "-", stdin=SHORT_STAKE + SHORT_STAKE.replace("Bruno", "Dario"))
    with Terminal("rename", "Dario", "bruno") as terminal:
        terminal.sees("could not part them again", "Make this change?")
        terminal.enter("n", "Nothing was written")
    assert len(cli("list", "--player", "Dario", "--json").rows) == 1


def test_settling_the_whole_log_asks(cli):
    cli("import", "-", stdin=SHORT_STAKE)
    with Terminal("settle") as terminal:
        terminal.sees("This would settle 1 hand", "Bruno pays Anna 1", "Make this change?")
        terminal.press("\x03")
        terminal.sees("Stopped. Nothing was changed.")
    assert cli("audit", "--json", status=1).json["verdict"] == "disputed"


def test_the_recorder_asks_before_it_forgives_a_debt(cli):
    cli("import", "-", stdin=SHORT_STAKE)
    with Terminal("record", "--resume") as terminal:
        terminal.sees(">")
        terminal.enter("decide forgiven: he had no change", "Bruno, owed: -1 → 0", "this change?")
        terminal.enter("n", "Nothing was changed")
    assert cli("audit", "--json", status=1).json["verdict"] == "disputed"


def test_trying_another_line_in_the_replayer():
    with Terminal("replay", "sample") as terminal:
        terminal.sees("Step 0 of 31")
        terminal.press("l" * 22, "Step 22 of 31")
        terminal.press("tq 1\r", "Try: q 1", "is not seated")
        terminal.press(
            "\x7f\x7f\x7fp 1\r", "What if, after step 22: unfinished", "23. Bernardo passes 1"
        )
        terminal.press("r", "Step 22 of 31")
