"""The computer as a player: which step it takes, and why."""

from collections.abc import Collection
from itertools import product
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from primero._game.cards import HAND_SIZE, NAMES, each, names
from primero._game.engine import State
from primero._game.hands import Hand
from primero._game.knowledge import during, in_all
from primero._game.referee import moves
from primero._study.computer.course import Phase, Turn
from primero._study.computer.habits import CAREFUL, habits_for
from primero._study.computer.spots import DRAWS, NOTHING, WAGERS, Spot
from primero._study.computer.view import PlayersView
from primero._study.computer.weighing import (
    Estimate,
    Option,
    Scales,
    options_at,
    sensible,
    steadiest,
)
from primero_events import Collect, Exchange, Pass, PrimeroError, Prove, Show, Step

Strength: TypeAlias = Literal["beginner", "best"]
_BLUFFS = 0.12  # The share of its turns in which the computer considers a bluff.
_COST_OF_A_BLUFF = 0.2  # The most that one may be expected to lose, as a share of the pot.
_ODD_AMOUNTS = 0.25  # The share of its wagers that it lowers at random, to be harder to read.


class Advice(NamedTuple):
    """The computer's step, or None to let a turn go. `weighed` begins with the chosen option."""

    step: Step | None
    spot: Spot
    weighed: list[Estimate]


def suggest(hand: Hand, player: str, seed: int = 0) -> Step | None:
    view = PlayersView(hand, player)
    course = view.courses[-1]
    state, seat = course.state, course.state.setup.seats[player]
    cards = in_all(state.whereabouts.holdings[seat].layouts)
    turns = list(course.turns())
    for turn in (turn for turn in turns if turn.seat == seat):
        if cards.bit_count() != (2 if course.phase is Phase.TWO_CARDS else HAND_SIZE):
            raise PrimeroError(f"The record does not name all of {player}'s cards.")
        if step := advice(view, turn, cards, seed).step:
            return step
    is_waiting = any(not turn.optional or turn.seat == seat for turn in turns)
    return None if is_waiting or course.needs_more_cards() else _at_the_showdown(state, seat, cards)


def _at_the_showdown(state: State, seat: int, cards: int) -> Step | None:
    own = {move.kind: move for move in moves(state) if move.player == state.name(seat)}
    is_alone = len(state.still_in()) == 1
    if Show.kind in own and not is_alone and cards.bit_count() == HAND_SIZE:
        return Show(state.name(seat), cards=tuple(names(cards)))
    if Collect.kind in own and (is_alone or not state.yet_to_show()):
        return Collect(state.name(seat), own[Collect.kind].most)
    return None


def advice(
    view: PlayersView,
    turn: Turn,
    cards: int,
    seed: int,
    strength: Strength = "best",
    waived: Collection[tuple[int, str]] = (),
    bluffs: bool = True,
) -> Advice:
    """Chooses for the player of a view, who holds these cards and has this turn now."""
    spot = view.spot(len(view.hand.steps), turn, waived)
    if turn.is_a_duty:
        return Advice(_duty(spot, cards), spot, [])
    rng = Random(f"{seed} {names(cards)} {spot.state.pot} {spot.course.wagers}")
    if strength == "beginner":
        return Advice(_step_for(_by_habit(spot, cards), spot, cards, rng), spot, [])
    whereabouts = spot.state.whereabouts
    own = during(
        whereabouts.holdings[spot.seat].ever_held, whereabouts.shuffle, whereabouts.shuffle
    )
    scales = Scales(spot, view.guesser(spot, cards, own, seed))
    options = sensible(options_at(spot, cards), spot)
    weighed = scales.weigh([option for option in options if not _is_wasteful(option, spot, cards)])
    chosen = steadiest(weighed, spot, cards)
    weighed.sort(key=lambda one: one is not chosen)
    if bluffs and rng.random() < _BLUFFS:
        least = weighed[0].value - _COST_OF_A_BLUFF * spot.state.pot
        weighed.sort(key=lambda one: one.option.kind not in WAGERS or one.value < least)
    option = weighed[0].option
    if bluffs and option.amount and rng.random() < _ODD_AMOUNTS:
        option = option._replace(amount=rng.randint(max(1, option.amount * 8 // 10), option.amount))
    return Advice(_step_for(option, spot, cards, rng), spot, weighed)


def _is_wasteful(option: Option, spot: Spot, cards: int) -> bool:
    """Says whether a draw throws a card, and keeps a lower one of its suit."""
    points = spot.state.setup.pack.points
    pairs = product(each(option.discard), each(cards ^ option.discard))
    return any(
        NAMES[one][1] == NAMES[kept][1] and points(one) > points(kept) for one, kept in pairs
    )


def _duty(spot: Spot, cards: int) -> Step:
    """Pays a forced stake, or proves a claim. After a bluff, it proves the hand really held."""
    step, ranking = spot.step(next(iter(spot.moves))), spot.state.setup.ranking
    claims = spot.state.whereabouts.holdings[spot.seat].claims
    if isinstance(step, Prove) and claims and claims[-1].strength > ranking.strength(cards):
        return Prove(step.player, *ranking.type_and_points(ranking.strength(cards)))
    return step


def _by_habit(spot: Spot, cards: int) -> Option:
    habits = habits_for(spot.state.setup.ranking)
    kind = habits.choice(CAREFUL, spot, cards)
    discard = habits.discards(cards, spot.counts) if kind in DRAWS and spot.counts else 0
    return Option(kind, spot.after(kind), -(-spot.largest_wager // 2), discard)


def _step_for(option: Option, spot: Spot, cards: int, rng: Random) -> Step | None:
    name = spot.state.name(spot.seat)
    if option.kind == NOTHING:
        return None
    if option.kind in DRAWS:
        draw = Pass if option.kind == Pass.kind else Exchange
        return draw(name, tuple(names(option.discard))) if option.discard else draw(name, count=0)
    claim = _claim(spot, cards, rng) if option.kind in WAGERS and spot.least_claim else 0
    return spot.step(option.kind, option.amount, claim)


def _claim(spot: Spot, cards: int, rng: Random) -> int:
    """Picks a claim that the hand bears out, but that does not tell how good it is."""
    ranking = spot.state.setup.ranking
    hand_type, lowest = ranking.type_and_points(spot.least_claim)
    points = ranking.type_and_points(ranking.strength(cards))[1]
    claims = (
        ranking.strength_of(hand_type, n) for n in range(max(lowest, points // 2), points + 1)
    )
    return rng.choice([n for n in claims if n <= ranking.strength(cards)] or [spot.least_claim])
