"""Reads the log out as a backup or as Parquet."""

import shutil
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, takewhile
from typing import IO

from primero._store.duck import derived
from primero._store.duck.log import Log
from primero._store.duck.records import SqlRecords
from primero._store.duck.selecting import find_with_voided
from primero._store.streams import DamagedHandError, replay_stream
from primero_events._folders import scratch_folder
from primero_events._log.backup import backup_bytes
from primero_events._log.chain import ChainCheck, Row
from primero_events._log.engine import Connection, column, quoted
from primero_events._log.events_table import (
    Appender,
    head_of,
    position_ranges,
    rows_between,
    rows_by_stream,
)
from primero_events._log.reading import checked_runs

_EVENTS_AT_ONCE = 10_000
_ORDER = {
    "states": " ORDER BY hand, step, player",
    "corrections": " ORDER BY position",
    "ledger": " ORDER BY ordinal, seat",
    "evenings": " ORDER BY date, evening, currency",
    "results": " ORDER BY date, evening, currency, result DESC, player",
    "hands": " ORDER BY ordinal",
    "players": " ORDER BY currency, player",
}


def backup(log: Log, progress: derived.Progress) -> Iterator[str]:
    """Needs no derived table, so a log whose tables cannot be made can still be saved."""
    with log.file.reading() as connection:
        total = head_of(connection)[0]
        if log.until:  # A backup ends where a write did.
            sealed = (
                f"SELECT max(position) FROM events WHERE hash NOTNULL AND position <= {log.until}"
            )
            total = column(connection, sealed)[0] or 0
    runs = takewhile(lambda run: run[0].position <= total, checked_runs(log.file))
    while rows := list(chain.from_iterable(islice(runs, derived.STREAMS_AT_ONCE))):
        yield backup_bytes(rows, total).decode()
        progress(sum(row.position == row.stream for row in rows))


def copy_hands(source: Log, selectors: Sequence[str], target: Log) -> None:
    """Copies hands and their corrections to another log, under a new hash chain."""
    with source.reading() as origin, target.writing(create=True) as connection:
        appender = Appender(connection)
        for batch in derived.batches(sorted(set(find_with_voided(origin, selectors)))):
            _copy(connection, appender, rows_by_stream(origin, batch).values())


def _copy(connection: Connection, appender: Appender, streams: Iterable[list[Row]]) -> None:
    keys = [appender.append_copy(None, rows) for rows in streams]
    appender.flush()
    derived.refresh(connection, keys)


def check_chain(log: Log) -> None:
    """Refuses a damaged log, whose damage the new hashes of a copy would hide."""
    deque(checked_runs(log.file), maxlen=0)


def salvage(source: Log, target: Log, warn: Callable[[str], None]) -> None:
    """Copies every hand that can still be read, and warns of each that the damage has touched."""
    with source.file.reading() as origin, target.writing(create=True) as connection:
        rows = (row for span in position_ranges(origin) for row in rows_between(origin, *span))
        check = ChainCheck()
        touched = {fault.stream for fault in check.breaks(rows)}
        if None in touched or check.position < head_of(origin)[0]:
            warn(
                "some events are gone, and their hands are not known. They may be whole hands, or "
                "corrections and payments. Check any debt before it is paid."
            )
        keys = origin.execute("SELECT DISTINCT stream FROM events ORDER BY 1").fetchall()
        appender = Appender(connection)
        for batch in derived.batches([key for (key,) in keys]):
            streams = rows_by_stream(origin, batch).values()
            _copy(connection, appender, [s for s in streams if _readable(s, touched, warn)])


def _readable(rows: list[Row], touched: set[int | None], warn: Callable[[str], None]) -> bool:
    try:
        stream = replay_stream(rows)
        derived.rows_for([stream])
    except DamagedHandError:
        warn(f"the hand that began at position {rows[0].stream} cannot be read, and is left out.")
        return False
    if stream.key in touched:
        warn(f"'{stream.hand.id}' is saved, but may not be as it was written. Read it through.")
    return True


def view_query(view: str) -> str:
    return f"FROM {view}{_ORDER.get(view, '')}"


def write_parquet(log: Log, view: str, file: IO[bytes]) -> None:
    with scratch_folder() as folder:
        path = folder / "view.parquet"
        with log.reading() as connection:
            connection.execute(f"COPY ({view_query(view)}) TO {quoted(path)} (FORMAT parquet)")
        with path.open("rb") as written:
            shutil.copyfileobj(written, file)


def names_ever(log: Log) -> list[str]:
    """Lists every player, with those in voided hands and those whom a correction has replaced."""
    query = (
        "SELECT DISTINCT unnest(json_extract_string(payload, '$.header.players[*]')) FROM events "
        "WHERE kind IN ('opened', 'amended')"
    )
    with log.reading() as connection:
        return sorted({*SqlRecords(connection).players(), *column(connection, query)})


def events_after(log: Log, position: int) -> Iterator[Row]:
    """Yields the events after a position. The log is free while the caller works on each."""
    while log.file.exists():
        with log.file.reading() as connection:
            last = min(max(0, position) + _EVENTS_AT_ONCE, log.until or derived.END_OF_LOG)
            rows = rows_between(connection, position + 1, last)
        if not rows:
            return
        yield from rows
        position = rows[-1].position
