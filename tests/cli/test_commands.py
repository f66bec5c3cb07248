import os
import re
import shlex
import subprocess
import sys

import pytest

from primero._reports.tables import padded
from primero_cli import __main__ as entry
from primero_cli._terminal.app import COMMANDS
from support.hands import PRIMERO, SHORT_STAKE


@pytest.mark.parametrize("command", COMMANDS)
def test_the_example_in_each_help_works(cli, command):
    cli("import", "sample")
    cli("export", "-o", "theirs.jsonl")
    example = re.search(r"Example:\n +primero (.+)", cli(command, "--help").out)[1]
    assert example.split()[0] == command
    refused = ["--host", "192.0.2.1"] * (command == "serve")  # No computer has that address.
    cli(*shlex.split(example), *refused, status=2 if refused else int(command == "audit"))


def test_demo_keeps_to_a_log_of_its_own(cli, tmp_path):
    out = cli("demo").out
    assert all(
        part in out for part in ("Imported 1 hand", "31. Bernardo collects 50", "Sample/1: clean")
    )
    assert not list(tmp_path.iterdir())


def test_a_ruling_gives_the_line_the_rule_the_ledger_and_the_payment(cli):
    out = cli("audit", "-", stdin=SHORT_STAKE, status=1).out
    assert (
        "line 6, step 2: Bruno stakes 4\n    error wrong-stake: Bruno staked 4, but Anna's bid was 5."
        in out
    )
    assert re.search(r"Bruno +4 +5 +0 +0 +-4 +-1\n", out)
    assert "Bruno pays Anna 1 scudo." in out


@pytest.mark.parametrize(
    "text",
    [
        SHORT_STAKE.replace("stakes 4", "stakes 4, all in"),
        SHORT_STAKE.replace("stakes 4", "stakes").replace("Anna collects", ""),
        "Players: A, B\nA passes",
    ],
)
def test_strict_fails_what_is_owing_undetermined_or_unfinished(cli, text):
    cli("audit", "-", stdin=text)
    cli("audit", "-", "--strict", stdin=text, status=1)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["audit", "missing.primero"], "no file called 'missing.primero'"),
        (["audit", "x" * 5000], "no file called"),
        (["import", "smaple"], "Did you mean 'sample'"),
        (["replya"], "No such command"),
        (["audit", "--nonsense"], "No such option"),
        (["rank", "Qc", "Qc", "2c", "3c"], "four different"),
        (["rank", "8h"], "no '8h'"),
        (["rules", "play=poker"], "suzuki or rounds"),
        (["simulate", "--rules", "wild"], "ready-made sets are"),
        (["simulate", "--hands", "-1"], "--hands"),
        (["list", "--since", "03/04/2026"], "which is the month"),
        (["import", "sample", "--game", "\udcff", "-"], "not text"),
    ],
)
def test_bad_usage_exits_2(cli, arguments, says):
    assert says in cli(*arguments, stdin="Players: A, B", status=2).err


def test_a_users_text_cannot_steer_the_terminal(cli):
    name = "[red]\x1b[2J\x9b\u202e:smile:"
    cli("import", "-", stdin=SHORT_STAKE.replace("Bruno", name) + "Note: \x07\x1b]0;x\n")
    for command in (
        ["list"],
        ["replay", "last"],
        ["stats"],
        ["sql", "FROM actions"],
        ["list", "--json"],
    ):
        out = cli(*command).out
        assert "[red]" in out
        assert not re.search("[\x07\x1b\x9b\u202e]", out)


def test_the_rules_sheet(cli):
    sheet = cli("rules", "italian", "limit=10").out
    assert sheet.startswith("Rules: play=rounds, order=italian, chorus=no, ante=1, limit=10\n")
    assert sheet.index("maximus:") < sheet.index("fluxus:")
    assert "forced-draw" not in sheet
    assert "forced-draw=two" in cli("rules").out


def test_simulate_is_seeded_and_legal(cli):
    text = cli("simulate", "--hands", 30, "--seed", 4).out
    assert (
        text
        == cli("simulate", "--hands", 30, "--seed", 4).out
        != cli("simulate", "--hands", 30).out
    )
    assert cli("audit", "-", "--strict", stdin=text).out.endswith("30 hands, 30 clean.\n")


def test_a_crash_does_not_look_like_a_dispute(monkeypatch):
    monkeypatch.setattr(entry, "_run", lambda _: 1 / 0)
    with pytest.raises(SystemExit, match="70"):
        entry.main()


def test_auditing_a_file_imports_nothing_heavy():
    ran = subprocess.run(
        [sys.executable, "-X", "importtime", *PRIMERO[1:], "audit", "sample"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert "primero._game.referee" in ran.stderr
    assert not re.search(
        r"\| +(duckdb|rich|prompt_toolkit|pysat|pydantic)$", ran.stderr, re.MULTILINE
    )


@pytest.mark.parametrize(
    ("words", "expected"), [("primero re", "rebuild"), ("primero audit --de", "--deep")]
)
def test_shell_completion(words, expected):
    settings = {
        "_PRIMERO_COMPLETE": "complete_bash",
        "COMP_WORDS": words,
        "COMP_CWORD": str(words.count(" ")),
    }
    assert (
        expected in subprocess.check_output(PRIMERO, env=os.environ | settings, text=True).split()
    )


@pytest.mark.parametrize(
    ("text", "cells"), [("李", 2), ("é", 1), ("कु", 1), ("👨\u200d👩\u200d👧", 2)]
)
def test_columns_go_by_the_width_on_screen(text, cells):
    assert padded(text, 4) == text + " " * (4 - cells)


def test_the_help_groups_every_command_by_purpose(cli):
    groups = re.split("\n(?:To|What) ", cli("--help").out)[1:]
    listed = [re.findall(r"(?m)^  (\w+) ", group) for group in groups]
    assert ["serve", "evening", "accounts", "pay", "stats", "export"] in listed
    assert sorted(name for names in listed for name in names) == sorted(COMMANDS)


def test_one_page_holds_hands_that_are_ranked_differently(cli):
    hands = "".join(
        f"Players: A, B\nRules: {rules}\nA is dealt 7h 6h\nA passes\n"
        for rules in ("default", "ties=card")
    )
    assert "<html" in cli("export", "-", "--format", "html", stdin=hands).out


@pytest.mark.parametrize("good", [3, 4, 5])
def test_audit_json_gives_the_hands_before_a_bad_line(cli, monkeypatch, good):
    monkeypatch.setattr("primero_cli._terminal.commands.audit._HANDS_AT_ONCE", 2)
    hands = "".join(f"Players: A, B\nHand: {n}\nA passes\nB passes\n" for n in range(1, good + 2))
    ran = cli("audit", "--json", "-", stdin=hands + "A dances\n", status=2)
    assert [row["hand"] for row in ran.rows] == [str(n) for n in range(1, good + 1)]
