"""Deals a real hand: it holds everyone's cards and the stock, and takes the dealer's steps."""

from random import Random
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from primero._game.cards import HAND_SIZE, named, names
from primero._game.engine import State
from primero._game.referee import outcome_of, shares
from primero._study.computer.course import Course
from primero_events import Carry, Collect, Deal, Show, Step
from primero_events._steps import Draw


class Dealer(Struct):
    """Where every card is. `held` has each seat's, and the `stock` is drawn from its end."""

    seed: str
    held: list[list[str]]
    stock: list[str]
    thrown: list[str] = []

    @classmethod
    def shuffling(cls, state: State, seed: str, held: list[list[str]], gone: int = 0) -> Self:
        in_hands = named(card for cards in held for card in cards)
        stock = names(state.setup.pack.cards & ~in_hands & ~gone)
        Random(seed).shuffle(stock)
        return cls(seed, held, stock, names(gone & ~in_hands))

    def _take(self, seat: int, count: int) -> tuple[str, ...]:
        if count > len(self.stock):
            self.stock, self.thrown = self.stock + self.thrown, []
            Random(f"{self.seed} {self.stock}").shuffle(self.stock)
        cards = tuple(self.stock.pop() for _ in range(count))
        self.held[seat] += cards
        return cards

    def with_its_draws(self, state: State, step: Step) -> Step:
        """Deals the cards for a step that discards some."""
        if not (isinstance(step, Draw) and step.discards):
            return step
        seat = state.setup.seats[step.player]
        self.held[seat] = [card for card in self.held[seat] if card not in step.discards]
        drawn = self._take(seat, len(step.discards))
        self.thrown += step.discards
        return replace(step, draws=drawn, count=None)

    def steps(self, course: Course) -> list[Step]:
        """Gives the deal, the showdown or the payout that is due, if any is."""
        state = course.state
        seats, size = state.still_in(), min(state.play.DEAL_SIZES)
        is_short = len(self.held[seats[0]]) < HAND_SIZE
        if not self.held[seats[0]] or (is_short and course.needs_more_cards()):
            return [Deal(state.name(seat), self._take(seat, size)) for seat in seats]
        if state.payout_step or course.next_turn():
            return []
        shows = [
            Show(state.name(seat), cards=tuple(self.held[seat])) for seat in state.yet_to_show()
        ]
        return [*(shows if seats[1:] else ()), *self._payout(state)]

    def _payout(self, state: State) -> list[Step]:
        pots = [pot for pot in state.play.pots(state, state.paid) if pot.contested]
        strengths = {
            seat: state.setup.ranking.strength(named(cards)) for seat, cards in enumerate(self.held)
        }
        outcome = outcome_of(pots, strengths, state.setup.showdown)
        won = shares(pots, outcome, len(self.held))
        winners = {seat for own in outcome for seat in own}
        collects = (
            Collect(state.name(seat), won[seat]) for seat in state.setup.order if seat in winners
        )
        return [*collects, *([] if all(outcome) else [Carry()])]
