"""Writes hands to the log a line at a time, and keeps up with the evening that they are in."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from primero._hands import Hand, Occasion, occasion_of
from primero._history import derived
from primero._history.evenings import evening_streams, highest_number, in_order_played
from primero._history.importing import live_streams
from primero._history.log import Log, changes_since
from primero._history.streams import Stream
from primero._notation import number_of
from primero_events import ConflictError, LogError
from primero_events._errors import LogReplacedError
from primero_events._log.chain import Row
from primero_events._log.engine import Connection
from primero_events._log.events_table import Appender, head_of, rows_between
from primero_events._stream import Opened, StreamEvent


class Recording:
    """Each write is in the log when it returns. In between, the log is free."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._wrote = False
        self._occasion: Occasion | None = None
        self._evening: dict[int, Stream] = {}
        self._position = 0  # Up to which `_evening` is known.
        self._landmark: list[Row] | None = None  # The last event seen, once there is a log.
        if log.file.exists():
            with self._same_log(writing=False):
                pass

    @contextmanager
    def _same_log(self, writing: bool, brief: bool = True) -> Iterator[Connection]:
        """Refuses a file that has been deleted or replaced since the last line."""
        log, landmark = self._log, self._landmark
        if landmark is not None and not log.file.exists():
            raise self._gone("deleted or moved")
        with log.writing(landmark is None, brief) if writing else log.reading() as connection:
            for seen in landmark or ():
                if rows_between(connection, seen.position, seen.position) != [seen]:
                    raise self._gone("replaced")
            yield connection
            position = head_of(connection)[0]
            landmark = rows_between(connection, position, position)
        self._landmark = landmark

    def _gone(self, how: str) -> LogReplacedError:
        return LogReplacedError(
            f"The log {self._log.file.path} has been {how} while recording, so recording has "
            "stopped and the last line is not saved. Put the log back, then `record --resume`."
        )

    def open_hand(self, hand: Hand, renumber: bool) -> Stream:
        """With `renumber`, its number is raised above those that its evening has in the log."""
        with self._same_log(writing=True) as connection:
            if renumber:
                hand = _numbered_on(connection, hand)
            _check_unused(connection, hand)
            return self._write(connection, None, (Opened(hand.header), *hand.steps))

    def extend(self, seen: Stream, events_for: Callable[[Hand], Sequence[StreamEvent]]) -> Stream:
        """Reads the hand again under the lock, in case someone has corrected it meanwhile."""
        with self._same_log(writing=True) as connection:
            now = derived.load(connection, [seen.key])[0]
            if now.voided:
                raise ConflictError(f"'{now.hand.id}' has been voided. Begin another hand.")
            return self._write(connection, now, events_for(now.hand))

    def _write(
        self, connection: Connection, before: Stream | None, events: Sequence[StreamEvent]
    ) -> Stream:
        appender = Appender(connection)
        up_to_date = appender.position == self._position
        key = appender.append(before.key if before else None, events)
        appender.flush()
        stream = derived.load(connection, [key])[0]
        if before and stream.hand.id != before.hand.id:
            _check_unused(connection, stream.hand)
        derived.replace_rows(connection, [stream])
        occasion = occasion_of(stream.hand.header)
        if up_to_date and occasion == self._occasion:
            self._evening[key], self._position = stream, appender.position
        else:
            self._catch_up(connection, occasion)
        self._wrote = True
        return stream

    def evening(self, occasion: Occasion, afresh: bool = False) -> list[Stream]:
        """Its hands in the order played: as of the last write, unless `afresh`."""
        if afresh or occasion != self._occasion:
            if self._landmark is None and not self._log.file.exists():
                return []
            with self._same_log(writing=False) as connection:
                self._catch_up(connection, occasion)
        return in_order_played(one for one in self._evening.values() if not one.voided)

    def _catch_up(self, connection: Connection, occasion: Occasion) -> None:
        known = self._evening if occasion == self._occasion else {}
        changed = changes_since(connection, self._position).hands if known else {}
        keys = evening_streams(connection, occasion)
        self._evening = {key: known[key] for key in keys if key in known and key not in changed}
        for batch in derived.batches([key for key in keys if key not in self._evening]):
            self._evening |= {stream.key: stream for stream in derived.load(connection, batch)}
        self._occasion, self._position = occasion, head_of(connection)[0]

    def close(self) -> None:
        """Leaves the log whole in its one file."""
        if self._wrote:
            with (
                suppress(LogError),
                self._same_log(writing=True, brief=False),
            ):  # Else, the next write will.
                pass


def _numbered_on(connection: Connection, hand: Hand) -> Hand:
    number = max(number_of(hand.header.label), highest_number(connection, hand.header) + 1)
    return replace(hand, header=replace(hand.header, label=str(number)))


def _check_unused(connection: Connection, hand: Hand) -> None:
    if live_streams(connection, [hand.id]):
        raise ConflictError(
            f"Conflict: the log already holds '{hand.id}'. Give another Hand:, leave it out, "
            "or go on with that hand by `record --resume`."
        )
