"""Primero beside its peers, in CPU time of the whole process."""

import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import primero
from benchmarks.measure import PRIMERO, Cost, medians, run, simulate
from benchmarks.peers import write_poker

ROUNDS = 5
HANDS, POKER_HANDS, PEER_EVENTS = 20_000, 2_000, 100_000
AUDITS = {
    "all": ("every card named", 8),
    "showdown": ("showdown only", 6),
    "random": ("hidden at random", 3),
}
PEER = [sys.executable, "-m", "benchmarks.peers"]


def on_new_file(command: list[object], path: Path) -> Cost:
    for old in path.parent.glob(f"{path.name}*"):
        old.unlink()
    return run(command)


def report(work: str, rate: float, peer: str, peer_rate: float, target: float) -> None:
    ratio = rate / peer_rate
    print(f"| {work} | {rate:,.0f} | {peer} | {peer_rate:,.0f} | {ratio:.1f}× | {target}× |")


def main(folder: Path) -> None:
    poker, log, sqlite = folder / "poker.phhs", folder / "log.duckdb", folder / "peer.sqlite"
    actions = write_poker(poker, POKER_HANDS)
    files = {
        cards: simulate(folder / f"{cards}.primero", HANDS, "--cards", cards) for cards in AUDITS
    }
    steps = {
        cards: sum(len(hand.steps) for hand in primero.read(file)) for cards, file in files.items()
    }
    pokerkit, appending, importing, *audits = medians(
        [
            partial(run, [*PEER, "replay", poker]),
            partial(on_new_file, [*PEER, "append", sqlite, PEER_EVENTS], sqlite),
            partial(on_new_file, [PRIMERO, "import", files["all"], "--db", log], log),
            *(partial(run, [PRIMERO, "audit", "--json", file]) for file in files.values()),
        ],
        ROUNDS,
    )
    print("| work | steps/s | beside | its rate | ratio | target |\n|---|--:|---|--:|--:|--:|")
    for (cards, (title, target)), cost in zip(AUDITS.items(), audits, strict=True):
        report(
            f"`audit --json`, {title}",
            steps[cards] / cost.cpu,
            "PokerKit",
            actions / pokerkit.cpu,
            target,
        )
    report(
        "`import`", steps["all"] / importing.cpu, "eventsourcing", PEER_EVENTS / appending.cpu, 1.5
    )
    (sample,) = medians([partial(run, [PRIMERO, "audit", "sample"])], 3 * ROUNDS)
    print(f"\n`audit sample`: {sample.wall:.2f} s")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
