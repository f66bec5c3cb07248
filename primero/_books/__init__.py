"""The books: an evening's results, the league and the ledger. All of it is pure."""

from primero._books.filters import Filter
from primero._books.ledger import (
    Balance,
    Entry,
    Ledger,
    Payment,
    Placing,
    Question,
    UndeclaredMoneyError,
    payments_in,
    pays_lines,
)
from primero._books.netting import Debt, net_of, payments_by_currency
from primero._books.purses import (
    Purse,
    Purses,
    PursesInHand,
    has_purse_lines,
    only_purse_lines,
    outlives_a_void,
    purses_by_step,
)
from primero._books.results import EveningResult, Standing
from primero._books.summary import BestHand, Summary, result_of, summary_of
from primero._books.tally import (
    Played,
    Reckoning,
    TalliesByEvening,
    Tally,
    WronglyCarried,
    each_once,
    reckon,
    tallies,
)
