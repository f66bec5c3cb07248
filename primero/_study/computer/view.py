"""A hand as one player has seen it. The computer and the review are given nothing else."""

from collections.abc import Collection
from itertools import accumulate
from random import Random

from primero._books import Purses, purses_by_step, sure_coins
from primero._game.cards import HAND_SIZE, names
from primero._game.hands import Hand, first_state, judge_hand
from primero._study.computer.course import Course, Turn
from primero._study.computer.guessing import Guesser, Seen
from primero._study.computer.spots import Spot
from primero._study.viewpoint import as_seen_by
from primero_events._steps import Action, Draw


def courses_of(hand: Hand) -> list[Course]:
    """Gives the course of a hand at each step, from 0."""
    return list(accumulate(hand.steps, Course.after, initial=Course(first_state(hand))))


class PlayersView:
    """What one player knows at each step. `purses` are as the evening's earlier hands left them."""

    def __init__(self, hand: Hand, player: str, purses: Purses | None = None) -> None:
        self.hand, self.player = as_seen_by(hand, player)[0], player
        self.courses = courses_of(self.hand)
        audit = judge_hand(self.hand, self.courses[-1].state).audit
        self._purses = purses_by_step(purses or {}, self.hand, audit)
        self._seen: dict[int, Seen | None] = {}

    def spot(self, step: int, turn: Turn, waived: Collection[tuple[int, str]] = ()) -> Spot:
        """Gives the spot of a turn after so many steps."""
        course = self.courses[step]
        seats, paid = course.state.setup.seats, course.state.paid
        left = sure_coins(self._purses[step])
        purses = {seats[name]: left[name] + paid[seats[name]] for name in left if name in seats}
        return Spot(course.having_waived(waived), turn, purses)

    def guesser(self, spot: Spot, cards: int, own: int, seed: int) -> Guesser:
        """Gives a `Guesser` for a spot. The same seed, cards and play give the same deals."""
        choices = (self._rivals_choice(step) for step in range(spot.state.step))
        seen = [choice for choice in choices if choice]
        rng = Random(f"{seed} {names(cards)} {spot.seat} {spot.state.pot} {len(seen)}")
        return Guesser(spot, cards, own, seen, rng)

    def _rivals_choice(self, step: int) -> Seen | None:
        action, course = self.hand.steps[step], self.courses[step]
        if step not in self._seen and isinstance(action, Action) and action.player != self.player:
            seat = course.state.setup.seats[action.player]
            is_forced = course.state.play.forces(seat, action)
            turn = None if is_forced else course.turn_taken_by(seat, action.kind)
            written = action.spelled_out() if isinstance(action, Draw) else ((), ())
            count = min(HAND_SIZE, len(written[0])) if written else 1
            self._seen[step] = turn and Seen(self.spot(step, turn), action.kind, count)
        return self._seen.get(step)
