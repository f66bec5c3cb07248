"""Reads the club's books from the log, and writes the payments that settle them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from primero._books import Books, Dues, Paid, Payment, Share, net_of, pays_lines, uncovered
from primero._game.hands import EveningKey, Hand, content_key, evening_and_currency, judge_hand
from primero._mends import Doubt, doubts_about
from primero._notation import check_writable, note_step
from primero._store.duck.corrections import commit
from primero._store.duck.filters import Filter
from primero._store.duck.log import Log
from primero._store.duck.records import SqlRecords
from primero._store.store import Records
from primero._store.streams import Stream, amendment
from primero_events import Header, PrimeroError, Settlement, Step
from primero_events._log.engine import Connection, column
from primero_events._steps import MAX_AMOUNT
from primero_events._stream import Money, Opened

_SHARES = """
WITH chosen AS (FROM derived_hands WHERE NOT voided AND kind <> 'payments' AND {}),
evenings AS (
    SELECT game, date, "table", currency, min(stream) AS begun,
        arg_max(money, stream) FILTER (money IS NOT NULL) AS money
    FROM chosen GROUP BY ALL
), parts AS (
    SELECT game, date, "table", currency, player, seat, won, net, owed, doubt
    FROM derived_seats JOIN chosen USING (stream)
    UNION ALL BY NAME
    SELECT game, date, "table", currency, player, unrecorded, by_counts FROM derived_purses
)
SELECT e.game, e.date, e."table", e.currency, money, player, count(seat), count(*) FILTER (won),
    coalesce(sum(net), 0), coalesce(sum(owed), 0), coalesce(sum(owed) FILTER (doubt NOTNULL), 0),
    coalesce(max(unrecorded), 0), coalesce(bool_or(by_counts), false)
FROM parts AS p JOIN evenings AS e
    ON (p.game, p.date, p."table", p.currency) IS NOT DISTINCT FROM
        (e.game, e.date, e."table", e.currency)
GROUP BY e.game, e.date, e."table", e.currency, money, player, begun
ORDER BY e.date NULLS FIRST, begun, player
"""
_PAID = """
SELECT hand, game, date, "table", currency, payer, payee, amount
FROM derived_settlements JOIN derived_hands USING (stream) WHERE {}
ORDER BY date NULLS FIRST, stream, step
"""


class Settled(Struct, frozen=True):
    """The hands whose debts are now recorded as paid, and those debts netted."""

    hands: list[str]
    payments: list[Payment]
    left_out: int  # Hands whose money is not known.
    doubtful: tuple[Doubt, ...]
    unsearched: int
    covered: list[str]  # Hands whose debts settlements have paid already, wholly or in part.


def books_in(connection: Connection, chosen: Filter) -> Books:
    shares = connection.execute(_SHARES.replace("{}", chosen.sql())).fetchall()
    paid = connection.execute(_PAID.replace("{}", chosen.sql())).fetchall()
    return Books(
        [Share(EveningKey(*row[:3]), *row[3:]) for row in shares],
        [Paid(row[0], EveningKey(*row[1:4]), *row[4:]) for row in paid],
    )


def books_of(log: Log, chosen: Filter) -> Books:
    with log.reading() as connection:
        return books_in(connection, chosen)


def log_payment(
    records: Records, payment: Payment, evening: EveningKey, note: str | None = None
) -> Stream:
    """Logs a settlement by itself. It takes no hand's number."""
    if payment.payer == payment.payee:
        raise PrimeroError("Nobody can pay themselves. Give two different names.")
    if not 1 <= payment.amount <= MAX_AMOUNT:
        raise PrimeroError(f"The amount must be from 1 to {MAX_AMOUNT:,}.")
    parties = [name for name in (payment.payer, payment.payee) if name]
    # A header seats two, so someone stands beside a player who settles with the table.
    players = tuple(dict.fromkeys([*parties, *([] if parties[1:] else records.players())]))[:2]
    header = Header(
        players, evening.game, evening.date, table=evening.table, currency=payment.currency
    )
    steps: tuple[Step, ...] = (
        Settlement(payment.payer, payment.payee, payment.amount),
        *([note_step(note)] if note else []),
    )
    name = f"payment {content_key(Hand(header, steps))[:6]}"
    labels = (name if copy == 1 else f"{name}-{copy}" for copy in count(1))
    hands = (Hand(replace(header, label=label), steps) for label in labels)
    hand = next(one for one in hands if not records.holders_of(one.id))
    check_writable(hand)
    return records.append(None, (Opened(hand.header), *hand.steps))


def pay_up(log: Log, chosen: Filter, money: Money | None, evening: EveningKey) -> list[Payment]:
    """Logs the payments that square these books, under one lock so that none is made twice."""
    with log.writing() as connection:
        books = books_in(connection, chosen)
        if len(books_in(connection, Filter(chosen.game)).paid) > len(books.paid):
            raise PrimeroError(
                "There are payments outside these dates, which may cover these debts. Leave the "
                "dates out, or log each payment by itself."
            )
        payments = books.payments(money)
        for payment in payments:
            for paid in range(0, payment.amount, MAX_AMOUNT):
                part = replace(payment, amount=min(MAX_AMOUNT, payment.amount - paid))
                log_payment(SqlRecords(connection), part, evening)
    return payments


def settle_hands(
    log: Log, chosen: Collection[int], reason: str | None, only_firm: bool = False
) -> Settled:
    """Adds the `pays` lines that square these hands, unless settlements have done that."""
    owing, corrections, paid, covered = [], [], dict[str, list[Payment]](), []
    with log.writing() as connection:
        keys = column(connection, "SELECT DISTINCT stream FROM derived_transfers ORDER BY 1")
        unknown = column(
            connection, "SELECT stream FROM derived_hands WHERE NOT money_known AND kind = 'hand'"
        )
        books = books_in(connection, Filter())
        wanted = keys if books.paid else sorted(set(keys).intersection(chosen))
        streams = SqlRecords(connection).load(wanted)
        still_owed, wanted_keys = _still_owed(streams, books), set(chosen)
        for stream in (one for one in streams if one.key in wanted_keys):
            hand, audit, debts = stream.hand, judge_hand(stream.hand).audit, still_owed[stream.key]
            if sum(one.amount for one in debts) < sum(one.amount for one in audit.transfers or ()):
                covered.append(hand.id)
            owing += [(hand, audit)] if debts else []
            if debts and (audit.firm or not only_firm):
                new = replace(hand, steps=(*hand.steps, *pays_lines(debts)))
                check_writable(new)
                corrections.append((stream.key, amendment(hand, new, reason or "settle")))
                paid[hand.id] = debts
        commit(connection, corrections)
    netted = net_of(one for debts in paid.values() for one in debts)
    return Settled(
        list(paid), netted, len(wanted_keys.intersection(unknown)), *doubts_about(owing), covered
    )


def still_owed(log: Log, key: int) -> list[Payment]:
    """Gives one hand's debts, less what settlements cover."""
    with log.reading() as connection:
        books, query = books_in(connection, Filter()), "SELECT stream FROM derived_transfers"
        keys = sorted({key, *(column(connection, query) if books.paid else ())})
        return _still_owed(SqlRecords(connection).load(keys), books)[key]


def _still_owed(streams: Sequence[Stream], books: Books) -> dict[int, list[Payment]]:
    """Gives each hand's debts, less what settlements cover. With counters, those go by evenings."""
    by_evening = defaultdict(list)
    debts: dict[int, list[Payment]] = {}
    for stream in streams:
        audit, currency = judge_hand(stream.hand).audit, stream.hand.header.currency
        debts[stream.key] = [
            Payment(one.payer, one.payee, one.amount, currency) for one in audit.transfers or ()
        ]
        if audit.firm:
            dues: Dues = {(one.name, currency): one.owed or 0 for one in audit.players}
            by_evening[evening_and_currency(stream.hand.header)].append((stream.key, dues))
    items: list[tuple[list[int], Dues, bool]] = []
    for share, of_the_evening in books.dues_by_evening("coins") if books.paid else ():
        own = by_evening[share.evening, share.currency]
        if share.money == "counters":
            items.append(([key for key, _ in own], of_the_evening, True))
        else:
            items += [([key], dues, False) for key, dues in own]
    for (keys, dues, whole), left in zip(
        items, uncovered([item[1] for item in items], books.paid), strict=True
    ):
        if not whole or (not left and any(dues.values())):
            debts |= dict.fromkeys(keys, left)
    return debts
