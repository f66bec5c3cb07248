"""The rules of Suzuki's game, a function for each finding."""

from primero._game.engine import Finding, State
from primero._game.forms.suzuki.turns import OwedStake, StandingBid
from primero._game.knowledge import Utterance
from primero_events import Bid


def forced_stake_missing(state: State, owed: OwedStake) -> Finding:
    message = (
        f"{state.name(owed.seat)} had the last turn on {state.name(owed.bid.seat)}'s uncovered "
        f"bid and had to stake {owed.bid.amount}, but no stake is recorded."
    )
    return state.finding("forced-stake-missing", owed.seat, message)


def forced_stake_not_due(state: State, seat: int) -> Finding:
    message = (
        f"{state.name(seat)} is recorded as forced to stake, but only a player who passes last "
        "on an uncovered bid is forced."
    )
    return state.finding("forced-stake-not-due", seat, message)


def early_showdown(state: State, seat: int | None, to_act: int | None) -> Finding | None:
    if to_act is None:
        return None
    what = "the pot being carried" if seat is None else f"{state.name(seat)}'s part in the showdown"
    message = f"The record goes on to {what}, but lacks a turn of {state.name(to_act)}'s."
    return state.finding("early-showdown", seat, message)


def out_of_turn(state: State, seat: int, action: str, to_act: int) -> Finding:
    message = f"The record has a {action} by {state.name(seat)} in {state.name(to_act)}'s turn."
    return state.finding("out-of-turn", seat, message)


def nothing_to_stake(state: State, seat: int) -> Finding:
    message = f"The record has a stake by {state.name(seat)}, but no bid before it."
    return state.finding("nothing-to-stake", seat, message)


def short_stake(state: State, seat: int, amount: int, bid: StandingBid | None) -> Finding:
    """Notes an all-in stake that falls short of the bid, or of the ante if `bid` is None."""
    rest = "is excused" if state.setup.rules.short == "excused" else "owes"
    full = bid.amount if bid else state.setup.rules.ante
    what = f"{state.name(bid.seat)}'s bid" if bid else "an ante"
    message = (
        f"{state.name(seat)} staked {amount}, all in, on {what} of {full}, and {rest} the other "
        f"{full - amount}."
    )
    return state.finding("short-stake", seat, message, "note")


def wrong_stake(state: State, seat: int, amount: int, bid: StandingBid) -> Finding | None:
    if amount == bid.amount:
        return None
    message = (
        f"{state.name(seat)} staked {amount}, but {state.name(bid.seat)}'s bid was {bid.amount}."
    )
    return state.finding("wrong-stake", seat, message)


def bid_without_stake(state: State, seat: int, standing: StandingBid | None) -> Finding | None:
    if standing is None or standing.seat == seat or seat in standing.stakers:
        return None
    message = (
        f"{state.name(seat)} bid, but first had to stake {state.name(standing.seat)}'s bid "
        f"of {standing.amount}, and no stake is recorded."
    )
    return state.finding("bid-without-stake", seat, message)


def claim_missing(state: State, seat: int, bid: Bid) -> Finding:
    message = (
        f"The record has no claim for {state.name(seat)}'s bid of {bid.amount}, but only a player "
        "who has just been forced to stake may leave it out."
    )
    return state.finding("claim-missing", seat, message)


def claim_too_low(state: State, seat: int, claim: int, last: int) -> Finding | None:
    if claim > last:
        return None
    name = state.setup.ranking.name
    message = f"{state.name(seat)} claimed {name(claim)}, but had to go above {name(last)}."
    return state.finding("claim-too-low", seat, message)


def proof_missing(state: State, made: OwedStake) -> Finding:
    message = (
        f"{state.name(made.bid.seat)} had to prove the claim to {state.name(made.seat)}, who was "
        "forced to stake, but no proof is recorded."
    )
    return state.finding("proof-missing", made.bid.seat, message, "note", made.step)


def late_exchange(state: State, seat: int, again: bool) -> Finding:
    when = "a second time" if again else "after the turns had begun"
    message = (
        f"{state.name(seat)} exchanged {when}, but may do so only once, before the first turn."
    )
    return state.finding("late-exchange", seat, message)


def false_call(state: State) -> Utterance:
    allowed, reason = state.setup.ranking.above_type("numerus"), "That takes more than a numerus."
    return Utterance(state.step, allowed, "false-call", "called the showdown", reason)
