"""Time and memory as the log grows: `python -m benchmarks.scale [HANDS…]`."""

import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import primero
from benchmarks.measure import PRIMERO, Cost, compile_sources, medians, run, simulate
from benchmarks.taps import tap_times
from benchmarks.waits import spread
from primero._notation.writer import step_text
from primero._study.simulator.season import simulate as deal

SIZES = (10_000, 100_000)
ONE_HAND = "Simulated 1/2026-01-06/3"
LEAGUE = "SELECT player, hands, wins, result FROM league"


def line_times(log: Path, seed: int, *options: str) -> list[float]:
    """Seconds from writing each line to reading its acknowledgement."""
    times = []
    command = [PRIMERO, "record", "--db", str(log), *options]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as recorder:
        assert recorder.stdin and recorder.stdout
        for hand in deal(6, seed=seed, players=4):
            recorder.stdin.write(primero.write([primero.Hand(hand.header)]))
            for number, step in enumerate(hand.steps, 1):
                start = time.perf_counter()
                print(step_text(step), file=recorder.stdin, flush=True)
                next(line for line in recorder.stdout if line.startswith((f"{number}. ", "{")))
                times.append(time.perf_counter() - start)
        recorder.communicate()
    return times[1:]  # The first includes starting the program.


def merge_figures(folder: Path, log: Path, hands: int) -> dict[str, str]:
    """Two scorekeepers' copies of the log, of which the other has one more evening."""
    theirs = shutil.copy(log, folder / "theirs.duckdb")
    evening = simulate(folder / "evening.primero", 40, "--seed", "7")
    evening.write_text(evening.read_text().replace("Simulated", "Theirs"))
    run([PRIMERO, "import", evening, "--db", theirs])
    cost = run([PRIMERO, "merge", theirs, "--db", log])
    return {"`merge` of a copy with 40 more hands": per_hand(cost, hands)}


def per_hand(cost: Cost, hands: int) -> str:
    return f"{cost.wall / hands * 1e6:,.0f} µs a hand, {cost.megabytes:.0f} MB"


def measure(folder: Path, hands: int) -> dict[str, str]:
    file, log = simulate(folder / "hands.primero", hands), folder / f"{hands}.duckdb"
    program = [PRIMERO, "--db", log]
    figures = {}
    for command in (
        ["import", file], ["audit", "--json"], ["verify"], ["rebuild"], ["export"],
        ["export", "--format", "jsonl"], ["export", "--format", "parquet"],
    ):  # fmt: skip
        cost = run([*program, *command])
        name = " ".join(part for part in command if isinstance(part, str))
        figures[f"`{name}`"] = per_hand(cost, hands)
        print(f"{hands:,} hands, {name}: {figures[f'`{name}`']}", file=sys.stderr)
    figures |= merge_figures(folder, log, hands)
    replay = [*program, "replay", ONE_HAND, "--json"]
    jobs = (
        replay,
        [*program, "sql", LEAGUE],
        [*program, "evening"],
        [*program, "accounts", "--money", "counters"],
    )
    one_hand, league, evening, accounts = medians([partial(run, job) for job in jobs], 5)
    past = [
        "--as-of",
        str(
            primero.open_history(log).query("SELECT max(position) AS n FROM events")[0]["n"] - 2_000
        ),
    ]
    for name, command in {
        "one hand from `states`": ["sql", f"FROM states WHERE hand = '{ONE_HAND}'"],
        "`audit` of one hand `--as-of`": ["audit", ONE_HAND, *past],
        "a league table `--as-of`, 2,000 events ago": ["sql", LEAGUE, *past],
    }.items():
        figures[name] = f"{medians([partial(run, [*program, *command])], 5)[0].wall:.2f} s"
    for seed, options in enumerate(([], ["--json"]), 2):
        times = line_times(log, seed, *options)
        figures[f"a line of `{' '.join(['record', *options])}`: median, slowest"] = (
            f"{median(times) * 1e3:.0f} ms, {max(times) * 1e3:.0f} ms"
        )
    return figures | {
        "`replay` of one hand": f"{one_hand.wall:.2f} s",
        "`evening`": f"{evening.wall:.2f} s",
        "a tap, with eight watchers: median, 95th percentile": spread(tap_times(log)),
        "`accounts`": f"{accounts.wall:.2f} s",
        "a league table by `sql`": f"{league.wall:.2f} s",
        "the log on disk": f"{log.stat().st_size / 1e6:,.0f} MB",
    }


def longest_hand(folder: Path) -> float:
    """2,000 steps by eight players, with no card named."""
    players, lines = "ABCDEFGH", list[str]()
    for turn in range(8, 2008):
        bids = turn % 7 == 1
        lines += [
            f"{players[turn % 8]} {verb}"
            for verb in (["stakes", "bids 1 on chorus 84"] if bids else ["passes", "has primero"])
        ]
    path = folder / "long.primero"
    path.write_text("\n".join([f"Players: {', '.join(players)}", *lines[:1999], "Ruling: enough"]))
    return medians([partial(run, [PRIMERO, "audit", "--json", path])], 3)[0].wall


def main(folder: Path, sizes: list[int]) -> None:
    compile_sources()
    columns = [measure(folder, hands) for hands in sizes]
    print("| work |", " | ".join(f"{hands:,} hands" for hands in sizes), "|")
    print("|---|" + "--:|" * len(sizes))
    for work in columns[0]:
        print(f"| {work} |", " | ".join(column[work] for column in columns), "|")
    print(f"\n`audit` of a hand of 2,000 steps: {longest_hand(folder):.2f} s")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch), [int(size) for size in sys.argv[1:]] or list(SIZES))
