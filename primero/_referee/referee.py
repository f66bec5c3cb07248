"""The referee: a pure function from a state to its findings, winners, money and verdict."""

from collections.abc import Sequence
from typing import Any, Literal, get_args

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from primero._engine import Finding, Pot, State, reportable
from primero._knowledge import Holding, Possible, unknown
from primero._referee import winners
from primero._referee.holding_rules import review_holding
from primero._referee.money import Account, Transfer, accounts, transfers
from primero._referee.payout import Outcome, Payout, read_payout, shares, wrong_payout

# A default of 0 would leave the carried coins out of the JSON, which omits defaults.
_NOT_GIVEN: Any = object()
_NOTHING_KNOWN = (unknown(0),)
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
    carried_in: int = _NOT_GIVEN
    carried_out: int | None = _NOT_GIVEN  # None if the pot may have had no winner and no line says.
    deciders: tuple[str, ...] = ()
    slips: tuple[Slip, ...] | None = None  # The rest are set only by a search.
    mends: tuple[Mend, ...] | None = None
    clean_under: tuple[str, ...] = ()
    complete: bool | None = None
    next_hand_at: int | None = None  # The step at which another hand seems to begin.

    def __post_init__(self) -> None:
        if type(self.carried_in) is not int or self.carried_out is _NOT_GIVEN:
            self._take_arguments_of_first_release()

    def _take_arguments_of_first_release(self) -> None:
        """Accepts `deciders`, `slips` and `complete` straight after `transfers`.

        Both orders have been released, so a program may build an audit in either.
        """
        given: dict[str, object] = {}
        if isinstance(self.carried_in, tuple | list):
            given = {"deciders": self.carried_in, "carried_in": 0, "carried_out": 0}
            if self.carried_out is not _NOT_GIVEN:
                given["slips"] = self.carried_out
            if not isinstance(self.deciders, tuple | list):
                given["complete"] = self.deciders
        for name in ("carried_in", "carried_out"):
            if getattr(self, name) is _NOT_GIVEN:
                given[name] = 0
        for name, value in given.items():
            force_setattr(self, name, value)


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
        collected = [one.collected for one in audit.players if one.collected is not None]
        accounted_for = sum(collected) + (audit.carried_out or 0)
        return (bool(collected) or audit.winners == ()) and accounted_for >= audit.pot


def judge(state: State, hand_id: str = "", further: Sequence[Finding] = ()) -> Judgement:
    """Judges the record as if it stopped at `state`. `further` adds findings from elsewhere."""
    findings = [*state.findings, *state.play.closing_findings(state), *further]
    reviewed = [
        (holding, review_holding(state, holding, findings))
        for holding in state.whereabouts.past + state.whereabouts.holdings
        if holding.claims or holding.assertions or holding.utterances
    ]
    pots = _without_forfeits(state, state.play.pots(state, state.paid), findings)
    unfinished = state.play.unfinished(state)
    outcome, proven, payout, deciders, hands = None, False, None, [], {}
    if not unfinished:
        hands = _contenders(state, pots, reviewed)
        outcome, proven, payout = _showdown(state, pots, hands, findings)
        deciders = [] if outcome else winners.deciders(pots, hands, state.setup.showdown)
    reported = reportable(findings) if findings else ()
    players = _accounts(state, pots, outcome, payout)
    names = state.setup.players
    owing = None if outcome is None else transfers(names, [one.owed or 0 for one in players])
    audit = Audit(
        hand_id,
        _verdict(state, reported, owing, unfinished),
        state.pot,
        None if outcome is None else _winners(state, pots, outcome),
        proven,
        players,
        reported,
        owing,
        state.setup.carried,
        _carried_out(state, pots, outcome, payout, hands),
        tuple(map(state.name, deciders)),
    )
    return Judgement(audit, state, pots, outcome, payout.taken if payout else [], reviewed)


def _without_forfeits(state: State, pots: list[Pot], findings: list[Finding]) -> list[Pot]:
    if state.setup.rules.overstating != "forfeit":
        return pots
    out = {one.player for one in findings if one.code == "overstated"}
    return [
        replace(pot, seats=tuple(s for s in pot.seats if state.name(s) not in out) or pot.seats)
        for pot in pots
    ]


def _contenders(
    state: State, pots: list[Pot], reviewed: list[tuple[Holding, Possible]]
) -> dict[int, Possible]:
    """The main pot has every contender, and a lone one needs no cards."""
    if len(pots[0].seats) == 1:
        return {}
    holdings = state.whereabouts.holdings
    known = {one.seat: possible for one, possible in reviewed if one is holdings[one.seat]}
    hands, unseen = {}, None
    for seat in pots[0].seats:
        holding = holdings[seat]
        if seat in known:
            hands[seat] = known[seat]
        elif holding.ever_held or holding.layouts != _NOTHING_KNOWN:
            hands[seat] = state.possible(holding)
        else:  # Players of whom nothing is known all have the same possible hands.
            hands[seat] = unseen = unseen or state.possible(holding)
    return hands


def _showdown(
    state: State, pots: list[Pot], hands: dict[int, Possible], findings: list[Finding]
) -> tuple[Outcome | None, bool, Payout | None]:
    policy = state.setup.showdown
    if state.no_winner:
        outcome: Outcome | None = tuple(() if pot.contested else pot.seats for pot in pots)
    else:
        outcome = winners.proven_outcome(pots, hands, policy)
    proven = outcome is not None
    if not state.payout_step:
        return outcome, proven, None
    payout = read_payout(state, pots)
    if outcome is None and not payout.favoured.isdisjoint(hands):
        outcome = winners.favoured_outcome(payout, hands, policy)
    if outcome is None:
        ranges = {seat: possible.range() for seat, possible in hands.items()}
        candidates = winners.every_outcome(pots, ranges, policy)
    else:
        candidates = [outcome]
    for candidate in candidates:
        if right := payout.correct_for(candidate):
            nobody_won = state.carried_at and not all(candidate)  # Doubt favours the table.
            return candidate if nobody_won else outcome, proven, right
    payout = payout if outcome is None else payout.given(outcome)
    findings.append(wrong_payout(payout, candidates))
    return outcome, proven, payout


def _carried_out(
    state: State,
    pots: list[Pot],
    outcome: Outcome | None,
    payout: Payout | None,
    hands: dict[int, Possible],
) -> int | None:
    policy = state.setup.showdown
    if not (state.carried_at or policy.may_find_no_winner):
        return 0
    left = max(0, state.pot - sum(payout.collected if payout else ()))
    if state.carried_at or not left:
        return left
    if outcome is not None:
        unwon = sum(pot.amount for pot, won in zip(pots, outcome, strict=True) if not won)
        return min(left, unwon)
    if not hands:  # The hand is unfinished.
        return None
    ranges = {seat: possible.range() for seat, possible in hands.items()}
    return 0 if all(map(all, winners.every_outcome(pots, ranges, policy))) else None


def _winners(state: State, pots: list[Pot], outcome: Outcome) -> tuple[str, ...]:
    if len(outcome) == 1 == len(outcome[0]):
        return (state.name(outcome[0][0]),)
    seats = {seat for pot, won in zip(pots, outcome, strict=True) if pot.contested for seat in won}
    return tuple([state.setup.players[seat] for seat in sorted(seats)])


def _accounts(
    state: State, pots: list[Pot], outcome: Outcome | None, payout: Payout | None
) -> tuple[Account, ...]:
    collected = payout.collected if payout else None
    if outcome is None:
        return accounts(state, collected, None, None)
    joined = payout is None or payout.joined
    entitled = won = shares(pots, outcome, len(state.paid), joined)
    if state.due != state.paid:
        entitled = shares(state.play.pots(state, state.due), outcome, len(state.paid), joined)
    return accounts(state, collected, won, entitled)


def _verdict(
    state: State,
    findings: tuple[Finding, ...],
    owing: tuple[Transfer, ...] | None,
    unfinished: bool,
) -> str:
    if findings and has_error(findings):
        return "settled" if state.ruled or (state.payments and owing == ()) else "disputed"
    if unfinished:
        return "unfinished"
    return "undetermined" if owing is None else "clean"


def has_error(findings: Sequence[Finding]) -> bool:
    return any(finding.severity == "error" for finding in findings)
