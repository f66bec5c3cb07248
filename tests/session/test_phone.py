"""The phone's side of the app, without a browser: what it stores, sends and takes in."""

import json
from pathlib import Path

import pytest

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


def test_an_evening_is_unsent_until_it_is_sent_and_again_once_it_changes(phone):
    def unsent():
        return phone.ask("evenings")["evenings"][0]["unsent"]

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
    assert [one[:15] for one in said] == ["Merged: 1 added", "Merged: 0 added"]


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
    assert phone.take_in("club.jsonl")["said"][0].startswith("Merged: 1 added")
    assert len(phone.ask("evenings")["evenings"]) == 2


def test_what_came_from_the_clubs_backup_is_not_marked_as_unsent(cli):
    cli("import", "sample")
    cli("export", "-o", "club.jsonl")
    phone = Handset()
    phone.take_in("club.jsonl")
    assert [one["unsent"] for one in phone.ask("evenings")["evenings"]] == [False]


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
    assert phone.ask("live")["usual"]["players"] == "Anna, Benno, Carla"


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
    assert phone.ask("live")["stale_evening"]


def test_a_name_that_was_given_up_is_no_longer_offered(phone):
    phone.post("rename", old="Bruno", new="Benno")
    assert phone.ask("live")["known"] == ["Anna", "Benno", "Carla"]
