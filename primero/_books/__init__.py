"""The books: an evening's results, the league and the ledger. All of it is pure."""

from primero._books.filters import Filter
from primero._books.groups import Balance, Entry
from primero._books.ledger import Ledger
from primero._books.netting import Debt, in_coin, net_of, pays_lines, would_owe
from primero._books.payments import Payment, payments_in
from primero._books.purses import (
    Purse,
    Purses,
    PursesInHand,
    has_purse_lines,
    left_after_void,
    outlives_a_void,
    purses_by_step,
    sure_coins,
)
from primero._books.results import EveningResult, Question, Standing, how_it_was_played
from primero._books.season import Placing, Season
from primero._books.summary import BestHand, Summary, result_of, summary_of
from primero._books.tally import (
    Reckoning,
    TalliesByEvening,
    Tally,
    WronglyCarried,
    each_once,
    reckon,
    reckonings,
)
