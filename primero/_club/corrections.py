"""The requests that correct logged hands. Each is logged as a new event."""

from collections.abc import Sequence
from itertools import dropwhile

from msgspec import Struct
from msgspec.structs import replace

from primero._books import Purses, payments_in
from primero._club.changes import (
    Change,
    as_paid,
    change_between,
    lost_payments,
    set_aside,
    struck_payments,
)
from primero._club.edits import Edit, edited
from primero._club.finding import find_one
from primero._club.names import Spellings, known_player, near_misses
from primero._club.paying import TakeBack, last_number, paid_after_the_count
from primero._game.hands import (
    Hand,
    carried_out,
    content_key,
    evening_key_of,
    has_own_id,
    judge_hand,
    kind_of,
)
from primero._game.syntax import name_key, normalised, short_text
from primero._mends import Totals
from primero._notation import (
    cautions,
    check_writable,
    clean_name,
    inserted,
    note_step,
    number_of,
    payment_record,
)
from primero._store import (
    FollowedEvening,
    Records,
    Stream,
    after_renamings,
    amendment,
    can_take,
    corrected,
)
from primero_events import ConflictError, Note, Pay, PrimeroError, Settlement
from primero_events._errors import Hinted
from primero_events._stream import PaymentHeader, Renamed, Restored, Voided


class Voiding(Struct, frozen=True):
    hand: Hand
    warnings: tuple[str, ...]


def changed_meanwhile(hand: Hand) -> ConflictError:
    sentence = (
        f"Conflict: someone else has changed '{hand.id}' in the meantime, so nothing was written. "
        "Make the correction again."
    )
    return ConflictError(Hinted(sentence, "`primero history` shows what changed."))


def _check_unchanged(records: Records, seen: Stream) -> None:
    if [now.revision for now in records.load([seen.key])] != [seen.revision]:
        raise changed_meanwhile(seen.hand)


class Amend(Struct, frozen=True):
    """Corrects a hand, unless someone has changed it since it was `seen`.

    Each of the `changes` is an edit, or the whole hand as it should be. They make one correction.
    """

    seen: Stream
    changes: Sequence[Hand | Edit]
    reason: str | None = None

    def carry_out(self, records: Records) -> Change | None:
        """Gives what has changed, or None if the hand was so already."""
        new = self.seen.hand
        for change in self.changes:
            if isinstance(change, Hand):
                new = change
            else:
                new = edited(
                    new, change, self._purses(records) if isinstance(change, Totals) else {}
                )
        if new.header != self.seen.hand.header:
            new = self._numbered_if_newly_dated(records, Spellings.of(records).hand(new))
        if new == self.seen.hand:
            return None
        _check_unchanged(records, self.seen)
        ledger = records.ledger() if judge_hand(self.seen.hand).audit.transfers else None
        if ledger and (made := paid_after_the_count(records, self.seen.hand, new)):
            same = as_paid(change_between(self.seen.hand, self.seen.hand), ledger, records)
            warning = "the purses were counted without that, so it is logged as a payment of money."
            return replace(same, warnings=(warning,), payments=made)
        return _append_amendment(records, self.seen, new, self.reason)

    def _numbered_if_newly_dated(self, records: Records, new: Hand) -> Hand:
        """Puts a hand after the others of its evening, if its number meant nothing till now."""
        was, header = self.seen.hand.header, new.header
        moved = evening_key_of(was) != evening_key_of(header) and not (was.date and was.game)
        if not (moved and number_of(header.label) and records.holders_of(new.id)):
            return new
        number = FollowedEvening(evening_key_of(header)).catch_up(records).next_number()
        return replace(new, header=replace(header, label=str(number)))

    def _purses(self, records: Records) -> Purses:
        header = self.seen.hand.header
        evening = FollowedEvening(evening_key_of(header)).catch_up(records)
        return evening.tally_before(self.seen.key, header.currency).purses


class AddNote(Struct, frozen=True):
    """Adds a note to a hand, `after` a step or else at its end."""

    hand: str
    text: str
    after: int | None = None
    reason: str | None = None

    def carry_out(self, records: Records) -> Change:
        stream = find_one(records, self.hand, to_correct=True)
        noted = inserted(stream.hand, [note_step(self.text)], self.after)
        return _append_amendment(records, stream, noted, self.reason or "note")


class Void(Struct, frozen=True):
    """Strikes a hand out, unless someone has changed it since it was `seen`."""

    seen: Stream
    reason: str | None = None

    def carry_out(self, records: Records) -> Voiding:
        hand = self.seen.hand
        _check_unchanged(records, self.seen)
        records.append(self.seen.key, [Voided(self.reason)])
        carries = hand.header.carried or carried_out(hand)
        misfit = _later_misfit(records, self.seen) if carries else ()
        return Voiding(hand, (*struck_payments(hand), *misfit))


class VoidNamed(Struct, frozen=True):
    """Voids the hand that was `seen` under a name; or takes back a payment that is a line of it."""

    name: str
    seen: Stream
    reason: str | None = None

    def carry_out(self, records: Records) -> Voiding:
        name, hand = normalised(self.name), self.seen.hand
        if name in ("last", hand.id) or "#" not in name:
            return Void(self.seen, self.reason).carry_out(records)
        (made,) = TakeBack([name], self.reason).carry_out(records)
        return Voiding(replace(hand, steps=(Settlement(made.payer, made.payee, made.amount),)), ())


class Restore(Struct, frozen=True):
    """Brings a voided hand back, under the names that its players now have."""

    key: int
    reason: str | None = None

    def carry_out(self, records: Records) -> Stream:
        found = [stream for stream in records.load([self.key]) if stream.voided]
        if not found:
            raise PrimeroError("That hand is not voided.")
        stream, hand, renamings = found[0], found[0].hand, []
        if records.holders_of(hand.id):
            raise PrimeroError(f"Another hand is '{hand.id}' now. Void or renumber that first.")
        for one in records.renamings(since=stream.revision):
            if can_take(hand.header.players, one):
                hand = after_renamings(hand, [one])
                renamings.append(one)
        return records.append(self.key, [Restored(self.reason), *renamings])


class Renaming(Struct, frozen=True):
    """What a change of name did. It `joins` two players if the log had the new name too."""

    old: str
    new: str
    hands: int
    joins: bool


class Rename(Struct, frozen=True):
    """Gives all of a player's hands to another name."""

    old: str
    new: str
    reason: str | None = None

    def carry_out(self, records: Records) -> Renaming:
        old, new = known_player(records, short_text(normalised(self.old))), clean_name(self.new)
        if name_key(new) != name_key(old):
            new = Spellings.of(records).name("player", new)
        if old == new:
            raise PrimeroError(f"'{old}' has that name already.")
        _drop_bystanders(records, old, new)
        hands = [hand for hand in records.listed_with(old) if hand.counts]
        for hand in hands:
            if any(name != old and name_key(name) == name_key(new) for name in hand.players):
                how = "are the two sides of" if hand.kind == "payments" else "both sat in"
                raise ConflictError(
                    f"Conflict: {old} and {new} {how} '{hand.id}', so they cannot be one player."
                )
        joins = new in records.names("player")
        with records.appending() as writer:
            for hand in hands:
                writer.append(hand.key, [Renamed(old, new, self.reason)])
        return Renaming(old, new, sum(hand.kind != "payments" for hand in hands), joins)


def _drop_bystanders(records: Records, old: str, new: str) -> None:
    """Remakes each payment of format 3 that seats both names, though one only stands beside it."""
    keys = [
        one.key for one in records.listed_with(old, new) if one.kind == "payments" and one.counts
    ]
    for stream in records.load(keys):
        (made, *others), (line, *notes) = payments_in(stream.hand), stream.hand.steps
        if not others and None in (made.payer, made.payee) and isinstance(line, Settlement):
            ledger, kept = records.ledger(), [note for note in notes if isinstance(note, Note)]
            before = ledger.paid_by(made.payer, made.currency) - made.amount
            details = PaymentHeader(last_number(ledger) + 1, before)
            record = payment_record(
                line, details, content_key(stream.hand), made.currency, made.date, kept
            )
            records.append(stream.key, [amendment(stream.hand, record, "it seated a bystander")])


def _append_amendment(records: Records, old: Stream, new: Hand, reason: str | None) -> Change:
    check_writable(new)
    correction = amendment(old.hand, new, reason)
    new = corrected(old.hand, correction)
    if not has_own_id(new.header) and new.key is None:
        raise PrimeroError("The hand must keep a Game:, a Date: or a Hand:, by which it is found.")
    if set(records.holders_of(new.id)) - {old.key}:
        raise ConflictError(f"Conflict: another hand in the log has the id '{new.id}'.")
    change = change_between(old.hand, new)
    ledger = records.ledger() if change.before.transfers else None
    known = records.names("player") if new.header.players != old.hand.header.players else None
    records.append(old.key, [correction])
    strangers = near_misses(records, "player", known, records.names("player")) if known else ()
    change = as_paid(change, ledger, records)
    paid_again = ledger and ledger.is_paid(old.hand.id) and Pay in map(type, correction.insert)
    twice = (
        ["payments had closed this hand's debts already, so one may now be in twice."]
        if paid_again
        else []
    )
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
        warnings=(
            *strangers,
            *doubts,
            *twice,
            *lost_payments(old.hand, new),
            *set_aside(old.hand, new),
            *misfit,
        ),
    )


def _later_misfit(records: Records, changed: Stream) -> tuple[str, ...]:
    if not (found := next_misfit(records, changed)):
        return ()
    hand, left = found[0].hand, found[1]
    sentence = (
        f"'{hand.id}' began with {hand.header.carried} on the table, but now {left} is left for it."
    )
    return (Hinted(sentence, f'If that is wrong too: primero amend "{hand.id}" --carried {left}'),)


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
