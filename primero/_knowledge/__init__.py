"""What a record lets one know of hidden cards."""

from primero._knowledge.layouts import (
    Layout,
    PickedAndLeft,
    after_unseen_draw,
    in_all,
    in_any,
    joined,
    nothing_barred,
    unknown,
    ways_to_pick,
)
from primero._knowledge.possible import Possible, Shape, completions, possible_hands
from primero._knowledge.visible import visible_cards, visible_hand, what_is_known
from primero._knowledge.whereabouts import (
    Assertion,
    Claim,
    Holding,
    Utterance,
    Whereabouts,
    after_draw,
    during,
    in_shuffle,
    in_shuffles,
)

__all__ = [
    "Assertion",
    "Claim",
    "Holding",
    "Layout",
    "PickedAndLeft",
    "Possible",
    "Shape",
    "Utterance",
    "Whereabouts",
    "after_draw",
    "after_unseen_draw",
    "completions",
    "during",
    "in_all",
    "in_any",
    "in_shuffle",
    "in_shuffles",
    "joined",
    "nothing_barred",
    "possible_hands",
    "unknown",
    "visible_cards",
    "visible_hand",
    "ways_to_pick",
    "what_is_known",
]
