"""The functions of the public API. Each imports the heavier parts only when it is called."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from primero._game import referee
from primero._game.engine import Move, State
from primero._game.hands import (
    Hand,
    checked_hand,
    checked_step,
    each_hand,
    expect,
    final_state,
    first_state,
    judge_hand,
    next_state,
)
from primero._game.referee import Audit
from primero._game.rules import parse_rules
from primero._game.syntax import read_four_cards
from primero._notation import hand_texts, read_path, read_string, sample_path, with_other_rules
from primero_events import PrimeroError, Step
from primero_events._stream import MIN_PLAYERS

if TYPE_CHECKING:
    from primero._api.history import History
    from primero._books import Reckoning
    from primero._study import Comparison, Decision, Deduction, Frame, Rank


def _warn(message: str) -> None:
    warnings.warn(message, stacklevel=2)


def read(
    path: str | PathLike[str], *, game: str | None = None, warn: Callable[[str], None] = _warn
) -> Iterator[Hand]:
    """The hands of a file or a folder, one at a time. `game` is for those that name none."""
    return read_path(Path(expect(path, (str, PathLike), "A path")), warn, game)


def parse(text: str) -> list[Hand]:
    """The hands that a text holds."""
    return list(read_string(expect(text, str, "The text"), "<text>", _warn))


def write(hands: Iterable[Hand]) -> str:
    """Writes text from which `parse` gives these hands back."""
    return "".join(hand_texts(map(checked_hand, each_hand(hands))))


def start(hand: Hand) -> State:
    """The state at step 0, with the antes paid."""
    return first_state(checked_hand(hand))


def apply(state: State, step: Step) -> State:
    """The state after one more step, legal or not. Only a step that no file could hold raises."""
    return next_state(expect(state, State, "A state"), checked_step(step))


def fold(hand: Hand) -> State:
    """The state after the last step."""
    return final_state(checked_hand(hand))


def sample() -> Hand:
    """The hand of Alberto and Domenico, to try things on."""
    (hand,) = read(sample_path("sample"))
    return hand


def _under(rules: str | None, hand: Hand) -> Hand:
    hand = checked_hand(hand)
    if rules is None:
        return hand
    house = parse_rules(expect(rules, str, "The rules"))
    try:
        return with_other_rules(hand, house)
    except PrimeroError as why:
        raise PrimeroError(f"'{hand.id}' cannot be judged under {house.text()}: {why}") from None


def audit(hand: Hand, *, deep: bool = False, rules: str | None = None) -> Audit:
    """Who won, what broke the rules and who owes whom. The options are those of `audit`."""
    if deep:
        from primero._study import deep_judgement

        return deep_judgement(_under(rules, hand)).audit
    return judge_hand(_under(rules, hand)).audit


def compare(a: Hand, b: Hand) -> "Comparison":
    """Where two accounts of one hand differ, and whether that changes anyone's money."""
    from primero._study import compare_hands

    return compare_hands(checked_hand(a), checked_hand(b))


def replay(
    hand: Hand, *, viewer: str | None = None, odds: bool = True, rules: str | None = None
) -> "Iterator[Frame]":
    """The table at each step from 0, annotated; with `viewer`, as that player saw it."""
    from primero._study import Replay

    return iter(Replay(_under(rules, hand), viewer and expect(viewer, str, "A viewer"), odds))


def deduce(hand: Hand) -> "Deduction":
    """What each unknown card of a deal or a draw can have been."""
    from primero._study import deduce_cards

    return deduce_cards(checked_hand(hand))


def evenings(hands: Iterable[Hand]) -> "list[Reckoning]":
    """The purses, results and payments of each evening among these hands, taken in this order."""
    from primero._books import reckonings

    return reckonings(map(checked_hand, each_hand(hands)))


def rank(cards: str, *, rules: str = "default", rivals: int = 1) -> "Rank":
    """The type, points and standing of four cards, and the odds of each discard."""
    from primero._study import rank_cards

    house = parse_rules(expect(rules, str, "The rules"))
    four = read_four_cards(expect(cards, str, "The cards, such as 'Qc As 7h 4d',"), house.pack)
    return rank_cards(four, house, expect(rivals, int, "The number of rivals"))


def moves(state: State) -> tuple[Move, ...]:
    """Lists what may legally be done next, with the moves of the player to act first."""
    return referee.moves(expect(state, State, "A state"))


def review(hand: Hand, *, player: str | None = None) -> "list[Decision]":
    """Weighs each turn at which the player's cards are known, by what that player could see."""
    from primero._study import Review, seated_name

    hand = checked_hand(hand)
    name = player and seated_name(hand, expect(player, str, "A name"))
    return [one.decision for one in Review(hand).decisions(name)]


def simulate(
    hands: int = 10,
    *,
    seed: int = 1,
    rules: str = "default",
    cards: Literal["all", "showdown", "random"] = "all",
    players: int | None = None,
    purses: bool = False,
    missed: bool = False,
) -> Iterator[Hand]:
    """Yields legal hands, the same for the same seed. Its players have no skill."""
    from primero._study import simulator

    if cards not in ("all", "showdown", "random"):
        raise PrimeroError("The cards must be 'all', 'showdown' or 'random'.")
    most = parse_rules(expect(rules, str, "The rules")).most_players
    if players is not None and not MIN_PLAYERS <= expect(players, int, "The players") <= most:
        raise PrimeroError(f"These rules are for {MIN_PLAYERS} to {most} players.")
    count, seed = expect(hands, int, "The number of hands"), expect(seed, int, "The seed")
    return simulator.simulate(count, seed, rules, cards, players, purses, missed)


def open_history(path: str | PathLike[str]) -> "History":
    """The log at this path. It is made by the first `add`."""
    from primero._api.history import History

    return History(expect(path, (str, PathLike), "A path"))


def suggest(hand: Hand, player: str, seed: int = 0) -> Step | None:
    """Gives the step that the computer would take for this player now, or None for no step.

    It uses only what that player could see. A draw names its discards, and leaves the draws open.
    """
    from primero._study import seated_name
    from primero._study.computer import player as computer

    hand = checked_hand(hand)
    name = seated_name(hand, expect(player, str, "A name"))
    return computer.suggest(hand, name, expect(seed, int, "The seed"))
