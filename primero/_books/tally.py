"""The evening so far: a pure fold over its hands."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from primero._books.ledger import Ledger
from primero._books.netting import Debt, fewest_payments
from primero._books.payments import Payment, payments_in, pays_after_the_count
from primero._books.purses import EveningFinding, Purse, Purses, PursesInHand, has_purse_lines
from primero._books.results import (
    SAY_HOW_IT_WAS_PLAYED,
    EveningResult,
    HandDebts,
    HandTotals,
    Question,
    Standing,
    figures_in_words,
    question_about,
)
from primero._game.engine import State
from primero._game.english import coins
from primero._game.hands import (
    EveningKey,
    Hand,
    evening_and_currency,
    fingerprint,
    has_play,
    judge_hand,
    kind_of,
    states,
)
from primero._game.referee import Audit, Transfer
from primero._mends import Doubt, doubts_about, with_leftovers
from primero_events import Pay, Settlement
from primero_events._stream import Money

_NO_PURSE = Purse()


class Reckoning(Struct, frozen=True):
    """An evening's results, and what is still `to_pay` of it.

    If nothing had been paid, `payments` would square the results, and `corrections` the debts.
    """

    evening: str
    currency: str | None
    hands: int
    carried: int | None
    left_out: tuple[str, ...]
    players: tuple[Standing, ...]
    payments: tuple[Transfer, ...]
    corrections: tuple[Transfer, ...]
    findings: tuple[EveningFinding, ...]
    wrongly_carried: tuple["WronglyCarried", ...]
    doubtful: tuple[Doubt, ...]  # Debts that are not firm, or that a mend would cancel.
    unsearched: int  # Hands with debts that were too many to search for mends.
    firm_payments: tuple[Transfer, ...]  # These two are the same as `payments` and `corrections`.
    firm_corrections: tuple[Transfer, ...]
    money: Money | None
    by_counts: bool  # Whether the counts, and not the hands, gave the results.
    counts_are_off_by: int  # What the counts have more than the buy-ins.
    to_pay: list[Debt]  # If it does not say how it was played, this is as for coins.
    to_pay_if_counters: list[Debt]
    paid: list[Payment]
    others_open: bool  # Whether its players have other items open too.
    is_netted: bool  # Whether `to_pay` has the ledger's lines, since no pairs of its own are left.
    is_part: bool  # Whether it has only some hands of the evening, which `to_pay` is all of.
    questions: list[Question]


class WronglyCarried(Struct, frozen=True):
    """A pot that had a winner and stayed on the table, and the hand in which it was won at last."""

    hand: str
    amount: int
    won_in: str | None = None
    won_by: tuple[str, ...] | None = None


class Tally(Struct, frozen=True):
    """An evening's running totals, in order of seating, and the audit of its `last` hand."""

    evening_key: EveningKey
    currency: str | None
    hands: int = 0
    last: Audit | None = None
    totals: dict[str, HandTotals] = {}
    purses: Purses = {}
    left_out: tuple[str, ...] = ()
    findings: tuple[EveningFinding, ...] = ()
    wrongly_carried: tuple[WronglyCarried, ...] = ()
    owing: tuple[tuple[Hand, Audit], ...] = ()
    money: Money | None = None
    carried_in: int = 0  # What lay on the table before the first hand.
    ways_played: frozenset[Money] = frozenset()  # What its hands say under `Money:`.
    questions: tuple[Question, ...] = ()
    payments: tuple[Payment, ...] = ()
    paid_in_hands: tuple[Transfer, ...] = ()
    paid_late: tuple[Payment, ...] = ()  # The `pays` lines after their payer's last count.

    def after(
        self, record: Hand, audit: Audit | None = None, each_state: list[State] | None = None
    ) -> "Tally":
        """Adds a hand, or lines outside play. A caller who has its audit or states gives them."""
        kind, header, tally = kind_of(record), record.header, self
        lines = set(map(type, record.steps))
        if Settlement in lines:
            tally = replace(tally, payments=(*self.payments, *payments_in(record)))
        if kind == "payments":
            return tally
        if audit is None:
            each_state = states(record)
            audit = judge_hand(record, each_state[-1]).audit
        audit = with_leftovers(audit, self.last)
        seated = {name: HandTotals() for name in header.players if name not in self.totals}
        if has_purse_lines(record) or any(
            purse.coins is not None for purse in self.purses.values()
        ):
            followed = PursesInHand(
                self.purses, record, audit, each_state or states(record)
            ).follow()
            purses, findings = followed.after, followed.findings
        else:
            purses, findings = {**self.purses, **self._having_played(record)}, []
        if kind == "hand":
            findings = [*carry_mismatch(self.last, audit), *findings]
        tally = replace(
            tally,
            totals=self.totals | seated,
            purses=purses,
            findings=(*self.findings, *findings) if findings else self.findings,
            money=self.money if self.ways_played else header.money or self.money,
        )
        if kind == "purses":
            return tally
        tally = tally._with_hand(record, audit)
        return tally._with_pays_lines(record) if Pay in lines or self.paid_late else tally

    def _with_hand(self, hand: Hand, audit: Audit) -> "Tally":
        winners, money = audit.winners or (), hand.header.money
        question = question_about(audit, self.currency) if hand.steps else None
        totals = {
            one.name: self.totals[one.name].plus(one.net, one.owed, audit.firm, one.name in winners)
            for one in audit.players
        }
        return replace(
            self,
            hands=self.hands + 1,
            last=audit,
            carried_in=self.carried_in if self.hands else audit.carried_in,
            totals=self.totals | totals,
            left_out=self.left_out if audit.money_is_known else (*self.left_out, audit.hand),
            wrongly_carried=_traced(self.wrongly_carried, audit),
            owing=(*self.owing, (hand, audit)) if audit.transfers else self.owing,
            money=money or self.money,
            ways_played=self.ways_played | {money} if money else self.ways_played,
            questions=(*self.questions, question) if question else self.questions,
        )

    def _with_pays_lines(self, hand: Hand) -> "Tally":
        lines = [
            Transfer(step.player, step.payee, step.amount)
            for step in hand.steps
            if type(step) is Pay
        ]
        # Whoever plays on had the purse counted only in passing.
        late = [
            one for one in self.paid_late if (one.payer or one.payee) not in hand.header.players
        ]
        return replace(
            self,
            paid_in_hands=(*self.paid_in_hands, *lines),
            paid_late=(*late, *pays_after_the_count(hand)),
        )

    def _having_played(self, hand: Hand) -> Purses:
        players = hand.header.players if has_play(hand) else ()
        return {
            name: replace(purse, has_played=True, counted=False)
            for name in players
            if not (purse := self.purses.get(name, _NO_PURSE)).has_played or purse.counted
        }

    @property
    def notes(self) -> tuple[EveningFinding, ...]:
        """Gives the findings.

        With no hand written there is no record for a count to differ from.
        """
        return self.findings if self.hands else ()

    def _gains(self) -> dict[str, int] | None:
        """Gives each player's count less the buy-ins, if every purse has been counted."""
        gains = {name: self.purses.get(name, _NO_PURSE).gain() for name in self._present()}
        known = {name: gain for name, gain in gains.items() if gain is not None}
        return known if known and known == gains else None

    def _present(self) -> list[str]:
        totals = self.totals.items()
        return [
            name
            for name, own in totals
            if own.hands or self.purses.get(name, _NO_PURSE) != _NO_PURSE
        ]

    def _counts_are_off_by(self) -> int:
        gains, left = self._gains(), (self.last.carried_out or 0) if self.last else 0
        return sum(gains.values()) + left - self.carried_in if gains else 0

    def _deciding_gains(self) -> dict[str, int] | None:
        """Gives the gains, if they add up and do not fit the hands."""
        gains = self._gains()
        if not gains or self._counts_are_off_by():
            return None
        fits = all(
            self.totals[name].net in (gain, gain + self.purses[name].all_by_pays)
            for name, gain in gains.items()
        )
        return None if fits and self.hands else gains

    def standings(self) -> tuple[Standing, ...]:
        gains, found = self._deciding_gains(), []
        for name in self._present():
            totals = self.totals[name]
            late = sum(
                one.amount * ((one.payee == name) - (one.payer == name)) for one in self.paid_late
            )
            unrecorded = gains[name] - (totals.net - late) if gains else 0
            found.append(totals.standing(name, self.purses.get(name, _NO_PURSE), unrecorded))
        return tuple(found)

    def result(self) -> EveningResult:
        players, is_mixed = self.standings(), len(self.ways_played) > 1
        money = None if is_mixed else self.money
        # Once the counters are counted, only money can be handed over.
        late = [
            replace(one, pays_for=self.evening_key.id)
            for one in self.paid_late
            if money == "counters"
        ]
        firm = (audit for _, audit in self.owing if audit.firm)
        purses = self.purses.values()
        return EveningResult(
            evening=self.evening_key,
            currency=self.currency,
            money=money,
            players=players,
            by_counts=self._deciding_gains() is not None,
            debts=tuple(HandDebts(audit.hand, audit.transfers or ()) for audit in firm),
            questions=tuple(self._open_questions(players)),
            payments=(*self.payments, *late),
            paid_in_hands=self.paid_in_hands,
            is_counted=any(
                purse.has_played and (purse.counted or purse.cashed) for purse in purses
            ),
        )

    def _open_questions(self, players: Sequence[Standing]) -> Iterator[Question]:
        name, currency = self.evening_key.id, self.currency
        counts_add_up = self._gains() is not None and not self._counts_are_off_by()
        yield from (
            one for one in self.questions if one.kind != "unknown-money" or not counts_add_up
        )
        gains = {
            player: gain
            for player, purse in self.purses.items()
            if (gain := purse.gain()) is not None
        }
        if gains and not (self.hands or counts_add_up):
            off = sum(gains.values())
            why = (
                f"The counts come to {coins(abs(off), currency)} "
                f"{'more' if off > 0 else 'less'} than the buy-ins."
                if self._gains()
                else "Not every purse has both a buy-in and a count."
            )
            doubt = f"{why} By the counts: {figures_in_words(gains) or 'no change'}."
            yield Question(name, doubt, "counts", currency, gains, "Correct a count or a buy-in.")
        if len(self.ways_played) > 1:
            results = {player.name: player.result for player in players}
            doubt = (
                "Some of its hands say counters, and some say coins. The results are: "
                f"{figures_in_words(results) or 'all level'}."
            )
            yield Question(name, doubt, "mixed-money", currency, results, SAY_HOW_IT_WAS_PLAYED)

    def reckoning(self, ledger: Ledger | None = None) -> Reckoning:
        """Reports on the evening. Without the `ledger` that it is in, it stands alone."""
        result = self.result()
        ledger, players = ledger or Ledger([result]), result.players
        whole = ledger.evening(self.evening_key, self.currency) or result
        still_open = ledger.open_of(whole)
        doubtful, unsearched = doubts_about(
            [pair for pair in self.owing if not ledger.is_paid(pair[1].hand)]
        )
        payments = tuple(fewest_payments({player.name: player.result for player in players}))
        corrections = tuple(
            fewest_payments({one.name: one.owed - one.questioned for one in players})
        )
        doubles = ledger.questions([player.name for player in players])
        return Reckoning(
            evening=self.evening_key.id,
            currency=self.currency,
            hands=self.hands,
            carried=self.last.carried_out if self.last else 0,
            left_out=self.left_out,
            players=players,
            payments=payments,
            corrections=corrections,
            findings=self.notes,
            wrongly_carried=self.wrongly_carried,
            doubtful=doubtful,
            unsearched=unsearched,
            firm_payments=payments,
            firm_corrections=corrections,
            money=whole.money,
            by_counts=result.by_counts,
            counts_are_off_by=self._counts_are_off_by(),
            to_pay=still_open.to_pay,
            to_pay_if_counters=(ledger if whole.money else ledger.assuming("counters"))
            .open_of(whole)
            .to_pay,
            paid=still_open.paid,
            others_open=still_open.others_open,
            is_netted=still_open.is_netted,
            is_part=whole.players != players,
            questions=[*result.questions, *(one for one in doubles if one.kind == "paid-twice")],
        )


class TalliesByEvening:
    """A tally for each evening and currency, in the order in which they first come."""

    def __init__(self) -> None:
        self._tallies: dict[object, Tally] = {}

    def before(self, hand: Hand) -> Tally:
        evening = evening_and_currency(hand.header)
        return self._tallies.get(evening) or Tally(*evening)

    def add(
        self, hand: Hand, audit: Audit | None = None, each_state: list[State] | None = None
    ) -> None:
        tally = self.before(hand).after(hand, audit, each_state)
        self._tallies[evening_and_currency(hand.header)] = tally

    def tallies(self) -> list[Tally]:
        return [tally for tally in self._tallies.values() if tally.totals]

    def results(self) -> list[EveningResult]:
        """Gives every evening's result, and one with no players for a day of payments alone."""
        return [tally.result() for tally in self._tallies.values()]


def _tallied(hands: Iterable[Hand]) -> TalliesByEvening:
    evenings = TalliesByEvening()
    for hand in hands:
        evenings.add(hand)
    return evenings


def tallies(hands: Iterable[Hand]) -> list[Tally]:
    return _tallied(hands).tallies()


def reckonings(hands: Iterable[Hand], log: Ledger | None = None) -> list[Reckoning]:
    """Reports on each evening of these hands: by the ledger of their `log`, or else their own."""
    evenings = _tallied(hands)
    ledger = log or Ledger(evenings.results())
    return [tally.reckoning(ledger) for tally in evenings.tallies()]


def reckon(hands: Iterable[Hand]) -> list[EveningResult]:
    """Folds hands, in the order played, into a result for each evening and coin."""
    return _tallied(hands).results()


def carry_mismatch(before: Audit | None, audit: Audit) -> list[EveningFinding]:
    if before is None or before.carried_out in (None, audit.carried_in):
        return []
    message = (
        f"The hand began with {audit.carried_in} on the table, but '{before.hand}' left "
        f"{before.carried_out}."
    )
    return [EveningFinding(audit.hand, 0, "carry-mismatch", None, message)]


def _traced(earlier: tuple[WronglyCarried, ...], audit: Audit) -> tuple[WronglyCarried, ...]:
    if audit.carried_in and not audit.carried_out:
        earlier = tuple(
            one if one.won_in else replace(one, won_in=audit.hand, won_by=audit.winners)
            for one in earlier
        )
    if any(one.code == "wrong-payout" and one.player is None for one in audit.findings):
        return (*earlier, WronglyCarried(audit.hand, audit.carried_out or 0))
    return earlier


def each_once(hands: Iterable[Hand], warn: Callable[[str], None]) -> Iterator[Hand]:
    """Leaves out a hand that was named twice, which would double its debts."""
    seen: defaultdict[str, set[str]] = defaultdict(set)
    for hand in hands:
        versions, content = seen[hand.id], fingerprint(hand)
        if content in versions:
            warn(f"'{hand.id}' was given twice, and is counted once.")
            continue
        if versions:
            warn(f"two different hands have the id '{hand.id}', and both are counted.")
        versions.add(content)
        yield hand
