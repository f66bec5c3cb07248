"""`primero serve` in a process of its own."""

import json
import signal
import subprocess
import sys

import httpx
import pytest

from support.hands import PRIMERO

_WITH_A_CLOCK = """
import pathlib, sys, time
clock, true_time = pathlib.Path(sys.argv.pop(1)), time.time
time.time = lambda: true_time() + float(clock.read_text() or 0)
from primero_cli.__main__ import main
main()
"""


class Server:
    def __init__(self, *options, port=0, clock=None):
        """A `clock` is a file that holds how many seconds the server's time is ahead."""
        command = [
            *([sys.executable, "-c", _WITH_A_CLOCK, str(clock)] if clock else PRIMERO),
            "serve",
            "--json",
            "--port",
            str(port),
            "--allow-host",
            "table.test",
            *options,
        ]
        self.process = subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            # Tests run in the background inherit an ignored Ctrl-C, as a user's terminal does not.
            preexec_fn=None
            if sys.platform == "win32"
            else lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.links = json.loads(
            self.process.stdout.readline() or pytest.fail(self.process.stderr.read())
        )
        self.scorer, self.watcher = (
            httpx.Client(base_url=self.links[role], timeout=60, trust_env=False)
            for role in ("scorer", "watcher")
        )
        self.port, self._taps = self.scorer.base_url.port, 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        assert "Traceback" not in self.kill()

    def kill(self):
        """Gives what it printed on standard error."""
        if self.process.stderr.closed:
            return ""
        self.process.kill()
        return self.process.communicate()[1]

    def mapped(self, role):
        return self.links[role].replace("127.0.0.1", "table.test")

    def screens(self, client):
        with client.stream("GET", "api/live") as stream:
            yield from (line[6:] for line in stream.iter_lines() if line.startswith("data: {"))

    def screen(self, client=None, until=""):
        return json.loads(
            next(text for text in self.screens(client or self.scorer) if until in text)
        )

    def send(self, **tap):
        self._taps += 1
        return self.scorer.post("api/tap", json={"id": f"{self.process.pid}-{self._taps}", **tap})

    def tap(self, *lines, **request):
        """Each on the screen that the one before has left."""
        screen = self.send(version="unknown").json()["screen"]
        for one in [{"line": line} for line in lines] or [request]:
            answer = self.send(version=screen["version"], **one).json()
            assert "error" not in answer, answer["error"]
            screen = answer["screen"]
        return screen
