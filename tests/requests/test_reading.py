"""Finding hands in a log, and taking them out of it whole: to a file, a backup or another log."""

import io

import pytest

from primero._books import Filter
from primero._club import (
    Club,
    Import,
    NoSuchHandError,
    Pay,
    Rename,
    Void,
    backup_in,
    live_stream,
    newest_stream,
    not_a_log,
)
from primero._store import evening_receipt, phone_of, receipt_of
from primero._store.memory import MemoryStore
from primero_events import PrimeroError
from support.clubs import (
    EVENING,
    MEG_WINS_5,
    ONE,
    TOM_OWES_10,
    TWO,
    add,
    amend,
    asked,
    club_of,
    ids,
)
from support.ledgers import words
from support.phones import Handset

LATER, EARLIER = "G/2026-01-12/1", "G/2026-01-01/1"


@pytest.fixture
def club():
    club = club_of(TOM_OWES_10, MEG_WINS_5)
    add(club, TOM_OWES_10, date="2026-01-12")
    return club


def void(club, *names):
    for name in names:
        club.do(Void(club.one(name)))


def named(hands):
    return [one.id for one in hands]


def through_a_file(club, selectors):
    copy = Club(MemoryStore())
    copy.do(Import([list(club.for_a_file(selectors))]))
    return copy


def through_a_log(club, selectors):
    club.copy_hands(selectors, store := MemoryStore())
    return Club(store)


@pytest.mark.parametrize(
    ("selector", "found"), [("last", [LATER]), (TWO, [TWO]), (EVENING, [ONE, TWO])]
)
def test_hands_are_found_by_id_or_as_the_last(club, selector, found):
    assert [one.hand.id for one in club.find([selector])] == found


@pytest.mark.parametrize(("to_correct", "is_the_hand"), [(False, True), (True, False)])
def test_the_last_is_a_payment_only_for_a_correction(club, to_correct, is_the_hand):
    club.do(Pay("Tom", "Meg", 1))
    assert (club.one("last", to_correct).hand.id == LATER) is is_the_hand


@pytest.mark.parametrize(
    ("selector", "why"),
    [
        (EVENING, f"'{EVENING}' names 2 hands. Give one hand's id."),
        ("Nowhere", "There is no file and no hand in the log called 'Nowhere'. `primero list` shows the hands."),
        (".", "There is no hand in the log called '.'. `primero list` shows the hands."),
        ("G/2026-01-05/22", f"There is no file and no hand in the log called 'G/2026-01-05/22'. Did you mean '{TWO}'?"),
        (LATER, f"The hand '{LATER}' was voided. `primero history` still shows it, and `void --undo` brings it back."),
    ],
)  # fmt: skip
def test_a_name_that_is_not_one_hands_is_refused(club, selector, why):
    void(club, LATER)
    with pytest.raises(PrimeroError) as raised:
        club.one(selector)
    assert str(raised.value) == why


def test_an_empty_log_has_no_last_hand():
    with pytest.raises(NoSuchHandError, match=r"^The log has no hands, so there is no 'last'\.$"):
        Club(MemoryStore()).one("last")


def test_an_id_means_the_live_hand_before_a_voided_one(club):
    void(club, ONE)
    add(club, "Meg folds")
    assert not club.one(ONE, even_voided=True).voided


@pytest.mark.parametrize(("selector", "found"), [("last", ONE), (TWO, TWO)])
def test_a_voided_hand_is_found_by_its_id_or_as_the_last_voided(club, selector, found):
    void(club, TWO, ONE)
    assert club.voided(selector).hand.id == found


def test_a_hand_that_was_entered_again_is_not_the_last_voided(club):
    void(club, ONE)
    add(club, "Meg folds")
    with pytest.raises(NoSuchHandError, match=r"^No hand in the log is voided\.$"):
        club.voided("last")


def test_a_hand_is_found_by_its_key(club):
    assert live_stream(club.store, club.one(TWO).key).hand.id == TWO


@pytest.mark.parametrize("key", [1, 999])
def test_the_key_of_a_voided_or_unknown_hand_is_refused(club, key):
    void(club, ONE)
    with pytest.raises(
        NoSuchHandError, match=r"^There is no such hand in the log\. It may have been voided\.$"
    ):
        live_stream(club.store, key)


def test_the_newest_hand_is_the_last_or_none(club):
    assert (newest_stream(club.store).hand.id, newest_stream(MemoryStore())) == (LATER, None)


def test_a_long_reading_gives_the_hands_as_they_stood_when_it_began(club, monkeypatch):
    monkeypatch.setattr("primero._club.club.batches", lambda keys: ([key] for key in keys))
    reading = club.find()
    next(reading)
    amend(club, TWO, "Hand: 9")
    assert [one.hand.id for one in reading] == [TWO, LATER]


def test_evenings_come_by_date_and_their_hands_in_the_order_played(club):
    add(club, "Meg folds", date="2026-01-01", first=2)
    add(club, "Meg folds", date="2026-01-01")
    assert named(club.by_evening(())) == [EARLIER, "G/2026-01-01/2", ONE, TWO, LATER]


def test_the_last_evening_has_all_its_hands():
    assert named(club_of(TOM_OWES_10, MEG_WINS_5).last_evening()) == [ONE, TWO]


@pytest.mark.parametrize(
    ("chosen", "latest", "found"),
    [
        ({}, None, [(ONE, "settled"), (TWO, "clean"), (LATER, "disputed")]),
        ({}, 2, [(TWO, "clean"), (LATER, "disputed")]),
        ({"verdict": "settled"}, 1, [(ONE, "settled")]),
        ({"verdict": "disputed"}, None, [(LATER, "disputed")]),
        ({"verdict": "clean"}, 1, [(TWO, "clean")]),
    ],
)
def test_a_paid_hand_is_listed_as_settled(club, chosen, latest, found):
    club.do(Pay("Tom", "Meg", 10))
    assert [(one.id, one.verdict) for one in club.summaries(Filter(**chosen), latest)] == found


def test_a_list_may_have_only_the_latest_hands(club):
    assert named(club.summaries(Filter(), 1)) == [LATER]


@pytest.mark.parametrize(
    ("paid", "verdict", "lines", "caveat"),
    [(9, "disputed", ["Tom Meg 1"], "Some of its debts have been paid since."), (10, "settled", [], "Its debts have been paid.")],
)  # fmt: skip
def test_an_audit_asks_only_for_what_is_unpaid(club, paid, verdict, lines, caveat):
    club.do(Pay("Tom", "Meg", paid))
    audit = amend(club, ONE, "Venue: Inn").after
    assert (audit.verdict, words(audit.transfers), audit.caveats[-1]) == (verdict, lines, caveat)


def test_a_player_is_spelled_as_in_the_log(club):
    assert club.player("tOM") == "Tom"


def test_every_name_ever_includes_those_given_up(club):
    club.do(Rename("Tom", "Will"))
    assert (club.names("player"), club.names_ever()) == (["Meg", "Will"], ["Meg", "Tom", "Will"])


@pytest.mark.parametrize("copied", [through_a_file, through_a_log])
@pytest.mark.parametrize(
    ("selectors", "paid"),
    [((), [4, 7, 2]), ([EVENING], [4]), ([ONE], [4]), ([TWO], []), ([LATER], [2]), (["G"], [4, 7, 2])],
)  # fmt: skip
def test_hands_are_copied_with_the_payments_that_went_only_to_them(club, copied, selectors, paid):
    for amount in (4, 7, 2):
        club.do(Pay("Tom", "Meg", amount))
    assert [one.amount for one in copied(club, selectors).ledger().payments] == paid


@pytest.mark.parametrize(("selector", "paid"), [(EVENING, ["Tom Meg 4"]), (ONE, [])])
def test_with_counters_a_payment_is_copied_only_with_its_whole_evening(selector, paid):
    club = club_of(MEG_WINS_5, MEG_WINS_5, money="counters")
    club.do(Pay("Tom", "Meg", 4))
    assert words(through_a_file(club, [selector]).ledger().payments) == paid


@pytest.mark.parametrize("copied", [through_a_file, through_a_log])
@pytest.mark.parametrize("selectors", [(), [EVENING]])
def test_a_payment_in_a_voided_hand_is_copied_without_its_play(copied, selectors):
    club = club_of(f"{TOM_OWES_10} / Tom settles 4 with Meg", TOM_OWES_10, TOM_OWES_10)
    void(club, ONE, TWO)
    assert asked(copied(club, selectors)) == ["Tom Meg 6"]


def test_a_copy_to_another_log_has_the_corrections(club):
    amend(club, ONE, "Venue: Inn")
    copy = through_a_log(club, [ONE])
    assert (ids(copy), len(copy.one(ONE).versions)) == ([ONE], 2)


def backup(text, encoding="utf-8"):
    return backup_in(io.BufferedReader(io.BytesIO(text.encode(encoding))), "saved")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_backup_restores_every_event(club, encoding):
    amend(club, ONE, "Venue: Inn")
    restored = Club(MemoryStore())
    restored.do(Import([backup("".join(club.backup()), encoding)]))
    assert restored.store.rows == club.store.rows


def test_a_backup_counts_its_hands_as_it_goes(club):
    amend(club, ONE, "Venue: Inn")
    list(club.backup((done := []).append))
    assert done == [3]


def test_a_backup_that_was_cut_short_is_refused(club):
    with pytest.raises(PrimeroError, match="saved"):
        backup("".join("".join(club.backup()).splitlines(keepends=True)[:6]))


def test_hands_in_text_are_no_backup():
    assert backup("Players: Meg, Tom\nMeg folds\n") is None


def test_what_is_no_log_is_pointed_to_import():
    assert (
        str(not_a_log("x")) == "x is not a log or a backup. Hands in text go to `primero import`."
    )


def test_a_sound_log_gives_its_receipt(club):
    found = club.verify()
    assert (found.ok, found.events, found.receipt, found.problems, found.corrections) == (
        True,
        18,
        receipt_of(club.store),
        (),
        (),
    )


def test_a_receipt_shows_the_corrections_made_since(club):
    amend(club, TWO, "Venue: Inn")
    receipt = receipt_of(club.store)
    amend(club, ONE, "Venue: Inn", reason="since")
    assert [one.reason for one in club.verify(receipt).corrections] == ["since"]


def test_the_receipt_of_another_log_does_not_fit(club):
    found = club.verify(receipt_of(club_of(MEG_WINS_5).store))
    assert (found.ok, found.receipt, len(found.problems)) == (False, None, 1)


@pytest.fixture
def from_a_phone():
    """A log that has merged a phone's evening, and that evening's receipt."""
    phone, club = Handset().play(players="Anna, Bruno, Carla"), club_of(MEG_WINS_5)
    club.do(Import([backup(phone.ask("backup")["text"])]))
    stream = club.one("Club")
    return club, evening_receipt(club.store, [stream], phone_of(stream.hand.header))


def test_a_phones_receipt_fits_the_log_that_merged_it(from_a_phone):
    club, receipt = from_a_phone
    assert club.verify(receipt).ok


def test_a_phones_receipt_shows_the_corrections_made_since(from_a_phone):
    club, receipt = from_a_phone
    amend(club, "Club", "Venue: Inn", reason="since")
    assert [one.reason for one in club.verify(receipt).corrections] == ["since"]


def test_a_phones_receipt_cannot_be_checked_without_its_evening(from_a_phone):
    with pytest.raises(
        PrimeroError, match=r"^This receipt cannot be checked here.* this log has 0"
    ):
        club_of(MEG_WINS_5).verify(from_a_phone[1])


def test_the_evenings_of_different_games_come_by_date(club):
    add(club, "Meg folds", game="H", date="2026-01-01")
    assert named(club.by_evening(()))[0] == "H/2026-01-01/1"


def test_a_voided_hand_is_not_read_with_the_others():
    club = club_of(f"{TOM_OWES_10} / Tom settles 4 with Meg", MEG_WINS_5)
    void(club, ONE)
    assert ids(club) == [TWO]


def test_a_file_of_one_evening_has_no_other_though_a_hand_was_voided(club):
    amend(club, TWO, "after 5 Tom settles 4 with Meg")
    void(club, TWO)
    assert LATER not in named(club.for_a_file([EVENING]))


def test_a_season_of_one_hand_has_only_its_results(club):
    assert [row.result for row in club.season(Filter(evening=ONE)).league()] == [5, -5]
