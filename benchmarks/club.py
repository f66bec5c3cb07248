"""What a club waits for, beside release 1.2: `python -m benchmarks.club [ROUNDS]`.

A club's hands are slower than the simulator's, since the seating, the dealer and the rules change.
"""

import datetime
import shutil
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Literal, TypeAlias

from msgspec.structs import replace

import primero
from benchmarks.measure import PRIMERO, compile_sources, cpu_side_by_side, release, run
from primero._game.hands import renamed
from primero_events import Call, Collect, Stake

EVENINGS, HANDS_AN_EVENING, HANDS_A_MISTAKE = 80, 25, 20
RELEASE = "97e5995"
MEMBERS = "Agnes Bess Cecily Dick Edmund Francis Giles Harry Isabel Joan Kit Lettice".split()  # noqa: SIM905
# Each gets its files ready, and gives a command.
Jobs: TypeAlias = dict[str, Callable[[], list[object]]]
RULES = ("default", "ante=1, limit=10", "friendly", "cardano", "ante=2", "italian")


def club_hands(evenings: int, cards: Literal["all", "showdown"]) -> Iterator[primero.Hand]:
    rng = Random(1)
    for week in range(evenings):
        date = datetime.date(2025, 1, 6) + datetime.timedelta(weeks=week)
        for number in range(1, HANDS_AN_EVENING + 1):
            names = rng.sample(MEMBERS, rng.randint(2, 8))
            (hand,) = primero.simulate(
                1,
                seed=rng.getrandbits(30),
                rules=rng.choice(RULES),
                cards=cards,
                players=len(names),
            )
            hand = renamed(hand, dict(zip(hand.header.players, names, strict=True)))
            header = replace(
                hand.header, game="Club", date=date, label=str(number), money="counters"
            )
            hand = replace(hand, header=header, key=None)
            yield with_a_mistake(hand, rng) if rng.randrange(HANDS_A_MISTAKE) == 0 else hand


def with_a_mistake(hand: primero.Hand, rng: Random) -> primero.Hand:
    """Makes one payment or payout a coin too large."""
    steps = list(hand.steps)
    paying = [
        (at, step) for at, step in enumerate(steps) if isinstance(step, Stake | Call | Collect)
    ]
    if paying:
        place, step = rng.choice(paying)
        steps[place] = replace(step, amount=(step.amount or 0) + 1)
    return replace(hand, steps=tuple(steps))


def copy_of(log: Path, copy: Path) -> Path:
    """Copies a log and the files beside it. A log that does not exist leaves no copy."""
    for old in copy.parent.glob(f"{copy.name}*"):
        old.unlink()
    for part in log.parent.glob(f"{log.name}*"):
        shutil.copy(part, str(copy) + part.name.removeprefix(log.name))
    return copy


def club_files(folder: Path, evenings: int) -> tuple[Path, Path]:
    """Writes a season; and an archive of three times the hands, with every card named."""
    season, archive = (folder / f"{name}-{evenings}.primero" for name in ("season", "archive"))
    season.write_text(primero.write(club_hands(evenings, "showdown")), encoding="utf-8")
    archive.write_text(primero.write(club_hands(3 * evenings, "all")), encoding="utf-8")
    return season, archive


def jobs_of(program: list[object], folder: Path, season: Path, archive: Path) -> Jobs:
    folder.mkdir()
    log, renamed_log, none, copy = (folder / f"{name}.duckdb" for name in "abcd")
    renaming = [*program, "rename", "Kit", "Christopher", "--db"]
    run([*program, "import", season, "--db", log])
    run([*renaming, copy_of(log, renamed_log)])
    events = primero.open_history(copy_of(log, copy)).verify().events
    return {
        "the season's page": lambda: [*program, "export", "--format", "html", "--db", log],
        "`verify`": lambda: [*program, "verify", "--db", log],
        "`rename`": lambda: [*renaming, copy_of(log, copy)],
        "`evening --as-of`, from before that": lambda: [
            *program,
            "evening",
            "--as-of",
            events,
            "--db",
            renamed_log,
        ],
        "`import`": lambda: [*program, "import", season, "--db", copy_of(none, copy)],
        "`audit --json` of the archive": lambda: [*program, "audit", "--json", archive],
        "`stats`": lambda: [*program, "stats", "--db", log],
        "`accounts`": lambda: [*program, "accounts", "--db", log],
        "`settle`": lambda: [*program, "settle", "--db", copy_of(log, copy)],
    }


def print_ratios(ours: Jobs, others: Jobs, headings: str, rounds: int) -> None:
    """Prints the CPU time of each job and of its counterpart, and their ratio."""
    print(f"\n| work | CPU | {headings} |", "|---|--:|--:|--:|", sep="\n")
    for work in ours:
        times = [cpu_side_by_side([ours[work](), others[work]()], (0, 1)) for _ in range(rounds)]
        own, other = map(median, zip(*times, strict=True))
        ratio = median(theirs / mine for mine, theirs in times)
        print(f"| {work} | {own:.1f} s | {other:.1f} s | {ratio:.2f} |", flush=True)


def main(folder: Path, rounds: int) -> None:
    compile_sources()
    files = club_files(folder, EVENINGS)
    jobs = jobs_of([PRIMERO], folder / "now", *files)
    released = jobs_of(release(RELEASE, folder / "release"), folder / "old", *files)
    print_ratios(jobs, released, "release 1.2 | times as fast", rounds)
    larger = jobs_of([PRIMERO], folder / "larger", *club_files(folder, 10 * EVENINGS))
    print_ratios(jobs, larger, "ten times the hands | times as long", rounds=1)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 3)
