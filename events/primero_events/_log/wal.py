"""The `.wal` file, which holds a log's latest writes until they are merged into it.

DuckDB plays any `.wal` into any file of the right name. So each write adds a row to `log_writes`,
with a random stamp and the stamp before it. A `.wal` of another file, or of another moment of this
one, breaks that chain.
"""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path
from secrets import randbits

from primero_events._errors import LogError, LogReplacedError
from primero_events._log.engine import Connection, one_row

_WRITES_TO_CHECK = 1_000  # Far more than a .wal holds.
_FOLLOWS_ON = f"""
SELECT count(*) = coalesce(max(number), 0) AND NOT EXISTS (
    FROM (
        SELECT follows, lag(stamp) OVER (ORDER BY number) AS before FROM log_writes
        WHERE number > (SELECT max(number) FROM log_writes) - {_WRITES_TO_CHECK}
    ) WHERE follows <> before
) FROM log_writes
"""
_EVENTS_FOLLOW_ON = """
SELECT count(*) = coalesce(max(position), 0) AND count(*) = (SELECT events FROM log_info)
FROM events
"""


def wal_of(file: Path) -> Path:
    """Names the file as DuckDB does, which takes a `?` for the start of a web address's query."""
    before, mark, after = file.name.partition("?")
    return file.with_name(f"{before}.wal{mark}{after}")


def check_path(file: Path, log: Path, writing: bool) -> None:
    """Refuses a path under which DuckDB could not make the .wal file, or would overlook one."""
    if "\\" in str(file) and sys.platform != "win32":
        raise LogError(f"The path {log} has a \\ in it, which DuckDB takes for a /. Rename it.")
    in_a_folder = "?" in str(file.parent).removeprefix("\\\\?\\")
    beside = {file.with_name(file.name + ".wal"), wal_of(file)}
    for wal in beside if in_a_folder else beside - {wal_of(file)}:
        if wal.exists() and wal.stat().st_size:
            raise LogError(
                f"The latest lines of {log} are in {wal.name}, where the ? in the path hides them. "
                "Give both files names with no ?, in a folder with none: NAME and NAME.wal."
            )
    if in_a_folder and writing:
        raise LogError(
            f"No log can be written in {file.parent}, since that path has a ? in it. "
            "Rename the folder, or choose another."
        )


def has_stamps(connection: Connection) -> bool:
    query = "SELECT count(*) FROM duckdb_tables() WHERE table_name = 'log_writes'"
    return bool(one_row(connection, query)[0])


def stamp(connection: Connection) -> None:
    connection.execute(
        "INSERT INTO log_writes SELECT coalesce(max(number), 0) + 1, "
        f"{randbits(63)}, coalesce(arg_max(stamp, number), 0) FROM log_writes"
    )


def follows_on(connection: Connection) -> bool:
    """Says whether the `.wal` goes on from this file: by its stamps, or else by its events."""
    query = _FOLLOWS_ON if has_stamps(connection) else _EVENTS_FOLLOW_ON
    return bool(one_row(connection, query)[0])


def stray(wal: Path, log: Path) -> LogReplacedError:
    return LogReplacedError(
        f"{wal} does not belong to the log {log}: it holds the latest lines of another copy. "
        "Nothing was changed. To have those lines, put that copy back. To go on with this log "
        "without them, move the .wal file to another folder."
    )


def keep_as_private_as(file: Path) -> None:
    """Gives the `.wal` file the log's permissions. DuckDB would let everyone read it."""
    wal, mode = wal_of(file), stat.S_IMODE(file.stat().st_mode)
    os.close(os.open(wal, os.O_CREAT | os.O_WRONLY, mode))
    with suppress(PermissionError):  # It is another user's.
        wal.chmod(mode)


def remove_if_empty(wal: Path) -> None:
    with suppress(OSError):
        if not wal.stat().st_size:
            wal.unlink()


def name_with_the_wal(file: Path) -> Path:
    """Finds which of a file's hard-linked names its latest writes are under."""
    with suppress(OSError):
        if file.stat().st_nlink > 1 and not wal_of(file).exists():
            names = (name for name in file.parent.iterdir() if wal_of(name).exists())
            return next((name for name in names if name.exists() and name.samefile(file)), file)
    return file
