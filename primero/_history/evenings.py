"""Finds the hands of an evening in the log, and keeps up with them."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from primero._evening import Tally, has_purse_lines, only_purse_lines
from primero._hands import EveningKey, Hand, evening_key_of
from primero._history import derived
from primero._history.streams import Stream
from primero._notation import number_of
from primero_events import Header
from primero_events._log.engine import Connection, one_row, quoted
from primero_events._log.events_table import head_of


def same_evening(evening_key: EveningKey) -> str:
    """A condition on `derived_hands`."""
    return " AND ".join(
        f'"{column}" = {quoted(str(value))}' if value else f'"{column}" IS NULL'
        for column, value in evening_key._asdict().items()
    )


def evening_streams(connection: Connection, evening_key: EveningKey) -> list[int]:
    query = f"SELECT stream FROM derived_hands WHERE {same_evening(evening_key)} ORDER BY stream"
    return [key for (key,) in connection.execute(query).fetchall()]


def highest_number(connection: Connection, header: Header) -> int:
    evening = same_evening(evening_key_of(header))
    # A hand whose only line was undone leaves its number free.
    played = "NOT (voided AND steps = 0)"
    query = f"SELECT coalesce(max(number), 0) FROM derived_hands WHERE {evening} AND {played}"
    return int(one_row(connection, query)[0])


def in_order_played(streams: Iterable[Stream]) -> list[Stream]:
    """As `hands.ordinal` has them, which would have to sort the whole log."""
    highest, placed = 0, []
    for stream in sorted(streams, key=lambda stream: stream.key):
        number = number_of(stream.hand.header.label)
        highest = highest if stream.voided else max(highest, number)
        placed.append((number or highest, stream))
    return [stream for _, stream in sorted(placed, key=lambda pair: pair[0])]


def as_counted(streams: Iterable[Stream]) -> Iterator[Hand]:
    """Of a voided hand, only the purse lines count."""
    for stream in streams:
        if not stream.voided:
            yield stream.hand
        elif has_purse_lines(stream.hand):
            yield only_purse_lines(stream.hand)


class FollowedEvening:
    """The hands of one evening_key. Only what has changed is loaded or added up again."""

    def __init__(self, evening_key: EveningKey) -> None:
        self.evening_key = evening_key
        self.streams: list[Stream] = []  # In the order played, the voided ones too.
        self._position = 0
        self._tallied: list[tuple[Stream, dict[str | None, Tally]]] = []

    def catch_up(self, connection: Connection) -> None:
        position = head_of(connection)[0]
        if position == self._position:
            return
        changed = changed_streams(connection, self._position) if self.streams else set()
        known = {stream.key: stream for stream in self.streams if stream.key not in changed}
        keys = evening_streams(connection, self.evening_key)
        for batch in derived.batches([key for key in keys if key not in known]):
            known |= {stream.key: stream for stream in derived.load(connection, batch)}
        self.streams = in_order_played(known[key] for key in keys if key in known)
        self._position = position

    def tallies(self, before: int | None = None) -> dict[str | None, Tally]:
        """By currency: of the hands before the one with this key, or else of all."""
        so_far: dict[str | None, Tally] = {}
        for place, stream in enumerate(takewhile(lambda one: one.key != before, self.streams)):
            if place >= len(self._tallied) or self._tallied[place][0] is not stream:
                for hand in as_counted([stream]):
                    currency = hand.header.currency
                    tally = so_far.get(currency) or Tally(self.evening_key, currency)
                    so_far = so_far | {currency: tally.after(hand)}
                self._tallied[place:] = [(stream, so_far)]
            so_far = self._tallied[place][1]
        return so_far

    def tally_before(self, key: int | None, currency: str | None) -> Tally:
        return self.tallies(key).get(currency) or Tally(self.evening_key, currency)


def changed_streams(connection: Connection, position: int) -> set[int]:
    query = f"SELECT DISTINCT stream FROM events WHERE position > {position:d}"
    return {key for (key,) in connection.execute(query).fetchall()}
