"""The choices at a turn, and why one was better, in a player's words."""

from collections.abc import Sequence

from msgspec import Struct

from primero._game.english import capitalised, counted, listed, percent
from primero._study.odds import Prospect
from primero_events import Fold
from primero_events._steps import HandType

_WORTH_A_WORD = 0.03
_DOING = {
    "stake": "staking",
    "forced-stake": "staking",
    "call": "calling",
    "check": "checking",
    "fold": "folding",
}


class Choice(Struct, frozen=True):
    kind: str
    discard: tuple[str, ...]
    cost: int
    chance: float
    value: float
    played: bool


def choice_in_words(choice: Choice) -> str:
    if choice.discard:
        return f"discarding {' '.join(choice.discard)}"
    doing = _DOING.get(choice.kind, "keeping the hand")
    return f"{doing} {choice.cost}" if choice.cost and choice.kind != Fold.kind else doing


def reason_for_choice(
    own: HandType, pot: int, weighed: Sequence[tuple[Choice, Prospect]], costly: bool
) -> str:
    """Explains a choice against the best, the first in `weighed`. `own` is the type held."""
    best, played = weighed[0], next(pair for pair in weighed if pair[0].played)
    chosen, grounds = choice_in_words(played[0]), _grounds(own, pot, *played)
    if costly:
        return (
            f"{capitalised(choice_in_words(best[0]))} was better: {_grounds(own, pot, *best)}. "
            f"After {chosen}, {grounds}."
        )
    if not pot and best[0].chance > played[0].chance + _WORTH_A_WORD:
        other = f"{choice_in_words(best[0])} gave {percent(best[0].chance)}"
        return f"With nothing in the pot, {chosen} lost nothing yet: {grounds}. But {other}."
    return (
        f"{capitalised(chosen)} was {'the best choice' if played is best else 'as good as any'}: "
        f"{grounds}."
    )


def _grounds(own: HandType, pot: int, choice: Choice, prospect: Prospect) -> str:
    if choice.kind == Fold.kind:
        return "the pot is given up" + (
            f" and {choice.cost} is still owed" if choice.cost else ", at no cost"
        )
    parts = [f"the hand is best {percent(choice.chance)} of the time"]
    if choice.discard:
        parts.insert(0, _outs(own, choice, prospect))
    if choice.cost:
        price = "a forced stake of " if choice.discard else ""
        parts.append(
            f"{price}{choice.cost} for a pot of {pot + choice.cost} needs "
            f"{percent(choice.cost / (pot + choice.cost))} to pay"
        )
    return listed(parts)


def _outs(own: HandType, choice: Choice, prospect: Prospect) -> str:
    made = {name: share for name, share in prospect.types.items() if name != "numerus"}
    if not made:
        return "it can only be a numerus"
    name = max(made, key=made.__getitem__)
    aim = f"a {name} again" if name == own else f"a {name}"
    if len(choice.discard) == 1:
        return (
            f"there {'is' if (outs := round(made[name] * prospect.draws)) == 1 else 'are'} "
            f"{counted(outs, 'out')} to {aim}"
        )
    return f"{percent(made[name])} of draws make {aim}"
