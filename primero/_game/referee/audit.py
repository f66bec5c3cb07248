"""What the referee gives: an audit, and the grounds for it."""

from collections.abc import Sequence
from typing import Literal, get_args

from msgspec import Struct

from primero._game.engine import Finding, Pot, State
from primero._game.knowledge import Holding, Possible
from primero._game.referee.money import Account, Transfer
from primero._game.referee.payout import Outcome

OBJECTED = "An objection is open, and the table has not ruled on it."
Verdict = Literal["clean", "settled", "disputed", "unfinished", "undetermined"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)


class Slip(Struct, frozen=True):
    """A change of one card that would leave a hand with no error."""

    step: int
    line: int | None
    recorded: str
    suggested: str


class Mend(Struct, frozen=True):
    """One slip that would explain every error: after `keep` steps, `drop` give way to `insert`."""

    kind: str
    keep: int
    drop: int
    insert: tuple[str, ...]
    message: str
    headers: tuple[str, ...] = ()  # The header lines that it puts right.
    change: str = ""  # What to change, in a few words.
    new_money: bool = False  # Whether the record, and every mend before it, gives other money.


class Audit(Struct, frozen=True, gc=False, omit_defaults=True):
    """A hand's verdict. `deciders` are those whose cards would decide unknown winners."""

    hand: str
    verdict: str
    pot: int
    winners: tuple[str, ...] | None
    proven: bool
    players: tuple[Account, ...]
    findings: tuple[Finding, ...]
    transfers: tuple[Transfer, ...] | None
    carried_in: int
    carried_out: int | None  # None if the pot may have had no winner and no line says.
    partial: bool  # Whether play was missed.
    firm: bool  # Whether the debts stand even if the record is not complete.
    deciders: tuple[str, ...] = ()
    slips: tuple[Slip, ...] | None = None  # The rest are set only by a search.
    mends: tuple[Mend, ...] | None = None
    clean_under: tuple[str, ...] = ()
    complete: bool | None = None
    next_hand_at: int | None = None  # The step at which another hand seems to begin.
    doubt: str | None = None  # Why they are not firm.
    caveats: tuple[str, ...] = ()  # What was assumed, set aside or is still needed, in sentences.

    @property
    def money_is_known(self) -> bool:
        return self.players[0].net is not None


class Judgement(Struct, frozen=True, gc=False):
    """An audit and its grounds. `taken` has an amount for each `collects` line."""

    audit: Audit
    state: State
    pots: list[Pot]
    outcome: Outcome | None
    taken: list[int]
    reviewed: list[tuple[Holding, Possible]]  # The holdings with a claim or a statement.

    @property
    def paid_out(self) -> bool:
        """Says whether the whole pot has been collected, or stays on the table."""
        audit = self.audit
        if self.state.dead_at:
            return True
        if audit.partial and not audit.money_is_known and audit.winners is not None:
            return self.state.payout_step > 0
        collected = [one.collected for one in audit.players if one.collected is not None]
        accounted_for = sum(collected) + (audit.carried_out or 0)
        return (bool(collected) or audit.winners == ()) and accounted_for >= audit.pot


def has_error(findings: Sequence[Finding]) -> bool:
    return any(finding.severity == "error" for finding in findings)


def verdict_of(
    state: State, findings: Sequence[Finding], owing: tuple[Transfer, ...] | None
) -> Verdict:
    if state.objection_is_open:
        return "disputed"
    if state.awards or state.dead_at or (state.upheld and owing is not None):
        return "disputed" if owing else "settled"
    if findings and has_error(findings):
        return "settled" if state.ruled or (state.payments and owing == ()) else "disputed"
    if state.play.unfinished(state):
        return "unfinished"
    return "undetermined" if owing is None else "clean"
