"""Works out the derived rows of a large import in a second process.

That process is only a help. If it cannot start, or stops, the same work is done in this one.
"""

import gc
import os
import pickle
import subprocess
import sys
from contextlib import suppress
from typing import cast

import msgspec

from primero._history.projection import Lines, LoggedHand, as_lines, rows_of

_STEPS_WORTH_A_PROCESS = 15_000
_PIPE_BYTES = 1 << 20  # The most that Linux allows by default. Other systems ignore it.
_REPLY = b"primero rows\n"  # Tells a reply from anything that Python printed as it started.


class Projector:
    """Takes one batch at a time: `begin`, other work, then `finish`."""

    def __init__(self) -> None:
        self._hands: list[LoggedHand] = []
        self._steps = 0
        self._process: subprocess.Popen[bytes] | None = None
        self._sent = False

    def begin(self, hands: list[LoggedHand]) -> None:
        self._hands, earlier = hands, self._steps
        self._steps += sum(len(logged.hand.steps) for logged in hands)
        try:
            if self._process and hands:
                self._send(self._process)
            elif earlier < _STEPS_WORTH_A_PROCESS <= self._steps:
                self._process = _start()  # It is ready by the next batch.
        except OSError:
            self.close()

    def _send(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin
        pickle.dump(msgspec.msgpack.encode(self._hands), process.stdin)  # Pickle marks its end.
        process.stdin.flush()
        self._sent = True

    def finish(self) -> Lines:
        """The rows of the batch last begun, or none if they have been given already."""
        hands, self._hands = self._hands, []
        return self._receive() or as_lines(rows_of(hands))

    def _receive(self) -> Lines | None:
        if not (self._sent and self._process and self._process.stdout):
            return None
        self._sent = False
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            if self._process.stdout.read(len(_REPLY)) == _REPLY:
                return cast(Lines, pickle.load(self._process.stdout))
        self.close()
        return None

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:  # Leaving it closes the pipes, and waits.
                process.kill()


def _start() -> subprocess.Popen[bytes]:
    """Not by multiprocessing, which would run the calling program's main module again."""
    return subprocess.Popen(
        [sys.executable or "", "-P", "-m", __name__, str(gc.get_threshold()[0])],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        pipesize=_PIPE_BYTES,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
    )


def _work() -> None:
    """Ends when its pipes close, so it cannot outlive an import that is killed."""
    gc.set_threshold(int(sys.argv[1]))
    decode = msgspec.msgpack.Decoder(list[LoggedHand]).decode
    with (
        suppress(EOFError),
        open(sys.stdout.fileno(), "wb", closefd=False) as replies,  # Buffered, so written whole.
    ):
        while True:
            hands = decode(pickle.load(sys.stdin.buffer))
            rows = rows_of(hands)
            replies.write(_REPLY + pickle.dumps(as_lines(rows)))
            replies.flush()
            del hands, rows  # Freeing them takes a while, so it is done when nobody waits.


if __name__ == "__main__":
    _work()
