"""A hand's history in a form that two logs can compare, with no use of clocks.

Each event has a *mark*: a hash of its payload and of the mark before it. Two copies of a hand have
the same marks for as long as they have the same events. A `merged` event sets the mark instead,
and names the other copy's marks as seen.
"""

import hashlib

from primero._game.hands import Hand, fingerprint
from primero._store import replay_stream
from primero_events._codec import from_json
from primero_events._log.chain import Row
from primero_events._stream import Correction, Merged, Renamed

_MARK_LENGTH = 16


def mark_after(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:_MARK_LENGTH]


class Lineage:
    """One copy of a hand. A *place* is the index of one of its events."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows, self.key = rows, rows[0].stream
        self.stream = replay_stream(rows)
        self.hand = self.stream.hand
        self.marks: list[str] = []
        self.first_known_at: dict[str, int] = {}
        mark = ""
        for place, row in enumerate(rows):
            event = from_json(row.payload) if row.kind == Merged.kind else None
            mark = event.mark if isinstance(event, Merged) else mark_after(mark, row.payload)
            self.marks.append(mark)
            for known in (mark, *event.seen) if isinstance(event, Merged) else (mark,):
                self.first_known_at.setdefault(known, place)

    @property
    def mark(self) -> str:
        return self.marks[-1]

    def knows(self, other: "Lineage") -> bool:
        """Whether every change of the other has been taken into account here."""
        return other.mark in self.first_known_at

    def hand_at(self, place: int) -> Hand:
        return replay_stream(self.rows[: place + 1]).hand

    def places_unknown_to(self, other: "Lineage") -> range:
        shared = [place for place, mark in enumerate(self.marks) if mark in other.first_known_at]
        return range(shared[-1] + 1 if shared else 0, len(self.rows))

    def went_through(self, other: "Lineage") -> int | None:
        """The last place, since the two parted, at which this hand stood as the other does now."""
        wanted = fingerprint(other.hand)
        places = reversed(self.places_unknown_to(other))
        return next((at for at in places if fingerprint(self.hand_at(at)) == wanted), None)

    def marks_to_tell(self, other: "Lineage", until: int) -> tuple[str, ...]:
        """Gives the marks that are known here at this place, and not to the other."""
        return tuple(
            mark
            for mark, place in self.first_known_at.items()
            if place <= until and mark not in other.first_known_at
        )

    def reasons_unknown_to(self, other: "Lineage") -> list[str]:
        events = (from_json(self.rows[place].payload) for place in self.places_unknown_to(other))
        return [event.reason for event in events if isinstance(event, Correction) and event.reason]

    def renamings_unknown_to(self, other: "Lineage") -> list[Renamed]:
        events = (from_json(self.rows[place].payload) for place in self.places_unknown_to(other))
        return [event for event in events if isinstance(event, Renamed)]
