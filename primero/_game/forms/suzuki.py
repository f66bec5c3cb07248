"""Suzuki's form of play: pass, bid and stake, in turn."""

from typing import Self, TypeAlias

from msgspec.structs import replace

from primero._game import card_flow
from primero._game.findings import Finding
from primero._game.forms import suzuki_rules as rules
from primero._game.forms.common import (
    action_after_end,
    bid_over_limit,
    next_among,
    seats_in,
    withdrawn,
)
from primero._game.forms.suzuki_rules import Forcing, StandingBid
from primero._game.state import Claim, Play, State, Table, noted, paying
from primero_events import Bid, ForcedStake, Pass, Prove, Stake
from primero_events._steps import Action

TurnLine: TypeAlias = Pass | Bid | Stake


class Suzuki(Play, frozen=True):
    """Whose turn it is and what is owed. Sets of seats are bit masks."""

    TURN_VERBS = (Pass, Bid, Stake, ForcedStake)
    VERBS = frozenset(TURN_VERBS)
    DRAW_COUNTS = (1, 2)
    DEAL_SIZES = (4,)
    SUMMARY = (
        "Each player gets four cards, and the player after the dealer begins.",
        "In turn, pass and change one or two cards, or bid, or stake the bid and perhaps bid.",
        "A bid claims a type and points: more than the last claim, and no more than the hand.",
        "Whoever passes last on an uncovered bid must stake it, sees a proof, and may bid openly.",
        "When all have answered the last bid the best hand wins, whatever its holder paid.",
    )

    waiting: int  # Those who still have a turn to take.
    turn: int | None
    acted: int = 0
    bid: StandingBid | None = None
    last_claim: int = 0
    staker: int | None = None  # Who has just staked, and so may go on to bid.
    staker_was_forced: bool = False
    forced: Forcing | None = None  # Due now.
    debts: tuple[Forcing, ...] = ()  # Reported as missing, and still payable.
    unproved: tuple[Forcing, ...] = ()
    jumped: tuple[tuple[int, StandingBid | None], ...] = ()  # Who may act late, and on which bid.

    @classmethod
    def begin(cls, table: Table) -> Self:
        return cls((1 << len(table.players)) - 1, table.order[0])

    def act(self, state: State, seat: int, action: Action) -> State:
        line: TurnLine = action  # type: ignore[assignment]
        usual = not (self.unproved or self.debts or self.jumped or type(line) is ForcedStake)
        if usual and self.turn == seat:
            return _in_turn(state, self, seat, line)
        return _unusual_line(state, self, seat, line)

    def after_fold(self, state: State, seat: int) -> State:
        bid, was_last = self.bid, self.waiting == 1 << seat
        if self.forced and self.forced.seat == seat:
            state, self = _forced_stake_skipped(state, self, self.forced)
        elif self.forced and self.forced.bid.seat == seat:
            self = replace(self, forced=None)
        elif bid and was_last and _needs_cover(state, bid) and state.table.rules.folding != "free":
            state, self = _forced_stake_skipped(state, self, Forcing(seat, bid, state.step))
        if len(state.still_in()) == 1:
            return replace(state, play=_ended(self))
        waiting = self.waiting & ~(1 << seat)
        turn = next_among(waiting, seat) if self.turn == seat else self.turn
        staker = None if self.staker == seat else self.staker
        return replace(state, play=replace(self, waiting=waiting, turn=turn, staker=staker))

    def at_showdown(self, state: State, seat: int) -> State:
        if self.forced:
            state, self = _forced_stake_skipped(state, self, self.forced)
        state = noted(state, rules.early_showdown(state, seat, self.turn))
        return replace(state, play=_ended(self))

    def after_proof(self, state: State, seat: int) -> State:
        bid = replace(self.bid, proved=True) if self.bid and self.bid.seat == seat else self.bid
        unproved = tuple([made for made in self.unproved if made.bid.seat != seat])
        return replace(state, play=replace(self, bid=bid, unproved=unproved))

    def too_late_to_deal(self, seat: int) -> bool:
        return bool(self.acted >> seat & 1)

    def to_act(self, state: State) -> int | None:
        return self.forced.seat if self.forced else self.turn

    def likely_actor(self, state: State, verb: type[Action]) -> int | None:
        if verb is Prove:
            return self.bid.seat if self.bid else None
        return self.staker if verb is Bid and self.staker is not None else self.to_act(state)

    def standing(self, state: State) -> str | None:
        if self.bid is None:
            return None
        claim = (
            f", last claim {state.table.ranking.name(self.last_claim)}" if self.last_claim else ""
        )
        cover = ", uncovered" if _needs_cover(state, self.bid) else ""
        return f"{state.name(self.bid.seat)}'s bid of {self.bid.amount}{cover}{claim}"

    def last_to_answer(self, state: State) -> int | None:
        """Who will be forced to stake if nobody covers the standing bid."""
        if not (
            self.bid and self.waiting and self.turn is not None and _needs_cover(state, self.bid)
        ):
            return None
        size = len(state.paid)
        seats = [(self.turn + place) % size for place in range(size)]
        return [seat for seat in seats if self.waiting >> seat & 1][-1]

    def choices(self, state: State) -> str:
        if self.forced:
            return f"{state.name(self.forced.seat)} is forced to stake {self.forced.bid.amount}."
        if self.turn is None:
            if self.staker is None:
                return "The turns are over."
            kind = "make an open bid" if self.staker_was_forced else "bid"
            return f"{state.name(self.staker)} may {kind}; otherwise the turns are over."
        name = state.name(self.turn)
        if self.bid is None:
            return f"{name} may pass or bid."
        if self.waiting == 1 << self.turn and _needs_cover(state, self.bid):
            return f"{name} is last, and must stake {self.bid.amount}: at once, or after a pass."
        return f"{name} may pass, stake {self.bid.amount}, or stake and bid."

    def unfinished(self, state: State) -> bool:
        return self.to_act(state) is not None

    def closing_findings(self, state: State) -> tuple[Finding, ...]:
        return tuple([rules.proof_missing(state, made) for made in self.unproved])

    def forces(self, seat: int, action: Action) -> bool:
        return isinstance(action, Stake) and _owed_by(self, seat, action) is not None

    def proof_seen_by(self, state: State, prover: int) -> int | None:
        if self.bid and self.bid.seat == prover and self.staker_was_forced:
            return self.staker
        owed = [*self.unproved, *([self.forced] if self.forced else [])]
        return next((forcing.seat for forcing in owed if forcing.bid.seat == prover), None)


def _in_turn(state: State, play: Suzuki, seat: int, line: TurnLine) -> State:
    waiting, acted = play.waiting ^ 1 << seat, play.acted | 1 << seat
    play = replace(play, waiting=waiting, turn=next_among(waiting, seat), acted=acted, staker=None)
    return _take_effect(state, play, seat, line, play.bid)


def _unusual_line(state: State, play: Suzuki, seat: int, line: TurnLine) -> State:
    """A forced stake, a bid that follows a stake, or a line that is out of its place."""
    if play.unproved:
        state, play = _proof_too_late(state, play, seat)
    if isinstance(line, Stake):
        if owed := _owed_by(play, seat, line):
            return _forced_stake(state, play, owed, line)
        if isinstance(line, ForcedStake):
            state = noted(state, rules.forced_stake_not_due(state, seat))
    if play.jumped and _is_late(state, play, seat, line):
        return _late_turn(state, replace(play, acted=play.acted | 1 << seat), seat, line)
    if play.forced:
        state, play = _forced_stake_skipped(state, play, play.forced)
    if type(line) is Bid and play.staker == seat:
        return _bid(state, play, seat, line)
    if play.turn is None or seat in state.folds:
        return _after_end(state, play, seat, line)
    if play.turn != seat:
        state = noted(state, rules.out_of_turn(state, seat, _noun(line), play.turn))
        if not play.waiting >> seat & 1:
            return _take_effect(state, play, seat, line, play.bid)
        play = _jump_to(play, seat)
    return _in_turn(state, play, seat, line)


def _noun(action: TurnLine) -> str:
    return "stake" if isinstance(action, Stake) else action.kind


def _ended(play: Suzuki) -> Suzuki:
    return replace(play, waiting=0, turn=None, staker=None, forced=None, jumped=())


def _needs_cover(state: State, bid: StandingBid) -> bool:
    return not bid.covered and bid.seat not in state.folds


def _take_effect(
    state: State, play: Suzuki, seat: int, action: TurnLine, answered: StandingBid | None
) -> State:
    if type(action) is Pass:
        return _pass(state, play, seat, action, answered)
    if type(action) is Bid:
        return _bid(state, play, seat, action)
    assert isinstance(action, Stake)
    bid = play.bid
    if bid and answered and bid.step == answered.step:
        bid = replace(bid, covered=bid.covered or bid.seat != seat, stakers=bid.stakers | 1 << seat)
    play = replace(play, bid=bid, staker=seat, staker_was_forced=False)
    return _pay_stake(replace(state, play=play), seat, action, answered, owing=0)


def _pass(state: State, play: Suzuki, seat: int, step: Pass, answered: StandingBid | None) -> State:
    allowed: tuple[int, ...] = play.DRAW_COUNTS
    bid = play.bid
    if play.turn is None and bid and answered and bid.step == answered.step:
        written = step.spelled_out()
        drew_one = written is not None and len(written[0]) == 1
        forced = Forcing(seat, bid, state.step, drew_one) if _needs_cover(state, bid) else None
        # While a jumped player can still take the forced stake over, an untold number stays open.
        uncertain = play.jumped and written is None
        if forced and state.table.rules.forced_draw == "two" and not uncertain:
            allowed = (2,)
        play = replace(play, forced=forced)
    return card_flow.draw(replace(state, play=play), seat, step, allowed)


def _bid(state: State, play: Suzuki, seat: int, bid: Bid) -> State:
    follows_stake = play.staker == seat
    is_open = follows_stake and play.staker_was_forced
    due, last_claim = bid.amount, play.last_claim
    if (
        not follows_stake
        and play.bid
        and (unstaked := rules.bid_without_stake(state, seat, play.bid))
    ):
        state, due = noted(state, unstaked), due + play.bid.amount
    state = noted(state, bid_over_limit(state, seat, "bid", bid.amount))
    if bid.type is not None and bid.points is not None:
        last_claim = state.table.ranking.strength_of(bid.type, bid.points)
        state = noted(state, rules.claim_too_low(state, seat, last_claim, play.last_claim))
        holding = state.pack.holdings[seat]
        claims = (*holding.claims, Claim(state.step, last_claim))
        state = card_flow.with_holding(state, replace(holding, claims=claims))
    elif not is_open:
        state = noted(state, rules.claim_missing(state, seat, bid))
    waiting = seats_in(state) ^ 1 << seat
    play = replace(
        play,
        waiting=waiting,
        turn=next_among(waiting, seat),
        bid=StandingBid(seat, bid.amount, state.step, covered=is_open),
        last_claim=last_claim,
        staker=None,
        forced=None,
    )
    return paying(replace(state, play=play), seat, bid.amount, due)


def _pay_stake(state: State, seat: int, stake: Stake, bid: StandingBid | None, owing: int) -> State:
    """`owing` is how much of this stake is counted as due already."""
    if bid is None:
        return paying(noted(state, rules.nothing_to_stake(state, seat)), seat, stake.amount or 0, 0)
    amount, due = bid.amount if stake.amount is None else stake.amount, bid.amount
    if stake.all_in and amount < bid.amount:
        state = noted(state, rules.short_stake(state, seat, amount, bid))
        due = amount if state.table.rules.short == "excused" else due
    else:
        state = noted(state, rules.wrong_stake(state, seat, amount, bid))
    return paying(state, seat, amount, due - owing)


def _owed_by(play: Suzuki, seat: int, stake: Stake) -> Forcing | None:
    """The forced stake that this line pays, if it pays one."""
    if play.forced and play.forced.seat == seat:
        return play.forced
    for debt in play.debts:
        answers_new_bid = (
            play.turn == seat
            and not isinstance(stake, ForcedStake)
            and play.bid is not None
            and (stake.amount != debt.bid.amount or stake.amount == play.bid.amount)
        )
        if debt.seat == seat and not answers_new_bid:
            return debt
    return None


def _forced_stake(state: State, play: Suzuki, owed: Forcing, stake: Stake) -> State:
    if owed is not play.forced:
        play = replace(play, debts=tuple([debt for debt in play.debts if debt is not owed]))
        return _pay_stake(replace(state, play=play), owed.seat, stake, owed.bid, owed.bid.amount)
    if play.bid and not play.bid.proved:
        play = replace(play, unproved=(*play.unproved, replace(owed, step=state.step)))
    return _pay_stake(replace(state, play=_covered(play, owed)), owed.seat, stake, owed.bid, 0)


def _covered(play: Suzuki, owed: Forcing) -> Suzuki:
    bid = replace(play.bid or owed.bid, covered=True)
    return replace(play, bid=bid, forced=None, staker=owed.seat, staker_was_forced=True)


def _forced_stake_skipped(state: State, play: Suzuki, owed: Forcing) -> tuple[State, Suzuki]:
    """It stays due, and play goes on as if it had been made."""
    state = paying(
        noted(state, rules.forced_stake_missing(state, owed)), owed.seat, 0, owed.bid.amount
    )
    return state, replace(_covered(play, owed), debts=(*play.debts, owed))


def _proof_too_late(state: State, play: Suzuki, seat: int) -> tuple[State, Suzuki]:
    for made in play.unproved:
        if made.bid.seat == seat:
            state = noted(state, rules.proof_missing(state, made))
    return state, replace(play, unproved=tuple([m for m in play.unproved if m.bid.seat != seat]))


def _after_end(state: State, play: Suzuki, seat: int, action: TurnLine) -> State:
    state = noted(replace(state, play=play), action_after_end(state, seat, _noun(action)))
    if isinstance(action, Pass):
        return card_flow.draw(state, seat, action, play.DRAW_COUNTS)
    standing = play.bid.amount if play.bid else 0
    return paying(state, seat, standing if action.amount is None else action.amount, 0)


def _jump_to(play: Suzuki, seat: int) -> Suzuki:
    waiting, turn, jumped = play.waiting, play.turn, play.jumped
    while turn is not None and turn != seat:
        jumped += ((turn, play.bid),)
        waiting ^= 1 << turn
        turn = next_among(waiting, turn)
    return replace(play, waiting=waiting, turn=turn, jumped=jumped)


def _is_late(state: State, play: Suzuki, seat: int, action: TurnLine) -> bool:
    bids = [bid for jumped, bid in play.jumped if jumped == seat]
    if not bids or seat in state.folds or (isinstance(action, Bid) and play.staker == seat):
        return False
    if play.turn != seat:
        return True
    # In the player's own turn, only the amount can show that a stake is the late one.
    if not isinstance(action, Stake) or bids[0] is None or play.bid is None:
        return False
    return action.amount == bids[0].amount != play.bid.amount


def _late_turn(state: State, play: Suzuki, seat: int, action: TurnLine) -> State:
    place = [jumped for jumped, _ in play.jumped].index(seat)
    answered = play.jumped[place][1]
    play = replace(play, jumped=play.jumped[:place] + play.jumped[place + 1 :])
    if answered is None and play.bid and isinstance(action, Stake):
        # Jumped by the first bid: the stake answers it, and the other turn is the optional one.
        answered, waiting = play.bid, play.waiting & ~(1 << seat)
        play = replace(play, waiting=waiting, jumped=(*play.jumped, (seat, answered)))
    forced = play.forced
    if forced and (isinstance(action, Bid) or (answered and answered.step == forced.bid.step)):
        play = replace(play, forced=None)
        if forced.drew_one:  # That pass was not the last after all, so one card was legal.
            state = withdrawn(state, "bad-discard-count", forced.step)
    return _take_effect(state, play, seat, action, answered)
