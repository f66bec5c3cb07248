"""The rules on cards that can be judged at their own step, a function for each finding."""

from primero._game.cards import HAND_SIZE, names
from primero._game.engine.findings import Finding
from primero._game.engine.state import State
from primero._game.english import in_words, listed, so_many_cards
from primero._game.knowledge import during, what_is_known


def bad_deal(state: State, seat: int, size: int) -> Finding | None:
    dealt, sizes = state.whereabouts.holdings[seat].dealt, state.play.DEAL_SIZES
    if size not in sizes:
        wrong = f"{so_many_cards(size)}, but a deal is {listed(map(in_words, sizes), 'or')}"
    elif dealt + size > HAND_SIZE:
        wrong = f"{so_many_cards(size)} after an earlier deal, but a player gets four in all"
    elif state.play.too_late_to_deal(seat):
        wrong = "cards after taking a turn, but the deal comes first"
    else:
        return None
    return state.finding("bad-deal", seat, f"{state.name(seat)} was dealt {wrong}.")


def draw_mismatch(state: State, seat: int, discarded: int, drawn: int) -> Finding:
    message = (
        f"{state.name(seat)} discarded {so_many_cards(discarded)} and drew {in_words(drawn)}, "
        "but must draw as many as were discarded."
    )
    return state.finding("draw-mismatch", seat, message)


def bad_discard_count(state: State, seat: int, count: int, allowed: tuple[int, ...]) -> Finding:
    why = " before a forced stake" if len(allowed) == 1 else ""
    message = (
        f"{state.name(seat)} changed {so_many_cards(count)}, but must change "
        f"{listed(map(in_words, allowed), 'or')}{why}."
    )
    return state.finding("bad-discard-count", seat, message)


def card_not_held(state: State, seat: int, verb: str, doubtful: list[str], sure: bool) -> Finding:
    """Reports cards that the player cannot have held. `sure` if each is ruled out by itself."""
    holding = state.whereabouts.holdings[seat]
    verdict = "cannot have held " + (
        "them all" if not sure else "it" if len(doubtful) == 1 else "them"
    )
    message = (
        f"{state.name(seat)} {verb} {' '.join(doubtful)}, but {verdict}: "
        f"the earlier lines leave {what_is_known(holding, state.whereabouts.shuffle)}."
    )
    return state.finding("card-not-held", seat, message)


def duplicate_card(state: State, seat: int, verb: str, cards: int) -> Finding:
    others = [
        state.name(holding.seat)
        for holding in state.whereabouts.holdings
        if holding.seat != seat and during(holding.ever_held, 0, state.whereabouts.shuffle) & cards
    ]
    where = f"with {listed(others)}" if others else "with the same player"
    message = (
        f"{state.name(seat)} {verb} {' '.join(names(cards))}, which the record already places "
        f"{where}, in hand or discarded. The pack has one of each card."
    )
    return state.finding("duplicate-card", seat, message)
