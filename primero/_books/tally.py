"""The evening so far: a pure fold over its hands."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from primero._books.netting import fewest_payments
from primero._books.purses import EveningFinding, Purse, Purses, PursesInHand, has_purse_lines
from primero._books.results import EveningResult, HandDebts, HandTotals, Standing
from primero._game.engine import State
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
from primero_events._stream import Money

# A hand's states and its audit, from a caller that has them already.
Played: TypeAlias = tuple[list[State], Audit]
_NO_PURSE = Purse()


class Reckoning(Struct, frozen=True):
    """An evening's results. `payments` square the results, and `corrections` only what is owed."""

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
    firm_payments: tuple[Transfer, ...] = ()  # These two leave out the debts that are not firm.
    firm_corrections: tuple[Transfer, ...] = ()
    money: Money | None = None
    by_counts: bool = False  # Whether the counts, and not the hands, gave the results.
    counts_are_off_by: int = 0  # What the counts have more than the buy-ins.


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

    def after(self, hand: Hand, played: Played | None = None) -> "Tally":
        """Adds a hand. Lines that stand outside play, as a voided hand's do, are no hand."""
        kind = kind_of(hand)
        if kind == "payments":
            return self
        each_state, audit = played or _played(hand)
        audit = with_leftovers(audit, self.last)
        seated = {name: HandTotals() for name in hand.header.players if name not in self.totals}
        tally = replace(self, totals=self.totals | seated, money=hand.header.money or self.money)
        if has_purse_lines(hand) or any(purse.coins is not None for purse in self.purses.values()):
            followed = PursesInHand(self.purses, hand, audit, each_state).follow()
            purses, findings = followed.after, followed.findings
        else:
            purses, findings = {**self.purses, **self._having_played(hand)}, []
        if kind == "purses":
            return replace(tally, purses=purses, findings=(*self.findings, *findings))
        return replace(
            tally,
            hands=self.hands + 1,
            last=audit,
            carried_in=self.carried_in if self.hands else audit.carried_in,
            totals=_with_hand(tally.totals, audit),
            purses=purses,
            left_out=self.left_out if audit.money_is_known else (*self.left_out, audit.hand),
            findings=(*self.findings, *carry_mismatch(self.last, audit), *findings),
            wrongly_carried=_traced(self.wrongly_carried, audit),
            owing=(*self.owing, (hand, audit)) if audit.transfers or audit.doubt else self.owing,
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
            unrecorded = gains[name] - totals.net - totals.questioned if gains else 0
            found.append(totals.standing(name, self.purses.get(name, _NO_PURSE), unrecorded))
        return tuple(found)

    def result(self) -> EveningResult:
        debts = (
            HandDebts(audit.hand, {one.name: one.owed or 0 for one in audit.players}, audit.doubt)
            for _, audit in self.owing
        )
        return EveningResult(
            evening=self.evening_key,
            currency=self.currency,
            money=self.money,
            players=self.standings(),
            by_counts=self._deciding_gains() is not None,
            debts=tuple(debts),
        )

    def reckoning(self) -> Reckoning:
        result = self.result()
        players = result.players
        doubtful, unsearched = doubts_about([pair for pair in self.owing if pair[1].transfers])
        firm_debts = {player.name: player.owed - player.questioned for player in players}
        return Reckoning(
            evening=self.evening_key.id,
            currency=self.currency,
            hands=self.hands,
            carried=self.last.carried_out if self.last else 0,
            left_out=self.left_out,
            players=players,
            payments=tuple(fewest_payments({player.name: player.result for player in players})),
            corrections=tuple(fewest_payments({player.name: player.owed for player in players})),
            findings=self.notes,
            wrongly_carried=self.wrongly_carried,
            doubtful=doubtful,
            unsearched=unsearched,
            firm_payments=tuple(fewest_payments(result.firm_results())),
            firm_corrections=tuple(fewest_payments(firm_debts)),
            money=self.money,
            by_counts=result.by_counts,
            counts_are_off_by=self._counts_are_off_by(),
        )


class TalliesByEvening:
    """A tally for each evening and currency, in the order in which they first come."""

    def __init__(self) -> None:
        self._tallies: dict[object, Tally] = {}

    def before(self, hand: Hand) -> Tally:
        evening = evening_and_currency(hand.header)
        return self._tallies.get(evening) or Tally(*evening)

    def add(self, hand: Hand, played: Played | None = None) -> None:
        self._tallies[evening_and_currency(hand.header)] = self.before(hand).after(hand, played)

    def tallies(self) -> list[Tally]:
        return [tally for tally in self._tallies.values() if tally.totals]


def tallies(hands: Iterable[Hand]) -> list[Tally]:
    evenings = TalliesByEvening()
    for hand in hands:
        evenings.add(hand)
    return evenings.tallies()


def reckon(hands: Iterable[Hand]) -> list[EveningResult]:
    """Folds hands, in the order played, into a result for each evening and coin."""
    return [tally.result() for tally in tallies(hands)]


def _with_hand(totals: dict[str, HandTotals], audit: Audit) -> dict[str, HandTotals]:
    winners = audit.winners or ()
    return totals | {
        one.name: totals[one.name].plus(one.net, one.owed, audit.firm, one.name in winners)
        for one in audit.players
    }


def _played(hand: Hand) -> Played:
    each_state = states(hand)
    return each_state, judge_hand(hand, each_state[-1]).audit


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
