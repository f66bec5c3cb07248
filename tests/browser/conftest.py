import shutil

import pytest

from support.browsers import NOTE_ERRORS, PHONE
from support.driving import in_chromium, webkit
from support.serving import Server


@pytest.fixture(scope="session")
def browser():
    program = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if not program:
        pytest.skip("there is no Chromium on the PATH")
    from playwright.sync_api import sync_playwright

    # Under a mapped name a page is no secure context, as on a phone that comes over plain HTTP.
    flags = ["--disable-background-networking", "--host-resolver-rules=MAP table.test 127.0.0.1"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def new_page(browser):
    trouble, contexts = [], []

    def opened(**options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", trouble.append)
        page.on("dialog", trouble.append)
        page.on(
            "console", lambda said: "Content Security" in said.text and trouble.append(said.text)
        )
        return page

    yield opened
    for context in contexts:
        context.close()
    assert trouble == []


@pytest.fixture(params=["chromium", "webkit"])
def reader(request, tmp_path):
    if request.param == "chromium":
        yield in_chromium(request.getfixturevalue("new_page")(viewport=PHONE, has_touch=True))
    else:
        with webkit(tmp_path) as opened:
            yield opened


@pytest.fixture
def server():
    with Server() as running:
        yield running


@pytest.fixture
def scorer(reader, server):
    reader.go(server.links["scorer"])
    reader.until(NOTE_ERRORS)
    return reader
