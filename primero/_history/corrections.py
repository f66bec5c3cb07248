"""Puts logged hands right. Every correction is a new event."""

from collections.abc import Sequence
from itertools import dropwhile

from msgspec import Struct
from msgspec.structs import replace

from primero._english import suggestion
from primero._evening import Payment, payments_by_currency
from primero._hands import Hand, carried_out, evening_key_of, has_own_id, judge_hand
from primero._history import derived
from primero._history.changes import Change, change_between, lost_payments, struck_payments
from primero._history.evenings import FollowedEvening
from primero._history.log import Log
from primero._history.names import player_names
from primero._history.selecting import find_all, find_one, live_streams
from primero._history.streams import Stream, amendment, corrected
from primero._mends import Doubt, doubts_about
from primero._notation import check_writable, clean_name, inserted, note_step
from primero._syntax import name_key
from primero_events import ConflictError, Pay, PrimeroError
from primero_events._log.engine import Connection, quoted
from primero_events._log.events_table import Appender
from primero_events._steps import MAX_AMOUNT
from primero_events._stream import Correction, Renamed, Voided


class Settlement(Struct, frozen=True):
    """The hands whose debts are now recorded as paid, and those debts netted."""

    hands: list[str]
    payments: list[Payment]
    left_out: int  # Hands whose winners are not known.
    doubtful: tuple[Doubt, ...]
    unsearched: int


class Voiding(Struct, frozen=True):
    hand: Hand
    warnings: tuple[str, ...]


def _commit(connection: Connection, corrections: Sequence[tuple[int, Correction]]) -> None:
    appender = Appender(connection)
    for stream, correction in corrections:
        appender.append(stream, [correction])
    appender.flush()
    derived.refresh(connection, [stream for stream, _ in corrections])


def amend_hand(log: Log, seen: Stream, new: Hand, reason: str | None) -> Change | None:
    """Replaces the hand, unless someone has changed it since `seen`. None if it is the same."""
    if new == seen.hand:
        return None
    with log.writing() as connection:
        if derived.load(connection, [seen.key])[0].revision != seen.revision:
            raise changed_meanwhile(seen.hand)
        return _amend(connection, seen, new, reason)


def changed_meanwhile(hand: Hand) -> ConflictError:
    return ConflictError(
        f"Conflict: someone else has changed '{hand.id}' in the meantime, so nothing was "
        "written. See `primero history`, then make the correction again."
    )


def _amend(connection: Connection, stream: Stream, new: Hand, reason: str | None) -> Change:
    check_writable(new)
    correction = amendment(stream.hand, new, reason)
    new = corrected(stream.hand, correction)
    if not has_own_id(new.header) and new.key is None:
        raise PrimeroError("The hand must keep a Game:, a Date: or a Hand:, by which it is found.")
    if live_streams(connection, [new.id]).get(new.id, stream.key) != stream.key:
        raise ConflictError(f"Conflict: another hand in the log has the id '{new.id}'.")
    _commit(connection, [(stream.key, correction)])
    change = change_between(stream.hand, new)
    same_carry = change.before.carried_out == change.after.carried_out
    misfit = () if same_carry else _later_misfit(connection, stream)
    return replace(change, warnings=(*lost_payments(stream.hand, new), *misfit))


def _later_misfit(connection: Connection, changed: Stream) -> tuple[str, ...]:
    """Names the next hand, if it began with other coins than are now left for it."""
    header = changed.hand.header
    evening = FollowedEvening(evening_key_of(header))
    evening.catch_up(connection)
    later = list(dropwhile(lambda one: one.key != changed.key, evening.streams))[1:]
    for stream in later:
        hand = stream.hand
        if not stream.voided and hand.header.currency == header.currency:
            before = evening.tally_before(stream.key, header.currency).last
            left = before.carried_out if before else 0
            if left in (None, hand.header.carried):
                break
            return (
                f"'{hand.id}' began with {hand.header.carried} on the table, but now {left} is "
                f'left for it. If that is wrong too: primero amend "{hand.id}" --carried {left}',
            )
    return ()


def add_note(log: Log, selector: str, text: str, after: int | None) -> Change:
    with log.writing() as connection:
        stream = find_one(connection, selector)
        return _amend(connection, stream, inserted(stream.hand, [note_step(text)], after), "note")


def void_hand(log: Log, which: str | Stream, reason: str | None) -> Voiding:
    with log.writing() as connection:
        if isinstance(which, str):
            stream = find_one(connection, which)
        elif (stream := derived.load(connection, [which.key])[0]).revision != which.revision:
            raise changed_meanwhile(which.hand)
        _commit(connection, [(stream.key, Voided(reason))])
        hand = stream.hand
        carried = hand.header.carried or carried_out(hand)
        misfit = _later_misfit(connection, stream) if carried else ()
    return Voiding(hand, (*struck_payments(hand), *misfit))


def rename_player(log: Log, old: str, new: str, reason: str | None) -> int:
    """Returns how many hands were given to the new name."""
    old, new = clean_name(old), clean_name(new)
    with log.writing() as connection:
        known = player_names(connection)
        alike = [name for name in known if name_key(name) == name_key(old)]
        if old not in known and len(alike) != 1:
            raise PrimeroError(f"Nobody in the log is called '{old}'.{suggestion(old, known)}")
        old = old if old in known else alike[0]
        if old == new:
            raise PrimeroError(f"'{old}' has that name already.")
        hands = connection.execute(
            "SELECT stream, hand, players FROM derived_hands "
            f"WHERE (purse_lines OR NOT voided) AND list_contains(players, {quoted(old)}) "
            "ORDER BY stream"
        ).fetchall()
        for _, hand, players in hands:
            if any(name != old and name_key(name) == name_key(new) for name in players):
                raise ConflictError(
                    f"Conflict: {old} and {new} both sat in '{hand}', so they cannot be one player."
                )
        _commit(connection, [(stream, Renamed(old, new, reason)) for stream, _, _ in hands])
    return len(hands)


def settle_hands(log: Log, which: Sequence[str] | Stream, reason: str | None) -> Settlement:
    """Adds the `pays` lines that bring every `owed` in these hands to zero."""
    settled, corrections = [], []
    with log.writing() as connection:
        owing = connection.execute("SELECT DISTINCT stream FROM derived_transfers").fetchall()
        unknown = connection.execute(
            "SELECT stream FROM derived_hands WHERE winners IS NULL"
        ).fetchall()
        chosen = {which.key} if isinstance(which, Stream) else set(find_all(connection, which))
        keys = sorted(chosen & {key for (key,) in owing})
        for batch in derived.batches(keys):
            for stream in derived.load(connection, batch):
                hand = stream.hand
                audit = judge_hand(hand).audit
                payments = tuple(
                    Pay(one.payer, one.payee, min(MAX_AMOUNT, one.amount - paid))
                    for one in audit.transfers or ()
                    for paid in range(0, one.amount, MAX_AMOUNT)
                )
                new = replace(hand, steps=hand.steps + payments)
                check_writable(new)
                corrections.append((stream.key, amendment(hand, new, reason or "settle")))
                settled.append((hand, audit))
        _commit(connection, corrections)
    left_out = len(chosen & {key for (key,) in unknown})
    debts = (
        (one.name, hand.header.currency, one.owed or 0)
        for hand, audit in settled
        for one in audit.players
    )
    ids, doubts = [audit.hand for _, audit in settled], doubts_about(hand for hand, _ in settled)
    return Settlement(ids, payments_by_currency(debts), left_out, *doubts)
