"""What a record lets one know of hidden cards."""

from primero._knowledge.census import Census, census_of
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
