"""The session as a front end sees it, on each kind of store."""

import pytest
from msgspec.structs import replace

import primero
from primero._books.tally import Reckoning
from primero._club.changes import Change
from primero._club.club import Club
from primero._club.corrections import Amend, Void, Voiding
from primero._club.session import (
    Alarm,
    Caution,
    DealPassed,
    HandEnded,
    HandInFull,
    InHand,
    LateTurn,
    Listing,
    PotInDoubt,
    Recorded,
    Session,
    TakenBack,
)
from primero._game.syntax import UnreadableError
from primero_events import ConflictError, Note, Pass
from primero_events._stream import Renamed
from support.tables import ANNA_WINS_5, HEAD, STORES, feed, hands_in, lines_of, streams_in


@pytest.fixture(params=STORES)
def store(request, tmp_path):
    return STORES[request.param](tmp_path / "log.duckdb")


@pytest.fixture
def session(store):
    session = Session(store)
    feed(session, HEAD)
    return session


def nets(table):
    return {one.name: one.net for one in table.balances}


def kinds(answer):
    return list(map(type, answer.notices))


def elsewhere(store, steps_from, place=-1):
    """Corrects a hand as another program would."""
    stream = streams_in(store)[place]
    Club(store).do(Amend(stream, [replace(stream.hand, steps=steps_from(stream.hand.steps))]))


def test_there_is_no_table_until_there_are_players(store):
    session = Session(store)
    assert (
        feed(session, "Game: G").table,
        session.reckoning(),
        session.a_hand_of_the_evening(),
    ) == (None, None, None)


def test_a_header_is_not_logged_until_its_first_step(session, store):
    assert (hands_in(store), session.open_findings(), session.reckoning()) == ([], (), None)
    session.log_header()
    assert [(hand.id, hand.steps) for hand in hands_in(store)] == [("G/1", ())]


def test_a_slip_is_recorded_and_raises_one_alarm(session):
    answer = feed(session, "b 5 n 40 / s 4")
    assert (answer.table.state.pot, answer.table.over, kinds(answer)) == (
        9,
        False,
        [Recorded, Alarm],
    )
    assert [one.code for one in session.open_findings()] == ["wrong-stake"]
    assert kinds(feed(session, "p")) == [Recorded]


def test_a_hand_ends_with_the_evenings_balances(session):
    answer = feed(session, ANNA_WINS_5)
    (ended,) = answer.all_of(HandEnded)
    assert (ended.hand.id, answer.table.over) == ("G/1", True)
    assert nets(ended) == nets(answer.table) == {"Anna": 5, "Bruno": -5, "Carla": 0}


@pytest.mark.parametrize(
    ("line", "again"),
    [
        ("next", False),
        ("note hm", False),
        ("Anna ct 5", False),
        ("pot 10", True),
        ("ruling so", True),
    ],
)
def test_a_result_is_told_again_only_if_a_line_bears_on_it(session, line, again):
    assert bool(feed(session, f"{ANNA_WINS_5} / {line}").all_of(HandEnded)) == again


def test_the_last_words_tell_of_an_unfinished_hand_once(session):
    feed(session, "p")
    assert (kinds(session.last_words()), kinds(session.last_words())) == ([HandEnded], [])


def test_a_turn_that_begins_a_hand_says_so_before_it_is_shown(session):
    passed, recorded = feed(session, f"{ANNA_WINS_5} / p").notices
    assert (passed.by_itself, passed.hand.dealer, recorded.hand.id, recorded.numbers) == (
        True,
        "Anna",
        "G/2",
        range(1, 2),
    )


@pytest.mark.parametrize(
    ("line", "late"),
    [("Bruno passes", True), ("Redeal", True), ("Bruno folds", False), ("pot 3", False)],
)
def test_a_full_turn_after_the_payout_is_queried(session, line, late):
    assert (LateTurn() in feed(session, f"{ANNA_WINS_5} / {line}").notices) == late


def test_next_asks_about_a_pot_that_may_have_had_no_winner(session, store):
    answer = feed(session, "Rules: ties=carry / b 5 n 40 / s / f / Anna shows numerus / next")
    assert kinds(answer) == [HandEnded, DealPassed, PotInDoubt]
    assert feed(session, "The pot is carried").table.hand.header.carried == 10
    assert len(hands_in(store)) == 1


def test_a_comment_does_nothing(session):
    answer = feed(session, "p / # hm")
    assert (answer.notices, lines_of(answer.table.hand)) == ((), "Anna passes")


def test_an_unreadable_first_turn_leaves_the_table_in_the_last_hand(session):
    feed(session, ANNA_WINS_5)
    with pytest.raises(UnreadableError):
        feed(session, "b 5 n 99")
    assert session.hand().id == "G/1"


@pytest.mark.parametrize(
    ("lines", "hand", "left"),
    [
        ("p / p / undo", "G/1", "Anna passes"),
        ("p / undo", "G/1", ""),
        ("b 5 n 40 / s b 6 n 50 / u", "G/1", "Anna bids 5 on numerus 40"),
        ("p / next / undo", "G/1", "Anna passes"),
        ("p / next / p / undo", "G/2", ""),
        ("f / f / w / p / undo", "G/2", ""),
        ("f / f / w / p / undo / undo", "G/1", "Anna folds / Bruno folds / Carla collects"),
        ("p / next / Anna ct 5 / undo", "G/2", ""),
        ("p / next / Anna ct 5 / undo / undo", "G/1", "Anna passes"),
        ("buy-in 20 / undo", "G/1", ""),
    ],
)
def test_undo_takes_back_one_command(session, lines, hand, left):
    table = feed(session, lines).table
    assert (table.hand.id, lines_of(table.hand)) == (hand, left)


def test_undo_says_what_it_took_back(session):
    assert feed(session, "p / p / next / undo").notices == (TakenBack(),)
    assert feed(session, "undo").notices == (TakenBack((Pass("Bruno"),)),)


def test_undoing_a_hands_only_line_leaves_no_hand(session, store):
    feed(session, "p / undo")
    assert hands_in(store) == []


def test_undo_after_resuming_goes_back_to_the_header(session, store):
    feed(session, "Dealer: Anna / p")
    resumed = Session(store, InHand.resuming(session.logged))
    assert feed(resumed, "undo / f").table.hand.id == "G/1"
    assert list(map(lines_of, hands_in(store))) == ["Bruno folds"]


@pytest.mark.parametrize(
    "change", [lambda steps: (*steps, Note("mine")), lambda steps: (steps[0], Note("mine"))]
)
def test_undo_refuses_a_line_that_another_program_has_changed_or_followed(session, store, change):
    feed(session, "p / p")
    elsewhere(store, change)
    with pytest.raises(ConflictError):
        feed(session, "undo")
    assert hands_in(store)[0].steps[-1] == Note("mine")


@pytest.mark.parametrize("correction", ["amend 1 1 p 2", "void 1"])
def test_undo_does_not_reach_back_past_a_correction(session, correction):
    feed(session, f"p / p / next / {correction}")
    with pytest.raises(UnreadableError, match="no recorded line"):
        feed(session, "undo")


def test_undo_forgets_what_came_before_a_change_made_elsewhere(session, store):
    feed(session, "p / p")
    elsewhere(store, lambda steps: (*steps, Note("mine")))
    session.catch_up()
    with pytest.raises(UnreadableError, match="no recorded line"):
        feed(session, "undo")


def test_undo_outlasts_catching_up_with_nothing(session):
    feed(session, "p / next")
    session.catch_up()
    assert feed(session, "undo").table.hand.id == "G/1"


def test_undo_seats_again_a_player_who_left_after_a_buy_in(session):
    hand = feed(session, "join Dino / Dino buys in 20 / leave Carla / undo").table.hand
    assert (hand.header.players, len(hand.steps)) == (("Anna", "Bruno", "Carla", "Dino"), 1)


@pytest.mark.parametrize(
    ("lines", "players", "dealer"),
    [
        ("f / f / join Dino", "Anna Bruno Carla Dino", "Dino"),
        ("f / f / join Dino after an", "Anna Dino Bruno Carla", "Anna"),
        ("f / f / leave anna", "Bruno Carla", "Bruno"),
        ("f / f / leave Carla", "Anna Bruno", "Anna"),
        ("f / f / next / Carla buys in 20 / leave Carla / p", "Anna Bruno", "Anna"),
        ("Dealer: Anna / leave Anna", "Bruno Carla", "Carla"),
        ("Dealer: Anna / leave Bruno", "Anna Carla", "Anna"),
        ("f / f / next / Dealer: br", "Anna Bruno Carla", "Bruno"),
        ("f / f / next / Players: Anna, Bruno", "Anna Bruno", "Bruno"),
        ("f / f / Dealer: Dan / Players: Dan, Anna", "Dan Anna", "Dan"),
        ("Dealer: Anna / p / void 1", "Anna Bruno Carla", "Anna"),
    ],
)
def test_who_sits_and_who_deals(session, lines, players, dealer):
    hand = feed(session, lines).table.hand
    assert (hand.header.players, hand.dealer) == (tuple(players.split()), dealer)


def test_a_buy_in_outlasts_its_player_leaving(session, store):
    feed(session, "f / f / next / Carla buys in 20 / leave Carla / p")
    assert "Carla buys in 20" in map(lines_of, hands_in(store))


@pytest.mark.parametrize(
    ("lines", "ids"),
    [
        ("note a / Venue: Inn / p", ["G/1"]),
        ("note a / Hand: 7 / p", ["G/7"]),
        ("note a / Players: Anna, Bruno / p", ["G/1", "G/2"]),
        ("buy-in 5 / Players: Anna, Bruno, Carla, Dino / p", ["G/1"]),
        ("Hand: 7 / p / next / p", ["G/7", "G/8"]),
        ("p / Date: 2026-01-05 / p", ["G/1", "G/2026-01-05/1"]),
    ],
)
def test_which_headers_begin_another_hand(session, store, lines, ids):
    feed(session, lines)
    assert [hand.id for hand in hands_in(store)] == ids


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ("p / join Dino", "Players join and leave between hands"),
        ("leave Burno", "'Burno' is not seated. Did you mean"),
        ("join anna", "seated twice"),
        ("leave Anna / leave Bruno", "two to eight"),
        ("Dealer: Dino", "is not seated"),
        ("buy-in 5 / Players: Anna, Bruno", "has the line 'Carla buys in 5'"),
        ("p / show 2", "no hand 2"),
        ("p / mend", "No hand of this evening is disputed"),
        ("p / amend", "Give the hand's number"),
        ("p / amend 1 1 p", "hand 1 has already"),
        ("p" + " " * 20_000, "longer than the limit"),
    ],
    ids=lambda text: text[:30],
)
def test_what_cannot_be_done_is_refused_with_the_reason(session, lines, why):
    with pytest.raises(UnreadableError, match=why):
        feed(session, lines)


@pytest.mark.parametrize(
    ("edit", "lines"),
    [
        ("amend 1 2 s 5", "Anna bids 5 on numerus 40 / Bruno stakes 5"),
        ("amend #1 2 Carla f", "Anna bids 5 on numerus 40 / Carla folds"),
        ("AMEND 1 2 DROP", "Anna bids 5 on numerus 40"),
        (
            "amend 1 after 0 d QcAs",
            "Anna is dealt Qc As / Anna bids 5 on numerus 40 / Bruno stakes 4",
        ),
        ("amend 1 after 2 p", "Anna bids 5 on numerus 40 / Bruno stakes 4 / Carla passes"),
    ],
)
def test_an_earlier_hand_is_corrected_from_the_table(session, store, edit, lines):
    assert kinds(feed(session, f"b 5 n 40 / s 4 / next / {edit}")) == [Change]
    assert lines_of(hands_in(store)[0]) == lines


def test_the_carried_coins_are_corrected_from_the_table(session):
    assert feed(session, "p / amend 1 carried 4").table.state.pot == 4


def test_mend_takes_the_last_disputed_hand(session, store):
    slip = "b 5 n 40 / s 4 / f / Anna w 10"
    (change,) = feed(session, f"{slip} / Dealer: Carla / {slip} / next / p / mend").notices
    assert (change.after.hand, change.after.verdict) == ("G/2", "clean")


@pytest.mark.parametrize(
    ("line", "kind"),
    [("list", Listing), ("show 1", HandInFull), ("balance", Reckoning), ("void 1", Voiding)],
)
def test_each_question_about_the_evening_has_its_report(session, line, kind):
    assert kinds(feed(session, f"p / {line}")) == [kind]


def test_a_hand_with_a_name_takes_a_free_number(session):
    (shown,) = feed(session, "Hand: last / p / Hand: 1 / p / show 2").notices
    assert shown.hand.id == "G/last"


def test_the_balances_follow_a_correction_made_elsewhere(session, store):
    feed(session, f"{ANNA_WINS_5} / p")
    elsewhere(store, lambda steps: (steps[0], replace(steps[1], amount=4), *steps[2:]), 0)
    assert nets(feed(session, "p").table)["Anna"] == 4
    Club(store).do(Void(streams_in(store)[0]))
    assert set(nets(feed(session, "p").table).values()) == {0}


@pytest.mark.parametrize("lines", ["f / f / join Dino / Dealer: Bruno", "Dealer: Bruno / buy-in 5"])
def test_a_renaming_reaches_the_headers_given_so_far(session, store, lines):
    feed(session, lines)
    with store.writing() as records:
        records.append(session.latest.key, [Renamed("Bruno", "Bru")])
    hand = feed(session, "Venue: Inn").table.hand
    assert (hand.header.players[1], hand.dealer) == ("Bru", "Bru")


def test_a_carried_pot_stays_in_its_own_currency(session):
    assert feed(session, "Rules: ante=2 / redeal / next").table.state.pot == 12
    assert feed(session, "Currency: ducats").table.state.pot == 6


def test_a_name_that_is_like_a_known_one_is_queried_once(session):
    (caution,) = feed(session, "p / Players: Anna, Brunno").all_of(Caution)
    assert "'Brunno' is a new player, and the log has 'Bruno'" in caution.text
    assert not feed(session, "Venue: Inn").all_of(Caution)


def test_rules_that_drop_earlier_ones_are_queried(session):
    (caution,) = feed(session, "Rules: ante=2 / p / Rules: ties=split").all_of(Caution)
    assert "ante=2" in caution.text


@pytest.mark.parametrize(
    ("purse", "typed", "written"),
    [
        (6, "s", "Bruno stakes"),
        (5, "s", "Bruno stakes, all in"),
        (4, "s", "Bruno stakes 4, all in"),
        (0, "s", "Bruno stakes 0, all in"),
        (4, "s 5", "Bruno stakes 5"),
        (0, "p", "Bruno passes"),
    ],
)
def test_a_payment_that_empties_a_purse_is_all_in(session, purse, typed, written):
    assert lines_of(feed(session, f"Bruno bi {purse} / b 5 n 40 / {typed}").table.hand).endswith(
        written
    )


def test_a_purse_is_followed_from_hand_to_hand(session):
    hand = feed(session, f"buy-in 8 / {ANNA_WINS_5} / b 3 n 40 / s").table.hand
    assert feed(session, "amend 2 1 b 2 n 40").table.purses["Bruno"].coins == 3
    assert lines_of(hand) == "Bruno bids 3 on numerus 40 / Carla stakes"


def test_a_count_that_does_not_fit_is_a_note(session):
    (alarm,) = feed(session, f"buy-in 8 / {ANNA_WINS_5} / Anna ct 9").all_of(Alarm)
    assert [(one.code, one.severity, one.player, one.step) for one in alarm.findings] == [
        ("purse-mismatch", "note", "Anna", 9)
    ]


def test_the_reckoning_comes_with_a_receipt(session):
    feed(session, f"{ANNA_WINS_5} / next")
    reckoning, receipt = session.reckoning()
    assert (reckoning.hands, receipt.partition("-")[0], session.a_hand_of_the_evening()) == (
        1,
        "6",
        1,
    )


def test_missed_play_and_totals_in_short_forms(session):
    table = feed(session, "b 2 n 40 / missed / ann in 10 / in 10 / in 4 / bru w").table
    assert (nets(table), table.over) == ({"Anna": -10, "Bruno": 14, "Carla": -4}, True)


@pytest.mark.parametrize(
    ("so_far", "kept"),
    [
        ("# nothing", "Play was missed"),
        ("b 2 n 40", "Anna bids 2 on numerus 40 / Play was missed"),
        (
            "b 2 n 40 / Carla stakes 10",
            "Anna bids 2 on numerus 40 / Play was missed / Carla stakes 10",
        ),
        (
            "b 2 n 40 / Carla sh 2c / Carla w 50",
            "Anna bids 2 on numerus 40 / Play was missed / Carla shows 2c",
        ),
        ("totals 1 1 1 won by Anna", "Play was missed"),
    ],
)
def test_totals_for_all_say_where_play_was_missed(session, so_far, kept):
    table = feed(session, f"{so_far} / totals 10 10 4 won by bru").table
    assert (
        lines_of(table.hand)
        == f"{kept} / Anna put in 10 / Bruno put in 10 / Carla put in 4 / Bruno collects"
    )
    assert nets(table) == {"Anna": -10, "Bruno": 14, "Carla": -4}


def test_totals_for_all_are_undone_at_once(session):
    before = feed(session, "b 2 n 40 / Carla stakes 10").table
    assert feed(session, "totals 10 10 4 won by bru / undo").table == before


def test_totals_that_bear_the_record_out_make_its_debt_firm(session):
    hand = feed(session, "b 10 n 40 / p / p / Anna w / totals 10 0 0").table.hand
    audit = primero.audit(hand)
    assert (audit.partial, audit.firm, audit.players[2].owed) == (False, True, -10)


def test_totals_that_set_a_wrong_amount_aside_say_so(session):
    (caution,) = feed(session, "b 5 n 40 / s 4 / totals 15 14 0").all_of(Caution)
    assert "Bruno staked 4" in caution.text


def test_a_total_that_is_a_whole_purse_is_all_in(session):
    assert lines_of(feed(session, "Carla bi 4 / totals 10 10 4").table.hand).endswith(
        "Carla put in 4, all in"
    )


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Dino in 5", "is not seated"),
        ("totals 1 2", "an amount for each"),
        ("totals x", "an amount for each"),
        ("totals 1 2 3 won by Dino", "is not seated"),
    ],
)
def test_a_bad_total_changes_nothing(session, store, line, why):
    feed(session, "p")
    with pytest.raises(UnreadableError, match=why):
        feed(session, line)
    assert list(map(lines_of, hands_in(store))) == ["Anna passes"]


def test_an_earlier_hand_takes_totals(session):
    table = feed(session, "b 2 n 40 / next / p / amend 1 totals 10 10 4 won by Bruno").table
    assert nets(table)["Bruno"] == 14
