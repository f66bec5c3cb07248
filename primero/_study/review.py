"""Weighs each of a player's decisions, by what that player could see."""

from collections.abc import Iterator

from msgspec import Struct

from primero._books import Purses
from primero._game.cards import HAND_SIZE, named
from primero._game.hands import Hand, states
from primero._game.knowledge import Holding, in_all, visible_cards
from primero._notation import step_text
from primero._study.choices import Choice, choice_of, reason_for_choice
from primero._study.computer.spots import NOTHING, WAGERS, Spot, is_overstated
from primero._study.computer.view import PlayersView
from primero._study.computer.weighing import (
    ERRORS_TO_BE_SURE,
    Option,
    Scales,
    options_at,
    steadiest,
)
from primero._study.draws import OwnCards, kept_cards
from primero._study.hindsight import Hindsight
from primero_events import Bid, Exchange, Knock
from primero_events._steps import Action, Draw

REVIEW_MODEL = (
    "each choice is played out in some hundreds of imagined deals, which fit what the player could "
    "see. The rivals in them are a model of ordinary players, and yours may play otherwise."
)
# A smaller loss, in coins or as a share of what is at stake, is within the model's own error.
_LEAST_COINS, _LEAST_SHARE = 0.25, 0.08


class Decision(Struct, frozen=True):
    """A graded turn, with the choices that the player had."""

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


class Review:
    def __init__(self, hand: Hand, purses: Purses | None = None) -> None:
        self._hand, self._purses, self._states = hand, purses, states(hand)
        self._hindsight = Hindsight(hand, self._states[-1])
        self._own = OwnCards(hand, self._states, self._hindsight)
        self._views: dict[str, PlayersView] = {}

    def decisions(self, player: str | None = None) -> Iterator[Reviewed]:
        for number, step in enumerate(self._hand.steps, 1):
            if player in (None, getattr(step, "player", None)) and (found := self.at(number)):
                yield found

    def holding_at(self, number: int, seat: int) -> Holding | None:
        """Gives a seat's cards as this step is taken, if the record names them all."""
        step, before = self._hand.steps[number - 1], self._states[number - 1]
        now = before.whereabouts.holdings[seat]
        is_a_draw = isinstance(step, Draw | Knock)
        if in_all(now.layouts).bit_count() == now.dealt == 2:
            return None if is_a_draw else now
        look_up = self._hindsight.before_a_draw if is_a_draw else self._hindsight.holding
        holding = look_up(before, seat)
        return holding if holding and in_all(holding.layouts).bit_count() == HAND_SIZE else None

    def at(self, number: int) -> Reviewed | None:
        """Reviews a step; None unless it was a choice, and its player's cards are known."""
        step, before = self._hand.steps[number - 1], self._states[number - 1]
        if not isinstance(step, Action):
            return None
        seat = before.setup.seats[step.player]
        holding = self.holding_at(number, seat)
        if holding is None or before.play.forces(seat, step):
            return None
        if step.player not in self._views:
            self._views[step.player] = PlayersView(self._hand, step.player, self._purses)
        view = self._views[step.player]
        turn = view.courses[number - 1].turn_taken_by(seat, step.kind)
        spot = turn and view.spot(number - 1, turn)
        if not spot or spot.has_two_cards != (in_all(holding.layouts).bit_count() < HAND_SIZE):
            return None
        if getattr(step, "all_in", False):  # That tells the purse, if nothing else has.
            spot = Spot(spot.course, turn, {**spot.purses, seat: self._states[number].paid[seat]})
        if isinstance(step, Bid) and is_overstated(step, spot.state, in_all(holding.layouts)):
            return None  # That is against the rules, and the audit reports it.
        played = self._played(number, step, spot, holding)
        return self._weighed(number, view, spot, holding, played) if played else None

    def _drawn_to(self, number: int, seat: int) -> Holding:
        return self._hindsight.before_a_draw(self._states[number], seat)

    def _played(self, number: int, step: Action, spot: Spot, holding: Holding) -> Option | None:
        if not isinstance(step, Draw | Knock):
            then = spot.after_step(self._hand.steps[number - 1])
            due = self._states[number].due[spot.seat] - spot.state.due[spot.seat]
            amount = due - spot.price * (step.kind == "raise") if step.kind in WAGERS else 0
            return Option(step.kind, then, amount)
        kind = Exchange.kind if isinstance(step, Knock) else step.kind
        if isinstance(step, Knock) or step.spelled_out() == ((), ()):
            return Option(step.kind, spot.after(kind)) if kind in spot.moves else None
        kept = kept_cards(step, holding, self._drawn_to(number, spot.seat))
        if kept is None or kind not in spot.moves:
            return None
        return Option(kind, spot.after(kind), discard=in_all(holding.layouts) & ~kept)

    def _weighed(
        self, number: int, view: PlayersView, spot: Spot, holding: Holding, played: Option
    ) -> Reviewed | None:
        cards = in_all(holding.layouts)
        others = [option for option in options_at(spot, cards) if not _is_the_same(option, played)]
        if not others:
            return None
        own = cards if spot.has_two_cards else self._own.at(number, spot.seat)[0]
        scales = Scales(spot, view.guesser(spot, cards, own, seed=0))
        ranked = scales.weigh([played, *others], to_the_end=1)
        choices = tuple(choice_of(one, spot, one.option is played) for one in ranked)
        place = next(place for place, choice in enumerate(choices) if choice.played)
        best = steadiest(ranked, spot, cards)
        lead, error = best.lead_over(ranked[place])
        least = max(_LEAST_COINS, _LEAST_SHARE * (spot.state.pot + choices[place].cost))
        costly = lead > max(ERRORS_TO_BE_SURE * error, least)
        new = in_all(self._drawn_to(number, spot.seat).layouts)
        luck = None
        if played.discard and new.bit_count() == HAND_SIZE:
            drawn = new & ~(cards ^ played.discard)
            luck = round(scales.chance_after(played, drawn) - ranked[place].chance, 4)
        loss = round(choices[0].value - choices[place].value, 4)
        return Reviewed(
            decision=Decision(self._hand.id, number, view.player, loss, choices, luck),
            text=step_text(self._hand.steps[number - 1]),
            cards=tuple(card for card in visible_cards(holding) if named([card])),
            costly=costly,
            reason=reason_for_choice(choices[place], choices[ranked.index(best)], costly),
        )


def _is_the_same(option: Option, played: Option) -> bool:
    keeps = played.kind in (Exchange.kind, Knock.kind) and not played.discard
    if keeps and option.kind in (Exchange.kind, NOTHING):
        return not option.discard
    return option._replace(then=played.then) == played
