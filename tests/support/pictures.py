"""Takes the pictures of the evening's guide: `PYTHONPATH=tests python -m support.pictures`."""

import os
import shutil
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from support.driving import in_chromium
from support.hands import ROOT
from support.serving import Server


def an_evening(page):
    phone = in_chromium(page)

    def picture(name, words):
        phone.sees(words)
        page.wait_for_timeout(600)
        page.screenshot(path=ROOT / f"docs/guides/{name}.png")

    phone.tap("Keep score")
    phone.fill(players="Anna, Bruno, Carla", game="The Mermaid", buy_in="50")
    phone.tap("Add", "Counters")
    page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    picture("begin", "deals first")
    phone.tap("Begin", "Bids…", "5", "40")
    picture("turn", "Bruno's turn")
    phone.tap(
        "Stakes 5", "Changes 2 cards", "Enter cards shown…", "queen of clubs", "ace of spades"
    )
    picture("showdown", "which cards?")
    phone.tap(
        "Close", "Anna wins", "Next hand", "Bids…", "8", "45", "Stakes 8", "Folds", "Carla wins"
    )
    phone.tap("The evening", "End the evening")
    picture("results", "Who pays whom")
    phone.tap("Table")
    picture("first-screen", "Who owes")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["PRIMERO_DB"] = f"{folder}/log.duckdb"
        with Server() as server, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            tab = browser.new_page(viewport={"width": 375, "height": 720})
            tab.goto(server.links["scorer"])
            an_evening(tab)
