"""Carries cards that were named later back to the holdings that must have had them."""

from msgspec.structs import replace

from primero._game.cards import ANY_CARD, HAND_SIZE, MASKS, each
from primero._game.engine import MAX_LAYOUTS, State
from primero._game.hands import Hand
from primero._game.knowledge import Holding, joined, nothing_barred, ways_to_pick
from primero_events import Deal
from primero_events._steps import Draw


class Hindsight:
    def __init__(self, hand: Hand, final: State) -> None:
        self._last_deal = {
            final.setup.seats[step.player]: number
            for number, step in enumerate(hand.steps, 1)
            if isinstance(step, Deal)
        }
        later = {holding.seat: holding for holding in final.whereabouts.holdings}
        self._holdings = {(holding.seat, holding.since): holding for holding in later.values()}
        for holding in reversed(final.whereabouts.past):
            after = later[holding.seat]
            step = hand.steps[after.since - 1]
            if after.counts and isinstance(step, Draw):
                holding = _with_kept_cards(holding, after, step)
            later[holding.seat] = self._holdings[holding.seat, holding.since] = holding

    def holding(self, state: State, seat: int) -> Holding | None:
        """Returns what the player held at this state; None while the deal may be unfinished."""
        now = state.whereabouts.holdings[seat]
        if state.step < self._last_deal.get(seat, 0):
            return None
        dealt_in_parts = min(state.play.DEAL_SIZES) < HAND_SIZE
        if (
            dealt_in_parts
            and now.dealt < HAND_SIZE
            and not (state.whereabouts.past or state.showdown)
        ):
            return None
        return self._holdings[seat, now.since]

    def every_holding(self) -> list[Holding]:
        return sorted(self._holdings.values(), key=lambda holding: (holding.since, holding.seat))

    def before_a_draw(self, state: State, seat: int) -> Holding:
        """Returns what the player held, never None: whoever draws has been dealt every card."""
        return self._holdings[seat, state.whereabouts.holdings[seat].since]


def _with_kept_cards(holding: Holding, after: Holding, step: Draw) -> Holding:
    written = step.spelled_out()
    draws = (
        [[MASKS[card] for card in written[1]]]
        if written
        else [[ANY_CARD] * n for n in after.counts]
    )
    kept = {
        left[0] for drawn in draws for _, left in ways_to_pick(after.layouts, drawn, nothing_barred)
    }
    if 0 in kept or len(kept) * len(holding.layouts) > MAX_LAYOUTS * 4:
        return holding
    layouts = {
        joined(*pick): None
        for cards in sorted(kept)
        for pick in ways_to_pick(holding.layouts, each(cards), nothing_barred)
    }
    if not 0 < len(layouts) <= MAX_LAYOUTS:
        return holding
    return replace(holding, layouts=tuple(layouts), written=after.written + holding.written)
