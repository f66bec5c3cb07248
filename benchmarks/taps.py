"""How long `primero serve` takes to answer a tap, while eight phones watch."""

import json
import subprocess
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from benchmarks.measure import PRIMERO
from primero._notation import step_text
from primero._study.simulator import simulate

WATCHERS, HANDS = 8, 8
_open = build_opener(ProxyHandler({})).open


def _watch(link: str) -> None:
    with suppress(OSError, HTTPException), _open(f"{link}api/live") as stream:
        for _ in stream:
            pass


def _version(link: str) -> str:
    with _open(f"{link}api/live") as stream:
        first = next(line for line in stream if line.startswith(b"data: {"))
    return str(json.loads(first.removeprefix(b"data: "))["version"])


def taps() -> Iterator[Mapping[str, object]]:
    for number, hand in enumerate(simulate(HANDS, 4, cards="showdown", players=5)):
        if not number:
            yield {
                "begin": {
                    "game": "Taps",
                    "players": ", ".join(hand.header.players),
                    "buy_in": "500",
                }
            }
        yield {"line": f"Players: {', '.join(hand.header.players)}"}
        yield {"line": f"Dealer: {hand.dealer}"}
        yield from ({"line": step_text(step)} for step in hand.steps)


def tap_times(log: Path) -> list[float]:
    """Seconds from sending each tap to having its answer, at five taps a second."""
    command, times = [PRIMERO, "serve", "--port", "0", "--json", "--db", str(log)], []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            links = json.loads(server.stdout.readline())
            for _ in range(WATCHERS):
                threading.Thread(target=_watch, args=(links["watcher"],), daemon=True).start()
            version = _version(links["scorer"])
            for number, tap in enumerate(taps()):
                body = json.dumps({"id": str(number), "version": version, **tap}).encode()
                start = time.perf_counter()
                with _open(Request(f"{links['scorer']}api/tap", body)) as answer:
                    version = json.load(answer)["screen"]["version"]
                times.append(time.perf_counter() - start)
                time.sleep(0.2)
        finally:
            server.terminate()
    return times
