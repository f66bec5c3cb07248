"""`primero review`."""

from collections.abc import Iterator
from typing import Annotated

import typer

from primero._game.english import counted, percent, suggestion
from primero._game.syntax import Seating
from primero._reports.tables import table
from primero._reports.text import Line
from primero._study import REVIEW_MODEL, Review, Reviewed, choice_in_words
from primero_cli._terminal.options import Db, Hands, Json
from primero_cli._terminal.output import show, show_json
from primero_cli._terminal.progress import counting
from primero_cli._terminal.sources import expanded, hands_of
from primero_events import PrimeroError

_COSTLIEST_TO_SHOW = 10
_CHOICES_TO_SHOW = 4


def review(
    hands: Hands = None,
    player: Annotated[str | None, typer.Option(help="Only this player's decisions.")] = None,
    as_json: Json = False,
    db: Db = None,
) -> None:
    """The computer plays the hand out from each turn, to see which choice would have done best.
    It can do so only where the record names that player's cards.

    Example:
      primero review sample --player Domenico
    """
    if not hands:
        raise PrimeroError(
            "Say what to review: a file, a hand's or an evening's id, last or sample."
        )
    found: list[Reviewed] = []
    seated: dict[str, None] = {}
    for hand in counting(hands_of(expanded(hands), db)):
        seated |= dict.fromkeys(hand.header.players)
        name = player and Seating(hand.header.players).find(player)
        for one in Review(hand).decisions(name) if name or not player else ():
            if as_json:
                show_json(one.decision)
            else:
                found.append(one)
    if player and not Seating(tuple(seated)).find(player):
        raise PrimeroError(f"'{player}' is not seated in these hands.{suggestion(player, seated)}")
    if not as_json:
        show(_lines(found))


def _lines(found: list[Reviewed]) -> Iterator[Line]:
    if not found:
        yield "There is no turn to review: the record never names all of a player's cards."
        return
    costly = sorted((one for one in found if one.costly), key=lambda one: -one.decision.loss)
    several = len({one.decision.hand for one in found}) > 1
    heading = f"{counted(len(found), 'decision')}, {len(costly)} of them costly."
    yield [("bold", heading + (" The costliest first:" if several and costly else ""))]
    for one in costly[:_COSTLIEST_TO_SHOW] if several else found:
        yield from ("", *_decision_lines(one))
    if several and costly[_COSTLIEST_TO_SHOW:]:
        yield from ("", "Review one hand, or add --json, for the rest.")
    yield ""
    yield from table(
        ("player", "decisions", "costly", "coins lost", "draws", "luck a draw"), _totals(found)
    )
    yield ""
    yield [
        (
            "dim",
            f"In a review, {REVIEW_MODEL} Chance is that of taking the pot, and value is the coins "
            "to be expected from there on. Luck is what the cards drawn added to the chance.",
        )
    ]


def _decision_lines(reviewed: Reviewed) -> Iterator[Line]:
    decision = reviewed.decision
    yield [
        ("dim", f"{decision.hand}, step {decision.step}: "),
        ("bold", reviewed.text),
        ("", f" (holding {' '.join(reviewed.cards)})"),
    ]
    yield [("yellow" if reviewed.costly else "", f"  {reviewed.reason}")]
    rows = [
        (
            choice_in_words(one),
            one.cost,
            percent(one.chance),
            round(one.value, 1) + 0.0,
            "played" if one.played else "",
        )
        for place, one in enumerate(decision.choices)
        if place < _CHOICES_TO_SHOW or one.played
    ]
    yield from (f"  {row}" for row in table(("choice", "cost", "chance", "value", ""), rows))


def _totals(found: list[Reviewed]) -> Iterator[tuple[object, ...]]:
    for player in dict.fromkeys(one.decision.player for one in found):
        own = [one for one in found if one.decision.player == player]
        losses = [one.decision.loss for one in own if one.costly]
        luck = [one.decision.luck for one in own if one.decision.luck is not None]
        yield (
            player,
            len(own),
            len(losses),
            round(sum(losses, 0.0), 1),
            len(luck),
            f"{sum(luck) / len(luck):+.0%}" if luck else None,
        )
