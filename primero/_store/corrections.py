"""Checks a correction of one hand, and logs it as a new event."""

from itertools import dropwhile

from msgspec import Struct
from msgspec.structs import replace

from primero._game.hands import Hand, carried_out, evening_key_of, has_own_id, kind_of
from primero._notation import cautions, check_writable
from primero._store.changes import Change, change_between, lost_payments, set_aside, struck_payments
from primero._store.evenings import FollowedEvening
from primero._store.store import Records, Store
from primero._store.streams import Stream, amendment, corrected
from primero_events import ConflictError, PrimeroError
from primero_events._stream import Voided


class Voiding(Struct, frozen=True):
    hand: Hand
    warnings: tuple[str, ...]


def changed_meanwhile(hand: Hand) -> ConflictError:
    return ConflictError(
        f"Conflict: someone else has changed '{hand.id}' in the meantime, so nothing was "
        "written. Make the correction again. `primero history` shows what changed."
    )


def _check_unchanged(records: Records, seen: Stream) -> None:
    if [now.revision for now in records.load([seen.key])] != [seen.revision]:
        raise changed_meanwhile(seen.hand)


def amend_hand(store: Store, seen: Stream, new: Hand, reason: str | None) -> Change | None:
    """Replaces the hand, unless someone has changed it since `seen`. None if it is the same."""
    if new == seen.hand:
        return None
    with store.writing() as records:
        _check_unchanged(records, seen)
        return append_amendment(records, seen, new, reason)


def append_amendment(records: Records, old: Stream, new: Hand, reason: str | None) -> Change:
    check_writable(new)
    correction = amendment(old.hand, new, reason)
    new = corrected(old.hand, correction)
    if not has_own_id(new.header) and new.key is None:
        raise PrimeroError("The hand must keep a Game:, a Date: or a Hand:, by which it is found.")
    if set(records.holders_of(new.id)) - {old.key}:
        raise ConflictError(f"Conflict: another hand in the log has the id '{new.id}'.")
    records.append(old.key, [correction])
    change = change_between(old.hand, new)
    same_carry = change.before.carried_out == change.after.carried_out
    misfit = () if same_carry else _later_misfit(records, old)
    inserted = range(correction.keep + 1, correction.keep + len(correction.insert) + 1)
    doubts = (
        text
        for number, text in cautions(new, inserted)
        if new.steps[number - 1] not in old.hand.steps
    )
    return replace(
        change,
        warnings=(*doubts, *lost_payments(old.hand, new), *set_aside(old.hand, new), *misfit),
    )


def void_hand(store: Store, seen: Stream, reason: str | None) -> Voiding:
    hand = seen.hand
    with store.writing() as records:
        _check_unchanged(records, seen)
        records.append(seen.key, [Voided(reason)])
        misfit = _later_misfit(records, seen) if hand.header.carried or carried_out(hand) else ()
    return Voiding(hand, (*struck_payments(hand), *misfit))


def _later_misfit(records: Records, changed: Stream) -> tuple[str, ...]:
    if not (found := next_misfit(records, changed)):
        return ()
    hand, left = found[0].hand, found[1]
    return (
        f"'{hand.id}' began with {hand.header.carried} on the table, but now {left} is "
        f'left for it. If that is wrong too: primero amend "{hand.id}" --carried {left}',
    )


def next_misfit(records: Records, changed: Stream) -> tuple[Stream, int] | None:
    """Finds the next hand, if it began with other coins than are now left for it."""
    header = changed.hand.header
    evening = FollowedEvening(evening_key_of(header)).catch_up(records)
    later = list(dropwhile(lambda one: one.key != changed.key, evening.streams))[1:]
    for stream in later:
        hand = stream.hand
        if (
            not stream.voided
            and hand.header.currency == header.currency
            and kind_of(hand) == "hand"
        ):
            before = evening.tally_before(stream.key, header.currency).last
            left = before.carried_out if before else 0
            return None if left is None or left == hand.header.carried else (stream, left)
    return None
