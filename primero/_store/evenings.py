"""Orders and numbers the hands of an evening, and keeps up with them in a store."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Self, TypeVar

from msgspec.structs import replace

from primero._books import Tally, left_after_void
from primero._game.hands import EveningKey, Hand, fingerprint
from primero._notation import number_of
from primero._store.store import Listed, Records, Store
from primero._store.streams import Stream, set_apart
from primero_events import Step

Numbered = TypeVar("Numbered", Stream, Listed)


def in_order_played(streams: Iterable[Numbered]) -> list[Numbered]:
    """Sorts an evening's hands by number. One with none stays after those logged before it."""
    highest, placed = 0, []
    for stream in sorted(streams, key=lambda stream: stream.key):
        number = number_of(stream.label)
        highest = highest if stream.voided else max(highest, number)
        placed.append(((number or highest, not (number and stream.voided)), stream))
    return [stream for _, stream in sorted(placed, key=lambda pair: pair[0])]


def in_season_order(hands: Iterable[Listed]) -> list[Listed]:
    """Sorts hands as `hands.ordinal` does: by date, then by evening, then as they were played."""
    evenings: dict[EveningKey, list[Listed]] = {}
    for hand in sorted(hands, key=lambda hand: hand.key):
        evenings.setdefault(hand.evening, []).append(hand)
    by_date = sorted(evenings, key=lambda evening: evening.date or datetime.date.min)
    return [hand for evening in by_date for hand in in_order_played(evenings[evening])]


def as_counted(streams: Iterable[Stream]) -> Iterator[Hand]:
    """Gives the hands as a reckoning takes them: of a voided one, only the purse lines."""
    return (hand for _, hand in counted_parts(list(streams)))


def counted_parts(streams: Sequence[Stream]) -> Iterator[tuple[Stream, Hand]]:
    """Pairs each hand with what counts of it.

    A voided hand may be another account of one that has its id. Their purse lines count once.
    """
    voided = [one for one in streams if one.voided and one.counts]
    live = {one.hand.id: one.hand.steps for one in streams if not one.voided} if voided else {}
    told, left = dict(live), {}
    for stream in sorted(voided, key=lambda one: fingerprint(one.hand)):  # Alike in every log.
        hand = left_after_void(stream.hand)
        steps = _not_told_again(hand.steps, told.get(hand.id, ()))
        left[stream.key] = replace(hand, steps=steps)
        if hand.id in told:
            left[stream.key] = set_apart(left[stream.key])
        told[hand.id] = (*told.get(hand.id, ()), *steps)
    for stream in streams:
        if not stream.voided:
            yield stream, stream.hand
        elif stream.key in left and left[stream.key].steps:
            yield stream, left[stream.key]


def _not_told_again(lines: Sequence[Step], other: Sequence[Step]) -> tuple[Step, ...]:
    def subjects(steps: Sequence[Step]) -> set[object]:
        return {(type(step), getattr(step, "player", None)) for step in steps}

    if subjects(lines) <= subjects(other):  # The same lines, perhaps with other amounts.
        return ()
    spare, kept = list(other), []
    for line in lines:
        if line in spare:
            spare.remove(line)
        else:
            kept.append(line)
    return tuple(kept)


class FollowedEvening:
    """The hands of one evening. Only what has changed is loaded or added up again."""

    def __init__(self, evening_key: EveningKey) -> None:
        self.evening_key = evening_key
        self.streams: list[Stream] = []  # In the order played, the voided ones too.
        self._position = 0
        self._tallied: list[tuple[Hand, dict[str | None, Tally]]] = []

    def catch_up(self, records: Records) -> Self:
        position = records.head()[0]
        if position != self._position:
            changed = records.changed_since(self._position) if self.streams else set()
            known = {stream.key: stream for stream in self.streams if stream.key not in changed}
            keys = records.keys_of(self.evening_key)
            known |= {one.key: one for one in records.load([k for k in keys if k not in known])}
            self.streams = in_order_played(known[key] for key in keys if key in known)
            self._position = position
        return self

    def take(self, stream: Stream, since: int) -> bool:
        """Takes a hand's new steps without asking the store, if nothing else is new since then."""
        known = [place for place, one in enumerate(self.streams) if one.key == stream.key]
        old = self.streams[known[0]] if known and self._position == since else None
        if old is None or (old.hand.header, old.voided) != (stream.hand.header, stream.voided):
            return False
        self.streams = [stream if one is old else one for one in self.streams]
        self._position = stream.revision
        return True

    def live(self) -> list[Stream]:
        return [stream for stream in self.streams if not stream.voided]

    def next_number(self) -> int:
        """Gives the number for a new hand. One whose only line was undone leaves its own free."""
        played = (one.hand for one in self.streams if one.hand.steps or not one.voided)
        return max((number_of(hand.header.label) for hand in played), default=0) + 1

    def tallies(self, before: int | None = None) -> dict[str | None, Tally]:
        """Adds up, by currency, the hands before the one with this key, or else all."""
        so_far: dict[str | None, Tally] = {}
        earlier = {one.key for one in takewhile(lambda one: one.key != before, self.streams)}
        hands = (hand for stream, hand in counted_parts(self.streams) if stream.key in earlier)
        for place, hand in enumerate(hands):
            known = self._tallied[place][0] if place < len(self._tallied) else None
            if known is not hand and known != hand:
                currency = hand.header.currency
                tally = so_far.get(currency) or Tally(self.evening_key, currency)
                self._tallied[place:] = [(hand, so_far | {currency: tally.after(hand)})]
            so_far = self._tallied[place][1]
        return so_far

    def tally_before(self, key: int | None, currency: str | None) -> Tally:
        return self.tallies(key).get(currency) or Tally(self.evening_key, currency)


def evening_in(store: Store, key: EveningKey) -> FollowedEvening:
    with store.reading() as records:
        return FollowedEvening(key).catch_up(records)
