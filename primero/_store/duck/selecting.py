"""Finds hands in the log: by id, by the first parts of ids, as `last`, or by their content."""

import os
from collections.abc import Sequence

from primero._game.english import counted, suggestion
from primero._game.hands import Hand, has_own_id
from primero._game.syntax import normalised
from primero._store.duck import derived
from primero._store.store import NoSuchHandError
from primero._store.streams import Stream, damaged
from primero_events import PrimeroError
from primero_events._log.engine import Connection, column, quoted, values


def find_all(connection: Connection, selectors: Sequence[str]) -> list[int]:
    if not selectors:
        return column(connection, "SELECT stream FROM derived_hands WHERE NOT voided ORDER BY 1")
    return [key for selector in selectors for key in find(connection, selector)]


def find_with_voided(connection: Connection, selectors: Sequence[str]) -> list[int]:
    """The first parts of an id also find the voided hands that have purse lines."""
    if not selectors:
        query = "SELECT stream FROM derived_hands WHERE purse_lines OR NOT voided ORDER BY 1"
        return column(connection, query)
    keys = find_all(connection, selectors)
    for selector in selectors:
        start = quoted(normalised(selector).removesuffix("/") + "/")
        voided = f"voided AND purse_lines AND starts_with(hand, {start})"
        keys += column(connection, f"SELECT stream FROM derived_hands WHERE {voided}")
    return keys


def find(connection: Connection, selector: str, even_voided: bool = False) -> list[int]:
    """The streams of `last`, of an id, or of the first parts of ids in the order played."""
    wanted = normalised(selector)
    if wanted == "last":
        query = "SELECT max(stream) FROM derived_hands WHERE NOT voided HAVING count(*) > 0"
        if keys := column(connection, query):
            return keys
        raise NoSuchHandError("The log has no hands, so there is no 'last'.")
    exact = connection.execute(
        f"SELECT voided, stream FROM derived_hands WHERE hand = {quoted(wanted)} "
        "ORDER BY voided, stream DESC LIMIT 1"
    ).fetchall()
    if exact and (even_voided or not exact[0][0]):
        return [exact[0][1]]
    start = quoted(wanted.removesuffix("/") + "/")
    query = (
        f"SELECT stream FROM derived_order WHERE starts_with(hand, {start}) ORDER BY date NULLS "
        "FIRST, begun, place, stream"
    )
    if keys := column(connection, query):
        return keys
    if exact:
        raise NoSuchHandError(
            f"The hand '{selector}' was voided. `primero history` still shows it."
        )
    recent = connection.execute(
        "SELECT unnest([hand, coalesce(game, hand)]) FROM "
        "(FROM derived_hands WHERE NOT voided ORDER BY stream DESC LIMIT 500)"
    ).fetchall()
    hint = suggestion(wanted, [name for (name,) in recent]) or " `primero list` shows the hands."
    what = "hand in the log" if os.path.exists(selector) else "file and no hand in the log"  # noqa: PTH110
    raise NoSuchHandError(f"There is no {what} called '{selector}'.{hint}")


def find_one(connection: Connection, selector: str, even_voided: bool = False) -> Stream:
    keys = find(connection, selector, even_voided)
    if len(keys) > 1:
        raise PrimeroError(f"'{selector}' names {counted(len(keys), 'hand')}. Give one hand's id.")
    streams = derived.load(connection, keys)
    if not streams:
        raise damaged(keys[0], "its events are gone")
    return streams[0]


def streams_by_version(connection: Connection, prints: list[str]) -> dict[str, list[int]]:
    """Finds, for each fingerprint, the hands that have or had that content."""
    query = (
        "SELECT fingerprint, list(stream ORDER BY stream) FROM derived_versions "
        f"WHERE fingerprint IN (SELECT {values(prints, 'VARCHAR')}) GROUP BY fingerprint"
    )
    return dict(connection.execute(query).fetchall())


def live_streams(connection: Connection, ids: list[str]) -> dict[str, int]:
    query = (
        "SELECT hand, stream FROM derived_hands "
        f"WHERE NOT voided AND hand IN (SELECT {values(ids, 'VARCHAR')})"
    )
    return dict(connection.execute(query).fetchall())


def copy_number(hand: Hand) -> int:
    """Numbers identical hands that have no id, which are known as `hash`, `hash-2` and so on."""
    suffix = (hand.key or "").partition("-")[2]
    return int(suffix) if suffix.isdigit() and not has_own_id(hand.header) else 1
