"""The shared page, in a real browser."""

import shutil

import pytest

from support.hands import FIXTURES, SHORT_STAKE

HOSTILE = "</script><img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    program = (
        shutil.which("chromium")
        or shutil.which("chromium-browser")
        or shutil.which("google-chrome")
    )
    if not program:
        pytest.skip("the page is tested in Chromium, and there is none on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=["--disable-background-networking"]
        )


@pytest.fixture
def open_page(browser, cli, tmp_path):
    trouble, contexts = [], []

    def opened(*hands, stdin="", link="", **options):
        cli("export", *hands, "-o", "page.html", stdin=stdin)
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", trouble.append)
        page.on("dialog", trouble.append)
        page.on(
            "request", lambda request: "page.html" in request.url or trouble.append(request.url)
        )
        page.goto((tmp_path / "page.html").as_uri() + link)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert trouble == []


def test_stepping_by_buttons_keys_and_links(open_page):
    page = open_page("sample", "sample-as-printed", link="#hand=1&step=10")
    assert page.inner_text("#text") == "Domenico bids 5 on numerus 29"
    page.click("#forward")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowLeft")
    assert page.url.endswith("#hand=1&step=11")
    assert page.locator("#chart polygon").count() == 4
    assert page.get_by_label("queen of clubs").count() == 1
    page.keyboard.press("End")
    assert "Bernardo takes the pot" in page.inner_text("#comment")
    page.keyboard.press("f")
    assert (page.inner_text("#title"), page.inner_text("#position")) == (
        "Sample/as printed",
        "18 / 30",
    )
    assert "card-not-held" in page.inner_text("#flags")
    page.get_by_role("link", name="Alberto bids 10").press("Enter")
    page.get_by_text("an open bid").wait_for()


def test_autoplay_and_reaching_the_buttons_by_tab(open_page):
    page = open_page("sample")
    for _ in range(5):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.get_by_text("2 / 31").wait_for()
    assert page.inner_text("#play") == "Pause"


def test_names_and_notes_stay_text_and_debts_are_shown(open_page):
    text = (
        SHORT_STAKE.replace("Bruno", HOSTILE).replace("Club", "/*DATA*/</title><b>")
        + f"Note: <!--{HOSTILE}\n"
    )
    page = open_page("-", stdin=text, link="#step=99")
    assert page.inner_text("#text") == f"Note: <!--{HOSTILE}"
    assert page.inner_text("#payments") == f"{HOSTILE} pays Anna 1 scudi."
    assert page.title().startswith("/*DATA*/</title><b>")
    assert page.locator("img, b").count() == 0


def test_it_fits_a_phone_in_light_and_dark(open_page):
    backgrounds = set()
    for scheme in ("light", "dark"):
        page = open_page(
            FIXTURES / "cases/audit.primero", link="#hand=99&step=9", color_scheme=scheme,
            viewport={"width": 360, "height": 740},
        )  # fmt: skip
        assert page.locator(".seat").count() == 8
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2
