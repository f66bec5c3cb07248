"""The usual course of a hand: whose turn it is, and which of the legal moves belong to that turn.

The referee lets a table bet and exchange in any order. A computer needs one order to follow.
"""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from primero._game.cards import HAND_SIZE
from primero._game.engine import Move, State
from primero._game.hands import next_state
from primero._game.referee import moves_before_the_showdown
from primero_events import (
    Bet,
    Bid,
    Call,
    Check,
    Deal,
    Exchange,
    Fold,
    ForcedCall,
    ForcedStake,
    Knock,
    Pass,
    Prove,
    Raise,
    Refuse,
    Stake,
    Step,
)

_DUTIES = (ForcedStake.kind, ForcedCall.kind, Prove.kind)
_AT_THE_CARDS = (Exchange.kind, Knock.kind)


class Phase(IntEnum):
    """The parts of a hand that is bet in rounds. Suzuki's game is all `FOUR_CARDS`."""

    TWO_CARDS = 0
    FOUR_CARDS = 1
    EXCHANGE = 2
    LAST_BETS = 3


class Turn(NamedTuple):
    """One player's moves, by kind. An `optional` turn may be let go without a line."""

    seat: int
    moves: dict[str, Move]
    optional: bool = False

    @property
    def is_a_duty(self) -> bool:
        return next(iter(self.moves)) in _DUTIES


class Course(Struct, frozen=True):
    """A hand's state, with what else it takes to say whose turn comes next."""

    state: State
    phase: Phase = Phase.FOUR_CARDS
    heard: frozenset[int] = frozenset()  # Who has had a turn since the last bet of this phase.
    waived: frozenset[tuple[int, str]] = frozenset()  # Each seat, and the move that it let go.
    wagers: int = 0  # In this round of betting.

    def after(self, step: Step) -> Self:
        course = replace(self, state=next_state(self.state, step))
        if isinstance(step, Bid):
            return replace(course, wagers=self.wagers + 1)
        if isinstance(step, Stake):
            return replace(course, waived=frozenset(w for w in self.waived if w[1] != Bid.kind))
        if self.state.setup.rules.play != "rounds":
            return course
        if isinstance(step, Deal):
            holding = course.state.whereabouts.holdings[self.state.setup.seats[step.player]]
            has_four = holding.dealt >= HAND_SIZE
            return course.beginning(Phase.FOUR_CARDS if has_four else Phase.TWO_CARDS)
        if not isinstance(step, Exchange | Knock | Check | Bet | Call | Raise | Refuse):
            return course
        if isinstance(step, Exchange | Knock) != (self.phase is Phase.EXCHANGE):
            course = course.beginning(
                Phase.LAST_BETS if self.phase is Phase.EXCHANGE else Phase.EXCHANGE
            )
        seat = self.state.setup.seats[step.player]
        if isinstance(step, Bet | Raise):
            return replace(course, heard=frozenset([seat]), wagers=course.wagers + 1)
        return replace(course, heard=course.heard | {seat})

    def beginning(self, phase: Phase) -> Self:
        return replace(self, phase=phase, heard=frozenset(), wagers=0)

    def waiving(self, turn: Turn) -> Self:
        return self.having_waived((turn.seat, kind) for kind in turn.moves)

    def having_waived(self, moves: Iterable[tuple[int, str]]) -> Self:
        return replace(self, waived=self.waived.union(moves))

    def needs_more_cards(self) -> bool:
        """Says whether the first two cards have been bet on, so that two more are due."""
        in_play = self.phase is Phase.TWO_CARDS and self.state.play.unfinished(self.state)
        return in_play and self.next_turn() is None

    def next_turn(self) -> Turn | None:
        return next(self.turns(), None)

    def turns(self) -> Iterator[Turn]:
        """Yields the turns that are waiting to be taken, the most pressing first."""
        state, offers = self.state, moves_before_the_showdown(self.state)
        seats = state.setup.seats
        duties = [move for move in offers if move.kind in _DUTIES]
        yield from (Turn(seats[move.player], {move.kind: move}) for move in duties)
        if state.gap or any(move.kind != Prove.kind for move in duties):
            return
        if state.setup.rules.play == "rounds":
            yield from self._turns_in_rounds(offers)
            return
        for move in offers:
            follows_a_stake = move.kind == Bid.kind and move.player != state.to_act
            is_optional = follows_a_stake or move.kind == Exchange.kind
            if is_optional and (seats[move.player], move.kind) not in self.waived:
                yield Turn(seats[move.player], {move.kind: move}, optional=True)
        if state.to_act:
            yield self._turn(seats[state.to_act], offers, exchanging=False)

    def _turns_in_rounds(self, offers: list[Move]) -> Iterator[Turn]:
        state = self.state
        to_act = state.play.to_act(state)
        if to_act is None:
            return
        if any(move.kind == Call.kind for move in offers):
            yield self._turn(to_act, offers, exchanging=False)
            return
        with_coins = [seat for seat in state.still_in() if seat not in state.play.all_in_seats()]
        heard = self.heard
        for phase in range(self.phase, len(Phase) if self.phase else 1):
            exchanging = phase == Phase.EXCHANGE
            seats = state.still_in() if exchanging else with_coins if with_coins[1:] else ()
            if waiting := [seat for seat in seats if seat not in heard]:
                yield self._turn(waiting[0], offers, exchanging)
                if to_act in waiting[1:]:  # This table speaks in another order.
                    yield self._turn(to_act, offers, exchanging)
                return
            heard = frozenset()

    def _turn(self, seat: int, offers: list[Move], exchanging: bool) -> Turn:
        name = self.state.name(seat)
        moves = {
            move.kind: move
            for move in offers
            if move.player == name
            and move.kind not in (*_DUTIES, Knock.kind)
            and (move.kind == Exchange.kind) == exchanging
            and (move.kind != Refuse.kind or seat not in self.heard)
        }
        return Turn(seat, moves)

    def turn_taken_by(self, seat: int, kind: str) -> Turn | None:
        """Gives the turn in which a recorded step was a choice, even if it was out of order."""
        offers, exchanging = moves_before_the_showdown(self.state), kind in _AT_THE_CARDS
        turn = self._turn(seat, offers, exchanging)
        if self.state.gap or turn.moves.keys() <= {Fold.kind}:
            return None
        is_in_rounds = self.state.setup.rules.play == "rounds"
        if not is_in_rounds and Pass.kind not in turn.moves:
            own = {kind: turn.moves[kind]} if kind in turn.moves and kind != Fold.kind else None
            return Turn(seat, own, optional=True) if own else None
        return turn if exchanging or kind in (*turn.moves, Fold.kind) else None
