"""Takes a `jsonl` backup into a log."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO

from primero._hands import fingerprint
from primero._history import derived
from primero._history.importing import (
    Imported,
    conflict,
    copy_number,
    held_counts,
    live_streams,
)
from primero._history.log import Log, scratch_log
from primero._history.streams import replay_stream
from primero_events import LogError, PrimeroError
from primero_events._log.backup import backup_runs
from primero_events._log.chain import Row
from primero_events._log.events_table import Appender, rows_between, rows_of_streams
from primero_events._log.file import Connection

_RUNS_AT_ONCE = 1_000


def restore(
    connection: Connection,
    file: IO[bytes],
    source: str,
    report: Imported,
    progress: derived.Progress,
) -> None:
    """Copies the events exactly if the log is empty or shares their history, else hand by hand."""
    appender = Appender(connection)
    before = appender.position
    shared = _shared_hands(connection, backup_runs(file, source), before)
    file.seek(0)
    runs = backup_runs(file, source)
    try:
        if shared is None:
            _merge(connection, appender, runs, report, progress)
        else:
            new = (run for run in runs if run[0].position > before)
            opened, extended = copy_runs(connection, appender, new, progress)
            report.imported += opened
            report.amended += extended
            report.skipped += shared - extended
    except LogError as error:
        raise PrimeroError(f"{source}: cannot take in this backup. {error}") from None
    report.events += appender.position - before


def _shared_hands(connection: Connection, runs: Iterator[list[Row]], size: int) -> int | None:
    """How many hands both hold, if the log or the backup is the beginning of the other."""
    hands, last = 0, None
    for run in runs:
        if run[0].position > size:
            break
        hands, last = hands + (run[0].position == run[0].stream), run[-1]
    # A hash covers all that comes before it, so one equal row settles it.
    same = last is None or rows_between(connection, last.position, last.position) == [last]
    return hands if same else None


def copy_runs(
    connection: Connection,
    appender: Appender,
    runs: Iterable[list[Row]],
    progress: derived.Progress,
) -> tuple[int, int]:
    """Returns how many streams were opened, and how many older ones were added to."""
    before, opened, extended = appender.position, [], set()
    for number, run in enumerate(runs, 1):
        position, stream = run[0].position, run[0].stream
        appender.append_copy(stream, run)
        if position == stream:
            opened.append(stream)
        elif stream <= before:
            extended.add(stream)
        if number % _RUNS_AT_ONCE == 0:
            appender.flush()
    appender.flush()
    derived.refresh(connection, list(extended))
    derived.add(connection, opened, progress)
    return len(opened), len(extended)


def rows_by_stream(connection: Connection, keys: Sequence[int]) -> list[list[Row]]:
    found: dict[int, list[Row]] = {key: [] for key in keys}
    for row in rows_of_streams(connection, keys, derived.END_OF_LOG):
        found[row.stream].append(row)
    return list(found.values())


def copy_streams(connection: Connection, appender: Appender, streams: Iterable[list[Row]]) -> None:
    """Appends whole streams of another log under new keys, with their times."""
    keys = [appender.append_copy(None, rows) for rows in streams]
    appender.flush()
    derived.refresh(connection, keys)


@contextmanager
def _staged(runs: Iterator[list[Row]]) -> Iterator[Log]:
    with scratch_log() as log:
        with log.writing(create=True) as staging:
            copy_runs(staging, Appender(staging), runs, derived.no_progress)
        yield log


def _merge(
    connection: Connection,
    appender: Appender,
    runs: Iterator[list[Row]],
    report: Imported,
    progress: derived.Progress,
) -> None:
    with _staged(runs) as log, log.reading() as staging:
        for batch in derived.batches(derived.all_streams(staging)):
            offered = [(rows, replay_stream(rows)) for rows in rows_by_stream(staging, batch)]
            prints = [fingerprint(stream.hand) for _, stream in offered]
            held = held_counts(connection, prints)
            live = live_streams(connection, [stream.hand.id for _, stream in offered])
            new = []
            for (rows, stream), content in zip(offered, prints, strict=True):
                if held[content] >= copy_number(stream.hand):
                    report.skipped += 1
                elif stream.hand.id in live and not stream.voided:
                    raise conflict(
                        derived.load(connection, [live[stream.hand.id]])[0].hand,
                        stream.hand,
                        f"the log holds '{stream.hand.id}' with other content (- log, + backup).",
                        "Import the backup into a new log, export that as text, and import the "
                        "text here with --amend.",
                    )
                else:
                    new.append(rows)
            copy_streams(connection, appender, new)
            report.imported += len(new)
            progress(len(batch))
