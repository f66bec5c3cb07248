"""What spans hands: purses, results, and who pays whom."""

from primero._evening.netting import Payment, payments_by_currency
from primero._evening.purses import Purse, Purses, PursesInHand, has_purse_lines, only_purse_lines
from primero._evening.summary import BestHand, Summary, summary_of
from primero._evening.tally import (
    Reckoning,
    Standing,
    TalliesByEvening,
    Tally,
    WronglyCarried,
    tallies,
)

__all__ = [
    "BestHand",
    "Payment",
    "Purse",
    "Purses",
    "PursesInHand",
    "Reckoning",
    "Standing",
    "Summary",
    "TalliesByEvening",
    "Tally",
    "WronglyCarried",
    "has_purse_lines",
    "only_purse_lines",
    "payments_by_currency",
    "summary_of",
    "tallies",
]
