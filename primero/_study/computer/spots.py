"""The betting of a hand as a tree, through which thousands of imagined deals are played.

The betting does not depend on anyone's cards. So the reducer is asked about each branch only once.
"""

from collections.abc import Mapping
from functools import cached_property

from primero._game.engine import Move, Pot, State
from primero._game.forms import form_of
from primero._study.computer.course import Course, Phase, Turn
from primero_events import (
    Bet,
    Bid,
    Call,
    CallShowdown,
    Check,
    Exchange,
    Fold,
    ForcedCall,
    ForcedStake,
    Pass,
    Raise,
    Refuse,
    Stake,
    Step,
)
from primero_events._steps import MAX_AMOUNT, MAX_POINTS

WAGERS = (Bid.kind, Bet.kind, Raise.kind)
MATCHES = (Stake.kind, Call.kind)
DRAWS = (Pass.kind, Exchange.kind)
NOTHING = "none"  # The kind of choice that lets an optional turn go.
_GIVING_WAY = (*DRAWS, Check.kind, Refuse.kind, Fold.kind)  # The cheapest first.
_MOST_WAGERS, _MOST_ANTES = 5, 20
_LEAST_USUAL_WAGER, _HIGHEST_PLAIN_LIMIT = 4, 10
_MOST_TIMES_ROUND = 3  # Under `showdown=called` the turns could go round for ever.


class Spot:
    """A point at which a player has a `turn`, or with none the hand is over.

    `purses` has the coins that a seat began the hand with, where that is known.
    """

    def __init__(self, course: Course, turn: Turn | None, purses: Mapping[int, int]) -> None:
        self.course, self.turn, self.purses = course, turn, purses
        self.state = course.state
        self.seat = turn.seat if turn else 0
        self.moves = moves = turn.moves if turn else {}
        self.has_two_cards = course.phase is Phase.TWO_CARDS
        has_paid = Bid.kind in moves  # So a second stake, if the rules allow one, gains nothing.
        self.match = next((kind for kind in MATCHES if kind in moves and not has_paid), None)
        self.price = moves[self.match].least if self.match else 0
        wager = next((kind for kind in WAGERS if kind in moves), None)
        self.wager = wager if course.wagers < _MOST_WAGERS and self.largest_wager else None
        is_optional = turn is None or turn.optional
        self.idle = next((kind for kind in _GIVING_WAY if kind in moves), NOTHING)
        draw = moves.get(self.idle) if self.idle in DRAWS else None
        self.counts = (
            range(0 if is_optional else draw.least, (draw.most or 0) + 1) if draw else None
        )
        self._depth, self._branches = 0, dict[str, Spot]()

    @property
    def coins_left(self) -> int | None:
        purse = self.purses.get(self.seat)
        return None if purse is None else max(0, purse - self.state.paid[self.seat])

    @cached_property
    def largest_wager(self) -> int:
        """Gives the most that it is reasonable to bid, bet or raise by. With 0, nothing is."""
        move = next((self.moves[kind] for kind in WAGERS if kind in self.moves), None)
        if move is None or self.seat in self.state.play.all_in_seats():
            return 0
        pot = self.state.pot + self.price
        # Bets of the pot, one after another, would soon ruin anyone.
        most = min(max(_LEAST_USUAL_WAGER, pot), _MOST_ANTES * max(1, self.state.setup.rules.ante))
        if move.most is not None and move.most <= max(_HIGHEST_PLAIN_LIMIT, 2 * most):
            most = move.most
        left = self.coins_left
        spare = most * 2 if left is None else left - (move.kind == Raise.kind) * self.price
        rivals = (seat for seat in self.state.still_in() if seat != self.seat)
        theirs = (self.purses.get(seat, MAX_AMOUNT) - self.state.paid[seat] for seat in rivals)
        return max(0, min(most, spare // 2, max(theirs, default=0), MAX_AMOUNT // 1000))

    @cached_property
    def least_claim(self) -> int:
        """Gives the lowest strength that a bid may claim here, or 0 if it needs no claim."""
        move, ranking = self.moves.get(Bid.kind), self.state.setup.ranking
        if move is None or move.open:
            return 0
        if move.claim is None:
            return ranking.strength_of(ranking.types[0], 1)
        if move.claim.points < MAX_POINTS:
            return ranking.strength_of(move.claim.type, move.claim.points + 1)
        return ranking.strength_of(ranking.types[ranking.types.index(move.claim.type) + 1], 1)

    @cached_property
    def standing_claim(self) -> int:
        bidder = self.state.play.last_bidder()
        claims = () if bidder is None else self.state.whereabouts.holdings[bidder].claims
        return claims[-1].strength if claims else 0

    @cached_property
    def must_pay_anyway(self) -> bool:
        return self.idle == Pass.kind and self.cost_of(self.after(Pass.kind)) > 0

    @cached_property
    def pots(self) -> list[Pot]:
        return self.state.play.pots(self.state, self.state.due)

    def cost_of(self, later: "Spot") -> int:
        return later.state.due[self.seat] - self.state.due[self.seat]

    def step(self, kind: str, amount: int = 0, claim: int = 0) -> Step:
        """Makes the step of one of these moves. A draw names no cards."""
        return _step_of(self.moves[kind], self, amount or self.largest_wager, claim)

    def after(self, kind: str) -> "Spot":
        """Follows a move of this kind, made in the usual way."""
        if kind not in self._branches:
            self._branches[kind] = self.after_step(None if kind == NOTHING else self.step(kind))
        return self._branches[kind]

    def after_step(self, step: Step | None) -> "Spot":
        """Follows a step, or with None a turn let go, and then all that needs no choice."""
        assert self.turn
        course = self.course.after(step) if step else self.course.waiving(self.turn)
        is_endless = CallShowdown.kind in self.moves
        is_far_enough = is_endless and self._depth >= _MOST_TIMES_ROUND * len(self.state.paid)
        while True:
            turn = None if is_far_enough else course.next_turn()
            if turn and turn.is_a_duty:
                course = course.after(Spot(course, turn, self.purses).step(next(iter(turn.moves))))
            elif turn is None and course.needs_more_cards():
                course = course.beginning(Phase.FOUR_CARDS)
            else:
                break
        later = Spot(course, turn, self.purses)
        later._depth = self._depth + 1
        return later


def _step_of(move: Move, spot: Spot, amount: int, claim: int) -> Step:
    name, setup, left = move.player, spot.state.setup, spot.coins_left
    if move.kind == Bid.kind:
        if move.open:
            return Bid(name, amount)
        return Bid(name, amount, *setup.ranking.type_and_points(claim or spot.least_claim))
    for wager in (Bet, Raise):
        if move.kind == wager.kind:
            return wager(name, amount)
    for match in (Stake, ForcedStake, Call, ForcedCall):
        if move.kind == match.kind:
            is_short = left is not None and left <= move.least
            return match(name, left if is_short else move.least, all_in=is_short)
    for draw in (Pass, Exchange):
        if move.kind == draw.kind:
            return draw(name, count=min(max(1, move.least), move.most or 0))
    verbs = form_of(setup.rules).player_verbs
    step: Step = next(verb.event for verb in verbs if verb.event.kind == move.kind)(name)
    return step


def is_overstated(bid: Bid, state: State, cards: int) -> bool:
    """Says whether a claim is above these cards, under rules that do not allow that."""
    ranking = state.setup.ranking
    claim = ranking.strength_of(bid.type, bid.points or 0) if bid.type else 0
    return state.setup.rules.overstating != "allow" and claim > ranking.strength(cards)
