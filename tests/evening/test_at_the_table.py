"""Keeping a whole evening in `record`."""

import re

import pytest

import primero
from primero._club.session.guidance import advice
from primero._club.session.session import Session
from primero._notation.writer import step_text
from primero._store.duck.log import Log, LogStore

WON = "b 5 n 40 | s | p | sh QcAs7h4d | w"


@pytest.fixture
def record(cli):
    def run(typed, rules="default", status=0):
        options = ["--game", "G", "--players", "Anna, Bruno, Carla", "--rules", rules]
        return cli("record", *options, stdin=typed.replace(" | ", "\n"), status=status)

    return run


@pytest.fixture
def lines(log):
    return lambda hand="last": " | ".join(
        map(step_text, next(primero.open_history(log).hands(hand)).steps)
    )


@pytest.mark.parametrize(
    ("rules", "typed", "ending"),
    [
        ("default", "bru bi 5 | b 5 n 40 | s", "Bruno stakes, all in"),
        ("default", "bru bi 6 | b 5 n 40 | s", "Bruno stakes"),
        ("ante=1", "bru bi 4 | b 5 n 40 | s", "Bruno stakes 3, all in"),
        ("default", "bru bi 4 | b 5 n 40 | s 5", "Bruno stakes 5"),
        ("play=rounds", "car bi 3 | b 9 | c | c | x 2 | x 1 | x 3", "Carla calls 3, all in | Anna exchanges 2 | Bruno exchanges 1 | Carla exchanges 3"),
        ("play=rounds", "b 2 all | c | c | x 2 | x 1 | x 3 | k", "Anna exchanges 2 | Bruno exchanges 1 | Carla exchanges 3 | Bruno checks"),
        ("play=rounds", "b 2 | r 2 | c | pr p", "Bruno proves primero"),
        ("play=rounds", "b 9 | c | c 3 all | sh QcAs7h4d | sh 2c3c4s5s | sh KhQhJh2h | w", "Carla collects 9 | Anna collects 12"),
        ("play=rounds", "b 9 | c | c 3 all | sh QcAs7h4d | f | sh KhQhJh2h | ann w | w", "Anna collects 12 | Carla collects 9"),
        ("ties=split", "b 5 n 40 | s | s | sh QcAs7h4d | sh KcAd7s4h | w", "Anna collects 8 | Bruno collects 7"),
        ("default", f"{WON} | bru pays ann 1 | the table pays c 2 | b pays 1 to a", "Bruno pays Anna 1 | The table pays Carla 2 | Bruno pays Anna 1"),
        ("default", f"{WON} | car sh 2c | bru f", "Anna collects | Carla shows 2c | Bruno folds"),
        ("default", f"{WON} | Bruno passes", "Anna collects | Bruno passes"),
        ("default", f"{WON} | leave bru | bru co 20", "Anna collects | Bruno cashes out 20"),
    ],
)  # fmt: skip
def test_what_is_written(record, lines, rules, typed, ending):
    assert "wrong-payout" not in record(typed, rules).out
    assert lines().endswith(ending)


def test_a_bid_beyond_the_purse_is_warned_of(record):
    assert (
        "overdrawn: Anna put in 40, with 23 in the purse"
        in record("buy-in 24 | b 40 n 40", "ante=1").out
    )


def test_a_turn_in_short_form_begins_the_next_hand(record, lines, query):
    out = record(f"{WON} | b 2 n 40 | s | p | car sh KhQhJh2h | ann f | w").out
    assert "That begins the next hand: Anna, Bruno, Carla. Anna deals." in out
    assert lines().startswith("Bruno bids 2")
    assert query("SELECT verdict, winners FROM hands ORDER BY ordinal") == [
        ("clean", ["Anna"]),
        ("clean", ["Carla"]),
    ]


def test_a_pot_is_carried_from_hand_to_hand_and_past_a_break(record, query):
    record("p | p | p | carry | redeal | Anna passes | Redeal", "ante=1")
    record("f", "ante=1")
    assert query("SELECT carried_in FROM hands ORDER BY ordinal") == [(0,), (3,), (6,), (9,)]


def test_an_earlier_hand_is_mended_without_leaving(record, lines, cli):
    out = record(
        f"buy-in 50 | b 5 n 40 | s 4 | p | ann w | {WON} | list | show 1 | amend 1 5 s | amend 1 after 6 note x | void 2 | balance"
    ).out
    assert all(
        part in out
        for part in ("  1  disputed, pot 9", "5. Bruno stakes 4", "disputed → clean", "Voided G/2")
    )
    assert "Bruno stakes | Carla passes | Note: x" in lines("G/1")
    assert re.search(r"Anna +1 +5 +0 +5 +50 +0 +55\n", out)
    assert "Bruno pays Anna 5" in out
    cli("verify", "--receipt", out.split()[-1])


@pytest.mark.parametrize(
    "line",
    [
        "Zeno buys in 5",
        "buy-in lots",
        "bi 5",
        "show 9",
        "amend",
        "amend 1 99 p",
        "amend 1 1 xyz",
        "leave z",
    ],
)
def test_a_bad_line_is_located_and_changes_nothing(record, lines, line):
    assert "<stdin>:6:" in record(f"{WON} | {line}", status=2).err
    assert lines().endswith("Anna collects")


def test_undoing_a_hands_only_line_leaves_no_hand(record, query):
    record(f"{WON} | p | undo | undo | car sh 2c | next | p 2 | undo")
    assert query("SELECT hand, steps FROM hands") == [("G/1", 6)]
    assert "Hand G/2" in record("p").out


def test_a_player_can_join_after_the_buy_in(record, query):
    record("buy-in 20 | join Dario | dar bi 30 | f | f | f | w | next | ann bi 5 | leave dar | p")
    assert query("SELECT label, len(players), dealer FROM hands ORDER BY ordinal") == [
        ("1", 4, "Dario"),
        ("2", 3, "Anna"),
    ]


@pytest.mark.parametrize("when", [4, 5, 6])
def test_a_renaming_reaches_the_next_hand(cli, log, when):
    session, typed = (
        Session(LogStore(Log(log), brief=True)),
        ["Game: G", "Players: Anna, Bruno", "b 1 n 40", "f", "w", "next", "p"],
    )
    for number, line in enumerate(typed):
        if number == when:
            cli("rename", "Bruno", "Bru")
        answer = session.feed(line)
    assert answer.table.hand.header.players == ("Anna", "Bru")


def test_the_advice_asks_for_the_proof_and_names_who_shows(log):
    session = Session(LogStore(Log(log), brief=True))
    said = [
        session.feed(line) for line in ["Players: Anna, Bruno", "b 5 n 40", "p", "s", "pr", "sh 2c"]
    ]
    assert advice(said[3].table).startswith("Anna must prove the claim")
    assert "Bruno shows next" in advice(said[5].table)
