"""What the forms of play have in common."""

from msgspec.structs import replace

from primero._game.engine import Finding, State


def action_after_end(state: State, seat: int, action: str) -> Finding:
    when = "after folding" if seat in state.folds else "after the turns were over"
    message = f"The record has {state.name(seat)}'s {action} {when}, when no more play is allowed."
    return state.finding("action-after-end", seat, message)


def bid_over_limit(state: State, seat: int, verb: str, amount: int) -> Finding | None:
    limit = state.setup.rules.limit
    if limit is None or amount <= limit:
        return None
    message = f"{state.name(seat)} {verb} {amount}, but the limit is {limit}."
    return state.finding("bid-over-limit", seat, message)


def without_finding(state: State, code: str, step: int) -> State:
    findings = [one for one in state.findings if (one.code, one.step) != (code, step)]
    return replace(state, findings=tuple(findings))
