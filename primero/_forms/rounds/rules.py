"""The rules of betting in rounds, a function for each finding."""

from primero._engine import Finding, State


def nothing_to_call(state: State, seat: int, verb: str) -> Finding:
    message = f"{state.name(seat)} {verb}, but was not behind and had nothing to call."
    return state.finding("nothing-to-call", seat, message)


def call_missing(state: State, seat: int, behind: int, moment: str) -> Finding:
    message = f"{state.name(seat)} was {behind} behind {moment}, and had to call or fold first."
    return state.finding("call-missing", seat, message)


def wrong_call(state: State, seat: int, amount: int, behind: int, all_in: bool) -> Finding | None:
    if amount == behind or (all_in and amount < behind):
        return None
    message = f"{state.name(seat)} called {amount}, but was {behind} behind."
    return state.finding("wrong-call", seat, message)


def raise_too_low(state: State, seat: int, amount: int, standing: int) -> Finding:
    message = f"{state.name(seat)} raised to {amount}, but a raise must go above {standing}."
    return state.finding("wrong-call", seat, message)
