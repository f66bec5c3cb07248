"""Says what a step means, and what a teacher would point out: a hope, a bluff, a hard choice."""

from collections.abc import Mapping, Sequence

from primero._game.cards import HAND_SIZE, UNKNOWN, just, lowest_in, named
from primero._game.engine import State
from primero._game.english import in_words, listed
from primero._game.forms import VERBS, form_of
from primero._game.hands import Hand, kind_of
from primero._game.knowledge import Possible, census_of, visible_cards
from primero._game.referee import settled_hand
from primero._game.verbs import Coins, Moment, Role
from primero_events import Deal, Fold, Pass, Prove, Stake, Step
from primero_events._steps import Draw, HandType

_RANKS_OF_A_MAXIMUS = {"A": "an ace", "6": "a six", "7": "a seven"}
_A_QUARTER = 0.25
_PLURALS = {"primero": "primeros"}


def opening(hand: Hand, state: State) -> str:
    if kind_of(hand) == "purses":
        return "No hand was played here. These lines only say what was in the purses."
    ante = state.setup.rules.ante
    antes = f" Each has paid an ante of {ante}." if ante else ""
    carried = f" {state.setup.carried} was carried from before." if state.setup.carried else ""
    missed = " The totals show that play was missed." if state.gap else ""
    first = state.name(state.setup.order[0])
    return (
        f"{hand.dealer} deals to {len(state.paid)} players, and {first} is first.{antes}{carried}"
        + missed
    )


def comment(at: Moment, step: Step, seen: Mapping[int, int]) -> str:
    """Says what a step did, with the `insights` after the first sentence. `seen` is for them."""
    verb = VERBS[type(step)]
    if at.before.gap and verb.role is Role.TURN and not isinstance(step, Draw | Deal | Fold):
        paid = f"{at.name} puts in {at.coins}." if at.coins > 0 else "This turn is not refereed."
        return f"{paid} As written, the pot is {at.after.pot}." if at.coins else paid
    told = form_of(at.after.setup.rules).verbs[type(step)].tell(at, step)
    return " ".join(filter(None, (*told[:1], *insights(at, step, seen), *told[1:])))


def insights(at: Moment, step: Step, seen: Mapping[int, int]) -> list[str]:
    """Points out a hope, a bluff or a hard choice. `seen` is what `proofs_seen` returns."""
    if isinstance(step, Draw) and at.has.holding.counts and at.has.holding.since == at.after.step:
        return [_hand_broken_up(at) or _hand_hoped_for(at, step)]
    if VERBS[type(step)].coins is Coins.WAGERED:
        return [_bluff(at, seen)]
    return [_price_of_keeping(at)] if type(step) is Stake else []


def _made_type(possible: Possible) -> HandType | None:
    """Returns the type that every possible hand has, if there is one above a numerus."""
    hand_type = possible.ranking.type_and_points(possible.example)[0]
    return (
        None
        if hand_type == "numerus" or possible.find(~possible.ranking.exactly(hand_type, None))
        else hand_type
    )


def _hand_broken_up(at: Moment) -> str:
    old, ranking = at.had.possible, at.after.setup.ranking
    if (hand_type := _made_type(old)) is None:
        return ""
    own = [
        one for one in census_of(ranking).strengths if just(one) & ranking.exactly(hand_type, None)
    ]
    lowest, highest = (ranking.type_and_points(one)[1] for one in (own[-1], own[0]))
    worst, best = (ranking.type_and_points(one)[1] - lowest for one in (old.worst(), old.best()))
    kind = _PLURALS.get(hand_type, f"{hand_type} hands")
    if best < _A_QUARTER * (highest - lowest):
        return f"That breaks one of the lowest {kind}, in hope of a better hand."
    if worst > (1 - _A_QUARTER) * (highest - lowest):
        return f"That breaks one of the highest {kind}, which a draw will seldom match."
    return f"That breaks a {hand_type}, which a draw will seldom improve."


def _kept(at: Moment, step: Draw) -> list[str]:
    """Lists the cards known to be kept: those in both holdings, and not among the discards."""
    thrown, kept = list(step.discards or ()), []
    later = visible_cards(at.has.holding)
    for card in visible_cards(at.had.holding):
        if card in thrown:
            thrown.remove(card)
        elif card != UNKNOWN and card in later:
            later.remove(card)
            kept.append(card)
    return kept if at.has.holding.counts == (HAND_SIZE - len(kept),) else []


def _hand_hoped_for(at: Moment, step: Draw) -> str:
    kept, types = _kept(at, step), at.after.setup.ranking.in_play
    if len(kept) < 2:
        return ""
    ranks, suits = [card[0] for card in kept], [card[1] for card in kept]
    named_suits = set(suits) - {"?"}
    of_55 = (
        len(set(ranks)) == len(ranks)
        and set(ranks) <= set(_RANKS_OF_A_MAXIMUS)
        and len(named_suits) <= 1
    )
    if of_55 and len(kept) == 2 and "maximus" in types:
        if_so = ", if they are of one suit" if "?" in suits else ""
        return (
            f"That keeps {listed(_RANKS_OF_A_MAXIMUS[rank] for rank in ranks)} in hope of a "
            f"maximus{if_so}."
        )
    if "?" in suits:
        return ""
    if len(named_suits) == 1:
        return f"That keeps {in_words(len(kept))} of one suit in hope of a fluxus."
    if len(named_suits) == len(kept):
        return f"That keeps {in_words(len(kept))} different suits in hope of a primero."
    return ""


def _bluff(at: Moment, seen: Mapping[int, int]) -> str:
    if not seen or at.has.possible.best() >= max(seen.values()):
        return ""
    rival, name = max(seen, key=seen.__getitem__), at.after.setup.ranking.name
    return (
        f"It is a bluff: {at.name} has seen {at.after.name(rival)}'s {name(seen[rival])}, and "
        "cannot beat it."
    )


def _price_of_keeping(at: Moment) -> str:
    may_pass = any(
        (one.player, one.kind) == (at.name, Pass.kind) for one in at.before.play.turns(at.before)
    )
    if not (may_pass and _made_type(at.had.possible)):
        return ""
    return (
        f"A pass must change cards, so the choice was between paying {at.coins} and spoiling "
        f"{settled_hand(at.had.possible)}."
    )


def proofs_seen(steps: Sequence[Step], each_state: Sequence[State], seat: int) -> dict[int, int]:
    """Maps each rival to the least strength proved to `seat` and held at the last state."""
    seen, now = {}, each_state[-1]
    for rival in now.still_in():
        for number in range(now.whereabouts.holdings[rival].since + 1, now.step + 1):
            step, before = steps[number - 1], each_state[number - 1]
            is_proof = isinstance(step, Prove) and step.player == now.name(rival)
            if is_proof and before.play.proof_seen_by(before, rival) == seat:
                seen[rival] = _proved(step, each_state[number], rival)
    return seen


def _proved(step: Step, after: State, seat: int) -> int:
    assert isinstance(step, Prove)
    ranking, holding = after.setup.ranking, after.whereabouts.holdings[seat]
    if step.cards:
        return max(0, lowest_in(ranking[named(step.cards)]))
    said = [one.strengths for one in holding.assertions if one.step == after.step]
    return lowest_in(said[0]) if said else 0
