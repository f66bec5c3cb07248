"""The pytest plugin of `make mutants`. As a script, it prints the share killed in each part."""

import json
import os
import signal
from collections import Counter
from pathlib import Path

import pytest

from primero._club.session.buttons import _points_by_type
from primero._club.session.notices import judged
from primero._game.hands.reducer import _start

OF_THE_BOOKS = (
    "tests/evening/test_reckoning.py",
    "tests/evening/test_balances.py",
    "tests/evening/test_books.py",
    "tests/evening/test_evening.py",
    "tests/books/test_*.py",
)
OF_BOTH = (
    "tests/club/test_one_rule.py",
    "tests/club/test_totals.py",
    "tests/club/test_harmless_corrections.py",
    "tests/history/test_joining.py",
    "tests/history/test_pairing.py",
    "tests/history/test_second_accounts.py",
    "tests/requests/test_payments.py",
    "tests/requests/test_reading.py",
)
OF_THE_SESSION = ("tests/session/test_*.py", "tests/server/test_taps.py")
# A mutant is of the first part that has its package. Only that part's tests may kill it.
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
    "The books": (("primero._books",), (*OF_THE_BOOKS, *OF_BOTH)),
    "The session": (("primero._club.session",), OF_THE_SESSION),
    "Practice": (("primero._club.practice",), ("tests/study/test_practice*.py",)),
    "The rest of the club": (("primero._club",), ("tests/requests/test_*.py", *OF_BOTH)),
}
TOO_LONG = ("test_what_is_stored_gives_the_same_table_past_the_", "TestAnEvening")
# A test that computes for so long is in a loop. Unlike mutmut's clock, this ignores a busy machine.
CPU_SECONDS, LOOPED = 3, 36
# By exit code. Any other, such as that of mutmut's own timeout, is no proof of a kill.
OUTCOMES = {0: "survived", 1: "killed", 3: "killed", 5: "unreached", 33: "unreached"}
OUTCOMES[LOOPED] = "timeout"
CHOSEN = pytest.StashKey()


def part_of(name):
    return next((part for part, (packages, _) in PARTS.items() if name.startswith(packages)), None)


def files_for(names):
    """The test files of the parts that these mutants or patterns name, or else of every part."""
    named = {part_of(name) for name in names} - {None}
    for start in (name.partition("*")[0] for name in names):
        named.update(part for part, own in PARTS.items() if own[0][0].startswith(start))
    patterns = {pattern for part in named or PARTS for pattern in PARTS[part][1]}
    return sorted({path.as_posix() for pattern in patterns for path in Path().glob(pattern)})


@pytest.fixture
def log():
    """Stands in for the fixture of conftest.py, for tests that also run on DuckDB."""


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


def is_quick(item):
    """Says whether a test stays in memory, and tries no random cases."""
    return not (
        {"cli", "query"}.intersection(item.fixturenames)
        or "[duckdb" in item.name
        or "slow" in item.keywords
        or hasattr(item.obj, "hypothesis")
        or any(name in item.nodeid for name in TOO_LONG)
    )


def pytest_collection_modifyitems(config, items):
    chosen = config.stash[CHOSEN]
    items[:] = [item for item in items if (not chosen or item.nodeid in chosen) and is_quick(item)]


def pytest_runtest_setup():
    # A mutant is forked from a process that ran the true code, whose results these hold.
    for cached in (_start, judged, _points_by_type):
        cached.cache_clear()
    if "__mutmut_" in os.environ.get("MUTANT_UNDER_TEST", ""):
        signal.signal(signal.SIGPROF, lambda *_: os._exit(LOOPED))
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)


def print_shares(folder):
    codes = {}
    for path in folder.rglob("*.py.meta"):
        codes |= json.loads(path.read_text(encoding="utf-8"))["exit_code_by_key"]
    for part in PARTS:
        counts = Counter(
            OUTCOMES.get(code, "other")
            for name, code in codes.items()
            if part_of(name) == part and code is not None
        )
        if total := counts.total():
            killed = counts["killed"] + counts["timeout"]
            print(
                f"{part}: killed {killed} of {total} mutants ({killed / total:.1%}), "
                f"{counts['timeout']} by timeout. {counts['survived']} survived, and no test "
                f"reached {counts['unreached']}. {counts['other']} had no clear end."
            )


if __name__ == "__main__":
    print_shares(Path("mutants"))
