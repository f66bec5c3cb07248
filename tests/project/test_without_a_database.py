"""The table and its screens need no database, no lock file and no other process."""

import subprocess
import sys

PROGRAM = """
import sys

for name in ("duckdb", "filelock", "multiprocessing"):
    sys.modules[name] = None

from primero._club.session import Scoreboard, Tap
from primero._store import MemoryStore
from primero_cli._web import screens

board = Scoreboard(MemoryStore)
lines = ["Players: Anna, Bruno", "buy-in 20", "b 5 n 40", "s", "sh QcAs7h4d", "w"]
for line in lines:
    answer = screens.tap_answer(board, Tap(line, board.version(), line))
print(answer["screen"]["outcome"])
print(screens.watcher_screen(board)["finished"])
print(screens.hand_screen(1, 0, [], None, board.store)["lines"][-1])
print(screens.evening_screen(1, None, board.store)["html"])
"""


def test_an_evening_is_kept_and_shown_with_those_modules_blocked():
    ran = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", PROGRAM], capture_output=True, encoding="utf-8"
    )
    assert ran.returncode == 0, ran.stderr
    outcome, watched, last_line, evening = ran.stdout.split("\n", 3)
    assert ("Anna +5" in outcome, watched, last_line) == (True, "1 True 7", "Anna collects")
    assert "Bruno" in evening
