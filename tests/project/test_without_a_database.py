"""The table and its screens need no database, no lock file and no other process."""

import subprocess
import sys

PROGRAM = """
import json
import sys

for name in ("duckdb", "filelock", "multiprocessing"):
    sys.modules[name] = None

from primero_cli._web.pocket.phone import Phone

phone = Phone(None, "")


def ask(path, body="", **parameters):
    return json.loads(phone.answer(path, json.dumps(list(parameters.items())), body.encode()))


for line in ["Players: Anna, Bruno", "counters", "buy-in 20", "b 5 n 40", "s", "sh QcAs7h4d", "w"]:
    answer = ask("tap", json.dumps({"id": line, "version": ask("live")["version"], "line": line}))
print(answer["screen"]["outcome"])
print(ask("hand", ref="1")["lines"][-1])
print(ask("accounts")["payments"][0]["amount"])
print(ask("season")["html"])
"""


def test_an_evening_is_kept_and_shown_with_those_modules_blocked():
    ran = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", PROGRAM], capture_output=True, encoding="utf-8"
    )
    assert ran.returncode == 0, ran.stderr
    outcome, last_line, debt, season = ran.stdout.split("\n", 3)
    assert ("Anna +5" in outcome, last_line, debt) == (True, "Anna collects", "5")
    assert "Bruno" in season
