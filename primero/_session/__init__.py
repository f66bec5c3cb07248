"""Recording at the table, for any front end: a line goes in, and values come out."""

from primero._session.answer import Answer
from primero._session.buttons import any_line, between_hands, buttons_for, table_lines
from primero._session.earlier_hands import HandInFull, Listing, Report, amended_by, numbers_of
from primero._session.guidance import advice, advice_in_taps, completions_for, short_forms_explained
from primero._session.hand_over import is_paid_out
from primero._session.session import Session

__all__ = [
    "Answer",
    "HandInFull",
    "Listing",
    "Report",
    "Session",
    "advice",
    "advice_in_taps",
    "amended_by",
    "any_line",
    "between_hands",
    "buttons_for",
    "completions_for",
    "is_paid_out",
    "numbers_of",
    "short_forms_explained",
    "table_lines",
]
