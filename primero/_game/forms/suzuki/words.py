"""How Suzuki's game stands, in words."""

from primero._game.engine import State
from primero._game.english import listed
from primero._game.forms.suzuki.offers import must_cover, turns_on_offer
from primero._game.forms.suzuki.turns import Turns, needs_cover
from primero._game.rules import Rules
from primero_events import Bid, Exchange, ForcedStake, Pass, Stake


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
    drawing = [move.player for move in offers if move.kind == Exchange.kind]
    also = f" Before that, {listed(drawing)} may exchange." if drawing else ""
    also += " Anyone may call the showdown." if play.endless else ""
    if Stake.kind not in own:
        return f"{name} may pass or bid.{also}"
    if must_cover(state, play, state.setup.seats[name]):
        return f"{name} is last, and must stake {own[Stake.kind]}: at once, or after a pass."
    return (
        f"{name} may pass, stake {own[Stake.kind]}, or "
        f"{'bid' if Bid.kind in own else 'stake and bid'}.{also}"
    )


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


def summary(rules: Rules) -> tuple[str, ...]:
    honest = "" if rules.overstating == "allow" else ", and no more than the hand"
    if rules.showdown == "called":
        ending = (
            "Nobody is forced to stake. Whoever made or staked the bid may bid again without "
            "a stake.",
            "When the showdown is called the best hand wins, whatever its holder paid.",
        )
    else:
        ending = (
            "Whoever passes last on an uncovered bid must stake it, sees a proof, and may "
            "bid openly.",
            "When all have answered the last bid the best hand wins, whatever its holder paid.",
        )
    return (
        "Each player gets four cards, and the player after the dealer begins.",
        "In turn, pass and change one or two cards, or bid, or stake the bid and perhaps bid.",
        f"A bid claims a type and points: more than the last claim{honest}.",
        *ending,
    )


def idle_rules(rules: Rules) -> tuple[str, ...]:
    no_forcing = ("forced-draw", "folding") if rules.showdown == "called" else ()
    return ("refusal", "forced-call", "declaring", *no_forcing)
