"""Finds which hands of the log have a given id or content."""

from primero._hands import Hand, has_own_id
from primero_events._log.bulk import values
from primero_events._log.engine import Connection


def streams_by_version(connection: Connection, prints: list[str]) -> dict[str, list[int]]:
    """For each fingerprint, the hands of the log that have or had that content."""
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
    """Identical hands with no id of their own are told apart as `hash`, `hash-2` and so on."""
    suffix = (hand.key or "").partition("-")[2]
    return int(suffix) if suffix.isdigit() and not has_own_id(hand.header) else 1
