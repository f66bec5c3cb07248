"""The mend that always works: say that play was missed, and give what each player put in."""

from collections.abc import Sequence
from types import UnionType

from msgspec import Struct
from msgspec.structs import replace

from primero._game.engine import MISCOUNTED, OUT_OF_PLACE, PAYMENT_LEFT_OUT
from primero._game.english import listed, suggestion
from primero._game.forms import VERBS
from primero._game.hands import Hand, judge_hand, written_lines
from primero._game.syntax import ShortNames, UnreadableError
from primero._game.verbs import Coins
from primero._mends.edits import HANGS_ON_CARDS
from primero_events import Carry, Collect, DebtStands, Missed, Show, Step, Total

_FROM_A_LOST_LINE = {
    *OUT_OF_PLACE,
    *PAYMENT_LEFT_OUT,
    *HANGS_ON_CARDS,
    "bad-discard-count",
    "bad-refusal",
    "wrong-stake",
    "wrong-call",
    "pot-mismatch",
} - {"wrong-payout"}


class Totals(Struct, frozen=True):
    """Each player's amount and whether it was all in, in order of seating; and who collected.

    `winners` has a name for each pot, with commas between.
    """

    amounts: tuple[tuple[int, bool], ...]
    winners: str | None = None


def with_totals(hand: Hand, totals: Totals) -> Hand:
    """Puts these totals in the place of any others, with `Play was missed` where it is needed."""
    players = hand.header.players
    if len(totals.amounts) != len(players):
        raise UnreadableError(f"Give an amount for each of {listed(players)}, in that order.")
    steps: list[Step] = [step for step in hand.steps if not isinstance(step, Total)]
    written = judge_hand(replace(hand, steps=tuple(steps))).audit
    findings = written.findings
    last_payment = max((n for n, s in enumerate(steps, 1) if _pays_in(s)), default=0)
    place = max(last_payment, _first(steps, Collect | Carry))
    steps[place:place] = (
        Total(name, *given) for name, given in zip(players, totals.amounts, strict=True)
    )
    totalled = replace(hand, steps=tuple(steps), lines=None)
    lines = written_lines(totalled)
    if lines.contradiction() and DebtStands() in steps:  # The table confirmed other figures.
        unconfirmed = tuple(step for step in hand.steps if step != DebtStands())
        return with_totals(replace(hand, steps=unconfirmed), totals)
    standing = [error.step for error, _ in lines.errors_that_stand()]
    confirmed = _won_by(totalled, totals.winners)
    audit = judge_hand(confirmed).audit
    miscounted = any(one.code in MISCOUNTED for one in findings)
    bears_out_a_debt = not audit.partial and audit.transfers and audit.firm and not miscounted
    contradicts_a_debt = written.transfers and written.firm and lines.contradiction()
    if bears_out_a_debt or contradicts_a_debt or (standing and Missed() not in steps):
        return confirmed  # To say that play was missed would take the errors out of sight.
    after = max(standing, default=0)
    explained = (one.step - 1 for one in findings if one.code in _FROM_A_LOST_LINE)
    gap = min(_first(steps, Show | Total), len(steps), *(one for one in explained if one >= after))
    if Missed() not in steps[: gap + 1] and gap >= after:
        steps.insert(gap, Missed())
    return _won_by(replace(totalled, steps=tuple(steps)), totals.winners)


def _first(steps: Sequence[Step], kinds: type | UnionType) -> int:
    return next((place for place, step in enumerate(steps) if isinstance(step, kinds)), len(steps))


def _pays_in(step: Step) -> bool:
    return VERBS[type(step)].coins in (Coins.WAGERED, Coins.MATCHED)


def _won_by(hand: Hand, written: str | None) -> Hand:
    if written is None:
        return hand
    players, winners = hand.header.players, []
    for name in map(str.strip, written.split(",")):
        if not (winner := ShortNames(players).find(name)):
            raise UnreadableError(f"'{name}' is not seated.{suggestion(name, players)}")
        winners.append(winner)
    steps = [step for step in hand.steps if not isinstance(step, Collect | Carry)]
    last = max(n for n, step in enumerate(steps, 1) if isinstance(step, Total | Show))
    collects = map(Collect, dict.fromkeys(winners))
    return replace(hand, steps=(*steps[:last], *collects, *steps[last:]))
