"""The verbs of Suzuki's game."""

import re
from typing import Any

from primero._game.cards import HAND_TYPES, at_least, below, just
from primero._game.engine import State
from primero._game.english import counted, in_words, plural
from primero._game.forms.suzuki.effects import call_the_showdown, draw_first, may_draw_first
from primero._game.forms.suzuki.order import take_turn
from primero._game.forms.suzuki.turns import turns_of
from primero._game.rules import TYPE_NAMES
from primero._game.syntax import (
    Cursor,
    lazy,
    read_amount,
    require_amount,
    require_points,
    require_type,
    token,
    word,
)
from primero._game.verbs import (
    AND,
    THE_BID,
    BareVerb,
    Coins,
    Context,
    DrawVerb,
    ExchangeVerb,
    Moment,
    PlayerVerb,
    Role,
    Steps,
    amount_flaw,
    amount_text,
    read_all_in,
    with_long_words,
)
from primero_events import Bid, CallShowdown, ForcedStake, Pass, Stake

_THEN_BIDS = word(rf"{AND}bids?")
_ON = word(r",? *(?:on|with|claiming)")
_BEFORE_A_CLAIM = token(rf",? *(?=(?:an?_)?(?:{'|'.join(TYPE_NAMES)}))")
_BEFORE_A_TYPE = lazy(rf"(?<=[0-9]) (?={'|'.join(HAND_TYPES)})")
_SHORT_BID = lazy(r",? b(?![^ 0-9]) ?", re.IGNORECASE)


class Passes(DrawVerb[Pass]):
    event, words, spellings = Pass, "passes", "pass(?:e[sd])?"
    short_forms, elsewhere = {"p": words}, "'checks', 'folds' or 'exchanges', whichever was meant"

    def write(self, step: Pass) -> str:
        halves = self.halves(step)
        return f"{step.player} passes{f', {halves}' if halves else amount_text(step.count)}"

    apply = staticmethod(take_turn)


class Bids(PlayerVerb[Bid]):
    event, words, spellings = Bid, "bids", "bids?"
    short_forms, coins, role = {"b": words}, Coins.WAGERED, Role.TURN
    elsewhere = "'bets' or 'raises'"

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        amount = require_amount(cursor, context.coinage, least=1)
        if cursor.at_end():
            return (Bid(player, amount),)
        if not cursor.take(_ON) and not cursor.take(_BEFORE_A_CLAIM):
            raise cursor.expected("'on', then a type and points")
        return (Bid(player, amount, require_type(cursor), require_points(cursor)),)

    def write(self, step: Bid) -> str:
        claim = f" on {step.type} {step.points}" if step.type else ""
        return f"{step.player} bids {step.amount}{claim}"

    def flaw(self, step: Bid) -> str | None:
        half_a_claim = (step.type is None) != (step.points is None)
        return "a claim has a type and points" if half_a_claim else amount_flaw(step.amount)

    def expand_details(self, details: str) -> str:
        return _BEFORE_A_TYPE.sub(" on ", with_long_words(details))

    def default_seat(self, state: State, earlier: Steps) -> int | None:
        offered = self.first_offered_to(state)
        return state.play.to_act(state) if offered is None else offered

    apply = staticmethod(take_turn)

    def tell(self, at: Moment, step: Bid) -> list[str]:
        if step.type is None or step.points is None:
            bid = turns_of(at.after).bid
            is_open = bid is not None and bid.covered
            kind = "It is an open bid, which needs no claim and no cover." if is_open else ""
            return [kind, at.in_truth(), at.what_follows()]
        claim = at.after.setup.ranking.strength_of(step.type, step.points)
        truth = _against_claim(at, claim)
        if truth and at.by_hindsight():
            truth = f"Later lines show that {truth[0].lower()}{truth[1:]}"
        return [truth, at.what_follows()]


class Stakes(PlayerVerb[Stake]):
    event, words, spellings = (
        Stake,
        "stakes",
        f"(?:stake[sd]?|cover(?:s|ed)?)(?:_{THE_BID})?|(?:sees?|saw)_{THE_BID}",
    )
    short_forms, coins, role = {"s": words}, Coins.MATCHED, Role.TURN
    elsewhere = "'calls'"

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        stake = self.event(player, read_amount(cursor, context.coinage), read_all_in(cursor))
        if cursor.take(_THEN_BIDS):
            return (stake, *Bids().read(cursor, player, context))
        cursor.finish("an amount, 'all in', 'bids …' or the end of the line")
        return (stake,)

    def write(self, step: Stake) -> str:
        return f"{step.player} {self.words}{amount_text(step.amount, step.all_in)}"

    def expand_details(self, details: str) -> str:
        return Bids().expand_details(_SHORT_BID.sub(", bids ", details))

    def stands_for(self, state: State, player: str) -> PlayerVerb[Any]:
        due = state.play.forces(state.setup.seats[player], Stake(player))
        return IsForcedToStake() if due else self

    apply = staticmethod(take_turn)

    def tell(self, at: Moment, step: Stake) -> list[str]:
        play, pot = turns_of(at.before), f"The pot is {at.after.pot}."
        if play.bid is None or at.after.due == at.before.due:
            return [f"{at.name} puts in {at.coins}.", pot]
        bidder = at.after.name(play.bid.seat)
        if play.forces(at.seat, step):
            return [
                "" if step.amount else f"That costs {at.coins}.",
                f"In return {bidder} must prove the claim, and {at.name} may make an open bid.",
                pot,
            ]
        effect = (
            ""
            if play.bid.covered or play.endless
            else "It is covered, so nobody will be forced to stake."
        )
        answer = f"That answers {bidder}'s bid of {play.bid.amount}."
        return [answer, effect, pot, at.what_follows()]


class IsForcedToStake(Stakes):
    event, words, spellings = ForcedStake, "is forced to stake", "(?:(?:is|was)_)?forced_to_stake"
    elsewhere = "'is forced to call'"
    short_forms = {"fs": words}


class DrawsFirst(ExchangeVerb):
    needs = "first-draw", "any"

    def default_seat(self, state: State, earlier: Steps) -> int | None:
        play, order = turns_of(state), state.setup.order
        begun = order.index(play.exchanged[-1]) + 1 if play.exchanged else 0
        seats = (seat for seat in (*order[begun:], *order) if may_draw_first(state, play, seat))
        return next(seats, None)

    apply = staticmethod(draw_first)


class CallsTheShowdown(BareVerb[CallShowdown]):
    event, words = CallShowdown, "calls the showdown"
    spellings = "call(?:s|ed)?_(?:for_)?(?:the_|a_)?show[ -]?down"
    short_forms, needs = {"cs": words}, ("showdown", "called")

    apply = staticmethod(call_the_showdown)

    def tell(self, at: Moment, step: CallShowdown) -> list[str]:
        return [f"{at.name} ends the turns, and so claims more than a numerus."]


def _against_claim(at: Moment, claim: int) -> str:
    possible, ranking = at.has.possible, at.after.setup.ranking
    if possible.find(below(claim)) and possible.find(at_least(claim)) and not at.by_hindsight():
        return ""  # The usual case, in which the best and the worst need not be searched for.
    best, worst = ranking.name(possible.best()), ranking.name(possible.worst())
    if possible.best() < claim:
        return f"The claim is more than the hand, {best if best == worst else f'at best {best}'}."
    if best == worst == ranking.name(claim):
        return "The claim is exactly the hand."
    if not just(possible.worst()) & ranking.above(claim):
        return f"The hand lies between {worst} and {best}." if at.by_hindsight() else ""
    if types := ranking.types_apart(claim, possible.worst()):
        gap = f"{in_words(types)} whole {plural(types, 'type')}"
    else:
        points = ranking.type_and_points(possible.worst())[1] - ranking.type_and_points(claim)[1]
        gap = counted(points, "point")
    least = "" if best == worst else "at least "
    return f"The hand is {least}{worst}, so the claim understates it by {least}{gap}."
