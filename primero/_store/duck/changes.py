"""Gives many hands new rows: for good after a correction, or for one reading of the past.

A rename changes no figure, so most of its hands are *reseated*: their stored rows take the other
names in SQL. A hand is judged again if its rows have names inside sentences, as a finding or a line
between two players has.
"""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from primero._game.forms import VERBS
from primero._game.referee import Audit
from primero._store.duck import books, derived
from primero._store.duck.projection import TABLES, TableRows, add_history
from primero._store.results import FreshTallies
from primero._store.streams import Stream
from primero_events._log.engine import Connection, column, values
from primero_events._log.events_table import among_streams
from primero_events._steps import Between

_NAME_FOR = "new_names[list_position(old_names, {})]".format
# By table, each column that has a name in it, and what it becomes.
_NEW_VALUES = {
    "hands": {
        "players": "new_names",
        "dealer": _NAME_FOR("dealer"),
        "winners": f"[{_NAME_FOR('winner')} FOR winner IN winners]",
    },
    "seats": {"player": _NAME_FOR("player")},
    "states": {"player": _NAME_FOR("player")},
    "actions": {
        "player": _NAME_FOR("player"),
        "text": f"coalesce({_NAME_FOR('player')} || substr(text, length(player) + 1), text)",
    },
}
_BETWEEN = frozenset(kind for kind in VERBS if issubclass(kind, Between))


class Reseating(Struct, frozen=True, gc=False):
    """A hand's players as its rows have them, and the names that they are to have."""

    key: int
    old_names: Sequence[str]
    new_names: Sequence[str]


class Changes(NamedTuple):
    """The new rows of some hands. A `reseated` one gets only its versions and corrections."""

    reseated: list[Reseating]
    rows: TableRows


def changes_for(
    connection: Connection,
    streams: Sequence[Stream],
    only_renamed: Container[int],
    fresh: FreshTallies | None = None,
) -> Changes:
    """Derives hands' rows. Those `only_renamed` differ from their stored rows in names alone."""
    audits = _reseatable(connection, [one for one in streams if one.key in only_renamed])
    rows = derived.rows_for([one for one in streams if one.key not in audits], fresh)
    reseated = []
    for stream in (one for one in streams if one.key in audits):
        audit = audits[stream.key]
        add_history(rows, derived.logged(stream), audit)
        old_names = [account.name for account in audit.players]
        reseated.append(Reseating(stream.key, old_names, stream.hand.header.players))
    return Changes(reseated, rows)


def _reseatable(connection: Connection, streams: Sequence[Stream]) -> dict[int, Audit]:
    """Finds the hands whose rows can take other names, and gives their audits."""
    keys = [one.key for one in streams if _BETWEEN.isdisjoint(map(type, one.hand.steps))]
    if not keys:
        return {}
    query = f"SELECT DISTINCT stream FROM derived_findings WHERE {among_streams(keys)}"
    with_findings = set(column(connection, query))
    audits = books.clean_audits(connection, keys)
    seats = {one.key: len(one.hand.header.players) for one in streams}
    return {
        key: audit
        for key, audit in audits.items()
        if key not in with_findings and len(audit.players) == seats[key]
    }


def store(connection: Connection, keys: Sequence[int], changes: Changes) -> None:
    """Replaces the rows of the hands with these keys."""
    reseated = {one.key for one in changes.reseated}
    for table in TABLES:
        if outdated := [key for key in keys if table not in _NEW_VALUES or key not in reseated]:
            connection.execute(f"DELETE FROM derived_{table} WHERE {among_streams(outdated)}")
    if reseated:
        _reseat(connection, changes.reseated)
    derived.insert(connection, changes.rows)


def _reseat(connection: Connection, reseated: Sequence[Reseating]) -> None:
    for table, new_values in _NEW_VALUES.items():
        settings = ", ".join(f"{name} = {value}" for name, value in new_values.items())
        differs = "true" if table == "hands" else f"player <> {_NAME_FOR('player')}"
        connection.execute(
            f"UPDATE derived_{table} SET {settings} FROM ({_as_table(reseated)}) "
            f"WHERE stream = key AND {differs}"
        )


def overlay(connection: Connection, unchanged: str, each_batch: Iterable[Changes]) -> None:
    """Hides the tables behind temporary views of the `unchanged` rows, and of these changes."""
    connection.execute(f"CREATE TEMP TABLE reseated AS {_as_table([])}")
    for table in TABLES:
        connection.execute(f"CREATE TEMP TABLE then_{table} AS FROM derived_{table} LIMIT 0")
    for changes in each_batch:
        connection.execute(f"INSERT INTO reseated {_as_table(changes.reseated)}")
        derived.insert(connection, changes.rows, prefix="then")
    for table in TABLES:
        parts = [f"FROM log.derived_{table} WHERE {unchanged}", f"FROM then_{table}"]
        if new_values := _NEW_VALUES.get(table):
            replaced = ", ".join(f"{value} AS {name}" for name, value in new_values.items())
            parts.append(
                f"SELECT own.* REPLACE ({replaced}) "
                f"FROM log.derived_{table} AS own JOIN reseated ON stream = key"
            )
        connection.execute(f"CREATE TEMP VIEW derived_{table} AS {' UNION ALL '.join(parts)}")


def _as_table(reseated: Sequence[Reseating]) -> str:
    row = "STRUCT(key BIGINT, old_names VARCHAR[], new_names VARCHAR[])"
    return f"SELECT unnest(one) FROM (SELECT {values(reseated, row)} AS one)"
