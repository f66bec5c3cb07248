"""The choices at a turn, and why one was better, in a player's words."""

from collections.abc import Sequence

from msgspec import Struct

from primero._game.cards import names
from primero._game.english import capitalised, percent
from primero._study.computer.spots import NOTHING, WAGERS, Spot
from primero._study.computer.weighing import Estimate
from primero_events import Fold

_TOO_LITTLE_TO_TELL, _A_BLUFFS_CHANCE = 0.05, 0.25
_DOING = {
    "bid": "bidding",
    "bet": "betting",
    "raise": "raising",
    "stake": "staking",
    "call": "calling",
    "check": "checking",
    "fold": "folding",
    "refuse": "refusing",
    "call-showdown": "calling the showdown",
    NOTHING: "leaving it at that",
}


class Choice(Struct, frozen=True):
    """`chance` is that of taking the pot, and `value` the coins to be expected from here on."""

    kind: str
    discard: tuple[str, ...]
    cost: int
    chance: float
    value: float
    played: bool


def choice_of(estimate: Estimate, spot: Spot, played: bool = False) -> Choice:
    option = estimate.option
    return Choice(
        kind=option.kind,
        discard=tuple(names(option.discard)),
        cost=max(0, spot.cost_of(option.then)),
        chance=round(estimate.chance, 4),
        value=round(estimate.value, 4),
        played=played,
    )


def choice_in_words(choice: Choice) -> str:
    if choice.discard:
        return f"discarding {' '.join(choice.discard)}"
    doing = _DOING.get(choice.kind, "keeping the hand")
    if choice.kind == "raise":
        return f"raising, for {choice.cost} in all"
    return f"{doing} {choice.cost}" if choice.cost and choice.kind != Fold.kind else doing


def _about(amount: float) -> str:
    figure = f"{amount:.0f}" if amount >= 3 else f"{amount:.1f}".removesuffix(".0")
    return f"about {figure} coin{'s' * (figure != '1')}"


def _prospect(choice: Choice) -> str:
    if choice.kind == Fold.kind:
        return "it gives up the pot" + (f", and {choice.cost} is still owed" if choice.cost else "")
    forced = f", after a forced stake of {choice.cost}" if choice.discard and choice.cost else ""
    return f"it takes the pot {percent(choice.chance)} of the time{forced}"


def reason_for_choice(played: Choice, best: Choice, costly: bool) -> str:
    """Explains the choice that was played, against the best."""
    chosen = capitalised(choice_in_words(played))
    if not costly:
        grade = "the best choice" if played is best else "about as good as any"
        return f"{chosen} was {grade}: {_prospect(played)}."
    better = (
        f"{capitalised(choice_in_words(best))} was better, by {_about(best.value - played.value)}"
    )
    if played.kind == best.kind and best.kind in WAGERS:
        better_sum = "more" if best.cost > played.cost else "less"
        return f"{better}: {_prospect(best)}, so it pays to put in {better_sum}."
    return f"{better}: {_prospect(best)}. {chosen}{_prospect(played).removeprefix('it')}."


def reason_for_a_hint(weighed: list[Choice], cards: Sequence[str]) -> str:
    """Explains the first of these choices, for a player who holds these cards."""
    first, *others = weighed
    hint = f"Try {choice_in_words(first)}{_aim(first, cards)}: {_prospect(first)}"
    other = next((one for one in others if one.kind != first.kind), None)
    if other is None:
        return f"{hint}."
    if first.value - other.value < _TOO_LITTLE_TO_TELL:
        return f"{hint}, though {choice_in_words(other)} is about as good."
    gain = _about(first.value - other.value)
    return f"{hint}, and is {gain} better than {choice_in_words(other)}."


def _aim(choice: Choice, cards: Sequence[str]) -> str:
    suits = [card[1] for card in cards if card not in choice.discard]
    if choice.discard and suits[1:] and len(set(suits)) in (1, len(suits)):
        return f", to draw to a {'fluxus' if len(set(suits)) == 1 else 'primero'}"
    return ", as a bluff" if choice.kind in WAGERS and choice.chance < _A_BLUFFS_CHANCE else ""
