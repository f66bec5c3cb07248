"""Each rule of the club gives one answer, on both stores and by every way of asking."""

import pytest

import primero
from primero._books.filters import Filter
from primero._club import Pay
from primero._club.club import Club
from primero._club.conflicts import UnresolvedError
from primero._club.corrections import AddNote, Amend, Rename, Void
from primero._club.edits import read_edit
from primero._club.importing import Import
from primero._club.other_logs import OtherLog
from primero._club.paying import PayAll, Settle
from primero._club.session.session import Session
from primero._store.memory import MemoryStore
from primero_cli._web.desk import Desk
from primero_cli._web.screens.corrections import Correction, correct
from primero_cli._web.screens.uploads import Importing, import_hands
from primero_events import Header
from primero_events._log.chain import ChainWriter
from primero_events._stream import Opened
from support.logs import merge_logs
from support.tables import STORES, feed

PLAY = "Players: Anna, Bruno / Anna bids 10 on numerus 40 / Bruno stakes {} / Anna collects"
COUNTS = "Players: Meg, Tom / Meg buys in 50 / Tom buys in 50 / {} / Meg cashes out 80 / Tom cashes out 20"


@pytest.fixture(params=STORES)
def club(request, log):
    return Club(STORES[request.param](log))


def add(club, lines, on_clash="refuse"):
    return club.do(Import([primero.parse(lines.replace(" / ", "\n"))], on_clash))


def upload(club, lines, purpose="add"):
    return import_hands(Desk(club.store), Importing(purpose), lines.replace(" / ", "\n").encode())


def league(club):
    return {row.player: row.result for row in club.season(Filter()).league()}


def test_a_debt_that_was_paid_is_not_settled_again(club):
    add(club, "Game: G / Money: coins / " + PLAY.format(6))
    club.do(Pay("Bruno", "Anna", 4))
    correct(Desk(club.store), Correction(1, club.one("G/1").revision, "settle"))
    assert club.ledger().to_pay() == []


def test_an_evenings_money_is_the_same_in_its_report_and_in_the_accounts(club):
    add(club, "Game: G / Hand: 2 / Money: counters / " + PLAY.format(10))
    add(club, "Game: G / Hand: 1 / Money: coins / " + PLAY.format(10))
    (report,) = primero.evenings(club.last_evening())
    assert [one.money for one in club.ledger().evenings] == [report.money] == [None]


def test_counts_beside_a_voided_hand_are_in_the_league(club):
    add(club, "Game: G / " + COUNTS.format("Meg folds"))
    club.do(Void(club.one("last")))
    assert league(club) == {"Meg": 30, "Tom": -30}


def test_counts_alone_are_in_no_league_once_voided(club):
    add(club, "Game: G / " + COUNTS.format("Note: no hands"))
    club.do(Void(club.one("last")))
    assert league(club) == {}


@pytest.mark.parametrize("between", ["Meg folds", "Note: no hands"])
def test_sql_and_stats_count_the_same_evenings(cli, query, between):
    cli("import", "-", stdin=("Game: G / " + COUNTS.format(between)).replace(" / ", "\n"))
    cli("void", "last")
    by_stats = [(one["player"], one["result"]) for one in cli("stats", "--json").json["players"]]
    assert query("SELECT player, result FROM league") == by_stats


def test_a_merge_never_leaves_two_hands_with_one_id(club):
    theirs = Club(MemoryStore())
    add(club, "Game: G / " + PLAY.format(10))
    merge_logs(theirs.store, club.store)
    add(club, "Game: G / Hand: 2 / Players: Carla, Dino / Carla folds")
    theirs.do(Amend(theirs.one("G/1"), [read_edit("Hand: 2")]))
    with pytest.raises(UnresolvedError):
        merge_logs(club.store, theirs.store)
    assert [stream.hand.id for stream in club.find()] == ["G/1", "G/2"]


def test_an_upload_warns_of_a_misspelt_name(club):
    add(club, "Game: G / " + PLAY.format(10))
    (warning,) = upload(club, "Game: H / Players: Anna, Brunno / Anna folds").warnings
    assert warning.startswith("'Brunno' is a new player, and the log has 'Bruno'.")


def test_an_upload_does_not_correct_a_hand_with_other_players(club):
    add(club, "Game: G / " + PLAY.format(10))
    with pytest.raises(primero.ConflictError):
        upload(club, "Game: G / Players: Carla, Dino / Carla folds", "correction")


def test_last_is_the_last_hand_after_a_payment(club):
    add(club, "Game: G / " + PLAY.format(10))
    club.do(Pay("Bruno", "Anna", 4))
    assert [hand.id for hand in club.by_evening(["last"])] == ["G/1"]


def test_last_is_the_payment_for_whoever_takes_it_back(club):
    add(club, "Game: G / " + PLAY.format(10))
    club.do(Pay("Bruno", "Anna", 4))
    club.do(Void(club.one("last", to_correct=True)))
    assert club.ledger().payments == []


@pytest.mark.parametrize("way", ["totals {}", "next / amend 1 totals {}"])
def test_totals_know_who_was_all_in_at_the_table_and_afterwards(club, way):
    session = Session(club.store)
    feed(
        session,
        "Game: G / Players: Anna, Bruno, Carla / Anna buys in 4 / Bruno buys in 50 / Carla buys in 50",
    )
    feed(session, "b 2 n 40 / " + way.format("4 10 10"))
    assert [step.all_in for step in club.one("G/1").hand.steps[-3:]] == [True, False, False]


@pytest.mark.parametrize(
    "request_for",
    [
        lambda club: Amend(club.one("last"), [read_edit("2 Bruno stakes 10")]),
        lambda club: AddNote("last", "late"),
        lambda club: Void(club.one("last")),
        lambda club: Rename("Bruno", "Benno"),
        lambda club: PayAll(Filter(), "coins"),
        lambda club: Settle(),
        lambda club: Import([[primero.sample()]]),
    ],
)
def test_a_plan_is_the_deed_without_its_writing(club, request_for):
    add(club, "Game: G / " + PLAY.format(6))
    before, request = (club.verify(), club.ledger()), request_for(club)
    plan = club.plan(request)
    assert (club.verify(), club.ledger()) == before
    assert club.do(request) == plan
    assert club.verify().events > before[0].events


def test_a_backup_with_a_hand_that_cannot_be_judged_is_refused(club):
    writer = ChainWriter(0, "")
    writer.append(None, [Opened(Header(("Anna", "Bruno"), dealer="Zed"))])
    with pytest.raises(primero.PrimeroError, match="cannot take in its hands"):
        club.do(Import([OtherLog("theirs", [writer.rows])]))
    assert list(club.find()) == []
