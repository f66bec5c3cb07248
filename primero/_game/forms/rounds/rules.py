"""The rules of betting in rounds, a function for each finding."""

from primero._game.engine import Finding, State
from primero._game.knowledge import Utterance
from primero_events._steps import HandType


def nothing_to_call(state: State, seat: int, verb: str) -> Finding:
    message = f"The record says that {state.name(seat)} {verb}, but has no bet for that to answer."
    return state.finding("nothing-to-call", seat, message)


def call_missing(state: State, seat: int, behind: int, moment: str) -> Finding:
    message = f"{state.name(seat)} was {behind} behind {moment}, and no call or fold is recorded."
    return state.finding("call-missing", seat, message)


def collected_without_matching(state: State, seat: int, matched: int, step: int) -> Finding:
    message = (
        f"{state.name(seat)} collected, but put in only {state.paid[seat]} where two others put in "
        f"{matched} or more. Only a player who is all in can stay in for less."
    )
    return state.finding("call-missing", seat, message, step=step)


def wrong_call(state: State, seat: int, amount: int, behind: int, all_in: bool) -> Finding | None:
    if amount == behind or (all_in and amount < behind):
        return None
    message = f"{state.name(seat)} called {amount}, but was {behind} behind."
    return state.finding("wrong-call", seat, message)


def raise_too_low(state: State, seat: int, amount: int, standing: int) -> Finding:
    message = f"{state.name(seat)} raised to {amount}, but a raise must go above {standing}."
    return state.finding("wrong-call", seat, message)


def bad_refusal(state: State, seat: int | None, reason: str) -> Finding:
    who = "All" if seat is None else state.name(seat)
    return state.finding("bad-refusal", seat, f"{who} refused, but {reason}.")


def forced_call_missing(state: State, seat: int, behind: int) -> Finding:
    message = (
        f"All folded to the bet, so {state.name(seat)} had to come back and call {behind}, but "
        "no call is recorded."
    )
    return state.finding("forced-call-missing", seat, message)


def exchange_after_knock(state: State, seat: int) -> Finding:
    message = f"{state.name(seat)} changed cards after knocking, which gives that up."
    return state.finding("exchange-after-knock", seat, message)


def under_declared(state: State, declared: HandType) -> Utterance:
    allowed = ~state.setup.ranking.above_type(declared)
    reason = "A declared type may not be below the hand."
    return Utterance(state.step, allowed, "under-declared", f"declared {declared}", reason)
