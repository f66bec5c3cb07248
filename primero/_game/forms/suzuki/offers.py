"""The turns and proofs on offer in Suzuki's game."""

from msgspec.structs import replace

from primero._game.engine import ClaimToBeat, Move, State
from primero._game.forms.suzuki.effects import FIRST_DRAW_COUNTS, may_draw_first
from primero._game.forms.suzuki.turns import StandingBid, Turns, needs_cover
from primero_events import Bid, CallShowdown, Exchange, ForcedStake, Pass, Prove, Stake
from primero_events._steps import MAX_POINTS


def turns_on_offer(state: State, play: Turns) -> list[Move]:
    if play.forced:
        return [
            _stake(state, play.forced.seat, ForcedStake, play.forced.bid),
            *_proofs(state, play),
        ]
    offers = [] if play.turn is None else _regular_turn(state, play, play.turn)
    offers += _proofs(state, play)
    if play.staker is not None and not any(
        (move.kind, move.player) == (Bid.kind, state.name(play.staker)) for move in offers
    ):
        offers += _bid(state, play, play.staker)
    offers += [_stake(state, debt.seat, ForcedStake, debt.bid) for debt in play.debts]
    return offers + _late_turns(state, play) + _between_turns(state, play)


def must_cover(state: State, play: Turns, seat: int) -> bool:
    """Tells whether this player has the only turn that is left on an uncovered bid."""
    return play.waiting == (seat,) and play.bid is not None and needs_cover(state, play.bid)


def _regular_turn(state: State, play: Turns, seat: int) -> list[Move]:
    two = must_cover(state, play, seat) and state.setup.rules.forced_draw == "two"
    offers = [state.offer(seat, Pass, 2 if two else 1, 2)]
    if play.bid is None:
        return offers + _bid(state, play, seat)
    offers.append(_stake(state, seat, Stake, play.bid))
    has_paid = play.endless and (seat == play.bid.seat or seat in play.bid.stakers)
    return offers + _bid(state, play, seat) if has_paid else offers


def _between_turns(state: State, play: Turns) -> list[Move]:
    offers = []
    if state.setup.rules.first_draw == "any":
        seats = [seat for seat in state.still_in() if may_draw_first(state, play, seat)]
        offers += [state.offer(seat, Exchange, 1, max(FIRST_DRAW_COUNTS)) for seat in seats]
    if play.endless:
        offers += [state.offer(seat, CallShowdown) for seat in play.waiting]
    return offers


def _late_turns(state: State, play: Turns) -> list[Move]:
    """Offers a turn to each player who was jumped, on the first bid that they missed."""
    offers = []
    for seat, missed in dict(reversed(play.jumped)).items():
        if seat != play.turn and seat not in state.folds:
            offers.append(state.offer(seat, Pass, 1, 2))
            if bid := missed or play.bid:
                offers.append(_stake(state, seat, Stake, bid))
    return offers


def _stake(state: State, seat: int, kind: type[Stake], bid: StandingBid) -> Move:
    return state.offer(seat, kind, bid.amount, bid.amount)


def _bid(state: State, play: Turns, seat: int) -> list[Move]:
    """Offers a bid, unless it needs a claim and no higher claim is left to make."""
    ranking, is_open = state.setup.ranking, play.staker == seat and play.staker_was_forced
    claim = ClaimToBeat(*ranking.type_and_points(play.last_claim)) if play.last_claim else None
    if claim == ClaimToBeat(ranking.types[-1], MAX_POINTS) and not is_open:
        return []
    return [replace(state.offer(seat, Bid, 1, state.setup.rules.limit), claim=claim, open=is_open)]


def _proofs(state: State, play: Turns) -> list[Move]:
    bids = [made.bid for made in play.unproved]
    if play.forced and play.bid and not play.bid.proved:
        bids.append(play.bid)
    return [state.offer(seat, Prove) for seat in dict.fromkeys(bid.seat for bid in bids)]
