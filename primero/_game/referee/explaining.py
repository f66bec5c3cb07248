"""Says what a hand is, and why one hand beats another."""

from functools import lru_cache

from primero._game.cards import HAND_SIZE, MASKS, at_least
from primero._game.engine import Pot, State
from primero._game.english import listed
from primero._game.knowledge import Holding, Possible, census_of, in_all, in_any, visible_cards
from primero._game.referee.audit import Judgement


@lru_cache(maxsize=256)
def settled_hand(possible: Possible) -> str | None:
    """Names what all the possible hands share: 'primero 47', 'numerus' or '65 points'."""
    ranking = possible.ranking
    hand_type, points = ranking.type_and_points(possible.example)
    one_type = not possible.find(~ranking.exactly(hand_type, None))
    one_total = not possible.find(~ranking.exactly(None, points))
    if one_type:
        return f"{hand_type} {points}" if one_total else hand_type
    return f"{points} points" if one_total else None


def hand_in_words(holding: Holding, possible: Possible) -> str | None:
    """Names the hand as `settled_hand` does, and adds the sum if the cards are known."""
    hand = settled_hand(possible)
    if in_all(holding.layouts).bit_count() < HAND_SIZE:
        return hand
    return (
        f"{hand} ({possible.ranking.arithmetic([MASKS[card] for card in visible_cards(holding)])})"
    )


def _hand_now(state: State, seat: int) -> str | None:
    return hand_in_words(state.whereabouts.holdings[seat], state.possible_now(seat))


def result(judgement: Judgement) -> str:
    """Says who won and why, or why that is not known."""
    return " ".join(result_by_pots(judgement))


def result_by_pots(judgement: Judgement) -> list[str]:
    audit, state = judgement.audit, judgement.state
    if state.dead_at:
        return ["The hand is dead: nobody wins, and each player's coins go back."]
    if judgement.outcome is None:
        if state.play.unfinished(state):
            return [f"The record stops before the hand is over. {state.play.prompt(state)}"]
        whose = listed([f"{name}'s" for name in audit.deciders] or ["the other"])
        return [f"The winner is not known: {whose} cards would decide it."]
    pots = list(zip(judgement.pots, judgement.outcome, strict=True))
    contested = sum(pot.contested for pot, _ in pots)
    sentences = []
    for place, (pot, winners) in enumerate(pots):
        name = "" if contested == 1 else f" the {'side' if place else 'main'} pot of {pot.amount}"
        if not winners:
            sentences.append(_why_nobody_wins(state, pot, name))
        elif pot.contested:
            sentences.append(_who_wins(state, pot, winners, name))
        elif pot.amount and len(state.still_in()) > 1:
            sentences.append(f"{pot.amount} goes back to {state.name(winners[0])} unmatched.")
    if not audit.proven:
        sentences.append("Likely, not proven.")
    return sentences


def _why_nobody_wins(state: State, pot: Pot, pot_name: str) -> str:
    text, policy = f"Nobody wins{pot_name or ' the pot'}", state.setup.showdown
    if state.no_winner:
        return f"{text}."
    reaches = any(state.possible_now(seat).worst() >= policy.least for seat in pot.seats)
    if policy.ties == "carry" and reaches:
        return f"{text}: the best hands are equal."
    return (
        f"{text}: no hand is above a "
        f"numerus{', or the best are equal' if policy.ties == 'carry' else ''}."
    )


def _who_wins(state: State, pot: Pot, winners: tuple[int, ...], pot_name: str) -> str:
    names = listed(state.name(seat) for seat in sorted(winners))
    if len(pot.seats) == 1:
        may = ", if the others folded" if state.gap and len(state.still_in()) > 1 else ""
        return f"{names} wins{pot_name}{may or ' as the only player left in'}."
    hand = _hand_now(state, winners[0])
    verb = f"wins{pot_name}" if len(winners) == 1 else f"share{pot_name or ' the pot'}"
    text = f"{names} {verb}" + (f" with {hand}" if hand else "")
    rivals = {seat: state.possible_now(seat) for seat in pot.seats if seat not in winners}
    own = state.possible_now(winners[0])
    known = [
        (one.example, -seat)
        for seat, one in rivals.items()
        if one.is_settled() and own.find(at_least(one.example))
    ]
    if not known:
        return text + "."
    if not hand:
        return text + _had_to_beat(state, winners[0], -max(known)[1])
    strength, seat, best = max(known)[0], -max(known)[1], own.best()
    text += f" against {state.name(seat)}'s {_hand_now(state, seat)}"
    if strength == best:
        dealer = state.name(state.setup.order[-1])
        inferred = f" No dealer is written: {dealer} is inferred." * state.setup.dealer_inferred
        return f"{text}: of equal hands, the first after the dealer wins.{inferred}"
    if state.setup.ranking.name(strength) == state.setup.ranking.name(best):
        deciding = [
            f"the {'better suit' if one == 'suit' else 'highest card'}"
            for one in state.setup.rules.tie_breaks[:-1]
        ]
        return text + f": of equal hands, {', or else '.join(deciding)} wins."
    by_type = state.setup.ranking.types_apart(strength, best)
    return text + (": the higher type wins." if by_type else ".")


def _had_to_beat(state: State, winner: int, rival: int) -> str:
    """Says what a win with no known hand rests on, and how rare such a hand is."""
    census, beaten = census_of(state.setup.ranking), state.possible_now(rival).example
    others = (state.whereabouts.holdings[seat] for seat in {*state.shown, rival} - {winner})
    seen = in_any((in_all(one.layouts), ()) for one in others)
    sizes = census.by_level(census.avoiding(census.every_hand, seen))
    better = sum(size for size, one in zip(sizes, census.strengths, strict=True) if one > beaten)
    if not better:
        rarity = "which no other hand can do better than equal"
    elif better * 4 < sum(sizes):
        rarity = f"as only 1 dealt hand in {round(sum(sizes) / better):,} does"
    else:
        rarity = f"as {better / sum(sizes):.0%} of dealt hands do"
    how = "" if winner in state.shown else " without showing"
    return f"{how}. That had to beat {state.name(rival)}'s {_hand_now(state, rival)}, {rarity}."
