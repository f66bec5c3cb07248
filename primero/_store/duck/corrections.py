"""The corrections that find their hands in the log: renaming, and a note."""

from collections.abc import Sequence

from primero._game.syntax import name_key
from primero._notation import clean_name, inserted, note_step
from primero._store.changes import Change, known_player
from primero._store.corrections import append_amendment
from primero._store.duck import derived
from primero._store.duck.log import Log
from primero._store.duck.records import SqlRecords
from primero._store.duck.selecting import find_one
from primero_events import ConflictError, PrimeroError
from primero_events._log.engine import Connection, quoted
from primero_events._log.events_table import Appender
from primero_events._stream import Correction, Renamed


def commit(connection: Connection, corrections: Sequence[tuple[int, Correction]]) -> None:
    appender = Appender(connection)
    for stream, correction in corrections:
        appender.append(stream, [correction])
    appender.flush()
    derived.refresh(connection, [stream for stream, _ in corrections])


def hands_to_rename(connection: Connection, old: str, new: str) -> tuple[Renamed, list[int]]:
    """Checks a change of name, and finds the hands that it is for."""
    old, new = known_player(SqlRecords(connection), clean_name(old)), clean_name(new)
    if old == new:
        raise PrimeroError(f"'{old}' has that name already.")
    hands = connection.execute(
        "SELECT stream, hand, players FROM derived_hands "
        f"WHERE (purse_lines OR NOT voided) AND list_contains(players, {quoted(old)}) "
        "ORDER BY stream"
    ).fetchall()
    for _, hand, players in hands:
        if any(name != old and name_key(name) == name_key(new) for name in players):
            raise ConflictError(
                f"Conflict: {old} and {new} both sat in '{hand}', so they cannot be one player."
            )
    return Renamed(old, new), [key for key, _, _ in hands]


def rename_player(log: Log, old: str, new: str, reason: str | None) -> int:
    """Returns how many hands were given to the new name."""
    with log.writing() as connection:
        renaming, keys = hands_to_rename(connection, old, new)
        commit(connection, [(key, Renamed(renaming.old, renaming.new, reason)) for key in keys])
    return len(keys)


def add_note(
    log: Log, selector: str, text: str, after: int | None, reason: str | None = None
) -> Change:
    with log.writing() as connection:
        stream = find_one(connection, selector)
        noted = inserted(stream.hand, [note_step(text)], after)
        return append_amendment(SqlRecords(connection), stream, noted, reason or "note")
