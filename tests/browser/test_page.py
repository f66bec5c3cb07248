"""The shared page, in Chromium and in Firefox."""

import shutil

import pytest

from support.browsers import (
    LAPTOP,
    OFF_THE_SCREEN,
    PHONE,
    SMALL_TARGETS,
    TOO_WIDE,
    VIOLATIONS,
    axe_source,
    faults,
)
from support.hands import SHORT_STAKE

HOSTILE = "</script><img src=x onerror=alert(1)>"
EIGHT = """Players: Maria Francesca Rossi, Maria Francesca Neri, Carla, Dario, Elena, Fabio, Giulia, Livia
Rules: cardano
Carla buys in 50
Rossi bets 10
Neri calls 3, all in
Carla calls
Dario calls 6, all in
Elena folds
Fabio folds
Giulia folds
Livia folds
Neri shows Kh Qh Jh 2h
Rossi shows Qc As 7h 4d
Carla shows 2c 3c 4s 5s
Dario shows Kc Kd 3d 6s
w
"""


@pytest.fixture
def exported(cli, tmp_path):
    def address(*hands, stdin=""):
        cli("export", *(hands or ["-"]), "-o", "page.html", stdin=stdin)
        return (tmp_path / "page.html").as_uri()

    return address


@pytest.fixture
def open_page(new_page, exported):
    requests = []

    def opened(*hands, stdin="", link="", viewport=PHONE, **options):
        page = new_page(offline=True, viewport=viewport, **options)
        page.on("request", lambda request: requests.append(request.url))
        page.goto(exported(*hands, stdin=stdin) + link)
        return page

    yield opened
    assert [url for url in requests if "page.html" not in url and not url.startswith("blob:")] == []


@pytest.fixture
def season(cli):
    return (
        cli("simulate", "--hands", 30, "--cards", "showdown", "--players", 3).out
        + "\n"
        + SHORT_STAKE
    )


def test_stepping_by_buttons_keys_and_links(open_page):
    page = open_page("sample", "sample-as-printed", link="#hand=1&step=10")
    assert page.inner_text("#text") == "Domenico bids 5 on numerus 29"
    page.click("#forward")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowLeft")
    assert page.url.endswith("#hand=1&step=11")
    assert (
        page.locator("#chart polygon").count(),
        page.get_by_label("queen of clubs").count(),
    ) == (4, 1)
    page.keyboard.press("f")
    page.get_by_text("18 / 30").wait_for()
    assert page.inner_text("#title") == "Sample/as printed"
    assert "card-not-held" in page.inner_text("#words") and "changes no money" in page.inner_text(
        "#words"
    )


def test_the_result_is_hidden_until_the_end_and_then_marked(open_page):
    page = open_page("sample", link="#step=23")
    assert "wins" not in page.inner_text("body").replace("type wins", "")
    assert "Review: Staking 10" in page.inner_text("#words")
    page.keyboard.press("End")
    assert page.inner_text(".won .name") == "Bernardo"
    assert "Bernardo wins with primero 61" in page.inner_text("#result")
    page.click("#key summary")
    assert "The higher type wins, whatever the points" in page.inner_text("#key")


def test_a_players_viewpoint(open_page):
    page = open_page("sample", link="#step=21")
    page.select_option("#viewer", label="Domenico saw it")
    assert (page.inner_text("#text"), page.get_by_label("queen of clubs").count()) == (
        "Bernardo proves (hidden)",
        0,
    )
    assert page.get_by_label("5 of spades").count() == 1
    assert page.url.endswith("as=4")


def test_a_finding_comes_with_its_debt_and_pauses_the_play(open_page):
    page = open_page(stdin=SHORT_STAKE)
    page.click("#play")
    assert page.inner_text("#play") == "Pause"
    page.click("#finding")
    assert page.inner_text("#play") == "Play"
    assert page.locator("#words .payments").bounding_box()["y"] < PHONE["height"] - 80
    assert page.inner_text("#words .payments") == "Bruno pays Anna 1 scudo."


def test_names_and_notes_stay_text(open_page):
    text = (
        SHORT_STAKE.replace("Bruno", HOSTILE).replace("Club", "</title><b>")
        + f"Note: <!--{HOSTILE} ↵ two\n"
    )
    page = open_page(stdin=text * 2, link="#hand=1&step=99")
    assert page.inner_text("#text") == f"Note: <!--{HOSTILE}\ntwo"
    assert page.inner_text("#words .payments") == f"{HOSTILE} pays Anna 1 scudo."
    assert (page.title().startswith("</title><b>"), page.locator("img, b").count()) == (True, 0)


def test_right_to_left_names_keep_payer_payee_and_amount_in_order(open_page):
    text = SHORT_STAKE.replace("Anna", "אנה").replace("Bruno", "برونو").replace("scudi", "שקלים")
    page = open_page(stdin=text, link="#step=2")
    parts = page.locator("#words .payments bdi").all()
    lefts = [part.bounding_box()["x"] for part in parts]
    assert ([part.inner_text() for part in parts], lefts) == (
        ["برونو", "אנה", "שקלים"],
        sorted(lefts),
    )


@pytest.mark.parametrize("viewport", [PHONE, LAPTOP])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_eight_players_and_their_side_pots_fit_one_screen(open_page, viewport, scheme):
    page = open_page(stdin=EIGHT, link="#step=13", viewport=viewport, color_scheme=scheme)
    assert "main pot 20; side pot 9; side pot 8" in page.inner_text(".pot")
    assert page.locator(".name").all_inner_texts()[:2] == ["Maria F. Rossi", "Maria F. Neri"]
    assert (page.inner_text(".chance >> nth=0"), page.get_by_text("all in").count() >= 2) == (
        "0%\nside 100%",
        True,
    )
    assert page.evaluate(OFF_THE_SCREEN) == []
    page.keyboard.press("End")
    assert (
        page.evaluate(
            "(one => one.scrollWidth - one.clientWidth)(document.querySelector('.scroll'))"
        )
        == 0
    )
    assert faults(page) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_from_the_season_to_a_hand_and_back(open_page, season, scheme):
    page = open_page(stdin=season, color_scheme=scheme)
    page.get_by_role("heading", name="The league table").wait_for()
    assert faults(page) == []
    page.get_by_role("link", name="Simulated 1, 2026-01-05").click()
    evening = page.locator("[id='evening=1']")
    evening.get_by_role("button", name="Pot").click()
    pots = list(map(int, evening.locator("td.number").all_inner_texts()))
    assert (pots, len(pots)) == (sorted(pots, reverse=True), 25)
    assert faults(page) == []
    evening.locator(".rows a").first.click()
    page.click("#forward")
    page.click("#forward")
    page.go_back()
    evening.wait_for()
    assert evening.locator("td.number").first.inner_text() == str(pots[0])
    page.go_back()
    page.get_by_role("heading", name="The records").wait_for()


def test_with_scripts_off_it_still_shows_results_and_debts(open_page):
    unknown = "\nHand: 2\nAnna passes\nBruno passes\nCarla passes\n"
    for text in (SHORT_STAKE, SHORT_STAKE + unknown):
        shown = open_page(stdin=text, java_script_enabled=False).inner_text("body")
        assert "Bruno pays Anna 1 scudo." in shown
    assert "1 hand whose money is not known is left out" in shown


def test_a_long_page_is_small_and_says_what_it_leaves_out(open_page, cli, tmp_path):
    page = open_page(stdin=cli("simulate", "--hands", 150).out, link="#hand=150&step=1")
    page.get_by_text("is dealt").first.wait_for()
    assert (tmp_path / "page.html").stat().st_size < 150 * 3_000
    assert "leaves out the odds" in page.text_content("#the-season")


@pytest.fixture(scope="module")
def firefox():
    program, driver = (
        shutil.which("firefox-esr") or shutil.which("firefox"),
        shutil.which("geckodriver"),
    )
    if not (program and driver):
        pytest.skip("there is no Firefox with geckodriver on the PATH")
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = program, True
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        browser.implicitly_wait(15)
        yield browser


@pytest.mark.parametrize("viewport", [PHONE, LAPTOP])
def test_every_view_in_firefox(firefox, exported, season, viewport):
    address = exported(stdin=f"{season}\nGame: Eight\n{EIGHT}")
    firefox.browsing_context.set_viewport(context=firefox.current_window_handle, viewport=viewport)
    for link, part in (
        ("#season", "#the-season"),
        ("#evening=3", "[id='evening=3']"),
        ("#hand=32&step=13", "#hand"),
    ):
        firefox.get(address + link)
        firefox.find_element("css selector", f".scripted {part}:not([hidden])")
        firefox.execute_script(axe_source())
        found = [
            firefox.execute_script(f"return {check}")
            for check in (VIOLATIONS, SMALL_TARGETS, TOO_WIDE, "innerWidth")
        ]
        assert found == [[], [], False, viewport["width"]]
    assert firefox.execute_script(f"return {OFF_THE_SCREEN}") == []
    firefox.find_element("id", "back").click()
    assert firefox.find_element("id", "text").text == "Carla shows 2c 3c 4s 5s"
