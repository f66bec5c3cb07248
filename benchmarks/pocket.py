"""The app for a phone in Chromium, with 2,000 hands stored: `python -m benchmarks.pocket`."""

import re
import shutil
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import BrowserContext, sync_playwright

import primero
from benchmarks.measure import PRIMERO, run
from benchmarks.taps import taps

APP, HANDS = Path("dist/pocket"), 2_000
_TAKE_IN = "async (text) => (await import('./assets/api.js')).ask('import', {}, new Blob([text]))"
_TAP = """async (tap) => {
  const { ask } = await import("./assets/api.js");
  const { version } = await ask("live");
  const start = performance.now();
  await ask("tap", {}, { id: `${Math.random()}`, version, ...tap });
  return performance.now() - start;
}"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def _backup(folder: Path) -> str:
    log = folder / "log.duckdb"
    primero.open_history(log).add(primero.simulate(HANDS, cards="showdown"))
    run([PRIMERO, "export", "--db", log, "-o", folder / "backup.jsonl"])
    return (folder / "backup.jsonl").read_text(encoding="utf-8")


def _cpu_seconds(context: BrowserContext) -> float:
    assert context.browser
    processes = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    return float(sum(one["cpuTime"] for one in processes["processInfo"]))


def main(folder: Path) -> None:
    host = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=str(APP)))
    threading.Thread(target=host.serve_forever, daemon=True).start()
    print(f"To download: {sum(one.stat().st_size for one in APP.rglob('*.*')) / 1e6:.1f} MB")
    with sync_playwright() as playwright:
        for start in ("first", "second"):
            context = playwright.chromium.launch_persistent_context(
                folder / "profile",
                executable_path=shutil.which("chromium"),
                args=["--disable-background-networking"],
            )
            page = context.pages[0]
            time.sleep(3)  # For the browser's own start to be over.
            before, clock = _cpu_seconds(context), time.perf_counter()
            page.goto(f"http://localhost:{host.server_port}/")
            page.get_by_text(re.compile("Keep score|Begin today")).wait_for()
            cpu, clock = _cpu_seconds(context) - before, time.perf_counter() - clock
            print(f"The {start} start: {cpu:.1f} s of CPU, {clock:.1f} s by the clock")
            if start == "first":
                page.evaluate(_TAKE_IN, _backup(folder))
            else:
                times = [page.evaluate(_TAP, tap) for tap in taps()]
                print(f"A tap: median {median(times):.0f} ms, slowest {max(times):.0f} ms")
            context.close()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
