"""Finds out whether a log's file is damaged, and makes it again from its journal."""

import logging
import re
import shutil
from itertools import count
from pathlib import Path

import duckdb

from primero_events._codec import FORMAT
from primero_events._disk import sync_folder
from primero_events._log.backup import as_time
from primero_events._log.chain import Row
from primero_events._log.engine import Connection, column, in_memory, quoted, run_script
from primero_events._log.events_table import append_rows
from primero_events._log.journal import DamagedJournalError, Journal
from primero_events._log.wal import wal_of

_UNREADABLE_BLOCK = re.compile("Corrupt database file|Could not read (?:enough|all) bytes")


def is_damage(error: duckdb.Error) -> bool:
    """Says whether an error shows that the log's own file is damaged, and not merely its `.wal`."""
    is_garbled = isinstance(error, duckdb.SerializationException) and "WAL" not in str(error)
    return is_garbled or bool(_UNREADABLE_BLOCK.search(str(error)))


def read_through(connection: Connection) -> None:
    """Reads every table to its end, since DuckDB checks a block only when it is read."""
    for table in column(connection, "SELECT table_name FROM duckdb_tables()"):
        connection.execute(f"SELECT max(hash(*COLUMNS(*))) FROM query_table({quoted(table)})")
        connection.fetchall()


def begin_a_log(connection: Connection) -> None:
    """Makes an empty log. Its derived tables count as stale, so they are made on first use."""
    run_script(connection, "log")
    run_script(connection, "writes")
    connection.execute(f"INSERT INTO log_info VALUES ({FORMAT}, 0, '', 0)")


def draft_of(file: Path) -> Path:
    return file.with_name(f"{file.name}.new")


def remove_draft(file: Path) -> None:
    draft_of(file).unlink(missing_ok=True)
    wal_of(draft_of(file)).unlink(missing_ok=True)


def restore(file: Path) -> None:
    """Puts a log made from the journal in the file's place, keeps the file aside, and says so."""
    names = (file.with_name(f"{file.name}.damaged-{number}") for number in count(1))
    aside, draft = next(name for name in names if not name.exists()), draft_of(file)
    last: Row | None = None
    try:
        remove_draft(file)
        with in_memory() as connection:
            connection.execute(f"ATTACH {quoted(draft)} AS log (TYPE duckdb); USE log")
            shutil.copymode(file, draft)
            begin_a_log(connection)
            connection.begin()
            for rows in Journal(file).rows():
                append_rows(connection, rows)
                last = rows[-1]
            if last is None:
                raise DamagedJournalError
            connection.commit()
            connection.execute("CHECKPOINT")
        _keep(file, aside)
        # The next write replaces a torn journal, which would lose what is left of its end.
        if Journal(file).is_torn():
            _keep(Journal(file).path, Journal(aside).path)
        draft.replace(file)
    finally:
        remove_draft(file)
    if wal_of(file).exists():
        wal_of(file).replace(wal_of(aside))
    sync_folder(file.parent)
    warn(
        f"the log {file} was damaged, as by a power cut or a full disk. It has been made again "
        f"from its journal, whose last line was logged on "
        f"{as_time(last.recorded_at).astimezone():%Y-%m-%d at %H:%M}. If the log had later lines, "
        "or you had just put another copy in its place, restore a backup. The damaged file is "
        f"kept as {aside.name}."
    )


def warn(message: str) -> None:
    """Warns by `logging`, which reaches standard error from a command, a worker or a library."""
    logging.getLogger("primero").warning("warning: %s", message)


def _keep(file: Path, aside: Path) -> None:
    """Copies the file. Were it moved, a kill just then would look like a log that was deleted."""
    aside.touch(mode=0o600)
    try:
        shutil.copy(file, aside)
    except BaseException:
        aside.unlink()
        raise
