"""The slips that a scorekeeper can have made, as the edits that would undo them."""

from collections.abc import Iterator
from itertools import permutations

from msgspec import Struct
from msgspec.structs import replace

from primero._game.cards import HAND_SIZE, SUITS
from primero._game.engine import ClaimToBeat, Move, State, put
from primero._game.forms import CARD_FIELDS, role_of
from primero._game.hands import Hand, next_state, rules_of
from primero._game.verbs import Role
from primero_events import (
    AllRefuse,
    Ante,
    Bet,
    Bid,
    Call,
    Check,
    Collect,
    Count,
    Deal,
    Exchange,
    Fold,
    ForcedCall,
    ForcedStake,
    Header,
    Missed,
    Pass,
    Raise,
    Refuse,
    Stake,
    Step,
)
from primero_events._steps import MAX_POINTS, Action, Draw

# How likely each slip is beside the others. These are estimates: benchmarks/mends.py tries them.
_DOUBLED, _REPEATED_LATER, _SWAPPED, _MISNAMED = 3, 0.1, 1, 1
_WRONG_VERB, _WRONG_DEALER, _WRONG_SEATS = 0.4, 0.6, 0.08
_WRONG_AMOUNT, _WRONG_CARD = 0.05, 0.04
_LOST_ANSWER, _LOST_WAGER, _LOST_FOLD = 0.5, 0.3, 0.15
# What makes a lost line less likely.
_OUT_OF_ITS_TURN, _ALL_IN, _TWO_STEPS, _AFTER_THE_PAYOUT = 0.3, 0.3, 0.2, 0.3
# No change of a card, and no lost draw, can clear any other error.
HANGS_ON_CARDS = {
    "card-not-held", "duplicate-card", "false-statement", "overstated", "false-call",
    "under-declared", "wrong-payout", "impossible-record",
}  # fmt: skip


class Edit(Struct, frozen=True, gc=False):
    """A change to a hand's steps. With `open_amount`, its last amount is only a first try."""

    kind: str
    keep: int
    drop: int
    insert: tuple[Step, ...]
    weight: float
    open_amount: bool = False
    header: Header | None = None

    @property
    def amount(self) -> int:
        return getattr(self.insert[-1], "amount", None) or 0

    def with_amount(self, amount: int) -> "Edit":
        return replace(self, insert=(*self.insert[:-1], replace(self.insert[-1], amount=amount)))

    def applied(self, hand: Hand) -> Hand:
        steps = (*hand.steps[: self.keep], *self.insert, *hand.steps[self.keep + self.drop :])
        return Hand(self.header or hand.header, steps, hand.id)


def step_edits(hand: Hand, place: int) -> Iterator[Edit]:
    """Yields edits for slips in `hand.steps[place]`, other than in its cards."""
    steps, step, players = hand.steps, hand.steps[place], hand.header.players
    if step in steps[max(0, place - 3) : place]:
        yield Edit(
            "doubled", place, 1, (), _DOUBLED if steps[place - 1] == step else _REPEATED_LATER
        )
    if place >= 2 and steps[place - 2 : place] == steps[place : place + 2]:
        yield Edit("doubled", place, 2, (), _DOUBLED)
    if steps[place + 1 : place + 2] not in ((), (step,), (Missed(),)):
        yield Edit("swapped", place, 2, (steps[place + 1], step), _SWAPPED)
    if isinstance(step, Action) and role_of(step) is not Role.ASIDE:
        weight = _MISNAMED / (len(players) - 1)
        for name in (name for name in players if name != step.player):
            yield Edit("name", place, 1, (replace(step, player=name),), weight)
            if _on_one_line(hand, place):
                both = tuple(replace(one, player=name) for one in steps[place : place + 2])
                yield Edit("name", place, 2, both, weight)
    if getattr(step, "amount", None) is not None and (
        isinstance(step, Count) or role_of(step) in (Role.TURN, Role.PLAY)
    ):
        yield Edit("amount", place, 1, (step,), _WRONG_AMOUNT, open_amount=True)
    if isinstance(step, Draw) and step.count:
        for count in (count for count in range(1, HAND_SIZE + 1) if count != step.count):
            yield Edit("amount", place, 1, (replace(step, count=count),), _WRONG_AMOUNT)


def _on_one_line(hand: Hand, place: int) -> bool:
    """Tells whether this is a stake and its bid, whose player may have been named only once."""
    pair = hand.steps[place : place + 2]
    return (
        len(pair) == 2
        and isinstance(pair[0], Stake)
        and isinstance(pair[1], Bid)
        and pair[0].player == pair[1].player
    )


def miswritten_cards(hand: Hand, place: int) -> Iterator[tuple[str, str, Edit]]:
    """Yields each card of a step, another of its rank or suit, and the edit that swaps them."""
    step, ranks = hand.steps[place], rules_of(hand).rank_points
    for field in CARD_FIELDS:
        cards: tuple[str, ...] = getattr(step, field, None) or ()
        for card in dict.fromkeys(card for card in cards if "?" not in card):
            near = [card[0] + suit for suit in SUITS] + [rank + card[1] for rank in ranks]
            for other in (other for other in near if other != card):
                changed = replace(step, **{field: put(cards, cards.index(card), other)})
                weight = _WRONG_CARD if other[0] == card[0] else _WRONG_CARD / 3
                yield card, other, Edit("card", place, 1, (changed,), weight)


def seating_edits(hand: Hand) -> Iterator[Edit]:
    """Yields another dealer, a player moved or two swapped, and the order of the first turns."""
    header, players = hand.header, hand.header.players
    for dealer in (name for name in players if name != hand.dealer):
        yield Edit(
            "seating", 0, 0, (), _WRONG_DEALER / len(players), header=replace(header, dealer=dealer)
        )
    turns = (one for one in hand.steps if isinstance(one, Action) and role_of(one) is Role.TURN)
    as_played = dict.fromkeys([*(one.player for one in turns if type(one) is not Deal), *players])
    orders = [tuple(as_played), players[::-1]]
    for one, other in permutations(range(len(players)), 2):
        rest = [*players[:one], *players[one + 1 :]]
        orders.append((*rest[:other], players[one], *rest[other:]))
        orders.append(put(put(players, one, players[other]), other, players[one]))
    rings = {_from_the_same_player(order, players[0]): None for order in orders}
    for ring in (ring for ring in rings if ring != players):
        yield Edit("seating", 0, 0, (), _WRONG_SEATS, header=replace(header, players=ring))


def _from_the_same_player(order: tuple[str, ...], first: str) -> tuple[str, ...]:
    return order[order.index(first) :] + order[: order.index(first)]


def wrong_verb_edits(state: State, step: Step) -> Iterator[Edit]:
    """Yields each other turn that this step's player could have taken in its place."""
    if (
        not isinstance(step, Action)
        or role_of(step) is not Role.TURN
        or isinstance(step, Deal | Ante)
    ):
        return
    moves = [move for move in state.play.turns(state) if move.player == step.player]
    ways = [way for move in moves for way in _ways_to_make(state, move, cards_in_doubt=True)]
    ways += [
        ((Check(step.player),), _LOST_ANSWER, False) for one in moves if one.kind == Check.kind
    ]
    for steps, weight, is_open in (*ways, ((Fold(step.player),), _LOST_ANSWER, False)):
        if len(steps) == 1 and type(steps[0]) is not type(step):
            new = steps[0]
            if isinstance(new, Stake | Call) and not is_open and not hasattr(step, "amount"):
                new = replace(new, amount=None)
            edit = Edit("verb", state.step, 1, (new,), weight * _WRONG_VERB, is_open)
            written = getattr(step, "amount", None)
            yield edit.with_amount(written) if is_open and written else edit


def lost_line_edits(state: State, cards_in_doubt: bool) -> Iterator[Edit]:
    """Yields an edit for each line that can have been lost here, from the moves on offer."""
    to_act = state.to_act
    for move in () if state.gap else state.play.turns(state):
        share = 1 if move.player == to_act else _OUT_OF_ITS_TURN
        for steps, weight, is_open in _ways_to_make(state, move, cards_in_doubt):
            yield Edit("missing", state.step, 0, steps, weight * share, is_open)
    for name in map(state.name, state.still_in()):
        share = 1 if to_act in (name, None) else _OUT_OF_ITS_TURN
        share *= _AFTER_THE_PAYOUT if state.collections else 1
        yield Edit("missing", state.step, 0, (Fold(name),), _LOST_FOLD * share)
        if state.showdown:
            yield Edit("missing", state.step, 0, (Collect(name, 1),), _LOST_ANSWER, True)


def _ways_to_make(
    state: State, move: Move, cards_in_doubt: bool
) -> Iterator[tuple[tuple[Step, ...], float, bool]]:
    player, coins = move.player, move.least
    match move.kind:
        case Pass.kind:
            yield (Pass(player),), _LOST_ANSWER, False
        case Exchange.kind if cards_in_doubt:
            yield (Exchange(player),), _LOST_FOLD, False
        case Stake.kind | ForcedStake.kind:
            stake = (Stake if move.kind == Stake.kind else ForcedStake)(player, coins)
            yield (stake,), _LOST_ANSWER, False
            after = next_state(state, stake)
            for bid in after.play.turns(after):
                if (bid.player, bid.kind) == (player, Bid.kind):
                    yield (stake, _lowest_bid(state, bid)), _LOST_WAGER * _TWO_STEPS, True
        case Bid.kind:
            yield (_lowest_bid(state, move),), _LOST_WAGER, True
        case Call.kind | ForcedCall.kind:
            call = Call if move.kind == Call.kind else ForcedCall
            yield (call(player, coins),), _LOST_ANSWER, False
            yield (call(player, coins, all_in=True),), _LOST_ANSWER * _ALL_IN, True
        case Bet.kind | Raise.kind:
            wager = Bet if move.kind == Bet.kind else Raise
            yield (wager(player, coins),), _LOST_WAGER, True
            yield (wager(player, coins, all_in=True),), _LOST_WAGER * _ALL_IN, True
        case Refuse.kind:
            yield (Refuse(player),), _LOST_ANSWER, False
            yield (AllRefuse(),), _LOST_WAGER, False


def _lowest_bid(state: State, move: Move) -> Bid:
    if move.open:
        return Bid(move.player, move.least)
    ranking, last = state.setup.ranking, move.claim or ClaimToBeat("numerus", 0)
    if last.points < MAX_POINTS:
        return Bid(move.player, move.least, last.type, last.points + 1)
    return Bid(move.player, move.least, ranking.types[ranking.types.index(last.type) + 1], 1)
