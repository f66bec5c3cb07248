"""What would explain a disputed hand: a slip of the pen, or other house rules."""

from primero._mends.edits import HANGS_ON_CARDS, miswritten_cards
from primero._mends.other_rules import coins_beyond_the_pot, with_leftovers
from primero._mends.questions import (
    MOST_DISPUTES_TO_SEARCH,
    Doubt,
    doubts_about,
    mended,
    with_mends,
)
from primero._mends.totals import Totals, with_totals
