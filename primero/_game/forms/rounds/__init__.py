"""The form of play that bets in rounds: check, bet, call and raise, in any order."""

from primero._game.forms.rounds.play import Rounds
from primero._game.forms.rounds.verbs import (
    AllRefuseLine,
    Bets,
    Calls,
    Checks,
    Declares,
    Exchanges,
    IsForcedToCall,
    Knocks,
    Raises,
    Refuses,
    Withdraws,
)
from primero._game.verbs import Form
from primero_events import Bet, Check, Exchange

ROUNDS = Form(
    Rounds,
    verbs=(
        Checks(),
        Bets(),
        Calls(),
        Raises(),
        Exchanges(),
        Declares(),
        IsForcedToCall(),
        Refuses(),
        AllRefuseLine(),
        Withdraws(),
        Knocks(),
    ),
    dealer_follows=(Check, Bet, Exchange),
    summary=lambda rules: (
        "Each player gets two cards and then two more, with a round of betting after each deal.",
        "Players then exchange up to four cards, and may bet once more.",
        "A player who is behind must call, raise or fold.",
        "A player who is all in wins from each other player no more than that stake.",
        "The best hand among those who paid for a pot takes it.",
    ),
    examples=("k", "b 5", "c", "r 3", "rt 10 all", "x 2", "x Ah / 4d", "sh Qc As 7h 4d", "w"),
    idle_rules=lambda rules: (
        "forced-draw",
        "overstating",
        "folding",
        "short",
        "showdown",
        "first-draw",
    ),
)
