"""Runs a user's SQL on the log, where it can change nothing and reach no other file."""

import pickle
import re
import shutil
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from queue import Empty, SimpleQueue
from tempfile import TemporaryFile
from typing import IO, Any, TypeAlias

import duckdb
from msgspec import Struct

from primero._store.duck.log import Log
from primero_events import PrimeroError
from primero_events._errors import Hinted
from primero_events._folders import scratch_folder
from primero_events._log.engine import Connection, checked_text, quoted

QueryRow: TypeAlias = tuple[Any, ...]
_ROWS_AT_ONCE = 4096
_LOCK_DOWN = "SET enable_external_access = false; SET lock_configuration = true"
_LIMITS = "SET memory_limit = '{:d}MB'; SET threads = 1; SET max_temp_directory_size = '0B'"
_EXPLAIN = re.compile(r"\s*explain(\s+analy[sz]e)?\s", re.IGNORECASE)


class QueryError(PrimeroError):
    """SQL that is wrong, or that would do more than read the log."""


class Result(Struct, frozen=True):
    columns: list[str]
    rows: Iterator[QueryRow]


@contextmanager
def run_query(
    log: Log, sql: str, parameters: Mapping[str, object], megabytes: int | None = None
) -> Iterator[Result]:
    """The rows pass through a temporary file, so a slow reader never holds up the log.

    `megabytes` limits the query's memory, and keeps it to one core and off the disk.
    """
    with _Spool(megabytes) as spool:
        worker = threading.Thread(target=spool.fill, args=(log, sql, parameters), daemon=True)
        worker.start()
        try:
            chunks = spool.chunks()
            yield Result(next(chunks), (row for chunk in chunks for row in chunk))
        finally:
            while worker.is_alive():
                spool.cancel()
                worker.join(0.05)


class _Spool:
    def __init__(self, megabytes: int | None) -> None:
        self._megabytes = megabytes

    def __enter__(self) -> "_Spool":
        self._file = TemporaryFile()
        self._file_lock = threading.Lock()
        self._news: SimpleQueue[int | BaseException | None] = SimpleQueue()
        self._connection: Connection | None = None
        self._cancelled = False
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def cancel(self) -> None:
        self._cancelled = True
        with self._file_lock:
            if self._connection:
                self._connection.interrupt()

    def fill(self, log: Log, sql: str, parameters: Mapping[str, object]) -> None:
        try:
            with log.querying() as connection:
                self._connection = connection
                if self._megabytes:
                    connection.execute(_LIMITS.format(self._megabytes))
                try:
                    for chunk in _answer(connection, sql, parameters):
                        if self._cancelled:
                            break
                        self._put(chunk)
                finally:
                    with self._file_lock:
                        self._connection = None
            self._news.put(None)
        except BaseException as error:
            self._news.put(error)

    def _put(self, chunk: list[Any]) -> None:
        with self._file_lock:
            place = self._file.seek(0, 2)
            pickle.dump(chunk, self._file)
        self._news.put(place)

    def _next_news(self) -> int | BaseException | None:
        while True:
            with suppress(Empty):  # On Windows, Ctrl-C cannot end a wait that has no limit.
                return self._news.get(timeout=0.1)

    def chunks(self) -> Iterator[list[Any]]:
        while (news := self._next_news()) is not None:
            if isinstance(news, BaseException):
                raise news
            with self._file_lock:
                self._file.seek(news)
                chunk = pickle.load(self._file)
            yield chunk


def _answer(connection: Connection, sql: str, given: Mapping[str, object]) -> Iterator[list[Any]]:
    """The names of the columns, then the rows in chunks."""
    with _explaining_a_query():
        statement, parameters = _checked(connection, sql, given)
        connection.execute(statement.query, parameters)
        columns = [(column[0], str(column[1])) for column in connection.description]
        if any("TIME ZONE" in kind for _, kind in columns):
            # Python would need pytz for these.
            casts = [
                f"#{n}::VARCHAR" if "TIME ZONE" in kind else f"#{n}"
                for n, (_, kind) in enumerate(columns, 1)
            ]
            query = _without_semicolons(statement.query)
            connection.execute(f"SELECT {', '.join(casts)} FROM ({query}\n)", parameters)
        rows = connection.fetchmany(_ROWS_AT_ONCE)
        yield [name for name, _ in columns]
        while rows:
            yield rows
            rows = connection.fetchmany(_ROWS_AT_ONCE)


def _checked(
    connection: Connection, sql: str, given: Mapping[str, object]
) -> tuple[duckdb.Statement, dict[str, object] | None]:
    connection.execute(_LOCK_DOWN)
    statement = _one_reading_statement(connection, sql)
    parameters = {name: given[name] for name in _parameter_names(statement, given)} or None
    return statement, parameters


@contextmanager
def _explaining_a_query() -> Iterator[None]:
    try:
        yield
    except duckdb.PermissionException:
        raise QueryError(
            "A query can only read the log: other files are out of its reach."
        ) from None
    except (duckdb.Error, OverflowError) as error:
        raise QueryError(f"The query failed. {error}") from None


def arrow_table(log: Log, sql: str, given: Mapping[str, object]) -> Any:
    if find_spec("pyarrow") is None:
        raise PrimeroError("This needs the package pyarrow. Install primero[arrow] to get it.")
    with log.querying() as connection, _explaining_a_query():
        statement, parameters = _checked(connection, sql, given)
        return connection.sql(statement.query, params=parameters).to_arrow_table()


def _without_semicolons(query: str) -> str:
    """Strips a query's closing `;`, so that it can stand in brackets."""
    text = query.encode()
    for start, _ in reversed(duckdb.tokenize(query)):
        if text[start : start + 1] == b";":
            text = text[:start]
        elif text[start : start + 2] not in (b"--", b"/*"):
            break
    return text.decode()


def _one_reading_statement(connection: Connection, sql: str) -> duckdb.Statement:
    statements = connection.extract_statements(checked_text(sql))
    if len(statements) != 1:
        raise QueryError(f"Give one query, not {len(statements)}.")
    statement, explained = statements[0], _EXPLAIN.match(statements[0].query)
    if explained:
        _one_reading_statement(connection, statement.query[explained.end() :])
    # DuckDB lets COPY reach the log's own files, so a locked-down connection is not enough.
    elif statement.type.name != "SELECT" and not _is_pivot(connection, statement):
        sentence = f"A query is read-only, and runs no {statement.type.name} statement."
        raise QueryError(
            Hinted(sentence, "To correct a hand use `amend`; to write a file, `export`.")
        )
    return statement


def _is_pivot(connection: Connection, statement: duckdb.Statement) -> bool:
    """A query with PIVOT counts as several statements; only a query can stand in brackets."""
    if statement.type.name != "MULTI":
        return False
    try:
        connection.extract_statements(f"FROM ({_without_semicolons(statement.query)}\n)")
    except duckdb.ParserException:
        return False
    return True


def _parameter_names(statement: duckdb.Statement, given: Mapping[str, object]) -> set[str]:
    needed = set(statement.named_parameters)
    checked_text("".join(value for value in given.values() if isinstance(value, str)))
    if missing := sorted(needed - set(given)):
        raise QueryError(f"The query needs a value for ${missing[0]}.")
    if unused := sorted(set(given) - needed):
        raise QueryError(f"The query has no parameter ${unused[0]}.")
    return needed


class View(Struct, frozen=True):
    """A view of the log. `columns` gives each one's name, type and comment."""

    name: str
    comment: str
    columns: list[tuple[str, str, str]]


_VIEWS = """
SELECT name, v.comment, list((column_name, data_type, c.comment) ORDER BY column_index)
FROM (
    SELECT view_name AS name, comment, view_oid AS oid FROM duckdb_views()
    WHERE NOT (internal OR starts_with(view_name, 'derived_'))
    UNION ALL SELECT table_name, comment, table_oid FROM duckdb_tables() WHERE table_name = 'events'
) AS v JOIN duckdb_columns() AS c ON c.table_oid = v.oid
GROUP BY ALL ORDER BY name
"""


def views(log: Log) -> list[View]:
    with log.reading() as records:
        return [View(*row) for row in records.connection.execute(_VIEWS).fetchall()]


_ORDER = {
    "states": " ORDER BY hand, step, player",
    "corrections": " ORDER BY position",
    "ledger": " ORDER BY ordinal, seat",
    "evenings": " ORDER BY date, evening, currency",
    "results": " ORDER BY date, evening, currency, result DESC, player",
    "hands": " ORDER BY ordinal",
    "players": " ORDER BY currency, player",
}


def view_query(view: str) -> str:
    return f"FROM {view}{_ORDER.get(view, '')}"


def write_parquet(log: Log, view: str, file: IO[bytes]) -> None:
    with scratch_folder() as folder:
        path = folder / "view.parquet"
        with log.querying() as connection:
            connection.execute(f"COPY ({view_query(view)}) TO {quoted(path)} (FORMAT parquet)")
        with path.open("rb") as written:
            shutil.copyfileobj(written, file)
