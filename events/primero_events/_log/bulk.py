"""Passes many rows to DuckDB at once, as JSON: a statement for each row is far slower."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

import msgspec
from msgspec import Struct

from primero_events._folders import scratch_folder
from primero_events._log.engine import Connection, quoted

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
            f"FROM read_json({quoted(path)}, format = 'newline_delimited', "
            f"columns = {types}, maximum_object_size = {len(lines) + 1})"
        )


def columns_of(connection: Connection, table: str) -> dict[str, str]:
    described = connection.execute(f"FROM {table} LIMIT 0").description
    return {column[0]: str(column[1]) for column in described}
