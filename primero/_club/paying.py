"""The requests that record money as paid."""

import datetime
from collections.abc import Sequence
from itertools import chain, count

from msgspec import Struct
from msgspec.structs import replace

from primero._books import Debt, Filter, Ledger, net_of, pays_lines
from primero._club.finding import find_all, ledger_in
from primero._club.names import known_player
from primero._game.hands import EveningKey, Hand, content_key, judge_hand
from primero._mends import Doubt, doubts_about
from primero._notation import check_writable, note_step
from primero._store import Records, Stream, amendment
from primero_events import Header, PrimeroError, Settlement, Step
from primero_events._steps import MAX_AMOUNT
from primero_events._stream import Money, Opened

_THE_TABLE = "the table"


class Pay(Struct, frozen=True):
    """Logs real money that was handed over. None is the table.

    The game and the coin are the last evening's, and the date today's, unless they are given.
    `seen` is how many payments the game had when this one was offered.
    """

    payer: str | None
    payee: str | None
    amount: int
    currency: str | None = None
    game: str | None = None
    date: datetime.date | None = None
    note: str | None = None
    seen: int | None = None

    def carry_out(self, records: Records) -> Stream:
        ledger = ledger_in(records, Filter(self.game))
        if self.seen not in (None, len(ledger.payments)):
            raise PrimeroError(
                "The accounts have changed since they were shown. Look at them again."
            )
        if not ledger.evenings:
            of_the_game = f" of '{self.game}'" if self.game else ""
            raise PrimeroError(f"The log has no evening{of_the_game}.")
        last = ledger.evenings[-1]
        coins = {(one.currency or "").lower(): one.currency for one in reversed(ledger.evenings)}
        coin = (
            last.currency
            if self.currency is None
            else coins.get(self.currency.lower(), self.currency)
        )
        payer, payee = (
            None if name is None or name.lower() == _THE_TABLE else known_player(records, name)
            for name in (self.payer, self.payee)
        )
        day = EveningKey(last.evening.game, self.date or datetime.date.today(), None)
        return _log_payment(records, Debt(payer, payee, self.amount, coin or None), day, self.note)


class PayAll(Struct, frozen=True):
    """Logs the payments that square some accounts. `money` is for evenings that do not say."""

    chosen: Filter
    money: Money | None = None

    def carry_out(self, records: Records) -> list[Debt]:
        ledger = ledger_in(records, self.chosen)
        if len(ledger_in(records, Filter(self.chosen.game)).payments) > len(ledger.payments):
            raise PrimeroError(
                "There are payments outside these dates, which may cover these debts. Leave the "
                "dates out, or log each payment by itself."
            )
        debts = ledger.to_pay(self.money)
        for debt in debts:
            for line in pays_lines([debt]):
                _log_payment(records, replace(debt, amount=line.amount), self._filed_under(ledger))
        return debts

    def _filed_under(self, ledger: Ledger) -> EveningKey:
        """Gives a game and a date that the same filter will find again."""
        last, today = (ledger.evenings or ledger.payments)[-1].evening, datetime.date.today()
        if self.chosen.evening:
            return last
        date = max(self.chosen.since or datetime.date.min, min(self.chosen.until or today, today))
        return EveningKey(last.game, date, None)


def _log_payment(
    records: Records, debt: Debt, evening: EveningKey, note: str | None = None
) -> Stream:
    """Logs a payment by itself. It takes no hand's number."""
    if debt.payer == debt.payee:
        raise PrimeroError("Nobody can pay themselves. Give two different names.")
    if not 1 <= debt.amount <= MAX_AMOUNT:
        raise PrimeroError(f"The amount must be from 1 to {MAX_AMOUNT:,}.")
    parties = [name for name in (debt.payer, debt.payee) if name]
    # A header seats two, so someone stands beside a player who settles with the table.
    players = tuple(dict.fromkeys([*parties, *([] if parties[1:] else records.names("player"))]))[
        :2
    ]
    header = Header(
        players, evening.game, evening.date, table=evening.table, currency=debt.currency
    )
    steps: tuple[Step, ...] = (
        Settlement(debt.payer, debt.payee, debt.amount),
        *([note_step(note)] if note else []),
    )
    name = f"payment {content_key(Hand(header, steps))[:6]}"
    labels = (name if copy == 1 else f"{name}-{copy}" for copy in count(1))
    hands = (Hand(replace(header, label=label), steps) for label in labels)
    hand = next(one for one in hands if not records.holders_of(one.id))
    check_writable(hand)
    return records.append(None, (Opened(hand.header), *hand.steps))


class Settled(Struct, frozen=True):
    """The hands whose debts are now recorded as paid, and those debts netted."""

    settled: list[str]
    payments: list[Debt]
    doubtful: tuple[Doubt, ...]
    covered: list[str]  # Hands whose debts payments had covered already, wholly or in part.
    left_out: int  # Hands whose money is not known.
    unsearched: int
    corrected: list[tuple[Hand, Hand]]  # Each settled hand, before and after.


class Settle(Struct, frozen=True):
    """Adds the `pays` lines that square these hands, or all, unless payments have done that.

    Each hand is given by a selector, or by its key.
    """

    hands: Sequence[str | int] = ()
    only_firm: bool = False
    reason: str | None = None

    def carry_out(self, records: Records) -> Settled:
        keys, still_owed = set(find_all(records, self.hands)), records.ledger().still_owed()
        owing, corrected, paid, covered = [], [], list[Debt](), []
        with_debts = keys.intersection(chain(*records.holders(still_owed).values()))
        with records.appending() as writer:
            for stream in records.load(sorted(with_debts)):
                hand, audit = stream.hand, judge_hand(stream.hand).audit
                debts = still_owed[hand.id]
                if sum(one.amount for one in debts) < sum(
                    one.amount for one in audit.transfers or ()
                ):
                    covered.append(hand.id)
                owing += [(hand, audit)] if debts else []
                if debts and (audit.firm or not self.only_firm):
                    new = replace(hand, steps=(*hand.steps, *pays_lines(debts)))
                    check_writable(new)
                    writer.append(stream.key, [amendment(hand, new, self.reason or "settle")])
                    corrected.append((hand, new))
                    paid += debts
        doubtful, unsearched = doubts_about(owing)
        unknown = () if corrected else (one for one in records.summaries(Filter()) if not one.nets)
        return Settled(
            settled=[hand.id for hand, _ in corrected],
            payments=net_of(paid),
            doubtful=doubtful,
            covered=covered,
            left_out=sum(one.ref in keys for one in unknown),
            unsearched=unsearched,
            corrected=corrected,
        )
