"""One way to tap through a page, in Chromium by Playwright and in WebKit by Selenium."""

import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from support.browsers import FLAWS

_PATIENCE = float(os.environ.get("PRIMERO_BROWSER_WAIT", "120"))
_FIND = """(wanted) => {
  const words = (one) => [one.type === "radio" && one.nextSibling.textContent, one.getAttribute("aria-label"), one.querySelector("[aria-label]")?.getAttribute("aria-label"), one.textContent.trim(), (one.querySelector(".row > span > span") ?? one.querySelector(":scope > :is(span, strong)"))?.textContent];
  const usable = (one) => one.getClientRects().length && !one.matches(":disabled") && !one.closest("[aria-busy], details:not([open]) > :not(summary)");
  const fits = (text) => (wanted.endsWith("*") ? text?.startsWith?.(wanted.slice(0, -1)) : text === wanted);
  const found = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button, a, summary, input[type=radio]")].find((one) => usable(one) && words(one).some(fits));
  if (!found) return null;
  found.scrollIntoView({ block: "center" });
  const box = found.getClientRects()[0];
  const hit = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  return found.contains(hit) ? (found.click(), true) : null;
}"""
_FILL = """([name, value]) => {
  const found = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("input, select, textarea")].find((one) => one.name === name || one.getAttribute("aria-label") === name);
  if (!found || found.matches(":disabled") || found.closest("[aria-busy]")) return null;
  if (found.type === "file") {
    const files = new DataTransfer();
    files.items.add(new File([value], "upload.txt"));
    found.files = files.files;
  } else found.value = value;
  for (const kind of ["input", "change"]) found.dispatchEvent(new Event(kind, { bubbles: true }));
  return true;
}"""


class Reader:
    """Someone at a page. A tap lands only on a control that a finger could reach."""

    def __init__(self, run, go):
        self.run, self.go = run, go

    def until(self, script, argument=None, seconds=_PATIENCE):
        deadline = time.monotonic() + seconds
        while not (found := self._unless_reloading(script, argument)):
            assert time.monotonic() < deadline, f"{argument!r} never came to:\n{self.text()}"
            time.sleep(0.05)
        return found

    def _unless_reloading(self, script, argument):
        try:
            return self.run(script, argument)
        except Exception as error:  # Each driver has its own class for this.
            if not re.search("navigation|unload|no such frame", str(error), re.IGNORECASE):
                raise
            return None

    def text(self, selector="body"):
        return self.run("(one) => document.querySelector(one)?.innerText ?? ''", selector)

    def tap(self, *labels):
        """A label that ends in * is only the beginning."""
        for label in labels:
            self.until(_FIND, label)

    def fill(self, **values):
        for name, value in values.items():
            self.until(_FILL, [name, value])

    def sees(self, words):
        self.until(
            "(words) => [document.body, ...document.querySelectorAll('dialog[open]')].some((one) => one.innerText.includes(words))",
            words,
        )

    def flaws(self):
        """Waits for the view, and lists what is wrong with it."""
        self.until(
            "() => !document.querySelector('[aria-busy]') && document.querySelector('#view > div')"
        )
        return self.run(FLAWS, None)

    def visit(self, address):
        self.run(
            "(hash) => { location.hash = hash; dispatchEvent(new Event('hashchange')); }", address
        )

    def reload(self, words):
        self.run(
            "() => { document.body.style.visibility = 'hidden'; setTimeout(() => location.reload()); }",
            None,
        )
        self.sees(words)

    def begin(self, players, money="Counters", **fields):
        """Fills in the form, from the first screen or from the form itself."""
        if self.run("() => location.hash", None) != "#begin":
            self.tap("Keep score")
        self.fill(players=players, **fields)
        self.tap(money, "Begin")
        self.sees(" deals.")


def in_chromium(page):
    return Reader(page.evaluate, page.goto)


@contextmanager
def webkit(home):
    """Starts Safari's engine on a screen of its own, with its storage under `home`."""
    driver = shutil.which("WebKitWebDriver")
    programs = list(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    if not (driver and programs and shutil.which("Xvfb")):
        pytest.skip("there is no WebKitWebDriver, or no Xvfb, on the PATH")
    from selenium import webdriver
    from selenium.webdriver.webkitgtk.options import Options
    from selenium.webdriver.webkitgtk.service import Service

    screen = subprocess.Popen(
        ["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    )
    options = Options()
    options.binary_location = str(programs[0])
    options.add_argument("--automation")
    environment = os.environ | {
        "DISPLAY": f":{screen.stdout.readline().strip()}",
        "HOME": str(home),
    }
    try:
        with webdriver.WebKitGTK(
            options=options, service=Service(driver, env=environment)
        ) as browser:
            browser.set_window_size(500, 760)
            reader = Reader(
                lambda script, argument=None: browser.execute_script(
                    f"return ({script})(arguments[0])", argument
                ),
                browser.get,
            )
            reader.browser = browser
            yield reader
    finally:
        screen.terminate()
        screen.communicate()
