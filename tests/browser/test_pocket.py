"""The app on a phone alone, in Chromium and in WebKit, with its host switched off."""

import datetime
import json
import os
import re
import shutil
import signal
from hashlib import sha256
from pathlib import Path

import pytest

from support.browsers import NOTE_ERRORS, PHONE, faults
from support.driving import in_chromium
from support.hands import FIXTURES, ROOT, SHORT_STAKE
from support.hosting import Host
from support.phones import Handset
from support.screens import a_season, tour_the_views

HAND = (
    "Bids…", "5", "40", "Stakes 5", "Folds", "Enter cards shown…", "queen of clubs", "ace of spades",
    "7 of hearts", "4 of diamonds", "Anna takes the pot",
)  # fmt: skip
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
    reader.sees("Keep score")
    host.stop()
    reader.reload("Keep score")
    return reader


def begin(phone, players="Anna, Bruno, Carla"):
    phone.begin(players, game="Club", date="2026-01-05")


def handed_over(phone, label):
    phone.run(CATCH, None)
    phone.tap(label)
    return phone.until("() => window.caught")


def test_an_evening_is_kept_offline_and_merged_twice(reader, host, cli):
    phone = offline(reader, host)
    assert "safer in the installed app" in phone.text()
    begin(phone)
    phone.tap(*HAND, "The evening", "End the evening")
    phone.sees("The receipt")
    phone.sees("this phone has the only copy")
    receipt = phone.text("#receipt")
    assert "Anna collects" in handed_over(phone, "Share it as a page")
    Path("sent.txt").write_text(handed_over(phone, "Send a backup"), encoding="utf-8")
    phone.tap("Not yet")
    phone.reload("this phone has the only copy")
    phone.tap("The last one has arrived")
    phone.sees("marked as sent")
    assert "only copy" not in phone.text()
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
    phone.tap("Learn", "Watch a hand", "Last step")
    phone.sees("Bernardo wins with primero 61")
    phone.tap("Hands", "Add typed-up hands")
    phone.fill(Hands=SHORT_STAKE.replace("Carla", "Zoë"))
    phone.tap("Add the hands")
    phone.sees("Imported 1 hand")
    phone.tap("Hands", "Club, 5 January 2026", "1", "Mend 1*", "Make this change")
    phone.sees("Versions (2)")
    phone.reload("Versions (2)")


def test_a_reload_in_mid_tap_neither_loses_nor_doubles_it(reader, host):
    phone = offline(reader, host)
    begin(phone)
    phone.tap("Changes 1 card")
    phone.reload("Anna passes, and changes 1")
    phone.tap("Changes 2 cards")
    phone.sees("Bruno passes, and changes 2")


def test_an_update_waits_for_the_evening_and_opens_its_hands(reader, host):
    phone = offline(reader, host)
    begin(phone)
    phone.tap(*HAND)
    phone.sees("Next hand")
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
    phone.reload("Next hand")
    assert not phone.run(is_newer, None)
    phone.tap("The evening", "End the evening")
    phone.sees("The receipt")
    phone.reload("Who pays whom")
    phone.until(is_newer)
    phone.sees("Bruno pays Anna 5")


def test_a_second_window_can_take_over_and_the_first_then_waits(new_page, host):
    first = new_page(viewport=PHONE)
    offline(in_chromium(first), host)
    assert faults(first) == []
    second = in_chromium(first.context.new_page())
    second.go(host.link)
    second.sees("open in another window")
    second.tap("Use it here")
    second.sees("Keep score")
    in_chromium(first).sees("open in another window")
    second.go("about:blank")
    in_chromium(first).sees("Keep score")


def test_full_storage_is_said_once_and_nothing_seems_saved(new_page, host):
    page = new_page(viewport=PHONE)
    phone = offline(in_chromium(page), host)
    begin(phone)
    (worker,) = page.workers
    worker.evaluate(
        "self.put = IDBObjectStore.prototype.put; IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }; 0"
    )
    phone.tap("Changes 1 card")
    phone.sees("storage is full")
    assert "Saved" not in phone.text()
    worker.evaluate("IDBObjectStore.prototype.put = self.put; 0")
    phone.tap("Changes 2 cards")
    phone.sees("Anna passes, and changes 2")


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
    phone.tap("Changes 1 card")
    phone.sees("Saved")
    processes = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")[
        "processInfo"
    ]
    phone.tap("Changes 2 cards")
    for process in processes:
        os.kill(process["id"], signal.SIGKILL)
    context, phone = opened()
    phone.go(host.link)
    phone.sees("Saved")
    assert phone.text(".lines").startswith("Anna passes, and changes 1 card")
    context.close()


def test_a_club_with_only_phones_gathers_two_tables_and_keeps_its_books(reader, host):
    other_table = Handset()
    other_table.tap(
        begin={
            "game": "Club",
            "date": "2026-01-05",
            "players": "Dario, Elena, Fabio",
            "money": "counters",
        }
    )
    phone = offline(reader, host)
    begin(phone)
    phone.tap(*HAND, "Club", "More", "Take in a backup")
    phone.fill(**{"Choose the backup": other_table.play().ask("backup")["text"]})
    phone.tap("Take it in", "Club")
    phone.sees("Dario")
    phone.tap("Accounts", "Paid: Bruno pays*")
    phone.sees("Logged: Bruno pays")
    phone.tap("More", "Rename a player")
    phone.fill(old="Bruno", new="Benno")
    phone.tap("Rename…", "Rename")
    phone.sees("Undo")
    phone.reload("Rename a player")
    phone.tap("Club", "Payments")
    phone.sees("Benno paid")
    phone.tap("League")
    assert "The league table" in handed_over(phone, "Share this season as a page")


def test_every_screen_of_a_new_phone_before_and_after_it_takes_in_a_backup(reader, host, cli):
    cli("import", "-", stdin=a_season())
    phone = offline(reader, host)
    phone.until(NOTE_ERRORS)
    assert tour_the_views(phone) == {}
    phone.visit("#merge")
    phone.fill(**{"Choose the backup": cli("export", "--format", "jsonl").out})
    phone.tap("Take it in", "Table")
    phone.sees("Is this a new evening?")
    assert "Not sent" not in phone.text()
    assert tour_the_views(phone, "evening=1", "hand=1", "who=Anna") == {}


def test_a_share_that_is_cancelled_sends_nothing(new_page, host):
    phone = offline(in_chromium(new_page(viewport=PHONE)), host)
    begin(phone)
    phone.run(
        "() => { navigator.canShare = () => true; navigator.share = async () => { throw new DOMException('', 'AbortError'); }; }",
        None,
    )
    phone.tap("Folds", "Club", "More", "Send a backup")
    phone.sees("It was not sent.")
    phone.reload("1 evening: this phone has the only copy")
    assert "has arrived" not in phone.text()


def test_with_its_storage_lost_the_phone_can_still_send_its_hands(new_page, host, cli):
    page = new_page(viewport=PHONE)
    phone = offline(in_chromium(page), host)
    begin(phone)
    phone.tap("Changes 1 card")
    phone.sees("Saved")
    page.workers[0].evaluate(
        "indexedDB.open = () => { throw new DOMException('', 'UnknownError'); }; 0"
    )
    phone.tap("Folds")
    phone.sees("cannot save just now")
    Path("sent.txt").write_text(handed_over(phone, "Send a backup"), encoding="utf-8")
    cli("merge", "sent.txt")
    assert cli("export").out.endswith("Anna passes 1\n")
    phone.tap("Close", "Reload")
    phone.until("() => !window.caught && document.querySelector('#saved')")


def test_an_app_that_was_left_open_for_a_week_offers_today(new_page, host):
    page = new_page(viewport=PHONE)
    phone = offline(in_chromium(page), host)
    phone.begin("Anna, Bruno")
    page.workers[0].evaluate("const now = Date.now; Date.now = () => now() + 7 * 864e5; 0")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.tap("Begin today's evening")
    next_week = datetime.date.today() + datetime.timedelta(7)
    assert phone.until("() => document.querySelector('[name=date]')?.value") == str(next_week)


AS_RELEASE_1_2_STORED = """({ kept, chunks }) => new Promise((resolve) => {
  const opening = indexedDB.open("primero", 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("kept").put(kept, "kept");
    const store = opening.result.createObjectStore("chunks");
    for (const [start, lines] of chunks) store.put(lines, start);
  };
  opening.onsuccess = () => resolve(opening.result.close());
})"""


def test_earlier_hands_still_open_and_another_folder_does_not_get_them(new_page, host):
    shutil.copytree(host.folder, host.folder.with_name("their club"))
    page = new_page(viewport=PHONE)
    page.goto(f"{host.link}manifest.json")
    page.evaluate(AS_RELEASE_1_2_STORED, json.loads((FIXTURES / "logs/phone-1.json").read_bytes()))
    ours, theirs = in_chromium(page), in_chromium(page.context.new_page())
    ours.go(f"{host.link}#hand=1")
    ours.sees("Put it right")
    theirs.go(host.link.replace("our%20club", "their%20club"))
    theirs.sees("New here?")


def test_a_window_of_release_1_2_and_this_app_do_not_both_keep_score(new_page, host):
    old = new_page(viewport=PHONE)
    old.goto(f"{host.link}manifest.json")
    old.evaluate("navigator.locks.request('primero', () => new Promise(() => {})); 0")
    phone = in_chromium(old.context.new_page())
    phone.go(host.link)
    phone.sees("open in another window")


def test_practice_works_with_no_network(new_page, host):
    phone = offline(in_chromium(new_page(viewport=PHONE)), host)
    phone.run("() => localStorage.setItem('taught', 'pack,types,pass,bid')", None)
    phone.tap("Practise*", "Deal", "Hint")
    phone.sees("of the time")


def test_the_last_table_is_shown_while_the_app_starts(new_page, host):
    phone = offline(in_chromium(new_page(viewport=PHONE)), host)
    phone.begin("Anna, Bruno")
    phone.reload("Getting ready")
    assert "Bruno" in phone.text("#cloth.last")


CONTROLS = "() => [...document.querySelectorAll('button, a, input')].filter((one) => one.getClientRects().length).length"


def test_while_the_app_starts_it_offers_no_tap_and_takes_none(new_page, host):
    page = new_page(viewport=PHONE)
    phone = offline(in_chromium(page), host)
    begin(phone)
    phone.tap("Changes 1 card")
    phone.sees("Saved")
    place = page.locator("#pad button").first.bounding_box()
    # Python's worker gets no request until the test lets it, however fast it starts.
    page.add_init_script(
        "const post = Worker.prototype.postMessage, held = new Promise((go) => (window.go = go));"
        "Worker.prototype.postMessage = function (...sent) { held.then(() => post.apply(this, sent)); };"
    )
    phone.reload("Getting ready")
    assert ("changes 1 card" in phone.text("#cloth.last"), phone.run(CONTROLS, None)) == (True, 0)
    page.mouse.click(place["x"] + 5, place["y"] + 5)
    page.click("#cloth.last")
    phone.run("() => window.go()", None)
    phone.sees("Bruno's turn")
    assert page.locator(".lines li").count() == 1


def test_the_app_starts_where_no_service_worker_is_allowed(new_page, host):
    phone = in_chromium(new_page(viewport=PHONE, service_workers="block"))
    phone.go(host.link)
    phone.sees("will not open without a network")
