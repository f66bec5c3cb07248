"""Judges a state: findings, winners, money and verdict."""

from primero._game.referee.audit import (
    OBJECTED,
    VERDICTS,
    Audit,
    Judgement,
    Mend,
    Slip,
    Verdict,
    has_error,
)
from primero._game.referee.explaining import hand_in_words, result, result_by_pots, settled_hand
from primero._game.referee.firmness import may_have_folded
from primero._game.referee.holding_rules import overstated
from primero._game.referee.money import Account, Transfer, debt_in_words, transfers
from primero._game.referee.offers import moves, moves_before_the_showdown
from primero._game.referee.payout import Outcome, pot_mismatch, shares
from primero._game.referee.referee import judge
from primero._game.referee.winners import outcome_of
