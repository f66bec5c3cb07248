"""A log whose derived tables are current, and the same as a `Store`."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from primero._game.hands import EveningKey, Hand, evening_key_of
from primero._store.duck import derived
from primero._store.duck.importing import Imported, Importer
from primero._store.duck.purse_rows import NewEvenings, every_purse_row, refresh_purses
from primero._store.duck.records import SqlRecords, same_evening
from primero._store.duck.selecting import find_all, find_one, find_with_voided
from primero._store.evenings import FollowedEvening, as_counted, counted_parts, in_order_played
from primero._store.memory import MemoryStore
from primero._store.store import Records, newest_stream
from primero._store.streams import Stream, damaged, streams_of
from primero_events import LogError
from primero_events._errors import LogReplacedError
from primero_events._folders import scratch_folder
from primero_events._log.chain import Row
from primero_events._log.engine import Connection, column
from primero_events._log.events_table import head_of, rows_between, rows_of_streams
from primero_events._log.file import LogFile


class Log:
    """Holds nothing open: every call takes its turn at the file and lets go."""

    def __init__(self, path: Path) -> None:
        # What shows progress while the tables of an earlier release are made again.
        self.upgrading: Callable[[], AbstractContextManager[derived.Progress]] = lambda: (
            nullcontext(derived.no_progress)
        )
        self.file = self._readable = LogFile(path)
        self._copy: TemporaryDirectory[str] | None = None
        self.until: int | None = None  # The last position, if this is the log as it once stood.

    def may_be_rebuilt(self) -> bool:
        return self.file.can_be_written()

    def forget_temporary_tables(self) -> None:
        self._readable.close_idle_engines()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._readable.reading() as connection:
            if derived.is_current(connection):
                yield connection
                return
        if self.may_be_rebuilt():
            with self.writing():
                pass
        else:
            self._read_from_a_copy()
        with self._readable.reading() as connection:
            yield connection

    def _read_from_a_copy(self) -> None:
        """Makes a fresh copy of a log that has stale tables and cannot be written."""
        self._copy = TemporaryDirectory()
        copy = Path(self._copy.name, self.file.path.name)
        self.file.copy_to(copy)
        with Log(copy).writing():
            self._readable = LogFile(copy)

    @contextmanager
    def writing(
        self,
        create: bool = False,
        brief: bool = False,
        followed: FollowedEvening | NewEvenings | None = None,
    ) -> Iterator[Connection]:
        with self.file.writing(create, brief) as connection:
            if not derived.is_current(connection):
                with self.upgrading() as progress:
                    _rebuild(connection, progress)
            before = head_of(connection)[0]
            yield connection
            refresh_purses(connection, before, followed)

    def rebuild(self, progress: derived.Progress) -> int:
        """Makes the derived tables again, and returns the number of hands."""
        with self.file.writing() as connection:
            return _rebuild(connection, progress)

    def streams(self, selectors: Sequence[str] = (), with_voided: bool = False) -> Iterator[Stream]:
        """Loads these hands, or all. The log is free while the caller works on each."""
        with self.reading() as connection:
            keys, until = (
                (find_with_voided if with_voided else find_all)(connection, selectors),
                head_of(connection)[0],
            )
            rows = (
                rows_of_streams(connection, keys[: derived.STREAMS_AT_ONCE], until) if keys else []
            )
        for number, batch in enumerate(derived.batches(keys)):
            if number:
                with self.reading() as connection:
                    rows = rows_of_streams(connection, batch, until)
            found = {stream.key: stream for stream in streams_of(rows)}
            for key in batch:
                if key not in found:
                    raise damaged(key, "its events are gone")
                yield found[key]

    def keys(self, selectors: Sequence[str]) -> list[int]:
        """Finds these hands, or all."""
        with self.reading() as connection:
            return find_all(connection, selectors)

    def evening(self, evening_key: EveningKey, only_with_purses: bool = False) -> FollowedEvening:
        """Loads an evening; but with `only_with_purses`, not one that has no purse line."""
        followed = FollowedEvening(evening_key)
        with self.reading() as connection:
            query = f"SELECT stream FROM derived_purses WHERE {same_evening(evening_key)} LIMIT 1"
            if not only_with_purses or connection.execute(query).fetchall():
                followed.catch_up(SqlRecords(connection))
        return followed

    def counted_hands(self, selectors: Sequence[str]) -> Iterator[Hand]:
        """Gives hands as a reckoning takes them; with no selector, the last hand's evening."""
        if not selectors:
            last = newest_stream(LogStore(self)) if self.file.exists() else None
            header = (last or self.one("last")).hand.header
            return as_counted(self.evening(evening_key_of(header)).streams)
        return self.by_evening(selectors)

    def by_evening(self, selectors: Sequence[str]) -> Iterator[Hand]:
        """Gives what counts of these hands, or of all, with each evening in the order played."""
        evenings: dict[EveningKey, dict[int, Stream]] = defaultdict(dict)
        for stream in self.streams(selectors, with_voided=True):
            evenings[evening_key_of(stream.hand.header)][stream.key] = stream
        by_date = sorted(evenings, key=lambda evening: evening.date or datetime.date.min)
        return as_counted(chain(*(in_order_played(evenings[one].values()) for one in by_date)))

    def for_a_file(self, selectors: Sequence[str]) -> Iterator[Hand]:
        """Gives these hands, or all, with the purse lines that still count of voided ones."""
        with self.reading() as connection:
            chosen = set(find_with_voided(connection, selectors))
            voided = chosen.difference(find_all(connection, selectors))
            query = (
                "SELECT stream FROM derived_hands WHERE hand IN (SELECT hand FROM "
                "derived_hands WHERE voided AND purse_lines)"
            )
            namesakes = SqlRecords(connection).load(column(connection, query) if voided else [])
        if voided and selectors:
            yield from self.by_evening(selectors)
            return
        left = {stream.key: hand for stream, hand in counted_parts(namesakes)}
        for stream in self.streams(selectors, with_voided=bool(voided)):
            if not stream.voided or stream.key in left:
                yield left.get(stream.key, stream.hand)

    def each_at(self, keys: Sequence[int]) -> list[Stream]:
        """Loads these hands in this order, passing over any key that is no hand's."""
        with self.reading() as connection:
            found = {stream.key: stream for stream in derived.load(connection, keys)}
        return [found[key] for key in keys if key in found]

    def one(self, selector: str, even_voided: bool = False) -> Stream:
        with self.reading() as connection:
            return find_one(connection, selector, even_voided)


class LogStore:
    """The log as a `Store`. It refuses a file that was deleted or replaced since it last looked.

    With `brief`, writes are quicker, and stay in the .wal file until `tidy`.
    """

    def __init__(self, log: Log, brief: bool = False) -> None:
        self._log, self._brief = log, brief
        self._untidy = False
        self._landmark: list[Row] | None = None  # The last event seen, once there is a log.

    def reading(self) -> AbstractContextManager[Records]:
        if self._landmark is None and not self._log.file.exists():
            return MemoryStore().reading()
        return self._same_log(self._log.reading())

    def writing(self, followed: FollowedEvening | None = None) -> AbstractContextManager[Records]:
        self._untidy = self._brief
        return self._same_log(self._log.writing(self._landmark is None, self._brief, followed))

    def signature(self) -> object:
        return self._log.file.signature()

    def tidy(self) -> None:
        """Leaves the log whole in its one file. If that fails, the next write will do it."""
        if self._untidy:
            with suppress(LogError), self._same_log(self._log.writing()):
                self._untidy = False

    @contextmanager
    def _same_log(self, opening: AbstractContextManager[Connection]) -> Iterator[Records]:
        if self._landmark is not None and not self._log.file.exists():
            raise self._gone("deleted or moved")
        with opening as connection:
            for seen in self._landmark or ():
                if rows_between(connection, seen.position, seen.position) != [seen]:
                    raise self._gone("replaced")
            yield (records := SqlRecords(connection))
            if records.last_row:
                landmark = [records.last_row]
            else:
                position = head_of(connection)[0]
                landmark = rows_between(connection, position, position)
        self._landmark = landmark

    def _gone(self, how: str) -> LogReplacedError:
        return LogReplacedError(
            f"The log {self._log.file.path} has been {how} while recording, so recording has "
            "stopped and the last line is not saved. Put the log back, then `record --resume`."
        )


@contextmanager
def scratch_log(
    hands: Iterable[Hand] = (), progress: derived.Progress = derived.no_progress
) -> Iterator[Log]:
    """A temporary log that begins with these hands."""
    with scratch_folder() as folder:
        log = Log(folder / "scratch.duckdb")
        evenings = NewEvenings()
        with log.writing(create=True, followed=evenings) as connection:
            Importer(connection, Imported(), None, evenings).add(hands, progress)
        yield log


def _rebuild(connection: Connection, progress: derived.Progress) -> int:
    hands = derived.rebuild(connection, progress)
    derived.insert(connection, {"purses": list(every_purse_row(connection))})
    return hands
