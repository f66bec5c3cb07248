"""Checks a log, and a receipt against it."""

from msgspec import Struct

from primero._store import (
    PhoneReceipt,
    Progress,
    Records,
    Revision,
    Store,
    replay_stream,
    revisions_of,
)
from primero_events import PrimeroError
from primero_events._errors import Hinted
from primero_events._log.chain import (
    ChainCheck,
    as_receipt,
    receipt_for,
    receipt_position,
    refuse_if_mistyped,
)


class Verification(Struct, frozen=True):
    """What a check of the log found. `receipt` is None unless the log is `ok`."""

    ok: bool
    events: int
    receipt: str | None
    problems: tuple[str, ...]
    corrections: tuple[Revision, ...] = ()  # Of the hands under the receipt, since it was given.


def verify(store: Store, receipt: str | None, progress: Progress) -> Verification:
    receipt = receipt and as_receipt(receipt)
    of_a_phone = PhoneReceipt.read(receipt or "")
    check, since = ChainCheck(None if of_a_phone else receipt), list[Revision]()
    with store.examining() as records:
        problems = records.faults(check, progress)
        if of_a_phone and receipt and not problems:
            problems = _check_a_phones(records, of_a_phone, receipt, since)
        elif receipt and not problems:
            position = receipt_position(receipt)
            for then, now in records.as_it_stood(list(records.changed_since(position)), position):
                since += revisions_of(now, then)
    given = None if problems else receipt_for(check.position, check.head)
    return Verification(not problems, check.events, given, problems, tuple(since))


def _check_a_phones(
    records: Records, receipt: PhoneReceipt, written: str, since: list[Revision]
) -> tuple[str, ...]:
    """Gives what is wrong, and adds to `since` the later changes to the receipt's hands."""
    streams = receipt.hands_in(records)
    covered = receipt.covered(streams.values())
    if (held := sum(map(len, covered))) != receipt.events:
        sentence = (
            f"This receipt cannot be checked here. It is for {receipt.events} events of one "
            f"evening on the phone {receipt.phone}, and this log has {held}. It may be mistyped. "
            "The evening may not be merged in full, or may have been changed here before the phone "
            "was done; or events were taken out. It can be checked against the file that the "
            "phone sent, in a new log."
        )
        raise PrimeroError(Hinted(sentence, "`primero merge FILE --db check.duckdb` makes one."))
    refuse_if_mistyped(written, receipt.sealing(covered))
    if receipt.sealing(covered) != written:
        return (f"The receipt does not fit: the events of the phone {receipt.phone} were changed.",)
    for rows in covered:
        since += revisions_of(replay_stream(streams[rows[0].stream]), replay_stream(rows))
    return ()
