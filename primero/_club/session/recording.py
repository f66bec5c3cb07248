"""Writes hands to a store a line at a time, and keeps up with the evening that they are in."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from primero._game.hands import EveningKey, Hand, evening_key_of
from primero._store import FollowedEvening, Records, Store, Stream
from primero_events import ConflictError, LogError
from primero_events._errors import Hinted
from primero_events._stream import Opened, StreamEvent


class Recording:
    """Writes hands to a store a line at a time, and leaves the store free in between."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._followed: FollowedEvening | None = None
        self._signature: object = None  # Of the store, when the evening was last caught up.

    def evening_of(self, hand: Hand, afresh: bool = False) -> FollowedEvening:
        """Gives a hand's evening as of the last write; or with `afresh`, as it is now."""
        known, followed = self._followed, self._follow(evening_key_of(hand.header))
        if followed is not known or (afresh and self._signature != self._store.signature()):
            self._signature = self._store.signature()
            with self._forgetting_on_failure(), self._store.reading() as records:
                followed.catch_up(records)
        return followed

    def open_hand(self, hand: Hand, renumber: bool) -> Stream:
        """Logs a new hand. With `renumber`, it takes its evening's next number."""
        with self._writing() as records:
            if renumber:
                number = self._follow(evening_key_of(hand.header)).catch_up(records).next_number()
                hand = replace(hand, header=replace(hand.header, label=str(number)))
            return self._append(records, None, (Opened(hand.header), *hand.steps))

    def extend(self, seen: Stream, events_for: Callable[[Hand], Sequence[StreamEvent]]) -> Stream:
        """Adds to a hand, which is read again under the lock in case it has been corrected."""
        with self._writing() as records:
            (now,) = records.load([seen.key])
            if now.voided:
                raise ConflictError(f"'{now.hand.id}' has been voided. Begin another hand.")
            return self._append(records, now, events_for(now.hand))

    def _append(
        self, records: Records, before: Stream | None, events: Sequence[StreamEvent]
    ) -> Stream:
        stream = records.append(before.key if before else None, events)
        hand = stream.hand
        if (not before or hand.id != before.hand.id) and records.holders_of(hand.id)[1:]:
            sentence = (
                f"Conflict: the log already holds '{hand.id}'. Give another Hand:, or leave it out."
            )
            raise ConflictError(Hinted(sentence, "To go on with that hand, use `record --resume`."))
        followed = self._follow(evening_key_of(hand.header))
        if not followed.take(stream, since=stream.revision - len(events)):
            followed.catch_up(records)
        return stream

    def _follow(self, key: EveningKey) -> FollowedEvening:
        if self._followed is None or self._followed.evening_key != key:
            self._followed = FollowedEvening(key)
        return self._followed

    @contextmanager
    def _writing(self) -> Iterator[Records]:
        with self._forgetting_on_failure(), self._store.writing() as records:
            yield records
        self._signature = self._store.signature()

    @contextmanager
    def _forgetting_on_failure(self) -> Iterator[None]:
        try:
            yield
        except LogError:
            self._followed = None  # It may have taken in a write that then failed.
            raise
