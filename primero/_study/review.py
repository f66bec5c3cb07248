"""Weighs each of a player's decisions, by what that player could see."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct

from primero._game.cards import HAND_SIZE, MASKS, named
from primero._game.engine import State
from primero._game.hands import Hand, next_state, states
from primero._game.knowledge import Holding, census_of, in_all, in_any, visible_cards
from primero._notation import step_text
from primero._study.chances import with_claims
from primero._study.choices import Choice, reason_for_choice
from primero._study.draws import OwnCards, kept_cards
from primero._study.hindsight import Hindsight
from primero._study.odds import UP_TO_TWO_CARDS, Outlook, Prospect
from primero._study.viewpoint import as_seen_by
from primero_events import Call, Check, Exchange, Fold, ForcedCall, ForcedStake, Knock, Pass, Stake
from primero_events._steps import Action, Draw

REVIEW_MODEL = (
    "'chance' is that of the best hand if nobody drew again, from what the player could see, with "
    "claims taken as true unless bluffing is allowed. 'value' is chance × (pot + cost) − "
    "cost. Later "
    "draws and bets are left out, and so bids and raises are not graded."
)
_ONE_CARD = 40
_ERRORS_TO_BE_SURE = 3
_ERROR_WITH_SEVERAL_RIVALS = 0.015  # The bound that the tests hold the odds to.
_KEEPING = (Stake.kind, Call.kind, Check.kind)


class Decision(Struct, frozen=True):
    """A graded turn, with every choice that the player had."""

    hand: str
    step: int
    player: str
    loss: float  # The value of the best choice, less that of the one played.
    choices: tuple[Choice, ...]  # The best first.
    luck: float | None = None  # What the cards drawn added to the chance, beyond what was expected.


class Reviewed(Struct, frozen=True):
    """A decision, with its line, the player's cards and the reason for its grade."""

    decision: Decision
    text: str
    cards: tuple[str, ...]
    costly: bool  # Only if the loss is beyond the sampling error.
    reason: str


class _Option(NamedTuple):
    kind: str
    discard: tuple[str, ...]
    cost: int


class Review:
    def __init__(self, hand: Hand) -> None:
        self._hand, self._id, self._states = hand, hand.id, states(hand)
        self._hindsight = Hindsight(hand, self._states[-1])
        self._own = OwnCards(hand, self._states, self._hindsight)
        self._views: dict[str, list[State]] = {}

    def decisions(self, player: str | None = None) -> Iterator[Reviewed]:
        for number, step in enumerate(self._hand.steps, 1):
            if player in (None, getattr(step, "player", None)) and (found := self.at(number)):
                yield found

    def at(self, number: int) -> Reviewed | None:
        """Reviews a step; None unless it is a graded turn, and its player's cards are known."""
        step, before = self._hand.steps[number - 1], self._states[number - 1]
        if before.gap or not isinstance(
            step, Pass | Exchange | Knock | Stake | Call | Check | Fold
        ):
            return None
        seat = before.setup.seats[step.player]
        look = (
            self._hindsight.before_a_draw
            if isinstance(step, Draw | Knock)
            else self._hindsight.holding
        )
        holding = look(before, seat)
        if holding is None or in_all(holding.layouts).bit_count() < HAND_SIZE:
            return None
        cards = tuple(visible_cards(holding))
        played = self._played(number, step, holding, cards)
        options = played and _options(before, step, cards)
        if not played or not options:
            return None
        others = [
            one for one in options if (one.kind, one.discard) != (played.kind, played.discard)
        ]
        if isinstance(step, Knock):
            others = [one for one in others if one.discard]
        return self._weighed(number, seat, cards, [played, *others])

    def _played(
        self, number: int, step: Action, holding: Holding, cards: tuple[str, ...]
    ) -> _Option | None:
        before, after = self._states[number - 1 : number + 1]
        if not isinstance(step, Draw):
            return _Option(step.kind, (), after.due[holding.seat] - before.due[holding.seat])
        if step.spelled_out() == ((), ()):
            return _Option(step.kind, (), 0)
        kept = kept_cards(step, holding, self._hindsight.before_a_draw(after, holding.seat))
        if kept is None:
            return None
        return _Option(
            step.kind,
            tuple(c for c in cards if not MASKS[c] & kept),
            _forced_cost(after, step.player),
        )

    def _outlook(self, number: int, seat: int) -> Outlook:
        name = self._states[0].name(seat)
        if name not in self._views:
            self._views[name] = states(as_seen_by(self._hand, name)[0])
        state = self._views[name][number - 1]
        census, rivals, seen = census_of(state.setup.ranking), list[int | None](), 0
        for holding in (state.whereabouts.holdings[one] for one in state.still_in() if one != seat):
            if holding.claims or holding.assertions or in_any(holding.layouts):
                rivals.append(census.set_of(with_claims(state.possible(holding), holding, state)))
            else:
                rivals.append(None)
            seen |= in_all(holding.layouts)
        own, vague = self._own.at(number, seat)
        return Outlook(state.setup.rules, own, rivals, vague, seen)

    def _weighed(
        self, number: int, seat: int, cards: tuple[str, ...], options: list[_Option]
    ) -> Reviewed:
        """Values and ranks the options, of which the first is the one played."""
        before, hand = self._states[number - 1], named(cards)
        outlook, pot = self._outlook(number, seat), before.pot

        def prospect(option: _Option, most_draws: int) -> Prospect:
            return (
                Prospect({}, 0, 0, 0)
                if option.kind == Fold.kind
                else outlook.prospect(hand - named(option.discard), most_draws)
            )

        def value(option: _Option, errors: float = 0) -> float:
            chance = prospects[option].chance + errors * prospects[option].error
            return chance * (pot + option.cost) - option.cost

        played, prospects = options[0], {option: prospect(option, _ONE_CARD) for option in options}
        at_most = value(played, _ERRORS_TO_BE_SURE)
        close = [
            one
            for one in options
            if value(one) > value(played) and value(one, -_ERRORS_TO_BE_SURE) <= at_most
        ]
        prospects |= {one: prospect(one, UP_TO_TWO_CARDS) for one in (*close, played) if close}
        ranked = sorted(
            options, key=lambda option: (-round(value(option), 6), -prospects[option].chance)
        )
        best, rivals = ranked[0], len(before.still_in()) - 1
        doubt = _ERROR_WITH_SEVERAL_RIVALS * (pot + played.cost) if rivals > 1 else 1e-6
        costly = value(best, -_ERRORS_TO_BE_SURE) > value(played, _ERRORS_TO_BE_SURE) + doubt
        choices = tuple(
            Choice(*one, round(prospects[one].chance, 6), round(value(one), 4), one is played)
            for one in ranked
        )
        own = before.setup.ranking.type_and_points(before.setup.ranking.strength(hand))[0]
        reason = reason_for_choice(
            own, pot, list(zip(choices, map(prospects.__getitem__, ranked), strict=True)), costly
        )
        new = in_all(self._hindsight.before_a_draw(self._states[number], seat).layouts)
        drew = bool(played.discard) and new.bit_count() == HAND_SIZE
        luck = outlook.chance_with(new, new & ~hand)[0] - prospects[played].chance if drew else None
        loss = round(value(best) - value(played), 4)
        decision = Decision(
            self._id, number, before.name(seat), loss, choices, luck and round(luck, 6)
        )
        return Reviewed(decision, step_text(self._hand.steps[number - 1]), cards, costly, reason)


def _forced_cost(after_a_draw: State, player: str) -> int:
    if after_a_draw.to_act != player:
        return 0
    first = after_a_draw.play.turns(after_a_draw)[0]
    return first.least if first.kind == ForcedStake.kind else 0


def _options(state: State, step: Action, cards: tuple[str, ...]) -> list[_Option]:
    """Lists a turn's choices. An exchange answers no bet, so only exchanges compete with it."""
    seat, exchanging = state.setup.seats[step.player], isinstance(step, Exchange | Knock)
    offers = [one for one in state.play.turns(state) if one.player == step.player]
    offers = [one for one in offers if (one.kind == Exchange.kind) == exchanging]
    options = []
    for move in offers:
        if move.kind in _KEEPING:
            options.append(_Option(move.kind, (), move.least))
        elif move.kind in (Pass.kind, Exchange.kind):
            assert move.most is not None
            cost = (
                0
                if exchanging
                else _forced_cost(
                    next_state(state, Pass(step.player, count=move.most)), step.player
                )
            )
            counts = range(0 if exchanging else move.least, move.most + 1)
            options += [
                _Option(move.kind, one, cost) for n in counts for one in combinations(cards, n)
            ]
    is_a_choice = not state.play.forces(seat, step) and step.kind != ForcedCall.kind
    if not options or not is_a_choice:
        return []
    return [*options, _Option(Fold.kind, (), 0)] if state.play.may_fold(state, seat) else options
