"""Primero beside its peers and its first release, and the waits that people notice."""

import sys
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import primero
from benchmarks.measure import (
    PRIMERO,
    compile_sources,
    cpu_side_by_side,
    medians,
    on_new_file,
    release,
    run,
)
from benchmarks.mixed import mixed_archive
from benchmarks.peers import write_poker
from benchmarks.waits import print_waits

FIRST_RELEASE = "b0b149d"
ROUNDS = 5
HANDS, MIXED_HANDS, POKER_HANDS, PEER_EVENTS = 20_000, 6_000, 2_000, 100_000
AUDITS = {
    "all": ("every card named", "8×"),
    "showdown": ("showdown only", "6×"),
    "random": ("hidden at random", "3.5×"),
    "mixed": ("a mixed archive", ""),
}
PEER = [sys.executable, "-m", "benchmarks.peers"]


@cache
def steps_in(file: Path) -> int:
    return sum(len(hand.steps) for hand in primero.read(file))


def print_row(
    work: str,
    steps: int,
    peer: str,
    peer_steps: int,
    target: str,
    rounds: Sequence[Sequence[float]],
) -> None:
    """Each round has the seconds that today's code, the first release and the peer took."""
    rate = median(steps / now for now, _, _ in rounds)
    ratios = [(steps / now) / (peer_steps / peers) for now, _, peers in rounds]
    times = [now / at_first for now, at_first, _ in rounds]
    print(
        f"| {work} | {rate:,.0f} | {peer} "
        f"| {median(ratios):.2f}× ({min(ratios):.2f}–{max(ratios):.2f}) | {target} "
        f"| {median(times):.0%} ({min(times):.0%}–{max(times):.0%}) |",
        flush=True,
    )


def print_audits(folder: Path, programs: list[list[object]], rounds: int) -> None:
    poker = folder / "poker.phhs"
    actions = write_poker(poker, POKER_HANDS)
    for cards, (title, target) in AUDITS.items():
        file = folder / f"{cards}.primero"
        jobs = [[*program, "audit", "--json", file] for program in programs]
        times = [cpu_side_by_side([*jobs, [*PEER, "replay", poker]]) for _ in range(rounds)]
        print_row(f"`audit --json`, {title}", steps_in(file), "PokerKit", actions, target, times)


def print_imports(folder: Path, programs: list[list[object]], rounds: int) -> None:
    """Each runs whole, since one that was paused would not have to wait for the disk."""
    store = folder / "store.db"
    for shape in ("all", "mixed"):
        file = folder / f"{shape}.primero"
        jobs = [[*program, "import", file, "--db", store] for program in programs]
        jobs.append([*PEER, "append", store, PEER_EVENTS])
        times = [[on_new_file(job, store).cpu for job in jobs] for _ in range(rounds)]
        work = f"`import`, {AUDITS[shape][0]}"
        print_row(work, steps_in(file), "eventsourcing", PEER_EVENTS, "", times)


def main(folder: Path, rounds: int) -> None:
    compile_sources()
    first = release(FIRST_RELEASE, folder / "first")
    programs: list[list[object]] = [[PRIMERO], first]
    (folder / "mixed.primero").write_text(mixed_archive(MIXED_HANDS), encoding="utf-8")
    for cards in ("all", "showdown", "random"):  # Both can read what the first release writes.
        run([*first, "simulate", "--hands", HANDS, "--cards", cards], folder / f"{cards}.primero")
    print(f"| work | steps/s | beside | ratio | target | time, of {FIRST_RELEASE}'s |")
    print("|---|--:|---|--:|--:|--:|")
    print_audits(folder, programs, rounds)
    print_imports(folder, programs, rounds)
    samples = [partial(run, [*program, "audit", "sample"]) for program in programs]
    sample, at_first = medians(samples, 3 * rounds)
    print(f"\n`audit sample`: {sample.wall:.2f} s, and {at_first.wall:.2f} s at {FIRST_RELEASE}")
    print_waits(folder, rounds)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else ROUNDS)
