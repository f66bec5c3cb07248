"""A table kept by taps, with no server: retries, restarts and other programs."""

import itertools

import msgspec
import pytest
from msgspec.structs import replace

from primero import PrimeroError
from primero._club.finding import NoSuchHandError
from primero._club.session import Caution, SavedPlace, Scoreboard, Session, Tap
from primero_cli._web.desk import Desk
from primero_cli._web.screens.hands import EveningWanted, HandWanted, evening_screen, hand_screen
from primero_cli._web.screens.table import watched_at
from support.tables import ANNA_WINS_5, HEAD, STORES, feed, hands_in, lines_of

FORM = {"game": "G", "players": "Anna, Bruno, Carla"}
IDS = map(str, itertools.count())


@pytest.fixture(params=STORES)
def store(request, tmp_path):
    return STORES[request.param](tmp_path / "log.duckdb")


class Board(Scoreboard):
    def __init__(self, store, place=None):
        self.places = [place]
        super().__init__(lambda: store, place, self.places.append)

    def tap(self, lines=None, **more):
        taps = [{"line": line} for line in lines.split(" / ")] if lines else [more]
        return [self.take(Tap(next(IDS), self.version(), **one)) for one in taps][-1]

    def restarted(self, **changes):
        place = msgspec.json.decode(msgspec.json.encode(self.places[-1]), type=SavedPlace)
        return Board(self.store, replace(place, **changes))


@pytest.fixture
def board(store):
    board = Board(store)
    board.tap(begin=FORM)
    return board


def test_the_form_gives_every_header(store):
    form = {
        "date": "2026-01-05",
        "table": "B",
        "dealer": "Anna",
        "rules": "ante=1",
        "more_rules": "ties=split",
        "currency": "scudi",
        "buy_in": "20 scudi",
    }
    hand = Board(store).tap(begin=FORM | form).table.hand
    assert (hand.id, hand.dealer, hand.header.currency) == ("G/2026-01-05/B/1", "Anna", "scudi")
    assert (set(hand.header.rules.split(", ")), hand.steps[2].amount) == (
        {"ante=1", "ties=split"},
        20,
    )


def test_an_evening_that_has_hands_is_gone_on_with(board):
    board.tap("p")
    answer = board.tap(begin=FORM)
    assert (answer.table.hand.id, len(answer.all_of(Caution))) == ("G/2", 1)


@pytest.mark.parametrize(
    ("tap", "why"),
    [
        ({"begin": FORM | {"buy_in": "5"}}, "has hands already"),
        ({"begin": {}}, "two to eight"),
        ({"line": "p\np"}, "one line at a time"),
    ],
)
def test_a_bad_tap_changes_nothing(board, tap, why):
    board.tap("p")
    with pytest.raises(PrimeroError, match=why):
        board.tap(**tap)
    assert lines_of(board.session.hand()) == "Anna passes"


def test_a_tap_that_is_sent_twice_is_taken_once(board, store):
    tap = Tap("twice", board.version(), "p")
    first = board.take(tap)
    board.tap("p")
    assert board.take(tap) == first
    assert list(map(lines_of, hands_in(store))) == ["Anna passes / Bruno passes"]


@pytest.mark.parametrize("meanwhile", [{"line": "p"}, {"line": "Dealer: Anna"}, {"end": True}])
def test_a_tap_on_an_old_screen_is_refused(board, meanwhile):
    tap = Tap("late", board.version(), "f")
    board.tap(**meanwhile)
    with pytest.raises(PrimeroError, match="had moved on"):
        board.take(tap)


@pytest.mark.parametrize(
    "lines",
    [
        "Date: 2026-01-05 / Tags: a, b / X-Weather: wet / Ante: 2",
        "p",
        "f / f / next",
        "f / f / join Dino / Rules: ties=split",
        "p / undo",
    ],
)
def test_a_restart_finds_the_table_as_it_was(board, lines):
    board.tap(lines)
    again = board.restarted()
    assert (again.session.table(), again.version(), again.in_use) == (
        board.session.table(),
        board.version(),
        True,
    )


def test_a_count_after_a_restart_still_goes_to_the_last_hand(board, store):
    board.tap("f / f / next")
    board.restarted().tap("Anna counts 5")
    assert len(hands_in(store)) == 1


def test_a_place_saved_in_format_2_still_opens(board, store):
    board.tap("f / f")
    saved = b'{"hand":[1,"G/1"],"lines":["next","Players: Anna, Bruno, Dino"],"newest":1,"ended":false,"hour":0}'
    hand = Board(store, msgspec.json.decode(saved, type=SavedPlace)).session.hand()
    assert (hand.id, hand.header.players, hand.dealer) == ("G/2", ("Anna", "Bruno", "Dino"), "Anna")


def test_a_place_in_another_log_is_passed_over(board):
    board.tap("p / next")
    assert board.restarted(hand=(1, "Other/1")).session.hand().id == "G/1"


@pytest.mark.parametrize(("hours", "in_use"), [(12, True), (13, False)])
def test_a_table_is_in_use_for_twelve_hours(board, hours, in_use):
    assert board.restarted(hour=board.places[-1].hour - hours).in_use == in_use


def test_an_ended_evening_stays_ended(board):
    board.tap(end=True)
    assert (board.restarted().ended, board.restarted().in_use) == (True, False)


@pytest.mark.parametrize(
    ("own", "other", "followed"),
    [
        (ANNA_WINS_5, f"{HEAD} / p", "G/2"),
        (ANNA_WINS_5, "Game: H / Players: Anna, Bruno / p", "G/1"),
        (f"Hand: 5 / {ANNA_WINS_5}", f"{HEAD} / Hand: 2 / p", "G/5"),
        ("p", f"{HEAD} / {ANNA_WINS_5}", "G/1"),
        ("p", "Game: G / Players: Eva, Dino / p", "G/1"),
    ],
)
def test_which_hands_of_another_program_the_table_follows(board, store, own, other, followed):
    board.tap(own)
    feed(Session(store), other)
    assert (board.follow(), board.follow(), board.session.hand().id) == (True, False, followed)


def test_a_table_that_is_not_in_use_follows_any_evening(board, store):
    board.tap(end=True)
    feed(Session(store), "Game: H / Players: Anna, Bruno / p")
    board.follow()
    assert (board.session.hand().id, board.ended) == ("H/1", False)


@pytest.mark.parametrize(
    "screen",
    [
        lambda desk: hand_screen(desk, HandWanted(1)),
        lambda desk: evening_screen(desk, EveningWanted(1)),
    ],
)
def test_a_watcher_sees_no_other_evening(board, store, screen):
    board.tap(ANNA_WINS_5)
    assert screen(Desk(store, watched_at(board)))
    board.tap(begin=FORM | {"game": "H"})
    with pytest.raises(NoSuchHandError, match="only the evening that is being played"):
        screen(Desk(store, watched_at(board)))
