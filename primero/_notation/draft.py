"""The steps of a hand that is still being read."""

import re
from bisect import bisect
from collections.abc import Iterator
from typing import Self

from primero._game.engine import State, below_the_highest
from primero._game.forms import VERBS, role_of
from primero._game.hands import Hand, first_state, next_state, states
from primero._game.syntax import lazy
from primero._game.verbs import Context, Role, Steps
from primero._notation.headers import context_of
from primero._notation.writer import step_text
from primero_events import Call, Fold, Header, Missed, Prove, Redeal, Show, Step, Total
from primero_events._steps import Action

_HAD = lazy(r"\bhad\b", re.IGNORECASE)
_HOLDS = lazy(r"\b(?:holds?|held)\b", re.IGNORECASE)


class Draft:
    """A hand that is still being read. `context` is set once the header is known."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.lines: list[int] = []
        self.header: Header | None = None
        self.context: Context | None = None
        self.ended = False  # By `next`. A few kinds of line may still be added.
        self._thrown_in = False
        self._had: list[int] = []  # Shown for now, but only proved if another turn follows.
        self._holds: list[int] = []
        self._state: State | None = None
        self._first: State | None = None

    @classmethod
    def of(cls, header: Header) -> Self:
        draft = cls()
        draft.header, draft.context = header, context_of(header)
        return draft

    @property
    def needs_care(self) -> bool:
        """Whether even a clean line can do more than add its steps."""
        return self.ended or self._thrown_in or bool(self._had)

    def hand(self) -> Hand:
        assert self.header
        return Hand(self.header, tuple(self.steps), None, tuple(self.lines))

    def state(self) -> State:
        state, first = self._state, first_state(self.hand())
        if (
            state is None or first is not self._first
        ):  # Later lines tell of the dealer, and of totals.
            state = self._first = first
        for step in self.steps[state.step :]:
            state = next_state(state, step)
        self._state = state
        return state

    def add(self, steps: Steps, number: int, text: str = "") -> None:
        for step in steps:
            VERBS[type(step)].check_place(step, self.steps)
            if self._had and role_of(step) is Role.TURN and not isinstance(step, Fold):
                self._prove_what_was_had()
            if isinstance(step, Show) and _HAD.search(text):
                self._had.append(len(self.steps))
            elif type(step) is Call and step.amount and not step.all_in and _HOLDS.search(text):
                self._holds.append(len(self.steps))
            self._thrown_in |= type(step) is Redeal
            self.steps.append(step)
            self.lines.append(number)

    def take_asides_after(self, count: int) -> list[tuple[Step, int]]:
        """Takes out the asides that follow `count` steps, and gives them with their lines."""
        later = list(zip(self.steps[count:], self.lines[count:], strict=True))
        del self.steps[count:], self.lines[count:]
        for step, line in later:
            if role_of(step) is not Role.ASIDE:
                self.add((step,), line)
        return [(step, line) for step, line in later if role_of(step) is Role.ASIDE]

    def reopen(self) -> list[tuple[int, str]]:
        """Forgets the header. Gives back the players' lines, to be read under the new one."""
        asides = self.take_asides_after(0)
        self.header = self.context = self._state = None
        for step, line in asides:
            if not isinstance(step, Action):
                self.add((step,), line)
        return [(line, step_text(step)) for step, line in asides if isinstance(step, Action)]

    def add_earlier(self, steps: Steps, number: int) -> None:
        place = bisect(self.lines, number)
        self.steps[place:place], self.lines[place:place] = steps, [number] * len(steps)

    def _prove_what_was_had(self) -> None:
        for place in self._had:
            shown = self.steps[place]
            assert isinstance(shown, Show)
            self.steps[place] = Prove(shown.player, cards=shown.cards)
        self._had, self._state = [], None

    def doubtful_calls(self) -> Iterator[tuple[int, str]]:
        """The line and a warning for each `holds N` that may have meant points."""
        each_state = states(self.hand()) if self._holds else []
        for place in self._holds:
            call, state = self.steps[place], each_state[place]
            assert isinstance(call, Call)
            due = below_the_highest(state, state.setup.seats[call.player])
            if call.amount != due:
                yield (
                    self.lines[place],
                    (
                        f"'holds {call.amount}' is read as a call, though {due} was due. If "
                        f"it means the cards, write '{call.player} has {call.amount} points'."
                    ),
                )

    def doubtful_totals(self) -> Iterator[tuple[int, str]]:
        """Gives the line and a warning for each total that may have meant one payment."""
        if Total not in map(type, self.steps) or Missed() in self.steps:
            return
        turns = [place for place, step in enumerate(self.steps) if role_of(step) is Role.TURN]
        for step, line in zip(self.steps[: max(turns, default=0)], self.lines, strict=False):
            if isinstance(step, Total):
                yield (
                    line,
                    f"this is read as all that {step.player} has put in so far, and not as a turn.",
                )
