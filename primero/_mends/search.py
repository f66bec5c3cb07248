"""Tries each edit, and keeps those that leave a finished hand with no error."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from primero._game.engine import State
from primero._game.forms import VERBS, form_of
from primero._game.hands import Hand, final_state, first_state, next_state, rules_of, states
from primero._game.referee import Audit, has_error, judge
from primero._game.verbs import Coins
from primero._mends.edits import (
    HANGS_ON_CARDS,
    Edit,
    lost_line_edits,
    miswritten_cards,
    seating_edits,
    step_edits,
    wrong_verb_edits,
)
from primero_events import Count, Step, Total
from primero_events._steps import MAX_AMOUNT

# Work is counted in steps of the reducer, so every machine gives one answer.
_BUDGET, _COST_OF_JUDGING = 150_000, 25
_TRIES_AT_AN_AMOUNT = 3


class Fit(Struct, frozen=True):
    """An edit that clears the errors. With `any_amount`, the record does not settle its amount."""

    edit: Edit
    audit: Audit
    any_amount: bool = False


class _Miss(NamedTuple):
    """How far the coins were from what some line says. `once` if one payment is out."""

    coins: int = 0
    once: bool = False


class _OutOfBudgetError(Exception):
    pass


class Search:
    def __init__(self, hand: Hand, audit: Audit) -> None:
        self._hand, self._work = hand, 0
        self._states = states(hand)
        errors = {one.code for one in audit.findings if one.severity == "error"}
        self._only_cards, self._any_cards = errors <= HANGS_ON_CARDS, bool(errors & HANGS_ON_CARDS)
        turns = form_of(rules_of(hand)).dealer_follows
        first = next(
            (n for n, step in enumerate(hand.steps) if isinstance(step, turns)), len(hand.steps)
        )
        self._dealer_open_until = first if hand.header.dealer is None else -1
        self._has_totals = any(isinstance(step, Total) for step in hand.steps)
        self._was_odd = _is_odd(hand)
        self.complete = True

    def fits(self) -> list[Fit]:
        """Finds the edits that fit. Of one line's places, it keeps the likeliest and latest."""
        found: dict[object, Fit] = {}
        try:
            for edit in self._edits():
                key = edit.kind, edit.insert, edit.keep if edit.drop else None, edit.header
                if (key not in found or found[key].edit.weight < edit.weight) and (
                    fit := self._fit(edit)
                ):
                    found[key] = fit
        except _OutOfBudgetError:
            self.complete = False
        return list(found.values())

    def _edits(self) -> Iterator[Edit]:
        """Yields edits back from the first error seen on the spot: no later one can clear it."""
        hand = self._hand
        evident = (state.step - 1 for state in self._states if has_error(state.findings))
        places = range(next(evident, len(hand.steps)), -1, -1)
        for place in places:
            self._spend(len(hand.header.players))
            if place < len(hand.steps):
                yield from step_edits(hand, place)
                yield from wrong_verb_edits(self._states[place], hand.steps[place])
            yield from lost_line_edits(self._states[place], self._any_cards)
            if place == self._dealer_open_until:  # The lost line may be the first turn of all.
                earlier = hand.header.players[hand.header.players.index(hand.dealer) - 1]
                opening = Hand(replace(hand.header, dealer=earlier), hand.steps[:place])
                yield from lost_line_edits(final_state(opening), self._any_cards)
        yield from seating_edits(hand)
        for place in places if self._only_cards else ():
            if place < len(hand.steps):
                yield from (edit for _, _, edit in miswritten_cards(hand, place))

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > _BUDGET:
            raise _OutOfBudgetError

    def _fit(self, edit: Edit) -> Fit | None:
        """Tries an edit, correcting an open amount by how far it misses the stakes or payout."""
        tried, waiting = {edit.amount} if edit.open_amount else set(), [(edit, 1)]
        for attempt, tries in waiting:
            result = self._try(attempt)
            if isinstance(result, Audit):
                is_guess = edit.open_amount and isinstance(
                    self._try(attempt.with_amount(attempt.amount + 1)), Audit
                )
                return Fit(attempt, result, is_guess)
            if edit.open_amount and tries < _TRIES_AT_AN_AMOUNT:
                amounts = [one for one in self._amounts(attempt, result) if one not in tried]
                tried.update(amounts)
                waiting += [(attempt.with_amount(amount), tries + 1) for amount in amounts]
        return None

    def _amounts(self, edit: Edit, miss: _Miss) -> list[int]:
        by_many = not miss.once and VERBS[type(edit.insert[-1])].coins is Coins.WAGERED
        payers = range(1, len(self._hand.header.players) + 1 if by_many else 2)
        changes = [miss.coins // count for count in payers if not miss.coins % count]
        amounts = [edit.amount + change for change in (*changes, -miss.coins)]
        return [amount for amount in dict.fromkeys(amounts) if 1 <= amount <= MAX_AMOUNT]

    def _try(self, edit: Edit) -> Audit | _Miss:
        if edit.keep <= self._dealer_open_until or edit.header or self._has_totals:
            whole = edit.applied(self._hand)
            state, steps = first_state(whole), iter(whole.steps)
        else:
            state = self._states[edit.keep]
            steps = chain(edit.insert, islice(self._hand.steps, edit.keep + edit.drop, None))
        for step in steps:
            self._spend(1)
            before, state = state, next_state(state, step)
            if state.findings is not before.findings and has_error(state.findings):
                return _miss_at(before, step, state)
        if state.play.unfinished(state):
            return _Miss()
        self._spend(_COST_OF_JUDGING + state.step)
        if overpaid := coins_overpaid(state):
            return _Miss(overpaid)
        judgement = judge(state, self._hand.id)
        if not has_error(judgement.audit.findings):
            return _Miss() if self._is_absurd(edit, judgement.audit) else judgement.audit
        return _Miss(sum(one.collected or 0 for one in judgement.audit.players) - state.pot)

    def _is_absurd(self, edit: Edit, audit: Audit) -> bool:
        """Says whether an edit clears the errors by nonsense, or by leaving the turns unjudged."""
        mended = edit.applied(self._hand)
        self._spend(len(mended.steps))
        hides_the_turns = audit.partial and self._states[-1].gap is None
        return hides_the_turns or (_is_odd(mended) and not self._was_odd)


def _is_odd(hand: Hand) -> bool:
    """Looks for what no rule forbids and no table does: showing after a fold, or two totals."""
    totals = [step.player for step in hand.steps if isinstance(step, Total)]
    return len(set(totals)) < len(totals) or bool(final_state(hand).shown_after_folding)


def _miss_at(before: State, step: Step, after: State) -> _Miss:
    if isinstance(step, Count):
        return _Miss(step.amount - after.pot)
    written = getattr(step, "amount", None) is not None
    miscounts = after.miscounts[len(before.miscounts) :] if written else ()
    return _Miss(miscounts[0].excess, once=True) if miscounts else _Miss()


def coins_overpaid(state: State) -> int:
    """Gives what the payout names beyond the pot. That is an error whoever has won."""
    named = [one.amount for one in state.collections]
    return 0 if state.gap or None in named else max(0, sum(filter(None, named)) - state.pot)
