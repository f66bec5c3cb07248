"""`primero serve` on a phone's screen, under a name that is no secure context."""

import re

import pytest
from playwright.sync_api import expect

import primero
from support.browsers import PHONE, faults
from support.hands import SAMPLE, SHORT_STAKE
from support.serving import Server

SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades", "?": "some suit"}
RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king", "?": "some card"}
ROUNDS = """Game: Club
Players: Anna, Bruno, Carla
Rules: cardano
Anna buys in 20
Bruno buys in 20
Carla buys in 20
Anna bets 5
Bruno raises 3
Carla folds
Anna calls
Anna exchanges 2
Bruno stands
Anna checks
Bruno checks
Anna shows Qc As 7h 4d
Bruno shows 2c 3c Jd Js
Anna collects

Players: Anna, Bruno, Dario, Carla
Dealer: Anna
Dario buys in 50
Bruno checks
Dario bets 15
Carla calls
Anna folds
Bruno calls 10, all in
Bruno shows Kh Qh Jh 2h
Carla shows 2c 3c Jd Js
Dario shows Qc As 7h 4d
Bruno collects 34
Dario collects 10
"""


class Phone:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, *labels):
        """Clicks as a finger would. A button's name may go on with a hint."""
        for label in labels:
            expect(self.page.locator("[aria-busy], #pad:disabled")).to_have_count(0, timeout=15_000)
            sheet = self.page.locator("dialog[open]")
            name = re.compile(
                rf"^{re.escape(label)}( [a-z].*| \w[♣♦♥♠].*)?$", re.IGNORECASE * label.islower()
            )
            within = sheet if sheet.count() else self.page
            exact = within.get_by_role("button", name=label, exact=True)
            (exact if exact.count() else within.get_by_role("button", name=name)).first.click()
            self.taps += 1

    def cards(self, cards):
        for card in cards.split():
            name = (
                "unknown card"
                if card == "??"
                else f"{RANKS.get(card[0], card[0])} of {SUITS[card[1]]}"
            )
            switch = self.page.get_by_role(
                "button", name="A card was only half seen" if "?" in card else "Whole cards"
            )
            if switch.count():
                self.tap(switch.inner_text())
            self.tap(name)

    def saved(self, line):
        expect(self.page.locator("#saved")).to_contain_text(line)

    def begin(self, players, rules=None, **fields):
        self.page.get_by_role("link", name="Keep score").click()
        self.page.get_by_role("textbox", name="Players").fill(players)
        self.page.get_by_role("radio", name="Counters").check()
        if rules:
            self.page.get_by_role("button", name="Pass, bid or stake").click()
            self.page.get_by_role("button", name=rules).first.click()
        for label, value in fields.items():
            self.page.locator(f"[name={label}]").fill(value)
        self.tap("Begin")
        expect(self.page.locator("#advice")).to_contain_text("deals")

    def draw(self, player, discards, draws):
        self.tap("Other…", player, "passes these cards")
        for cards in (discards, draws):
            self.cards(cards)
            self.tap("Done")


@pytest.fixture
def server():
    with Server() as running:
        yield running


@pytest.fixture
def phone(new_page, server):
    page = new_page(viewport=PHONE, has_touch=True)
    page.goto(server.mapped("scorer"))
    assert not page.evaluate("isSecureContext")
    return Phone(page)


def money(audit):
    return {
        name: audit[name]
        for name in ("verdict", "pot", "winners", "proven", "players", "findings", "transfers")
    }


def test_the_sample_hand_by_taps_alone(phone, cli):
    phone.begin("Bernardo, Cinthio, Domenico, Alberto")
    for step in primero.parse(SAMPLE)[0].steps:
        player = getattr(step, "player", None)
        if step.kind == "deal":
            phone.tap("Other…", player, "is dealt cards")
            phone.cards(" ".join(step.cards))
        elif step.kind == "pass" and step.discards:
            phone.draw(player, " ".join(step.discards), " ".join(step.draws))
        elif step.kind == "pass":
            phone.tap("Other…", player, "passes so many", "Leave out")
        elif step.kind == "state":
            points = str(step.points) if step.points else "The points are not known"
            phone.tap("Other…", player, "has", step.type or "points only", points)
        elif step.kind == "bid":
            first = "Bids…" if player == "Domenico" else f"{player} bids…"
            phone.tap(
                first, str(step.amount), *([step.type, str(step.points)] if step.type else [])
            )
        elif step.kind in ("stake", "forced-stake"):
            phone.tap(f"{'Stakes' if step.kind == 'stake' else 'Is forced to stake'} {step.amount}")
        elif step.kind == "prove":
            phone.tap("Other…", player, "proves a hand", step.type, str(step.points))
        elif step.kind == "show":
            phone.page.wait_for_timeout(
                500
            )  # After one show, the next player's cards are asked for.
            if phone.page.locator("dialog[open]").count():
                phone.tap("Close")
            phone.tap("Other…", player, "shows cards")
            phone.cards(" ".join(step.cards))
            phone.saved(f"{player} shows")
        elif step.kind == "collect":
            phone.tap("Bernardo takes the pot")
    phone.page.get_by_text("takes 50").wait_for()
    tapped, typed = (money(cli("audit", hand, "--json").json) for hand in ("last", "sample"))
    tapped["players"].sort(key=lambda player: player["name"])
    assert tapped == typed


def test_an_evening_in_rounds_by_taps_alone(phone, cli):
    page = phone.page
    assert faults(page) == []
    phone.begin("Anna, Bruno, Carla", game="Club", rules="Betting rounds", buy_in="20")
    phone.tap(
        "Bets…",
        "5",
        "Raises…",
        "3",
        "Folds",
        "Calls 3",
        "Changes cards…",
        "2",
        "Changes cards…",
        "None: keeps all four",
        "Checks",
        "Checks",
        "Showdown…",
        "Enter cards shown…",
    )
    assert faults(page) == []
    phone.cards("Qc As 7h 4d")
    phone.saved("Anna shows")
    expect(page.locator("#undo")).to_be_in_viewport(ratio=1)
    phone.cards("2c 3c Jd Js")
    phone.tap("Anna takes the pot", "Next hand")
    phone.tap("The evening", "A player joins…")
    page.get_by_role("textbox", name="Who joins?").fill("Dario")
    phone.tap("OK", "Bruno", "The evening", "A player buys in…", "Dario", "50")
    phone.tap(
        "Checks",
        "Bets…",
        "15",
        "Folds",
        "Undo",
        "Calls 15",
        "Folds",
        "Calls 10, all in",
        "Showdown…",
        "Enter cards shown…",
    )
    for cards, line in (
        ("Kh Qh Jh 2h", "Bruno shows"),
        ("Qc As 7h 4d", "Dario shows"),
        ("2c 3c Jd Js", "Carla shows"),
    ):
        phone.cards(cards)
        phone.saved(line)
    phone.tap("Bruno takes 34 and Dario takes 10", "The evening", "End the evening")
    receipt = page.locator("#receipt").inner_text()
    assert "Who pays whom" in page.inner_text("main")
    assert faults(page) == []
    cli("verify", "--receipt", receipt)
    assert list(map(money, cli("audit", "--json").rows)) == list(
        map(money, cli("audit", "-", "--json", stdin=ROUNDS).rows)
    )


def passes(cli):
    return [line for line in cli("export").out.splitlines() if " passes" in line]


def test_a_double_tap_a_cut_network_and_a_lost_reply(phone, cli):
    page = phone.page
    phone.begin("Anna, Bruno, Carla, Dario")
    page.get_by_role("button", name="Changes 1 card").dblclick(delay=60)
    phone.saved("Anna passes, and changes 1")
    page.context.set_offline(True)
    phone.tap("Changes 2 cards")
    page.get_by_text("Not saved yet: Bruno passes 2").wait_for()
    page.get_by_text("The server cannot be reached").wait_for()
    assert passes(cli) == ["Anna passes 1"]
    page.context.set_offline(False)
    phone.saved("Bruno passes, and changes 2")

    def lose_the_reply(route):
        route.fetch(
            url=route.request.url.replace("table.test", "127.0.0.1"),
            headers={"content-type": "application/json"},
        )
        route.abort()

    page.route("**/api/tap*", lose_the_reply, times=1)
    phone.tap("Changes 1 card")
    page.get_by_text("Not saved yet").wait_for()
    page.reload()
    phone.saved("Carla passes, and changes 1")
    expect(page.locator("#undo")).to_be_enabled()
    assert passes(cli) == ["Anna passes 1", "Bruno passes 2", "Carla passes 1"]


@pytest.mark.parametrize("after_the_write", [False, True])
def test_the_server_is_killed_in_mid_tap(phone, server, cli, after_the_write):
    phone.begin("Anna, Bruno, Carla")

    def kill(route):
        if after_the_write:
            route.fetch(
                url=route.request.url.replace("table.test", "127.0.0.1"),
                headers={"content-type": "application/json"},
            )
        server.kill()
        route.abort()

    phone.page.route("**/api/tap*", kill, times=1)
    phone.tap("Changes 1 card")
    phone.page.get_by_text("Not saved yet").wait_for()
    with Server(port=server.port):
        phone.saved("Anna passes, and changes 1")
        phone.tap("Changes 2 cards")
        phone.saved("Bruno passes, and changes 2")
    assert passes(cli) == ["Anna passes 1", "Bruno passes 2"]


def test_a_watcher_follows_steps_back_and_is_sent_no_secret(new_page, server, cli):
    page = new_page(viewport=PHONE)
    network, sent = page.context.new_cdp_session(page), []
    network.send("Network.enable")
    network.on("Network.eventSourceMessageReceived", lambda event: sent.append(event["data"]))
    page.on(
        "response",
        lambda one: "/api/" in one.url and "live" not in one.url and sent.append(one.text()),
    )
    page.goto(server.mapped("watcher"))
    cli("record", stdin="Players: Anna, Bruno\nd QcAs7h4d\nh p 61\nnote she smiled\nb 5 f 60\n")
    expect(page.locator("#text")).to_have_text("Anna bids 5 on fluxus 60")
    assert faults(page) == []
    page.click("#first")
    server.tap("p 2h 3h / 4h 5h", "s", "Anna proves primero 61")
    expect(page.locator("#position")).to_have_text("0 / 7")
    page.get_by_role("button", name="Back to live").click()
    expect(page.locator("#text")).to_have_text("Anna proves (hidden)")
    page.get_by_role("link", name="The evening").click()
    page.get_by_text("No hand is over yet").wait_for()
    assert (
        len(sent) > 3,
        re.findall(r"Qc|[2-5]h\b|primero 61|smiled|overstated", " ".join(sent)),
    ) == (True, [])
    server.tap("Anna collects")
    page.get_by_role("link", name="1", exact=True).click()
    page.click("#first")
    page.click("#forward")
    expect(page.locator("#text")).to_have_text("Anna is dealt Q♣ A♠ 7♥ 4♦")


def test_importing_browsing_trying_mending_and_asking(phone, server, cli):
    page, link = phone.page, server.mapped("scorer")
    page.goto(link + "#import")
    typed = {
        "name": "hand.txt",
        "mimeType": "text/plain",
        "buffer": SHORT_STAKE.replace("stakes", "stkes").encode("utf-16"),
    }
    page.get_by_label("Choose a file").set_input_files(typed)
    expect(page.locator("mark")).to_have_text("stkes 4")
    assert faults(page) == []
    page.get_by_role("textbox", name="Hands").fill(
        page.get_by_role("textbox", name="Hands").input_value().replace("stkes", "stakes")
    )
    phone.tap("Add the hands")
    page.get_by_text("Imported 1 hand").wait_for()
    page.goto(link + "#hands&verdict=disputed")
    page.get_by_role("link", name="Club, 5 January 2026, hand 1").click()
    expect(page.locator("#text")).to_have_text("Bruno stakes 4")
    page.click("#back")
    page.get_by_label("What if this came next?").fill("f")
    phone.tap("Try")
    expect(page.locator("#text")).to_have_text("Bruno folds")
    page.get_by_role("link", name="Back to the real hand").click()
    page.get_by_text("Mend 1: “Bruno stakes 5”").last.click()
    page.get_by_text("Nothing is changed yet").wait_for()
    assert faults(page) == []
    phone.tap("Make this change")
    page.get_by_role("button", name="Undo").wait_for()
    page.get_by_text("disputed → clean").wait_for()
    assert cli("audit", "--json").json["verdict"] == "clean"
    page.goto(link + "#sql")
    page.get_by_role("link", name="Head to head").click()
    page.get_by_text("6 rows.").wait_for()
    assert faults(page) == []
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as CSV").click()
    assert download.value.path().read_text(encoding="utf-8-sig").startswith("player,rival")
    page.goto(link + "#season&player=Zed")
    page.get_by_text("No hands match").wait_for()


def test_a_missed_hand_of_three_takes_five_taps(phone):
    phone.begin("Anna, Bruno, Carla")
    phone.taps = 0
    phone.tap("I missed some", "10", "10", "4", "Bruno")
    expect(phone.page.locator(".outcome")).to_contain_text("Bruno +14, Carla -4, Anna -10")
    assert (phone.taps, faults(phone.page)) == (5, [])


def test_a_hand_whose_debts_are_not_firm_takes_totals_on_its_page(phone, server):
    server.tap(
        "Players: Anna, Bruno", "Anna stakes 7", "Bruno stakes 3", "Anna collects 20", "next"
    )
    phone.page.goto(server.mapped("scorer") + "#hand=1")
    phone.page.get_by_text("Put it right").wait_for()
    phone.tap("Say what each put in…", "10", "10", "As written", "Make this change")
    expect(phone.page.locator("[role=status]")).to_contain_text("disputed → clean")


def test_it_saves_in_a_browser_with_no_abort_signal_timeout(new_page, server):
    page = new_page(viewport=PHONE)
    page.add_init_script(
        "delete AbortSignal.timeout; delete Object.hasOwn; delete Array.prototype.findLast"
    )
    page.goto(server.mapped("scorer"))
    Phone(page).begin("Anna, Bruno")


def test_hidden_tabs_leave_the_connections_to_the_one_in_use(phone, server):
    for _ in range(7):
        tab = phone.page.context.new_page()
        tab.goto(server.mapped("scorer"))
        tab.get_by_text("Keep score").wait_for()
        tab.evaluate(
            "Object.defineProperty(document, 'hidden', {value: true}); document.dispatchEvent(new Event('visibilitychange'))"
        )
    phone.begin("Anna, Bruno")


def test_a_tap_that_gets_no_answer_is_soon_marked_as_not_saved(phone):
    phone.begin("Anna, Bruno")
    phone.page.clock.install()
    waiting = []
    phone.page.route("**/api/tap*", lambda route: waiting.append(route))
    phone.tap("Folds")
    phone.page.clock.pause_at(phone.page.evaluate("Date.now() + 1500") / 1000)
    expect(phone.page.get_by_text("Not saved yet: Anna folds")).to_be_visible()
    waiting[0].abort()
