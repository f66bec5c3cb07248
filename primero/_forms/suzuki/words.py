"""How Suzuki's game stands, in words."""

from primero._engine import State
from primero._forms.suzuki.offers import must_cover, turns_on_offer
from primero._forms.suzuki.turns import Turns, needs_cover
from primero_events import Bid, ForcedStake, Pass, Stake


def standing_bid(state: State, play: Turns) -> str | None:
    if play.bid is None:
        return None
    claim = f", last claim {state.setup.ranking.name(play.last_claim)}" if play.last_claim else ""
    cover = ", uncovered" if needs_cover(state, play.bid) else ""
    return f"{state.name(play.bid.seat)}'s bid of {play.bid.amount}{cover}{claim}"


def turns_in_words(state: State, play: Turns) -> str:
    offers, name = turns_on_offer(state, play), state.to_act
    if name is None:
        for bid in (move for move in offers if move.kind == Bid.kind):
            kind = "make an open bid" if bid.open else "bid"
            return f"{bid.player} may {kind}; otherwise the turns are over."
        return "The turns are over."
    own = {move.kind: move.least for move in reversed(offers) if move.player == name}
    if Pass.kind not in own:
        return f"{name} is forced to stake {own[ForcedStake.kind]}."
    if Stake.kind not in own:
        return f"{name} may pass or bid."
    if must_cover(state, play, state.setup.seats[name]):
        return f"{name} is last, and must stake {own[Stake.kind]}: at once, or after a pass."
    return f"{name} may pass, stake {own[Stake.kind]}, or stake and bid."


def forcing_ahead(state: State, play: Turns) -> str:
    if play.forced:
        bid = play.forced.bid
        return (
            f"That was the last turn and {state.name(bid.seat)}'s bid is uncovered, so "
            f"{state.name(play.forced.seat)} is forced to stake {bid.amount}."
        )
    if play.bid and play.waiting and needs_cover(state, play.bid):
        return f"If nobody covers the bid, {state.name(play.waiting[-1])} will be forced to stake."
    return ""
