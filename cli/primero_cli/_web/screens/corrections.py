"""Shows what a correction would change, makes it, and offers what may follow it."""

import datetime
import re
from collections.abc import Iterable, Sequence
from typing import Annotated, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from primero import Hand, NotationError, PrimeroError
from primero._books import Payment, would_owe
from primero._club import (
    Amend,
    Change,
    Restore,
    Settle,
    Settled,
    Void,
    Voiding,
    changed_lines,
    live_stream,
    next_misfit,
    read_edit,
)
from primero._game.rules import rules_in_words
from primero._game.syntax import normalised
from primero._notation import hand_texts, read_string
from primero._pages import Markup, among, hand_title, items, joined, quoted, table, tag, with_suits
from primero._reports.audits import headline, payment
from primero._reports.changes import change_lines, how_it_was_settled, leaves_each, voiding_lines
from primero._reports.reckoning import question_in_words
from primero._reports.text import Line, plain
from primero._store import Store, Stream
from primero._study import compare_hands
from primero_cli._web.desk import ON_A_PHONE, Desk, Offer, Ref, Told, View
from primero_events._errors import without_hint

Warned = TypeVar("Warned", bound=Change | Voiding)
_CODE = re.compile(r"^(?:(?:error|note) [a-z-]+|Id): ")
_REVERT = re.compile(r"revert ([0-9]{1,9})")


class Correction(Struct, frozen=True):
    """A request to change a hand as of this `revision`, or with `preview` to be shown the change.

    The change is `settle`, `void`, `restore`, `revert N`, or what may follow `amend 3`.
    """

    ref: Ref
    revision: int
    change: Annotated[str, Meta(max_length=10_000)]
    preview: bool = False


class VersionData(Struct):
    time: datetime.datetime
    html: str
    what: str


class HandToCompare(Struct):
    ref: Ref = 0


def correct(desk: Desk, asked: Correction) -> Told:
    club = desk.club
    carry_out = club.plan if asked.preview else club.do
    if asked.change == "restore":
        restored = carry_out(Restore(asked.ref))
        return Told(f"{hand_title(restored.hand.header)} is back.", ref=restored.key)
    stream = live_stream(club.store, asked.ref)
    if stream.revision != asked.revision:
        raise PrimeroError(
            "This hand has changed since it was shown, so nothing was written. Open it again."
        )
    if asked.change == "settle":
        done = carry_out(Settle([stream.key], reason=desk.reason))
        return settled(desk, stream, done, asked.preview)
    change = None
    if asked.change == "void":
        told, way_back = _voiding(carry_out(Void(stream, desk.reason)), asked.preview), "restore"
    else:
        version = _REVERT.fullmatch(asked.change)
        new = stream.version(int(version[1])) if version else read_edit(normalised(asked.change))
        change = carry_out(Amend(stream, [new], desk.reason))
        if change is None:
            return Told("That is what the hand has already.")
        told, way_back = told_of(change, stream.hand), f"revert {len(stream.versions)}"
    if change and change.payments:
        told.payments = [made.id for made in change.payments]
    elif not asked.preview:
        told.offers = _offers(club.store, stream.key, way_back, change)
    return told


def settled(desk: Desk, before: Stream, done: Settled, preview: bool = False) -> Told:
    """Says how one hand's debts were closed, and gives the way back."""
    if not done.settled:
        if done.questions and not done.covered:
            return Told(quoted(question_in_words(done.questions[0])))
        return Told("Payments in the club's accounts cover these debts already.")
    lines = [f"Paid: {payment(line, line.currency)}" for line in done.payments]
    lines += how_it_was_settled(done)
    told = told_from(lines, done.logged)
    if done.corrected and not preview:
        now = live_stream(desk.club.store, before.key)
        told.offers = [Offer("Undo", now.key, now.revision, f"revert {len(before.versions)}")]
    return told


def without_hints(report: Warned) -> Warned:
    return replace(report, warnings=tuple(map(without_hint, report.warnings)))


def told_of(change: Change, hand: Hand) -> Told:
    return told_in(change_lines(without_hints(change), hand.header.currency, in_detail=False), hand)


def told_in(report: Iterable[Line], hand: Hand) -> Told:
    """Gives a report's lines as a screen shows them, with no codes."""
    lines = in_sentences(report)
    with among(hand.header.players):
        return told_from(lines)


def told_from(lines: Sequence[str], logged: Iterable[Payment] = ()) -> Told:
    """Gives these lines as text and as markup, with the payments that can be taken back."""
    return Told("\n".join(lines), lines_view(lines), payments=[made.id for made in logged])


def in_sentences(report: Iterable[Line]) -> list[str]:
    return [_in_words(plain(line).strip()) for line in report]


def _in_words(line: str) -> str:
    if line.startswith(("- Rules: ", "+ Rules: ")):
        start, _, rules = line.partition(": ")
        return f"{start}: {rules_in_words(rules, in_full=True)}"
    is_quoted = line.startswith(("- ", "+ "))  # It may be someone's own words.
    return line if is_quoted else quoted(_CODE.sub("", line))


def lines_view(lines: Iterable[str]) -> Markup:
    looks = {"- ": "li.struck", "+ ": "li.added"}
    return tag("ul.changes", (tag(looks.get(one[:2], "li"), with_suits(one)) for one in lines))


def _offers(store: Store, key: int, way_back: str, change: Change | None) -> list[Offer]:
    with store.reading() as records:
        (now,) = records.load([key])
        same = change and change.before.carried_out == change.after.carried_out
        misfit = None if same else next_misfit(records, now)
    offers = [Offer("Undo", key, now.revision, way_back)]
    if misfit:
        later, left = misfit
        label = f"Correct {hand_title(later.hand.header).lower()} too: it began with {left}…"
        offers.append(Offer(label, later.key, later.revision, f"carried {left}", preview=True))
    return offers


def _voiding(voiding: Voiding, preview: bool) -> Told:
    told = told_in(voiding_lines(without_hints(voiding), is_done=not preview), voiding.hand)
    return replace(told, gone=not preview)


def is_a_reason(logged: str | None) -> bool:
    """Says whether a change's reason is someone's own words, and not just where it was made."""
    # Logs of release 1.2 have "serve" for a change that was made in the app.
    return logged not in (None, Desk.reason, ON_A_PHONE, "serve", "record", "import")


def versions_data(stream: Stream) -> list[VersionData]:
    """Lists a hand's versions, each with when it was made and what it changed."""
    found = []
    for before, version in zip((None, *stream.versions), stream.versions, strict=False):
        correction = version.correction
        reason = correction.reason if correction and is_a_reason(correction.reason) else None
        lines = in_sentences(changed_lines(before.hand, version.hand)) if before else []
        what = ": ".join(filter(None, ["Corrected" if correction else "Recorded", reason]))
        found.append(VersionData(version.time, lines_view(lines), what))
    return found


def compared(desk: Desk, wanted: HandToCompare, data: bytes) -> View:
    """Sets a pasted account beside a logged hand. The account may leave out the headers."""
    ours, warnings = live_stream(desk.club.store, wanted.ref).hand, list[str]()
    text = data.decode(errors="replace")
    has_headers = re.search(r"(?im)^\W*players\W*:", text)
    our_headers = hand_texts([Hand(replace(ours.header, dealer=ours.dealer))])
    head = "" if has_headers else "".join(our_headers)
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
        + (f" {leaves_each(audit)}" if audit.money_is_known else "")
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
    return View(view)
