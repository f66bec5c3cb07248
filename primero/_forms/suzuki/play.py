"""Suzuki's form of play: pass, bid and stake, in turn."""

from typing import Self

from msgspec.structs import replace

from primero._engine import Finding, Setup, State, with_finding
from primero._forms.suzuki import rules
from primero._forms.suzuki.effects import forced_stake_skipped, owed_by
from primero._forms.suzuki.order import in_turn, unusual_line
from primero._forms.suzuki.turns import Forcing, TurnLine, Turns, needs_cover
from primero_events import Bid, ForcedStake, Pass, Prove, Stake
from primero_events._steps import Action


class Suzuki(Turns, frozen=True):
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

    @classmethod
    def begin(cls, setup: Setup) -> Self:
        return cls(setup.order)

    def act(self, state: State, seat: int, action: Action) -> State:
        line: TurnLine = action  # type: ignore[assignment]
        usual = not (self.unproved or self.debts or self.jumped or type(line) is ForcedStake)
        if usual and self.turn == seat:
            return in_turn(state, self, seat, line)
        return unusual_line(state, self, seat, line)

    def after_fold(self, state: State, seat: int) -> State:
        play: Turns = self
        bid, was_last = self.bid, self.waiting == (seat,)
        if self.forced and self.forced.seat == seat:
            state, play = forced_stake_skipped(state, self, self.forced)
        elif self.forced and self.forced.bid.seat == seat:
            play = replace(play, forced=None)
        elif bid and was_last and needs_cover(state, bid) and state.setup.rules.folding != "free":
            state, play = forced_stake_skipped(
                state, self, Forcing(seat, bid, state.step, by_folding=True)
            )
        if len(state.still_in()) == 1:
            return replace(state, play=_ended(play))
        staker = None if play.staker == seat else play.staker
        return replace(state, play=replace(play, waiting=self.waiting_but(seat), staker=staker))

    def at_showdown(self, state: State, seat: int) -> State:
        play: Turns = self
        if self.forced:
            state, play = forced_stake_skipped(state, self, self.forced)
        state = with_finding(state, rules.early_showdown(state, seat, self.turn))
        return replace(state, play=_ended(play))

    def after_proof(self, state: State, seat: int) -> State:
        bid = replace(self.bid, proved=True) if self.bid and self.bid.seat == seat else self.bid
        unproved = tuple([made for made in self.unproved if made.bid.seat != seat])
        return replace(state, play=replace(self, bid=bid, unproved=unproved))

    def too_late_to_deal(self, seat: int) -> bool:
        return seat in self.acted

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
            f", last claim {state.setup.ranking.name(self.last_claim)}" if self.last_claim else ""
        )
        cover = ", uncovered" if needs_cover(state, self.bid) else ""
        return f"{state.name(self.bid.seat)}'s bid of {self.bid.amount}{cover}{claim}"

    def last_to_answer(self, state: State) -> int | None:
        """Who will be forced to stake if nobody covers the standing bid."""
        uncovered = self.bid and needs_cover(state, self.bid)
        return self.waiting[-1] if uncovered and self.waiting else None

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
        if len(self.waiting) == 1 and needs_cover(state, self.bid):
            return f"{name} is last, and must stake {self.bid.amount}: at once, or after a pass."
        return f"{name} may pass, stake {self.bid.amount}, or stake and bid."

    def unfinished(self, state: State) -> bool:
        return self.turn is not None or self.forced is not None

    def closing_findings(self, state: State) -> tuple[Finding, ...]:
        return tuple([rules.proof_missing(state, made) for made in self.unproved])

    def forces(self, seat: int, action: Action) -> bool:
        return isinstance(action, Stake) and owed_by(self, seat, action) is not None

    def proof_seen_by(self, state: State, prover: int) -> int | None:
        if self.bid and self.bid.seat == prover and self.bid.forced_staker is not None:
            return self.bid.forced_staker
        owed = [*([self.forced] if self.forced else []), *self.unproved, *self.debts]
        return next((forcing.seat for forcing in owed if forcing.bid.seat == prover), None)


def _ended(play: Turns) -> Turns:
    return replace(play, waiting=(), staker=None, forced=None, jumped=())
