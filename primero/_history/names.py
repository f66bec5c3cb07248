"""The players' names in the log, and new ones that may be slips for them."""

import re
from collections.abc import Collection, Iterator

from primero._english import nearest
from primero._history.log import Log
from primero._syntax import name_key, unaccented
from primero_events._log.engine import Connection, one_row

_MOST_COMPARISONS = 200_000


def player_names(connection: Connection) -> list[str]:
    rows = connection.execute("SELECT DISTINCT player FROM derived_seats ORDER BY 1").fetchall()
    return [name for (name,) in rows]


def names_ever(log: Log) -> list[str]:
    """With those that a correction has since replaced, and those in voided hands."""
    query = (
        "SELECT DISTINCT unnest(json_extract_string(payload, '$.header.players[*]')) FROM events "
        "WHERE kind IN ('opened', 'amended')"
    )
    with log.reading() as connection:
        return sorted(
            {*player_names(connection), *(n for (n,) in connection.execute(query).fetchall())}
        )


def _bare(name: str) -> str:
    return unaccented(name_key(name))


def spellings(connection: Connection) -> dict[str, set[str]]:
    """The names of the players, games and currencies."""
    found = {"player": set(player_names(connection))}
    for column in ("game", "currency"):
        query = (
            f"SELECT DISTINCT {column} FROM derived_hands WHERE NOT voided AND {column} IS NOT NULL"
        )
        found[column] = {name for (name,) in connection.execute(query).fetchall()}
    return found


def near_misses(
    connection: Connection, before: dict[str, set[str]], after: dict[str, set[str]]
) -> Iterator[str]:
    """A warning for each new name that is like another, unless two such players sat together."""
    for kind, names in after.items():
        new, by_letters = names - before[kind], {_bare(name): name for name in before[kind]}
        fuzzy = kind == "player" and len(new) * len(names) <= _MOST_COMPARISONS
        known = list(by_letters) if fuzzy else []
        for name in sorted(new):
            twin = by_letters.get(_bare(name)) or by_letters.get(
                nearest(_bare(name), known, 0.75) or ""
            )
            by_letters.setdefault(_bare(name), name)
            if twin is None or re.findall(r"\d+", twin) != re.findall(r"\d+", name):
                continue
            warning = f"'{name}' is a new {kind}, and the log has '{twin}'. They are counted apart."
            query = "SELECT count(*) FROM derived_hands WHERE list_has_all(players, [?, ?])"
            if kind != "player":
                yield warning
            elif not one_row(connection, query, name, twin)[0]:
                yield f"{warning} If they are one, `primero rename` joins them."


def near_misses_in(log: Log, seated: Collection[str], checked: Collection[str]) -> list[str]:
    """For players about to sit down, other than those `checked` already."""
    if not log.file.exists():
        return []
    with log.reading() as connection:
        known = set(player_names(connection))
        new = set(seated) - known - set(checked)
        return list(near_misses(connection, {"player": known - set(seated)}, {"player": new}))
