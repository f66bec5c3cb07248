"""Reads another log or a backup, to take hands from."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from io import BufferedReader
from tempfile import TemporaryFile

import msgspec

from primero._notation import blocks_of, decoded, is_a_backup
from primero_events import PrimeroError
from primero_events._errors import Hinted
from primero_events._log.backup import backup_runs
from primero_events._log.chain import Row

_LONGEST_LINE = 1 << 27  # An amendment can hold a whole hand.
_encode, _decode = msgspec.msgpack.Encoder().encode, msgspec.msgpack.Decoder(list[Row]).decode


class OtherLog:
    """Another log's events, read to the end into a temporary file, so that ours never waits.

    `openings` has the first event of each of its hands.
    """

    def __init__(self, name: str, runs: Iterable[list[Row]]) -> None:
        self.name, self.openings = name, list[Row]()
        self._file = TemporaryFile()  # noqa: SIM115 (closed with this object)
        self._ends = [0]  # Where each run ends in the file, after a first entry for its start.
        self._last_positions: list[int] = []
        self._runs_of: dict[int, list[int]] = {}
        for number, run in enumerate(runs):
            self.openings += run[:1] if run[0].position == run[0].stream else ()
            self._ends.append(self._ends[-1] + self._file.write(_encode(run)))
            self._last_positions.append(run[-1].position)
            self._runs_of.setdefault(run[0].stream, []).append(number)

    def _run(self, number: int) -> list[Row]:
        self._file.seek(self._ends[number])
        return _decode(self._file.read(self._ends[number + 1] - self._ends[number]))

    def rows_of(self, key: int) -> list[Row]:
        return [row for number in self._runs_of[key] for row in self._run(number)]

    def last_sealed_row(self, position: int) -> Row | None:
        """Gives the end of the last run that has begun by a position."""
        begun = min(bisect_left(self._last_positions, position) + 1, len(self._last_positions))
        return self._run(begun - 1)[-1] if position and begun else None

    def runs_after(self, position: int) -> Iterator[list[Row]]:
        first = bisect_right(self._last_positions, position)
        return map(self._run, range(first, len(self._last_positions)))


def backup_in(file: BufferedReader, name: str) -> OtherLog | None:
    """Reads a file if it is a backup, in any encoding. PowerShell's `>` writes UTF-16."""
    if not is_a_backup(file.peek(16)):
        return None
    with TemporaryFile() as copy:
        copy.writelines(
            text.encode() for text in decoded(blocks_of(file, _LONGEST_LINE), lambda _: None)
        )
        copy.seek(0)
        return OtherLog(name, backup_runs(copy, name))


def not_a_log(name: str) -> PrimeroError:
    hint = "Hands in text go to `primero import`."
    return PrimeroError(Hinted(f"{name} is not a log or a backup.", hint))
