"""What spans hands: purses, results, and who pays whom."""

from primero._books.books import (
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
from primero._books.netting import Payment, net_of, payments_by_currency
from primero._books.purses import (
    Purse,
    Purses,
    PursesInHand,
    has_purse_lines,
    only_purse_lines,
    purses_by_step,
)
from primero._books.summary import BestHand, Summary, summary_of
from primero._books.tally import (
    Played,
    Reckoning,
    Standing,
    TalliesByEvening,
    Tally,
    WronglyCarried,
    tallies,
)
