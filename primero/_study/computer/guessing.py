"""Imagines the cards that a player cannot see, so that they fit what the rivals have done."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from primero._game.cards import ANY_STRENGTH, HAND_SIZE, each, just
from primero._game.knowledge import in_all
from primero._study.chances import with_claims
from primero._study.computer.habits import RIVALS, SENSIBLE, Habits, Temper, habits_for
from primero._study.computer.spots import MATCHES, WAGERS, Spot
from primero_events import Exchange

_OUT_OF_CHARACTER = 0.1  # How likely a choice is that a player's temper does not explain.
_MOST_TRIES = 20
_TURNS_TO_READ = 5


class Seen(NamedTuple):
    """A rival's earlier choice, with the number of cards that it changed."""

    spot: Spot
    kind: str
    changed: int


class ImaginedDeal(NamedTuple):
    """One guess at all that a player cannot see.

    Each seat has four `cards`, the two of them that were dealt first, and a temper.
    `stock` is the whole pack in some order, of which the cards that are `gone` cannot be drawn.
    """

    cards: list[int]
    first_two: list[int]
    tempers: list[Temper]
    stock: list[int]
    gone: int


def _are_alike(kind: str, other: str) -> bool:
    """Says whether two moves both wager, both match, or both do neither."""
    return (kind in WAGERS, kind in MATCHES) == (other in WAGERS, other in MATCHES)


class _Rival:
    """What is known of one rival's cards. `pool` has the hands to pick from, if they are few."""

    def __init__(self, now: Spot, seat: int, seen: Sequence[Seen], own: int) -> None:
        state, self.seat, self._habits = now.state, seat, habits_for(now.state.setup.ranking)
        habits, holding = self._habits, state.whereabouts.holdings[seat]
        self.strengths, known = ANY_STRENGTH, in_all(holding.layouts)
        if holding.claims or holding.assertions:
            self.strengths = with_claims(state.possible(holding), holding, state).strengths
        self.pool: list[int] = []
        is_made = not self.strengths & (just(habits.least_made) - 1)
        if known or is_made or holding.assertions:
            self.pool = [
                hand
                for hand in habits.hands[: habits.made_hands if is_made else None]
                if hand & known == known and not hand & own and self.fits(hand)
            ]
        draws = [place for place, choice in enumerate(seen, 1) if choice.changed]
        since_the_last_draw = [
            one for one in seen[max(draws, default=0) :] if not one.spot.has_two_cards
        ]
        self.seen = (since_the_last_draw if self.pool else seen)[-_TURNS_TO_READ:]

    def fits(self, cards: int) -> bool:
        return bool(self._habits.ranking[cards] & self.strengths)


class Guesser:
    """Makes deals for the player at a spot, who holds `cards` and knows that `own` are gone."""

    def __init__(self, now: Spot, cards: int, own: int, seen: Sequence[Seen], rng: Random) -> None:
        self._now, self._cards, self._own, self._rng = now, cards, own | cards, rng
        self._habits: Habits = habits_for(now.state.setup.ranking)
        self._pack = each(now.state.setup.pack.cards)
        may_come_back = now.state.setup.rules.forced_call != "no"  # After folding.
        rivals = (
            _Rival(now, seat, [one for one in seen if one.spot.seat == seat], self._own)
            for seat in (now.state.setup.order if may_come_back else now.state.still_in())
            if seat != now.seat
        )
        self._rivals = sorted(rivals, key=lambda rival: len(rival.pool) or len(self._habits.hands))

    def deal(self) -> ImaginedDeal:
        seats, seat = len(self._now.state.paid), self._now.seat
        cards, first_two, tempers = [0] * seats, [0] * seats, [SENSIBLE] * seats
        held, gone = self._cards, self._own
        for rival in self._rivals:
            # With many players there may have been a reshuffle, which brought the discards back.
            gone = gone if gone.bit_count() + 4 * HAND_SIZE <= len(self._pack) else held
            place = rival.seat
            tempers[place], first_two[place], cards[place], used = self._guess(rival, gone)
            held, gone = held | cards[place], gone | used
        first_two[seat] = self._cards
        gone = gone if gone.bit_count() + HAND_SIZE <= len(self._pack) else held
        cards[seat] = self._cards | self._random(HAND_SIZE - self._cards.bit_count(), gone)
        stock = self._pack.copy()
        self._rng.shuffle(stock)
        return ImaginedDeal(cards, first_two, tempers, stock, gone | cards[seat])

    def _random(self, count: int, gone: int) -> int:
        cards, pack, random = 0, self._pack, self._rng.random
        while count:
            card = pack[int(random() * len(pack))]
            if not card & (gone | cards):
                cards, count = cards | card, count - 1
        return cards

    def _guess(self, rival: _Rival, gone: int) -> tuple[Temper, int, int, int]:
        """Guesses a rival's temper, first two cards, four cards, and all the cards that it has had.

        The better a guess explains the rival's play, the more often it is given.
        """
        total, random = 0.0, self._rng.random
        for _ in range(_MOST_TRIES):
            weight, guess = self._try(rival, gone)
            if random() < weight:
                return guess
            total += weight
            if random() * total <= weight:  # In case no try is accepted.
                likeliest = guess
        return likeliest

    def _try(self, rival: _Rival, gone: int) -> tuple[float, tuple[Temper, int, int, int]]:
        habits, random = self._habits, self._rng.random
        temper = RIVALS[int(random() * len(RIVALS))]
        if rival.pool:
            cards = rival.pool[int(random() * len(rival.pool))]
            weight, first_two = float(not cards & gone), sum(each(cards)[::2])
        else:
            weight, first_two = 1.0, self._random(2, gone)
            cards = first_two | self._random(2, gone | first_two)
        used = cards
        for spot, kind, count in rival.seen:
            usual = habits.choice(temper, spot, first_two if spot.has_two_cards else cards)
            if not _are_alike(usual, kind):
                weight *= _OUT_OF_CHARACTER
            elif kind == Exchange.kind and spot.counts:
                stands = not habits.discards(cards, spot.counts)
                weight *= _OUT_OF_CHARACTER if stands == bool(count) else 1
            if count:
                room = (gone | used).bit_count() + count <= len(self._pack)
                drawn = self._random(count, (gone | used) if room else cards | self._cards)
                cards = cards ^ habits.discards(cards, range(count, count + 1)) | drawn
                used |= drawn
        return weight * rival.fits(cards), (temper, first_two, cards, used)
