"""The jobs that correct a hand, or add typed-up ones."""

import io
from typing import Annotated

import msgspec
from msgspec import Struct

from primero import NotationError
from primero._english import counted
from primero._hands import judge_hand
from primero._history import MergeChoices, settle_hands, take_in
from primero._notation import parts_of, read_string
from primero._session import edited, read_edit
from primero._streams import amend_hand, live_stream
from primero._syntax import normalised
from primero_cli._output import plain
from primero_cli._page import Data
from primero_cli._server.workers import JobContext
from primero_cli._views.audit_report import headline
from primero_cli._views.changes import change_lines
from primero_events import PrimeroError

_HANDS_TO_NAME = 20


class Correction(Struct, frozen=True):
    """A request to `settle` a hand, or to change it as `amend 3` does, as of this `revision`."""

    ref: Annotated[int, msgspec.Meta(ge=0, lt=10**18)]
    revision: int
    change: Annotated[str, msgspec.Meta(max_length=10_000)]


def correct(correction: Correction, context: JobContext) -> Data:
    stream = live_stream(context.store, correction.ref)
    hand = stream.hand
    if stream.revision != correction.revision:
        raise PrimeroError(
            "This hand has changed since it was shown, so nothing was written. Open it again."
        )
    if correction.change == "settle":
        settle_hands(context.log, [stream.key], "serve")
        return {"said": "The payments are recorded."}
    change = amend_hand(
        context.store, stream, edited(hand, read_edit(normalised(correction.change))), "serve"
    )
    if change is None:
        return {"said": "That is what the hand has already."}
    return {
        "said": "\n".join(
            plain(line).strip() for line in change_lines(change, hand.header.currency)
        )
    }


def read_upload(data: bytes, importing: bool, context: JobContext) -> Data:
    """The text comes back with its errors, so that they can be put right in place."""
    warnings: list[str] = []
    text = "\n".join(
        line for part in parts_of(io.BytesIO(data), warnings.append) for line in part.lines
    )
    report: Data = {"text": text, "warnings": warnings, "problems": [], "said": []}
    try:
        hands = list(
            read_string(text, "line", lambda warning: warnings.append(warning.replace(":", " ", 1)))
        )
    except NotationError as error:
        return report | {
            "problems": error.problems,
            "said": ["Nothing was imported."] if importing else [],
        }
    said = [
        plain(headline(judge_hand(hand).audit, hand.header.currency))
        for hand in hands[:_HANDS_TO_NAME]
    ]
    if not importing:
        return report | {"said": [f"{counted(len(hands), 'hand')} can be read.", *said]}
    intake = take_in(context.log, [hands], None, MergeChoices(), lambda _: None)
    warnings += intake.warnings
    counts = (
        f"Imported {counted(intake.counts.imported, 'hand')}, and skipped "
        f"{intake.counts.skipped:,} that the log had."
    )
    return report | {"said": [counts, *said]}
