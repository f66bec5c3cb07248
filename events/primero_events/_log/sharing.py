"""Takes turns at the log's file.

DuckDB lets in one writer or many readers. Everyone queues on a lock file beside the log, so that
readers who come and go cannot keep a writer out.
"""

import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
from filelock import FileLock, Timeout

from primero_events._errors import LogError
from primero_events._log.engine import Connection, quoted

_PATIENCE_SECONDS = 10.0
# Another Primero command ends by itself, unlike a SQL shell, so it is worth a longer wait.
_QUEUE_PATIENCE_FACTOR = 6
_TRIES_FOR_A_RACE = 3
# DuckDB's own words. What follows them comes from the system, in the user's language.
_LOCKED = re.compile(r"[\w ]+ Error: (Could not set lock|Unique file handle conflict)")
_SHARING_VIOLATIONS = (32, 33)


@contextmanager
def queue(lock_file: Path, log: Path, required: bool) -> Iterator[None]:
    seconds, lock = _patience() * _QUEUE_PATIENCE_FACTOR, FileLock(lock_file)
    try:
        lock.acquire(seconds, poll_interval=0.005)
    except Timeout:
        raise LogError(
            f"The log {log} is held by another Primero command, which has not finished "
            f"in {seconds:g} s. Try again when it has."
        ) from None
    except OSError:
        if required:  # A reader in a read-only folder has no writer to make way for.
            raise
    try:
        yield
    finally:
        lock.release()


def attach_when_free(connection: Connection, file: Path, mode: str, log: Path) -> None:
    deadline, doubts = time.monotonic() + _patience(), 0
    while True:
        try:
            connection.execute(f"ATTACH {quoted(file)} AS log (TYPE duckdb, {mode}); USE log")
            return
        except duckdb.Error as error:
            if not (_LOCKED.match(str(error)) or _is_open_elsewhere(file)):
                doubts += 1  # On Windows, its holder may have let go since.
                if sys.platform != "win32" or doubts == _TRIES_FOR_A_RACE:
                    raise
            elif time.monotonic() > deadline:
                raise _held(log, str(error)) from None
        time.sleep(0.01)


def _is_open_elsewhere(file: Path) -> bool:
    """Says whether Windows has a file open elsewhere. DuckDB's error is in the user's language."""
    if sys.platform != "win32":
        return False
    import _winapi

    try:
        handle = _winapi.CreateFile(
            str(file), _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0
        )
    except OSError as error:
        return error.winerror in _SHARING_VIOLATIONS
    _winapi.CloseHandle(handle)
    return False


def _held(log: Path, message: str) -> LogError:
    holder = re.search(r"(?:held|open) in\s+(.*?\(PID \d+\))", message)
    return LogError(
        f"The log {log} is held by {holder[1] if holder else 'another program'}, which "
        f"kept it locked for {_patience():g} s. Close that program and try again."
    )


def _patience() -> float:
    try:
        return max(0.0, float(os.environ.get("PRIMERO_WAIT", _PATIENCE_SECONDS)))
    except ValueError:
        raise LogError("PRIMERO_WAIT must be a number of seconds.") from None
