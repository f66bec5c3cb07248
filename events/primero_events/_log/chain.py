"""The hash chain. Each *run*, the events written together for one hand, ends in a hash."""

import hashlib
import re
import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, zip_longest
from typing import get_args

from msgspec import Struct

from primero_events._codec import to_json
from primero_events._errors import PrimeroError
from primero_events._stream import Correction, Opened, StreamEvent

_BEGIN_A_RUN = {event.kind for event in (Opened, *get_args(Correction))}
_RECEIPT_DIGITS, _MOST_SLIPS = 20, 2
_RECEIPT = re.compile(rf"([0-9]{{1,18}})((?:-[0-9a-f]{{5}}){{{_RECEIPT_DIGITS // 5}}})")


class Row(Struct, gc=False):
    """A row of `events`. `recorded_at` is in microseconds since 1970."""

    position: int
    stream: int
    kind: str
    payload: str
    recorded_at: int
    hash: str | None = None


def run_hash(previous: str, run: Sequence[Row]) -> str:
    lines = "".join(
        [f"\n{r.position}\t{r.stream}\t{r.kind}\t{r.recorded_at}\t{r.payload}" for r in run]
    )
    return hashlib.sha256((previous + lines).encode()).hexdigest()


class ChainWriter:
    """Turns new events into `rows` that go on from a log's last position and hash."""

    def __init__(self, position: int, head: str) -> None:
        self.position, self.head = position, head
        self.rows: list[Row] = []
        self._now = time.time_ns() // 1000

    def append(self, stream: int | None, events: Sequence[StreamEvent]) -> int:
        """Adds a run to a stream, or with None opens a new one. Returns the stream."""
        key, now = stream or self.position + 1, self._now
        numbered = zip(count(self.position + 1), events, to_json(events))
        return self._seal(
            [Row(at, key, event.kind, payload, now) for at, event, payload in numbered]
        )

    def append_copy(self, stream: int | None, rows: Sequence[Row]) -> int:
        """Adds a run that another log wrote. Its events keep their text and their time."""
        key, numbered = stream or self.position + 1, enumerate(rows, self.position + 1)
        return self._seal(
            [Row(at, key, row.kind, row.payload, row.recorded_at) for at, row in numbered]
        )

    def _seal(self, run: list[Row]) -> int:
        last = run[-1]
        self.position, self.head = last.position, run_hash(self.head, run)
        last.hash = self.head
        self.rows += run
        return last.stream


def receipt_for(position: int, head: str) -> str:
    digits = head.ljust(_RECEIPT_DIGITS, "0")
    return "-".join([str(position), *(digits[at : at + 5] for at in range(0, _RECEIPT_DIGITS, 5))])


def as_receipt(typed: str) -> str:
    """Tidies a receipt that was copied by hand, or through a chat."""
    return "-".join(re.findall(r"\w+", typed.lower()))


def receipt_position(receipt: str) -> int:
    found = _RECEIPT.fullmatch(receipt)
    if not found:
        raise PrimeroError(
            f"'{receipt}' is not a receipt, or is mistyped. One looks like "
            f"{receipt_for(33, 'f' * 20)}."
        )
    return int(found[1])


def refuse_if_mistyped(typed: str, true: str) -> None:
    """Refuses a receipt that is a slip of the pen away from a true one.

    Changed events would give another hash altogether, so such a receipt shows no tampering.
    """
    position, _, digits = typed.partition("-")
    true_position, _, true_digits = true.partition("-")
    slips = sum(one != other for one, other in zip_longest(digits, true_digits))
    if typed != true and slips + (position != true_position) <= _MOST_SLIPS:
        raise PrimeroError(
            f"That receipt is probably mistyped: the log has {true}, which is nearly the same. "
            "Check it, and try again."
        )


class Break(Struct, frozen=True):
    """A place where the log is not as it was written."""

    message: str
    stream: int | None = None


class ChainCheck:
    """Follows the chain through the rows, in order of position."""

    def __init__(self, receipt: str | None = None) -> None:
        self.events = self.position = 0
        self.head = ""
        self._receipt = receipt
        self._receipt_position = receipt_position(receipt) if receipt is not None else -1
        self._receipt_digits = "".join((receipt or "").split("-")[1:])  # The start of a hash.
        self._receipt_holds = receipt in (None, receipt_for(0, ""))

    def breaks(self, rows: Iterable[Row]) -> Iterator[Break]:
        run: list[Row] = []
        intact = explained = True
        for row in rows:
            if row.position != self.position + 1:
                yield self._gap(row, run)
                intact = explained = False
            self.events, self.position = self.events + 1, row.position
            run.append(row)
            if row.hash is None:
                continue
            if run_hash(self.head, run) != row.hash:
                intact = False
                if explained:
                    yield Break(f"An event was changed {_span(run)}.", run[0].stream)
            if self._receipt:
                self._compare(self._receipt, row.position, row.hash, intact)
            self.head, run, explained = row.hash, [], True
        if run:
            message = f"No hash closes the events {_span(run)}: one was added, changed or removed."
            yield Break(message, run[0].stream)
        if not self._receipt_holds:
            yield Break(
                f"The receipt does not fit: the first {self._receipt_position} events are not "
                "those for which it was given."
            )

    def _compare(self, receipt: str, position: int, head: str, intact: bool) -> None:
        """Checks the receipt against the end of a run, if its position or its hash points there."""
        is_its_position = position == self._receipt_position
        if intact and (is_its_position or head.startswith(self._receipt_digits)):
            refuse_if_mistyped(receipt, receipt_for(position, head))
        if is_its_position:
            self._receipt_holds = intact and receipt_for(position, head) == receipt

    def _gap(self, row: Row, run: list[Row]) -> Break:
        if row.position <= self.position:
            return Break(f"An event was inserted at position {row.position}.", row.stream)
        first, last = self.position + 1, row.position - 1
        missing = f"position {first}" if first == last else f"positions {first} to {last}"
        # An opening or a correction begins a run, so what is missing before it can be any hand's.
        stream = run[0].stream if run else None if row.kind in _BEGIN_A_RUN else row.stream
        return Break(f"Events are missing at {missing}.", stream)


def _span(run: Sequence[Row]) -> str:
    first, last = run[0].position, run[-1].position
    return f"at position {first}" if first == last else f"between positions {first} and {last}"
