"""Opens the log's file: briefly, in its turn, and never half made."""

import os
import shutil
import sys
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from weakref import WeakSet

import duckdb

from primero_events._codec import FORMAT
from primero_events._disk import sync_folder
from primero_events._errors import IF_DAMAGED, Hinted, LogError, LogReplacedError
from primero_events._log.chain import Row, run_hash
from primero_events._log.engine import Connection, in_memory, one_row, run_script
from primero_events._log.events_table import head_of, position_ranges, rows_between
from primero_events._log.journal import DamagedJournalError, Journal
from primero_events._log.recovery import (
    begin_a_log,
    draft_of,
    is_damage,
    read_through,
    remove_draft,
    restore,
    warn,
)
from primero_events._log.sharing import attach_when_free, queue
from primero_events._log.wal import (
    check_path,
    follows_on,
    has_stamps,
    keep_as_private_as,
    name_with_the_wal,
    remove_if_empty,
    stamp,
    stray,
    wal_of,
)

_TRIES_AT_A_COPY = 3
_LONGEST_WAL = 50_000  # Bytes. Every opening reads it through.


class LogFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._real = Path(os.path.realpath(path))
        self._lock_file = self._real.with_name(f"{self._real.name}.lock")
        self._idle_engines: list[Connection] = []
        self._vetted: list[tuple[int, ...]] = []  # The file and its .wal, when last known to fit.
        self._written: object = None  # The signature after our own last write.
        self.commits = 0
        _EVERY_LOG_FILE.add(self)

    def close_idle_engines(self) -> None:
        while self._idle_engines:
            self._idle_engines.pop().close()

    def exists(self) -> bool:
        try:
            size = self._real.stat().st_size
        except (FileNotFoundError, NotADirectoryError):
            return False
        except OSError as error:
            raise LogError(f"Cannot open the log {self.path}: {error.strerror}.") from None
        if not self._real.is_file() or not size:
            what = "a folder" if self._real.is_dir() else "empty"
            raise LogError(f"{self.path} is not a Primero log: it is {what}.")
        return True

    def can_be_written(self) -> bool:
        is_allowed = all(os.access(path, os.W_OK) for path in (self._real, self._real.parent))
        return is_allowed and "?" not in str(self._real.parent)

    def owns(self, path: Path) -> bool:
        """Says whether a path is the log, or one of the files that it keeps beside it."""
        real = Path(os.path.realpath(path))
        files = self._real, wal_of(self._real), self._lock_file, Journal(self._real).path
        return any(
            real == own or (path.exists() and own.exists() and path.samefile(own)) for own in files
        )

    def require(self) -> None:
        if not self.exists():
            raise LogError(
                Hinted(f"There is no log at {self.path}.", "`import` and `record` make one.")
            )

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        self.require()
        with self._explaining("read"), ExitStack() as stack:
            check_path(self._real, self.path, writing=False)
            with queue(self._lock_file, self.path, required=False):
                connection, _ = self._open(stack, "READ_ONLY")
            self._check_format(connection)
            yield connection

    @contextmanager
    def writing(self, create: bool = False, brief: bool = False) -> Iterator[Connection]:
        """Opens one transaction. A new log appears only if that succeeds.

        No failure of the disk after the commit is an error, or the user would write it twice.

        A `brief` one may stay in the .wal file, where it is just as safe, until a later one
        merges it into the log: that step takes longer as the log grows.
        """
        if not create:
            self.require()
        with self._explaining("write to"):
            check_path(self._real, self.path, writing=True)
            if not self.exists():
                self._real.parent.mkdir(parents=True, exist_ok=True)
            with (
                queue(self._lock_file, self.path, required=True),
                self._existing(brief) if self.exists() else self._new() as connection,
            ):
                yield connection

    def signature(self) -> list[tuple[int, ...]]:
        """Gives a value that changes whenever the log does, without opening it."""
        marks: list[tuple[int, ...]] = []
        for file in (self._real, wal_of(self._real)):
            with suppress(OSError):
                found = file.stat()
                marks.append((found.st_ino, found.st_size, found.st_mtime_ns))
        return marks

    def copy_to(self, target: Path) -> list[tuple[int, ...]]:
        """Copies the log, and gives the signature of what was copied.

        It takes the lock only if writers keep changing the log meanwhile. This process must not
        have the log open, or closing the file here would drop DuckDB's own lock.
        """
        self.require()
        with self._explaining("read"):
            for _ in range(_TRIES_AT_A_COPY):
                with suppress(OSError):  # On Windows, a writer shuts others out.
                    before = self.signature()
                    self._copy(target)
                    if self.signature() == before and not Journal(self._real).doubt.exists():
                        return before
            with queue(self._lock_file, self.path, required=False):
                self._settle_any_doubt(self._real)
                self._copy(target)
                return self.signature()

    def _copy(self, target: Path) -> None:
        wal_of(target).unlink(missing_ok=True)
        shutil.copyfile(self._real, target)
        with suppress(FileNotFoundError):
            shutil.copyfile(wal_of(self._real), wal_of(target))

    def _open(self, stack: ExitStack, mode: str) -> tuple[Connection, Path]:
        """Attaches the log, and gives the name that it goes by. A damaged one is restored first."""
        file = name_with_the_wal(self._real)
        self._settle_any_doubt(file)
        try:
            self._refuse_a_stray_wal(file)
            return stack.enter_context(self._attach(file, mode)), file
        except duckdb.Error as error:
            if not (is_damage(error) and self._may_restore(file)):
                raise
        restore(file)
        return stack.enter_context(self._attach(file, mode)), file

    def _may_restore(self, file: Path) -> bool:
        return self.can_be_written() and Journal(file).path.exists()

    def _settle_any_doubt(self, file: Path) -> None:
        """Checks the whole file, if a merge was cut short or a reader has met damage."""
        doubt = Journal(file).doubt
        if not (doubt.exists() and self._may_restore(file)):
            return
        try:
            with self._attach(file, "READ_ONLY") as connection:
                read_through(connection)
        except duckdb.Error as error:
            if not is_damage(error):
                return  # Opening it will tell what is wrong.
            restore(file)
        doubt.unlink()

    def _refuse_a_stray_wal(self, file: Path) -> None:
        """Looks at the `.wal` before a writer can merge it into the file."""
        signature = _signature_with_a_wal(file)
        if signature and signature != self._vetted:
            try:
                with self._attach(file, "READ_ONLY") as connection:
                    self._check_format(connection)
                    fits = follows_on(connection)
            except duckdb.Error as error:
                if is_damage(error) or "WAL" not in str(error).replace(str(file), ""):
                    raise
                fits = False
            if not fits:
                raise stray(wal_of(file), self.path)
            self._vetted = signature

    @contextmanager
    def _existing(self, brief: bool) -> Iterator[Connection]:
        as_we_left_it = self._written == self.signature()
        with ExitStack() as stack:
            stack.callback(remove_if_empty, wal_of(self._real))
            connection, file = self._open(stack, "READ_WRITE")
            # DuckDB must not rewrite the file of its own accord, ahead of the journal.
            connection.execute(
                "PRAGMA disable_checkpoint_on_shutdown; SET checkpoint_threshold = '1000 TB'"
            )
            if not as_we_left_it:
                self._check_format(connection)
            keep_as_private_as(file)
            if not (as_we_left_it or has_stamps(connection)):
                run_script(connection, "writes")
                Journal(file).catch_up(connection)
                with Journal(file).guarding():
                    connection.execute("CHECKPOINT")
                keep_as_private_as(file)
            with _transaction(connection):
                yield connection
            self.commits += 1
            self._after_a_commit(connection, file, brief)
        self._vetted, self._written = _signature_with_a_wal(file), self.signature()

    def _after_a_commit(self, connection: Connection, file: Path, brief: bool) -> None:
        """Updates the journal and merges the `.wal`. If either fails, the `.wal` has the commit."""
        try:
            Journal(file).catch_up(connection)
        except (duckdb.Error, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else "the log cannot be read"
            warn(f"that is saved, but has no second copy in the log's journal yet: {cause}.")
            return
        with suppress(duckdb.Error, OSError):
            # Under another of its names, the file would be opened without this .wal.
            may_wait = brief and file.stat().st_nlink == 1
            if not (may_wait and wal_of(file).stat().st_size < _LONGEST_WAL):
                with Journal(file).guarding():
                    connection.execute("CHECKPOINT")

    @contextmanager
    def _new(self) -> Iterator[Connection]:
        if wal_of(self._real).exists():
            raise LogReplacedError(
                f"{self._real}.wal belongs to a log that is gone. Put the log back beside "
                "it, or move the .wal file to another folder."
            )
        draft, journal = draft_of(self._real), Journal(self._real)
        try:
            remove_draft(self._real)
            with self._attach(draft, "READ_WRITE") as connection:
                begin_a_log(connection)
                with _transaction(connection):
                    yield connection
                connection.execute("CHECKPOINT")
                journal.doubt.unlink(missing_ok=True)
                journal.catch_up(connection, like=draft)
            draft.rename(self._real)
            self.commits += 1
            sync_folder(self._real.parent)
        finally:
            remove_draft(self._real)

    @contextmanager
    def _attach(self, file: Path, mode: str) -> Iterator[Connection]:
        """Attaches the log to a kept engine, since starting one is a third of a small write."""
        try:
            connection = self._idle_engines.pop()
        except IndexError:
            connection = in_memory()
        try:
            attach_when_free(connection, file, mode, self.path)
            yield connection
        except BaseException:
            connection.close()
            raise
        try:
            if one_row(connection, "SELECT current_setting('lock_configuration')")[0]:
                connection.close()  # A user's query has had it.
                return
            connection.execute("USE memory; DETACH log")
            self._idle_engines.append(connection)
        except duckdb.Error:  # A merge that failed has left the engine unfit for use.
            connection.close()

    def _check_format(self, connection: Connection) -> None:
        try:
            rows = connection.execute("SELECT format FROM log_info").fetchall()
        except (duckdb.CatalogException, duckdb.BinderException):
            raise LogError(f"{self.path} is a DuckDB database, but not a Primero log.") from None
        if len(rows) != 1:
            raise LogError(f"The log {self.path} is damaged: log_info must have one row.")
        if rows[0][0] > FORMAT:
            raise LogError(
                f"The log {self.path} was written by a newer version of Primero: it has format "
                f"{rows[0][0]}, and this version reads up to {FORMAT}. Upgrade Primero."
            )

    def _damaged(self) -> LogError:
        """Reports damage that came to light in the middle of some work."""
        with suppress(OSError):
            if self._may_restore(self._real):
                Journal(self._real).doubt.touch()
                return LogError(
                    f"Part of the log {self.path} cannot be read, so nothing was done. Try again, "
                    "and it will be restored from its journal."
                )
        return LogError(
            f"The log {self.path} is damaged. Put it with its .journal file in a folder that can "
            "be written, and open it again. If it has no journal, restore a backup."
        )

    @contextmanager
    def _explaining(self, verb: str) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except OSError as error:
            raise LogError(f"Cannot {verb} the log {self.path}: {error.strerror}.") from None
        except DamagedJournalError:
            raise LogError(
                f"The log {self.path} is damaged, and so is its journal. Restore a backup."
            ) from None
        except duckdb.InterruptException:
            raise KeyboardInterrupt from None
        except duckdb.Error as error:
            cause = str(error).partition("\n")[0]
            if "not a valid DuckDB database" in cause:
                raise LogError(f"{self.path} is not a Primero log.") from None
            if is_damage(error):
                raise self._damaged() from None
            is_missing = isinstance(error, duckdb.CatalogException)
            hint = "`primero rebuild` makes the derived tables again." if is_missing else ""
            raise LogError(Hinted(f"Cannot {verb} the log {self.path}: {cause}", hint)) from None
        except RuntimeError as error:
            if "interrupted" in str(error):  # How duckdb passes on Ctrl-C.
                raise KeyboardInterrupt from None
            raise


@contextmanager
def _transaction(connection: Connection) -> Iterator[None]:
    connection.begin()
    yield
    stamp(connection)
    connection.commit()


def _close_every_idle_engine() -> None:
    """Closes kept engines before a fork. A child would get their locks but no threads."""
    for log in list(_EVERY_LOG_FILE):
        log.close_idle_engines()


_EVERY_LOG_FILE: WeakSet[LogFile] = WeakSet()
if sys.platform != "win32":
    os.register_at_fork(before=_close_every_idle_engine)


def _signature_with_a_wal(file: Path) -> list[tuple[int, ...]]:
    """Describes the log's files as they are now. Empty if the file has no `.wal`."""
    try:
        both = file.stat(), wal_of(file).stat()
    except FileNotFoundError:
        return []
    return [(one.st_ino, one.st_size, one.st_mtime_ns) for one in both] if both[1].st_size else []


def checked_runs(file: LogFile) -> Generator[list[Row], None, None]:
    """Yields every run of the log, each once it has been checked against the hash chain."""
    with file.reading() as connection:
        written, ranges = head_of(connection), list(position_ranges(connection))
    position, head, run = 0, "", list[Row]()
    for first, last in ranges:
        with file.reading() as connection:
            rows = rows_between(connection, first, min(last, written[0]))
        for row in rows:
            position += 1
            run.append(row)
            if row.position != position or (row.hash and row.hash != run_hash(head, run)):
                raise _broken(file, run[0].position)
            if row.hash:
                yield run
                head, run = row.hash, []
    if (position, head) != written or run:
        raise _broken(file, position)


def _broken(file: LogFile, position: int) -> LogError:
    sentence = f"The log {file.path} is damaged: its hash chain breaks near position {position}."
    return LogError(Hinted(sentence, IF_DAMAGED))
