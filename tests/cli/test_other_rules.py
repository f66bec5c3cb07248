"""`--rules` on `audit`, `replay` and `evening`."""

from pathlib import Path

import pytest

TIE = """Game: Club
Players: Anna, Bruno
Anna bids 5 on numerus 40
Bruno stakes
Anna shows Qc As 7h 4d
Bruno shows Kd Ac 7s 4h

Hand: 2
Bruno bids 1 on numerus 40
Anna stakes
Bruno collects 12
"""
ROUNDS = "\nHand: 3\nRules: cardano\nAnna bets 2\nBruno folds\nAnna collects\n"


@pytest.fixture(autouse=True)
def club(cli):
    Path("club.primero").write_text(TIE + ROUNDS)
    cli("import", "club.primero")


@pytest.mark.parametrize("command", ["audit", "replay", "evening"])
def test_it_is_as_if_the_rules_line_said_so(command, cli):
    Path("tie.primero").write_text(TIE)
    Path("edited.primero").write_text(
        TIE.replace("\n\n", "\n").replace("Game: Club", "Game: Club\nRules: ties=carry")
    )
    tried = cli(command, "tie.primero", "--rules", "ties=carry", "--json")
    assert tried.out == cli(command, "edited.primero", "--json").out
    assert "As if under ties=carry" in tried.err


@pytest.mark.parametrize("command", ["audit", "replay", "evening"])
def test_the_report_says_so_and_names_what_is_left_out(command, cli):
    out = cli(command, "Club", "--rules", "ties=carry").out
    assert out.startswith("As if under ties=carry")
    assert "'Club/3' is left out: these rules have no line such as 'Anna bets 2'" in out


def test_nothing_is_logged(cli):
    before = cli("export", "--format", "jsonl").out
    cli("audit", "--rules", "ante=3", status=1)
    assert cli("export", "--format", "jsonl").out == before


def test_rules_that_fit_no_hand_are_an_error(cli):
    assert "No hand can be judged" in cli("audit", "Club/1", "--rules", "pack=28", status=2).err


def test_the_rules_that_a_trial_drops_are_named(cli):
    assert "drop ante=1" in cli("audit", "Club/3", "--rules", "play=rounds").out


@pytest.mark.parametrize("command", ["audit", "replay", "evening"])
def test_no_mend_of_a_trial_is_offered_for_the_log(command, cli):
    out = cli(command, "Club/2", "--rules", "ante=3", status=int(command == "audit")).out
    assert "primero amend" not in out
