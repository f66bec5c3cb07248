"""What each correction of a hand did to the money."""

import datetime
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from primero._game.hands import Hand, judge_hand
from primero._store.streams import Stream
from primero_events._stream import Renamed, Restored, Voided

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


def revisions_of(stream: Stream, then: Stream | None = None) -> Iterator[Revision]:
    """Yields a hand's corrections; or, since it stood as `then`, all that changed it."""
    versions = stream.versions
    if then:
        versions = (then.versions[-1], *(one for one in versions if one.position > then.revision))
    counts = not (then and then.voided)
    for before, version in pairwise(versions):
        event = version.correction
        old = _money_of(before.hand, counts)
        counts = isinstance(event, Restored) if isinstance(event, Voided | Restored) else counts
        if isinstance(event, Renamed):
            new = {event.new if name == event.old else name: own for name, own in old.items()}
        else:
            new = _money_of(version.hand, counts)
        changes = {
            name: [b - a for a, b in zip(old.get(name, (0, 0)), new.get(name, (0, 0)), strict=True)]
            for name in old | new
        }
        money = tuple(MoneyChange(name, *own) for name, own in changes.items() if any(own))
        kept = version.hand.steps[: len(before.hand.steps)] == before.hand.steps
        added = _kinds_added(before.hand, version.hand)
        if event or (then and (not kept or (money and old) or added)):
            kind, reason = (
                (event.kind, event.reason) if event else ("recorded" if kept else "undone", None)
            )
            yield Revision(
                stream.hand.id, version.position, version.time, kind, reason, money, added
            )


def _kinds_added(old: Hand, new: Hand) -> tuple[str, ...]:
    was, now = Counter(old.steps), Counter(new.steps)
    kinds = tuple(dict.fromkeys(_KINDS.get(step.kind, "") for step in now - was))
    only_so = old.header == new.header and all(step.kind in _KINDS for step in was - now)
    return kinds if only_so and all(kinds) else ()


def _money_of(hand: Hand, counts: bool) -> dict[str, tuple[int, int]]:
    players = judge_hand(hand).audit.players if counts else ()
    return {one.name: (one.net, one.owed or 0) for one in players if one.net is not None}
