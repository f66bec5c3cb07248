"""Warns of a new name that may be a slip for one that the log has."""

import re
from collections.abc import Collection, Iterator

from primero._english import nearest
from primero._streams.store import Records
from primero._syntax import name_key, unaccented

_MOST_COMPARISONS = 200_000


def _bare(name: str) -> str:
    return unaccented(name_key(name))


def near_misses(
    records: Records, kind: str, old: Collection[str], names: Collection[str]
) -> Iterator[str]:
    """Warns of each new player, game or currency that is like another, unless two sat together."""
    new, by_letters = set(names) - set(old), {_bare(name): name for name in old}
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
        if kind != "player":
            yield warning
        elif not records.sat_together(name, twin):
            yield f"{warning} If they are one, `primero rename` joins them."
