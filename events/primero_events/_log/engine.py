"""DuckDB as Primero sets it up, and small helpers for SQL."""

import glob
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import starmap
from pathlib import Path
from secrets import token_hex
from tempfile import gettempdir
from typing import Any, TypeAlias

import duckdb
import msgspec
from msgspec import Struct
from msgspec.structs import asdict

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
    # DuckDB refuses even to turn its bar off in a notebook that has no ipywidgets to draw one.
    if one_row(connection, "SELECT current_setting('enable_progress_bar')")[0]:
        connection.execute("SET enable_progress_bar = false")
    return connection


_encoder = msgspec.json.Encoder()
_FEW_ROWS = 100


def values(items: Iterable[object], sql_type: str) -> str:
    """Gives the SQL for a column of these values."""
    return (
        f"unnest(from_json_strict({quoted(_encoder.encode(items).decode())}, '[\"{sql_type}\"]'))"
    )


def json_lines(rows: Sequence[Struct]) -> bytes:
    return _encoder.encode_lines(rows)


@contextmanager
def staged(lines: bytes, columns: Mapping[str, str]) -> Iterator[str]:
    """Gives a query for these rows. DuckDB reads many of them fastest from a file."""
    types = _encoder.encode(columns).decode()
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


def insert_rows(
    connection: Connection, table: str, rows: Sequence[Struct], time: str | None = None
) -> None:
    """Adds rows whose fields are the table's columns. The one named `time` is in microseconds."""
    names = ", ".join(f'"{name}"' for name in rows[0].__struct_fields__)
    if len(rows) <= _FEW_ROWS:
        written = (", ".join(starmap(partial(_literal, time), asdict(row).items())) for row in rows)
        connection.execute(f"INSERT INTO {table} ({names}) VALUES ({'), ('.join(written)})")
        return
    columns = columns_of(connection, table) | ({time: "BIGINT"} if time else {})
    chosen = f"* REPLACE (make_timestamp({time}) AS {time})" if time else "*"
    with staged(json_lines(rows), columns) as select:
        connection.execute(f"INSERT INTO {table} SELECT {chosen} FROM ({select})")


def _literal(time: str | None, name: str, value: object) -> str:
    if isinstance(value, tuple | list):
        return f"[{', '.join(_literal(None, name, one) for one in value)}]"
    if name == time:
        return f"make_timestamp({value:d})"
    return "NULL" if value is None else str(value) if isinstance(value, int) else quoted(str(value))
