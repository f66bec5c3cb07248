"""The moves on offer: what the referee would let pass as the next step."""

from collections.abc import Iterator

from primero._game.engine import Move, Pot, State
from primero._game.referee.payout import Outcome, shares
from primero._game.referee.referee import judge
from primero._game.referee.winners import every_outcome
from primero_events import Collect, Fold, Show


def moves(state: State) -> tuple[Move, ...]:
    """Lists what may legally be done next, with the moves of the player to act first."""
    if state.dead_at:
        return ()
    offers = state.play.turns(state)
    if state.play.showdown_may_begin(state):
        collects = _collects(state)
        if state.carried_at or (state.collections and not collects):
            return ()
        shows = [state.offer(seat, Show) for seat in state.yet_to_show()]
        offers += shows + collects if len(state.still_in()) > 1 else collects + shows
    to_act = state.to_act
    return tuple(sorted(offers + _folds(state), key=lambda move: move.player != to_act))


def moves_before_the_showdown(state: State) -> list[Move]:
    """Lists those of `moves` that neither show cards nor collect, and so need no judging."""
    return [] if state.dead_at else state.play.turns(state) + _folds(state)


def _folds(state: State) -> list[Move]:
    seats = state.still_in() if len(state.still_in()) > 1 and not state.collections else ()
    return [state.offer(seat, Fold) for seat in seats if state.play.may_fold(state, seat)]


def _collects(state: State) -> list[Move]:
    """Offers a `collects` to each possible winner, with the least and most left to take."""
    judgement = judge(state)
    pots, seats = judgement.pots, len(state.paid)
    if judgement.audit.proven and judgement.outcome is not None:
        outcomes = [judgement.outcome]
    else:
        ranges = {seat: state.possible_now(seat).range() for seat in pots[0].seats}
        outcomes = every_outcome(pots, ranges, state.setup.showdown)
    taken = [0] * seats
    for collection, amount in zip(state.collections, judgement.taken, strict=True):
        taken[collection.seat] += amount
    amounts: dict[int, set[int]] = {seat: set() for seat in state.setup.order}
    for outcome in outcomes:
        for seat, owed in _still_to_take(state, pots, outcome, taken):
            amounts[seat].add(owed)
    return [state.offer(s, Collect, min(one), max(one)) for s, one in amounts.items() if one]


def _still_to_take(
    state: State, pots: list[Pot], outcome: Outcome, taken: list[int]
) -> Iterator[tuple[int, int]]:
    """Yields each seat and an amount that it may yet take, if `taken` fits these winners."""
    left = [won - had for won, had in zip(shares(pots, outcome, len(taken)), taken, strict=True)]
    if min(left) < 0:
        return
    if not state.collections and not any(left):  # Even an empty pot is collected.
        yield from ((seat, 0) for seat in outcome[0])
    unmatched = 0 if pots[-1].contested else pots[-1].amount
    owner = pots[-1].seats[0]
    if state.collections and sum(left) == left[owner] == unmatched:
        return  # It goes back with no line.
    for seat, amount in enumerate(left):
        if amount:
            yield seat, amount
        if seat == owner and amount > unmatched:
            yield seat, amount - unmatched
