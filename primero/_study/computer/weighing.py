"""Weighs a player's options by playing each out, in the same imagined deals."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import combinations
from math import fsum, sqrt
from operator import or_, sub
from typing import NamedTuple

from primero._game.cards import HAND_SIZE, each
from primero._game.referee import outcome_of, shares
from primero._study.computer.guessing import Guesser, ImaginedDeal
from primero._study.computer.habits import MADE, habits_for
from primero._study.computer.spots import DRAWS, MATCHES, NOTHING, WAGERS, Spot
from primero_events import Bid, CallShowdown, Fold

# Leads, in standard errors: to call a choice costly, to stop playing one out, and to break a habit.
ERRORS_TO_BE_SURE = 3
_ERRORS_TO_DROP, _ERRORS_TO_DIFFER = 2.5, 1.5
_FIRST_DEALS, _MOST_DEALS = 48, 384
_AFTER_EACH_WAGER = 0.25


class Option(NamedTuple):
    """One way to take a turn, and the spot that it leads to. `amount` is that of a wager."""

    kind: str
    then: Spot
    amount: int = 0
    discard: int = 0


@dataclass(eq=False)
class Estimate:
    """What an option has won in each deal, less what it has cost from here on."""

    option: Option
    gains: list[float] = field(default_factory=list)
    shares: list[float] = field(default_factory=list)  # Of the main pot.
    value: float = 0
    chance: float = 0

    def lead_over(self, other: "Estimate") -> tuple[float, float]:
        """Gives by how much it did better in the deals that both played, and the error of that."""
        leads = list(map(sub, self.gains, other.gains))
        mean = fsum(leads) / len(leads)
        return mean, sqrt(fsum([(lead - mean) ** 2 for lead in leads])) / len(leads)


def options_at(spot: Spot, cards: int) -> Iterator[Option]:
    """Yields the options that are within the rules for these cards, with three sizes of wager."""
    assert spot.turn
    setup, habits = spot.state.setup, habits_for(spot.state.setup.ranking)
    for kind in spot.moves:
        if kind in DRAWS and spot.counts:
            counts = (n for n in spot.counts if n or not spot.turn.optional)
            thrown = (sum(some) for count in counts for some in combinations(each(cards), count))
            yield from (Option(kind, spot.after(kind), discard=discard) for discard in thrown)
        elif kind in WAGERS:
            may_claim = kind != Bid.kind or setup.rules.overstating == "allow"
            may_claim = may_claim or setup.ranking.strength(cards) >= spot.least_claim
            # Real rivals who have raised do not give up as the imagined ones may.
            is_rash = habits.weakness(cards) > 2 * _AFTER_EACH_WAGER**spot.course.wagers
            if spot.wager and may_claim and not is_rash:
                sizes = sorted({-(-spot.largest_wager * tenths // 10) for tenths in (2, 5, 10)})
                yield from (Option(kind, spot.after_step(spot.step(kind, n)), n) for n in sizes)
        elif kind == CallShowdown.kind:
            if habits.weakness(cards) < MADE:
                yield Option(kind, spot.after(kind))
        elif spot.match or kind not in MATCHES:
            yield Option(kind, spot.after(kind))
    if spot.turn.optional:
        yield Option(NOTHING, spot.after(NOTHING))


def sensible(options: Iterable[Option], spot: Spot) -> list[Option]:
    """Leaves out a fold, if there is a way to stay in for nothing."""
    options = list(options)
    is_free = any(one.kind != Fold.kind and spot.cost_of(one.then) <= 0 for one in options)
    return [option for option in options if option.kind != Fold.kind or not is_free]


def steadiest(weighed: Sequence[Estimate], spot: Spot, cards: int) -> Estimate:
    """Picks the best estimate.

    Draws differ so little that the one made by habit is preferred, unless it is clearly beaten.
    """
    best, habits = weighed[0], habits_for(spot.state.setup.ranking)
    if best.option.kind not in DRAWS or not spot.counts:
        return best
    usual = best.option.kind, habits.discards(cards, spot.counts)
    for estimate in weighed:
        if (estimate.option.kind, estimate.option.discard) == usual:
            lead, error = best.lead_over(estimate)
            return estimate if lead <= _ERRORS_TO_DIFFER * error else best
    return best


class Scales:
    """Plays out the options of the player at a spot, in at most a fixed number of deals."""

    def __init__(self, spot: Spot, guesser: Guesser) -> None:
        self._spot, self._guesser, self._deals = spot, guesser, list[ImaginedDeal]()
        self._setup, self._habits = spot.state.setup, habits_for(spot.state.setup.ranking)

    def weigh(self, options: Sequence[Option], to_the_end: int = 0) -> list[Estimate]:
        """Gives the estimates, the best first.

        An option that is surely worse is dropped early, unless it is among the first `to_the_end`.
        """
        deals = _MOST_DEALS * 3 // max(3, len(self._spot.state.still_in()))  # Each costs more.
        estimates = [Estimate(option) for option in options]
        running, played, dropped = estimates, 0, list[tuple[Estimate, Estimate]]()
        while played < deals and (running[1:] or not played or to_the_end):
            played = min(deals, max(_FIRST_DEALS, 2 * played))
            for estimate in running:
                self._play(estimate, played)
            best, kept = max(running, key=lambda one: one.value), []
            for estimate in running:
                lead, error = best.lead_over(estimate)
                # A few deals may hold none of the rare ones in which an option pays.
                is_worse = lead > _ERRORS_TO_DROP * error + self._spot.state.pot / played
                if is_worse and estimate not in estimates[:to_the_end]:
                    dropped.append((estimate, best))
                else:
                    kept.append(estimate)
            running = kept
        for estimate, better in reversed(dropped):
            estimate.value = better.value - better.lead_over(estimate)[0]
            behind = fsum(map(sub, better.shares, estimate.shares)) / len(estimate.shares)
            estimate.chance = min(1, max(0, better.chance - behind)) if estimate.chance else 0
        return sorted(estimates, key=lambda one: (-round(one.value, 6), -one.chance))

    def chance_after(self, option: Option, drawn: int) -> float:
        """Gives an option's chance of the pot in the deals so far, if these cards come."""
        won = [self._play_out(option, deal, drawn)[1] for deal in self._deals]
        return fsum(won) / len(won)

    def _play(self, estimate: Estimate, deals: int) -> None:
        self._deals += [self._guesser.deal() for _ in range(deals - len(self._deals))]
        for deal in self._deals[len(estimate.gains) : deals]:
            gain, share = self._play_out(estimate.option, deal)
            estimate.gains.append(gain)
            estimate.shares.append(share)
        estimate.value = fsum(estimate.gains) / deals
        estimate.chance = fsum(estimate.shares) / deals

    def _play_out(self, option: Option, deal: ImaginedDeal, drawn: int = 0) -> tuple[float, float]:
        """Plays to the end. Gives the player's gain, and share of the main pot."""
        habits, dealer, spot = self._habits, _Dealer(deal), option.then
        cards = dealer.cards
        if drawn:
            cards[self._spot.seat] = cards[self._spot.seat] ^ option.discard | drawn
        elif option.discard:
            dealer.change(self._spot.seat, option.discard)
        while spot.turn:
            seat = spot.seat
            held = deal.first_two[seat] if spot.has_two_cards else cards[seat]
            kind = habits.choice(deal.tempers[seat], spot, held)
            if kind in DRAWS and spot.counts:
                dealer.change(seat, habits.discards(held, spot.counts))
            spot = spot.after(kind)
        return self._result(spot, cards)

    def _result(self, end: Spot, cards: list[int]) -> tuple[float, float]:
        seat, pots, strength = self._spot.seat, end.pots, self._setup.ranking.strength
        strengths = {one: strength(cards[one]) for one in pots[0].seats if cards[one]}
        outcome = outcome_of(pots, strengths, self._setup.showdown)
        won: float = shares(pots, outcome, len(cards))[seat]
        if not all(outcome):  # A pot that stays on the table is everyone's to play for.
            carried = sum(pot.amount for pot, own in zip(pots, outcome, strict=True) if not own)
            won += carried / len(cards)
        share = 1 / len(outcome[0]) if seat in outcome[0] else 0
        return won - self._spot.cost_of(end), share


class _Dealer:
    """Deals the draws of one play. Each seat has its own place in the stock.

    So a rival draws the same cards whichever option is tried, and the options differ less by luck.
    """

    def __init__(self, deal: ImaginedDeal) -> None:
        self.cards, self._stock, self._gone = deal.cards.copy(), deal.stock, deal.gone

    def change(self, seat: int, discard: int) -> None:
        stock, cards = self._stock, self.cards[seat] ^ discard
        if self._gone.bit_count() + HAND_SIZE > len(stock):
            self._gone = reduce(or_, self.cards)
        place = seat * len(stock) // len(self.cards)
        while cards.bit_count() < HAND_SIZE:
            place = (place + 1) % len(stock)
            if not stock[place] & self._gone:
                cards, self._gone = cards | stock[place], self._gone | stock[place]
        self.cards[seat] = cards
