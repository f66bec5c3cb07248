"""Recording at the table, for any front end: a command goes in, and values come out."""

from primero._session.buttons import (
    Button,
    any_line,
    between_hands,
    buttons_for,
    buy_ins_for,
    rulings_for,
    table_lines,
    totals_button,
)
from primero._session.commands import BuyInAll, SetHeader, read_edit, read_totals
from primero._session.earlier_hands import numbers_of
from primero._session.edits import coins_left, edited
from primero._session.guidance import advice, advice_in_taps, completions_for, short_forms_explained
from primero._session.notices import (
    Alarm,
    Answer,
    Caution,
    DealPassed,
    HandEnded,
    HandInFull,
    LateTurn,
    Listing,
    Notice,
    PotInDoubt,
    Recorded,
    Table,
    TakenBack,
    judged,
)
from primero._session.position import InHand
from primero._session.scoreboard import SavedPlace, Scoreboard, Tap, TapNotes
from primero._session.session import Session
