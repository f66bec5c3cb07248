"""Checks hands that are pasted or uploaded, and adds them to a log."""

from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Literal, TypeAlias

from msgspec.structs import replace

from primero import Hand, NotationError, PrimeroError
from primero._game.english import counted
from primero._game.hands import EveningKey, evening_key_of, fingerprint, has_own_id, judge_hand
from primero._notation import number_of, parts_of, read_string
from primero._pages import Data, joined, tag
from primero._reports.audits import headline
from primero._reports.changes import change_lines
from primero._reports.text import plain
from primero._store import (
    FollowedEvening,
    Store,
    append_amendment,
    change_between,
    evening_in,
    lost_payments,
)
from primero_cli._web.screens.advice import each_without_commands, without_commands
from primero_cli._web.screens.corrections import lines_view
from primero_events._stream import Opened

# Only to check them; to add them; or, where a logged hand has the id, to add them after it or to
# correct it.
Purpose: TypeAlias = Literal["check", "add", "more", "correction"]
# Adds hands, perhaps as corrections. Gives how many were added and corrected, and any warnings.
Adding: TypeAlias = Callable[[Sequence[Hand], bool], tuple[int, int, list[str]]]
_HANDS_TO_NAME = 20


def read_upload(data: bytes, purpose: Purpose, store: Store, add: Adding) -> Data:
    """Gives the text back with its errors, so that they can be put right in place."""
    warnings: list[str] = []
    parts = parts_of(BytesIO(data), warnings.append)
    text = "\n".join(line for part in parts for line in part.lines)
    report: Data = {"text": text, "warnings": warnings, "problems": [], "said": []}
    try:
        hands = list(
            read_string(text, "line", lambda one: warnings.append(one.replace(":", " ", 1)))
        )
    except NotationError as error:
        said = ["Nothing was imported."] if purpose != "check" else []
        return report | {"problems": error.problems, "said": said}
    evenings = {key: evening_in(store, key) for key in {evening_key_of(h.header) for h in hands}}
    clashes = [(held, hand) for hand in hands if (held := _clash(hand, evenings))]
    if clashes and purpose == "add":
        return report | {"said": ["Nothing was imported yet."], "clash": _clash_view(clashes)}
    if purpose == "more":
        hands = _numbered_on(hands, evenings)
    said = [plain(headline(judge_hand(h).audit, h.header.currency)) for h in hands[:_HANDS_TO_NAME]]
    if purpose == "check":
        return report | {"said": [f"{counted(len(hands), 'hand')} can be read.", *said]}
    added, corrected, more = add(hands, purpose == "correction") if hands else (0, 0, [])
    warnings += each_without_commands(more)
    counts = f"Imported {counted(added, 'hand')}, {f'corrected {corrected:,}, ' * bool(corrected)}"
    skipped = f"and skipped {len(hands) - added - corrected:,} that the log had."
    return report | {"said": [counts + skipped, *said]}


def _is_known(hand: Hand, evening: FollowedEvening) -> bool:
    own = (one for one in evening.streams if one.hand.id == hand.id or one.versions[1:])
    return fingerprint(hand) in {fingerprint(v.hand) for one in own for v in one.versions}


def _clash(hand: Hand, evenings: dict[EveningKey, FollowedEvening]) -> Hand | None:
    """Finds a logged hand that has this one's id, and has never had its content."""
    evening = evenings[evening_key_of(hand.header)]
    held = next((one.hand for one in evening.live() if one.hand.id == hand.id), None)
    return held if held and not _is_known(hand, evening) else None


def _clash_view(clashes: Sequence[tuple[Hand, Hand]]) -> str:
    parts = []
    for held, hand in clashes[:_HANDS_TO_NAME]:
        change = replace(change_between(held, hand), warnings=tuple(lost_payments(held, hand)))
        lines = (plain(line).strip() for line in change_lines(change, hand.header.currency))
        heading = f"The log has another '{hand.id}'. As a correction, this would change:"
        parts += [tag("p.question", heading), lines_view(map(without_commands, lines))]
    return str(joined(parts))


def _numbered_on(hands: Sequence[Hand], evenings: dict[EveningKey, FollowedEvening]) -> list[Hand]:
    """Numbers hands after the last of their evening, and leaves out those that it has."""
    numbers = {key: evening.next_number() for key, evening in evenings.items()}
    clashing = {evening_key_of(hand.header) for hand in hands if _clash(hand, evenings)}
    numbered = []
    for hand in hands:
        key = evening_key_of(hand.header)
        if key not in clashing or not (number_of(hand.header.label) or _clash(hand, evenings)):
            numbered.append(hand)
        elif all(one.hand.steps != hand.steps for one in evenings[key].live()):
            numbered.append(replace(hand, header=replace(hand.header, label=str(numbers[key]))))
            numbers[key] += 1
    return numbered


def add_one_by_one(
    store: Store, hands: Sequence[Hand], correcting: bool
) -> tuple[int, int, list[str]]:
    """Adds hands to any store, all or none. The log in DuckDB has a quicker way."""
    added, corrected, warnings = 0, 0, list[str]()
    with store.writing() as records:
        for hand in hands:
            if _is_known(hand, FollowedEvening(evening_key_of(hand.header)).catch_up(records)):
                continue
            held = records.load(records.holders_of(hand.id))
            if held and not correcting:
                raise PrimeroError(f"Two different hands have the id '{hand.id}'.")
            if held:
                warnings += append_amendment(records, held[0], hand, "import").warnings
            else:
                key = None if has_own_id(hand.header) else hand.id
                records.append(None, (Opened(hand.header, key), *hand.steps))
            added, corrected = added + (not held), corrected + bool(held)
    return added, corrected, warnings
