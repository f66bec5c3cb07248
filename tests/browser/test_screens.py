"""Every screen of the app, empty and full; the rules' controls; time; and two scorers."""

import datetime
import time
from pathlib import Path

import pytest

import primero
from primero._game.rules import PRESETS, SETS
from support.browsers import faults
from support.driving import in_chromium
from support.hands import SHORT_STAKE
from support.screens import EIGHT, a_season, tour_the_sheets, tour_the_views
from support.serving import Server

BID = ("Bids…", "5", "40")
OUT_OF_SIGHT = """[...document.querySelectorAll(".chair, .middle, .bid, #pad button, #always button")].filter((one) => {
  const [box, view] = [one.getBoundingClientRect(), document.getElementById("view").getBoundingClientRect()];
  return box.width && (box.bottom > view.bottom + 1 || box.right > innerWidth || box.top < 0);
}).map((one) => one.textContent)"""


def test_every_screen_with_no_data(scorer):
    assert tour_the_views(scorer, "sql") == {}


def test_every_screen_with_a_season(cli, scorer, server):
    cli("import", "-", stdin=a_season())
    assert tour_the_views(scorer, "sql", "evening=1", "hand=1", "who=Anna") == {}
    assert tour_the_sheets(scorer) == {}


@pytest.mark.parametrize(
    ("width", "height", "colours"), [(320, 568, "light"), (740, 360, "dark"), (568, 320, "light")]
)
def test_eight_long_names_fit_a_small_phone(new_page, server, cli, width, height, colours):
    cli("import", "-", stdin=a_season())
    page = new_page(
        viewport={"width": width, "height": height}, color_scheme=colours, reduced_motion="reduce"
    )
    errors = []
    page.on("console", lambda said: said.type == "error" and errors.append(said.text))
    scorer = in_chromium(page)
    scorer.go(server.links["scorer"])
    server.tap(begin={"players": EIGHT, "rules": "cardano, pack=52", "buy_in": "50", "game": "G"})
    for lines, words in (
        (["b 5", "c", "r 3"], "raises 3"),
        (["c"] * 7, "Showdown…"),
        (["sh QcAs7h4d", "sh 2c3cJdJs", "w"], "Next hand"),
    ):
        server.tap(*lines)
        scorer.sees(words)
        assert (page.evaluate(OUT_OF_SIGHT), faults(page)) == ([], [])
    scorer.tap("Other…", "Robert Dudley", "shows cards")
    assert faults(page) == []
    checks = {"also": lambda: faults(page)}
    assert tour_the_views(scorer, "evening=1", "hand=1", "who=Anna", **checks) == {}
    assert errors == []


def test_each_set_of_rules_begins_an_evening_with_one_rule_changed(scorer, cli):
    for name, (title, _) in SETS.items():
        scorer.visit("#begin")
        scorer.until(
            "() => !document.querySelector('[aria-busy]') && document.querySelector('.begin .row') && !document.querySelector('.begin .row').click()"
        )
        scorer.tap(title)
        scorer.until(
            "(title) => document.querySelector('.begin .row').innerText.startsWith(title)", title
        )
        scorer.begin("Anna, Bruno", game=name, ante="2")
        assert "ante 2" in scorer.text(".rules")
        scorer.tap("Checks" if "rounds" in PRESETS[name] else "Changes 1 card")
        scorer.sees("Saved")
    logged = [hand.header.rules for hand in primero.parse(cli("export").out)]
    expected = (f"Players: A, B\nRules: {name}, ante=2" for name in SETS)
    assert logged == [primero.parse(text)[0].header.rules for text in expected]


def test_the_rules_are_changed_between_hands(scorer):
    scorer.begin("Anna, Bruno")
    scorer.tap("Folds", "Bruno takes the pot")
    scorer.sees("Next hand")
    scorer.tap("Pass, bid or stake", "Pack, ranking and other*")
    scorer.fill(pack="52", limit="10")
    scorer.tap("Use these rules")
    scorer.sees("Anna deals.")
    assert scorer.text(".rules") == "Pass, bid or stake · limit 10 · 52 cards"


def test_the_form_asks_for_counters_or_coins_and_keeps_what_was_typed(scorer):
    scorer.tap("Keep score")
    scorer.fill(players="Anna, Bruno", game="Mermaid")
    scorer.tap("Add", "Begin")
    scorer.sees("Choose counters or real coins")
    scorer.reload("Bruno deals first")
    scorer.tap("Real coins", "Begin")
    scorer.sees("Mermaid")


def test_back_and_reload_keep_ones_place(scorer, cli):
    cli("import", "-", stdin=SHORT_STAKE)
    scorer.tap("Hands", "Club, 5 January 2026", "1")
    scorer.reload("Put it right")
    for words in ("Who pays whom", "The evenings"):
        scorer.run("() => history.back()", None)
        scorer.sees(words)


def test_back_closes_a_sheet_and_otherwise_leaves_the_view(scorer, cli):
    cli("import", "-", stdin=SHORT_STAKE)
    scorer.tap("Hands", "Club, 5 January 2026", "1", "Correct a line")
    scorer.sees("Which line is wrong?")
    scorer.run("() => history.back()", None)
    scorer.until("() => !document.querySelector('dialog[open]')")
    scorer.tap("Correct a line", "Close", "Last step", "Object or rule", "Close")
    for words in ("Who pays whom", "The evenings"):
        scorer.run("() => history.back()", None)
        scorer.sees(words)


@pytest.mark.parametrize(("cards", "taps"), [(False, 9), (True, 18)])
def test_the_taps_of_an_ordinary_hand_of_four(new_page, server, cards, taps):
    page = new_page()
    scorer = in_chromium(page)
    scorer.go(server.links["scorer"])
    scorer.begin("Anna, Bruno, Carla, Dario")
    page.evaluate("window.taps = 0; addEventListener('click', () => window.taps++, true)")
    scorer.tap("Changes 1 card", "Changes 2 cards", *BID, "Stakes 5", "Changes 1 card", "Folds")
    if cards:
        scorer.tap(
            "Enter cards shown…", "queen of clubs", "ace of spades", "7 of hearts", "4 of diamonds"
        )
        scorer.tap("2 of clubs", "3 of clubs", "jack of diamonds", "jack of spades")
    scorer.tap("Anna takes the pot" if cards else "Anna wins")
    scorer.sees("Next hand")
    assert page.evaluate("window.taps") == taps


def test_a_page_that_was_left_open_for_a_week_offers_today(reader, cli):
    Path("clock").write_text("0")
    with Server(clock="clock") as server:
        reader.go(server.links["scorer"])
        reader.begin("Anna, Bruno")
        reader.tap("Changes 1 card")
        reader.sees("Saved")
        Path("clock").write_text(str(7 * 24 * 3600))
        reader.tap("Begin today's evening", "Begin", "Folds")
        reader.sees("Anna folds")
    first, second = (hand.header.date for hand in primero.parse(cli("export").out))
    assert second - first == datetime.timedelta(7)


@pytest.mark.parametrize(("seconds", "spot"), [(0.2, "Undo"), (0.5, "Stakes 5"), (1, "Undo")])
def test_the_same_spot_on_a_second_phone_is_not_taken_twice(scorer, server, cli, seconds, spot):
    server.tap("Players: Anna, Bruno, Carla, Dario", "p", "b 5 n 40")
    scorer.sees("Carla's turn")
    line, after = ("undo", "Bruno's turn") if spot == "Undo" else ("Carla stakes", "Dario's turn")
    server.tap(line=line, scorer="the other phone", meant=True)
    tapped = time.monotonic()
    scorer.sees(after)
    time.sleep(max(0, tapped + seconds - time.monotonic()))
    scorer.tap(spot)
    scorer.sees("Did you mean that?")
    assert len(primero.parse(cli("export").out)[0].steps) == (1 if spot == "Undo" else 3)
    scorer.tap("Do it anyway")
    scorer.sees("Anna's turn")


def test_the_screen_stays_awake_at_the_table_and_only_there(new_page, server):
    page = new_page()
    page.add_init_script(
        "navigator.wakeLock.request = async () => (window.lock = { released: false, release() { this.released = true; } })"
    )
    scorer = in_chromium(page)
    scorer.go(server.links["scorer"])
    scorer.begin("Anna, Bruno")
    scorer.until("() => window.lock?.released === false")
    scorer.tap("Club")
    scorer.until("() => window.lock.released")
