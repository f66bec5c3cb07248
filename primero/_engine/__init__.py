"""The state of a hand, and what every form of play does to its cards and coins."""

from primero._engine.card_flow import (
    before_the_deal,
    change_cards,
    deal_cards,
    perhaps_undealt,
    reveal,
)
from primero._engine.findings import GROUPS, Finding, reportable
from primero._engine.holdings import MAX_LAYOUTS, with_holding, with_utterance
from primero._engine.setup import Setup, set_up
from primero._engine.state import (
    ClaimToBeat,
    Collection,
    Move,
    Play,
    Pot,
    State,
    below_the_highest,
    in_showdown,
    paying,
    put,
    still_sharing,
    with_finding,
)
