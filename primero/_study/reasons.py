"""A short reason for the candidates of an unknown card."""

from primero._cards import MASKS, names
from primero._engine import State
from primero._english import listed
from primero._knowledge import during

_FEW = 6


def reason_for(state: State, step: int, player: str, written: str, candidates: int) -> str | None:
    ruled_out = MASKS[written] & ~candidates
    if not candidates or not ruled_out:
        return None
    seat = state.setup.seats[player]
    own = [one for one in state.whereabouts.past + state.whereabouts.holdings if one.seat == seat]
    first = max(place for place, holding in enumerate(own) if holding.since <= step)
    said = [one for holding in own[first:] for one in holding.assertions]
    named = ruled_out & during(state.whereabouts.named, 0, state.whereabouts.shuffle)
    parts = []
    if ruled_out != named:
        grounds = [f"{one.wording} at step {one.step}" for one in said]
        if len(grounds) > 2 or (not grounds and candidates.bit_count() > _FEW):
            return None
        parts.append(
            f"{player} has {listed(grounds)}" if grounds else "nothing else fits the later lines"
        )
    if named:
        few = named.bit_count() <= _FEW
        cards = " ".join(names(named)) if few else f"{named.bit_count()} cards"
        parts.append(f"{cards} {'is' if named.bit_count() == 1 else 'are'} named elsewhere")
    return "; ".join(parts)
