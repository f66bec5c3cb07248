"""One import, of hands and backups together, in one transaction."""

from collections.abc import Iterable, Sequence
from typing import IO, NamedTuple

from msgspec import Struct

from primero._hands import Hand
from primero._history.derived import Progress
from primero._history.importing import Imported, Importer
from primero._history.log import Log
from primero._history.names import near_misses, spellings
from primero._history.restoring import restore
from primero._notation import all_errors_together


class Backup(NamedTuple):
    """A `jsonl` backup in UTF-8, and what to call it in messages."""

    name: str
    file: IO[bytes]


class Intake(Struct, frozen=True):
    """`corrected` has the first few amended hands, before and after."""

    counts: Imported
    corrected: list[tuple[Hand, Hand]]
    warnings: list[str]


def take_in(
    log: Log,
    sources: Sequence[Iterable[Hand] | Backup],
    amend: bool,
    reason: str | None,
    progress: Progress,
) -> Intake:
    counts = Imported()
    with log.writing(create=True) as connection:
        known = spellings(connection)
        for source in sources:
            if isinstance(source, Backup):
                restore(connection, source.file, source.name, counts, progress)
        importer = Importer(connection, counts, amend, reason)
        importer.add(all_errors_together(s for s in sources if not isinstance(s, Backup)), progress)
        warnings = list(near_misses(connection, known, spellings(connection)))
    if amend and counts.imported and not counts.amended:
        warnings.append(
            "--amend found no changed hand under a logged id, so it only added new ones."
        )
    return Intake(counts, importer.corrected, warnings)
