"""Finds the hands of an evening in the log."""

from collections.abc import Iterable

from primero._hands import Occasion, occasion_of
from primero._history.streams import Stream
from primero._notation import number_of
from primero_events import Header
from primero_events._log.engine import Connection, one_row, quoted


def same_evening(occasion: Occasion) -> str:
    """A condition on `derived_hands`."""
    return " AND ".join(
        f'"{column}" = {quoted(str(value))}' if value else f'"{column}" IS NULL'
        for column, value in occasion._asdict().items()
    )


def evening_streams(connection: Connection, occasion: Occasion) -> list[int]:
    query = f"SELECT stream FROM derived_hands WHERE {same_evening(occasion)} ORDER BY stream"
    return [key for (key,) in connection.execute(query).fetchall()]


def highest_number(connection: Connection, header: Header) -> int:
    evening = same_evening(occasion_of(header))
    query = f"SELECT coalesce(max(number), 0) FROM derived_hands WHERE {evening}"
    return int(one_row(connection, query)[0])


def in_order_played(streams: Iterable[Stream]) -> list[Stream]:
    """As `hands.ordinal` has them, which would have to sort the whole log."""
    highest, placed = 0, []
    for stream in sorted(streams, key=lambda stream: stream.key):
        number = number_of(stream.hand.header.label)
        highest = max(highest, number)
        placed.append((number or highest, stream))
    return [stream for _, stream in sorted(placed, key=lambda pair: pair[0])]
