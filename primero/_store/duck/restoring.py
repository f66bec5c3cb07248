"""Takes in the events of a backup or of another log: exactly if that can be, else by a merge."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, NamedTuple, TypeAlias

from primero._store.duck import derived
from primero._store.duck.derived import Progress
from primero._store.duck.merging import MergeChoices, Merger, MergeReport, describe_changes
from primero._store.duck.pairing import THEIR_EVENTS
from primero._store.streams import DamagedHandError
from primero_events import PrimeroError
from primero_events._log.backup import backup_runs
from primero_events._log.chain import Row
from primero_events._log.engine import Connection
from primero_events._log.events_table import Appender, rows_between, staged_as
from primero_events._log.file import LogFile
from primero_events._log.reading import checked_runs

Runs: TypeAlias = Generator[list[Row], None, None]
_RUNS_AT_ONCE = 1_000


class OtherLog(NamedTuple):
    """A log or a backup to take hands from. `runs` reads it, and checks its hash chain."""

    name: str
    runs: Callable[[], Runs]


def backup_as_other(file: IO[bytes], name: str) -> OtherLog:
    def runs() -> Runs:
        file.seek(0)
        yield from backup_runs(file, name)

    return OtherLog(name, runs)


def log_as_other(path: Path) -> OtherLog:
    """Opens another log to take hands from. It is only read."""
    return OtherLog(str(path), partial(checked_runs, LogFile(path)))


def restore(
    connection: Connection,
    other: OtherLog,
    choices: MergeChoices,
    report: MergeReport,
    progress: Progress,
) -> None:
    appender = Appender(connection)
    before = appender.position
    with closing(other.runs()) as runs:
        shared = _shared_hands(connection, runs, before)
    try:
        if shared is None:
            with staged_as(connection, THEIR_EVENTS, chain.from_iterable(other.runs())):
                Merger(connection, choices, report).merge(progress)
        else:
            new = (run for run in other.runs() if run[0].position > before)
            report.skipped += shared - _copy_runs(connection, appender, new, progress)
            describe_changes(connection, before, report)
    except DamagedHandError as error:
        raise PrimeroError(f"{other.name}: cannot take in its hands. {error}") from None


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


def _copy_runs(
    connection: Connection,
    appender: Appender,
    runs: Iterable[list[Row]],
    progress: derived.Progress,
) -> int:
    """Returns how many of the older streams were added to."""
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
    return len(extended)
