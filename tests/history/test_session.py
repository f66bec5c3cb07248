"""The session as a front end sees it, and following the log."""

import pytest

from primero._history import LogStore
from primero._history.log import Log
from primero._session.guidance import completions_for
from primero._session.session import Session


def feed(session, lines):
    return [session.feed(line) for line in lines.split(" / ")][-1]


@pytest.fixture
def session(log):
    session = Session(LogStore(Log(log), brief=True))
    feed(session, "Game: G / Players: Anna, Bruno, Carla")
    return session


def nets(answer):
    return {one.name: one.net for one in answer.balances}


def test_a_session_answers_with_values_and_prints_nothing(session, capsys):
    answer = feed(session, "b 5 n 40 / s 4")
    assert (answer.state.pot, answer.over, answer.added) == (9, False, 1)
    assert [one.code for one in answer.findings] == ["wrong-stake"]
    answer = feed(session, "p / sh QcAs7h4d / w")
    assert (answer.findings, answer.over, answer.ended.id) == ((), True, "G/1")
    assert nets(answer) == {"Anna": 4, "Bruno": -4, "Carla": 0}
    assert feed(session, "next").ended is None
    assert capsys.readouterr() == ("", "")


def test_the_balances_follow_a_correction_made_elsewhere(session, cli):
    feed(session, "b 5 n 40 / s 4 / p / Anna w / next / p")
    cli("amend", "G/1", "--step", 2, "--with", "Bruno stakes 5")
    assert nets(feed(session, "p")) == {"Anna": 5, "Bruno": -5, "Carla": 0}
    cli("void", "G/1")
    assert set(nets(feed(session, "p")).values()) == {0}


def test_completion_begins_with_the_moves_on_offer(session):
    hand = feed(session, "b 5 n 40").hand
    assert completions_for(hand, "Bruno ")[:6] == [
        "Bruno",
        "Anna",
        "Carla",
        "passes",
        "stakes",
        "folds",
    ]


def test_undo_seats_again_a_player_who_left_after_a_buy_in(session):
    hand = feed(session, "join Dino / Dino buys in 20 / leave Carla / undo").hand
    assert (hand.header.players, len(hand.steps)) == (("Anna", "Bruno", "Carla", "Dino"), 1)


def test_a_player_can_leave_straight_after_buying_in(session, cli):
    feed(session, "b 5 n 40 / f / f / w / next / Carla buys in 20 / leave Carla")
    hand = feed(session, "p").hand
    assert (hand.header.players, hand.dealer) == (("Anna", "Bruno"), "Anna")
    assert "Carla buys in 20" in cli("export").out
