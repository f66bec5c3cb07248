"""Keeps the books in the derived tables: each evening's result, and what the ledger makes of them.

A tap must not wait for the whole ledger, so these tables may lag behind the events.
`derived_reckoned` has the position that they are for, and Primero's own readers make up the rest.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from primero._books import Debt, EveningResult, Season, Standing, how_it_was_played
from primero._game.referee import Account, Audit
from primero._store.duck import derived
from primero._store.duck.rows import DebtRow, EveningRow, PaymentRow, QuestionRow, ResultRow
from primero._store.results import FreshTallies, KeptEvening, ledger_of, renewed
from primero._store.store import Records
from primero_events import LogError
from primero_events._errors import Hinted
from primero_events._log.engine import Connection, column, insert_rows, one_row
from primero_events._log.events_table import among_streams, head_of

BookRows: TypeAlias = dict[str, Sequence[Struct]]
_decode = msgspec.json.Decoder(KeptEvening).decode


def reckoned_at(connection: Connection) -> int:
    return int(one_row(connection, "SELECT coalesce(max(position), 0) FROM derived_reckoned")[0])


def kept_evenings(connection: Connection) -> list[KeptEvening]:
    try:
        return list(
            map(_decode, column(connection, "SELECT kept FROM derived_evenings ORDER BY stream"))
        )
    except (msgspec.DecodeError, TypeError):
        sentence = "The stored results of the evenings cannot be read."
        raise LogError(Hinted(sentence, "`primero rebuild` makes them again.")) from None


def clean_audits(connection: Connection, keys: Sequence[int]) -> dict[int, Audit]:
    """Makes audits from the rows of clean hands. They lack the notes, which move no money.

    A hand whose figures do not add up is left out, so that a damaged row cannot become a debt.
    """
    chosen = among_streams(keys)
    accounts = defaultdict[int, list[Account]](list)
    for key, *account in connection.execute(
        "SELECT stream, player, paid, due, collected, entitled, net, owed "
        f"FROM derived_seats WHERE {chosen} AND owed = 0 AND net = entitled - due AND paid >= 0 "
        "ORDER BY stream, seat"
    ).fetchall():
        accounts[key].append(Account(*account))
    rows = connection.execute(
        "SELECT stream, players, hand, pot, winners, proven, carried_in, carried_out, partial "
        f"FROM derived_hands WHERE {chosen} AND verdict = 'clean' AND doubt IS NULL "
        "AND winners NOTNULL AND carried_in NOTNULL"
    ).fetchall()
    return {
        key: Audit(
            hand=hand,
            verdict="clean",
            pot=pot,
            winners=tuple(winners),
            proven=proven,
            players=tuple(accounts[key]),
            findings=(),
            transfers=(),
            carried_in=carried_in,
            carried_out=carried_out,
            partial=partial,
            firm=True,
        )
        for key, players, hand, pot, winners, proven, carried_in, carried_out, partial in rows
        if [account.name for account in accounts[key]] == players
    }


def unreckoned(connection: Connection) -> set[int]:
    """Finds the hands whose stored results are for another moment: an earlier one, or a later."""
    since = min(reckoned_at(connection), head_of(connection)[0])
    return set(
        column(connection, f"SELECT DISTINCT stream FROM log.events WHERE position > {since}")
    )


def evening_rows(evenings: Sequence[KeptEvening]) -> BookRows:
    return {
        "evenings": [
            EveningRow(one.keys[0], msgspec.json.encode(one).decode()) for one in evenings
        ],
        "results": [
            _result_row(one.keys[0], result, player)
            for one in evenings
            for result in one.results
            for player in result.players
        ],
    }


def _result_row(stream: int, result: EveningResult, player: Standing) -> ResultRow:
    return ResultRow(
        stream,
        *result.evening,
        currency=result.currency,
        player=player.name,
        hands=player.hands,
        wins=player.wins,
        net=player.net,
        owed=player.owed,
        unrecorded=player.unrecorded,
        result=player.result,
        bought=player.bought,
        cashed=player.cashed,
        purse=player.purse,
        by_counts=result.by_counts,
        questioned=player.questioned,
    )


def ledger_rows(evenings: Sequence[KeptEvening]) -> BookRows:
    ledger = ledger_of(evenings)
    games = {
        payment.id: result.evening.game
        for evening in evenings
        for result in evening.results
        for payment in result.payments
    }
    return {
        "league": Season.whole(ledger).league(),
        "balances": ledger.balances(),
        "to_pay": [DebtRow(None, *astuple(line)) for line in ledger.to_pay()],
        "open_debts": [
            DebtRow(hand, *astuple(line))
            for hand, lines in ledger.hand_debts.items()
            for line in lines or [Debt(None, None, 0, None)]
        ],
        "questions": [
            QuestionRow(one.hand, one.kind, one.currency, one.doubt, one.answer)
            for one in [*ledger.questions(), *map(how_it_was_played, ledger.undeclared())]
        ],
        "payments": [
            PaymentRow(
                one.id,
                games[one.id],
                one.date,
                one.currency,
                one.payer,
                one.payee,
                one.amount,
                one.pays_for,
                one.note,
            )
            for one in ledger.payments
        ],
    }


def catch_up(connection: Connection, records: Records, fresh: FreshTallies | None) -> None:
    """Stores the books as they are after the last event."""
    position = head_of(connection)[0]
    if reckoned_at(connection) == position:
        return
    before = {one.keys[0]: one for one in kept_evenings(connection)}
    evenings = renewed(list(before.values()), unreckoned(connection), records, fresh)
    same = {one.keys[0] for one in evenings if before.get(one.keys[0]) == one}
    outdated = [key for key in before if key not in same]
    for table, rows in evening_rows([one for one in evenings if one.keys[0] not in same]).items():
        _replace(connection, table, among_streams(outdated) if outdated else "false", rows)
    for table, rows in ledger_rows(evenings).items():
        _replace(connection, table, "true", rows)
    connection.execute(f"UPDATE derived_reckoned SET position = {position}")


def _replace(connection: Connection, table: str, outdated: str, rows: Sequence[Struct]) -> None:
    connection.execute(f"DELETE FROM derived_{table} WHERE {outdated}")
    if rows:
        insert_rows(connection, f"derived_{table}", rows)


def overlay(connection: Connection, records: Records) -> None:
    """Has the views show the current books, from temporary tables, where nothing may be written."""
    evenings = renewed(kept_evenings(connection), unreckoned(connection), records)
    for table, rows in (evening_rows(evenings) | ledger_rows(evenings)).items():
        connection.execute(f"CREATE TEMP TABLE derived_{table} AS FROM log.derived_{table} LIMIT 0")
        _replace(connection, table, "false", rows)
    derived.copy_the_views(connection)
