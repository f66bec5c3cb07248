"""The phone's side of the app, without a browser: what it stores, sends and takes in."""

import json
from itertools import count
from pathlib import Path

import pytest

from primero_cli._web.pocket.phone import Phone
from primero_events._log.backup import backup_bytes, unchecked_rows
from primero_events._log.chain import ChainWriter
from support.hands import FIXTURES

IDS = map(str, count())
HAND = "b 5 n 40 / s / f / sh QcAs7h4d / w"


class Handset:
    def __init__(self, kept="", chunks=None):
        self.kept, self.chunks = kept, chunks or {}
        self.restart()

    def restart(self):
        self.phone = Phone(self.kept, "".join(self.chunks.values()))

    def ask(self, path, body=b"", **parameters):
        answer = self.phone.answer(
            path, json.dumps([[k, str(v)] for k, v in parameters.items()]), body
        )
        if changes := json.loads(self.phone.unsaved()):
            self.kept, self.chunks = changes["kept"], self.chunks | dict(changes["chunks"])
        return json.loads(answer)

    def tap(self, **tap):
        return self.ask(
            "tap",
            json.dumps({"id": next(IDS), "version": self.ask("live")["version"], **tap}).encode(),
        )

    def play(self, lines=HAND, players=None):
        if players:
            self.tap(begin={"game": "Club", "date": "2026-01-05", "players": players})
        for line in lines.split(" / "):
            assert "error" not in self.tap(line=line)
        return self

    def send(self, name="sent.txt"):
        Path(name).write_text(self.ask("backup")["text"], encoding="utf-8")
        return name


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
    assert [one[:18] for one in said] == ["Took in 1 new hand", "Took in 0 new hand"]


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
