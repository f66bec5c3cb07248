"""The form of play that bets in rounds: check, bet, call and raise, in any order.

A player's *total* is `state.due`, so a miscounted payment does not change what others must call.
"""

from typing import Self

from msgspec.structs import replace

from primero._cards import HAND_SIZE
from primero._engine import (
    Play,
    Pot,
    Setup,
    State,
    change_cards,
    paying,
    perhaps_undealt,
    with_finding,
)
from primero._forms.common import action_after_end, bid_over_limit
from primero._forms.rounds import rules
from primero._forms.rounds.side_pots import side_pots
from primero_events import Bet, Call, Check, Declare, Exchange, Raise
from primero_events._steps import Action


class Rounds(Play, frozen=True):
    VERBS = frozenset((Check, Bet, Call, Raise, Exchange, Declare))
    TURN_VERBS = (Check, Bet, Exchange)
    DRAW_COUNTS = (1, 2, 3, 4)
    DEAL_SIZES = (2, 4)
    SUMMARY = (
        "Each player gets two cards and then two more, with a round of betting after each deal.",
        "Players then exchange one to four cards, and may bet once more.",
        "A player who is behind must call, raise or fold.",
        "A player who is all in wins from each other player no more than that stake.",
        "The best hand among those who paid for a pot takes it.",
    )
    IDLE_RULES = ("forced-draw", "overstating", "folding", "short")

    base: int  # The highest total when this round of betting opened.
    last: int  # The seat after which the next player is suggested.
    all_in: frozenset[int] = frozenset()

    @classmethod
    def begin(cls, setup: Setup) -> Self:
        return cls(setup.rules.ante, setup.order[-1])

    def act(self, state: State, seat: int, action: Action) -> State:
        if isinstance(action, Declare):
            return state
        ended = state.showdown or seat in state.folds
        if ended:
            state = with_finding(state, action_after_end(state, seat, action.kind))
        if isinstance(action, Exchange):
            state = replace(state, play=replace(self, last=seat))
            return change_cards(state, seat, action, self.DRAW_COUNTS)
        assert isinstance(action, Check | Bet | Call | Raise)
        if ended:
            return paying(state, seat, self._coins_written(state, seat, action), 0)
        behind = self.behind(state, seat)
        goes_all_in = not isinstance(action, Check) and action.all_in
        all_in = self.all_in | {seat} if goes_all_in else self.all_in
        self = replace(self, last=seat, all_in=all_in)
        if isinstance(action, Call):
            return self._call(state, seat, action, behind)
        if isinstance(action, Raise):
            return self._raise(state, seat, action, behind)
        if behind:
            finding = rules.call_missing(state, seat, behind, f"at this {action.kind}")
            state = paying(with_finding(state, finding), seat, 0, behind)
        if isinstance(action, Check):
            return replace(state, play=self)
        if not behind:
            state = with_finding(state, bid_over_limit(state, seat, "bet", action.amount))
        return self._open_round(state, seat, action.amount)

    def _open_round(self, state: State, seat: int, amount: int) -> State:
        state = replace(state, play=replace(self, base=max(state.due)))
        return paying(state, seat, amount, amount)

    def _call(self, state: State, seat: int, call: Call, behind: int) -> State:
        amount = behind if call.amount is None else call.amount
        if behind:
            state = with_finding(state, rules.wrong_call(state, seat, amount, behind, call.all_in))
        else:
            state = with_finding(state, rules.nothing_to_call(state, seat, "called"))
        state = paying(state, seat, amount, min(amount, behind) if call.all_in else behind)
        round_over = not self._seats_behind(state)
        return replace(
            state, play=replace(self, last=state.setup.order[-1]) if round_over else self
        )

    def _raise(self, state: State, seat: int, step: Raise, behind: int) -> State:
        standing = max(state.due) - self.base
        if not behind:
            state = with_finding(state, rules.nothing_to_call(state, seat, "raised"))
            if not (step.to and self._seats_behind(state)):
                return self._open_round(state, seat, step.amount)
        amount = self._coins_to_raise(state, seat, step, behind)
        state = replace(state, play=self)
        if step.to and step.amount <= standing:
            state = with_finding(state, rules.raise_too_low(state, seat, step.amount, standing))
            return paying(state, seat, amount, min(amount, behind) if step.all_in else behind)
        if behind:
            state = with_finding(state, bid_over_limit(state, seat, "raised by", amount - behind))
        return paying(state, seat, amount, amount)

    def _coins_to_raise(self, state: State, seat: int, step: Raise, behind: int) -> int:
        if step.to:
            return max(0, self.base + step.amount - state.due[seat])
        return behind + step.amount

    def _coins_written(self, state: State, seat: int, step: Check | Bet | Call | Raise) -> int:
        short = max(state.due) - state.due[seat]
        if isinstance(step, Raise):
            return self._coins_to_raise(state, seat, step, short)
        if isinstance(step, Check):
            return 0
        return short if step.amount is None else step.amount

    def behind(self, state: State, seat: int) -> int:
        if seat in state.folds or seat in self.all_in:
            return 0
        return max(state.due) - state.due[seat]

    def _seats_behind(self, state: State) -> list[int]:
        return [seat for seat in state.still_in_after(self.last) if self.behind(state, seat)]

    def after_fold(self, state: State, seat: int) -> State:
        holding = state.whereabouts.holdings[seat]
        if holding.dealt < HAND_SIZE and not holding.counts:
            state = perhaps_undealt(state, min(self.DEAL_SIZES))
        return state

    def at_showdown(self, state: State, seat: int) -> State:
        if len(state.still_in()) == 1:
            return state
        for late in range(len(state.due)):
            if behind := self.behind(state, late):
                finding = rules.call_missing(state, late, behind, "at the showdown")
                state = paying(with_finding(state, finding), late, 0, behind)
        return state

    def to_act(self, state: State) -> int | None:
        """Only a suggestion, since these tables differ in who speaks first."""
        if not self.unfinished(state):
            return None
        seats = state.still_in_after(self.last)
        with_coins = [seat for seat in seats if seat not in self.all_in]
        return (self._seats_behind(state) or with_coins or seats)[0]

    def standing(self, state: State) -> str | None:
        return f"highest total {max(state.due)}" if self._seats_behind(state) else None

    def choices(self, state: State) -> str:
        seat = self.to_act(state)
        if seat is None:
            return "The betting is over."
        if behind := self.behind(state, seat):
            return f"{state.name(seat)} may call {behind}, raise or fold."
        return f"{state.name(seat)} may check, bet or exchange; or the showdown may begin."

    def unfinished(self, state: State) -> bool:
        return not state.showdown and len(state.still_in()) > 1

    def pots(self, state: State, coins: tuple[int, ...]) -> list[Pot]:
        return side_pots(state, coins, self.all_in)
