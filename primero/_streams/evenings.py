"""Orders and numbers the hands of an evening, and keeps up with them in a store."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Self

from primero._evening import Tally, has_purse_lines, only_purse_lines
from primero._hands import EveningKey, Hand
from primero._notation import number_of
from primero._streams.store import Records, Store
from primero._streams.streams import Stream


def in_order_played(streams: Iterable[Stream]) -> list[Stream]:
    """Sorts an evening's hands as `hands.ordinal` does, without sorting the whole log."""
    highest, placed = 0, []
    for stream in sorted(streams, key=lambda stream: stream.key):
        number = number_of(stream.hand.header.label)
        highest = highest if stream.voided else max(highest, number)
        placed.append((number or highest, stream))
    return [stream for _, stream in sorted(placed, key=lambda pair: pair[0])]


def as_counted(streams: Iterable[Stream]) -> Iterator[Hand]:
    """Gives the hands as a reckoning takes them: of a voided one, only the purse lines."""
    for stream in streams:
        if not stream.voided:
            yield stream.hand
        elif has_purse_lines(stream.hand):
            yield only_purse_lines(stream.hand)


class FollowedEvening:
    """The hands of one evening. Only what has changed is loaded or added up again."""

    def __init__(self, evening_key: EveningKey) -> None:
        self.evening_key = evening_key
        self.streams: list[Stream] = []  # In the order played, the voided ones too.
        self._position = 0
        self._tallied: list[tuple[Stream, dict[str | None, Tally]]] = []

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

    def live(self) -> list[Stream]:
        return [stream for stream in self.streams if not stream.voided]

    def next_number(self) -> int:
        """Gives the number for a new hand. One whose only line was undone leaves its own free."""
        played = (one.hand for one in self.streams if one.hand.steps or not one.voided)
        return max((number_of(hand.header.label) for hand in played), default=0) + 1

    def tallies(self, before: int | None = None) -> dict[str | None, Tally]:
        """Adds up, by currency, the hands before the one with this key, or else all."""
        so_far: dict[str | None, Tally] = {}
        for place, stream in enumerate(takewhile(lambda one: one.key != before, self.streams)):
            if place >= len(self._tallied) or self._tallied[place][0] is not stream:
                for hand in as_counted([stream]):
                    currency = hand.header.currency
                    tally = so_far.get(currency) or Tally(self.evening_key, currency)
                    so_far = so_far | {currency: tally.after(hand)}
                self._tallied[place:] = [(stream, so_far)]
            so_far = self._tallied[place][1]
        return so_far

    def tally_before(self, key: int | None, currency: str | None) -> Tally:
        return self.tallies(key).get(currency) or Tally(self.evening_key, currency)


def evening_in(store: Store, key: EveningKey) -> FollowedEvening:
    with store.reading() as records:
        return FollowedEvening(key).catch_up(records)
