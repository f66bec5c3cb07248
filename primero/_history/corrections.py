"""The corrections that find their hands in the log: renaming, settling up, and a note."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from primero._english import suggestion
from primero._evening import Payment, payments_by_currency
from primero._hands import judge_hand
from primero._history import derived
from primero._history.log import Log
from primero._history.records import SqlRecords
from primero._history.selecting import find_one
from primero._mends import Doubt, doubts_about
from primero._notation import check_writable, clean_name, inserted, note_step
from primero._streams import Change, amendment, append_amendment
from primero._syntax import name_key
from primero_events import ConflictError, Pay, PrimeroError
from primero_events._log.engine import Connection, quoted
from primero_events._log.events_table import Appender
from primero_events._steps import MAX_AMOUNT
from primero_events._stream import Correction, Renamed


class Settlement(Struct, frozen=True):
    """The hands whose debts are now recorded as paid, and those debts netted."""

    hands: list[str]
    payments: list[Payment]
    left_out: int  # Hands whose money is not known.
    doubtful: tuple[Doubt, ...]
    unsearched: int


def _commit(connection: Connection, corrections: Sequence[tuple[int, Correction]]) -> None:
    appender = Appender(connection)
    for stream, correction in corrections:
        appender.append(stream, [correction])
    appender.flush()
    derived.refresh(connection, [stream for stream, _ in corrections])


def rename_player(log: Log, old: str, new: str, reason: str | None) -> int:
    """Returns how many hands were given to the new name."""
    old, new = clean_name(old), clean_name(new)
    with log.writing() as connection:
        known = SqlRecords(connection).players()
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


def settle_hands(
    log: Log, chosen: Collection[int], reason: str | None, only_firm: bool = False
) -> Settlement:
    """Adds the `pays` lines that bring every `owed` to zero in the hands with these keys."""
    owed, settled, corrections = [], [], []
    with log.writing() as connection:
        owing = connection.execute("SELECT DISTINCT stream FROM derived_transfers").fetchall()
        unknown = connection.execute(
            "SELECT stream FROM derived_hands WHERE NOT money_known"
        ).fetchall()
        keys = sorted({key for (key,) in owing}.intersection(chosen))
        for batch in derived.batches(keys):
            for stream in derived.load(connection, batch):
                hand = stream.hand
                audit = judge_hand(hand).audit
                owed.append((hand, audit))
                if only_firm and not audit.firm:
                    continue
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
    left_out = len({key for (key,) in unknown}.intersection(chosen))
    debts = (
        (one.name, hand.header.currency, one.owed or 0)
        for hand, audit in settled
        for one in audit.players
    )
    ids, doubts = [audit.hand for _, audit in settled], doubts_about(owed)
    return Settlement(ids, payments_by_currency(debts), left_out, *doubts)


def add_note(log: Log, selector: str, text: str, after: int | None) -> Change:
    with log.writing() as connection:
        stream = find_one(connection, selector)
        noted = inserted(stream.hand, [note_step(text)], after)
        return append_amendment(SqlRecords(connection), stream, noted, "note")
