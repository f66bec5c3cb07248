"""DuckDB as Primero sets it up, and small helpers for SQL."""

import glob
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex
from tempfile import gettempdir
from typing import Any, TypeAlias

import duckdb
import msgspec
from msgspec import Struct

from primero_events._folders import bundled, scratch_folder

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


_encoder = msgspec.json.Encoder()
_FEW_BYTES = 1 << 15


def values(items: Iterable[object], sql_type: str) -> str:
    """Gives the SQL for a column of these values."""
    return (
        f"unnest(from_json_strict({quoted(_encoder.encode(items).decode())}, '[\"{sql_type}\"]'))"
    )


def json_lines(rows: Sequence[Struct]) -> bytes:
    return _encoder.encode_lines(rows)


@contextmanager
def staged(lines: bytes, columns: Mapping[str, str]) -> Iterator[str]:
    """A query for these rows. DuckDB reads many of them three times faster from a file."""
    types = _encoder.encode(columns).decode()
    if len(lines) < _FEW_BYTES:
        listed = quoted(f"[{b','.join(lines.splitlines()).decode()}]")
        yield f"SELECT unnest(one) FROM (SELECT unnest(from_json({listed}, '[{types}]')) AS one)"
        return
    with scratch_folder() as folder:
        path = folder / "rows.jsonl"
        path.write_bytes(lines)
        yield (
            f"FROM read_json({quoted(glob.escape(str(path)))}, format = 'newline_delimited', "
            "hive_partitioning = false, "
            f"columns = {types}, maximum_object_size = {len(lines) + 1})"
        )


def columns_of(connection: Connection, table: str) -> dict[str, str]:
    described = connection.execute(f"FROM {table} LIMIT 0").description
    return {column[0]: str(column[1]) for column in described}
