"""Practice against the computer. It is read and shown as a table's hand is, but is never logged."""

from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from primero._club.session import Table
from primero._game.cards import HAND_SIZE, named, names
from primero._game.engine import Move, State
from primero._game.english import listed
from primero._game.hands import Hand, final_state, first_state, judge_hand
from primero._game.knowledge import during, in_all, visible_cards
from primero._game.rules import parse_rules
from primero._game.syntax import UnreadableError
from primero._notation import dealer_after, hand_texts, read_string, read_typed_line
from primero._study import (
    Advice,
    Course,
    Dealer,
    PlayersView,
    Review,
    Strength,
    Turn,
    advice,
    as_seen_by,
    choice_of,
    courses_of,
    is_overstated,
    only_what_was_seen,
    reason_for_a_hint,
)
from primero_events import (
    Bid,
    Call,
    CallShowdown,
    Exchange,
    ForcedCall,
    ForcedStake,
    Header,
    Knock,
    PrimeroError,
    Prove,
    Stake,
    Step,
)
from primero_events._steps import Action, Draw

_GUEST = "Guest"
USUAL_RULES = "ante=1, limit=10"
_RIVALS = ("Anna", "Bruno", "Carla", "Dario", "Elena", "Fabio", "Giulia")
_MOST_STEPS = 1000
_NO_CHOICE = "That step was no choice, or its player's cards are not known."


class Sitting(Struct, frozen=True, forbid_unknown_fields=True):
    """All that there is to remember of a practice. A front end keeps it, so no log has to.

    `score` is that of the earlier hands. One that is `tried_again` adds nothing to it.
    """

    player: str
    strength: Strength
    seed: int
    hand: Annotated[str, Meta(max_length=50_000)]
    dealer: Dealer
    waived: tuple[tuple[int, str], ...] = ()
    score: dict[str, int] = {}
    number: int = 1
    tried_again: bool = False
    first_choice: str | None = None  # The kind of step that is to be chosen anew, until it is.
    set_aside: "Sitting | None" = None  # A practice to go back to, after a hand from elsewhere.


class Practice:
    """A practice at one moment. It never changes: each move gives a new `Practice`."""

    def __init__(self, sitting: Sitting, hand: Hand | None = None) -> None:
        self.sitting = sitting
        self.hand = hand or next(iter(read_string(sitting.hand, "The practice", lambda _: None)))
        self.course: Course = courses_of(self.hand)[-1].having_waived(sitting.waived)
        self.state = self.course.state
        self.seat = self.state.setup.seats[sitting.player]

    @classmethod
    def begin(cls, rivals: int, rules: str, strength: Strength, seed: int) -> Self:
        house = parse_rules(rules)
        if not 1 <= rivals < house.most_players:
            raise PrimeroError(f"These rules allow 1 to {house.most_players - 1} rivals.")
        players = (_GUEST, *_RIVALS[:rivals])
        header = Header(players, dealer=players[-1], rules=house.text())
        return cls._dealing(header, Sitting(_GUEST, strength, seed, "", Dealer("", [], [])))

    @classmethod
    def _dealing(cls, header: Header, sitting: Sitting) -> Self:
        hand = Hand(replace(header, game="Practice", label=str(sitting.number)))
        seed, held = f"{sitting.seed} {sitting.number}", [list[str]() for _ in header.players]
        dealer = Dealer.shuffling(first_state(hand), seed, held)
        return cls(replace(sitting, dealer=dealer, waived=()), hand)._with([])

    @classmethod
    def trying_again(cls, hand: Hand, number: int, set_aside: Sitting | None = None) -> Self:
        """Goes back to just before a step, for its player to choose anew.

        The rivals keep their cards if the record names them all. Otherwise they are imagined.
        """
        step = hand.steps[number - 1] if 0 < number <= len(hand.steps) else None
        if not isinstance(step, Action):
            raise PrimeroError(_NO_CHOICE)
        before = Hand(replace(hand.header, dealer=hand.dealer), hand.steps[: number - 1])
        review, view = Review(hand), PlayersView(before, step.player)
        state = view.courses[-1].state
        seat, seats = state.setup.seats[step.player], range(len(state.paid))
        own, turn = review.holding_at(number, seat), view.courses[-1].turn_taken_by(seat, step.kind)
        if not (own and turn):
            raise PrimeroError(_NO_CHOICE)
        holdings = (review.holding_at(number, one) for one in seats)
        held = [in_all(holding.layouts) if holding else 0 for holding in holdings]
        if not all(held[one] for one in state.still_in()) or judge_hand(hand).audit.findings:
            spot, before = view.spot(number - 1, turn), only_what_was_seen(before, step.player)
            deal = view.guesser(spot, held[seat], _out_of_the_stock(state), seed=0).deal()
            held = deal.first_two if spot.has_two_cards else deal.cards
        cards = [names(one) for one in held]
        cards[seat] = [card for card in visible_cards(own) if named([card])]
        course = courses_of(before)[-1]
        dealer = Dealer.shuffling(
            state, f"{hand.id} {number}", cards, _out_of_the_stock(course.state)
        )
        earlier = takewhile(lambda one: one.seat != seat, course.turns())
        sitting = Sitting(
            player=step.player,
            strength="best",
            seed=0,
            hand="".join(hand_texts([before])),
            dealer=dealer,
            waived=tuple((one.seat, kind) for one in earlier if one.optional for kind in one.moves),
            tried_again=True,
            first_choice=step.kind,
            set_aside=set_aside and (set_aside.set_aside or set_aside),
        )
        return cls(sitting, before)

    def _with(self, steps: list[Step], waived: Turn | None = None) -> Self:
        """Plays these steps, and then any deal, showdown or payout that is due."""
        old = self.sitting.dealer
        dealer = Dealer(old.seed, [*map(list, old.held)], list(old.stock), list(old.thrown))
        course, hand = self.course.waiving(waived) if waived else self.course, self.hand
        steps = [dealer.with_its_draws(self.state, step) for step in steps]
        while steps := steps or dealer.steps(course):
            hand = replace(hand, steps=(*hand.steps, *steps), key=None, lines=None)
            for step in steps:
                course = course.after(step)
            steps = []
        if len(hand.steps) > _MOST_STEPS:
            raise PrimeroError("This hand has gone on too long. Begin a new practice.")
        text, waivers = "".join(hand_texts([hand])), tuple(sorted(course.waived))
        return type(self)(
            replace(self.sitting, hand=text, dealer=dealer, waived=waivers, first_choice=None), hand
        )

    def check_the_cards(self) -> None:
        """Refuses a sitting whose dealer has other cards than the pack's, as a damaged one may."""
        dealer, pack = self.sitting.dealer, names(self.state.setup.pack.cards)
        cards = [*dealer.stock, *dealer.thrown, *(card for own in dealer.held for card in own)]
        if sorted(cards) != sorted(pack) or len(dealer.held) != len(self.state.paid):
            raise PrimeroError("The dealer's cards are not those of the pack.")

    @cached_property
    def turn(self) -> Turn | None:
        """Gives the turn that is due, or None once the hand is over."""
        if kind := self.sitting.first_choice:
            return self.course.turn_taken_by(self.seat, kind)
        return None if self.state.payout_step else self.course.next_turn()

    @property
    def is_yours(self) -> bool:
        return self.turn is not None and self.turn.seat == self.seat

    @property
    def cards(self) -> list[str]:
        return self.sitting.dealer.held[self.seat]

    @property
    def strength_held(self) -> int:
        has_four = len(self.cards) == HAND_SIZE
        return self.state.setup.ranking.strength(named(self.cards)) if has_four else 0

    def table(self) -> Table:
        """Gives the table as the player sees it: with every card, once the hand is over."""
        hand = as_seen_by(self.hand, self.sitting.player)[0] if self.turn else self.hand
        return Table(hand, final_state(hand), self.turn is None, {}, ())

    def score(self) -> dict[str, int]:
        earlier, audit = self.sitting.score, judge_hand(self.hand).audit
        counts = self.turn is None and not self.sitting.tried_again
        return {
            one.name: earlier.get(one.name, 0) + ((one.net or 0) if counts else 0)
            for one in audit.players
        }

    def _advice(self, strength: Strength, bluffs: bool) -> Advice:
        if self.turn is None:
            raise PrimeroError("This hand is over.")
        turn, sitting = self.turn, self.sitting
        view = PlayersView(self.hand, self.state.name(turn.seat))
        cards = named(sitting.dealer.held[turn.seat])
        seed = sitting.seed if bluffs else 0  # A hint imagines the deals that the review will.
        return advice(view, turn, cards, seed, strength, sitting.waived, bluffs)

    def after_the_computers_turn(self) -> Self:
        """Lets the rivals go on, until one of them has taken a step or the turn is the player's."""
        now = self
        while now.turn and not now.is_yours and now.hand.steps == self.hand.steps:
            step = now._advice(self.sitting.strength, bluffs=True).step
            now = now._with([step]) if step else now._with([], now.turn)
        return now

    def hint(self) -> tuple[Step | None, str]:
        """Gives the computer's choice in the player's place, and its reason."""
        self._your_turn()
        step, spot, weighed = self._advice("best", bluffs=False)
        choices = [choice_of(estimate, spot) for estimate in weighed]
        if not choices:
            return step, "The rules leave you no choice here."
        return step, reason_for_a_hint(choices, self.cards)

    def _your_turn(self) -> Turn:
        if self.turn is None or not self.is_yours:
            raise UnreadableError("It is not your turn." if self.turn else "This hand is over.")
        return self.turn

    def letting_go(self) -> Self:
        """Goes on without the bid or the exchange that the player may add."""
        if not self._your_turn().optional:
            raise UnreadableError("This turn needs a move.")
        return self._with([], self.turn)

    def playing(self, line: str) -> Self:
        """Plays the player's line, if it is legal. The dealer supplies any cards that it draws."""
        self._your_turn()
        now, name, seen = self, self.sitting.player, self.table()
        line = line if line.casefold().startswith(f"{name.casefold()} ") else f"{name} {line}"
        try:
            steps = read_typed_line(line, seen.hand, seen.state)
        except UnreadableError as error:
            is_no_verb = error.offset <= len(name) + 1  # Its list of verbs would not help here.
            raise UnreadableError(self._no_such_move() if is_no_verb else str(error)) from None
        for typed in steps:
            step = now._as_forced(typed)
            if flaw := next(now._flaws(step), None):
                raise UnreadableError(flaw)
            proof = now.hint()[0] if isinstance(step, Prove) else None  # Of the true hand.
            now = now._with([proof or step])
        return now

    def _as_forced(self, step: Step) -> Step:
        for plain, forced in ((Stake, ForcedStake), (Call, ForcedCall)):
            if isinstance(step, plain) and forced.kind in self._your_turn().moves:
                return forced(step.player, step.amount, step.all_in)
        return step

    def _no_such_move(self) -> str:
        words = (
            kind.removeprefix("forced-").replace("-", " the ") for kind in self._your_turn().moves
        )
        return f"That is not a move now. Your moves are: {listed(words, 'or')}."

    def _flaws(self, step: Step) -> Iterator[str]:
        """Yields what is wrong with a step. The referee would only find it afterwards."""
        turn, setup = self._your_turn(), self.state.setup
        move = turn.moves.get(Exchange.kind if isinstance(step, Knock) else step.kind)
        if move is None or getattr(step, "player", None) != move.player:
            yield self._no_such_move()
            return
        if isinstance(step, Draw):
            yield from self._flaws_in_a_draw(step, move)
        ranking, held = setup.ranking, self.strength_held
        if isinstance(step, Bid) and not (step.type or move.open):
            yield f"Add a claim, as in: bid {step.amount} on {ranking.name(held)}."
        if isinstance(step, Bid) and is_overstated(step, self.state, named(self.cards)):
            yield f"You may not claim more than you hold, which is {ranking.name(held)}."
        if isinstance(step, CallShowdown) and ranking.type_and_points(held)[0] == "numerus":
            yield "It takes more than a numerus to call the showdown."
        if getattr(step, "all_in", False):
            yield "There are no purses in practice, so nobody goes all in."
        new_findings = self.course.after(step).state.findings[len(self.state.findings) :]
        yield from (finding.message for finding in new_findings)

    def _flaws_in_a_draw(self, step: Draw, move: Move) -> Iterator[str]:
        discards = step.discards or ()
        if step.draws:
            yield "Name only the cards to throw. The dealer gives you the new ones."
        are_held = len(set(discards) & set(self.cards)) == len(discards)
        if not (are_held and (discards or step.count == 0)):
            yield f"Name the cards to throw, from {' '.join(self.cards)}."
        if not move.least <= len(discards) <= (move.most or 0):
            counts = map(str, range(move.least, (move.most or 0) + 1))
            yield f"You may change {listed(counts, 'or')} of your cards here."

    def next_hand(self) -> Self:
        """Deals again, from the next dealer. A pot that nobody won stays on the table."""
        if self.turn:
            raise PrimeroError("This hand is not over yet.")
        header, sitting = self.hand.header, self.sitting
        if sitting.set_aside:
            return type(self)(sitting.set_aside)
        score, number = self.score(), sitting.number + 1
        left = -sum(score.values()) if self.state.setup.showdown.may_find_no_winner else 0
        dealer = dealer_after(self.hand, header.players)
        header = Header(header.players, dealer=dealer, rules=header.rules, carried=max(0, left))
        return self._dealing(
            header, replace(sitting, score=score, number=number, tried_again=False)
        )

    def again_from(self, number: int) -> Self:
        """Lets the player choose anew at a step of this hand, whose first result stays scored."""
        again, old = self.trying_again(self.hand, number), self.sitting
        if again.sitting.player != old.player:
            raise PrimeroError(f"Step {number} was {again.sitting.player}'s, and not yours.")
        sitting = replace(
            again.sitting,
            strength=old.strength,
            seed=old.seed,
            score=self.score(),
            number=old.number,
            set_aside=old.set_aside,
        )
        return type(self)(sitting, again.hand)


def _out_of_the_stock(state: State) -> int:
    """Gives the cards that have been named since the last reshuffle."""
    whereabouts = state.whereabouts
    return during(whereabouts.named, whereabouts.shuffle, whereabouts.shuffle)
