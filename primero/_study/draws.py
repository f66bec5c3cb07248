"""What a player knew at a draw, and the odds of the draw that was made."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from primero._game.cards import HAND_SIZE, MASKS, UNKNOWN, named
from primero._game.engine import State
from primero._game.hands import Hand, next_state
from primero._game.knowledge import Holding, in_all, in_any, visible_cards
from primero._study.hindsight import Hindsight
from primero._study.odds import UP_TO_TWO_CARDS, DiscardOdds, Outlook, discard_odds, every_discard
from primero_events import Exchange, Pass
from primero_events._steps import Draw

_WORTH_MENTIONING = 0.005


class DrawOdds(Struct, frozen=True):
    """What the draw could have made, and the best discard if that was another."""

    made: DiscardOdds
    better: DiscardOdds | None


def kept_cards(step: Draw, old: Holding, new: Holding) -> int | None:
    """Returns the cards kept at a draw, or None unless the record settles them all."""
    written = step.spelled_out()
    if written is None or new.counts != (len(written[0]),):
        return None
    kept = in_all(old.layouts) & in_all(new.layouts) & ~named(written[0])
    return kept if kept.bit_count() == HAND_SIZE - len(written[0]) else None


class OwnCards:
    """The cards that each player has had in hand since the last reshuffle, with hindsight."""

    def __init__(self, hand: Hand, each_state: Sequence[State], hindsight: Hindsight) -> None:
        self._hand, self._states, self._hindsight = hand, each_state, hindsight

    def at(self, step: int, seat: int) -> tuple[int, list[int]]:
        """Returns the named cards, and a pattern for each half-named one, as the step is taken."""
        before, shuffle = self._states[step - 1], self._states[step].whereabouts.shuffle
        holding = self._hindsight.before_a_draw(before, seat)
        own = in_all(holding.layouts)
        vague = [MASKS[card] for card in visible_cards(holding) if "?" in card and card != UNKNOWN]
        while holding.since and self._states[holding.since - 1].whereabouts.shuffle == shuffle:
            draw, later = self._hand.steps[holding.since - 1], holding
            holding = self._hindsight.before_a_draw(self._states[holding.since - 1], seat)
            thrown = in_any(holding.layouts) & ~in_all(later.layouts)
            own |= in_all(holding.layouts)
            halves = (
                MASKS[card]
                for card in getattr(draw, "discards", None) or ()
                if card.count("?") == 1
            )
            vague += [pattern for pattern in halves if not pattern & thrown]
        return own, vague


def draw_odds(
    before: State, step: Pass | Exchange, old: Holding, kept: int, own: tuple[int, list[int]]
) -> DrawOdds:
    """Works out a draw's odds as its player could: any card that they have not seen may come."""
    rivals = len(before.still_in()) - 1
    outlook = Outlook(before.setup.rules, own[0], rivals, vague=own[1])
    cards = tuple(visible_cards(old))
    discard = tuple(card for card in cards if MASKS[card] & ~kept)
    made = discard_odds(outlook, discard, kept, UP_TO_TWO_CARDS)
    if in_all(old.layouts).bit_count() < HAND_SIZE:
        return DrawOdds(made, None)
    # With no number written, the reducer takes every number that the rules allowed here.
    untold = next_state(before, replace(step, discards=None, draws=None, count=None))
    roughly = every_discard(outlook, cards, untold.whereabouts.holdings[old.seat].counts, 1)[0]
    best = discard_odds(
        outlook, roughly.discard, named(cards) - named(roughly.discard), UP_TO_TWO_CARDS
    )
    return DrawOdds(made, best if best.wins > made.wins + _WORTH_MENTIONING else None)
