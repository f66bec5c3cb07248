"""Keeps the derived tables in step with the events."""

from collections.abc import Callable, Iterator, Sequence

from primero._books import has_purse_lines, only_purse_lines
from primero._game.english import listed
from primero._game.forms import VERBS
from primero._game.hands import fingerprint
from primero._store.changes import revisions_of
from primero._store.duck.projection import TABLES, LoggedHand, Rows, rows_of
from primero._store.duck.rows import REFEREE_VERSION
from primero._store.evenings import set_apart
from primero._store.streams import Stream, damaged, streams_of
from primero_events import PrimeroError
from primero_events._log.engine import Connection, column, insert_rows, one_row, run_script
from primero_events._log.events_table import among_streams, rows_of_streams

Progress = Callable[[int], None]  # Told how many more hands are done.
STREAMS_AT_ONCE = 1_000
END_OF_LOG = (1 << 63) - 1


def no_progress(_: int) -> None:
    pass


def batches(keys: Sequence[int]) -> Iterator[Sequence[int]]:
    return (keys[at : at + STREAMS_AT_ONCE] for at in range(0, len(keys), STREAMS_AT_ONCE))


def load(connection: Connection, keys: Sequence[int]) -> list[Stream]:
    return list(streams_of(rows_of_streams(connection, keys, END_OF_LOG)))


def all_streams(connection: Connection, table: str = "events") -> list[int]:
    query = f"SELECT position FROM {table} WHERE position = stream ORDER BY position"
    return column(connection, query)


def rows_for(streams: Sequence[Stream]) -> Rows:
    try:
        return rows_of([_logged(stream) for stream in streams])
    except (PrimeroError, KeyError, ValueError) as error:  # Such as a dealer with no seat.
        if len(streams) == 1:
            raise damaged(streams[0].key, str(error).rstrip(".")) from None
        for stream in streams:  # To name the hand that is damaged.
            rows_for([stream])
        raise


def _logged(stream: Stream) -> LoggedHand:
    hands = [version.hand for version in stream.versions]
    if stream.voided and has_purse_lines(stream.hand):  # As a text export has them.
        hands += [only_purse_lines(stream.hand), set_apart(only_purse_lines(stream.hand))]
    prints = sorted(set(map(fingerprint, hands)))
    return LoggedHand(stream.key, stream.hand, prints, stream.voided, list(revisions_of(stream)))


def insert(connection: Connection, rows: Rows) -> None:
    for table, new in rows.items():
        if new:
            insert_rows(connection, f"derived_{table}", new)


def add(connection: Connection, keys: Sequence[int], progress: Progress) -> None:
    """Derives the rows of streams that have none yet."""
    for batch in batches(keys):
        insert(connection, rows_for(load(connection, batch)))
        progress(len(batch))


def replace_rows(connection: Connection, streams: Sequence[Stream]) -> None:
    chosen = among_streams([stream.key for stream in streams])
    connection.execute(";".join(f"DELETE FROM derived_{t} WHERE {chosen}" for t in TABLES))
    insert(connection, rows_for(streams))


def update_rows(connection: Connection, stream: Stream, before: Rows) -> None:
    """Writes only what differs from the rows that a hand had `before`."""
    for table, new in rows_for([stream]).items():
        old = before.get(table, [])
        if new[: len(old)] != old:
            connection.execute(f"DELETE FROM derived_{table} WHERE stream = {stream.key:d}")
            old = []
        insert(connection, {table: new[len(old) :]})


def refresh(connection: Connection, keys: Sequence[int]) -> None:
    for batch in batches(sorted(keys)):
        replace_rows(connection, load(connection, batch))


def is_current(connection: Connection) -> bool:
    return bool(one_row(connection, "SELECT referee FROM log_info")[0] == REFEREE_VERSION)


def rebuild(connection: Connection, progress: Progress = no_progress) -> int:
    """Returns the number of hands."""
    run_script(connection, "derived")
    run_script(connection, "views")
    kinds = listed([verb.event.kind for verb in VERBS.values()], "or")
    connection.execute(f"COMMENT ON COLUMN actions.action IS 'As written: {kinds}'")
    keys = all_streams(connection)
    add(connection, keys, progress)
    connection.execute(f"UPDATE log_info SET referee = {REFEREE_VERSION}")
    return len(keys)
