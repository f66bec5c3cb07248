"""A filter chooses the results and the players that are shown, and never the debts."""

import pytest

from primero._books.filters import Filter
from primero._club import Pay
from support.clubs import (
    BUY_INS,
    EVENING,
    MEG_WINS_5,
    OBJECTED,
    ONE,
    TOM_OWES_10,
    TWO,
    add,
    club_of,
    counts,
    hands,
)
from support.ledgers import day, words


@pytest.mark.parametrize(
    ("chosen", "is_taken"),
    [
        ({}, True),
        ({"game": "g"}, True),
        ({"game": "H"}, False),
        ({"since": day(5)}, True),
        ({"since": day(6)}, False),
        ({"until": day(5)}, True),
        ({"until": day(4)}, False),
        ({"player": "TOM"}, True),
        ({"player": "Ann"}, False),
        ({"tag": "Final"}, True),
        ({"tag": "heat"}, False),
        ({"verdict": "clean"}, True),
        ({"verdict": "disputed"}, False),
        ({"evening": EVENING}, True),
        ({"evening": f"{EVENING}/"}, True),
        ({"evening": ONE}, True),
        ({"evening": "G/2026-01-0"}, False),
    ],
)
def test_a_filter_takes_a_hand_or_not(chosen, is_taken):
    assert Filter(**chosen).takes(hands(f"Tags: final / {MEG_WINS_5}")[0], "clean") is is_taken


@pytest.mark.parametrize("chosen", [Filter(since=day(1)), Filter(until=day(31))])
def test_an_undated_hand_is_in_no_period(chosen):
    assert not chosen.takes(hands(MEG_WINS_5, date=None)[0], "clean")


@pytest.fixture
def club():
    club = club_of(MEG_WINS_5, f"Tags: final / {TOM_OWES_10}")
    add(
        club,
        f"{BUY_INS} / {counts(21, 19)}".replace("Tom", "Ann"),
        date="2026-01-12",
        players="Meg, Ann",
    )
    return club


@pytest.mark.parametrize(
    ("chosen", "league"),
    [
        ({}, {"Meg": 11, "Tom": -10, "Ann": -1}),
        ({"since": day(6)}, {"Meg": 1, "Ann": -1}),
        ({"evening": EVENING}, {"Meg": 10, "Tom": -10}),
        ({"evening": ONE}, {"Meg": 5, "Tom": -5}),
        ({"tag": "final"}, {"Meg": 5, "Tom": -5}),
        ({"verdict": "clean"}, {"Meg": 5, "Tom": -5}),
        ({"player": "Tom"}, {"Meg": 10, "Tom": -10}),
        ({"player": "Ann"}, {"Meg": 1, "Ann": -1}),
    ],
)
def test_a_filter_chooses_the_results(club, chosen, league):
    assert {row.player: row.result for row in club.season(Filter(**chosen)).league()} == league


@pytest.mark.parametrize(
    ("chosen", "players"),
    [({}, ["Ann", "Meg", "Tom"]), ({"player": "tom"}, ["Tom"]), ({"since": day(6)}, ["Ann", "Meg"])],
)  # fmt: skip
def test_a_filter_chooses_the_players(club, chosen, players):
    assert club.season(Filter(**chosen)).players == players


@pytest.mark.parametrize(("since", "players"), [(20, ["Meg", "Tom"]), (21, [])])
def test_whoever_paid_within_a_period_is_shown_in_it(club, since, players):
    club.do(Pay("Tom", "Meg", 1, date=day(20)))
    assert club.season(Filter(since=day(since), until=day(25))).players == players


def test_a_season_keeps_its_period(club):
    season = club.season(Filter(since=day(6), until=day(25)))
    assert (season.since, season.until) == (day(6), day(25))


@pytest.mark.parametrize(
    ("chosen", "lines"), [({"since": day(6)}, ["Tom Meg 10"]), ({"player": "Ann"}, [])]
)
def test_a_season_shows_all_the_debts_of_its_players_and_no_others(club, chosen, lines):
    assert words(club.season(Filter(**chosen)).to_pay()) == lines


def test_a_season_may_assume_counters():
    assert words(club_of(MEG_WINS_5, money=None).season(Filter()).to_pay("counters")) == [
        "Tom Meg 5"
    ]


def test_some_hands_of_an_evening_keep_their_wins_and_their_questions():
    (row, _) = club_of(OBJECTED, MEG_WINS_5).season(Filter(evening=ONE)).league()
    assert (row.player, row.hands, row.net, row.owed, row.questioned, row.result) == (
        "Tom",
        1,
        5,
        -10,
        -10,
        5,
    )


def test_some_hands_of_an_evening_count_their_own_wins():
    league = club_of(MEG_WINS_5, MEG_WINS_5).season(Filter(evening=TWO)).league()
    assert [(row.player, row.wins) for row in league] == [("Meg", 1), ("Tom", 0)]


def test_the_league_adds_up_what_is_in_question():
    club = club_of(OBJECTED)
    add(club, OBJECTED, date="2026-01-12")
    assert [row.questioned for row in club.season(Filter()).league()] == [-20, 20]


def test_a_summary_leaves_a_debt_in_question_out_of_its_results():
    (summary,) = club_of(OBJECTED).summaries(Filter())
    assert dict(summary.results()) == {"Meg": -5, "Tom": 5}


def test_an_evening_of_counts_alone_is_chosen_by_its_id(club):
    league = club.season(Filter(evening="G/2026-01-12", player="Ann")).league()
    assert [(row.player, row.result) for row in league] == [("Meg", 1), ("Ann", -1)]


@pytest.mark.parametrize(("player", "count"), [("Tom", 1), ("Ann", 0)])
def test_a_season_has_only_its_own_players_questions(player, count):
    club = club_of(OBJECTED, money=None)
    add(club, "Ann folds", game="H", players="Ann, Zoe")
    season = club.season(Filter(player=player))
    assert (len(season.questions()), len(season.undeclared())) == (count, count)
