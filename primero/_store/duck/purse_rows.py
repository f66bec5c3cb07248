"""Keeps `derived_purses` in step. A purse spans hands, so its whole evening is worked out again."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import astuple

from primero._books import Played, TalliesByEvening, Tally, has_purse_lines, tallies
from primero._game.hands import EveningKey, Hand, evening_key_of
from primero._notation import number_of
from primero._store.duck import derived
from primero._store.duck.records import SqlRecords, same_evening
from primero._store.duck.rows import PurseRow
from primero._store.evenings import FollowedEvening, as_counted, in_order_played
from primero._store.streams import Stream
from primero_events._log.engine import Connection, column
from primero_events._log.events_table import head_of

_EVENING_KEY = 'game, date, "table"'
_EVENINGS_AT_ONCE = 40


class NewEvenings:
    """Tallies evenings with purses while they are imported, so that they need no second reading."""

    def __init__(self) -> None:
        self._spans: dict[EveningKey, list[tuple[int, int]]] = {}  # Each hand's stream and number.
        self._tallies: dict[EveningKey, TalliesByEvening] = defaultdict(TalliesByEvening)

    def add(self, stream: int, hand: Hand, played: Played) -> None:
        evening_key = evening_key_of(hand.header)
        if evening_key in self._spans or has_purse_lines(hand):
            self._spans.setdefault(evening_key, []).append((stream, number_of(hand.header.label)))
            self._tallies[evening_key].add(hand, played)

    def forget(self) -> None:
        """Is for when a logged hand has changed, since that may be one of these."""
        self._spans.clear()
        self._tallies.clear()

    def rows(self, connection: Connection) -> dict[EveningKey, list[PurseRow]]:
        """Gives the rows of those that came whole, and in the order played."""
        query = f"SELECT {_EVENING_KEY}, count(*) FROM derived_hands GROUP BY ALL"
        counted = connection.execute(query).fetchall() if self._spans else []
        sizes, found = {EveningKey(*key): size for *key, size in counted}, {}
        for evening_key, hands in self._spans.items():
            streams, numbers = zip(*hands, strict=True)
            if sizes[evening_key] == len(hands) and list(numbers) == sorted(numbers):
                tallied = self._tallies[evening_key].tallies()
                found[evening_key] = list(_rows_between(streams[0], streams[-1], tallied))
        return found


def refresh_purses(
    connection: Connection, since: int, followed: FollowedEvening | NewEvenings | None = None
) -> None:
    """Derives the purses for the events after this position. `followed` saves a loading."""
    if isinstance(followed, FollowedEvening) and followed.has_every_event_since(
        since, head_of(connection)[0]
    ):
        _refresh_followed(connection, followed)
        return
    evening_keys = evenings_touched(connection, since)
    ready = followed.rows(connection) if isinstance(followed, NewEvenings) else {}
    for start in range(0, len(evening_keys), _EVENINGS_AT_ONCE):
        batch = evening_keys[start : start + _EVENINGS_AT_ONCE]
        connection.execute(f"DELETE FROM derived_purses WHERE {_any_of(batch)}")
        rows = rows_of_evenings(connection, [key for key in batch if key not in ready])
        rows += [row for key in batch for row in ready.get(key, ())]
        derived.insert(connection, {"purses": list(rows)})


def evenings_touched(connection: Connection, since: int) -> list[EveningKey]:
    """Finds the evenings with purses that the events after this position can have changed."""
    # A hand may have left an evening, so those that used to span it are taken too.
    touched = f"""
        WITH changed AS (SELECT DISTINCT stream FROM events WHERE position > {since:d})
        SELECT {_EVENING_KEY} FROM derived_hands WHERE purse_lines
        INTERSECT SELECT {_EVENING_KEY} FROM derived_hands SEMI JOIN changed USING (stream)
        UNION SELECT {_EVENING_KEY} FROM derived_purses AS purses SEMI JOIN changed
            ON changed.stream BETWEEN purses.stream AND purses.last_stream
    """
    return [EveningKey(*row) for row in connection.execute(touched).fetchall()]


def _refresh_followed(connection: Connection, followed: FollowedEvening) -> None:
    rows = list(_rows(followed.streams, followed.tallies().values()))
    chosen = f"derived_purses WHERE {same_evening(followed.evening_key)}"
    if connection.execute(f"FROM {chosen}").fetchall() != list(map(astuple, rows)):
        connection.execute(f"DELETE FROM {chosen}")
        derived.insert(connection, {"purses": list(rows)})


def every_purse_row(connection: Connection) -> list[PurseRow]:
    query = f"SELECT DISTINCT {_EVENING_KEY} FROM derived_hands WHERE purse_lines"
    return rows_of_evenings(
        connection, [EveningKey(*row) for row in connection.execute(query).fetchall()]
    )


def rows_of_evenings(connection: Connection, evening_keys: Sequence[EveningKey]) -> list[PurseRow]:
    starts = range(0, len(evening_keys), _EVENINGS_AT_ONCE)
    batches = (evening_keys[start : start + _EVENINGS_AT_ONCE] for start in starts)
    return [row for batch in batches for row in _rows_of(connection, batch)]


def _any_of(evening_keys: Sequence[EveningKey]) -> str:
    return " OR ".join(f"({same_evening(evening_key)})" for evening_key in evening_keys)


def _rows_of(connection: Connection, evening_keys: Sequence[EveningKey]) -> list[PurseRow]:
    query = f"SELECT stream FROM derived_hands WHERE {_any_of(evening_keys)} ORDER BY stream"
    evenings: dict[EveningKey, list[Stream]] = defaultdict(list)
    for stream in SqlRecords(connection).load(column(connection, query)):
        evenings[evening_key_of(stream.hand.header)].append(stream)
    return [
        row
        for streams in evenings.values()
        for row in _rows(streams, tallies(as_counted(in_order_played(streams))))
    ]


def _rows(streams: Sequence[Stream], evening: Iterable[Tally]) -> Iterator[PurseRow]:
    if any(has_purse_lines(stream.hand) for stream in streams):
        keys = [stream.key for stream in streams]
        yield from _rows_between(min(keys), max(keys), evening)


def _rows_between(first: int, last: int, evening: Iterable[Tally]) -> Iterator[PurseRow]:
    for tally in evening:
        for one, share in zip(tally.standings(), tally.shares(), strict=True):
            yield PurseRow(
                first, last, *tally.evening_key, tally.currency, one.name, one.bought, one.cashed,
                one.purse, one.unrecorded, share.by_counts,
            )  # fmt: skip
