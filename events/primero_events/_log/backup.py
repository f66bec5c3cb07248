"""The `jsonl` backup: one line for each row of `events`."""

import datetime
from collections.abc import Iterable, Iterator
from typing import IO, Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from primero_events._codec import FORMAT
from primero_events._errors import Hinted, PrimeroError
from primero_events._log.chain import Row, run_hash

_EPOCH = datetime.datetime(1970, 1, 1, tzinfo=datetime.UTC)
_MICROSECOND = datetime.timedelta(microseconds=1)
_ADVICE = "If it was saved with `>`, which PowerShell garbles, export it again with -o FILE."
_LONGEST_LINE = 1 << 27  # An amendment can hold a whole hand.


class _Version(Struct):
    format: int


class _Line(Struct, omit_defaults=True):
    format: int
    position: int
    stream: int
    kind: str
    payload: Raw
    recorded_at: Annotated[datetime.datetime, Meta(tz=True)]
    hash: str | None = None
    total: int | None = None  # On the first line, so that a backup cut short is noticed.


class _StoredLine(Struct, gc=False):
    """A line that needs no checks. Its time stays text, since many lines share one."""

    position: int
    stream: int
    kind: str
    payload: Raw
    recorded_at: str
    hash: str | None = None


def as_time(microseconds: int) -> datetime.datetime:
    return _EPOCH + microseconds * _MICROSECOND


def backup_bytes(rows: Iterable[Row], total: int) -> bytes:
    return msgspec.json.Encoder().encode_lines(
        _Line(
            format=FORMAT,
            position=row.position,
            stream=row.stream,
            kind=row.kind,
            payload=Raw(row.payload),
            recorded_at=as_time(row.recorded_at),
            hash=row.hash,
            total=total if total and row.position == 1 else None,
        )
        for row in rows
    )


def backup_runs(file: IO[bytes], source: str) -> Iterator[list[Row]]:
    """Yields the runs of a backup, each checked against the hash chain."""
    run: list[Row] = []
    head, position, total = "", 0, 0
    for number, text in enumerate(iter(lambda: file.readline(_LONGEST_LINE), b""), 1):
        if not text.strip():
            continue
        line = _decode(text.removeprefix(b"\xef\xbb\xbf"), f"{source}:{number}")
        position, total = position + 1, total or line.total or 0
        run.append(_row(line))
        if line.hash is not None:
            head = run_hash(head, run)
        in_place = line.position == position and line.stream == run[0].stream <= run[0].position
        if not in_place or line.hash not in (None, head):
            raise PrimeroError(
                Hinted(
                    f"{source}:{number}: the backup was altered at or just before this line: "
                    "its hash chain is broken.",
                    _ADVICE,
                )
            )
        if line.hash is not None:
            yield run
            run = []
    if run or position != total:
        raise PrimeroError(
            f"{source}: the backup is cut short: it has {position} of {total} events."
        )


def unchecked_rows(lines: bytes) -> list[Row]:
    """Reads lines that this program has stored itself, several times faster than a backup."""
    stored = msgspec.json.Decoder(_StoredLine).decode_lines(lines)
    times = {
        text: _in_microseconds(datetime.datetime.fromisoformat(text))
        for text in {line.recorded_at for line in stored}
    }
    return [
        Row(
            line.position,
            line.stream,
            line.kind,
            str(line.payload, "utf-8", "replace"),
            times[line.recorded_at],
            line.hash,
        )
        for line in stored
    ]


def _in_microseconds(time: datetime.datetime) -> int:
    return (time - _EPOCH) // _MICROSECOND


def _row(line: _Line) -> Row:
    payload, time = str(line.payload, "utf-8", "replace"), _in_microseconds(line.recorded_at)
    return Row(line.position, line.stream, line.kind, payload, time, line.hash)


def _decode(text: bytes, place: str) -> _Line:
    try:
        version = msgspec.json.decode(text, type=_Version).format
        if version <= FORMAT:
            return msgspec.json.decode(text, type=_Line)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise PrimeroError(
            Hinted(f"{place}: this is not a line of a Primero backup.", f"{error}. {_ADVICE}")
        ) from None
    raise PrimeroError(
        f"{place}: the backup was written by a newer version of Primero: it has format {version}, "
        f"and this version reads up to {FORMAT}. Upgrade Primero."
    )
