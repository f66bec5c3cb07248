"""Has a notebook show hands and audits as the page does.

The game knows nothing of pages, so its classes are given the method from here.
"""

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
