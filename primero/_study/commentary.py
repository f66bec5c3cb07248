"""What a step means, in a card player's words. It uses only the lines up to that step."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from primero._engine import State
from primero._english import counted, described, in_words, listed, so_many_cards
from primero._forms import Rounds, Suzuki
from primero._hands import Hand
from primero._knowledge import visible_cards
from primero._referee import hand_now, judge, result, settled_hand
from primero_events import (
    Bet,
    Bid,
    Call,
    Check,
    Collect,
    Count,
    Deal,
    Declare,
    Exchange,
    Fold,
    ForcedStake,
    Note,
    Pass,
    Pay,
    Prove,
    Raise,
    Ruling,
    Show,
    Stake,
    Statement,
    Step,
)
from primero_events._steps import Action, Draw


class _Moment(Struct, frozen=True):
    hand: Hand
    before: State
    after: State
    seat: int

    @property
    def name(self) -> str:
        return self.after.name(self.seat)

    @property
    def coins(self) -> int:
        return self.after.pot - self.before.pot


def opening(hand: Hand, state: State) -> str:
    ante = state.setup.rules.ante
    antes = f" Each has paid an ante of {ante}." if ante else ""
    first = state.name(state.setup.order[0])
    return f"{hand.dealer} deals to {len(state.paid)} players, and {first} is first.{antes}"


def comment(hand: Hand, before: State, step: Step, after: State) -> str:
    seat = after.setup.seats[step.player] if isinstance(step, Action) else 0
    return " ".join(filter(None, _COMMENTS[type(step)](_Moment(hand, before, after, seat), step)))


def _holds(at: _Moment, now: str = "") -> str:
    if hand := hand_now(at.after, at.seat):
        return f"{at.name} {now}holds {hand}."
    possible, name = at.after.possible_now(at.seat), at.after.setup.ranking.name
    if set(visible_cards(at.after.whereabouts.holdings[at.seat])) == {"??"}:
        return ""
    return f"The hand lies between {name(possible.worst())} and {name(possible.best())}."


def _deal(at: _Moment, deal: Deal) -> list[str]:
    if at.after.whereabouts.holdings[at.seat].dealt < 4:
        return [f"{at.name} has {so_many_cards(len(deal.cards))}, with more to come."]
    return [_holds(at) or f"{at.name}'s cards are not known."]


def _draw(at: _Moment, step: Draw) -> list[str]:
    written = step.spelled_out()
    cards = so_many_cards(len(written[0])) if written else "cards"
    old, new = at.before.possible_now(at.seat), at.after.possible_now(at.seat)
    sentences = [f"{at.name} changes {cards}."]
    if at.after.whereabouts.shuffle > at.before.whereabouts.shuffle:
        sure = written and len(at.before.whereabouts.stock_sizes) == 1
        sentences.append(
            f"The stock {'runs' if sure else 'may run'} out, and the discards go back in."
        )
    if old.best() == old.worst() and new.best() == new.worst():
        way = (
            "rises"
            if new.example > old.example
            else "falls"
            if new.example < old.example
            else "goes"
        )
        sentences.append(
            f"The hand {way} from {settled_hand(old)} to {hand_now(at.after, at.seat)}."
        )
    else:
        sentences.append(_holds(at, "now "))
    return [*sentences, _what_follows(at)]


def _what_follows(at: _Moment) -> str:
    play, state = at.after.play, at.after
    if isinstance(play, Suzuki) and play.forced:
        return (
            f"That was the last turn and {state.name(play.forced.bid.seat)}'s bid is uncovered, so "
            f"{state.name(play.forced.seat)} is forced to stake {play.forced.bid.amount}."
        )
    if isinstance(play, Suzuki) and (last := play.last_to_answer(state)) is not None:
        return f"If nobody covers the bid, {state.name(last)} will be forced to stake."
    if at.before.play.unfinished(at.before) and not play.unfinished(state):
        return play.choices(state)
    return ""


def _bid(at: _Moment, bid: Bid) -> list[str]:
    if bid.type is None or bid.points is None:
        play = at.after.play
        is_open = isinstance(play, Suzuki) and play.bid is not None and play.bid.covered
        kind = ": an open bid, which needs no claim and no cover" if is_open else " with no claim"
        return [f"{at.name} puts in {bid.amount}{kind}.", _what_follows(at)]
    claim = at.after.setup.ranking.strength_of(bid.type, bid.points)
    said = f"{at.name} puts in {bid.amount} and claims {bid.type} {bid.points}."
    return [said, _against_claim(at, claim), _what_follows(at)]


def _against_claim(at: _Moment, claim: int) -> str:
    possible, name = at.after.possible_now(at.seat), at.after.setup.ranking.name
    best, worst = possible.best(), possible.worst()
    if best < claim:
        return f"That is more than the hand, {'at best ' * (best != worst)}{name(best)}."
    if best == worst == claim:
        return "That is exactly the hand."
    if worst <= claim:
        return ""
    types = at.after.setup.ranking.types_apart(claim, worst)
    gap = (
        f"{in_words(types)} whole type{'s' * (types > 1)}"
        if types
        else counted(worst - claim, "point")
    )
    least = "" if best == worst else "at least "
    return f"The hand is {least}{name(worst)}, so the claim understates it by {least}{gap}."


def _stake(at: _Moment, stake: Stake) -> list[str]:
    play, pot = at.before.play, f"The pot is {at.after.pot}."
    if not isinstance(play, Suzuki) or play.bid is None or at.after.due == at.before.due:
        return [f"{at.name} puts in {at.coins}.", pot]
    bidder = at.after.name(play.bid.seat)
    if play.forces(at.seat, stake):
        return [
            f"{at.name} pays the forced stake of {at.coins}.",
            f"In return {bidder} must prove the claim, and {at.name} may make an open bid.",
            pot,
        ]
    effect = "" if play.bid.covered else " That covers it, so nobody will be forced to stake."
    return [
        f"{at.name} puts in {at.coins} to answer {bidder}'s bid.{effect}",
        pot,
        _what_follows(at),
    ]


def _prove(at: _Moment, proof: Prove) -> list[str]:
    witness = at.before.play.proof_seen_by(at.before, at.seat)
    to = "" if witness is None else f" to {at.after.name(witness)}"
    what = " ".join(proof.cards) or "at least " + (
        described(proof.type, proof.points) if proof.type else "the claim"
    )
    return [f"{at.name} proves {what}{to}.", _holds(at)]


def _statement(at: _Moment, statement: Statement) -> list[str]:
    said = described(statement.type, statement.points)
    known = hand_now(at.after, at.seat)
    more = f"With the named cards, that makes {known}." if known and known != said else ""
    return [f"The record gives {at.name}'s hand as {said}.", more]


def _show(at: _Moment, _: Show) -> list[str]:
    hand = hand_now(at.after, at.seat)
    shown = f"{at.name} shows {hand}." if hand else f"{at.name} shows part of the hand."
    judgement = judge(at.after)
    return [shown, result(judgement) if judgement.audit.proven else ""]


def _fold(at: _Moment, _: Fold) -> list[str]:
    if at.after.folds == at.before.folds:
        return [f"{at.name} throws in the cards, which changes nothing now."]
    left = [at.after.name(seat) for seat in at.after.still_in()]
    sequel = f"Only {left[0]} is left, and wins." if len(left) == 1 else _what_follows(at)
    return [f"{at.name} throws in the cards and cannot win.", sequel]


def _collect(at: _Moment, _: Collect) -> list[str]:
    judgement = judge(at.after)
    taken, pot = judgement.taken[-1], at.after.pot
    part = "" if taken == pot else f"{taken} from "
    return [f"{at.name} takes {part}the pot of {pot}.", result(judgement)]


def _wager(at: _Moment, step: Bet | Call | Raise) -> list[str]:
    play, state = at.after.play, at.after
    assert isinstance(play, Rounds)
    purpose = {Bet: "to open a round of betting", Call: "to call", Raise: "to raise"}[type(step)]
    behind = [
        f"{state.name(seat)} {play.behind(state, seat)}"
        for seat in state.setup.order
        if play.behind(state, seat)
    ]
    return [
        f"{at.name} puts in {at.coins} {purpose}, for a total of {state.paid[at.seat]}.",
        f"All in, {at.name} can win no more than that from each player." if step.all_in else "",
        f"To stay in it costs {listed(behind)}." if behind else "Nobody is behind.",
    ]


def _count(at: _Moment, count: Count) -> list[str]:
    agrees = (
        "which agrees with the record" if count.amount == at.after.pot else "against the record"
    )
    return [f"The table counts {count.amount} in the pot, {agrees}."]


_COMMENTS: dict[type, Callable[[_Moment, Any], list[str]]] = {
    Deal: _deal,
    Pass: _draw,
    Exchange: _draw,
    Bid: _bid,
    Stake: _stake,
    ForcedStake: _stake,
    Prove: _prove,
    Statement: _statement,
    Show: _show,
    Fold: _fold,
    Collect: _collect,
    Bet: _wager,
    Call: _wager,
    Raise: _wager,
    Count: _count,
    Check: lambda at, _: [f"{at.name} stays in and pays nothing."],
    Declare: lambda at, s: [f"{at.name} says {described(s.type, s.points)}, which is no evidence."],
    Pay: lambda _, s: [f"{s.amount} changes hands outside the play, to put the hand right."],
    Note: lambda _, s: ["A comment by the recorder."],
    Ruling: lambda _, s: ["The table accepts the money as it stands, so nothing more is owed."],
}
