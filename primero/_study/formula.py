"""A SAT solver with a budget, and sets of cards made of its variables."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from primero._game.cards import each
from primero_events import PrimeroError

TRUE, FALSE = 1, -1
# For each card that may be in the set, the literal that says it is.
CardSet: TypeAlias = dict[int, int]

# Work is counted in the solver's propagations, not in seconds, so every machine gives one answer.
_BUDGET = 20_000_000
_PATIENT_WORK, _HASTY_WORK = 3_000_000, 40_000
_COST_OF_A_CLAUSE = 12
_COST_OF_A_CONFLICT = 150


class OutOfBudgetError(Exception):
    pass


class NoSolverError(PrimeroError):
    pass


class Budget:
    """The work that the solver may still do. It is `met` once a question goes unanswered."""

    def __init__(self) -> None:
        self.left = _BUDGET
        self.met = False

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            self.met = True
            raise OutOfBudgetError


class Formula:
    def __init__(self, budget: Budget) -> None:
        try:
            from pysat.solvers import Gluecard4
        except ImportError:
            raise NoSolverError(
                "`deduce` and `audit --deep` need the package python-sat, which is not installed. "
                "It is not made for ARM Windows: there, install Primero with the x64 Python."
            ) from None

        self.budget = budget
        self._solver = Gluecard4()
        self._solver.add_clause([TRUE])
        self._variables, self._work = 1, 0

    def variable(self) -> int:
        self._variables += 1
        return self._variables

    def require(self, *literals: int) -> None:
        """Requires at least one of these literals to hold."""
        if TRUE not in literals:
            self.budget.spend(_COST_OF_A_CLAUSE)
            self._solver.add_clause(literals)

    def either(self, literals: Iterable[int]) -> int:
        options = [literal for literal in literals if literal != FALSE]
        if TRUE in options or len(options) <= 1:
            return TRUE if TRUE in options else options[0] if options else FALSE
        result = self.variable()
        self.require(-result, *options)
        for option in options:
            self.require(result, -option)
        return result

    def both(self, one: int, other: int) -> int:
        return -self.either((-one, -other))

    def exactly(self, count: int, literals: Iterable[int]) -> None:
        given = list(literals)
        count -= given.count(TRUE)
        undecided = [literal for literal in given if abs(literal) != TRUE]
        if not 0 <= count <= len(undecided):
            self.require(FALSE)
        elif undecided:
            self._solver.add_atmost(undecided, count)
            self._solver.add_atmost([-literal for literal in undecided], len(undecided) - count)

    def some_of(self, cards: int, count: int, fillers: Sequence[int] = ()) -> CardSet:
        """Makes a set of `count` of these cards, less one for each filler that holds."""
        if cards.bit_count() == count and not fillers:
            return dict.fromkeys(each(cards), TRUE)
        chosen = {card: self.variable() for card in each(cards)}
        self.exactly(count, [*chosen.values(), *fillers])
        return chosen

    def union(self, sets: Sequence[CardSet]) -> CardSet:
        """Joins sets of cards, and requires that they do not overlap."""
        united: CardSet = {}
        for cards in sets:
            for card, literal in cards.items():
                self.require(-literal, -united.get(card, FALSE))
                united[card] = self.either((literal, united.get(card, FALSE)))
        return united

    def solve(self, assumptions: Sequence[int], patient: bool) -> bool | None:
        """Tells whether the assumptions can all hold; None if this one question is too hard."""
        allowance = min(self.budget.left, _PATIENT_WORK if patient else _HASTY_WORK)
        self._solver.prop_budget(max(1, allowance))
        self._solver.conf_budget(max(1, allowance // _COST_OF_A_CONFLICT))
        # Otherwise the solver takes Ctrl-C for itself, and does not give it back.
        answer: bool | None = self._solver.solve_limited(assumptions, expect_interrupt=True)
        counts = self._solver.accum_stats()
        work = counts["propagations"] + _COST_OF_A_CONFLICT * counts["conflicts"]
        self.budget.spend(work - self._work + (self._variables if answer else 100))
        self._work = work
        return answer

    def model(self) -> set[int]:
        return set(self._solver.get_model())

    def culprits(self) -> list[int]:
        """Lists assumptions of the last question that cannot hold together."""
        return list(self._solver.get_core() or ())
