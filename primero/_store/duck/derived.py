"""Keeps the derived tables in step with the events."""

import re
from collections.abc import Sequence

from primero._game.english import listed
from primero._game.forms import VERBS
from primero._store.duck.projection import LoggedHand, TableRows, rows_of
from primero._store.duck.rows import REFEREE_VERSION
from primero._store.results import FreshTallies
from primero._store.store import Progress, batches
from primero._store.streams import Stream, refused_as_damage, replay_stream
from primero_events._log.engine import Connection, column, insert_rows, one_row, run_script, script
from primero_events._log.events_table import rows_by_stream


def load(connection: Connection, keys: Sequence[int]) -> list[Stream]:
    return list(map(replay_stream, rows_by_stream(connection, keys).values()))


def all_streams(connection: Connection) -> list[int]:
    return column(connection, "SELECT position FROM events WHERE position = stream ORDER BY 1")


def rows_for(streams: Sequence[Stream], fresh: FreshTallies | None = None) -> TableRows:
    try:
        return rows_of(list(map(logged, streams)), fresh)
    except Exception:
        for stream in streams:  # To name the hand that is damaged.
            with refused_as_damage(stream.key):
                rows_of([logged(stream)])
        raise


def logged(stream: Stream) -> LoggedHand:
    return LoggedHand(
        stream=stream.key,
        hand=stream.hand,
        fingerprints=stream.fingerprints(),
        voided=stream.voided,
        counts=stream.counts,
        history=stream,
    )


def insert(connection: Connection, rows: TableRows, prefix: str = "derived") -> None:
    for table, new in rows.items():
        if new:
            insert_rows(connection, f"{prefix}_{table}", new)


def update_rows(connection: Connection, stream: Stream, before: TableRows) -> None:
    """Writes only what differs from the rows that a hand had `before`."""
    for table, new in rows_for([stream]).items():
        old = before.get(table, [])
        if new[: len(old)] != old:
            connection.execute(f"DELETE FROM derived_{table} WHERE stream = {stream.key:d}")
            old = []
        insert(connection, {table: new[len(old) :]})


def is_current(connection: Connection) -> bool:
    return bool(one_row(connection, "SELECT referee FROM log_info")[0] == REFEREE_VERSION)


def rebuild(connection: Connection, fresh: FreshTallies, progress: Progress) -> int:
    """Makes the tables again, with the hands' rows, and returns the number of hands."""
    run_script(connection, "derived")
    run_script(connection, "views")
    kinds = listed([verb.event.kind for verb in VERBS.values()], "or")
    connection.execute(f"COMMENT ON COLUMN actions.action IS 'As written: {kinds}'")
    keys = all_streams(connection)
    for batch in batches(keys):
        insert(connection, rows_for(load(connection, batch), fresh))
        progress(len(batch))
    connection.execute(f"UPDATE log_info SET referee = {REFEREE_VERSION}")
    return len(keys)


def view_definitions() -> list[tuple[str, str]]:
    """Gives the name and the query of each view."""
    return re.findall(r"VIEW (\w+) AS\n(.*?);\n", script("views"), re.DOTALL)


def copy_the_views(connection: Connection) -> None:
    """Makes temporary views, which unlike the log's own see temporary tables."""
    views = (
        f"CREATE OR REPLACE TEMP VIEW {name} AS {select};" for name, select in view_definitions()
    )
    connection.execute("".join(views))
