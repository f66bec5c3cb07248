"""What a club waits for, beside release 1.2: `python -m benchmarks.club [ROUNDS]`.

A club's hands are slower than the simulator's, since the seating, the dealer and the rules change.
"""

import datetime
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Literal

from msgspec.structs import replace

import primero
from benchmarks.measure import PRIMERO, Cost, compile_sources, medians, on_new_file, release, run
from primero._game.hands import renamed
from primero_events import Call, Collect, Stake

EVENINGS, HANDS_AN_EVENING, HANDS_A_MISTAKE = 80, 25, 20
RELEASE = "97e5995"
MEMBERS = "Agnes Bess Cecily Dick Edmund Francis Giles Harry Isabel Joan Kit Lettice".split()  # noqa: SIM905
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


def on_a_copy(command: Sequence[object], log: Path, copy: Path) -> Cost:
    for old in copy.parent.glob(f"{copy.name}*"):
        old.unlink()
    for part in log.parent.glob(f"{log.name}*"):
        shutil.copy(part, str(copy) + part.name.removeprefix(log.name))
    return run([*command, "--db", copy])


def jobs_of(
    program: list[object], folder: Path, club: Path, archive: Path
) -> dict[str, Callable[[], Cost]]:
    folder.mkdir()
    log, new, copy = (folder / f"{name}.duckdb" for name in ("club", "new", "renamed"))
    run([*program, "import", club, "--db", log])
    events = primero.open_history(shutil.copy(log, new)).verify().events
    return {
        "the season's page": partial(run, [*program, "export", "--format", "html", "--db", log]),
        "`verify`": partial(run, [*program, "verify", "--db", log]),
        "`rename`": partial(on_a_copy, [*program, "rename", "Kit", "Christopher"], log, copy),
        "`evening --as-of`, from before that": partial(
            run, [*program, "evening", "--as-of", events, "--db", copy]
        ),
        "`import`": partial(on_new_file, [*program, "import", club, "--db", new], new),
        "`audit --json` of three times the hands, every card named": partial(
            run, [*program, "audit", "--json", archive], statuses=(0, 1)
        ),
    }


def print_waits(folder: Path, rounds: int) -> None:
    club, archive = folder / "club.primero", folder / "archive.primero"
    club.write_text(primero.write(club_hands(EVENINGS, "showdown")), encoding="utf-8")
    archive.write_text(primero.write(club_hands(3 * EVENINGS, "all")), encoding="utf-8")
    old = jobs_of(release(RELEASE, folder / "release"), folder / "old", club, archive)
    new = jobs_of([PRIMERO], folder / "now", club, archive)
    costs = medians([jobs[work] for work in new for jobs in (old, new)], rounds)
    print("| work | CPU | release 1.2 | times as fast |", "|---|--:|--:|--:|", sep="\n")
    for work, then, now in zip(new, costs[::2], costs[1::2], strict=True):
        print(f"| {work} | {now.cpu:.1f} s | {then.cpu:.1f} s | {then.cpu / now.cpu:.2f} |")


if __name__ == "__main__":
    compile_sources()
    with TemporaryDirectory() as scratch:
        print_waits(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 3)
