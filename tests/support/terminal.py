"""A real process on a pseudo-terminal, and the screen that a user would see."""

import os
import signal
import time
from contextlib import suppress

import pexpect
import pyte

from support.hands import PRIMERO

_PATIENCE_SECONDS = 60


class Terminal:
    def __init__(self, *arguments, columns=80, rows=24, **environment):
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.screen)
        self.raw = b""
        self.process = pexpect.spawn(
            PRIMERO[0],
            [*PRIMERO[1:], *map(str, arguments)],
            dimensions=(rows, columns),
            env=os.environ | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | environment,
            # Tests run in the background inherit an ignored Ctrl-C, as a user's terminal does not.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.process.delaybeforesend = None
        self.screen.write_process_input = self.process.send

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.close(force=True)

    @property
    def text(self):
        return "\n".join(row.rstrip() for row in self.screen.display)

    def _read(self):
        try:
            data = self.process.read_nonblocking(65536, timeout=0.05)
        except pexpect.TIMEOUT:
            return False
        self.raw += data
        self._stream.feed(data)
        return True

    def sees(self, *texts):
        deadline = time.monotonic() + _PATIENCE_SECONDS
        with suppress(pexpect.EOF):  # The program may end as soon as it has printed them.
            while self._read() or not all(text in self.text for text in texts):
                assert time.monotonic() < deadline, f"{texts} never appeared in:\n{self.text}"
        assert all(text in self.text for text in texts), f"{texts} never appeared in:\n{self.text}"
        return self.text

    def press(self, keys, *texts):
        self.process.send(keys)
        return self.sees(*texts) if texts else self.text

    def enter(self, line, *texts):
        return self.press(line + "\r", *texts)

    def status(self):
        deadline = time.monotonic() + _PATIENCE_SECONDS
        try:
            while time.monotonic() < deadline:
                self._read()
        except pexpect.EOF:
            self.process.close()
        return self.process.exitstatus
