"""The journal: a second copy of every event, from which a damaged log is made again.

DuckDB merges a `.wal` file by rewriting parts of the log in place, so a kill or a power cut at that
moment can leave none of it readable. No merge begins until the journal has every event.

The file is a series of frames. A frame is some rows of `events`, as MessagePack compressed with
zlib. Its length stands before and after it, so that the last one is found without reading the rest.
"""

import os
import stat
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, starmap
from pathlib import Path
from typing import IO, TypeAlias

import msgspec

from primero_events._disk import sync_file, sync_folder
from primero_events._log.chain import Row
from primero_events._log.engine import Connection
from primero_events._log.events_table import head_of, tuples_between

_LENGTH_BYTES = 4
_ROWS_IN_A_FRAME, _ROWS_AT_ONCE = 2_000, 50_000
_Batch: TypeAlias = list[tuple[int, int, str, str, int, str | None]]
_decode = msgspec.msgpack.Decoder(_Batch).decode


class DamagedJournalError(Exception):
    """More of the journal is unreadable than its end."""


class Journal:
    """The journal of the log at `log`. Only the holder of the log's lock file may use it."""

    def __init__(self, log: Path) -> None:
        self._log = log
        self.path = log.with_name(f"{log.name}.journal")
        self.doubt = log.with_name(f"{log.name}.check")  # If it exists, the log may be damaged.

    def catch_up(self, connection: Connection, like: Path | None = None) -> None:
        """Adds the events that it lacks. It begins afresh if it is torn, or is another log's.

        It takes the permissions of the log, or of `like`.
        """
        mode = stat.S_IMODE((like or self._log).stat().st_mode)
        last = self._last_row() if os.access(self.path, os.W_OK) else None
        batches = _batches_from(connection, last.position if last else 1)
        if last and (first := next(batches, [])) and Row(*first[0]) == last:
            _append(self.path, mode, chain([first[1:]], batches))
            return
        draft = self.path.with_name(f"{self.path.name}.new")
        try:
            draft.unlink(missing_ok=True)
            _append(draft, mode, _batches_from(connection, 1))
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)
        sync_folder(self.path.parent)

    def _last_row(self) -> Row | None:
        with self.path.open("rb") as file:
            end = file.seek(0, os.SEEK_END)
            file.seek(max(0, end - _LENGTH_BYTES))
            start = end - int.from_bytes(file.read()) - 2 * _LENGTH_BYTES
            file.seek(max(0, start))
            rows = _next_frame(file, end) if start >= 0 else []
        return rows[-1] if rows else None

    def is_torn(self) -> bool:
        return self._last_row() is None

    def rows(self) -> Iterator[list[Row]]:
        """Yields the events in batches. A torn end is left out."""
        last, unsealed = None, list[Row]()
        with self.path.open("rb") as file:
            end = os.fstat(file.fileno()).st_size
            while frame := _next_frame(file, end):
                last, rows = frame[-1], unsealed + frame
                sealed = max((place for place, row in enumerate(rows, 1) if row.hash), default=0)
                unsealed = rows[sealed:]
                if sealed:
                    yield rows[:sealed]
        if self._last_row() not in (None, last):
            raise DamagedJournalError

    @contextmanager
    def guarding(self) -> Iterator[None]:
        """Marks the log as doubtful during some work, so that after a crash it is checked whole."""
        self.doubt.touch()
        sync_folder(self.doubt.parent)
        yield
        self.doubt.unlink()


def _next_frame(file: IO[bytes], end: int) -> list[Row]:
    """Gives no rows at the end of the file, or for a frame that is torn."""
    length = file.read(_LENGTH_BYTES)
    frame = file.read(min(int.from_bytes(length), end))
    with suppress(zlib.error, msgspec.DecodeError):
        if file.read(_LENGTH_BYTES) == length:
            return list(starmap(Row, _decode(zlib.decompress(frame))))
    return []


def _batches_from(connection: Connection, position: int) -> Iterator[_Batch]:
    for first in range(position, head_of(connection)[0] + 1, _ROWS_AT_ONCE):
        yield tuples_between(connection, first, first + _ROWS_AT_ONCE - 1)


def _append(path: Path, mode: int, batches: Iterable[_Batch]) -> None:
    with open(path, "ab", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        with suppress(PermissionError):  # It is another user's.
            path.chmod(mode)
        for rows in batches:
            for start in range(0, len(rows), _ROWS_IN_A_FRAME):
                packed = msgspec.msgpack.encode(rows[start : start + _ROWS_IN_A_FRAME])
                frame = zlib.compress(packed, level=1)
                length = len(frame).to_bytes(_LENGTH_BYTES)
                file.write(length + frame + length)
        sync_file(file)
