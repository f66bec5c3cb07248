"""Gives receipts: for a whole log, and for a phone's evening, which outlive a merge.

A phone's events get new positions and hashes in the club's log, but keep their text and their time.
So its receipt seals those alone, for the hands that the phone began in one evening.
"""

import hashlib
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from primero._game.hands import evening_key_of
from primero._store.store import Records, Store
from primero._store.streams import Stream
from primero_events import Header
from primero_events._codec import from_json
from primero_events._log.chain import Row, receipt_for
from primero_events._stream import Merged, Opened

MOVED_TO_A_TABLE = "another table's hand"  # The reason that a merge gives.
_PHONE = re.compile(r"phone ([0-9A-Z]{4})")
_RECEIPT = re.compile(
    r"([0-9]{1,9})(?:-[0-9a-f]{5}){4}-([0-9a-z]{4})-([0-9a-f]{4})-([0-9a-f]{1,14})"
)


def phone_of(header: Header) -> str | None:
    return found[1] if (found := _PHONE.fullmatch(header.source or "")) else None


class PhoneReceipt(NamedTuple):
    """What a receipt covers: so many `events` of one phone and evening, up to a millisecond."""

    events: int
    phone: str
    evening: str
    until: int

    @classmethod
    def read(cls, receipt: str) -> Self | None:
        found = _RECEIPT.fullmatch(receipt)
        return cls(int(found[1]), found[2].upper(), found[3], int(found[4], 16)) if found else None

    def hands_in(self, records: Records) -> dict[int, list[Row]]:
        """Finds the hands that its phone began."""
        mark = f'"source":"phone {self.phone}"'
        return records.rows_of([row.stream for row in records.openings() if mark in row.payload])

    def covered(self, streams: Iterable[Sequence[Row]]) -> list[list[Row]]:
        """Picks its events from some hands, without those that a merge has added."""
        own = (rows for rows in streams if _origin(rows[0]) == (self.phone, self.evening))
        kept = ([row for row in rows if self._is_the_phones(row)] for rows in own)
        return sorted(filter(None, kept), key=lambda rows: (rows[0].recorded_at, rows[0].payload))

    def _is_the_phones(self, row: Row) -> bool:
        by_a_merge = row.kind == Merged.kind or f'"reason":"{MOVED_TO_A_TABLE}"' in row.payload
        return row.recorded_at // 1000 <= self.until and not by_a_merge

    def sealing(self, covered: Iterable[Sequence[Row]]) -> str:
        lines = (f"{row.recorded_at}\t{row.payload}\n" for rows in covered for row in rows)
        digest = hashlib.sha256("".join(lines).encode()).hexdigest()
        return (
            f"{receipt_for(self.events, digest)}-{self.phone.lower()}-{self.evening}-{self.until:x}"
        )


def receipt_of(store: Store) -> str:
    with store.reading() as records:
        return receipt_for(*records.head())


def evening_receipt(records: Records, streams: Sequence[Stream], phone: str | None) -> str | None:
    """Gives a receipt for an evening as it stands. On a `phone`, it is one that a merge keeps."""
    tapped = [stream for stream in streams if phone and phone_of(stream.original.header)]
    own = [stream for stream in tapped if phone_of(stream.original.header) == phone]
    if tapped:
        return _phone_receipt(records, (own or tapped)[-1].key)
    last = records.row_at(max((stream.revision for stream in streams), default=0))
    return receipt_for(last.position, last.hash) if last and last.hash else None


def _phone_receipt(records: Records, latest: int) -> str | None:
    """Gives the receipt for the evening of the `latest` hand, if a phone began that."""
    phone, evening = _origin(records.rows_of([latest])[latest][0])
    if phone is None:
        return None
    ever = PhoneReceipt(0, phone, evening, 1 << 62)
    covered = ever.covered(ever.hands_in(records).values())
    until = max(row.recorded_at for rows in covered for row in rows) // 1000
    return ever._replace(events=sum(map(len, covered)), until=until).sealing(covered)


def _origin(first: Row) -> tuple[str | None, str]:
    opened = from_json(first.payload)
    assert isinstance(opened, Opened)
    evening = evening_key_of(opened.header).id
    return phone_of(opened.header), hashlib.sha256(evening.encode()).hexdigest()[:4]
