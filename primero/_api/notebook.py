"""Has a notebook show hands, audits and figures as a page does, and pandas take their rows.

The game knows nothing of pages, so its classes are given their method from here.
"""

from msgspec import Struct

from primero._game.hands import Hand
from primero._game.referee import Audit


def _hand_as_html(hand: Hand) -> str:
    from primero._pages import hand_in_a_notebook

    return hand_in_a_notebook(hand)


def _audit_as_html(audit: Audit) -> str:
    from primero._pages import audit_view

    return audit_view(audit, None)


def show_in_notebooks() -> None:
    Hand._repr_html_ = _hand_as_html  # type: ignore[attr-defined]
    Audit._repr_html_ = _audit_as_html  # type: ignore[attr-defined]


def tables_in_a_notebook(report: Struct) -> str:
    from primero._pages import report_tables

    return report_tables(report)


def make_table_rows(*kinds: type[Struct]) -> None:
    """Declares their fields as a dataclass does, by which pandas and polars find the columns."""
    from dataclasses import dataclass

    for kind in kinds:
        dataclass(kind, init=False, repr=False, eq=False, match_args=False)
