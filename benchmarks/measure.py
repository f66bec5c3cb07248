"""Times whole processes."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import NamedTuple

PRIMERO = str(Path(sys.executable).with_name("primero"))
_PACKAGES = ("primero", "events", "cli")
_SECONDS_A_TURN = 0.1


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def run(
    command: Sequence[object], output: Path | None = None, statuses: Sequence[int] = (0,)
) -> Cost:
    with (output or Path(os.devnull)).open("wb") as sink:
        start = time.perf_counter()
        process = subprocess.Popen([str(part) for part in command], stdout=sink)
        _, status, usage = os.wait4(process.pid, 0)
    _check_ending(process, status, statuses)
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


def cpu_side_by_side(
    commands: Sequence[Sequence[object]], statuses: Sequence[int] = (0,)
) -> list[float]:
    """CPU seconds of each. They take short turns, so the machine's drift falls on all alike."""
    seconds: dict[subprocess.Popen[bytes], float] = {}
    with ExitStack() as stack:
        processes = [_paused(command, stack) for command in commands]
        while running := [process for process in processes if process not in seconds]:
            for process in running:
                os.kill(process.pid, signal.SIGCONT)
                time.sleep(_SECONDS_A_TURN)
                os.kill(process.pid, signal.SIGSTOP)
                ended, status, usage = os.wait4(process.pid, os.WNOHANG)
                if ended:
                    _check_ending(process, status, statuses)
                    seconds[process] = usage.ru_utime + usage.ru_stime
    return [seconds[process] for process in processes]


def _paused(command: Sequence[object], stack: ExitStack) -> subprocess.Popen[bytes]:
    process = subprocess.Popen([str(part) for part in command], stdout=subprocess.DEVNULL)
    stack.callback(process.kill)
    os.kill(process.pid, signal.SIGSTOP)
    return process


def _check_ending(process: subprocess.Popen[bytes], status: int, statuses: Sequence[int]) -> None:
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in statuses:
        raise SystemExit(f"{process.args!r} ended with status {process.returncode}")


def compile_sources(root: Path = Path(__file__).parents[1]) -> None:
    """As an install does. Or each start may have to compile the files that have changed."""
    run([sys.executable, "-m", "compileall", "-q", *(root / package for package in _PACKAGES)])


def simulate(path: Path, hands: int, *options: str) -> Path:
    run([PRIMERO, "simulate", "--hands", hands, *options], path)
    return path


def release(commit: str, folder: Path) -> list[object]:
    """The command that runs Primero as it was at this commit, on today's libraries."""
    folder.mkdir()
    archive = subprocess.run(["git", "archive", commit], capture_output=True, check=True).stdout
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    compile_sources(folder)
    path = os.pathsep.join(str(folder / part) for part in ("", "events", "cli"))
    return ["env", f"PYTHONPATH={path}", PRIMERO]
