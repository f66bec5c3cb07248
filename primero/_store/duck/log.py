"""A log in a DuckDB file, as a store whose derived tables are current."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from primero._store.duck import books, derived
from primero._store.duck.records import SqlRecords
from primero._store.memory import MemoryStore
from primero._store.results import FreshTallies
from primero._store.store import Progress, Records, Runs, no_progress
from primero_events import LogError
from primero_events._errors import Hinted, LogReplacedError
from primero_events._folders import scratch_folder
from primero_events._log.chain import Row
from primero_events._log.engine import Connection, column
from primero_events._log.events_table import head_of, rows_between
from primero_events._log.file import LogFile, checked_runs

_EVENTS_AT_ONCE = 10_000


class Log:
    """Holds nothing open: every call takes its turn at the file and lets go."""

    def __init__(self, path: Path) -> None:
        # What shows progress while the tables of an earlier release are made again.
        self.upgrading: Callable[[], AbstractContextManager[Progress]] = lambda: nullcontext(
            no_progress
        )
        # What is told as soon as a change is safe, whatever may go wrong after that.
        self.on_saved: Callable[[], None] = lambda: None
        self.file = self._readable = LogFile(path)
        self._copy: TemporaryDirectory[str] | None = None
        self.until: int | None = None  # The last position, if this is the log as it once stood.

    def may_be_rebuilt(self) -> bool:
        return self.file.can_be_written()

    def forget_temporary_tables(self) -> None:
        self._readable.close_idle_engines()

    @contextmanager
    def reading(self) -> Iterator[SqlRecords]:
        with self._readable.reading() as connection:
            if derived.is_current(connection):
                yield SqlRecords(connection)
                return
        if self.may_be_rebuilt():
            with self.writing():
                pass
        else:
            self._read_from_a_copy()
        with self._readable.reading() as connection:
            yield SqlRecords(connection)

    def _read_from_a_copy(self) -> None:
        """Makes a fresh copy of a log that has stale tables and cannot be written."""
        self._copy = TemporaryDirectory()
        copy = Path(self._copy.name, self.file.path.name)
        self.file.copy_to(copy)
        with Log(copy).writing():
            self._readable = LogFile(copy)

    @contextmanager
    def querying(self) -> Iterator[Connection]:
        """Opens the log for SQL, with the books in its views as of the last event."""
        try:
            with self.reading() as records:
                if books.reckoned_at(records.connection) != records.head()[0]:
                    books.overlay(records.connection, records)
                yield records.connection
        finally:
            self.forget_temporary_tables()

    @contextmanager
    def examining(self) -> Iterator[SqlRecords]:
        with self.file.reading() as connection:
            yield SqlRecords(connection)

    @contextmanager
    def writing(self, create: bool = False, brief: bool = False) -> Iterator[SqlRecords]:
        """Opens a transaction. A `brief` one leaves the .wal file and the books to a later one."""
        commits = self.file.commits
        try:
            with self.file.writing(create, brief) as connection:
                records = SqlRecords(connection)
                if not derived.is_current(connection):
                    with self.upgrading() as progress:
                        _rebuild(records, progress)
                yield records
                if not brief:
                    books.catch_up(connection, records, records.fresh)
        finally:
            if self.file.commits > commits and records.last_row and not brief:
                self.on_saved()

    def rebuild(self, progress: Progress) -> int:
        """Makes the derived tables again, and returns the number of hands."""
        with self.file.writing() as connection:
            return _rebuild(SqlRecords(connection), progress)

    def size(self) -> int:
        with self.file.reading() as connection:
            if self.until is None:
                return head_of(connection)[0]
            sealed = (
                f"SELECT max(position) FROM events WHERE hash NOTNULL AND position <= {self.until}"
            )
            return column(connection, sealed)[0] or 0

    def runs(self) -> Runs:
        return checked_runs(self.file)

    def events_after(self, position: int) -> Iterator[Row]:
        """Yields the events after a position. The log is free while the caller works on each."""
        while self.file.exists():
            last = max(0, position) + _EVENTS_AT_ONCE
            with self.file.reading() as connection:
                rows = rows_between(connection, position + 1, min(last, self.until or last))
            if not rows:
                return
            yield from rows
            position = rows[-1].position

    def signature(self) -> object:
        return self.file.signature()

    def tidy(self) -> None:
        """Does nothing, since no write is put off."""


class LogStore:
    """The log for a table or a server: empty until its first write, and refused once replaced.

    With `brief`, writes are quicker, and leave their slow work to `tidy`.
    """

    def __init__(self, log: Log, brief: bool = False) -> None:
        self._log, self._brief = log, brief
        self._untidy = False
        self._has_seen_it = False
        self._landmark: Row | None = None  # The last event seen.

    def _is_yet_to_be_made(self) -> bool:
        return not (self._has_seen_it or self._log.file.exists())

    def reading(self) -> AbstractContextManager[Records]:
        if self._is_yet_to_be_made():
            return MemoryStore().reading()
        return self._same_log(self._log.reading())

    def writing(self, create: bool = False) -> AbstractContextManager[Records]:
        self._untidy = self._brief
        return self._same_log(self._log.writing(not self._has_seen_it, self._brief))

    def examining(self) -> AbstractContextManager[Records]:
        return self._log.examining()

    def size(self) -> int:
        return self._log.size()

    def runs(self) -> Runs:
        return self._log.runs()

    def signature(self) -> object:
        return self._log.signature()

    def tidy(self) -> None:
        """Leaves the log whole in its one file. If that fails, the next write will do it."""
        if self._untidy:
            with suppress(LogError), self._same_log(self._log.writing()):
                self._untidy = False

    @contextmanager
    def _same_log(self, opening: AbstractContextManager[SqlRecords]) -> Iterator[Records]:
        if self._has_seen_it and not self._log.file.exists():
            raise self._gone("deleted or moved")
        with opening as records:
            if self._landmark and records.row_at(self._landmark.position) != self._landmark:
                raise self._gone("replaced")
            yield records
            landmark = records.last_row or records.row_at(records.head()[0])
        self._has_seen_it, self._landmark = True, landmark

    def _gone(self, how: str) -> LogReplacedError:
        sentence = (
            f"The log {self._log.file.path} has been {how} while recording, so recording has "
            "stopped and the last line is not saved."
        )
        return LogReplacedError(Hinted(sentence, "Put the log back, then `record --resume`."))


@contextmanager
def scratch_log() -> Iterator[Log]:
    """Gives a temporary log, which its first write makes."""
    with scratch_folder() as folder:
        yield Log(folder / "scratch.duckdb")


def _rebuild(records: SqlRecords, progress: Progress) -> int:
    fresh = FreshTallies()
    hands = derived.rebuild(records.connection, fresh, progress)
    books.catch_up(records.connection, records, fresh)
    return hands
