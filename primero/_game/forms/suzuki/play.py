"""What Suzuki's game makes of folds, proofs and the showdown, and what it tells the referee."""

from typing import Self

from msgspec.structs import replace

from primero._game.engine import Finding, Move, Setup, State, Unrefereed, paying, with_finding
from primero._game.forms.suzuki import rules
from primero._game.forms.suzuki.effects import (
    FIRST_DRAW_COUNTS,
    forced_stake_skipped,
    going_all_in,
    owed_by,
)
from primero._game.forms.suzuki.offers import must_cover, turns_on_offer
from primero._game.forms.suzuki.turns import OwedStake, Turns, ended
from primero._game.forms.suzuki.words import forcing_ahead, standing_bid, turns_in_words
from primero._game.rules import Rules
from primero_events import Bid, CallShowdown, Exchange, ForcedStake, Pass, Prove, Stake
from primero_events._steps import Action


class Suzuki(Turns, frozen=True):
    DRAW_COUNTS = (1, 2)
    DEAL_SIZES = (4,)

    @classmethod
    def begin(cls, setup: Setup) -> Self:
        return cls(setup.order, setup.rules.showdown == "called")

    @classmethod
    def draw_counts(cls, rules: Rules) -> tuple[int, ...]:
        return FIRST_DRAW_COUNTS if rules.first_draw == "any" else cls.DRAW_COUNTS

    def unrefereed(self) -> Unrefereed:
        return UnrefereedSuzuki((), all_in=self.all_in, bid=self.bid)

    def after_total(self, seat: int, all_in: bool) -> Self:
        return replace(self, all_in=self.all_in | {seat} if all_in else self.all_in - {seat})

    def after_fold(self, state: State, seat: int) -> State:
        play: Turns = self
        if self.forced and self.forced.seat == seat:
            state, play = forced_stake_skipped(state, self, self.forced)
        elif self.forced and self.forced.bid.seat == seat:
            play = replace(play, forced=None)
        elif self.bid and not self.may_fold(state, seat):
            state, play = forced_stake_skipped(
                state, self, OwedStake(seat, self.bid, state.step, by_folding=True)
            )
        if len(state.still_in()) == 1:
            return replace(state, play=ended(play))
        staker = None if play.staker == seat else play.staker
        return replace(state, play=replace(play, waiting=self.waiting_but(seat), staker=staker))

    def at_showdown(self, state: State, seat: int | None) -> State:
        play: Turns = self
        if self.forced:
            state, play = forced_stake_skipped(state, self, self.forced)
        if not self.endless:
            state = with_finding(state, rules.early_showdown(state, seat, self.turn))
        return replace(state, play=ended(play))

    def thrown_in(self, state: State) -> State:
        return replace(state, play=replace(ended(self), unproved=()))

    def all_in_by_the_ante(self, state: State, seat: int, amount: int) -> State:
        state, short = going_all_in(state, seat), state.setup.rules.ante - amount
        if not short:
            return state
        state = with_finding(state, rules.short_stake(state, seat, amount, None))
        return paying(state, seat, 0, -short) if state.setup.rules.short == "excused" else state

    def all_in_seats(self) -> frozenset[int]:
        return self.all_in

    def after_proof(self, state: State, seat: int) -> State:
        bid = replace(self.bid, proved=True) if self.bid and self.bid.seat == seat else self.bid
        unproved = tuple([made for made in self.unproved if made.bid.seat != seat])
        return replace(state, play=replace(self, bid=bid, unproved=unproved))

    def too_late_to_deal(self, seat: int) -> bool:
        return seat in self.acted or seat in self.exchanged

    def to_act(self, state: State) -> int | None:
        return self.forced.seat if self.forced else self.turn

    def turns(self, state: State) -> list[Move]:
        return turns_on_offer(state, self)

    def may_fold(self, state: State, seat: int) -> bool:
        if self.forced:
            return self.forced.seat != seat
        return state.setup.rules.folding == "free" or not must_cover(state, self, seat)

    def showdown_may_begin(self, state: State) -> bool:
        return self.endless or not self.unfinished(state)

    def last_bidder(self) -> int | None:
        return self.bid.seat if self.bid else None

    def standing(self, state: State) -> str | None:
        return standing_bid(state, self)

    def prompt(self, state: State) -> str:
        return turns_in_words(state, self)

    def outlook(self, state: State) -> str:
        return forcing_ahead(state, self)

    def unfinished(self, state: State) -> bool:
        return self.turn is not None or self.forced is not None

    def closing_findings(self, state: State) -> tuple[Finding, ...]:
        return tuple([rules.proof_missing(state, made) for made in self.unproved])

    def forces(self, seat: int, action: Action) -> bool:
        return isinstance(action, Stake) and owed_by(self, seat, action) is not None

    def proof_seen_by(self, state: State, prover: int) -> int | None:
        if self.bid and self.bid.seat == prover and self.bid.forced_staker is not None:
            return self.bid.forced_staker
        owed = [*([self.forced] if self.forced else []), *self.unproved, *self.debts]
        return next((forcing.seat for forcing in owed if forcing.bid.seat == prover), None)


class UnrefereedSuzuki(Unrefereed, Suzuki, frozen=True):
    def every_turn(self, state: State, seat: int) -> list[Move]:
        rules, bid = state.setup.rules, self.bid.amount if self.bid else 0
        return [
            state.offer(seat, Pass, 1, 2),
            state.offer(seat, Bid, 1, rules.limit),
            state.offer(seat, Stake, bid, None),
            state.offer(seat, ForcedStake, bid, None),
            state.offer(seat, Prove),
            *([state.offer(seat, Exchange, 1, 4)] if rules.first_draw == "any" else []),
            *([state.offer(seat, CallShowdown)] if rules.showdown == "called" else []),
        ]
