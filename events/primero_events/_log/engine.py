"""DuckDB as Primero sets it up, and small helpers for SQL."""

from pathlib import Path
from secrets import token_hex
from tempfile import gettempdir
from typing import Any, TypeAlias

import duckdb

from primero_events._folders import bundled

Connection: TypeAlias = duckdb.DuckDBPyConnection


_SETTINGS: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "storage_compatibility_version": "v1.0.0",  # Lets older DuckDB clients open the file.
    "memory_limit": "256MB",
    "threads": 1,
    "fsync_mode": "full",  # On macOS a plain fsync stops at the drive's cache.
}


def quoted(text: str | Path) -> str:
    return "'" + checked_text(str(text)).replace("'", "''") + "'"


def checked_text(text: str) -> str:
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


def column(connection: Connection, query: str) -> list[Any]:
    return [value for (value,) in connection.execute(query).fetchall()]


def in_memory() -> Connection:
    overflow = Path(gettempdir(), f"primero-{token_hex(8)}")  # DuckDB makes it only if need be.
    connection = duckdb.connect(":memory:", config=_SETTINGS | {"temp_directory": str(overflow)})
    connection.execute("SET enable_progress_bar = false")
    return connection
