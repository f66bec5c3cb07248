"""Times whole processes."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

PRIMERO = str(Path(sys.executable).with_name("primero"))


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def run(command: Sequence[object], output: Path | None = None) -> Cost:
    with (output or Path(os.devnull)).open("wb") as sink:
        start = time.perf_counter()
        process = subprocess.Popen([str(part) for part in command], stdout=sink)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{command} ended with status {process.returncode}")
    return Cost(
        usage.ru_utime + usage.ru_stime, time.perf_counter() - start, usage.ru_maxrss / 1024
    )


def on_new_file(command: Sequence[object], path: Path) -> Cost:
    for old in path.parent.glob(f"{path.name}*"):
        old.unlink()
    return run(command)


def medians(jobs: Sequence[Callable[[], Cost]], rounds: int) -> list[Cost]:
    """The jobs take turns, so that a slow spell of the machine falls on all of them."""
    costs = [[job() for job in jobs] for _ in range(rounds)]
    return [Cost(*map(median, zip(*own, strict=True))) for own in zip(*costs, strict=True)]


def simulate(path: Path, hands: int, *options: str) -> Path:
    run([PRIMERO, "simulate", "--hands", hands, *options], path)
    return path


def release(commit: str, folder: Path) -> list[object]:
    """The command that runs Primero as it was at this commit, on today's libraries."""
    folder.mkdir()
    archive = subprocess.run(["git", "archive", commit], capture_output=True, check=True).stdout
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    run([sys.executable, "-m", "compileall", "-q", folder])
    path = os.pathsep.join(str(folder / part) for part in ("", "events", "cli"))
    return ["env", f"PYTHONPATH={path}", PRIMERO]
