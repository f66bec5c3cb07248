"""The log as it stood. Temporary views hide what came later, and only that is worked out again."""

import datetime
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn, TypeAlias

from primero._game.syntax import UnreadableError, read_date
from primero._store.duck import changes, derived
from primero._store.duck.log import Log
from primero._store.duck.records import SqlRecords
from primero._store.receipts import PhoneReceipt
from primero._store.store import batches
from primero_events import PrimeroError
from primero_events._errors import Hinted
from primero_events._log.chain import as_receipt, receipt_for, receipt_position
from primero_events._log.engine import Connection, column, one_row, values
from primero_events._log.events_table import head_of
from primero_events._stream import Renamed

When: TypeAlias = str | int | datetime.date
_TIME_OF_DAY = re.compile(
    r"(.*?)(?:T|,? (?:at )?)([0-9]{1,2})"
    r"(?:[:.]([0-9]{2})(?::([0-9]{2}(?:\.[0-9]{1,6})?))?|(?= ?[ap]))"
    r" ?(?:([ap])\.?m\.?)?",
    re.IGNORECASE,
)
_MOST_HANDS_TO_REMEMBER = 20_000
_EXPECTED = (
    "Give a receipt, a position in the log, or a date such as 2026-01-05 or '2026-01-05 21:30'."
)


class PastLog(Log):
    """A log that ends at an earlier position. Nothing is ever written to it."""

    def __init__(self, log: Log, when: When) -> None:
        super().__init__(log.file.path)
        # By the log's head, since one command reads the past several times.
        self._remembered: dict[tuple[int, str], list[changes.Changes]] = {}
        with super().reading() as records:
            self.until = _position_at(records.connection, when)
        if log.until and self.until > log.until:
            raise PrimeroError("That is later than the moment that this history was taken at.")

    def may_be_rebuilt(self) -> bool:
        return False

    def writing(self, *_: object, **__: object) -> NoReturn:
        raise PrimeroError("The log as it stood cannot be changed.")

    @contextmanager
    def reading(self) -> Iterator[SqlRecords]:
        try:
            with super().reading() as records:
                self._hide_what_came_later(records.connection)
                yield records
        finally:
            self.forget_temporary_tables()

    def _hide_what_came_later(self, connection: Connection) -> None:
        until, head = self.until, head_of(connection)
        is_only_renamed: dict[int, bool] = dict(
            connection.execute(
                f"SELECT stream, bool_and(kind = '{Renamed.kind}') FROM events "
                f"WHERE position > {until} AND stream <= {until} GROUP BY stream"
            ).fetchall()
        )
        changed = sorted(is_only_renamed)
        only_renamed = set(filter(is_only_renamed.get, changed))
        connection.execute(f"""
            CREATE TEMP VIEW events AS FROM log.events WHERE position <= {until};
            CREATE TEMP TABLE log_info AS
                SELECT * REPLACE ({until} AS events, '' AS head) FROM log.log_info
        """)
        as_they_stood = self._remembered.get(head) or (
            changes.changes_for(connection, derived.load(connection, keys), only_renamed)
            for keys in batches(changed)
        )
        if len(changed) <= _MOST_HANDS_TO_REMEMBER:
            as_they_stood = list(as_they_stood)
            self._remembered = {head: as_they_stood}
        among = f"stream IN (SELECT {values(changed, 'BIGINT')})" if changed else "false"
        unchanged = f"stream <= {until} AND NOT ({among})"
        changes.overlay(connection, unchanged, as_they_stood)
        derived.copy_the_views(connection)


def _position_at(connection: Connection, when: When) -> int:
    if not isinstance(when, str | int | datetime.date) or isinstance(when, bool):
        raise PrimeroError(_EXPECTED)
    text, head = str(when).strip(), head_of(connection)[0]
    if re.fullmatch("-?[0-9]{1,18}", text):
        if not 1 <= int(text) <= head:
            raise PrimeroError(f"There is no position {text}: the log has events 1 to {head}.")
        return int(text)
    if re.fullmatch(r"[0-9]+(?:\W+[0-9a-f]{5}){2,}.*", text, re.IGNORECASE):
        if PhoneReceipt.read(receipt := as_receipt(text)):
            raise PrimeroError(
                "A phone's receipt marks no moment of this log. Give a date instead."
            )
        position = receipt_position(receipt)
        hashes = column(connection, f"SELECT hash FROM events WHERE position = {position}")
        if receipt not in [receipt_for(position, one) for one in hashes if one]:
            raise PrimeroError(
                Hinted("That receipt does not fit this log.", "`primero verify` says more.")
            )
        return position
    moment = when if isinstance(when, datetime.datetime) else _end_of(text)
    try:
        limit = round(moment.timestamp() * 1e6)
    except (OverflowError, OSError, ValueError):
        raise PrimeroError(f"'{text}' is out of range. {_EXPECTED}") from None
    # Merged events keep their own times, so the log stood as it did before its first later event.
    query = f"SELECT min(position) FROM events WHERE epoch_us(recorded_at) > {limit}"
    (first_later,) = one_row(connection, query)
    if first_later == 1 or not head:
        raise PrimeroError(
            f"'{text}' is before the log's first event. This goes by when lines were "
            "logged, not played."
        )
    return int(first_later - 1) if first_later else head


def _end_of(text: str) -> datetime.datetime:
    """Reads a day, a minute or a second by the local clock, and gives its last moment."""
    found = _TIME_OF_DAY.fullmatch(text)
    try:
        if found is None and re.search("[0-9]:[0-9]", text):
            return datetime.datetime.fromisoformat(text)  # It names its time zone.
        day = read_date(found[1] if found else text, 0)
        if found is None:
            return datetime.datetime.combine(day, datetime.time.max)
        hour = int(found[2]) % 12 + 12 * (found[5] in "pP") if found[5] else int(found[2])
        start = datetime.datetime.combine(day, datetime.time(hour, int(found[3] or 0)))
        seconds = float(found[4] or 59) + (0 if "." in (found[4] or "") else 0.999999)
        return start + datetime.timedelta(seconds=seconds)
    except (UnreadableError, ValueError) as error:
        why = (
            error.message
            if isinstance(error, UnreadableError) and "ambig" in error.message
            else _EXPECTED
        )
        raise PrimeroError(f"'{text[:60]}' is no moment that can be found. {why}") from None
