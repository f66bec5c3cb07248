"""Judges a state: findings, winners, money and verdict."""

from primero._referee.audit import VERDICTS, Audit, Judgement, Mend, Slip, Verdict, has_error
from primero._referee.explaining import hand_in_words, result, result_by_pots, settled_hand
from primero._referee.holding_rules import overstated
from primero._referee.money import Account, Transfer, transfers
from primero._referee.offers import moves
from primero._referee.payout import Outcome, pot_mismatch, shares
from primero._referee.referee import judge
from primero._referee.winners import outcome_of
