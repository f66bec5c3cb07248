"""The functions of the public API. Each imports the heavier parts only when it is called."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from primero._engine import State
from primero._hands import (
    Hand,
    checked_hand,
    checked_step,
    final_state,
    first_state,
    judge_hand,
    next_state,
)
from primero._notation import hand_texts, read_path, read_string
from primero._referee import Audit
from primero._rules import parse_rules
from primero._syntax import read_four_cards
from primero_events import Step

if TYPE_CHECKING:
    from primero._evening import Reckoning
    from primero._history import History
    from primero._study import Deduction, Frame, Rank


def _warn(message: str) -> None:
    warnings.warn(message, stacklevel=2)


def read(
    path: str | PathLike[str], *, game: str | None = None, warn: Callable[[str], None] = _warn
) -> Iterator[Hand]:
    """The hands of a file or a folder, one at a time. `game` is for those that name none."""
    return read_path(Path(path), warn, game)


def parse(text: str) -> list[Hand]:
    """The hands that a text holds."""
    return list(read_string(text, "<text>", _warn))


def write(hands: Iterable[Hand]) -> str:
    """Writes text from which `parse` gives these hands back."""
    return "".join(hand_texts(map(checked_hand, hands)))


def start(hand: Hand) -> State:
    """The state at step 0, with the antes paid."""
    return first_state(checked_hand(hand))


def apply(state: State, step: Step) -> State:
    """The state after one more step, legal or not. Only a step that no file could hold raises."""
    return next_state(state, checked_step(step))


def fold(hand: Hand) -> State:
    """The state after the last step."""
    return final_state(checked_hand(hand))


def audit(hand: Hand, *, deep: bool = False) -> Audit:
    """Who won, what broke the rules and who owes whom. `deep` is as `audit --deep`."""
    if deep:
        from primero._study import deep_judgement

        return deep_judgement(checked_hand(hand)).audit
    return judge_hand(checked_hand(hand)).audit


def replay(hand: Hand, *, viewer: str | None = None, odds: bool = True) -> "Iterator[Frame]":
    """The table at each step from 0, annotated; with `viewer`, as that player saw it."""
    from primero._study import Replay

    return iter(Replay(checked_hand(hand), viewer, odds))


def deduce(hand: Hand) -> "Deduction":
    """What each unknown card of a deal or a draw can have been."""
    from primero._study import deduce_cards

    return deduce_cards(checked_hand(hand))


def evenings(hands: Iterable[Hand]) -> "list[Reckoning]":
    """The purses, results and payments of each evening among these hands, taken in this order."""
    from primero._evening import tallies

    return [tally.reckoning() for tally in tallies(map(checked_hand, hands))]


def rank(cards: str, *, rules: str = "default", rivals: int = 1) -> "Rank":
    """The type, points and standing of four cards, and the odds of each discard."""
    from primero._study import rank_cards

    return rank_cards(read_four_cards(cards), parse_rules(rules), rivals)


def open_history(path: str | PathLike[str]) -> "History":
    """The log at this path. It is made by the first `add`."""
    from primero._history import History

    return History(path)
