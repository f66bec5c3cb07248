"""Finds the player, game or coin that a name means, and warns of a new one that may be a slip."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Self, get_args

from msgspec.structs import replace

from primero._game.english import nearest, suggestion
from primero._game.hands import Hand, renamed
from primero._game.syntax import name_key, unaccented
from primero._store import NameKind, Records
from primero_events import PrimeroError
from primero_events._errors import Hinted

AS_SPELLED_HERE = "as this log spells it"  # The reason for a correction that a merge makes.
_MOST_COMPARISONS = 200_000


def _bare(name: str) -> str:
    return unaccented(name_key(name))


class Spellings:
    """The log's spelling of each player, game and coin. One that is new is kept as first met."""

    def __init__(self, known: Mapping[NameKind, Collection[str]]) -> None:
        self._exact = {(kind, name): name for kind, names in known.items() for name in names}
        self._by_key = {(kind, name_key(name)): name for kind, name in reversed(self._exact)}

    @classmethod
    def of(cls, records: Records) -> Self:
        return cls({kind: records.names(kind) for kind in get_args(NameKind)})

    @classmethod
    def in_hand(cls, hand: Hand) -> Self:
        header = hand.header
        games, currencies = ([name] if name else [] for name in (header.game, header.currency))
        return cls({"player": header.players, "game": games, "currency": currencies})

    def name(self, kind: NameKind, written: str) -> str:
        if (kind, written) not in self._exact:
            spelled = self._by_key.setdefault((kind, name_key(written)), written)
            self._exact[kind, written] = spelled
        return self._exact[kind, written]

    def hand(self, hand: Hand) -> Hand:
        header = hand.header
        players = {one: self.name("player", one) for one in header.players}
        game = header.game and self.name("game", header.game)
        currency = header.currency and self.name("currency", header.currency)
        if (tuple(players.values()), game, currency) == (
            header.players,
            header.game,
            header.currency,
        ):
            return hand
        return renamed(replace(hand, header=replace(header, game=game, currency=currency)), players)


def near_misses(
    records: Records, kind: str, old: Collection[str], names: Collection[str]
) -> Iterator[str]:
    """Warns of each new player, game or currency that is like another, unless two sat together."""
    new, by_letters = set(names) - set(old), {_bare(name): name for name in old}
    fuzzy = kind == "player" and len(new) * len(names) <= _MOST_COMPARISONS
    known = list(by_letters) if fuzzy else []
    now_called = present_names(records) if kind == "player" and new else {}
    for name in sorted(new):
        if (successor := now_called.get(name_key(name), name)) in old and not records.listed_with(
            name, successor
        ):
            yield (
                f"'{name}' was renamed to '{successor}', and is counted apart. If they are one, "
                f"use '{successor}'."
            )
            continue
        twin = by_letters.get(_bare(name)) or by_letters.get(
            nearest(_bare(name), known, 0.75) or ""
        )
        by_letters.setdefault(_bare(name), name)
        known += [_bare(name)] * fuzzy
        if twin is None or re.findall(r"\d+", twin) != re.findall(r"\d+", name):
            continue
        other = f"the log has '{twin}'" if twin in old else f"so is '{twin}'"
        warning = f"'{name}' is a new {kind}, and {other}. They are counted apart."
        if kind != "player":
            yield warning
        elif not records.listed_with(name, twin):
            yield Hinted(
                f"{warning} If they are one, rename one of them.", "`primero rename` does that."
            )


def present_names(records: Records) -> dict[str, str]:
    """Maps the key of each name that was given up to the name that its player has now."""
    names: dict[str, str] = {}
    for one in records.renamings():
        names = {old: one.new if new == one.old else new for old, new in names.items()}
        names[name_key(one.old)] = one.new
    return names


def known_player(records: Records, written: str) -> str:
    known = records.names("player")
    alike = [name for name in known if name_key(name) == name_key(written)]
    if written in known or len(alike) == 1:
        return written if written in known else alike[0]
    successor = present_names(records).get(name_key(written))
    hint = f" That player is now '{successor}'." if successor else suggestion(written, known)
    raise PrimeroError(f"Nobody in the log is called '{written[:100]}'.{hint}")
