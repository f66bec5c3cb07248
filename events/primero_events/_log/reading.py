"""Reads a whole log out, holding it only while each range of events is fetched."""

from collections.abc import Generator

from primero_events._errors import IF_DAMAGED, LogError
from primero_events._log.chain import Row, run_hash
from primero_events._log.events_table import head_of, position_ranges, rows_between
from primero_events._log.file import LogFile


def checked_runs(file: LogFile) -> Generator[list[Row], None, None]:
    """Every run, checked against the hash chain before it is given."""
    with file.reading() as connection:
        written, ranges = head_of(connection), list(position_ranges(connection))
    position, head, run = 0, "", list[Row]()
    for first, last in ranges:
        with file.reading() as connection:
            rows = rows_between(connection, first, min(last, written[0]))
        for row in rows:
            position += 1
            run.append(row)
            if row.position != position or (row.hash and row.hash != run_hash(head, run)):
                raise _broken(file, run[0].position)
            if row.hash:
                yield run
                head, run = row.hash, []
    if (position, head) != written or run:
        raise _broken(file, position)


def _broken(file: LogFile, position: int) -> LogError:
    return LogError(
        f"The log {file.path} is damaged: its hash chain breaks near position {position}. "
        + IF_DAMAGED
    )
