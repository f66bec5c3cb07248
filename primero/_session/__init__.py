"""Recording at the table, for any front end: a line goes in, and values come out."""

from primero._session.answer import Answer
from primero._session.earlier_hands import HandInFull, Listing, Report, numbers_of
from primero._session.guidance import advice, completions_for, short_forms_explained
from primero._session.session import Session

__all__ = [
    "Answer",
    "HandInFull",
    "Listing",
    "Report",
    "Session",
    "advice",
    "completions_for",
    "numbers_of",
    "short_forms_explained",
]
