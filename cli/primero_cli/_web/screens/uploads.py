"""Takes in what is pasted or uploaded: typed-up hands, or a backup."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from io import BufferedReader, BytesIO
from itertools import starmap
from typing import Literal, TypeAlias, get_args

from msgspec import Struct, field
from msgspec.structs import replace

from primero._club import (
    ClashError,
    Fork,
    Import,
    Intake,
    MergeChoices,
    MergeReport,
    OnClash,
    Side,
    UnresolvedError,
    backup_in,
    change_between,
    clashes_in_words,
    fork_in_words,
    lost_payments,
    share_a_player,
)
from primero._game.english import counted, listed
from primero._game.hands import Hand, evening_key_of, judge_hand, kind_of
from primero._game.syntax import NotationError, Problem, title
from primero._notation import is_a_backup, is_duckdb, parts_of, read_string
from primero._pages import Markup, evening_title, hand_title, joined, tag
from primero._reports.audits import headline
from primero._reports.changes import intake_lines
from primero._reports.text import plain
from primero_cli._web.desk import Desk, Nothing
from primero_cli._web.screens.corrections import in_sentences, is_a_reason, lines_view, told_of
from primero_events import PrimeroError
from primero_events._errors import without_hint

_HANDS_TO_NAME = 20
# To add them; or, where a logged hand has the id, to add them after it or to correct it.
Purpose: TypeAlias = Literal["add", "more", "correction"]
_ON_CLASH: dict[Purpose, OnClash] = {"add": "refuse", "more": "number on", "correction": "amend"}


class Importing(Struct):
    purpose: Purpose = field(default="add", name="as")


class Merging(Struct):
    """A request to merge. `ours`, `theirs` and `both` have the keys of the forks so decided."""

    preview: bool = False
    table: str | None = None
    ours: list[str] = []
    theirs: list[str] = []
    both: list[str] = []


class ForkData(Struct):
    key: str
    html: str
    can_keep_both: bool


class Taken(Struct, omit_defaults=True):
    """What came of an upload. Its `text` comes back, so that `problems` can be mended in place.

    Typed-up hands may `clash` with logged ones, and a `backup` may have `forks` and `clashes`.
    """

    said: list[str]
    warnings: list[str]
    text: str
    problems: list[Problem]
    clash: str | None = None
    backup: bool = False
    forks: list[ForkData] | None = None
    clashes: str = ""
    needs_a_table: bool = False


def check(desk: Desk, _: Nothing, data: bytes) -> Taken:
    if is_a_log(data):
        return merge(desk, Merging(preview=True), data)
    taken, hands = _read(data)
    if not taken.problems:
        taken.said = [f"{counted(len(hands), 'hand')} can be read.", *_headlines(hands)]
    return taken


def import_hands(desk: Desk, asked: Importing, data: bytes) -> Taken:
    if is_a_log(data):
        return merge(desk, Merging(), data)
    taken, hands = _read(data)
    if taken.problems:
        return replace(taken, said=["Nothing was imported."])
    try:
        intake = (
            desk.club.do(Import([hands], _ON_CLASH[asked.purpose], "import")) if hands else Intake()
        )
    except ClashError:
        if asked.purpose != "add":
            raise
        corrected = desk.club.plan(Import([hands], "force")).corrected
        return replace(
            taken, said=["Nothing was imported yet."], clash=joined(starmap(_clash_view, corrected))
        )
    corrections = f"corrected {intake.amended:,}, " if intake.amended else ""
    counts = (
        f"Imported {counted(intake.imported, 'hand')}, {corrections}and skipped "
        f"{intake.skipped:,} that the log had."
    )
    warnings = [*taken.warnings, *in_sentences(map(without_hint, intake.warnings))]
    return replace(taken, said=[counts, *_headlines(intake.first_hands)], warnings=warnings)


def is_a_log(data: bytes) -> bool:
    return is_a_backup(data) or is_duckdb(data)


def _read(data: bytes) -> tuple[Taken, list[Hand]]:
    warnings: list[str] = []
    parts = parts_of(BytesIO(data), warnings.append)
    taken = Taken([], warnings, "\n".join(line for part in parts for line in part.lines), [])
    try:
        hands = read_string(
            taken.text, "line", lambda one: warnings.append(one.replace(":", " ", 1))
        )
        return taken, list(hands)
    except NotationError as error:
        return replace(taken, problems=list(error.problems)), []


def _headlines(hands: Sequence[Hand]) -> list[str]:
    named = [hand for hand in hands[:_HANDS_TO_NAME] if kind_of(hand) != "payments"]
    headlines = (headline(judge_hand(hand).audit, hand.header.currency) for hand in named)
    return [
        f"{_title(hand)}: {plain(line[1:])}" for hand, line in zip(named, headlines, strict=True)
    ]


def _title(hand: Hand) -> str:
    evening = evening_key_of(hand.header)
    return ", ".join([evening_title(evening)] * any(evening) + [hand_title(hand.header)])


def _clash_view(held: Hand, hand: Hand) -> Markup:
    heading = f"There is a {_title(hand)} already."
    if not share_a_player(held, hand):
        return tag("p.question", f"{heading} It has other players, so this cannot correct it.")
    change = replace(change_between(held, hand), warnings=tuple(lost_payments(held, hand)))
    question = tag("p.question", f"{heading} As a correction, this would change:")
    return joined(question, told_of(change, hand).html)


def _fork_data(fork: Fork) -> ForkData:
    told = replace(
        fork,
        our_reasons=[reason for reason in fork.our_reasons if is_a_reason(reason)],
        their_reasons=[reason for reason in fork.their_reasons if is_a_reason(reason)],
    )
    return ForkData(fork.key, lines_view(in_sentences(fork_in_words(told))), bool(fork.both))


def _size(desk: Desk) -> int:
    with desk.club.store.reading() as records:
        return records.head()[0]


def merge(desk: Desk, asked: Merging, data: bytes) -> Taken:
    """Takes in a backup or a log. If that needs choices, it asks for them and writes nothing."""
    if not is_a_log(data):
        raise PrimeroError(
            "This is no backup of a log. Typed-up hands go under Hands, Add typed-up hands."
        )
    other = backup_in(BufferedReader(BytesIO(data)), "The backup") or desk.log_in(data)
    answers = {key: side for side in get_args(Side) for key in getattr(asked, side)}
    request = Import([other], choices=MergeChoices(table=title(asked.table), answers=answers))
    taken, size = Taken([], [], "", [], backup=True), _size(desk)
    try:
        intake = desk.club.plan(request) if asked.preview else desk.club.do(request)
    except UnresolvedError as error:
        return replace(
            taken,
            said=["Nothing was written yet. Some hands need your choice."],
            forks=list(map(_fork_data, error.forks)),
            clashes=lines_view(in_sentences(clashes_in_words(error.clashes))),
            needs_a_table=bool(error.clashes),
        )
    if not asked.preview:
        desk.has_merged(other, data, size)
    said = in_sentences(
        [
            *_merged_in_words(intake.merged, asked.preview),
            *intake_lines(intake, not asked.preview, in_detail=False),
        ]
    )
    return replace(taken, said=said, warnings=in_sentences(map(without_hint, intake.warnings)))


def _merged_in_words(merged: MergeReport, is_a_preview: bool) -> Iterator[str]:
    hands = [name for name in merged.added if name not in merged.payments]
    counts = {
        "new hand": len(hands),
        "new payment": len(merged.added) - len(hands),
        "changed hand": len(merged.changed),
        "voided hand": len(merged.voided) - merged.came_voided,
    }
    news = listed(counted(count, what) for what, count in counts.items() if count)
    yield f"This backup {'has' if is_a_preview else 'brought'} {news or 'nothing new'}."
    evenings = Counter(name.rpartition("/")[0] for name in hands)
    for evening, count in list(evenings.items())[-_HANDS_TO_NAME:]:
        with_its_table = re.sub(r"(?<=\d{4}-\d\d-\d\d)/", ", table ", evening)
        yield f"{with_its_table or 'With no date'}: {counted(count, 'hand')}."
    yield from (f"{name} is changed." for name in merged.changed[:_HANDS_TO_NAME])
