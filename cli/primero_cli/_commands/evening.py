"""`primero evening`."""

from collections.abc import Iterable

from primero import Hand
from primero._evening import tallies
from primero_cli._options import Db, Hands, Json, log_path, open_log
from primero_cli._output import show, show_json
from primero_cli._sources import each_once, expanded, hands_of, in_log
from primero_cli._views.reckoning import reckoning_lines


def evening(hands: Hands = None, as_json: Json = False, db: Db = None) -> None:
    """With no HAND, takes the evening of the last hand in the log.

    Example:
      primero evening sample
    """
    for number, tally in enumerate(tallies(_counted(expanded(hands or ()), db))):
        if as_json:
            show_json(tally.reckoning())
        else:
            show([*([""] if number else []), *reckoning_lines(tally.reckoning())])


def _counted(arguments: list[str], db: str | None) -> Iterable[Hand]:
    if all(map(in_log, arguments)) and (not arguments or log_path(db).exists()):
        return open_log(db).counted_hands(arguments)
    return each_once(hands_of(arguments, db))
