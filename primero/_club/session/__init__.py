"""Recording at the table, for any front end: a command goes in, and values come out."""

from primero._club.session.buttons import (
    Ask,
    Button,
    any_line,
    between_hands,
    buttons_for,
    buttons_of,
    buy_ins_for,
    rulings_for,
    side_pot_button,
    table_lines,
    totals_button,
)
from primero._club.session.commands import BuyInAll
from primero._club.session.guidance import (
    advice,
    advice_in_taps,
    completions_for,
    short_forms_explained,
)
from primero._club.session.notices import (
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
)
from primero._club.session.numbering import numbers_of
from primero._club.session.position import InHand
from primero._club.session.scoreboard import HeldTapError, SavedPlace, Scoreboard, Tap, TapNotes
from primero._club.session.session import Session
