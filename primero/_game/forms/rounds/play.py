"""What betting in rounds makes of folds and the showdown, and what it tells the referee."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from primero._game.cards import HAND_SIZE
from primero._game.engine import (
    Finding,
    Move,
    Pot,
    Setup,
    State,
    Unrefereed,
    below_the_highest,
    paying,
    perhaps_undealt,
    put,
)
from primero._game.forms.rounds.betting import Betting
from primero._game.forms.rounds.effects import call_left_out, forced_call_skipped, recall_a_folder
from primero._game.forms.rounds.refusing import why_no_refusal, withdrawn_if_refused
from primero._game.forms.rounds.rules import collected_without_matching
from primero._game.forms.rounds.side_pots import side_pots
from primero_events import Bet, Call, Check, Exchange, ForcedCall, Knock, Raise, Refuse


class Rounds(Betting, frozen=True):
    DRAW_COUNTS = (1, 2, 3, 4)
    DEAL_SIZES = (2, 4)

    @classmethod
    def begin(cls, setup: Setup) -> Self:
        return cls(setup.rules.ante, setup.order[-1])

    def unrefereed(self) -> Unrefereed:
        return UnrefereedRounds(self.base, self.last, self.all_in, any_bet=True)

    def after_total(self, seat: int, all_in: bool) -> Self:
        seats = self.all_in | {seat} if all_in else self.all_in - {seat}
        return replace(self, all_in=seats, wager=None)  # No earlier bet can go back now.

    def after_fold(self, state: State, seat: int) -> State:
        holding = state.whereabouts.holdings[seat]
        if holding.dealt < HAND_SIZE and not holding.counts:
            state = perhaps_undealt(state, min(self.DEAL_SIZES))
        wager = self.wager
        if wager is None or state.showdown:
            return state
        if seat not in self.all_in and below_the_highest(state, seat):
            wager = replace(wager, folders=(*wager.folders, seat))
        return recall_a_folder(
            withdrawn_if_refused(replace(state, play=replace(self, wager=wager)))
        )

    def at_showdown(self, state: State, seat: int | None) -> State:
        if len(state.still_in()) == 1:
            return forced_call_skipped(state)
        for late in sorted(self.seats_behind(state)):
            state = call_left_out(state, late, self.behind(state, late), "at the showdown")
        return state

    def all_in_by_the_ante(self, state: State, seat: int, amount: int) -> State:
        if state.due[seat] > state.setup.rules.ante:  # The player has put in more since.
            return state
        state = replace(state, play=replace(self, all_in=self.all_in | {seat}))
        return paying(state, seat, 0, amount - state.due[seat])

    def all_in_seats(self) -> frozenset[int]:
        return self.all_in

    def last_bidder(self) -> int | None:
        return self.bettor

    def to_act(self, state: State) -> int | None:
        """Suggests who acts next. It binds nobody, as tables differ in who speaks first."""
        if not self.unfinished(state):
            return None
        if self.recalled:
            return self.recalled[0]
        if behind := self.seats_behind(state):
            refusers = self.wager.refusers if self.wager and not self.wager.called else ()
            return next((seat for seat in behind if seat not in refusers), behind[0])
        if self.exchanged and (exchanging := self.yet_to_exchange(state)):
            return exchanging[0]
        seats = state.still_in_after(self.last)
        return next((seat for seat in seats if seat not in self.all_in), seats[0])

    def turns(self, state: State) -> list[Move]:
        if not self.unfinished(state):
            return []
        if self.recalled:
            owed = {seat: below_the_highest(state, seat) for seat in self.recalled}
            return [state.offer(seat, ForcedCall, coins, coins) for seat, coins in owed.items()]
        return [
            move for seat in state.still_in_after(self.last) for move in self._turn(state, seat)
        ]

    def _turn(self, state: State, seat: int) -> Iterator[Move]:
        limit = state.setup.rules.limit
        if behind := self.behind(state, seat):
            yield state.offer(seat, Call, behind, behind)
            yield state.offer(seat, Raise, 1, limit)
            if not why_no_refusal(state, seat):
                yield state.offer(seat, Refuse)
        elif seat not in self.all_in:
            yield state.offer(seat, Check)
            yield state.offer(seat, Bet, 1, limit)
        if seat in self.knocked:
            yield state.offer(seat, Exchange)
        else:
            yield state.offer(seat, Exchange, 0, max(self.DRAW_COUNTS))
            yield state.offer(seat, Knock)

    def showdown_may_begin(self, state: State) -> bool:
        return not (self.unfinished(state) and (self.recalled or self.seats_behind(state)))

    def unfinished(self, state: State) -> bool:
        return not state.showdown and (len(state.still_in()) > 1 or bool(self.recalled))

    def standing(self, state: State) -> str | None:
        return f"highest total {max(state.due)}" if self.seats_behind(state) else None

    def prompt(self, state: State) -> str:
        seat = self.to_act(state)
        if seat is None:
            return "The betting is over."
        if self.recalled:
            return self.outlook(state)
        first = next(self._turn(state, seat))
        if first.kind == Call.kind:
            refusal = "" if why_no_refusal(state, seat) else ", refuse"
            return f"{first.player} may call {first.least}, raise{refusal} or fold."
        if first.kind == Exchange.kind:
            return f"{first.player} is all in, and may exchange; or the showdown may begin."
        return f"{first.player} may check, bet or exchange; or the showdown may begin."

    def outlook(self, state: State) -> str:
        if not self.recalled:
            return ""
        debtor = self.recalled[0]
        other = ", unless another who folded to it does" if self.recalled[1:] else ""
        return (
            f"All have folded to the bet, so {state.name(debtor)} is forced to call "
            f"{below_the_highest(state, debtor)}{other}."
        )

    def pots(self, state: State, coins: tuple[int, ...]) -> list[Pot]:
        if self.call_owed:  # Nobody matched the bet, so the table may have handed it back.
            seat, amount = self.call_owed
            state = replace(state, due=put(state.due, seat, state.due[seat] - amount))
        return side_pots(state, coins, self.all_in)


class UnrefereedRounds(Unrefereed, Rounds, frozen=True):
    def closing_findings(self, state: State) -> tuple[Finding, ...]:
        """Finds a collector whose total is too small for her to have stayed in."""
        matched = sorted(state.due)[-2]
        totalled = state.gap.totalled if state.gap else frozenset()
        return tuple(
            collected_without_matching(state, one.seat, matched, one.step)
            for one in state.collections
            if one.seat in totalled - self.all_in and state.due[one.seat] < matched
        )

    def after_fold(self, state: State, seat: int) -> State:
        return withdrawn_if_refused(state)

    def every_turn(self, state: State, seat: int) -> list[Move]:
        rules, behind = state.setup.rules, self.behind(state, seat)
        return [
            state.offer(seat, Check),
            state.offer(seat, Bet, 1, rules.limit),
            state.offer(seat, Call, behind, None),
            state.offer(seat, Raise, 1, rules.limit),
            state.offer(seat, Exchange, 0, max(self.DRAW_COUNTS)),
            state.offer(seat, Knock),
            *([state.offer(seat, Refuse)] if rules.refusal != "no" else []),
        ]
