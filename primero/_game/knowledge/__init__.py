"""What a record lets one know of hidden cards."""

from primero._game.knowledge.census import Census, best_points, census_of
from primero._game.knowledge.layouts import (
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
from primero._game.knowledge.possible import Possible, Shape, completions, possible_hands
from primero._game.knowledge.visible import visible_cards, visible_hand, what_is_known
from primero._game.knowledge.whereabouts import (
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
