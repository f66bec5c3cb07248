"""Primero beside its peers and its first release, and the waits that people notice."""

import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import primero
from benchmarks.measure import PRIMERO, medians, on_new_file, release, run
from benchmarks.peers import write_poker
from benchmarks.waits import print_waits

FIRST_RELEASE = "b0b149d"
ROUNDS = 5
HANDS, POKER_HANDS, PEER_EVENTS = 20_000, 2_000, 100_000
AUDITS = {
    "all": ("every card named", 8),
    "showdown": ("showdown only", 6),
    "random": ("hidden at random", 3),
}
PEER = [sys.executable, "-m", "benchmarks.peers"]


def main(folder: Path, rounds: int) -> None:
    poker, log, sqlite = folder / "poker.phhs", folder / "log.duckdb", folder / "peer.sqlite"
    actions, first = write_poker(poker, POKER_HANDS), release(FIRST_RELEASE, folder / "first")
    files = {cards: folder / f"{cards}.primero" for cards in AUDITS}
    jobs = {
        "PokerKit": partial(run, [*PEER, "replay", poker]),
        "eventsourcing": partial(on_new_file, [*PEER, "append", sqlite, PEER_EVENTS], sqlite),
    }
    for cards, file in files.items():
        run([*first, "simulate", "--hands", HANDS, "--cards", cards], file)  # Both can read these.
        for name, program in (("now", [PRIMERO]), ("first", first)):
            jobs[f"{cards} {name}"] = partial(run, [*program, "audit", "--json", file])
    for name, program in (("now", [PRIMERO]), ("first", first)):
        jobs[f"import {name}"] = partial(
            on_new_file, [*program, "import", files["all"], "--db", log], log
        )
    costs = dict(zip(jobs, medians(list(jobs.values()), rounds), strict=True))
    peer_steps = {"PokerKit": actions, "eventsourcing": PEER_EVENTS}

    def report(work: str, job: str, file: Path, peer: str, target: str, by: str = "cpu") -> None:
        now, at_first, peers = (
            getattr(costs[one], by) for one in (f"{job} now", f"{job} first", peer)
        )
        rate = sum(len(hand.steps) for hand in primero.read(file)) / now
        ratio = rate / (peer_steps[peer] / peers)
        time_taken = now / at_first
        print(f"| {work} | {rate:,.0f} | {peer} | {ratio:.2f}× | {target} | {time_taken:.0%} |")

    print(f"| work | steps/s | beside | ratio | target | time, of {FIRST_RELEASE}'s |")
    print("|---|--:|---|--:|--:|--:|")
    for cards, (title, target) in AUDITS.items():
        report(f"`audit --json`, {title}", cards, files[cards], "PokerKit", f"{target}×")
    report("`import`, by the clock", "import", files["all"], "eventsourcing", "1.5×", by="wall")
    report("`import`, in CPU time", "import", files["all"], "eventsourcing", "")
    samples = [partial(run, [*program, "audit", "sample"]) for program in ([PRIMERO], first)]
    sample, at_first = medians(samples, 3 * rounds)
    print(f"\n`audit sample`: {sample.wall:.2f} s, and {at_first.wall:.2f} s at {FIRST_RELEASE}")
    print_waits(folder, rounds)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else ROUNDS)
