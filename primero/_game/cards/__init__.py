"""The pack, and what four of its cards are worth."""

from primero._game.cards.pack import (
    ANY_CARD,
    FACES,
    HAND_SIZE,
    MASKS,
    NAMES,
    SUITS,
    UNKNOWN,
    WRITTEN,
    Pack,
    each,
    first_of,
    from_card_on,
    named,
    names,
    pack_for,
)
from primero._game.cards.ranking import (
    ANY_STRENGTH,
    HAND_TYPES,
    Ranking,
    at_least,
    below,
    highest_in,
    just,
    lowest_in,
    ranking_for,
)
from primero._game.cards.showdown import ShowdownPolicy, showdown_for
