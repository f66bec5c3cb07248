"""Says whether a hand's debts would stand even if lines are missing from its record."""

from collections.abc import Callable

from msgspec.structs import replace

from primero._game.engine import (
    OUT_OF_PLACE,
    PAYMENT_LEFT_OUT,
    WRONG_AMOUNT,
    Finding,
    State,
    seats_after,
)
from primero._game.english import listed
from primero._game.referee.audit import Audit, Judgement
from primero._game.referee.money import debt_in_words


def why_not_firm(judgement: Judgement, judge: Callable[[State], Judgement]) -> str | None:
    """Gives what does not fit, in a sentence, or None if the debts are firm."""
    errors = [one for one in judgement.audit.findings if one.severity == "error"]
    return (
        _total_is_below_the_ante(judgement.state, errors)
        or _coins_do_not_add_up(judgement, errors)
        or next((one.message for one in errors if one.code in OUT_OF_PLACE), None)
        or _cards_do_not_fit(judgement.state, errors)
        or _payment_may_be_unwritten(judgement.state, errors)
        or _dealer_decides(judgement, judge)
    )


def _total_is_below_the_ante(state: State, errors: list[Finding]) -> str | None:
    for error in errors:
        if error.code == "wrong-ante" and error.player:
            seat = state.setup.seats[error.player]
            if state.paid[seat] < state.antes[seat]:
                return error.message
    return None


def with_contradiction(judgement: Judgement, by_the_lines: Audit, in_words: str) -> Judgement:
    """Makes a question of a firm debt that totals below the written lines would change."""
    audit, state = judgement.audit, judgement.state
    is_at_stake = by_the_lines.firm and (by_the_lines.transfers or state.payments)
    is_paid = state.payments and not audit.transfers
    if is_paid or not is_at_stake or audit.transfers == by_the_lines.transfers:
        return replace(judgement, audit=replace(audit, caveats=(in_words, *audit.caveats)))
    if not audit.transfers:
        owed = (one.owed for one in by_the_lines.players)
        audit = replace(
            audit,
            verdict="disputed",
            players=tuple(replace(one, owed=n) for one, n in zip(audit.players, owed, strict=True)),
            findings=by_the_lines.findings,
            transfers=by_the_lines.transfers,
        )
    debts = listed(debt_in_words(one) for one in by_the_lines.transfers or ()) or "no debt"
    doubt = f"{in_words} The lines would leave {debts}."
    return replace(judgement, audit=replace(audit, firm=False, doubt=doubt))


def _coins_do_not_add_up(judgement: Judgement, errors: list[Finding]) -> str | None:
    audit, state = judgement.audit, judgement.state
    taken = sum(one.collected or 0 for one in audit.players)
    # An unmatched part that went back may or may not be among what is written.
    paid_out = {taken + (audit.carried_out or 0), sum(judgement.taken)}
    if state.collections and audit.pot not in paid_out:
        takers = {state.name(one.seat) for one in state.collections}
        who = takers.pop() if len(takers) == 1 else "The players"
        only = "only " if taken > audit.pot else ""
        verb = "is" if audit.pot == 1 else "are"
        written = f"{only}{audit.pot} {verb} written as paid in"
        return f"{who} collected {sum(judgement.taken)}, but {written}."
    return next((one.message for one in errors if one.code == "pot-mismatch"), None)


def _cards_do_not_fit(state: State, errors: list[Finding]) -> str | None:
    if state.shown_after_folding:
        return f"The record has {state.name(state.shown_after_folding[0])} fold, and then show."
    codes = {one.code for one in errors}
    misfits = (one for one in errors if one.code in ("card-not-held", "duplicate-card"))
    return next((one.message for one in misfits if "wrong-payout" in codes), None)


def _payment_may_be_unwritten(state: State, errors: list[Finding]) -> str | None:
    named_payout = bool(state.collections) and all(
        one.amount is not None for one in state.collections
    )
    totalled = state.confirmed | (state.gap.totalled if state.gap else frozenset())
    miscounts = [one for one in errors if one.code in WRONG_AMOUNT and one.code != "wrong-ante"]
    for error in errors:
        if error.player is None:
            continue
        seat = state.setup.seats[error.player]
        if error.code == "call-missing" and may_have_folded(state, seat, error):
            return f"{error.player} has no line after the bet, and so may have folded."
        borne_out = named_payout or state.counted_at > error.step or seat in totalled
        if error.code in PAYMENT_LEFT_OUT and not borne_out:
            return (
                f"A payment by {error.player} is missing before step {error.step}, and no "
                "figure for the pot shows that it was never made."
            )
        if error in miscounts[1:] and not borne_out:
            return (
                "Several payments differ from the bid or bet that is written, so one may be lost."
            )
    return None


def may_have_folded(state: State, seat: int, error: Finding) -> bool:
    """Says whether a player who missed a call has no line there or after it."""
    at_the_showdown = error.step >= state.showdown_at > 0
    later = (*state.shown, *(one.seat for one in state.collections))
    return at_the_showdown and seat not in later


def _dealer_decides(judgement: Judgement, judge: Callable[[State], Judgement]) -> str | None:
    state, setup = judgement.state, judgement.state.setup
    if not (setup.dealer_inferred and state.showdown) or len(state.still_in()) == 1:
        return None
    for dealer in setup.order[:-1]:
        other = replace(setup, order=seats_after(dealer, len(setup.order)))
        if judge(replace(state, setup=other)).audit.transfers != judgement.audit.transfers:
            return (
                "A tie is decided by who dealt, and no dealer is written. "
                f"{state.name(setup.order[-1])} is only inferred."
            )
    return None
