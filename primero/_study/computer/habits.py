"""How ordinary players play, by rule of thumb. The computer imagines its rivals to be such."""

from functools import lru_cache
from itertools import accumulate, combinations
from typing import NamedTuple

from primero._game.cards import MASKS, SUITS, Ranking, each, lowest_in
from primero._game.knowledge import census_of
from primero._study.computer.course import Phase
from primero._study.computer.spots import NOTHING, Spot
from primero_events import CallShowdown, Exchange, Pass

MADE = 0.125  # Every hand above a numerus has a weakness below this.
_SUITS = tuple(MASKS[f"?{suit}"] for suit in SUITS)
_AFTER_A_WAGER = 0.35  # Each further raise is made with this share of the hands of the one before.
_AFTER_A_RAISE = 0.7  # Each further raise is matched with this share of the hands.
_TOO_CHEAP_TO_FOLD = 0.2  # As a share of the pot.
_WORTH_KEEPING = 0.35  # The weakest hand that stakes, when a pass would be forced to as well.


class Temper(NamedTuple):
    """The weakest hands with which a kind of player opens the betting, raises, and matches."""

    opens: float
    raises: float
    matches: float
    minds_the_price: bool = False


CAREFUL = Temper(opens=MADE, raises=0.015, matches=MADE)
SENSIBLE = Temper(opens=0.2, raises=0.04, matches=0.35, minds_the_price=True)
STUBBORN = Temper(opens=0.015, raises=0.005, matches=1.1)
BOLD = Temper(opens=0.5, raises=0.15, matches=0.6, minds_the_price=True)
RIVALS = (*[CAREFUL] * 5, *[SENSIBLE] * 2, *[STUBBORN] * 2, BOLD)  # Each as often as it is met.


class Habits:
    """The rules of thumb for one ranking. A hand's *weakness* runs from 0, the best, to 1."""

    def __init__(self, ranking: Ranking) -> None:
        self.ranking, census = ranking, census_of(ranking)
        self.least_made = lowest_in(ranking.above_type("numerus"))
        self.hands = list(census.level_of)  # From the strongest.
        better = [0, *accumulate(census.sizes)]
        self.made_hands = made = better[sum(one >= self.least_made for one in census.strengths)]
        self._level_of = census.level_of
        self._by_level = [
            MADE * count / made
            if count < made
            else MADE + (1 - MADE) * (count - made) / (better[-1] - made)
            for count in better
        ]
        self._points = {card: ranking.pack.points(card) for card in each(ranking.cards)}
        pairs = sorted(map(sum, combinations(self._points, 2)), key=self._sum, reverse=True)
        first_place = {self._sum(pair): place for place, pair in reversed(list(enumerate(pairs)))}
        self._of_pairs = {
            pair: 0.1 + 0.9 * first_place[self._sum(pair)] / len(pairs) for pair in pairs
        }
        self._discards: dict[tuple[int, int, int], int] = {}

    def _sum(self, cards: int) -> int:
        return sum(map(self._points.__getitem__, each(cards)))

    def weakness(self, cards: int) -> float:
        return self._of_pairs.get(cards) or self._by_level[self._level_of[cards]]

    def choice(self, temper: Temper, spot: Spot, cards: int) -> str:
        """Gives the kind of move that such a player makes with these two or four cards."""
        weakness, wagers = self.weakness(cards), spot.course.wagers
        if spot.wager:
            enough = temper.raises * _AFTER_A_WAGER ** (wagers - 1) if wagers else temper.opens
            claim = spot.least_claim
            if weakness < enough and (not claim or self.ranking.strength(cards) >= claim):
                return spot.wager
        if weakness < MADE and CallShowdown.kind in spot.moves:
            return CallShowdown.kind
        if spot.match and weakness < self._enough_to_match(temper, spot, cards):
            return spot.match
        if spot.idle == Exchange.kind and weakness < MADE:
            return NOTHING if spot.turn and spot.turn.optional else Exchange.kind
        return spot.idle

    def _enough_to_match(self, temper: Temper, spot: Spot, cards: int) -> float:
        has_cards_to_come = spot.course.phase < Phase.EXCHANGE
        if spot.idle != Pass.kind and spot.price <= _TOO_CHEAP_TO_FOLD * spot.state.pot:
            return 1
        if not temper.minds_the_price:
            is_early_and_cheap = spot.has_two_cards and spot.price <= spot.state.pot
            return max(temper.matches, 0.5 * is_early_and_cheap)
        if spot.idle == Pass.kind:  # A pass stays in too, so a stake only keeps the cards.
            if self.ranking.strength(cards) < spot.standing_claim:
                return 0
            return _WORTH_KEEPING if spot.must_pay_anyway else MADE
        odds = min(3, spot.state.pot / (2 * spot.price))
        caution = _AFTER_A_RAISE ** max(0, spot.course.wagers - 1)
        return max(0.005, temper.matches * odds * caution * (1.4 if has_cards_to_come else 0.6))

    def discards(self, cards: int, counts: range) -> int:
        """Gives the cards to throw, in drawing to a primero or, with three of a suit, a fluxus."""
        key = cards, counts.start, counts.stop
        if key not in self._discards:
            self._discards[key] = self._chosen_discards(cards, counts)
        return self._discards[key]

    def _chosen_discards(self, cards: int, counts: range) -> int:
        worst_first = sorted(each(cards), key=self._points.__getitem__)
        suits = [[card for card in worst_first if card & suit] for suit in _SUITS]
        if self.weakness(cards) < MADE:
            spare = []
        elif 3 in map(len, suits) and 1 in counts:
            spare = [suit[0] for suit in suits if len(suit) == 1]
        else:
            spare = [card for suit in suits for card in suit[:-1]]
        ordered = sorted(worst_first, key=lambda card: card not in spare)
        return sum(ordered[: max(counts[0], min(len(spare), counts[-1]))])


@lru_cache(maxsize=4)
def habits_for(ranking: Ranking) -> Habits:
    return Habits(ranking)
