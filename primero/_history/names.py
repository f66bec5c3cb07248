"""The players' names in the log, and new ones that may be slips for them."""

import re
import unicodedata
from collections.abc import Collection, Iterator

from primero._game.words import nearest
from primero._history.book import Book
from primero._notation.text import name_key
from primero_events._log.file import Connection, one_row

_MOST_COMPARISONS = 200_000


def player_names(connection: Connection) -> list[str]:
    rows = connection.execute("SELECT DISTINCT player FROM derived_seats ORDER BY 1").fetchall()
    return [name for (name,) in rows]


def names_ever(book: Book) -> list[str]:
    """With those that a correction has since replaced, and those in voided hands."""
    query = (
        "SELECT DISTINCT unnest(json_extract_string(payload, '$.header.players[*]')) FROM events "
        "WHERE kind IN ('opened', 'amended')"
    )
    with book.reading() as connection:
        return sorted(
            {*player_names(connection), *(n for (n,) in connection.execute(query).fetchall())}
        )


def _bare(name: str) -> str:
    letters = unicodedata.normalize("NFD", name_key(name))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def near_misses(
    connection: Connection, new: Collection[str], known: Collection[str]
) -> Iterator[str]:
    """A warning for each new name that is like a known one, unless the two have sat together."""
    by_letters = {_bare(name): name for name in known}
    fuzzy = by_letters if len(new) * len(known) <= _MOST_COMPARISONS else ()
    for name in sorted(new):
        twin = by_letters.get(nearest(_bare(name), fuzzy, cutoff=0.75) or _bare(name))
        if twin is None or re.findall(r"\d+", twin) != re.findall(r"\d+", name):
            continue
        query = "SELECT count(*) FROM derived_hands WHERE list_has_all(players, [?, ?])"
        if not one_row(connection, query, name, twin)[0]:
            yield (
                f"'{name}' is a new name, and the log has '{twin}'. If they are one player, "
                "`primero rename` joins them."
            )


def near_misses_in(book: Book, seated: Collection[str], checked: Collection[str]) -> list[str]:
    if not book.file.exists():
        return []
    with book.reading() as connection:
        known = set(player_names(connection))
        return list(
            near_misses(connection, set(seated) - known - set(checked), known - set(seated))
        )
