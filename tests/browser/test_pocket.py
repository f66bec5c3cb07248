"""The app on a phone alone, in Chromium and in WebKit, with its host switched off."""

import os
import re
import shutil
import signal
from hashlib import sha256
from pathlib import Path

import pytest

from support.browsers import PHONE, faults
from support.driving import in_chromium
from support.hands import ROOT, SHORT_STAKE
from support.hosting import Host

HAND = (
    "Bids…",
    "5",
    "numerus",
    "40",
    "Stakes 5",
    "Folds",
    "queen of clubs",
    "ace of spades",
    "7 of hearts",
    "4 of diamonds",
    "Pay out: Anna collects",
)
AS_TEXT = "Players: Anna, Bruno, Carla\nAnna bids 5 on numerus 40\nBruno stakes\nCarla folds\nAnna shows Qc As 7h 4d\nAnna collects"
# A download is caught in the page, since the two browsers would each put it somewhere else.
CATCH = "() => { navigator.canShare = null; HTMLAnchorElement.prototype.click = function () { if (!this.download) return HTMLElement.prototype.click.call(this); }; window.caught = null; URL.createObjectURL = (file) => (file.text().then((text) => (window.caught = text)), '#'); }"


@pytest.fixture
def host(tmp_path):
    if not (ROOT / "dist/pocket").exists():
        pytest.skip("the app is not built: `make pocket` does that")
    running = Host(Path(shutil.copytree(ROOT / "dist/pocket", tmp_path / "site/our club")))
    running.link, running.folder = running.link.replace(" ", "%20"), tmp_path / "site/our club"
    yield running
    running.stop()


def offline(reader, host):
    reader.go(host.link)
    reader.sees("Begin an evening")
    host.stop()
    reload(reader, "Begin an evening")
    return reader


def reload(reader, words):
    reader.run(
        "() => { document.body.replaceChildren(); setTimeout(() => location.reload()); }", None
    )
    reader.sees(words)


def begin(phone):
    phone.fill(players="Anna, Bruno, Carla", game="Club", date="2026-01-05")
    phone.tap("Begin")
    phone.sees("deals")


def handed_over(phone, label):
    phone.run(CATCH, None)
    phone.tap(label)
    return phone.until("() => window.caught")


def test_an_evening_is_kept_offline_and_merged_twice(reader, host, cli):
    phone = offline(reader, host)
    assert "home screen" in phone.text()
    begin(phone)
    phone.tap(*HAND, "Evening…", "End the evening")
    phone.sees("this phone has the only copy")
    receipt = phone.text("#receipt strong")
    assert "Anna collects" in handed_over(phone, "Share the evening's page")
    Path("sent.txt").write_text(handed_over(phone, "Send to the club"), encoding="utf-8")
    phone.sees("Sent, and not changed since")
    cli("import", "sample")
    assert [cli("merge", "sent.txt", "--json").json["imported"] for _ in range(2)] == [1, 0]
    kept, typed = (
        cli("audit", "last", "--json").json,
        cli("audit", "-", "--json", stdin=AS_TEXT).json,
    )
    assert kept | {"hand": ""} == typed | {"hand": ""}
    assert "The receipt fits" in cli("verify", "--receipt", receipt).out


def test_the_sample_a_pasted_hand_and_its_mend(reader, host):
    phone = offline(reader, host)
    phone.tap("The Alberto–Domenico hand", "Last step")
    phone.sees("Bernardo wins with primero 61")
    phone.tap("Menu", "Import typed-up hands")
    phone.fill(Hands=SHORT_STAKE.replace("Carla", "Zoë"))
    phone.tap("Import")
    phone.sees("Imported 1 hand")
    phone.tap("Menu", "Club, 5 January 2026*", "1", "Mend 1*", "Make this change")
    phone.sees("Versions (2)")
    reload(phone, "Versions (2)")


def test_a_reload_in_mid_tap_neither_loses_nor_doubles_it(reader, host):
    phone = offline(reader, host)
    begin(phone)
    phone.tap("Passes 1")
    reload(phone, "Saved: 1. Anna passes 1")
    phone.tap("Passes 2")
    phone.sees("Saved: 2. Bruno passes 2")


def test_an_update_waits_for_the_evening_and_opens_its_hands(reader, host):
    phone = offline(reader, host)
    begin(phone)
    phone.tap(*HAND)
    phone.sees("Anna collects")
    page, service = host.folder / "index.html", host.folder / "service.js"
    old = sha256(page.read_bytes()).hexdigest()
    page.write_bytes(page.read_bytes().replace(b"<html", b"<html data-newer"))
    new = sha256(page.read_bytes()).hexdigest()
    service.write_text(
        re.sub(r'"version": "\w+"', '"version": "2"', service.read_text().replace(old, new))
    )
    host.start()
    phone.run(
        "() => { navigator.serviceWorker.oncontrollerchange = () => (window.fetched = true); navigator.serviceWorker.ready.then((one) => one.update()); }",
        None,
    )
    phone.until("() => window.fetched")
    host.stop()
    is_newer = "() => 'newer' in document.documentElement.dataset"
    reload(phone, "Anna collects")
    assert not phone.run(is_newer, None)
    phone.tap("Evening…", "End the evening")
    phone.sees("may keep this receipt")
    reload(phone, "Who pays whom")
    phone.until(is_newer)
    phone.sees("Bruno pays Anna 5")


def test_a_second_window_waits_for_the_first(new_page, host):
    first = new_page(viewport=PHONE)
    offline(in_chromium(first), host)
    assert faults(first) == []
    second = in_chromium(first.context.new_page())
    second.go(host.link)
    second.sees("open in another window")
    first.close()
    second.sees("Begin an evening")


def test_full_storage_is_said_once_and_nothing_seems_saved(new_page, host):
    page = new_page(viewport=PHONE)
    phone = offline(in_chromium(page), host)
    begin(phone)
    (worker,) = page.workers
    worker.evaluate(
        "self.put = IDBObjectStore.prototype.put; IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }; 0"
    )
    phone.tap("Passes 1")
    phone.sees("storage is full")
    assert "Saved:" not in phone.text()
    worker.evaluate("IDBObjectStore.prototype.put = self.put; 0")
    phone.tap("Passes 2")
    phone.sees("Saved: 1. Anna passes 2")


def test_a_browser_that_is_killed_in_mid_tap_keeps_every_saved_line(browser, host, tmp_path):
    def opened():
        context = browser.browser_type.launch_persistent_context(
            tmp_path / "profile",
            executable_path=shutil.which("chromium"),
            args=["--disable-background-networking"],
        )
        return context, in_chromium(context.pages[0])

    context, phone = opened()
    begin(offline(phone, host))
    phone.tap("Passes 1")
    phone.sees("Saved: 1.")
    processes = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")[
        "processInfo"
    ]
    phone.tap("Passes 2")
    for process in processes:
        os.kill(process["id"], signal.SIGKILL)
    context, phone = opened()
    phone.go(host.link)
    phone.sees("Saved: ")
    assert phone.text("#last") in ("Saved: 1. Anna passes 1", "Saved: 2. Bruno passes 2")
    context.close()


def test_the_club_is_kept_on_the_phone_alone(reader, host):
    phone = offline(reader, host)
    begin(phone)
    phone.tap(*HAND)
    phone.tap("Menu", "The season")
    phone.sees("The league table")
    phone.tap("Menu", "The accounts")
    phone.tap("With counters", "Paid: Bruno pays Anna 5.")
    phone.sees("Everyone is square.")
    phone.tap("Menu", "Rename a player")
    phone.fill(old="Bruno", new="Benno")
    phone.tap("Rename…", "Rename")
    phone.sees("Undo")
    reload(phone, "Rename a player")
    phone.tap("Menu", "The accounts")
    phone.sees("Benno paid Anna 5")
