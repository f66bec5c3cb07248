"""The mend that always works: say that play was missed, and give what each player put in."""

from collections.abc import Sequence
from types import UnionType

from msgspec import Struct
from msgspec.structs import replace

from primero._game.engine import OUT_OF_PLACE, PAYMENT_LEFT_OUT, Finding
from primero._game.english import listed, suggestion
from primero._game.forms import VERBS
from primero._game.hands import Hand, judge_hand
from primero._game.syntax import ShortNames, UnreadableError
from primero._game.verbs import Coins
from primero._mends.edits import HANGS_ON_CARDS
from primero_events import Call, Carry, Collect, Missed, Show, Stake, Step, Total

_FROM_A_LOST_LINE = {
    *OUT_OF_PLACE,
    *PAYMENT_LEFT_OUT,
    *HANGS_ON_CARDS,
    "bad-discard-count",
    "bad-refusal",
    "pot-mismatch",
} - {"wrong-payout"}


class Totals(Struct, frozen=True):
    """Each player's amount and whether it was all in, in order of seating; and who collected."""

    amounts: tuple[tuple[int, bool], ...]
    winner: str | None = None


def with_totals(hand: Hand, totals: Totals) -> Hand:
    """Puts these totals in the place of any others, with `Play was missed` where it is needed."""
    players = hand.header.players
    if len(totals.amounts) != len(players):
        raise UnreadableError(f"Give an amount for each of {listed(players)}, in that order.")
    steps: list[Step] = [step for step in hand.steps if not isinstance(step, Total)]
    findings = judge_hand(replace(hand, steps=tuple(steps))).audit.findings
    errors = [one for one in findings if _a_lost_line_explains(one, findings, steps)]
    last_payment = max((n for n, s in enumerate(steps, 1) if _pays_in(s)), default=0)
    place = max(last_payment, _first(steps, Collect | Carry))
    steps[place:place] = (
        Total(name, *given) for name, given in zip(players, totals.amounts, strict=True)
    )
    confirmed = _won_by(replace(hand, steps=tuple(steps)), totals.winner)
    audit = judge_hand(confirmed).audit
    if not audit.partial and audit.transfers and audit.firm:
        return confirmed  # The totals bear the record out, so its debts are real.
    gap = min(_first(steps, Show | Total), *(one.step - 1 for one in errors), len(steps))
    if Missed() not in steps[: gap + 1]:
        steps.insert(gap, Missed())
    return _won_by(replace(hand, steps=tuple(steps), lines=None), totals.winner)


def _first(steps: Sequence[Step], kinds: type | UnionType) -> int:
    return next((place for place, step in enumerate(steps) if isinstance(step, kinds)), len(steps))


def _pays_in(step: Step) -> bool:
    return VERBS[type(step)].coins in (Coins.WAGERED, Coins.MATCHED)


def _a_lost_line_explains(
    finding: Finding, errors: Sequence[Finding], steps: Sequence[Step]
) -> bool:
    """Takes a wrong amount as a real mistake only if the next player paid the right one."""
    if finding.code not in ("wrong-stake", "wrong-call"):
        return finding.code in _FROM_A_LOST_LINE
    later = ((n, s) for n, s in enumerate(steps, 1) if n > finding.step and _pays_in(s))
    number, step = next(later, (0, None))
    is_right = all(one.step != number for one in errors)
    return not (isinstance(step, Stake | Call) and step.amount and is_right)


def _won_by(hand: Hand, written: str | None) -> Hand:
    if written is None:
        return hand
    winner = ShortNames(hand.header.players).find(written)
    if winner is None:
        raise UnreadableError(
            f"'{written}' is not seated.{suggestion(written, hand.header.players)}"
        )
    steps = [step for step in hand.steps if not isinstance(step, Collect | Carry)]
    last = max(n for n, step in enumerate(steps, 1) if isinstance(step, Total | Show))
    return replace(hand, steps=(*steps[:last], Collect(winner), *steps[last:]))
