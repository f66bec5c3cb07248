"""The requests that record money as paid, take a payment back, or say how an evening was played."""

import datetime
import secrets
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from primero._books import (
    Debt,
    EveningResult,
    Filter,
    Ledger,
    Payment,
    Question,
    in_coin,
    net_of,
    payments_in,
    pays_lines,
    reckon,
)
from primero._club.finding import NoSuchHandError, find, find_all, find_one, season_in
from primero._club.names import known_player
from primero._game.english import coins, listed, suggestion
from primero._game.hands import Hand, evening_and_currency, judge_hand, kind_of
from primero._game.referee import Audit
from primero._game.syntax import doubt_about_the_year, normalised
from primero._mends import Doubt, doubts_about
from primero._notation import check_writable, inserted, note_step, payment_record, replaced
from primero._store import FollowedEvening, Records, Stream, amendment, as_counted, opening
from primero_events import ConflictError, PrimeroError, Settlement
from primero_events import Pay as PaysLine
from primero_events._errors import Hinted
from primero_events._stream import Money, PaymentHeader, Voided

_THE_TABLE, _NO_COIN = "the table", "none"


class WhichCoinError(PrimeroError):
    """A payment names no coin, and its payer has accounts in these `coins`."""

    def __init__(self, payer: str, coins: list[str]) -> None:
        sentence = f"In which coin did {payer} pay: {listed(coins, 'or')}?"
        super().__init__(Hinted(sentence, "Give it with --currency."))
        self.coins = coins


class Receipted(Struct, frozen=True):
    """A payment that was logged, and anything odd about it."""

    payment: Payment
    warnings: list[str]


class _Cashbook:
    """Logs payments, each in the knowledge of those before it."""

    def __init__(self, records: Records, date: datetime.date | None = None) -> None:
        self._records, self._date = records, date or datetime.date.today()
        self.ledger = records.ledger()
        self.made: list[Payment] = []

    def log(self, debt: Debt, pays_for: str | None, note: str | None = None) -> Payment:
        own = (one for one in self.made if (one.payer, one.currency) == (debt.payer, debt.currency))
        details = PaymentHeader(
            number=last_number(self.ledger) + len(self.made) + 1,
            paid_before=self.ledger.paid_by(debt.payer, debt.currency)
            + sum(one.amount for one in own),
            pays_for=pays_for or None,
        )
        line, notes = (
            Settlement(debt.payer, debt.payee, debt.amount),
            [note_step(note)] if note else [],
        )
        record = payment_record(line, details, new_mark(), debt.currency, self._date, notes)
        check_writable(record)
        self._records.append(None, (opening(record), *record.steps))
        self.made += payments_in(record)
        return self.made[-1]

    def log_all(self, debts: Iterable[Debt], pays_for: str | None) -> None:
        for debt in debts:
            for line in pays_lines([debt]):  # A debt can be more than one line may hold.
                self.log(replace(debt, amount=line.amount), pays_for)


def new_mark() -> str:
    """Gives a payment a name that no other copy of the log will give to another."""
    return secrets.token_hex(4)


def last_number(ledger: Ledger) -> int:
    return max((payment.number for payment in ledger.payments), default=0)


def _changed_since_shown() -> ConflictError:
    return ConflictError(
        "The accounts have changed since they were shown, so nothing was logged. "
        "Look at them again."
    )


class Pay(Struct, frozen=True):
    """Logs real money that was handed over, today unless a `date` is given. None is the table.

    Without a `currency` it is in the coin that the payer owes, in that `game` if one is named.
    `seen` is the number of the last payment when this one was offered.
    """

    payer: str | None
    payee: str | None
    amount: int
    currency: str | None = None
    game: str | None = None
    date: datetime.date | None = None
    note: str | None = None
    pays_for: str | None = None
    seen: int | None = None

    def carry_out(self, records: Records) -> Receipted:
        if doubt := doubt_about_the_year(self.date):
            raise PrimeroError(doubt)
        book = _Cashbook(records, self.date)
        if self.seen not in (None, last_number(book.ledger)):
            raise _changed_since_shown()
        evenings = [one for one in book.ledger.evenings if Filter(self.game).takes_day(one.evening)]
        if not evenings:
            of_the_game = f" of '{self.game}'" if self.game else ""
            raise PrimeroError(f"The log has no evening{of_the_game}.")
        payer, payee = (
            None if name is None or name.lower() == _THE_TABLE else known_player(records, name)
            for name in (self.payer, self.payee)
        )
        pays_for, evenings = (
            _item_called(records, self.pays_for, evenings) if self.pays_for else (None, evenings)
        )
        debt = Debt(payer, payee, self.amount, self._coin(book.ledger, evenings, payer, payee))
        made = book.log(debt, pays_for, self.note)
        owed = _owed_by(book.ledger, payer, debt.currency)
        if pays_for:
            lines = (
                line
                for evening in evenings
                for line in _asked_for(book.ledger.assuming("counters"), pays_for, evening)
            )
            owed = max(owed, sum(line.amount for line in lines if line.payer == payer))
        to_come = [f"{made.date} is still to come."] if made.day > datetime.date.today() else []
        if owed >= self.amount:
            return Receipted(made, to_come)
        how_much = f"only {coins(owed, debt.currency)}" if owed else "nothing"
        in_the_coin = f" in {debt.currency}" if debt.currency and not owed else ""
        too_much = (
            f"{payer or 'The table'} owed {how_much}{in_the_coin}, so that is "
            f"{self.amount - owed} too much."
        )
        return Receipted(made, [too_much, *to_come])

    def _coin(
        self,
        ledger: Ledger,
        evenings: Sequence[EveningResult],
        payer: str | None,
        payee: str | None,
    ) -> str | None:
        known = {one.currency or _NO_COIN: one.currency for one in ledger.evenings}
        if self.currency is not None:
            return _known_coin(
                self.currency or _NO_COIN,
                known | {one.currency or _NO_COIN: one.currency for one in ledger.payments},
            )
        played = (one for one in evenings if any(own.name in (payer, payee) for own in one.players))
        possible = list(
            dict.fromkeys(one.currency for one in played)
            or dict.fromkeys(one.currency for one in evenings)
        )
        owing = [coin for coin in possible if _owed_by(ledger, payer, coin)] or possible
        if owing[1:]:
            raise WhichCoinError(payer or _THE_TABLE, sorted(coin or _NO_COIN for coin in owing))
        return owing[0]


def _known_coin(written: str, known: Mapping[str, str | None]) -> str | None:
    for name in (*[written] * (written in known), *known):
        if name.casefold() == written.casefold():
            return known[name]
    near = suggestion(written, known) or f" It has {listed(sorted(known))}."
    raise PrimeroError(f"The log has no coin called '{written[:100]}'.{near}")


def _owed_by(ledger: Ledger, payer: str | None, currency: str | None) -> int:
    """Gives the most that someone may owe, however the evenings that do not say were played."""
    return max(
        sum(
            line.amount for line in one.to_pay() if (line.payer, line.currency) == (payer, currency)
        )
        for one in (ledger, ledger.assuming("counters"))
    )


def _item_called(
    records: Records, name: str, evenings: Sequence[EveningResult]
) -> tuple[str, list[EveningResult]]:
    """Finds the evening or the hand that a payment is for. Gives its id, and its results."""
    wanted = normalised(name).removesuffix("/")
    if own := [one for one in evenings if one.evening.id == wanted]:
        return wanted, own
    found = records.load(find(records, name)[:2])
    header = found[0].hand.header
    if found[1:] or kind_of(found[0].hand) != "hand":
        raise PrimeroError(f"A payment is for one hand or one evening, and '{name}' is neither.")
    own = [one for one in evenings if (one.evening, one.currency) == evening_and_currency(header)]
    if not own:
        raise PrimeroError(f"'{name}' is not of that game.")
    return found[0].hand.id, own


def _asked_for(ledger: Ledger, item: str, evening: EveningResult) -> list[Debt]:
    """Gives what the report of an evening asks for, or that of one of its hands."""
    if item == evening.evening.id:
        return ledger.open_of(evening).to_pay
    lines = next((debts.lines for debts in evening.debts if debts.hand == item), ())
    unpaid = [in_coin(line, evening.currency) for line in lines]
    return ledger.hand_debts.get(item, unpaid)


class PayListed(Struct, frozen=True):
    """Logs lines as paid, if they are still asked for: by the ledger, or else by one `evening`.

    `money` is for evenings that do not say.
    """

    lines: Sequence[Debt]
    evening: str | None = None
    money: Money | None = None

    def carry_out(self, records: Records) -> list[Payment]:
        book = _Cashbook(records)
        ledger = book.ledger.assuming(self.money)
        reports = [ledger.open_of(one) for one in ledger.evenings if one.evening.id == self.evening]
        asked = (
            ledger.to_pay()
            if self.evening is None
            else [line for one in reports for line in one.to_pay]
        )
        if Counter(self.lines) - Counter(asked):
            raise _changed_since_shown()
        book.log_all(self.lines, self.evening)
        return book.made


class PayAll(Struct, frozen=True):
    """Logs the ledger's lines for the chosen players. `money` is for evenings that do not say."""

    chosen: Filter
    money: Money | None = None

    def carry_out(self, records: Records) -> list[Debt]:
        lines = season_in(records, self.chosen).to_pay(self.money)
        _Cashbook(records).log_all(lines, None)
        return lines


class TakeBack(Struct, frozen=True):
    """Takes back payments by their ids, be they records of their own or lines in a hand."""

    ids: Sequence[str]
    reason: str | None = None

    def carry_out(self, records: Records) -> list[Payment]:
        made = {payment.id: payment for payment in records.ledger().payments}
        if gone := [name for name in self.ids if name not in made]:
            raise NoSuchHandError(f"There is no payment '{gone[0]}'. It may have been taken back.")
        holders = [find_one(records, name, to_correct=True).key for name in self.ids]
        for name, key in zip(self.ids, holders, strict=True):
            (stream,) = records.load([key])
            if kind_of(stream.hand) == "payments" and not payments_in(stream.hand)[1:]:
                records.append(key, [Voided(self.reason)])
            else:
                self._strike_out(records, made[name], stream.hand.id)
        return [made[name] for name in self.ids]

    def _strike_out(self, records: Records, payment: Payment, hand_id: str) -> None:
        """Drops a line from a hand, and from any voided account of it, where it would count."""
        keys = [
            hand.key for hand in records.listed_under(hand_id) if hand.id == hand_id and hand.counts
        ]
        parts = payment.payer, payment.payee, payment.amount
        line = PaysLine(*parts) if payment.pays_for is not None else Settlement(*parts)
        for stream in records.load(keys):
            if places := [n for n, step in enumerate(stream.hand.steps, 1) if step == line]:
                new = replaced(stream.hand, places[-1], ())
                records.append(
                    stream.key, [amendment(stream.hand, new, self.reason or "taken back")]
                )


class Settled(Struct, frozen=True):
    """The hands whose debts are now recorded as paid, and those debts netted."""

    settled: list[str]
    payments: list[Debt]
    doubtful: tuple[Doubt, ...]
    covered: list[str]  # Hands whose debts payments had covered already, wholly or in part.
    in_counters: list[str]  # The settled hands in which counters changed hands, and no money.
    logged: list[Payment]  # The debts that are logged as payments, and not as `pays` lines.
    questions: list[Question]  # Of these hands and their evenings, and still open.
    unsearched: int
    corrected: list[tuple[Hand, Hand]]  # Each hand that gained `pays` lines, before and after.


class Settle(Struct, frozen=True):
    """Closes the firm debts of these hands, or of all. Each is given by a selector, or its key.

    `in_question` takes the others too, and `only` takes just one line, if it is still asked for.
    """

    hands: Sequence[str | int] = ()
    in_question: bool = False
    reason: str | None = None
    only: Debt | None = None

    def carry_out(self, records: Records) -> Settled:
        book, chosen = _Cashbook(records), records.listed(set(find_all(records, self.hands)))
        ledger, ids = book.ledger, {hand.id for hand in chosen}
        with_debts = {debts.hand for evening in ledger.evenings for debts in evening.debts}
        with_debts |= {
            one.hand for one in ledger.questions() if one.kind in ("not-firm", "objection")
        }
        done, owing = Settled([], [], (), [], [], [], [], 0, []), []
        for stream in records.load([hand.key for hand in chosen if hand.id in with_debts]):
            hand, audit = stream.hand, judge_hand(stream.hand).audit
            done.covered.extend([hand.id] if hand.id in ledger.hand_debts else [])
            owing += [] if ledger.is_paid(hand.id) else [(hand, audit)]
            self._settle(records, book, stream, ledger.as_paid(audit), done)
        if self.only and not done.settled:
            raise _changed_since_shown()
        ids = ids.union(hand.evening.id for hand in chosen).difference(done.settled)
        doubtful, unsearched = doubts_about(owing)
        return replace(
            done,
            payments=[line for group in ledger.by_group(done.payments) for line in net_of(group)],
            doubtful=doubtful,
            logged=book.made,
            questions=[question for question in ledger.questions() if question.hand in ids],
            unsearched=unsearched,
        )

    def _settle(
        self, records: Records, book: _Cashbook, stream: Stream, audit: Audit, done: Settled
    ) -> None:
        hand = stream.hand
        evening = book.ledger.evening(*evening_and_currency(hand.header))
        debts = [in_coin(line, hand.header.currency) for line in audit.transfers or ()]
        debts = [debt for debt in debts if self.only in (None, debt)]
        if not (
            evening and debts and (self.in_question or (audit.firm and not evening.money_is_mixed))
        ):
            return
        done.settled.append(hand.id)
        done.payments.extend(debts)
        if audit.firm and _is_past_the_table(book.ledger, evening, hand.id, debts):
            book.log_all(debts, hand.id)
            return
        new = inserted(hand, pays_lines(debts), None)
        check_writable(new)
        records.append(stream.key, [amendment(hand, new, self.reason or "settle")])
        done.corrected.append((hand, new))
        done.in_counters.extend([hand.id] if evening.money == "counters" else [])


def _is_past_the_table(
    ledger: Ledger, evening: EveningResult, hand: str, debts: list[Debt]
) -> bool:
    """Says whether a hand's debts can now be closed only by payments, and not by `pays` lines."""
    if evening.money == "counters":
        return evening.is_counted or bool(ledger.open_of(evening).paid)
    # Unlike a payment, a line cannot say that it knew of its payer's later payments.
    payers = {(debt.payer, debt.currency) for debt in debts}
    has_paid_since = any(
        (one.payer, one.currency) in payers and one.day >= evening.day for one in ledger.payments
    )
    return evening.is_counted or has_paid_since or hand in ledger.hand_debts


def paid_after_the_count(records: Records, old: Hand, new: Hand) -> list[Payment]:
    """Logs a correction as payments, if it only adds `pays` lines that the counts do not have.

    As lines of the hand they would change the evening's results, which no payment may.
    """
    added = [step for step in new.steps[len(old.steps) :] if isinstance(step, PaysLine)]
    if not added or new != replace(old, steps=(*old.steps, *added)):
        return []
    book = _Cashbook(records)
    before = book.ledger.evening(*evening_and_currency(old.header))
    if not (before and before.by_counts and any(debts.hand == old.id for debts in before.debts)):
        return []
    hands = as_counted(FollowedEvening(before.evening).catch_up(records).streams)
    after = Ledger(reckon(new if hand.id == old.id else hand for hand in hands)).evening(
        before.evening, before.currency
    )
    if (
        after
        and after.by_counts
        and [one.result for one in after.players] != [one.result for one in before.players]
    ):
        book.log_all(
            (Debt(line.player, line.payee, line.amount, before.currency) for line in added), old.id
        )
    return book.made


class MoneySet(Struct, frozen=True):
    """How many hands have changed, and each player's balance that has, before and after."""

    hands: int
    balances: list[tuple[str, int, int]]


class SetMoney(Struct, frozen=True):
    """Says how the evenings of these hands were played. None leaves that unsaid."""

    hands: Sequence[str | int]
    money: Money | None
    reason: str | None = None

    def carry_out(self, records: Records) -> MoneySet:
        before = {(one.name, one.currency): one.balance for one in records.ledger().balances()}
        named = records.load(find_all(records, self.hands, with_voided=True))
        evenings = {evening_and_currency(stream.hand.header) for stream in named}
        keys = chain(*records.evenings_with([stream.key for stream in named]).values())
        changing = [
            stream
            for stream in records.load(sorted(keys))
            if stream.counts
            and kind_of(stream.hand) != "payments"
            and stream.hand.header.money != self.money
            and evening_and_currency(stream.hand.header) in evenings
        ]
        with records.appending() as writer:
            for stream in changing:
                new = replace(stream.hand, header=replace(stream.hand.header, money=self.money))
                writer.append(stream.key, [amendment(stream.hand, new, self.reason)])
        rows = (
            (one.name, before.get((one.name, one.currency), 0), one.balance)
            for one in records.ledger().balances()
        )
        return MoneySet(len(changing), [row for row in rows if row[1] != row[2]])
