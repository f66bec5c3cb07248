"""A hand as one player saw it. The rest is taken out before anything is worked out from it."""

from msgspec.structs import replace

from primero._cards import UNKNOWN
from primero._engine import State
from primero._english import listed, suggestion
from primero._hands import Hand, states
from primero._syntax import Seating
from primero_events import Deal, Note, PrimeroError, Prove, Statement, Step
from primero_events._steps import Action, Draw


def seated_name(hand: Hand, written: str) -> str:
    players = hand.header.players
    name = Seating(players).find(written)
    if name is None:
        raise PrimeroError(
            f"'{written}' is not seated in '{hand.id}'.{suggestion(written, players)} "
            f"The players are {listed(players)}."
        )
    return name


def as_seen_by(hand: Hand, viewer: str) -> tuple[Hand, dict[int, str]]:
    """The hand with the same number of steps, and the text of each step that is hidden whole."""
    steps, hidden = [], {}
    for before, step in zip(states(hand), hand.steps, strict=False):
        seen, text = _seen(before, step, viewer)
        steps.append(seen)
        if text:
            hidden[before.step + 1] = text
    # The key is dropped too, since it is a hash of every card.
    return Hand(hand.header, tuple(steps), None, hand.lines), hidden


def _seen(before: State, step: Step, viewer: str) -> tuple[Step, str | None]:
    if isinstance(step, Note):
        return Note(""), "Note: (hidden)"
    if not isinstance(step, Action) or step.player == viewer:
        return step, None
    if isinstance(step, Deal):
        return Deal(step.player, (UNKNOWN,) * len(step.cards)), None
    if isinstance(step, Draw) and (written := step.spelled_out()):
        discards, draws = ((UNKNOWN,) * len(cards) for cards in written)
        if discards == draws:
            return replace(step, discards=None, draws=None, count=len(draws)), None
        return replace(step, discards=discards, draws=draws), None
    if isinstance(step, Statement):
        return Statement(step.player), f"{step.player} has (hidden)"
    seats = before.setup.seats
    if (
        isinstance(step, Prove)
        and before.play.proof_seen_by(before, seats[step.player]) != seats[viewer]
    ):
        return Prove(step.player, cards=(UNKNOWN,)), f"{step.player} proves (hidden)"
    return step, None
