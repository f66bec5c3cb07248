"""Opens the log's file: briefly, in a queue, and never half made.

DuckDB lets in one writer or many readers. Everyone queues on a lock file beside the log, so that
readers who come and go cannot keep a writer out.
"""

import os
import re
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from tempfile import gettempdir
from typing import Any, TypeAlias

import duckdb
from filelock import FileLock, Timeout

from primero_events._bundled_files import bundled
from primero_events._codec import FORMAT
from primero_events._errors import LogError

Connection: TypeAlias = duckdb.DuckDBPyConnection

_PATIENCE_SECONDS = 10.0
# Another Primero command ends by itself, unlike a SQL shell, so it is worth a longer wait.
_QUEUE_PATIENCE_FACTOR = 6
_LONGEST_WAL = 50_000  # Bytes. Every opening reads it through.
_SETTINGS: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "storage_compatibility_version": "v1.0.0",  # Lets older DuckDB clients open the file.
    "memory_limit": "256MB",
    "threads": 1,
}


def quoted(text: str | Path) -> str:
    return "'" + checked(str(text)).replace("'", "''") + "'"


def checked(text: str) -> str:
    """Raises UnicodeEncodeError for an argument's stray bytes, which DuckDB would misreport."""
    text.encode()
    return text


def script(name: str) -> str:
    return bundled(f"schemas/{name}.sql").read_text(encoding="utf-8")


def run_script(connection: Connection, name: str) -> None:
    connection.execute(script(name))


def one_row(connection: Connection, query: str, *parameters: object) -> tuple[Any, ...]:
    row: tuple[Any, ...] = connection.execute(query, parameters).fetchall()[0]
    return row


def in_memory() -> Connection:
    overflow = Path(gettempdir(), f"primero-{token_hex(8)}")  # DuckDB makes it only if need be.
    connection = duckdb.connect(":memory:", config=_SETTINGS | {"temp_directory": str(overflow)})
    connection.execute("SET enable_progress_bar = false")
    return connection


class LogFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._real = Path(os.path.realpath(path))
        self._idle_engines: list[Connection] = []

    def _beside(self, suffix: str) -> Path:
        return self._real.with_name(self._real.name + suffix)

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

    def require(self) -> None:
        if not self.exists():
            raise LogError(f"There is no log at {self.path}. `import` and `record` make one.")

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        self.require()
        with self._explaining("read"), ExitStack() as stack:
            with self._queue(required=False):
                connection = stack.enter_context(self._attach(self._real, "READ_ONLY"))
            self._check_format(connection)
            yield connection

    @contextmanager
    def writing(self, create: bool = False, brief: bool = False) -> Iterator[Connection]:
        """One transaction. A new log appears only if that succeeds.

        A `brief` one may stay in the .wal file, where it is just as safe, until a later one
        merges it into the log: that step takes longer as the log grows.
        """
        if not create:
            self.require()
        with self._explaining("write to"):
            if not self.exists():
                self._real.parent.mkdir(parents=True, exist_ok=True)
            with self._queue(required=True):
                opening = self._existing(brief) if self.exists() else self._new()
                with opening as connection:
                    connection.begin()
                    yield connection
                    connection.commit()

    @contextmanager
    def _existing(self, brief: bool) -> Iterator[Connection]:
        with self._attach(self._real, "READ_WRITE") as connection:
            # Until the file proves to be a log, closing it must not rewrite it.
            connection.execute("PRAGMA disable_checkpoint_on_shutdown")
            self._check_format(connection)
            yield connection
            wal = self._beside(".wal")
            if not (brief and wal.exists() and wal.stat().st_size < _LONGEST_WAL):
                with suppress(duckdb.Error):  # The commit is safe in the .wal file already.
                    connection.execute("CHECKPOINT")

    @contextmanager
    def _new(self) -> Iterator[Connection]:
        draft, litter = self._beside(".new"), (self._beside(".new"), self._beside(".new.wal"))
        if self._beside(".wal").exists():
            raise LogError(
                f"{self._beside('.wal')} belongs to a log that is gone. Put the log back beside "
                "it, or delete it."
            )
        try:
            for file in litter:
                file.unlink(missing_ok=True)
            with self._attach(draft, "READ_WRITE") as connection:
                run_script(connection, "log")
                connection.execute(f"INSERT INTO log_info VALUES ({FORMAT}, 0, '', 0)")
                yield connection
                connection.execute("CHECKPOINT")
            draft.rename(self._real)
            _sync_folder(self._real.parent)
        finally:
            for file in litter:
                file.unlink(missing_ok=True)

    @contextmanager
    def _queue(self, required: bool) -> Iterator[None]:
        seconds = _patience() * _QUEUE_PATIENCE_FACTOR
        lock = FileLock(self._beside(".lock"))
        try:
            lock.acquire(seconds, poll_interval=0.005)
        except Timeout:
            raise LogError(
                f"The log {self.path} is held by another Primero command, which has not finished "
                f"in {seconds:g} s. Try again when it has."
            ) from None
        except OSError:
            if required:  # A reader in a read-only folder has no writer to make way for.
                raise
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def _attach(self, file: Path, mode: str) -> Iterator[Connection]:
        """Starting an engine is a third of a small write, so one is kept while it is sound."""
        try:
            connection = self._idle_engines.pop()
        except IndexError:
            connection = in_memory()
        try:
            self._wait_for(
                connection, f"ATTACH {quoted(file)} AS log (TYPE duckdb, {mode}); USE log"
            )
            yield connection
            if one_row(connection, "SELECT current_setting('lock_configuration')")[0]:
                connection.close()  # A user's query has had it.
                return
            connection.execute("USE memory; DETACH log")
        except BaseException:
            connection.close()
            raise
        self._idle_engines.append(connection)

    def _wait_for(self, connection: Connection, attach: str) -> None:
        deadline = time.monotonic() + _patience()
        while True:
            try:
                connection.execute(attach)
                return
            except duckdb.Error as error:
                if not re.search("set lock|another process|already|handle conflict", str(error)):
                    raise
                if time.monotonic() > deadline:
                    raise self._held(str(error)) from None
            time.sleep(0.01)

    def _held(self, message: str) -> LogError:
        holder = re.search(r"(?:held|open) in\s+(.*?\(PID \d+\))", message)
        return LogError(
            f"The log {self.path} is held by {holder[1] if holder else 'another program'}, which "
            f"kept it locked for {_patience():g} s. Close that program and try again."
        )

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

    @contextmanager
    def _explaining(self, verb: str) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except OSError as error:
            raise LogError(f"Cannot {verb} the log {self.path}: {error.strerror}.") from None
        except duckdb.InterruptException:
            raise KeyboardInterrupt from None
        except duckdb.Error as error:
            cause = str(error).partition("\n")[0]
            if "not a valid DuckDB database" in cause:
                raise LogError(f"{self.path} is not a Primero log.") from None
            if isinstance(error, duckdb.CatalogException):
                cause += " `primero rebuild` makes the derived tables again."
            raise LogError(f"Cannot {verb} the log {self.path}: {cause}") from None
        except RuntimeError as error:
            if "interrupted" in str(error):  # How duckdb passes on Ctrl-C.
                raise KeyboardInterrupt from None
            raise


def _patience() -> float:
    try:
        return max(0.0, float(os.environ.get("PRIMERO_WAIT", _PATIENCE_SECONDS)))
    except ValueError:
        raise LogError("PRIMERO_WAIT must be a number of seconds.") from None


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and needs no such step.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
