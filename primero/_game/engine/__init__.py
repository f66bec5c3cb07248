"""The state of a hand, and what every form of play does to its cards and coins."""

from primero._game.engine.card_flow import (
    before_the_deal,
    change_cards,
    deal_cards,
    perhaps_undealt,
    reveal,
)
from primero._game.engine.findings import (
    GROUPS,
    MISCOUNTED,
    OUT_OF_PLACE,
    PAYMENT_LEFT_OUT,
    WRONG_AMOUNT,
    Finding,
    reportable,
)
from primero._game.engine.holdings import MAX_LAYOUTS, with_holding, with_utterance
from primero._game.engine.missed_play import follow_unrefereed, miss_play, take_total
from primero._game.engine.setup import Setup, seats_after, set_up
from primero._game.engine.state import (
    ClaimToBeat,
    Collection,
    Contradiction,
    Gap,
    Miscount,
    Move,
    Play,
    Pot,
    State,
    Unrefereed,
    below_the_highest,
    in_showdown,
    paying,
    put,
    still_sharing,
    with_finding,
)
