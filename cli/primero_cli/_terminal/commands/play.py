"""`primero play`."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from primero._api.destination import write_texts
from primero._club import USUAL_RULES, Practice
from primero._game.english import listed
from primero._game.referee import result
from primero._notation import step_text
from primero._reports.lessons import comment_on_the_last_step, lessons, score_in_words
from primero._reports.text import Line
from primero._study import REVIEW_MODEL, Replay, Review, Strength
from primero_cli._terminal.commands.replay import printed_replay
from primero_cli._terminal.output import interactive, show
from primero_cli._terminal.views.board import board
from primero_cli._web.screens.seats import line_for_a_screen
from primero_events import Deal, PrimeroError
from primero_events._steps import Draw

_SECONDS_A_TURN = 1.2
_HOW_TO_TYPE = {
    "pass": "pass {card}",
    "bid": "bid 5 on {claim}",
    "forced-stake": "stake",
    "forced-call": "call",
    "bet": "bet 3",
    "raise": "raise 3",
    "exchange": "exchange {card}",
    "call-showdown": "call the showdown",
}


def play(
    rivals: Annotated[int, typer.Option(metavar="N", help="How many play against you.")] = 2,
    rules: Annotated[str, typer.Option(help="The rules, such as cardano.")] = USUAL_RULES,
    strength: Annotated[Strength, typer.Option(help="How well the rivals play.")] = "best",
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same number deals the same cards.")
    ] = None,
    guide: Annotated[bool, typer.Option(help="Explain the game as it comes up.")] = True,
) -> None:
    """Deals you a hand. Type hint for the computer's advice, or quit to stop. Nothing is logged.

    Example:
      primero play --rivals 3 --strength beginner
    """
    practice = Practice.begin(
        rivals, rules, strength, secrets.randbits(30) if seed is None else seed
    )
    table = _Table(practice, guide)
    show(
        [
            f"You are {practice.sitting.player}.",
            "Type hint for advice, help for the rules, or quit to stop.",
        ]
    )
    try:
        while True:
            table.play_a_hand()
            table.talk_it_over()
    except EOFError:
        show(["", f"The score: {score_in_words(table.practice)}."])


@contextmanager
def _showing_errors() -> Iterator[None]:
    try:
        yield
    except PrimeroError as error:
        show([[("red", str(error))]])


class _Table:
    """A practice at the terminal, with what its player has been told so far."""

    def __init__(self, practice: Practice, guide: bool) -> None:
        self.practice, self._guide, self._taught = practice, guide, set[str]()
        self._told = 0

    def _ask(self, prompt: str) -> str:
        line = input(prompt).strip()
        if line.lower() in ("quit", "exit", "q"):
            raise EOFError
        return line

    def _new_steps(self) -> Iterator[str]:
        """Yields the steps not yet told, as the player saw them, but for the rivals' deals."""
        player = self.practice.sitting.player
        replay = Replay(self.practice.hand, player, odds=False)
        for number, step in enumerate(replay.hand.steps[self._told :], self._told + 1):
            if isinstance(step, Draw) and not step.discards:
                yield line_for_a_screen(step)
            elif not isinstance(step, Deal) or step.player == player:
                yield replay.frame(number, with_moves=False).text

    def _tell_the_news(self) -> None:
        practice = self.practice
        show([("bold", line)] for line in self._new_steps())
        if self._told < len(practice.hand.steps) and (said := comment_on_the_last_step(practice)):
            show([f"  {said}"])
        self._told = len(practice.hand.steps)
        new = lessons(practice, self._taught) if self._guide else {}
        self._taught.update(new)
        show([("cyan", f"  {words}")] for words in new.values())

    def play_a_hand(self) -> None:
        hand = self.practice.hand
        show(["", [("bold", f"Hand {hand.header.label}, dealt by {hand.dealer}.")]])
        self._tell_the_news()
        while self.practice.turn:
            if self.practice.is_yours:
                self._take_your_turn()
            else:
                time.sleep(_SECONDS_A_TURN * interactive())
                self.practice = self.practice.after_the_computers_turn()
            self._tell_the_news()

    def _take_your_turn(self) -> None:
        practice = self.practice
        replay = Replay(practice.table().hand, odds=False)
        frame = replay.frame(len(replay) - 1, with_moves=False)
        show(["", *board(replace(frame, to_act=practice.sitting.player), None)])
        while self.practice is practice:
            show([[("dim", f"Type a move, such as: {listed(self._examples(), 'or')}.")]])
            with _showing_errors():
                self._in_your_turn(self._ask("> "))

    def _in_your_turn(self, line: str) -> None:
        practice = self.practice
        assert practice.turn
        if line.lower() == "hint":
            show(self._hint())
        elif line.lower() in ("help", "?"):
            show(lessons(practice, ()).values())
        elif line.lower() in ("", "no") and practice.turn.optional:
            self.practice = practice.letting_go()
        else:
            self.practice = practice.playing(line or "?")

    def _hint(self) -> Iterator[Line]:
        step, reason = self.practice.hint()
        yield [("green", reason)]
        name = self.practice.sitting.player
        yield f"For that, type: {step_text(step).removeprefix(name).strip() if step else 'no'}"

    def _examples(self) -> Iterator[str]:
        practice = self.practice
        assert practice.turn
        claim = practice.state.setup.ranking.name(practice.strength_held)
        for kind, move in practice.turn.moves.items():
            cards = " ".join(practice.cards[-max(1, move.least) :])
            example = _HOW_TO_TYPE.get(kind, kind).format(card=cards, claim=claim)
            yield example.partition(" on ")[0] if move.open else example
            if kind == "exchange" and not move.least:
                yield "stand"
        if practice.turn.optional:
            yield "no"

    def talk_it_over(self) -> None:
        """Shows every card and the review, and waits for the next hand or another try."""
        practice, hand = self.practice, self.practice.hand
        replay = Replay(hand, odds=False)
        show(["", *board(replay.frame(len(hand.steps), with_moves=False), None)])
        show([[("bold", result(replay.judgement))], ""])
        reviews = list(Review(hand).decisions(practice.sitting.player))
        for one in reviews:
            show([[("yellow" if one.costly else "", f"Step {one.decision.step}: {one.reason}")]])
        if practice.sitting.number == 1:
            show([[("dim", f"In a review, {REVIEW_MODEL}")]])
        show([[("bold", f"The score: {score_in_words(practice)}.")]])
        costly = [one.decision.step for one in reviews if one.costly]
        again = f"again {costly[0]} to choose anew there, " if costly else ""
        while self.practice is practice:
            show([[("dim", f"Enter deals again. Or type {again}replay, save FILE or quit.")]])
            word, _, rest = self._ask("> ").partition(" ")
            with _showing_errors():
                self._after_the_hand(word.lower(), rest)

    def _after_the_hand(self, word: str, rest: str) -> None:
        practice = self.practice
        if word in ("", "next", "n"):
            self.practice, self._told = practice.next_hand(), 0
        elif word == "again" and rest.isdecimal() and len(rest) < 5:
            self.practice = practice.again_from(int(rest))
            self._told = len(self.practice.hand.steps)
        elif word == "replay":
            show(printed_replay(Replay(practice.hand)))
        elif word == "save" and rest:
            show(_saved(practice, Path(rest)))


def _saved(practice: Practice, path: Path) -> Iterator[Line]:
    if path.exists():
        raise PrimeroError(f"{path} is there already. Give another name.")
    write_texts([practice.sitting.hand], path)
    yield f"Saved in {path}."
