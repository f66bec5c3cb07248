"""The phone's side of the app, without a browser: what it stores, sends and takes in."""

import datetime
import json
from pathlib import Path

import pytest

from primero_cli._web.screens.corrections import is_a_reason
from primero_events._log.backup import backup_bytes, unchecked_rows
from primero_events._log.chain import ChainWriter
from support.hands import FIXTURES
from support.phones import HAND, Handset


@pytest.fixture
def phone():
    return Handset().play(players="Anna, Bruno, Carla")


def test_what_is_stored_gives_the_same_table_past_the_end_of_a_chunk(phone):
    phone.play(" / ".join(["Note: again"] * 200))
    before = phone.ask("live")
    phone.restart()
    assert (phone.ask("live"), len(phone.chunks)) == (before, 2)


def test_what_the_first_release_stored_still_opens():
    stored = json.loads((FIXTURES / "logs/phone-1.json").read_text(encoding="utf-8"))
    assert Handset(stored["kept"], dict(stored["chunks"])).ask("live")["last"] == "5. Anna collects"


def test_a_start_reckons_no_evening_that_was_reckoned_before(phone, monkeypatch):
    before = phone.ask("home")
    monkeypatch.setattr("primero._store.memory.renewed", None)
    phone.restart()
    assert (phone.ask("home"), phone.phone.new_books()) == (before, "")


@pytest.mark.parametrize("books", ["out of date", "another log's", "damaged"])
def test_stored_books_never_change_what_a_start_shows(phone, books):
    other = Handset().play(players="Dario, Elena, Fabio")
    other.ask("home")
    phone.ask("home")
    stored = {"out of date": phone.books, "another log's": other.books, "damaged": '{"head":'}
    amend_stake(phone, 4)
    phone.play(f"next / {HAND}")
    due, phone.books = (phone.ask("home"), phone.ask("accounts")), stored[books]
    phone.restart()
    assert (phone.ask("home"), phone.ask("accounts")) == due


def test_an_evening_is_unsent_until_it_is_sent_and_again_once_it_changes(phone):
    def unsent():
        return phone.ask("evenings")["evenings"][0]["only_here"]

    seen = [unsent()]
    phone.ask("sent", **{"from": phone.ask("backup")["events"]})
    seen.append(unsent())
    phone.play("Note: later")
    assert [*seen, unsent()] == [True, False, True]


@pytest.mark.parametrize("has_its_own", [False, True])
def test_a_new_phone_takes_a_backup_in_any_number_of_times(phone, has_its_own):
    new = Handset()
    if has_its_own:
        new.tap(begin={"game": "Other", "players": "A, B", "buy_in": "5"})
    said = [new.ask("import", phone.ask("backup")["text"].encode())["said"][0] for _ in range(2)]
    assert said == ["This backup brought 1 new hand.", "This backup brought nothing new."]


def test_a_backups_hands_and_payments_are_told_apart_whatever_their_names(phone):
    phone.play(f"Hand: payment 2 / {HAND}")
    phone.post("pay", payer="Bruno", payee="Anna", amount=5, seen=0)
    said = Handset().ask("import", phone.ask("backup")["text"].encode())["said"]
    assert said[0] == "This backup brought 2 new hands and 1 new payment."


@pytest.mark.parametrize("players", ["Dario, Elena, Fabio", "Anna, Bruno, Carla"])
def test_two_phones_on_one_evening_are_told_apart(cli, phone, players):
    other = Handset().play(players=players)
    cli("merge", phone.send())
    assert ("same players" in cli("merge", other.send()).err) == players.startswith("Anna")
    receipts = [one.play(f"next / {HAND}").tap(end=True)["receipt"] for one in (phone, other)]
    for one in (other, phone, other):
        cli("merge", one.send())
    assert [row["hands"] for row in cli("evening", "Club", "--json").rows] == [2, 2]
    assert all("fits" in cli("verify", "--receipt", receipt).out for receipt in receipts)


def test_a_phones_receipt_names_a_later_correction(cli, phone):
    receipt = phone.tap(end=True)["receipt"]
    cli("import", "sample", phone.send())
    cli("amend", "Club/2026-01-05/1", "--step", 2, "--with", "Bruno stakes 4")
    assert "Anna net -1, owed +1" in cli("verify", "--receipt", receipt).out


def test_a_phones_receipt_catches_an_event_that_was_altered_and_sealed_again(cli, phone):
    receipt, forger = phone.tap(end=True)["receipt"], ChainWriter(0, "")
    forger.append_copy(
        None,
        unchecked_rows(phone.ask("backup")["text"].replace('"amount":5', '"amount":6').encode()),
    )
    Path("forged.txt").write_bytes(backup_bytes(forger.rows, len(forger.rows)))
    cli("merge", "forged.txt")
    assert "does not fit" in cli("verify", "--receipt", receipt, status=1).out


def test_a_phones_receipt_says_why_it_cannot_be_checked_before_the_merge(cli, phone):
    cli("import", "sample")
    assert (
        "the file that the phone sent"
        in cli("verify", "--receipt", phone.tap(end=True)["receipt"], status=2).err
    )


def amend_stake(phone, amount):
    revision = phone.ask("hand", ref=1)["revision"]
    phone.post("correct", ref=1, revision=revision, change=f"2 Bruno stakes {amount}")


def test_the_phone_takes_in_the_clubs_backup_with_two_tables(cli, phone):
    for one in (phone, Handset().play(players="Dario, Elena, Fabio")):
        cli("merge", one.send())
    cli("export", "-o", "club.jsonl")
    assert phone.take_in("club.jsonl")["said"][0] == "This backup brought 1 new hand."
    assert len(phone.ask("evenings")["evenings"]) == 2


def test_what_came_from_the_clubs_backup_is_not_marked_as_unsent(cli):
    cli("import", "sample")
    cli("export", "-o", "club.jsonl")
    phone = Handset()
    phone.take_in("club.jsonl")
    assert [one["only_here"] for one in phone.ask("evenings")["evenings"]] == [False]


def test_a_choice_made_on_the_phone_is_never_asked_again(cli, phone):
    cli("merge", phone.send())
    cli("amend", "last", "--step", 2, "--with", "Bruno stakes 3")
    cli("export", "-o", "club.jsonl")
    amend_stake(phone, 4)
    (fork,) = phone.take_in("club.jsonl")["forks"]
    phone.take_in("club.jsonl", ours=fork["key"])
    phone.restart()
    assert "forks" not in phone.take_in("club.jsonl")
    cli("merge", phone.send())
    assert "Bruno stakes 4" in cli("export").out


def test_a_choice_made_at_the_club_reaches_the_phone(cli, phone):
    cli("merge", phone.send())
    cli("amend", "last", "--step", 2, "--with", "Bruno stakes 3")
    amend_stake(phone, 4)
    cli("merge", phone.send(), "--prefer", "ours")
    cli("export", "-o", "club.jsonl")
    phone.take_in("club.jsonl")
    assert phone.ask("hand", ref=1)["lines"][1] == "Bruno stakes 3"
    assert cli("merge", phone.send(), "--json").json["events"] == 0


def test_the_phone_refuses_a_logs_own_file_and_says_what_to_ask_for(cli, log, phone):
    cli("import", "sample")
    assert "Ask for a backup" in phone.take_in(log)["error"]


def test_the_phone_has_the_season(phone):
    assert "The league table" in phone.ask("season")["html"]


def test_the_phone_logs_a_payment_and_keeps_it(phone):
    phone.post("money", evening="Club/2026-01-05", money="counters")
    assert phone.post("paid", lines=phone.ask("accounts")["payments"])["payments"]
    phone.restart()
    assert phone.ask("accounts")["payments"] == []


def test_the_phone_renames_a_player_at_the_table_too(phone):
    phone.post("rename", old="Bruno", new="Benno")
    assert phone.ask("live")["usual"]["players"] == ["Anna", "Benno", "Carla"]


def test_the_phone_checks_its_own_receipt(phone):
    receipt = phone.tap(end=True)["receipt"]
    assert "The receipt fits." in phone.ask("verify", receipt=receipt)["said"]


def test_the_phone_gives_no_receipt_that_a_merge_would_break(phone):
    assert phone.ask("verify")["receipt"] is None


def test_a_merge_does_not_reopen_an_evening_that_was_ended(cli, phone):
    phone.tap(end=True)
    cli("merge", phone.send())
    cli(
        "import",
        "-",
        stdin="Game: Club\nDate: 2026-01-05\nHand: 2\nPlayers: D, E\nD folds\nE collects",
    )
    cli("export", "-o", "club.jsonl")
    phone.take_in("club.jsonl")
    assert phone.ask("live")["evening_is"] == "ended"


def test_a_name_that_was_given_up_is_no_longer_offered(phone):
    phone.post("rename", old="Bruno", new="Benno")
    assert phone.ask("live")["known"] == ["Anna", "Benno", "Carla"]


def only_here(phone):
    return phone.ask("home")["only_here"]


def test_making_a_backup_sends_nothing(phone):
    phone.send()
    assert only_here(phone) == "1 evening"


def test_the_phones_own_backup_is_no_evidence(phone):
    phone.take_in(phone.send())
    assert only_here(phone) == "1 evening"


def test_the_clubs_backup_shows_that_the_hands_arrived(cli, phone):
    cli("merge", phone.send())
    cli("export", "-o", "club.jsonl")
    phone.take_in("club.jsonl")
    phone.restart()
    assert only_here(phone) is None


def test_the_clubs_backup_vouches_only_for_the_evenings_that_it_has(cli, phone):
    cli("import", "sample", phone.send())
    cli("export", "-o", "club.jsonl")
    phone.tap(begin={"game": "Club", "date": "2026-01-12", "players": "Anna, Bruno, Carla"})
    phone.play().take_in("club.jsonl")
    unsent = [one["title"] for one in phone.ask("evenings")["evenings"] if one["only_here"]]
    assert unsent == ["Club, 12 January 2026"]


def test_a_payment_that_has_not_been_sent_is_counted(phone):
    phone.post("money", evening="Club/2026-01-05", money="counters")
    phone.ask("sent", **{"from": phone.ask("backup")["events"]})
    phone.post("paid", lines=phone.ask("accounts")["payments"])
    assert only_here(phone) == "1 payment"


def test_an_evenings_receipt_is_on_its_page_and_in_its_chat_text(cli, phone):
    evening = phone.ask("evening", ref=1)
    cli("import", "sample", phone.send())
    assert f"Receipt: {evening['receipt']}" in evening["html"]
    assert "fits" in cli("verify", "--receipt", evening["receipt"]).out


def test_the_first_screen_says_who_leads_and_who_owes(phone):
    phone.post("money", evening="Club/2026-01-05", money="counters")
    home = phone.ask("home")
    assert (home["leaders"][0]["result"], home["to_pay"]) == ("+5", ["Bruno pays Anna 5."])


def test_every_collector_has_a_share_on_the_table(phone):
    phone.play("next / b 5 n 40 / s / s / Anna collects 8 / Carla collects 7")
    assert [seat["took"] for seat in phone.ask("live")["hand"]["seats"]] == [8, 0, 7]


def test_a_purse_that_is_overdrawn_is_short():
    phone = Handset()
    phone.tap(begin={"players": "Anna, Bruno", "buy_in": "4"})
    assert phone.play("b 5 n 40").ask("live")["hand"]["seats"][0]["purse"] == "1 short"


@pytest.mark.parametrize("date", ["2026-01-05", "2026-01-12"])
def test_a_later_correction_keeps_the_table_and_the_capitals_that_a_merge_gave(phone, date):
    other = Handset()
    other.tap(begin={"game": "Club", "date": date, "players": "Fay, anna, Gus"})
    other.play().take_in(phone.send())
    before = other.ask("evenings")["evenings"]
    phone.play("Bruno objects: slow")
    assert "forks" not in other.take_in(phone.send())
    assert len(other.ask("evenings")["evenings"]) == len(before) == 2
    assert "Anna" not in other.phone.club.ledger().players()


@pytest.mark.parametrize(("days_ago", "offered"), [(7, "50"), (0, "")])
def test_the_next_evening_is_offered_the_last_ones_purse_unless_it_is_the_same_day(
    days_ago, offered
):
    phone, date = Handset(), datetime.date.today() - datetime.timedelta(days_ago)
    phone.tap(begin={"date": str(date), "players": "Anna, Bruno, Carla", "buy_in": "50"})
    phone.play("Carla buys in 20 / purses 40 60 70").restart()
    assert phone.ask("live")["usual"]["buy_in"] == offered


def test_a_backup_names_the_table_of_its_evening(phone):
    other = Handset()
    other.tap(
        begin={"game": "Club", "date": "2026-01-05", "table": "B", "players": "Anna, Bruno, Carla"}
    )
    said = phone.take_in(other.play().send())["said"]
    assert said[1] == "Club, 5 January 2026, table B: 1 hand."


@pytest.mark.parametrize(
    ("logged", "is_shown"), [("serve", False), ("in the app", False), ("misheard", True)]
)
def test_where_a_change_was_made_is_not_shown_as_its_reason(logged, is_shown):
    assert is_a_reason(logged) == is_shown
