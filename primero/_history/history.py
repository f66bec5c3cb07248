"""The log as the public API offers it."""

from collections.abc import Callable, Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from primero._evening import Reckoning, tallies
from primero._hands import Hand, checked_hand
from primero._history import verifying
from primero._history.derived import no_progress
from primero._history.importing import Amending, Imported
from primero._history.intake import take_in
from primero._history.log import Log
from primero._history.merging import MergeChoices
from primero._history.query import run_query
from primero._notation import Spooled, check_writable


def _checked(hand: Hand) -> Hand:
    """A hand built in code may hold what no file could, and the log must stay readable."""
    hand = checked_hand(hand)
    check_writable(hand)
    return hand


class History:
    """A log of hands. It holds nothing open, so there is nothing to close."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self._log = Log(Path(path))

    def add(self, hands: Iterable[Hand], *, amend: bool = False, force: bool = False) -> Imported:
        """Adds all of these or none, making the log if need be. The options are `import`'s."""
        spooled = Spooled(map(_checked, hands))  # They may be coming from this very log.
        amending = Amending(force=force) if amend else None
        return take_in(self._log, [spooled], amending, MergeChoices(), no_progress).counts

    def hands(self, *ids: str, original: bool = False) -> Iterator[Hand]:
        """Gives the hands named by an id, the first parts of one, or `last`; with none, all."""
        for stream in self._log.streams(ids):
            yield stream.original if original else stream.hand

    def evenings(self, *ids: str) -> list[Reckoning]:
        """The reckoning of the hands named, evening by evening; with none, of the last evening."""
        return [tally.reckoning() for tally in tallies(self._log.counted_hands(ids))]

    def query(self, sql: str, /, **parameters: object) -> list[dict[str, Any]]:
        """The rows of a read-only query. Keywords fill its `$name` parameters."""
        with run_query(self._log, sql, parameters) as result:
            return [dict(zip(result.columns, row, strict=True)) for row in result.rows]

    def verify(
        self, receipt: str | None = None, *, progress: Callable[[int], None] = no_progress
    ) -> verifying.Verification:
        """Checks that the log is as it was written, and as it was when `receipt` was given."""
        return verifying.verify(self._log, receipt, progress)
