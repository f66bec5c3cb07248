"""Every deal that fits a whole record, as a formula."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, islice, pairwise

from msgspec import Struct

from primero._game.cards import HAND_SIZE, MASKS, UNKNOWN, each
from primero._game.engine import State
from primero._game.hands import Hand, states
from primero._game.knowledge import Holding, after_draw, completions
from primero._study.formula import FALSE, TRUE, Budget, CardSet, Formula
from primero_events import Deal, Missed, Prove, Show, Step
from primero_events._steps import Action, Draw

_MOST_HANDS_TO_LIST = 2_500
_COST_OF_A_STEP = 500


class UnknownCards(Struct, frozen=True):
    """The unknown cards of one line that are written alike, and so have the same candidates."""

    step: int
    written: str
    cards: CardSet


class FittingDeals:
    """A record as a formula. The caller adds bare proofs, since one that fails is only a bluff."""

    def __init__(self, hand: Hand, budget: Budget) -> None:
        budget.spend(_COST_OF_A_STEP * len(hand.steps))
        self.formula = Formula(budget)
        self.unknowns: list[UnknownCards] = []
        self._states = states(hand)
        self.final = self._states[-1]
        self._pack = self.final.setup.pack
        self._unlisted_ranges: list[tuple[int, CardSet, int]] = []
        gap = hand.steps.index(Missed()) if Missed() in hand.steps else len(hand.steps)
        self._hands = [self._dealt(hand.steps[:gap], seat) for seat in range(len(self.final.paid))]
        self._out = self.formula.union(self._hands)
        self._stock_is_known = len(self.final.whereabouts.full_stock_sizes) == 1
        self._stock_is_known &= self.final.gap is None
        self._stock = {self._pack.size - HAND_SIZE * len(self._hands): TRUE}
        self._holdings = {(seat, 0): cards for seat, cards in enumerate(self._hands)}
        for number, step in enumerate(hand.steps, 1):
            if isinstance(step, Draw):
                self._draw(number, step)
            elif isinstance(step, Missed):
                self._deal_afresh(self._states[number])
            elif isinstance(step, Deal) and number > gap:
                held = self._hands[self.final.setup.seats[step.player]]
                self._within(held, self._cards(step.cards, number))
            elif isinstance(step, Prove | Show):
                self._among(self._hands[self.final.setup.seats[step.player]], step.cards)
        for holding in self.holdings():
            said = [one.strengths for one in holding.assertions if not one.of_claim]
            if said:
                strengths = said[0]
                for more in said:
                    strengths &= more
                self.formula.require(self.has_strength(holding, strengths))

    def holdings(self) -> tuple[Holding, ...]:
        return self.final.whereabouts.past + self.final.whereabouts.holdings

    def _cards(self, written: Sequence[str], step: int = 0) -> CardSet:
        """Makes a set for these written cards. With `step`, unknown ones join `unknowns`."""
        sets = []
        for text, count in Counter(written).items():
            sets.append(self.formula.some_of(MASKS[text] & self._pack.cards, count))
            if step and "?" in text:
                self.unknowns.append(UnknownCards(step, text, sets[-1]))
        return self.formula.union(sets)

    def _dealt(self, steps: Sequence[Step], seat: int) -> CardSet:
        name = self.final.name(seat)
        own = [(n, s) for n, s in enumerate(steps, 1) if isinstance(s, Action) and s.player == name]
        deals = [self._cards(step.cards, n) for n, step in own if isinstance(step, Deal)]
        holding = self._states[len(steps)].whereabouts.holdings[seat]
        untouched = not (holding.since or holding.assertions) and not any(
            isinstance(step, Prove | Show) for _, step in own
        )
        # Where the deal comes in parts, a player who folded may never have had the rest.
        size = (
            min(self.final.play.DEAL_SIZES) if untouched and seat in self.final.folds else HAND_SIZE
        )
        return self.formula.union([*deals, self._cards([UNKNOWN] * (size - holding.dealt))])

    def _deal_afresh(self, state: State) -> None:
        """Lets each player who has not shown hold any cards, after missed play."""
        for seat in set(range(len(self._hands))) - set(state.shown):
            cards = self._cards([UNKNOWN] * HAND_SIZE)
            self._hands[seat] = self._holdings[seat, state.step] = cards
        self._out = self.formula.union(self._hands)

    def _among(self, held: CardSet, written: Sequence[str]) -> CardSet:
        return self._within(held, self._cards(written))

    def _within(self, held: CardSet, part: CardSet) -> CardSet:
        for card, literal in part.items():
            self.formula.require(-literal, held.get(card, FALSE))
        return part

    def _draw(self, number: int, step: Draw) -> None:
        formula, state = self.formula, self._states[number]
        seat = state.setup.seats[step.player]
        held, holding = self._hands[seat], state.whereabouts.holdings[seat]
        if holding.since != number:
            return
        if written := step.spelled_out():
            counts = {len(written[0]): TRUE}
            thrown = self._among(held, written[0])
            drawn = self._cards(written[1], number if step.draws else 0)
        else:
            counts, fillers = self._some_number(holding.counts)
            thrown = self._within(held, formula.some_of(sum(held), max(counts), fillers))
            drawn = formula.some_of(self._pack.cards, max(counts), fillers)
        self._reshuffle(self._runs_out(self._states[number - 1], state, counts))
        self._out = formula.union([self._out, drawn])
        if self._stock_is_known and len(self._stock) == 1:
            # This follows from the rest, but a solver is slow to count cards for itself.
            formula.exactly(self._pack.size - next(iter(self._stock)), self._out.values())
        kept = {
            card: formula.both(literal, -thrown.get(card, FALSE)) for card, literal in held.items()
        }
        cards = formula.union([{c: lit for c, lit in kept.items() if lit != FALSE}, drawn])
        formula.exactly(HAND_SIZE, cards.values())
        self._hands[seat] = self._holdings[seat, number] = cards

    def _some_number(self, counts: tuple[int, ...]) -> tuple[dict[int, int], list[int]]:
        """Makes a literal for each count, and fillers: one holds for each card below the most."""
        most = max(counts)
        fillers = [self.formula.variable() for _ in range(most - min(counts))]
        ladder = [TRUE, *fillers, FALSE]
        for earlier, later in pairwise(ladder):
            self.formula.require(earlier, -later)
        return {
            n: self.formula.both(ladder[most - n], -ladder[most - n + 1]) for n in counts
        }, fillers

    def _runs_out(self, before: State, after: State, counts: dict[int, int]) -> int:
        full = self.final.whereabouts.full_stock_sizes
        if not self._stock_is_known:  # Then any reshuffle that may have happened is allowed.
            return TRUE if after.whereabouts.shuffle > before.whereabouts.shuffle else FALSE
        ways: dict[int, list[int]] = {}
        short = []
        for size, at_size in self._stock.items():
            for count, at_count in counts.items():
                (left,), reshuffled = after_draw(frozenset([size]), full, (count,))
                this_way = self.formula.both(at_size, at_count)
                ways.setdefault(left, []).append(this_way)
                if reshuffled:
                    short.append(this_way)
        self._stock = {size: self.formula.either(literals) for size, literals in ways.items()}
        return self.formula.either(short)

    def _reshuffle(self, happens: int) -> None:
        if happens != FALSE:
            self._out = {
                card: self.formula.either(
                    [
                        self.formula.both(out, -happens),
                        *(hand.get(card, FALSE) for hand in self._hands),
                    ]
                )
                for card, out in self._out.items()
            }

    def has_strength(self, holding: Holding, strengths: int) -> int:
        """Returns a literal that, where it holds, puts the holding in this range."""
        formula, ranking = self.formula, self.final.setup.ranking
        cards, guard = self._holdings[holding.seat, holding.since], formula.variable()
        fitting = (
            hand
            for known, choices in self.final.possible(holding).shapes
            for hand in completions(ranking, known, choices, strengths)
        )
        hands = list(islice(fitting, _MOST_HANDS_TO_LIST + 1))
        formula.budget.spend(5 * len(hands))
        if len(hands) <= _MOST_HANDS_TO_LIST:
            self._one_of(guard, cards, set(hands))
            return guard
        # Too many to list: rule out the hopeless pairs now, and the rest as `solve` meets them.
        for one, other in combinations(cards, 2):
            if not ranking[one | other] & strengths:
                formula.require(-guard, -cards[one], -cards[other])
        self._unlisted_ranges.append((guard, cards, strengths))
        return guard

    def _one_of(self, guard: int, cards: CardSet, hands: set[int]) -> None:
        choices = {hand: self.formula.variable() for hand in sorted(hands)}
        self.formula.require(-guard, *choices.values())
        support: dict[int, list[int]] = {card: [] for card in cards}
        for hand, chosen in choices.items():
            for card in each(hand):
                self.formula.require(-chosen, cards.get(card, FALSE))
                support.setdefault(card, []).append(chosen)
        for card, literal in cards.items():
            self.formula.require(-guard, -literal, *support[card])

    def solve(self, assumptions: Sequence[int], patient: bool = True) -> set[int] | bool | None:
        """Finds the literals of a deal that fits; False if none does; None if it is too hard."""
        while answer := self.formula.solve(assumptions, patient):
            model = self.formula.model()
            if not sum(self._rule_out(model, *unlisted) for unlisted in self._unlisted_ranges):
                return model
        return answer

    def _rule_out(self, model: set[int], guard: int, cards: CardSet, strengths: int) -> bool:
        """Rejects a holding outside its range, by requiring a fitting fourth for each three."""
        ranking = self.final.setup.ranking
        hand = sum([card for card, literal in cards.items() if literal in model])
        if guard not in model or ranking[hand] & strengths:
            return False
        for odd_one in each(hand):
            three = hand ^ odd_one
            fourths = [
                lit for c, lit in cards.items() if not c & three and ranking[three | c] & strengths
            ]
            self.formula.require(-guard, *(-cards[card] for card in each(three)), *fourths)
        self.formula.budget.spend(1_000)
        return True
