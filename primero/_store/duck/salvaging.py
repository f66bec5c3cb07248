"""Saves what can still be read of a damaged log."""

from collections.abc import Callable

from primero._store.duck import derived
from primero._store.duck.log import Log
from primero._store.store import batches
from primero._store.streams import DamagedHandError, replay_stream
from primero_events._log.chain import ChainCheck, Row
from primero_events._log.engine import column
from primero_events._log.events_table import head_of, position_ranges, rows_between, rows_by_stream


def salvage(source: Log, target: Log, warn: Callable[[str], None]) -> None:
    """Copies every hand that can still be read, and warns of each that the damage has touched."""
    with source.file.reading() as origin, target.writing(create=True) as records:
        rows = (row for span in position_ranges(origin) for row in rows_between(origin, *span))
        check = ChainCheck()
        touched = {fault.stream for fault in check.breaks(rows)}
        if None in touched or check.position < head_of(origin)[0]:
            warn(
                "some events are gone, and their hands are not known. They may be whole hands, or "
                "corrections and payments. Check any debt before it is paid."
            )
        for batch in batches(column(origin, "SELECT DISTINCT stream FROM events ORDER BY 1")):
            with records.appending() as writer:
                for hand in rows_by_stream(origin, batch).values():
                    if _readable(hand, touched, warn):
                        writer.append_copy(None, hand)


def _readable(rows: list[Row], touched: set[int | None], warn: Callable[[str], None]) -> bool:
    try:
        stream = replay_stream(rows)
        derived.rows_for([stream])
    except DamagedHandError:
        warn(f"the hand that began at position {rows[0].stream} cannot be read, and is left out.")
        return False
    if stream.key in touched:
        warn(f"'{stream.hand.id}' is saved, but may not be as it was written. Read it through.")
    return True
