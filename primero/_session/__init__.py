"""Recording at the table, for any front end: a line goes in, and values come out."""

from primero._session.answer import Answer
from primero._session.guidance import completions_for, short_forms_explained
from primero._session.session import Session

__all__ = ["Answer", "Session", "completions_for", "short_forms_explained"]
