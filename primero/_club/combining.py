"""Makes one hand of two versions, so that a correction loses nothing that it does not touch."""

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import asdict, replace

from primero._game.hands import Hand
from primero._game.verbs import RULINGS
from primero._mends import Totals, with_totals
from primero._notation import check_writable, step_text
from primero._store import Stream, after_renamings, renamings_in
from primero_events import (
    Collect,
    Header,
    Note,
    Objection,
    Pay,
    PrimeroError,
    Settlement,
    Step,
    Total,
)
from primero_events._stream import Renamed

BY_IMPORT = "import --amend"  # The reason for a correction that came from a file.
_AFTERTHOUGHTS = (Note, Objection, Pay, Settlement, *RULINGS)


class _Splice(NamedTuple):
    start: int
    end: int
    steps: tuple[Step, ...]


def _splices(old: Hand, new: Hand) -> Iterator[_Splice]:
    matcher = SequenceMatcher(None, old.steps, new.steps, autojunk=False)
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        steps = new.steps[new_start:new_end]
        if tag == "replace" and len(steps) == end - start:  # Each line is then its own change.
            yield from (_Splice(at, at + 1, (step,)) for at, step in enumerate(steps, start))
        elif tag != "equal":
            yield _Splice(start, end, steps)


def with_both(parted: Hand, ours: Hand, theirs: Hand) -> Hand | None:
    """Makes the changes of both sides, if they touch different lines and give a sound hand."""
    base, mine, other = (asdict(one.header) for one in (parted, ours, theirs))
    if any(base[name] != mine[name] != other[name] != base[name] for name in base):
        return None
    header = Header(**{name: (other if mine[name] == base[name] else mine)[name] for name in base})
    bare = without_notes(parted)
    splices = sorted(
        {splice for one in (ours, theirs) for splice in _splices(bare, without_notes(one))},
        key=lambda one: (one.start, one.end, [*map(step_text, one.steps)]),
    )
    if any(one.end > later.start or one[:2] == later[:2] for one, later in pairwise(splices)):
        return None
    here, there = (Counter(one.steps) - Counter(parted.steps) for one in (ours, theirs))
    added = Counter(step for splice in splices for step in splice.steps)
    if any(added[step] > (here | there)[step] for step in here & there):
        return None  # Both added one line, in different places.
    steps = list(bare.steps)
    for start, end, new in reversed(splices):
        steps[start:end] = new
    hand = with_both_sides_notes(Hand(header, tuple(steps), parted.key), parted, ours, theirs)
    try:
        check_writable(hand)
    except PrimeroError:
        return None
    return hand


def without_notes(hand: Hand) -> Hand:
    return replace(hand, steps=tuple(step for step in hand.steps if type(step) is not Note))


def with_both_sides_notes(hand: Hand, parted: Hand, ours: Hand, theirs: Hand) -> Hand:
    """Gives a hand the notes that either side added, less those that either dropped."""
    base, mine, other = (notes_of(one) for one in (parted, ours, theirs))
    wanted = ((mine | other) - base) + (base & mine & other)
    steps = list(without_notes(hand).steps)
    placed = sorted(
        (note for one in (ours, theirs) for note in _placed_notes(one, len(steps))),
        key=lambda note: (note[0], note[1], note[2].text),
    )
    added = 0
    for place, _, note in placed:
        if wanted[note] > 0:
            wanted[note] -= 1
            steps.insert(place + added, note)
            added += 1
    return replace(hand, steps=tuple(steps))


def notes_of(hand: Hand) -> Counter[Note]:
    return Counter(step for step in hand.steps if isinstance(step, Note))


def _placed_notes(hand: Hand, last: int) -> Iterator[tuple[int, int, Note]]:
    """Gives each note after the number of other steps before it. One at the end stays there."""
    others, length = 0, len(without_notes(hand).steps)
    for number, step in enumerate(hand.steps):
        if isinstance(step, Note):
            yield (last if others == length else min(others, last)), number, step
        else:
            others += 1


def with_what_the_log_added(logged: Stream, typed_up: Hand) -> Hand:
    """Gives a file's hand the names, notes, rulings and payments that it was given in the log."""
    hand, held = after_renamings(typed_up, renamings_in(logged.versions)), logged.hand
    missing = (_added_in_the_log(logged) & Counter(held.steps)) - Counter(hand.steps)
    restated = {_subject(step) for step in Counter(hand.steps) - Counter(held.steps)}
    hand = _with_the_logs_totals(hand, logged)
    # An objection that is new in the file comes after any ruling, which has not answered it.
    objections = [one for one in hand.steps if type(one) is Objection and one not in held.steps]
    steps, has_begun = [step for step in hand.steps if step not in objections], False
    for place, step in enumerate(held.steps):
        named = {getattr(step, "player", None), getattr(step, "payee", None)}
        is_seated = named <= {None, *hand.header.players}
        if (
            missing[step] > 0
            and is_seated
            and (type(step) is Note or _subject(step) not in restated)
        ):
            missing[step] -= 1
            has_begun = has_begun or type(step) is not Note or _is_last(held.steps[place:])
            steps.insert(len(steps) if has_begun else place, step)
    if len(steps) + len(objections) == len(hand.steps):
        return hand
    return replace(hand, steps=(*steps, *objections), lines=None)


def _with_the_logs_totals(hand: Hand, logged: Stream) -> Hand:
    held, first = logged.hand, logged.original
    given = {step.player: (step.amount, step.all_in) for step in held.steps if type(step) is Total}
    is_in_the_file = Total in map(type, (*hand.steps, *first.steps))
    if is_in_the_file or given.keys() != set(hand.header.players):
        return hand
    payout, as_first, as_held = (
        [step for step in one.steps if isinstance(step, Collect)] for one in (hand, first, held)
    )
    winners = ", ".join(step.player for step in as_held) if payout == as_first != as_held else None
    return with_totals(
        hand, Totals(tuple(map(given.__getitem__, hand.header.players)), winners or None)
    )


def _is_last(steps: Sequence[Step]) -> bool:
    return all(isinstance(step, _AFTERTHOUGHTS) for step in steps)


def _subject(step: Step) -> tuple[object, ...]:
    """Gives what a line is about. A file's own line about the same takes its place."""
    if isinstance(step, RULINGS):
        return (RULINGS,)
    return type(step), getattr(step, "player", None), getattr(step, "payee", None)


def _added_in_the_log(logged: Stream) -> Counter[Step]:
    added, before = Counter[Step](), Counter[Step]()
    for number, version in enumerate(logged.versions):
        correction, now = version.correction, Counter(version.hand.steps)
        if isinstance(correction, Renamed):
            so_far = replace(logged.versions[number - 1].hand, steps=tuple(added.elements()))
            added = Counter(after_renamings(so_far, [correction]).steps)
        elif correction.reason != BY_IMPORT if correction else number or logged.line_by_line:
            added.update(s for s in (now - before).elements() if isinstance(s, _AFTERTHOUGHTS))
        before = now
    return added
