"""A table kept by taps, with no server: retries, restarts and other programs."""

import datetime
import itertools
import time

import msgspec
import pytest
from msgspec.structs import replace

from primero import PrimeroError, parse
from primero._club import Club, Import
from primero._club.finding import NoSuchHandError
from primero._club.session import Caution, HeldTapError, SavedPlace, Scoreboard, Session, Tap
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
        "rules": "ante=1, ties=split",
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


@pytest.mark.parametrize("buy_in", ["", "20"])
@pytest.mark.parametrize("restarts", [False, True])
def test_undo_never_takes_back_what_the_form_has_set(store, buy_in, restarts):
    board = Board(store)
    begun = board.tap(begin=FORM | {"rules": "ante=2", "buy_in": buy_in}).table.hand
    board.tap("p / undo")
    board = board.restarted() if restarts else board
    with pytest.raises(PrimeroError, match="nothing more to undo"):
        board.tap("undo")
    assert (board.session.hand(), board.can_undo()) == (begun, False)


def test_rules_that_are_changed_after_a_hand_hold_from_the_next_and_the_deal_passes(board, store):
    board.tap(ANNA_WINS_5)
    hand = board.tap(rules="ante=2").table.hand
    assert (hand.id, hand.header.rules, hand.dealer) == ("G/2", "ante=2", "Anna")
    assert (hands_in(store)[0].header.rules, board.can_undo()) == ("default", False)


def test_rules_that_are_changed_in_a_hand_correct_it(board):
    board.tap("p")
    hand = board.tap(rules="ante=2").table.hand
    assert (hand.id, hand.header.rules) == ("G/1", "ante=2")


@pytest.fixture
def clock(monkeypatch):
    """Stops the time at eight in the evening of 5 January, and gives a way to move it on."""
    now = [datetime.datetime(2026, 1, 5, 20).timestamp()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    monkeypatch.setattr(time, "time_ns", lambda: int(now[0] * 1e9))

    class Date(datetime.date):
        today = staticmethod(lambda: datetime.date.fromtimestamp(now[0]))

    monkeypatch.setattr("primero._club.session.scoreboard.datetime", type("M", (), {"date": Date}))
    return lambda seconds: now.append(now.pop() + seconds)


@pytest.mark.parametrize(("hours", "asks"), [(6, False), (7, True), (7 * 24, True)])
@pytest.mark.parametrize("restarts", [False, True])
def test_after_a_long_gap_the_table_asks(store, clock, hours, asks, restarts):
    board = Board(store)
    board.tap(begin=FORM | {"date": "2026-01-05"})
    board.tap("p")
    clock(hours * 3600)
    assert (board.restarted() if restarts else board).is_from_another_day() is asks


def test_a_screen_from_before_the_gap_takes_no_tap_until_the_scorer_goes_on(store, clock):
    board = Board(store)
    board.tap(begin=FORM | {"date": "2026-01-05"})
    old = Tap("old", board.version(), "p")
    clock(7 * 24 * 3600)
    assert board.follow()
    with pytest.raises(PrimeroError, match="moved on"):
        board.take(old)
    board.tap(go_on=True)
    assert not board.is_from_another_day()


def test_an_evening_that_runs_through_the_night_stays_one(store, clock):
    board = Board(store)
    board.tap(begin=FORM | {"date": "2026-01-05"})
    for _ in range(4):
        clock(3 * 3600)
        assert not board.is_from_another_day()
        board.tap("Note: still here")


def test_an_old_evening_that_is_imported_is_not_gone_on_with(store):
    board = Board(store)
    board.keep_to_its_evening()
    Club(store).do(Import([parse("Date: 2020-01-05\nPlayers: A, B\nA passes")]))
    board.follow()
    assert board.is_from_another_day()


@pytest.mark.parametrize("line", ["undo", "p"])
@pytest.mark.parametrize("seconds", [0.2, 1, 1.9])
def test_a_tap_just_after_another_scorers_is_held_until_it_is_meant(board, clock, line, seconds):
    board.tap("p")
    board.tap(line="p", scorer="one", meant=True)
    clock(seconds)
    with pytest.raises(HeldTapError):
        board.tap(line=line, scorer="other")
    assert len(board.session.hand().steps) == 2
    assert len(board.tap(line=line, scorer="other", meant=True).table.hand.steps) != 2


@pytest.mark.parametrize(("scorer", "seconds"), [("one", 0.2), ("other", 2)])
def test_a_scorers_own_next_tap_and_anothers_later_one_are_taken(board, clock, scorer, seconds):
    board.tap(line="p", scorer="one", meant=True)
    clock(seconds)
    assert len(board.tap(line="p", scorer=scorer).table.hand.steps) == 2


def test_the_rules_of_an_old_evening_are_not_changed_unasked(store, clock):
    board = Board(store)
    board.tap(begin=FORM | {"date": "2026-01-05"})
    clock(7 * 24 * 3600)
    with pytest.raises(PrimeroError, match="another day's"):
        board.tap(rules="ante=2")


def test_a_change_of_rules_stays_when_the_hands_only_line_is_undone(store):
    board = Board(store)
    board.tap(begin={"players": "A, B", "rules": "ante=2"})
    board.tap("b 5 n 40")
    board.tap(rules="ante=4")
    assert board.tap("undo").table.hand.header.rules == "ante=4"


def test_a_typed_undo_leaves_the_forms_buy_ins(store):
    board = Board(store)
    board.tap(begin={"players": "A, B", "buy_in": "50"})
    with pytest.raises(PrimeroError, match="nothing more to undo"):
        board.tap("Undo.")
