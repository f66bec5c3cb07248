"""The shared page, in Chromium and in Firefox."""

import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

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
from support.effort import examples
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
    page.keyboard.press("n")
    page.get_by_text("0 / 30").wait_for()
    for _ in range(2):  # The second stays in this hand.
        page.keyboard.press("f")
    assert (page.inner_text("#title"), page.inner_text("#position")) == (
        "As printed Sample",
        "18 / 30",
    )
    assert "cannot have held it" in page.inner_text("#words")


def test_the_result_is_hidden_until_the_end_and_then_marked(open_page):
    page = open_page("sample", "--review", link="#step=23")
    assert "wins" not in page.inner_text("body").replace("type wins", "")
    assert "Review: " in page.inner_text("#words")
    page.keyboard.press("End")
    assert page.inner_text(".won .name") == "Bernardo"
    assert "Bernardo wins with primero 61" in page.inner_text("#result")
    page.click("#key summary")
    assert "The higher type wins, whatever the points" in page.inner_text("#key")


def test_a_players_viewpoint(open_page):
    page = open_page("sample", link="#step=21")
    page.select_option("#viewer", label="As Domenico saw it")
    assert (page.inner_text("#text"), page.get_by_label("queen of clubs").count()) == (
        "Bernardo proves (hidden)",
        0,
    )
    assert page.get_by_label("5 of spades").count() == 1
    assert page.url.endswith("as=Domenico")


def test_a_finding_comes_with_its_debt_and_pauses_the_play(open_page):
    page = open_page(stdin=SHORT_STAKE)
    page.click("#play")
    assert page.get_attribute("#play", "aria-label") == "Pause"
    page.click("#finding")
    assert page.get_attribute("#play", "aria-label") == "Play"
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
    page = open_page(stdin=EIGHT, link="#step=12", viewport=viewport, color_scheme=scheme)
    assert page.locator(".pot b").all_inner_texts() == ["Main pot 20", "Side pot 9", "Side pot 8"]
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
    page.get_by_role("link", name="Simulated 1, 5 January 2026").click()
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


CAN_BE_HIT = """[...document.querySelectorAll(".stepper > button:not([hidden])")].every((one) => {
  const box = one.getBoundingClientRect();
  return one.contains(document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2));
})"""
SPILLS = """[...document.querySelectorAll(".seat")].some((one) => one.getBoundingClientRect().bottom > document.querySelector(".felt").getBoundingClientRect().bottom)"""


@pytest.mark.parametrize(("width", "height"), [(360, 560), (740, 360), (640, 300), (1024, 540)])
@pytest.mark.parametrize("text_size", ["100%", "120%"])
def test_the_step_buttons_can_be_hit_and_nobody_spills_off_the_felt(
    open_page, width, height, text_size
):
    page = open_page(stdin=EIGHT, link="#step=12", viewport={"width": width, "height": height})
    page.add_style_tag(content=f"html {{ font-size: {text_size} }}")
    page.locator(".stepper").scroll_into_view_if_needed()  # Large text may not leave room for all.
    assert [page.evaluate(check) for check in (CAN_BE_HIT, SPILLS, TOO_WIDE)] == [
        True,
        False,
        False,
    ]


def test_a_step_shows_the_cards_that_left_and_came(open_page):
    page = open_page("sample", link="#step=6")
    labels = [page.locator(one).get_attribute("aria-label") for one in (".left .card", ".came")]
    assert labels == ["ace of hearts", "4 of diamonds"]


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_motion_follows_the_readers_setting(open_page, motion, moves):
    page = open_page("sample", link="#step=5", reduced_motion=motion)
    page.click("#forward")
    assert (
        page.evaluate("getComputedStyle(document.querySelector('.came')).animationName") != "none"
    ) == moves


def test_latin_suits_the_slider_and_a_swipe(open_page):
    page = open_page("sample", has_touch=True)
    page.select_option("#suits", "latin")
    page.fill("#slider", "5")
    for kind, x in (("touchstart", 300), ("touchend", 100)):
        touches = [{"identifier": 1, "clientX": x, "clientY": 100}]
        page.dispatch_event(".table", kind, {"touches": touches, "changedTouches": touches})
    assert (page.inner_text("#position"), page.get_by_label("queen of batons").count()) == (
        "6 / 31",
        1,
    )


def test_a_hand_that_is_not_there_is_said_not_to_be(open_page):
    assert "no hand 99" in open_page("sample", link="#hand=99").inner_text("[role=alert]")


def test_a_link_to_the_step_that_one_is_on_goes_up_to_it(open_page):
    page = open_page(stdin=SHORT_STAKE, link="#hand=1&step=2")
    page.click("#result summary")
    page.click("#result a")
    assert page.evaluate("scrollY") == 0


@pytest.mark.parametrize("name", ["ד. לוי", "שרה (2)"])
def test_a_right_to_left_name_is_isolated_whole(open_page, name):
    page = open_page(stdin=SHORT_STAKE.replace("Bruno", name) * 2, link="#hand=1&step=2")
    assert {name} == set(page.locator("#words bdi").all_inner_texts())
    assert f"\u2068{name}\u2069 pays" in page.text_content(".for-chat")


def test_a_player_is_picked_out_and_the_printed_season_is_plain(open_page, season):
    page = open_page(stdin=season)
    page.locator("#the-season .picker select").first.select_option("Anna")
    assert page.locator("#the-season .balances").first.locator(".line:not(.faint)").count() == 1
    page.emulate_media(media="print")
    assert (
        "5 January 2026" in page.inner_text(".masthead"),
        "Pick out" in page.inner_text("body"),
    ) == (True, False)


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
    assert (
        firefox.find_element("id", "text").get_attribute("textContent") == "Carla shows 2♣ 3♣ 4♠ 5♠"
    )


@pytest.mark.parametrize(("width", "height"), [(1024, 600), (1366, 650)])
def test_eight_round_the_table_leave_the_step_buttons_clear(open_page, width, height):
    page = open_page(stdin=EIGHT, link="#step=12", viewport={"width": width, "height": height})
    lowest = max(
        box["y"] + box["height"]
        for box in (one.bounding_box() for one in page.locator(".seat").all())
    )
    assert lowest <= page.locator("#forward").bounding_box()["y"]
    assert page.evaluate(CAN_BE_HIT) and not page.evaluate(TOO_WIDE)


def test_steps_to_come_stay_covered_until_they_are_asked_for(open_page):
    page = open_page("sample", link="#hand=1&step=0&as=4", viewport=LAPTOP)
    assert "Bernardo collects" not in page.inner_text("body")
    page.click("#uncover")
    assert "Bernardo collects" in page.inner_text("#steps")


def test_the_flag_and_the_next_hand_keep_the_viewpoint(open_page):
    other_seats = SHORT_STAKE.replace("Anna, Bruno, Carla", "Carla, Anna, Bruno").replace(
        "Club", "B"
    )
    page = open_page(stdin=SHORT_STAKE + other_seats, link="#hand=1&as=Bruno")
    page.click("#finding")
    assert page.url.endswith("step=2&as=Bruno")
    page.get_by_label("Next hand").click()
    page.wait_for_url("**/*hand=2&step=0&as=Bruno")
    assert page.input_value("#viewer") == "3"


def test_a_page_in_a_file_offers_no_link_to_share(open_page):
    assert open_page("sample").locator("#share").count() == 0


def test_the_first_of_two_findings_does_not_show_the_hands_debts(open_page):
    text = "Players: A, B, C\nA bids 5 on numerus 40\nB stakes 4\nC stakes 3\nA collects"
    page = open_page(stdin=text, link="#step=2")
    assert page.locator("#words .payments").count() == 0
    page.keyboard.press("End")
    assert "for the whole hand" in page.inner_text("#words").lower()


def test_an_objections_step_asks_for_no_money(open_page):
    page = open_page(stdin=SHORT_STAKE + "Bruno objects: I staked 5\n", link="#step=99")
    assert page.locator("#words .payments").count() == 0


def test_the_gilt_edge_marks_the_cards_that_the_line_draws(open_page):
    page = open_page("sample-as-printed", link="#step=18")
    came = {one.get_attribute("aria-label") for one in page.locator(".came").all()}
    assert came == {"king of spades", "2 of hearts"}


def test_the_keys_work_while_the_slider_has_the_focus(open_page):
    page = open_page("sample-as-printed")
    page.focus("#slider")
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#position") == "1 / 30"
    page.keyboard.press("f")
    assert page.inner_text("#position") == "18 / 30"


IN_VIEW = """[...document.querySelectorAll(".seat, .pot, #text, .stepper button")].filter((one) => {
  const box = one.getBoundingClientRect();
  return Math.min(box.bottom, one.id === "text" ? box.top + 20 : Infinity) > innerHeight + 1 || box.right > innerWidth + 1;
}).map((one) => one.textContent || one.id)"""


@pytest.mark.parametrize(("width", "height"), [(740, 360), (360, 640), (320, 568)])
@pytest.mark.parametrize("step", [9, 14])
def test_eight_seats_the_pots_and_the_line_are_in_view_together(open_page, width, height, step):
    page = open_page(stdin=EIGHT, link=f"#step={step}", viewport={"width": width, "height": height})
    assert page.evaluate(IN_VIEW) == []


long_texts = st.sampled_from(
    ["W" * 99, "Wm " * 32 + "Wm", "界" * 99, "Lord Robert Dudley of Leicester and Kenilworth"]
)


@settings(max_examples=examples(3), deadline=None, suppress_health_check=list(HealthCheck))
@given(long_texts, long_texts, st.sampled_from([(320, 568), (740, 360), (1366, 650)]))
def test_no_text_of_a_users_widens_a_view(open_page, name, title, size):
    text = (
        SHORT_STAKE.replace("Anna", f"{name}a").replace("Bruno", f"{name}b").replace("Club", title)
    )
    text = text.replace("scudi", title[:20].strip()) + f"Note: {'W' * 9000}\n"
    page = open_page(
        stdin=text * 2 + text.replace(title, "Other", 1),
        viewport={"width": size[0], "height": size[1]},
    )
    for link in ("season", "evening=1", f"who={name}a", "hand=1&step=2", "hand=1&step=99"):
        page.evaluate("(link) => void (location.hash = link)", link)
        page.evaluate("new Promise((drawn) => setTimeout(drawn, 50))")
        assert (link, page.evaluate(TOO_WIDE)) == (link, False)
