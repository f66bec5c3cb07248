"""Runs Primero from this folder, and first installs what it needs into `.venv` here.

    python3 run.py demo     # or any other command of primero
    python3 run.py test     # the tests

On Windows, type `py` for `python3`.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / os.environ.get("VENV", ".venv")
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
NO_PIP = (
    "This Python has no pip, which fetches what Primero needs. On Debian or Ubuntu, type "
    "`sudo apt install python3-venv`, and then try again."
)


def succeeds(*command: object, quietly: bool = False) -> bool:
    return subprocess.run(list(map(str, command)), capture_output=quietly).returncode == 0


def installer() -> tuple[object, ...]:
    """Makes the environment, and finds a pip for it. Debian's Python may have none to put in."""
    if not PYTHON.exists() and not succeeds(sys.executable, "-m", "venv", "--without-pip", VENV):
        sys.exit(f"Could not make the folder {VENV}.")
    if succeeds(PYTHON, "-m", "pip", "-V", quietly=True) or succeeds(
        PYTHON, "-m", "ensurepip", quietly=True
    ):
        return PYTHON, "-m", "pip"
    if succeeds(sys.executable, "-m", "pip", "-V", quietly=True):
        return sys.executable, "-m", "pip", "--python", PYTHON
    sys.exit(NO_PIP)


def install(part: str) -> None:
    """Installs the product, or one of its extras, unless that was done since the last change."""
    stamp = VENV / f".has-{part}"
    if stamp.exists() and stamp.stat().st_mtime >= (ROOT / "pyproject.toml").stat().st_mtime:
        return
    print(f"Setting up in {VENV}. This takes a minute, the first time only.", file=sys.stderr)
    wanted = ROOT if part == "product" else f"{ROOT}[{part}]"
    if not succeeds(
        *installer(), "install", "--quiet", "--disable-pip-version-check", "--editable", wanted
    ):
        sys.exit("The set-up failed. It needs the internet; the lines above may say more.")
    stamp.touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (an older Python may run this file)
        sys.exit("Primero needs Python 3.11 or later.")
    if arguments[:1] == ["install"]:
        install(arguments[1] if arguments[1:] else "product")
        return 0
    if arguments[:1] == ["test"]:
        install("test")
        options = ["-n", "auto", "--maxprocesses", "4", "--dist", "worksteal", *arguments[1:]]
        return subprocess.call([PYTHON, "-m", "pytest", *options], cwd=ROOT)
    install("product")
    running = subprocess.Popen([PYTHON, "-m", "primero_cli", *arguments])
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for Primero, which stops tidily.
    return running.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
