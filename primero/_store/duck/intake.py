"""One import or merge, of hands, backups and logs together, in one transaction."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from msgspec import Struct

from primero._game.hands import Hand, at_table, has_own_id
from primero._notation import all_errors_together
from primero._store.changes import near_misses
from primero._store.duck.derived import Progress
from primero._store.duck.importing import Amending, Imported, Importer
from primero._store.duck.log import Log
from primero._store.duck.merging import MergeChoices, MergeReport
from primero._store.duck.purse_rows import NewEvenings
from primero._store.duck.records import SqlRecords
from primero._store.duck.restoring import OtherLog, restore
from primero_events._log.engine import Connection, column
from primero_events._log.events_table import head_of


class Intake(Struct, frozen=True):
    """What an import did, with the first few hands that it `corrected`, before and after."""

    counts: Imported
    merged: MergeReport
    corrected: list[tuple[Hand, Hand]]
    warnings: list[str]


def take_in(
    log: Log,
    sources: Sequence[Iterable[Hand] | OtherLog],
    amending: Amending | None,
    choices: MergeChoices,
    progress: Progress,
    dry_run: bool = False,
) -> Intake:
    evenings = NewEvenings()
    with suppress(_TrialOverError), log.writing(create=True, followed=evenings) as connection:
        known, merged, before = _spellings(connection), MergeReport(), head_of(connection)[0]
        for source in sources:
            if isinstance(source, OtherLog):
                restore(connection, source, choices, merged, progress)
        amended, events = len(merged.changed + merged.voided), head_of(connection)[0] - before
        counts = Imported(len(merged.added), amended, merged.skipped, events)
        importer = Importer(connection, counts, amending, evenings)
        hands = all_errors_together(one for one in sources if not isinstance(one, OtherLog))
        importer.add(_at_table(hands, choices.table) if choices.table else hands, progress)
        doubtful_names = [
            warning
            for kind, names in _spellings(connection).items()
            for warning in near_misses(SqlRecords(connection), kind, known[kind], names)
        ]
        if dry_run:
            raise _TrialOverError
    warnings = [*dict.fromkeys(merged.warnings), *importer.warnings, *doubtful_names]
    if amending and counts.imported and not counts.amended:
        warnings.append(
            "--amend found no changed hand under a logged id, so it only added new ones."
        )
    return Intake(counts, merged, importer.corrected, warnings)


class _TrialOverError(Exception):
    """Leaves the transaction without committing it."""


def _at_table(hands: Iterable[Hand], table: str) -> Iterator[Hand]:
    """A hand that is known by its content alone needs no table to keep it apart."""
    for hand in hands:
        header = hand.header
        yield at_table(hand, table) if has_own_id(header) and not header.table else hand


def spellings(log: Log) -> dict[str, list[str]]:
    with log.reading() as connection:
        return _spellings(connection)


def _spellings(connection: Connection) -> dict[str, list[str]]:
    """Lists the names of the players, games and currencies."""
    query = "SELECT DISTINCT {0} FROM derived_hands WHERE NOT voided AND {0} IS NOT NULL"
    titles = {kind: column(connection, query.format(kind)) for kind in ("game", "currency")}
    return {"player": SqlRecords(connection).players(), **titles}
