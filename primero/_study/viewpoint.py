"""A hand as one player saw it. The rest is taken out before anything is worked out from it."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from primero._game.cards import HAND_SIZE, UNKNOWN
from primero._game.engine import State, put
from primero._game.english import listed, suggestion
from primero._game.hands import Hand, next_state, states
from primero._game.knowledge import Holding, in_all, visible_cards
from primero._game.referee import settled_hand
from primero._game.syntax import Seating
from primero._notation import step_text
from primero._study.hindsight import Hindsight
from primero_events import Deal, Note, PrimeroError, Prove, Statement, Step
from primero_events._steps import Action, Draw

OPENING = "The hand begins"


def seated_name(hand: Hand, written: str) -> str:
    players = hand.header.players
    name = Seating(players).find(written)
    if name is None:
        raise PrimeroError(
            f"'{written}' is not seated in '{hand.id}'.{suggestion(written, players)} "
            f"The players are {listed(players)}."
        )
    return name


def as_seen_by(hand: Hand, viewer: str | None) -> tuple[Hand, dict[int, str]]:
    """Hides what the viewer could not see, and gives the text of each step hidden whole.

    The number of steps is unchanged. With no viewer, it is what someone saw who holds no cards.
    """
    steps, hidden = [], {}
    for before, step in zip(states(hand), hand.steps, strict=False):
        seen, text = _seen(before, step, viewer)
        steps.append(seen)
        if text:
            hidden[before.step + 1] = text
    # The key is dropped too, since it is a hash of every card.
    return Hand(hand.header, tuple(steps), None, hand.lines), hidden


def only_what_was_seen(hand: Hand, viewer: str | None) -> Hand:
    """Gives the hand that the viewer could have written down. No line stands for a hidden one."""
    viewer = viewer if viewer in hand.header.players else None
    steps = (
        step
        for step in as_seen_by(hand, viewer)[0].steps
        if not isinstance(step, Note)
        and (not isinstance(step, Deal | Statement) or step.player == viewer)
    )
    return Hand(replace(hand.header, source=None, tags=(), extras=()), tuple(steps))


def _seen(before: State, step: Step, viewer: str | None) -> tuple[Step, str | None]:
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
    if isinstance(step, Prove) and (
        viewer is None or before.play.proof_seen_by(before, seats[step.player]) != seats[viewer]
    ):
        return Prove(step.player, cards=(UNKNOWN,)), f"{step.player} proves (hidden)"
    return step, None


class Glimpse(Struct, frozen=True):
    """A step's line as a viewer saw it, and by seat the cards and hands that it changed."""

    text: str
    cards: dict[int, tuple[list[str], str | None]]


def glimpses(
    hand: Hand, each_state: Sequence[State], hindsight: Hindsight, viewer: str
) -> Iterator[Glimpse]:
    """Yields each step as the viewer saw it, taking their own cards from the whole record."""
    state, own = each_state[0], each_state[0].setup.seats[viewer]
    shown: list[Holding | None] = [None] * len(state.paid)
    for true_state, step in zip(each_state, (None, *hand.steps), strict=True):
        text = OPENING
        if step:
            seen, hidden = _seen(state, step, viewer)
            state, text = next_state(state, seen), hidden or step_text(seen)
        holdings = put(
            state.whereabouts.holdings,
            own,
            hindsight.holding(true_state, own) or state.whereabouts.holdings[own],
        )
        changed = [one for one in holdings if one is not shown[one.seat]]
        shown = list(holdings)
        yield Glimpse(
            text, {one.seat: (visible_cards(one), _hand_of(state, one)) for one in changed}
        )


def _hand_of(state: State, holding: Holding) -> str | None:
    is_told = holding.assertions or in_all(holding.layouts).bit_count() == HAND_SIZE
    return settled_hand(state.possible(holding)) if is_told else None
