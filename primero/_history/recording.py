"""Writes hands to the log a line at a time, and keeps up with the evening that they are in."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from primero._hands import EveningKey, Hand, evening_key_of
from primero._history import derived
from primero._history.evenings import FollowedEvening, highest_number
from primero._history.log import Log
from primero._history.selecting import live_streams
from primero._history.streams import Stream
from primero._notation import number_of
from primero_events import ConflictError, LogError
from primero_events._errors import LogReplacedError
from primero_events._log.chain import Row, receipt_for
from primero_events._log.engine import Connection
from primero_events._log.events_table import Appender, head_of, rows_between
from primero_events._stream import Opened, StreamEvent


class Recording:
    """Each write is in the log when it returns. In between, the log is free."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._wrote = False
        self._followed: FollowedEvening | None = None
        self._landmark: list[Row] | None = None  # The last event seen, once there is a log.
        self._signature: object = None  # Of the file, as it was last seen.
        if log.file.exists():
            with self._same_log(writing=False):
                pass

    @contextmanager
    def _same_log(self, writing: bool, brief: bool = True) -> Iterator[Connection]:
        """Catches up with the evening. Refuses a file that has been deleted or replaced."""
        log, landmark = self._log, self._landmark
        if landmark is not None and not log.file.exists():
            raise self._gone("deleted or moved")
        opening = log.writing(landmark is None, brief, self._followed) if writing else log.reading()
        try:
            with opening as connection:
                for seen in landmark or ():
                    if rows_between(connection, seen.position, seen.position) != [seen]:
                        raise self._gone("replaced")
                if self._followed:
                    self._followed.catch_up(connection)
                yield connection
                position = head_of(connection)[0]
                landmark = rows_between(connection, position, position)
        except LogError:
            self._followed = None  # It may have taken in a write that then failed.
            raise
        self._landmark, self._signature = landmark, log.file.signature()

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
        key = appender.append(before.key if before else None, events)
        appender.flush()
        stream = derived.load(connection, [key])[0]
        if before and stream.hand.id != before.hand.id:
            _check_unused(connection, stream.hand)
        derived.replace_rows(connection, [stream])
        self._follow(evening_key_of(stream.hand.header)).catch_up(connection)
        self._wrote = True
        return stream

    def _follow(self, evening_key: EveningKey) -> FollowedEvening:
        if self._followed is None or self._followed.evening_key != evening_key:
            self._followed = FollowedEvening(evening_key)
        return self._followed

    def evening(self, evening_key: EveningKey, afresh: bool = False) -> FollowedEvening:
        """As of the last write, unless `afresh`."""
        known = self._followed
        followed = self._follow(evening_key)
        has_changed = afresh and self._signature != self._log.file.signature()
        if (has_changed or followed is not known) and (
            self._landmark is not None or self._log.file.exists()
        ):
            with self._same_log(writing=False):
                pass
        return followed

    def receipt(self) -> str | None:
        """For the log as it was last seen."""
        return next(
            (receipt_for(row.position, row.hash or "") for row in self._landmark or ()), None
        )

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
