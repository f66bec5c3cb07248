"""Holds a hand's totals against its lines. Totals say what was paid, and never what was due."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from primero._game.engine import (
    MISCOUNTED,
    OUT_OF_PLACE,
    PAYMENT_LEFT_OUT,
    Finding,
    Miscount,
    State,
)
from primero._game.english import listed
from primero._game.forms import VERBS, role_of
from primero._game.referee import has_error, may_have_folded
from primero._game.verbs import Role
from primero_events import Bet, Call, Exchange, Fold, Raise, Step, Total

_OF_CALLS = ("call-missing", "wrong-call", "forced-call-missing")


class Payment(NamedTuple):
    step: int
    seat: int
    coins: int


class WrittenLines:
    """Follows a hand without its totals. `more` has what each total adds to its seat's lines."""

    def __init__(
        self, first: State, steps: Sequence[Step], next_state: Callable[[State, Step], State]
    ) -> None:
        self._steps, self._payments, self._lines = steps, list[Payment](), dict[int, int]()
        self.more, self._all_in, state = dict[int, int](), set[int](), first
        for step in steps:
            if isinstance(step, Total):
                state, seat = replace(state, step=state.step + 1), state.setup.seats[step.player]
                self._lines[state.step] = state.paid[seat]
                self.more[seat] = step.amount - state.paid[seat]
                self._all_in |= {seat} if step.all_in else set()
                continue
            before, state = state, next_state(state, step)
            changes = enumerate(now - was for was, now in zip(before.paid, state.paid, strict=True))
            self._payments += (Payment(state.step, *change) for change in changes if change[1])
        self.state, self._first, self._next_state = state, first, next_state

    def seats_that_kept_pace(self) -> frozenset[int]:
        added = list(self.more.values())
        return frozenset(seat for seat, n in self.more.items() if n > 0 and added.count(n) > 1)

    def errors_that_stand(self) -> list[tuple[Finding, Miscount]]:
        """Gives the wrong and missing payments, up to the first that lost lines could explain."""
        state, standing = self.state, list[tuple[Finding, Miscount]]()
        for error in sorted(state.findings, key=lambda one: one.step):
            if error.code in OUT_OF_PLACE:
                break
            if error.code in MISCOUNTED and error.player:
                seat = state.setup.seats[error.player]
                own = [one for one in state.miscounts if (one.seat, one.step) == (seat, error.step)]
                taken = [miscount for _, miscount in standing]
                for miscount in [one for one in own if one not in taken][:1]:
                    if self._leave_room_for(error, miscount):
                        return standing
                    standing.append((error, miscount))
        return standing

    def _leave_room_for(self, error: Finding, miscount: Miscount) -> bool:
        """Says whether the totals allow for lines, lost or miswritten, that would explain this."""
        own, gap = self.more.get(miscount.seat, 0), abs(miscount.excess)
        others = [more for seat, more in self.more.items() if seat != miscount.seat] or [0]
        is_out_of_order = any(one.code in OUT_OF_PLACE for one in self.state.findings)
        called_all_in = error.code in _OF_CALLS and miscount.seat in self._all_in and own != 0
        if min(own, *others) < 0 or called_all_in:
            return True
        if error.code in PAYMENT_LEFT_OUT:
            # Another covered the bid; or made a later one, and that is what this player staked.
            least_lost = min(gap, own) if own > 0 and error.code == "bid-without-stake" else gap
            folded = error.code == "call-missing" and self._may_have_folded(error, miscount.seat)
            return max(others) >= least_lost or is_out_of_order or folded
        if miscount.excess in others or self._may_be_swapped(error.step):  # A slip of the pen.
            return True
        paid = sum(one.coins for one in self._payments if one.step == error.step)
        least_lost = max(1, min(paid, gap))  # A bid of that amount, or a raise to it.
        could_be_lost = is_out_of_order or max(others) >= least_lost
        return could_be_lost and not self._next_player_paid_rightly(error)

    def _may_be_swapped(self, number: int) -> bool:
        """Says whether the hand has no error if this line changes places with a neighbour."""
        steps = self._steps
        for at in range(max(0, number - 2), min(number, len(steps) - 1)):
            if role_of(steps[at]) is Role.TURN is role_of(steps[at + 1]):
                swapped = [*steps[:at], steps[at + 1], steps[at], *steps[at + 2 :]]
                other = WrittenLines(self._first, swapped, self._next_state).state
                if other.paid == self.state.paid and not has_error(other.findings):
                    return True
        return False

    def _may_have_folded(self, error: Finding, seat: int) -> bool:
        """Says whether a player who missed a call answered that very bet later, or may have."""
        for step in self._steps[error.step :]:
            if isinstance(step, Fold | Call | Raise) and step.player == error.player:
                return True
            if isinstance(step, Bet | Raise | Exchange):
                break
        return may_have_folded(self.state, seat, error)

    def _next_player_paid_rightly(self, error: Finding) -> bool:
        """Says whether the next payment bears out the bid or bet that is written."""
        number = next((one.step for one in self._payments if one.step > error.step), 0)
        step = self._steps[number - 1]
        names_its_amount = step.kind in ("stake", "call") and getattr(step, "amount", None)
        is_right = all(one.step != number for one in self.state.findings)
        return bool(number and names_its_amount and is_right)

    def with_no_total_below(self) -> tuple[Step, ...]:
        return tuple(
            replace(step, amount=max(step.amount, self._lines[number]))
            if isinstance(step, Total)
            else step
            for number, step in enumerate(self._steps, 1)
        )

    def contradiction(self) -> str | None:
        """Names each total that is below its player's lines, and those lines."""
        found = []
        for number, by_lines in self._lines.items():
            total = self._steps[number - 1]
            assert isinstance(total, Total)
            seat = self.state.setup.seats[total.player]
            own = (one.step for one in self._payments if one.seat == seat and one.step < number)
            lines = [f"'{_text(self._steps[step - 1])}' (step {step})" for step in own]
            if total.amount < by_lines:
                written = listed(["the ante"] * bool(self.state.antes[seat]) + lines)
                found.append(f"{total.player}'s total is {total.amount}, against {written}")
        return f"The totals are below the written lines: {'; '.join(found)}." if found else None


def _text(step: Step) -> str:
    return VERBS[type(step)].write(step)
