"""Reads and writes the one line that stands for a logged payment.

Every text in it is quoted, as in JSON, so that a name or a note may hold anything.
"""

import datetime
import json
import re
from collections.abc import Iterable

from primero._game.hands import Hand
from primero._game.syntax import UnreadableError, lazy
from primero._notation.headers import check_player
from primero_events import Header, Note, PrimeroError, Settlement
from primero_events._steps import MAX_AMOUNT
from primero_events._stream import PaymentHeader

_TEXT = r'"(?:[^"\\]|\\.)+"'
_PARTY = rf"({_TEXT}|the table)"
_LINE = lazy(
    rf"Payment: {_PARTY} settles ([0-9]{{1,10}}) with {_PARTY}(?:, in ({_TEXT}))?"
    rf"(?:, on ([0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}))?(?:, for ({_TEXT}))?((?:, note {_TEXT})*)"
    r" \(number ([1-9][0-9]{0,8}), id ([0-9a-f]{1,32}), after ([0-9]{1,18})\)"
)
_LOOKS_LIKE_ONE = lazy(r"Payment: .* settles [0-9]")


def payment_record(
    line: Settlement,
    details: PaymentHeader,
    mark: str,
    currency: str | None,
    date: datetime.date | None,
    notes: Iterable[Note] = (),
) -> Hand:
    """Builds the record of a payment. `mark` tells it from every other."""
    if line.player == line.payee:
        raise UnreadableError("Nobody can pay themselves. Give two different names.")
    if not 1 <= line.amount <= MAX_AMOUNT:
        raise UnreadableError(f"The amount must be from 1 to {MAX_AMOUNT:,}.")
    parties = tuple(filter(None, (line.player, line.payee)))
    header = Header(parties, date=date, label=f"payment {mark}", currency=currency, payment=details)
    return Hand(header, (line, *notes))


def read_payment(text: str) -> Hand | None:
    """Gives the payment that a line stands for, or None if it is some other line."""
    if not _LOOKS_LIKE_ONE.match(text):
        return None
    try:
        found = _LINE.fullmatch(text.strip())
        if found is None:
            raise ValueError
        payer, payee, currency, pays_for = (
            None if written in (None, "the table") else json.loads(written)
            for written in found.group(1, 3, 4, 6)
        )
        date = datetime.date.fromisoformat(found[5]) if found[5] else None
        notes = [Note(json.loads(note)) for note in re.findall(_TEXT, found[7])]
    except ValueError:
        raise UnreadableError(
            "This payment is not as Primero wrote it. To type one yourself, write a line such as "
            "'Tom settles 10 with Meg' below a 'Players:' line."
        ) from None
    for name in filter(None, (payer, payee)):
        check_player(name)
    details = PaymentHeader(int(found[8]), int(found[10]), pays_for)
    return payment_record(
        Settlement(payer, payee, int(found[2])), details, found[9], currency, date, notes
    )


def payment_line(record: Hand) -> str:
    header, (line, *notes) = record.header, record.steps or (None,)
    if not (header.payment and isinstance(line, Settlement)) or any(
        type(note) is not Note for note in notes
    ):
        raise PrimeroError(
            f"'{record.id}' is a payment, and can hold only its one line and notes. To change more "
            "of it, take it back and log it again."
        )
    payer, payee = (_quoted(name) if name else "the table" for name in (line.player, line.payee))
    details = header.payment
    parts = [
        f"Payment: {payer} settles {line.amount} with {payee}",
        header.currency and f"in {_quoted(header.currency)}",
        header.date and f"on {header.date}",
        details.pays_for and f"for {_quoted(details.pays_for)}",
        *(f"note {_quoted(note.text)}" for note in notes if isinstance(note, Note)),
    ]
    mark = (header.label or "").removeprefix("payment ")
    written = ", ".join(part for part in parts if isinstance(part, str))
    return f"{written} (number {details.number}, id {mark}, after {details.paid_before})"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
