"""The app for a phone in Chromium, beside release 1.2: `python -m benchmarks.pocket [ROUNDS]`.

Each app has a club's 2,000 hands stored. A start is timed in a newly opened browser, until the
first screen is drawn and Python has answered one more request, as it would a tap.
"""

import shutil
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import BrowserType, Page, sync_playwright

import primero
from benchmarks.club import EVENINGS, RELEASE, club_hands
from benchmarks.measure import release, run
from benchmarks.taps import taps

APP = Path("dist/pocket")
_IDLE = 0.03  # A browser that takes fewer seconds of CPU in one second has finished its own start.
# Playwright's own way to wait would add its CPU to the page's.
_READY = """async () => {
  const firstButton = /Keep score|Begin today|Begin an evening|Undo/;
  while (!firstButton.test(document.body.innerText))
    await new Promise((resolve) => setTimeout(resolve, 50));
  await (await import("./assets/api.js")).ask("live");
}"""
_TAKE_IN = "async (text) => (await import('./assets/api.js')).ask('import', {}, new Blob([text]))"
_TAP = """async (tap) => {
  const { ask } = await import("./assets/api.js");
  const { version } = await ask("live");
  const start = performance.now();
  const { error } = await ask("tap", {}, { id: `${Math.random()}`, version, ...tap });
  if (error) throw new Error(error);
  return performance.now() - start;
}"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


class Phone:
    """One build of the app, with its own host and its own browser profile."""

    def __init__(self, chromium: BrowserType, app: Path, profile: Path) -> None:
        self._chromium, self._profile = chromium, profile
        self._host = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=str(app)))
        threading.Thread(target=self._host.serve_forever, daemon=True).start()
        self.megabytes = sum(file.stat().st_size for file in app.rglob("*.*")) / 1e6

    @contextmanager
    def started(self) -> Iterator[tuple[Page, float]]:
        """Opens the app, and gives its page and the seconds of CPU that it took to be ready."""
        with self._chromium.launch_persistent_context(
            self._profile,
            executable_path=shutil.which("chromium"),
            args=["--disable-background-networking"],
        ) as context:
            page = context.pages[0]
            before = _cpu_seconds_once_idle(page)
            page.goto(f"http://localhost:{self._host.server_port}/")
            page.evaluate(_READY)
            yield page, _cpu_seconds(page) - before

    def start(self) -> float:
        with self.started() as (_, cpu):
            return cpu

    def first_start(self, backup: str) -> float:
        """Times the start that fetches the app, and then takes in the backup."""
        with self.started() as (page, cpu):
            page.evaluate(_TAKE_IN, backup)
            return cpu

    def tap_times(self) -> list[float]:
        """Begins an evening and leaves it on the table. Gives each tap's milliseconds."""
        with self.started() as (page, _):
            return [page.evaluate(_TAP, tap) for tap in taps()]


def _cpu_seconds(page: Page) -> float:
    assert page.context.browser
    processes = page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    return float(sum(process["cpuTime"] for process in processes["processInfo"]))


def _cpu_seconds_once_idle(page: Page) -> float:
    before, now = 0.0, _cpu_seconds(page)
    while now - before > _IDLE:
        time.sleep(1)
        before, now = now, _cpu_seconds(page)
    return now


def _released_app_and_backup(folder: Path) -> tuple[Path, str]:
    """Builds release 1.2's app, and has that release write the backup, so that both can read it."""
    hands, log, backup = (folder / name for name in ("club.primero", "log.duckdb", "club.jsonl"))
    hands.write_text(primero.write(club_hands(EVENINGS, "showdown")), encoding="utf-8")
    *environment, program = release(RELEASE, folder / "release")
    run([*environment, program, "import", hands, "--db", log])
    run([*environment, program, "export", "--db", log, "-o", backup])
    app = folder / "released app"
    run([*environment, sys.executable, "-P", "-m", "primero_cli._pocket.build", app])
    return app, backup.read_text(encoding="utf-8")


def _later_starts(phones: Sequence[Phone], rounds: int) -> list[float]:
    """Gives each phone's median. They take turns, so that a slow spell falls on all of them."""
    seconds = [[phone.start() for phone in phones] for _ in range(rounds)]
    return [median(own) for own in zip(*seconds, strict=True)]


def _print_row(work: str, figures: Sequence[float], unit: str) -> None:
    now, then = figures
    print(f"| {work} | {now:.1f} {unit} | {then:.1f} {unit} | {now / then - 1:+.0%} |", flush=True)


def main(folder: Path, rounds: int) -> None:
    released, backup = _released_app_and_backup(folder)
    with sync_playwright() as playwright:
        phones = [
            Phone(playwright.chromium, APP, folder / "profile"),
            Phone(playwright.chromium, released, folder / "released profile"),
        ]
        print("| work | now | release 1.2 | change |", "|---|--:|--:|--:|", sep="\n")
        _print_row("the download", [phone.megabytes for phone in phones], "MB")
        _print_row("the first start", [phone.first_start(backup) for phone in phones], "s of CPU")
        _print_row("a later start, between evenings", _later_starts(phones, rounds), "s of CPU")
        times = [phone.tap_times() for phone in phones]
        _print_row("a later start, at the table", _later_starts(phones, rounds), "s of CPU")
        _print_row("the median tap", [median(own) for own in times], "ms")
        _print_row("the slowest tap", [max(own) for own in times], "ms")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 7)
