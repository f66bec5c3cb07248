"""Shows what a correction would change, makes it, and offers what may follow it."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from primero import Hand, NotationError, PrimeroError
from primero._books import has_purse_lines, pays_lines
from primero._club.session import edited, read_edit
from primero._game.hands import has_own_id, judge_hand
from primero._game.referee import Transfer
from primero._game.syntax import normalised
from primero._notation import check_writable, hand_texts, inserted, read_string
from primero._pages import Data, Markup, among, hand_title, items, joined, table, tag, with_suits
from primero._reports.audits import headline, would_owe
from primero._reports.changes import change_lines
from primero._reports.text import plain
from primero._store import (
    Change,
    Store,
    Stream,
    amend_hand,
    change_between,
    changed_lines,
    compare_hands,
    live_stream,
    lost_payments,
    next_misfit,
    set_aside,
    struck_payments,
    void_hand,
)
from primero_cli._web.screens.advice import without_commands
from primero_events._stream import Opened

_REASON = "serve"
_CODE = re.compile(r"^(?:error|note) [a-z-]+: ")
_REVERT = re.compile(r"revert ([0-9]{1,9})")


class Correction(Struct, frozen=True):
    """A request to change a hand as of this `revision`, or with `preview` to be shown the change.

    The change is `settle`, `void`, `restore`, `revert N`, or what may follow `amend 3`.
    """

    ref: Annotated[int, Meta(ge=0, lt=10**18)]
    revision: int
    change: Annotated[str, Meta(max_length=10_000)]
    preview: bool = False


def _all_debts(stream: Stream) -> Sequence[Transfer]:
    return judge_hand(stream.hand).audit.transfers or ()


def correct(
    request: Correction, store: Store, debts: Callable[[Stream], Sequence[Transfer]] = _all_debts
) -> Data:
    """Answers with what is `said`, and the corrections that are on `offer` afterwards."""
    if request.change == "restore":
        return _restore(request, store)
    stream = live_stream(store, request.ref)
    if stream.revision != request.revision:
        raise PrimeroError(
            "This hand has changed since it was shown, so nothing was written. Open it again."
        )
    old = stream.hand
    if request.change == "void":
        return _void(stream, store, request.preview)
    if request.change == "settle":
        new = inserted(old, pays_lines(debts(stream)), None)
    elif version := _REVERT.fullmatch(request.change):
        new = stream.version(int(version[1]))
    else:
        new = edited(old, read_edit(normalised(request.change)))
    if new == old:
        paid = "Payments in the club's accounts cover these debts already."
        return {
            "said": paid if request.change == "settle" else "That is what the hand has already."
        }
    if request.preview:
        check_writable(new)
        warnings = (*lost_payments(old, new), *set_aside(old, new))
        return _told(replace(change_between(old, new), warnings=warnings), new)
    change = amend_hand(store, stream, new, _REASON)
    assert change
    return _told(change, new) | {
        "offers": _offers(store, stream.key, "Undo", f"revert {len(stream.versions)}", change)
    }


def _told(change: Change, hand: Hand) -> Data:
    lines = [
        without_commands(_CODE.sub("", plain(line).strip()))
        for line in change_lines(change, hand.header.currency)
    ]
    with among(hand.header.players):
        return {"said": "\n".join(lines), "html": str(lines_view(lines))}


def lines_view(lines: Iterable[str]) -> Markup:
    looks = {"- ": "li.struck", "+ ": "li.added"}
    return tag("ul.changes", (tag(looks.get(one[:2], "li"), with_suits(one)) for one in lines))


def _offers(store: Store, key: int, label: str, way_back: str, change: Change | None) -> list[Data]:
    with store.reading() as records:
        (now,) = records.load([key])
        same = change and change.before.carried_out == change.after.carried_out
        misfit = None if same else next_misfit(records, now)
    offers: list[Data] = [
        {"label": label, "ref": key, "revision": now.revision, "change": way_back}
    ]
    if misfit:
        later, left = misfit
        offers.append({
            "label": f"Correct {hand_title(later.hand.header).lower()} too: it began with {left}…",
            "ref": later.key, "revision": later.revision, "change": f"carried {left}",
            "preview": True,
        })  # fmt: skip
    return offers


def _void(stream: Stream, store: Store, preview: bool) -> Data:
    hand, audit = stream.hand, judge_hand(stream.hand).audit
    results = [(one.name, (one.net or 0) + (one.owed or 0)) for one in audit.players]
    lines = [
        f"'{hand.id}' {'will be' if preview else 'is'} struck out.",
        *(f"{name}'s result changes by {-result:+}." for name, result in results if result),
        *(["Its buy-ins and counts still count."] if has_purse_lines(hand) else []),
        *(f"Take care: {warning}" for warning in struck_payments(hand)),
    ]
    answer: Data = {"said": "\n".join(lines), "html": str(lines_view(lines))}
    if preview:
        return answer
    void_hand(store, stream, _REASON)
    return answer | {"offers": _offers(store, stream.key, "Undo", "restore", None), "gone": True}


def _restore(request: Correction, store: Store) -> Data:
    """Logs a voided hand again, since a void itself is for good."""
    with store.writing() as records:
        found = [one.hand for one in records.load([request.ref]) if one.voided]
        if not found or records.holders_of(found[0].id):
            raise PrimeroError("That hand is in the log already, or another has its number.")
        (hand,) = found
        opened = Opened(hand.header, None if has_own_id(hand.header) else hand.id)
        key = records.append(None, (opened, *hand.steps)).key
    return {"said": f"'{hand.id}' is back.", "ref": key}


def versions_data(stream: Stream) -> list[Data]:
    """Lists a hand's versions, each with when it was made and what it changed."""
    found: list[Data] = []
    for before, version in zip((None, *stream.versions), stream.versions, strict=False):
        correction = version.correction
        reason = correction.reason if correction and correction.reason != _REASON else None
        lines = changed_lines(before.hand, version.hand) if before else []
        found.append({
            "time": version.time, "html": str(lines_view(lines)),
            "what": ": ".join(filter(None, ["Corrected" if correction else "Recorded", reason])),
        })  # fmt: skip
    return found


def compared(ref: int, text: str, store: Store) -> Data:
    """Sets a pasted account beside a logged hand. The account may leave out the headers."""
    ours, warnings = live_stream(store, ref).hand, list[str]()
    has_headers = re.search(r"(?im)^\W*players\W*:", text)
    head = (
        "" if has_headers else "".join(hand_texts([Hand(replace(ours.header, dealer=ours.dealer))]))
    )
    try:
        hands = list(read_string(head + text, "line", warnings.append))
    except NotationError as error:
        first = error.problems[0]
        raise PrimeroError(f"Line {first.line - head.count(chr(10))}: {first.message}") from None
    if hands[1:]:
        raise PrimeroError("That is more than one hand. Paste only the account of this one.")
    comparison, currency = compare_hands(ours, hands[0]), ours.header.currency
    rows = [
        [with_suits(line or "no such line") for line in (one.first, one.second)]
        for one in comparison.differences
    ]
    verdicts = [
        f"{whose}: {plain(headline(audit, currency)[1:])}."
        + (f" Then {would_owe(audit.transfers, currency)}." if audit.transfers else "")
        for whose, audit in zip(("The log", "The other"), comparison.audits, strict=True)
    ]
    matters = "The money is the same by both." if comparison.same_money else "The money differs."
    view = joined(
        table("rows", ("The log", "The other"), rows) if rows else tag("p", "No line disagrees."),
        items("changes", verdicts),
        tag("p.result", matters),
        (tag("p.note", warning.partition(": ")[2]) for warning in warnings),
    )
    return {"html": str(view)}
