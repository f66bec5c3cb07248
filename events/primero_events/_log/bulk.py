"""Passes many values to DuckDB at once, as JSON: a statement a row is far slower."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from primero_events._log.file import Connection, quoted

_encode = msgspec.json.Encoder().encode


def values(items: Iterable[object], sql_type: str) -> str:
    """SQL for a column of these values."""
    return f"unnest(from_json_strict({quoted(_encode(items).decode())}, '[\"{sql_type}\"]'))"


def select_rows(rows: Sequence[Sequence[Any]], types: Sequence[str]) -> str:
    """SQL that selects these rows, of which there must be at least one."""
    columns = zip(*rows, strict=True)
    return "SELECT " + ", ".join(map(values, columns, types))


def column_types(connection: Connection, table: str) -> list[str]:
    return [str(column[1]) for column in connection.execute(f"FROM {table} LIMIT 0").description]
