"""The evening so far: a pure fold over its hands."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from primero._evening.netting import fewest_payments
from primero._evening.purses import EveningFinding, Purse, Purses, PursesInHand, has_purse_lines
from primero._hands import EveningKey, Hand, evening_and_currency, has_play, judge_hand
from primero._mends import Doubt, doubts_about, with_leftovers
from primero._referee import Account, Audit, Transfer


class Standing(Struct, frozen=True):
    """A player's evening. `result` is `net` plus `owed`, and `purse` is None if unknown."""

    name: str
    hands: int
    net: int
    owed: int
    result: int
    bought: int
    cashed: int
    purse: int | None
    questioned: int = 0  # The part of `owed` that is not firm.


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


class WronglyCarried(Struct, frozen=True):
    """A pot that had a winner and stayed on the table, and the hand in which it was won at last."""

    hand: str
    amount: int
    won_in: str | None = None
    won_by: tuple[str, ...] | None = None


class _Totals(NamedTuple):
    hands: int = 0
    net: int = 0
    owed: int = 0
    questioned: int = 0


class Tally(Struct, frozen=True):
    """An evening's running totals, in order of seating, and the audit of its `last` hand."""

    evening_key: EveningKey
    currency: str | None
    hands: int = 0
    last: Audit | None = None
    totals: dict[str, _Totals] = {}
    purses: Purses = {}
    left_out: tuple[str, ...] = ()
    findings: tuple[EveningFinding, ...] = ()
    wrongly_carried: tuple[WronglyCarried, ...] = ()
    owing: tuple[tuple[Hand, Audit], ...] = ()

    def after(self, hand: Hand) -> "Tally":
        """A hand with only purse lines, as a voided one has, was not played."""
        audit = with_leftovers(judge_hand(hand).audit, self.last)
        seated = {name: _Totals() for name in hand.header.players if name not in self.totals}
        tally = replace(self, totals=self.totals | seated)
        if has_purse_lines(hand) or any(purse.coins is not None for purse in self.purses.values()):
            followed = PursesInHand(self.purses, hand, audit)
            purses, findings = followed.after, followed.findings
        else:
            purses, findings = {**self.purses, **self._having_played(hand)}, []
        if has_purse_lines(hand) and not has_play(hand):
            return replace(tally, purses=purses, findings=(*self.findings, *findings))
        return replace(
            tally,
            hands=self.hands + 1,
            last=audit,
            totals=tally.totals
            | {one.name: _with(tally.totals[one.name], one, audit.firm) for one in audit.players},
            purses=purses,
            left_out=self.left_out if audit.money_is_known else (*self.left_out, audit.hand),
            findings=(*self.findings, *carry_mismatch(self.last, audit), *findings),
            wrongly_carried=_traced(self.wrongly_carried, audit),
            owing=(*self.owing, (hand, audit)) if audit.transfers else self.owing,
        )

    def _having_played(self, hand: Hand) -> Purses:
        players = hand.header.players if has_play(hand) else ()
        return {name: replace(self.purses.get(name, Purse()), has_played=True) for name in players}

    def standings(self) -> tuple[Standing, ...]:
        found = []
        for name, (hands, net, owed, questioned) in self.totals.items():
            purse = self.purses.get(name, Purse())
            if hands or purse != Purse():
                found.append(
                    Standing(
                        name,
                        hands,
                        net,
                        owed,
                        net + owed,
                        purse.bought,
                        purse.cashed,
                        purse.coins,
                        questioned,
                    )
                )
        return tuple(found)

    def reckoning(self) -> Reckoning:
        players = self.standings()
        return Reckoning(
            self.evening_key.id,
            self.currency,
            self.hands,
            self.last.carried_out if self.last else 0,
            self.left_out,
            players,
            tuple(fewest_payments({one.name: one.result for one in players})),
            tuple(fewest_payments({one.name: one.owed for one in players})),
            self.findings,
            self.wrongly_carried,
            *doubts_about(self.owing),
            tuple(fewest_payments({one.name: one.result - one.questioned for one in players})),
            tuple(fewest_payments({one.name: one.owed - one.questioned for one in players})),
        )


class TalliesByEvening:
    """A tally for each evening and currency, in the order in which they first come."""

    def __init__(self) -> None:
        self._tallies: dict[object, Tally] = {}

    def before(self, hand: Hand) -> Tally:
        evening = evening_and_currency(hand.header)
        return self._tallies.get(evening) or Tally(*evening)

    def add(self, hand: Hand) -> None:
        self._tallies[evening_and_currency(hand.header)] = self.before(hand).after(hand)

    def tallies(self) -> list[Tally]:
        return list(self._tallies.values())


def tallies(hands: Iterable[Hand]) -> list[Tally]:
    evenings = TalliesByEvening()
    for hand in hands:
        evenings.add(hand)
    return evenings.tallies()


def _with(totals: _Totals, account: Account, firm: bool) -> _Totals:
    hands, net, owed, questioned = totals
    debt = account.owed or 0
    return _Totals(
        hands + 1, net + (account.net or 0), owed + debt, questioned + (0 if firm else debt)
    )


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
