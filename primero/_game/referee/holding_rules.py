"""The rules on claims and statements, which later lines can still bear on."""

from primero._game.cards import at_least
from primero._game.engine import Finding, State
from primero._game.knowledge import Assertion, Claim, Holding, Possible, Utterance, possible_hands


def review_holding(state: State, holding: Holding, findings: list[Finding]) -> Possible:
    """Adds what is wrong with the holding's claims and statements to `findings`."""
    possible, false = possible_hands(state.setup.ranking, state.whereabouts, holding)
    bluffing = state.setup.rules.overstating == "allow"
    for assertion in false:
        if bluffing or not assertion.of_claim:
            findings.append(false_statement(state, holding.seat, assertion, possible))
    for claim in () if bluffing else holding.claims:
        if not possible.find(at_least(claim.strength)):
            findings.append(overstated(state, holding.seat, claim, f"held {_held(possible)}"))
    for said in holding.utterances:
        if not possible.find(said.strengths):
            findings.append(not_to_be_said(state, holding.seat, said, possible))
    return possible


def not_to_be_said(state: State, seat: int, said: Utterance, possible: Possible) -> Finding:
    best, worst = map(possible.ranking.name, (possible.best(), possible.worst()))
    held = best if best == worst else f"something from {worst} to {best}"
    message = f"{state.name(seat)} {said.wording}, but held {held}. {said.reason}"
    return state.finding(said.code, seat, message, step=said.step)


def overstated(state: State, seat: int, claim: Claim, truth: str) -> Finding:
    forfeits = state.setup.rules.overstating == "forfeit"
    message = (
        f"{state.name(seat)} claimed {state.setup.ranking.name(claim.strength)}, but {truth}. "
        f"A claim may not be above the hand{', on pain of forfeiting it' if forfeits else ''}."
    )
    return state.finding("overstated", seat, message, "note" if forfeits else "error", claim.step)


def false_statement(state: State, seat: int, assertion: Assertion, possible: Possible) -> Finding:
    best, worst, name = possible.best(), possible.worst(), possible.ranking.name
    truth = (
        f"make it {name(best)}"
        if name(best) == name(worst)
        else f"rule that out: they allow some hands from {name(worst)} to {name(best)}"
    )
    message = (
        f"{state.name(seat)} is said to hold {assertion.wording}, but the named cards and other "
        f"statements {truth}."
    )
    return state.finding("false-statement", seat, message, step=assertion.step)


def _held(possible: Possible) -> str:
    best, worst = map(possible.ranking.name, (possible.best(), possible.worst()))
    return f"{'only' if best == worst else 'at best'} {best}"
