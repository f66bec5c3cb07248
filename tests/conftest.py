import gc
import io
import os
import sys
from dataclasses import dataclass
from itertools import count

import msgspec
import pytest
from hypothesis import HealthCheck, settings

from primero_cli.__main__ import _run
from support.effort import THOROUGH

if sys.platform == "win32":  # These need pseudo-terminals, POSIX signals and limits, or Chromium.
    collect_ignore = ["cli/test_terminal.py", "browser", "history/test_durability.py"]
    collect_ignore += ["history/test_faults.py"]
    collect_ignore += ["history/test_paths.py"]  # Windows allows few of those names.

gc.set_threshold(200_000)  # Much as the command does.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(config, items):
    if not THOROUGH:
        config.hook.pytest_deselected(items=[one for one in items if "slow" in one.keywords])
        items[:] = [one for one in items if "slow" not in one.keywords]


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [msgspec.json.decode(line) for line in self.out.split("\n") if line]

    @property
    def json(self):
        return msgspec.json.decode(self.out)


@pytest.fixture(autouse=True)
def log(tmp_path, monkeypatch):
    """Every test has a log of its own, which does not exist yet."""
    path = tmp_path / "log.duckdb"
    monkeypatch.setenv("PRIMERO_DB", str(path))
    monkeypatch.chdir(tmp_path)
    for name in ("NO_COLOR", "VISUAL", "EDITOR"):
        monkeypatch.delenv(name, raising=False)
    return path


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command in this process, and checks its exit status."""

    def run(*arguments, stdin="", status=0):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        ran = Ran(_run([str(argument) for argument in arguments]), *capsys.readouterr())
        assert ran.status == status, ran.err or ran.out
        return ran

    return run


@pytest.fixture
def query(cli):
    return lambda sql, *more: [
        tuple(row.values()) for row in cli("sql", sql, "--format", "jsonl", *more).rows
    ]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("PRIMERO_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"PRIMERO_NO_SKIPS is set, and this was skipped: {report.longrepr}"
    return report


@pytest.fixture
def editor(monkeypatch, tmp_path_factory):
    """Sets EDITOR to a program that runs this code, with the file as `p` and its text as `t`."""

    def edit_by(code):
        script = tmp_path_factory.mktemp("my editor") / "edit.py"
        script.write_text(
            f"import sys, pathlib; p = pathlib.Path(sys.argv[1]); t = p.read_text(); {code}"
        )
        monkeypatch.setenv("EDITOR", f'"{sys.executable}" "{script}"')

    return edit_by


@pytest.fixture
def counted_marks(monkeypatch):
    """Names payments by a count, and not at random, so that a seeded test repeats itself."""
    marks = (f"{number:08x}" for number in count())
    monkeypatch.setattr("primero._club.paying.new_mark", marks.__next__)
