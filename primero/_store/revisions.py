"""What each correction of a hand did to the money."""

import datetime
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import sub
from typing import TypeAlias

from msgspec import Struct

from primero._game.hands import Hand, judge_hand
from primero._game.referee import Audit
from primero._store.streams import Stream, Version
from primero_events._stream import Renamed, Restored, Voided

_Money: TypeAlias = dict[str, tuple[int, int]]  # Each player's `net` and `owed`.
_KINDS = {
    "objection": "an objection", "award": "an award", "ruling": "a ruling", "note": "a note",
    "dead": "a ruling that it is dead", "debt-stands": "a ruling that the debt stands",
    "pay": "a payment", "settlement": "a payment", "total": "totals", "missed": "totals",
}  # fmt: skip


class MoneyChange(Struct, frozen=True):
    """What a correction added to a player's `net` and `owed`. Unknown money counts as 0."""

    player: str
    net: int
    owed: int


class Revision(Struct, frozen=True):
    """A change to a hand that had been logged, and the players whose money it changed."""

    hand: str
    position: int
    recorded_at: datetime.datetime
    kind: str
    reason: str | None
    money: tuple[MoneyChange, ...]
    added: tuple[str, ...] = ()  # Such as "an objection", if it only added lines of such kinds.
    renamed: tuple[str, str] | None = None  # The old name and the new.


def revisions_of(
    stream: Stream, then: Stream | None = None, audit: Audit | None = None
) -> Iterator[Revision]:
    """Yields a hand's corrections; or, since it stood as `then`, all that changed it.

    A caller who has the `audit` of the hand as it stands gives it, to spare judging it again.
    """
    versions = stream.versions
    if then:
        versions = (then.versions[-1], *(one for one in versions if one.position > then.revision))
    if not versions[1:]:
        return
    counts = not (then and then.voided)
    by_version = _money_by_version(versions, audit)
    for (before, old), (version, new) in pairwise(zip(versions, by_version, strict=True)):
        event, old = version.correction, old if counts else {}
        counts = isinstance(event, Restored) if isinstance(event, Voided | Restored) else counts
        money = _changes(old, new if counts else {})
        kept = version.hand.steps[: len(before.hand.steps)] == before.hand.steps
        added = _kinds_added(before.hand, version.hand)
        if event or (then and (not kept or (money and old) or added)):
            kind, reason = (
                (event.kind, event.reason) if event else ("recorded" if kept else "undone", None)
            )
            names = (event.old, event.new) if isinstance(event, Renamed) else None
            yield Revision(
                stream.hand.id, version.position, version.time, kind, reason, money, added, names
            )


def _money_by_version(versions: Sequence[Version], last: Audit | None) -> list[_Money]:
    """Works back from the last version, since a rename or a void leaves the figures alone."""
    audit, found = last, []
    for version in reversed(versions):
        audit = audit or judge_hand(version.hand).audit
        seats = zip(version.hand.header.players, audit.players, strict=True)
        found.append({name: (one.net, one.owed or 0) for name, one in seats if one.net is not None})
        audit = audit if isinstance(version.correction, Renamed | Voided | Restored) else None
    return found[::-1]


def _changes(old: _Money, new: _Money) -> tuple[MoneyChange, ...]:
    changes = {
        name: tuple(map(sub, new.get(name, (0, 0)), old.get(name, (0, 0)))) for name in old | new
    }
    return tuple(MoneyChange(name, *own) for name, own in changes.items() if any(own))


def _kinds_added(old: Hand, new: Hand) -> tuple[str, ...]:
    if old.header != new.header:
        return ()
    was, now = Counter(old.steps), Counter(new.steps)
    kinds = tuple(dict.fromkeys(_KINDS.get(step.kind, "") for step in now - was))
    return kinds if all(kinds) and all(step.kind in _KINDS for step in was - now) else ()
