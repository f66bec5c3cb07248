"""The pytest plugin of `make mutants`. As a script, it prints the share killed in each part."""

import json
import os
from collections import Counter
from pathlib import Path

import pytest

from primero._club.session.notices import judged
from primero._game.hands.reducer import _start

# The names of a part's mutants begin with one of its packages. Only its own tests may kill them.
PARTS = {
    "The rules": (
        ("primero._game.forms", "primero._game.referee", "primero._game.cards"),
        (
            "tests/game/test_cases.py",
            "tests/game/test_referee.py",
            "tests/game/test_boundaries_*.py",
            "tests/game/test_messages.py",
            "tests/game/test_other_tables.py",
            "tests/game/test_carrying.py",
            "tests/game/test_missed_play.py",
        ),
    ),
    "The evening": (
        ("primero._books",),
        ("tests/evening/test_reckoning.py", "tests/evening/test_balances.py"),
    ),
    "Merging": (
        tuple(f"primero._club.{name}" for name in ("joining", "lineage", "pairing", "merging")),
        ("tests/history/test_joining.py", "tests/history/test_pairing.py"),
    ),
    "The session": (
        ("primero._club.session",),
        ("tests/session/test_s*.py", "tests/session/test_guidance.py"),
    ),
}
OUTCOMES = {0: "survived", 1: "killed", 3: "killed", 5: "unreached", 33: "unreached"}
OUTCOMES |= dict.fromkeys((-24, 24, 36, 152, 255), "timeout")  # By mutmut's exit codes.
CHOSEN = pytest.StashKey()


def files_for(names):
    """The test files of the parts that these mutants or patterns name, or else of every part."""
    named = [part for part in PARTS.values() if any(name.startswith(part[0]) for name in names)]
    patterns = [pattern for _, tests in named or PARTS.values() for pattern in tests]
    return sorted(path.as_posix() for pattern in patterns for path in Path().glob(pattern))


def pytest_configure(config):
    # mutmut names hundreds of cases, which pytest looks up far more slowly than their files.
    chosen = config.stash[CHOSEN] = {name for name in config.args if "::" in name}
    mutant = os.environ.get("MUTANT_UNDER_TEST", "")
    files = files_for([mutant] if "__mutmut_" in mutant else os.environ.get("ONLY", "").split())
    reached = {name.partition("::")[0] for name in chosen}
    config.args = [file for file in files if file in reached] or files


def pytest_ignore_collect(collection_path, config):
    if collection_path.is_file() and not any(collection_path.match(f) for f in config.args):
        return True
    return None


def pytest_collection_modifyitems(config, items):
    chosen = config.stash[CHOSEN]
    items[:] = [
        item
        for item in items
        if "cli" not in item.fixturenames
        and "[duckdb" not in item.name
        and (not chosen or item.nodeid in chosen)
    ]


def pytest_runtest_setup():
    # A mutant is forked from a process that ran the true code, whose result this holds.
    _start.cache_clear()
    judged.cache_clear()


def print_shares(folder):
    codes = {}
    for path in folder.rglob("*.py.meta"):
        codes |= json.loads(path.read_text(encoding="utf-8"))["exit_code_by_key"]
    for part, (packages, _) in PARTS.items():
        counts = Counter(
            OUTCOMES.get(code, "other")
            for name, code in codes.items()
            if name.startswith(packages) and code is not None
        )
        if total := counts.total():
            killed = counts["killed"] + counts["timeout"]
            print(
                f"{part}: killed {killed} of {total} mutants ({killed / total:.1%}), "
                f"{counts['timeout']} by timeout. {counts['survived']} survived, and no test "
                f"reached {counts['unreached']}."
            )


if __name__ == "__main__":
    print_shares(Path("mutants"))
