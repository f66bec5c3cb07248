"""What spans hands: purses, results, and who pays whom."""

from primero._evening.books import (
    Balance,
    Books,
    Dues,
    Entry,
    Paid,
    Placing,
    Share,
    UndeclaredMoneyError,
    pays_lines,
    settlements_in,
    uncovered,
)
from primero._evening.netting import Payment, net_of, payments_by_currency
from primero._evening.purses import (
    Purse,
    Purses,
    PursesInHand,
    has_purse_lines,
    only_purse_lines,
    purses_by_step,
)
from primero._evening.summary import BestHand, Summary, summary_of
from primero._evening.tally import (
    Played,
    Reckoning,
    Standing,
    TalliesByEvening,
    Tally,
    WronglyCarried,
    tallies,
)
