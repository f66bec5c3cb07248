"""What people wait for, by the clock: `python -m benchmarks.waits`."""

import gc
import time
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from string import ascii_uppercase
from tempfile import TemporaryDirectory
from unittest.mock import patch

from msgspec.structs import replace

import primero
from benchmarks.measure import PRIMERO, Cost, compile_sources, medians, on_new_file, run, simulate
from primero._study import Replay
from primero_events import Note

EVENING, SEASON, CHANGED, MEMBERS = 40, 2_000, 500, 20
REVIEWED = 10


def step_times(evening: Path) -> list[float]:
    """Seconds to work out each step of a replay, with its odds."""
    gc.set_threshold(2_000_000)  # As the command does.
    times = []
    for hand in primero.read(evening):
        replay = Replay(hand)
        for step in range(1, len(hand.steps) + 1):
            start = time.perf_counter()
            replay.frame(step)
            times.append(time.perf_counter() - start)
    return times


def a_large_clubs_season(path: Path) -> Path:
    with patch(
        "primero._study.simulator.season._CLUB",
        [f"Member{letter}" for letter in ascii_uppercase[:MEMBERS]],
    ):
        hands = primero.simulate(SEASON, cards="showdown", purses=True)
        path.write_text(primero.write(hands), encoding="utf-8")
    return path


def amending(original: Path, changed: Path, log: Path) -> Cost:
    on_new_file([PRIMERO, "import", original, "--db", log], log)
    return run([PRIMERO, "import", "--amend", changed, "--db", log])


def print_waits(folder: Path, rounds: int) -> None:
    evening = simulate(folder / "evening.primero", EVENING, "--cards", "showdown")
    reviewed = simulate(folder / "reviewed.primero", REVIEWED)  # With every card named.
    season = a_large_clubs_season(folder / "season.primero")
    original, changed = simulate(folder / "original.primero", CHANGED), folder / "changed.primero"
    noted = (replace(one, steps=(*one.steps, Note("checked"))) for one in primero.read(original))
    changed.write_text(primero.write(noted), encoding="utf-8")
    with_purses = simulate(folder / "purses.primero", CHANGED, "--purses")
    log, page = folder / "waits.duckdb", [PRIMERO, "export", "--format", "html"]
    jobs = {
        "`review sample`": partial(run, [PRIMERO, "review", "sample"]),
        f"`review` of {REVIEWED} hands": partial(run, [PRIMERO, "review", reviewed]),
        "the page of one hand": partial(run, [*page, "sample"]),
        f"the page of {EVENING} hands": partial(run, [*page, evening]),
        f"the page of {SEASON:,} hands with purses, by {MEMBERS} players": partial(
            run, [*page, season]
        ),
        f"`import` of {CHANGED} hands": partial(
            on_new_file, [PRIMERO, "import", original, "--db", log], log
        ),
        "`import --amend` of the same, all changed": partial(amending, original, changed, log),
        f"`import` of {CHANGED} hands with purses": partial(
            on_new_file, [PRIMERO, "import", with_purses, "--db", log], log
        ),
    }
    print("\n| work | wait |\n|---|--:|")
    for work, cost in zip(jobs, medians(list(jobs.values()), rounds), strict=True):
        print(f"| {work} | {cost.wall:.2f} s |")
    for pack in (40, 52):
        hands = simulate(
            folder / "pack.primero", EVENING, "--cards", "showdown", "--rules", f"pack={pack}"
        )
        times = step_times(hands)
        print(
            f"| a step's odds, pack={pack}: median, 95th percentile, slowest | "
            f"{spread(times)}, {max(times) * 1e3:.0f} ms |"
        )


def spread(times: list[float]) -> str:
    return f"{median(times) * 1e3:.1f} ms, {quantiles(times, n=20)[-1] * 1e3:.0f} ms"


if __name__ == "__main__":
    compile_sources()
    with TemporaryDirectory() as scratch:
        print_waits(Path(scratch), rounds=3)
