"""Takes the manual's pictures: `make pocket`, then `PYTHONPATH=tests python -m support.pictures`.

It needs Chromium, and `pngquant` to make the files small. Name some scenes, such as
`a_slip`, to take only their pictures. Each scene taps what its guide tells the reader to tap.
"""

import os
import re
import shutil
import subprocess
import sys
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from support.driving import Reader
from support.hands import PRIMERO, ROOT
from support.hosting import Host
from support.serving import Server

GUIDES = ROOT / "docs/guides"
PHONE, LAPTOP = {"width": 375, "height": 720}, {"width": 1180, "height": 620}
EVENING = {"game": "The Mermaid", "date": "2026-01-05"}
FIRST_BID = ("Bids…", "5", "40")


class Camera(Reader):
    def __init__(self, browser, address, viewport=PHONE):
        self.page = browser.new_page(viewport=viewport, locale="en-GB")
        super().__init__(self.page.evaluate, self.page.goto)
        self.go(address)

    def picture(self, name, words, scroll_to=None):
        """Waits for the words, and saves the screen. `scroll_to` is a selector."""
        self.sees(words)
        self.page.wait_for_timeout(1000)
        self.run(
            """(selector) => {
              document.activeElement.blur();
              const top = selector && document.querySelector(selector).getBoundingClientRect().top;
              scrollTo(0, selector ? scrollY + top - 64 : 0);
            }""",
            scroll_to,
        )
        self.page.wait_for_timeout(300)
        shrink = ["pngquant", "--nofs", "--strip", "128", "-"]
        small = subprocess.check_output(shrink, input=self.page.screenshot())
        (GUIDES / f"{name}.png").write_bytes(small)


def primero(*arguments, stdin=""):
    subprocess.run([*PRIMERO, *arguments], input=stdin, encoding="utf-8", check=True)


def example_in(guide):
    """Gives the first typed-up hand of a guide, so that its picture shows that very hand."""
    text = (GUIDES / f"{guide}.md").read_text(encoding="utf-8")
    return re.search(r"```(?:text|primero)\n(.*?)```", text, re.DOTALL)[1]


@contextmanager
def scorers_phone(browser):
    with Server() as server:
        yield Camera(browser, server.links["scorer"])


def the_sample(browser):
    primero("export", "sample", "-o", "sample.html")
    address = Path("sample.html").resolve().as_uri()
    phone, laptop = Camera(browser, address), Camera(browser, address, LAPTOP)
    phone.tap(*["Next step"] * 10)
    phone.picture("first-bid", "Domenico bids 5")
    laptop.tap(*["Next step"] * 22)
    laptop.picture("../page", "Alberto bids 10")


def practice(browser):
    with scorers_phone(browser) as phone:
        phone.tap("Learn", "Practise")
        phone.sees("Rivals")
        phone.run("() => void (Math.random = () => 0.5)", None)  # The same cards each time.
        phone.page.uncheck("[name=guided]")
        phone.tap("Deal", "Hint")
        phone.picture("practice", "Hint")


def an_evening(browser):
    with scorers_phone(browser) as phone:
        phone.tap("Keep score")
        phone.fill(players="Anna, Bruno, Carla", buy_in="50", **EVENING)
        phone.tap("Add", "Counters")
        phone.picture("begin", "deals first")
        phone.tap("Begin", *FIRST_BID)
        phone.picture("turn", "Bruno's turn")
        phone.tap("Stakes 5", "Changes 2 cards", "Enter cards shown…")
        phone.tap("queen of clubs", "ace of spades")
        phone.picture("showdown", "which cards?")
        phone.tap("Close", "Anna wins", "Next hand")
        phone.tap("Bids…", "8", "45", "Stakes 8", "Folds", "Carla wins")
        phone.tap("The evening", "End the evening")
        phone.picture("results", "Who pays whom")


def a_slip(browser):
    with scorers_phone(browser) as phone:
        phone.begin("Anna, Bruno, Carla", **EVENING)
        phone.tap(*FIRST_BID, "Stakes 5", "Changes 2 cards", "Anna wins", "Next hand")
        phone.tap("Hands", "The Mermaid*", "1")
        phone.picture("put-it-right", "Put it right", scroll_to="#mending")
        phone.tap("Correct a line", "4. Anna collects*")
        phone.fill(**{"What this line should be": "Bruno collects"})
        phone.tap("Change")
        phone.picture("slip", "Nothing is changed yet")


def typed_up(browser):
    with scorers_phone(browser) as phone:
        phone.tap("Hands", "Add typed-up hands")
        phone.fill(Hands=example_in("typing-up").replace("Bruno stakes", "Bruno steaks", 1))
        phone.tap("Check")
        phone.picture("typed-up", "Line ")


def a_dispute(browser):
    with scorers_phone(browser) as phone:
        phone.tap("Hands", "Add typed-up hands")
        phone.fill(Hands=example_in("a-disputed-pot"))
        phone.tap("Add the hands")
        phone.sees("disputed")
        phone.tap("Hands", "Twelfth Night*", "1")
        phone.picture("dispute", "Bruno collected 15")
        phone.tap("Object or rule")
        phone.picture("ruling", "The debt stands")


def the_books(browser):
    with scorers_phone(browser) as phone:
        phone.begin("Meg, Tom, Will", buy_in="50", **EVENING)
        phone.tap("The evening", "Count every purse…", "100", "30", "20")
        phone.tap("The evening", "End the evening")
        phone.sees("Who pays whom")
        phone.reload("Who pays whom")
        phone.tap("Club", "Accounts")
        phone.picture("accounts", "Tom pays Meg 20")
        phone.tap("Paid: Will pays Meg 30.")
        phone.sees("Logged")
        phone.tap("Table", "Keep score", "Take out Will")
        phone.begin("", date="2026-01-12", buy_in="")
        phone.tap(*FIRST_BID, "Stakes 5", "Tom wins", "The evening", "End the evening")
        phone.sees("Who pays whom")
        phone.reload("Who pays whom")
        phone.tap("Club", "Tom")
        phone.picture("statement", "Tom pays Meg 15")


def a_shared_page(browser):
    hands = subprocess.check_output([*PRIMERO, "simulate", "--hands", "8", "--players", "4"])
    hands = re.sub("(?m)^Game: .*", "Game: The Mermaid\nMoney: counters", hands.decode())
    primero("import", "-", stdin=hands)
    with scorers_phone(browser) as phone:
        phone.tap("Hands", "The Mermaid*", "Share it as a page")
        phone.picture("share", "How much should it show?", scroll_to="#receipt")
        with phone.page.expect_download() as download:
            phone.tap("Only what everyone saw")
        download.value.save_as("evening.html")
        phone.go(Path("evening.html").resolve().as_uri())
        phone.picture("shared-evening", "Who pays whom")


def a_watcher(browser):
    with Server() as server:
        phone = Camera(browser, server.links["scorer"])
        phone.begin("Anna, Bruno, Carla", **EVENING)
        phone.tap(*FIRST_BID, "Stakes 5")
        Camera(browser, server.links["watcher"]).picture("watcher", "Bruno stakes")


def two_phones(browser):
    host = Host(ROOT / "dist/pocket")
    try:
        first = Camera(browser, host.link)
        first.picture("first-screen", "New here?")
        first.begin("Meg, Tom", table="B", **EVENING)
        first.tap(*FIRST_BID, "Stakes 5", "Tom wins", "The evening", "End the evening")
        first.sees("Who pays whom")
        first.reload("Who pays whom")
        first.tap("Club", "More")
        first.picture("backup", "Not sent yet")
        with first.page.expect_download() as download:
            first.tap("Send a backup")
        first.tap("Yes, it has arrived")
        second = Camera(browser, host.link)
        second.begin("Anna, Bruno", table="A", **EVENING)
        second.tap(*FIRST_BID, "Stakes 5", "Anna wins", "The evening", "End the evening")
        second.sees("Who pays whom")
        second.reload("Who pays whom")
        second.tap("Club", "More", "Take in a backup")
        second.fill(**{"Choose the backup": download.value.path().read_text(encoding="utf-8")})
        second.picture("take-in", "This backup has")
    finally:
        host.stop()


SCENES = (
    the_sample,
    practice,
    an_evening,
    a_slip,
    typed_up,
    a_dispute,
    the_books,
    a_shared_page,
    a_watcher,
    two_phones,
)


def take(scene, playwright):
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ["PRIMERO_DB"] = f"{folder}/log.duckdb"
        with playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser:
            scene(browser)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        for scene in SCENES:
            if scene.__name__ in sys.argv[1:] or not sys.argv[1:]:
                take(scene, playwright)
