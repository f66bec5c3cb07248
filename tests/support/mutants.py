"""The pytest plugin of `make mutants`. As a script, it prints the share of mutants killed."""

import json
import sys
from fnmatch import fnmatch
from pathlib import Path

import pytest

from primero._hands.reducer import _start

EXAMPLES = (
    "test_cases.py",
    "test_referee.py",
    "test_boundaries_*.py",
    "test_messages.py",
    "test_other_tables.py",
    "test_carrying.py",
)
CHOSEN = pytest.StashKey()


def pytest_configure(config):
    # mutmut names hundreds of cases, which pytest looks up far more slowly than their files.
    config.stash[CHOSEN] = {name for name in config.args if "::" in name}
    config.args = sorted({name.partition("::")[0] for name in config.args})


def pytest_ignore_collect(collection_path):
    if collection_path.is_file() and not any(fnmatch(collection_path.name, e) for e in EXAMPLES):
        return True
    return None


def pytest_collection_modifyitems(config, items):
    chosen = config.stash[CHOSEN]
    items[:] = [
        item
        for item in items
        if "cli" not in item.fixturenames and (not chosen or item.nodeid in chosen)
    ]


def pytest_runtest_setup():
    # A mutant is forked from a process that ran the true code, whose result this holds.
    _start.cache_clear()


if __name__ == "__main__":
    counts = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    killed, total = counts["killed"] + counts["timeout"], counts["total"]
    print(
        f"Killed {killed} of {total} mutants ({killed / total:.1%}), {counts['timeout']} by "
        f"timeout. {counts['survived']} survived, and no test reached {counts['no_tests']}."
    )
