"""Begins an evening from the fields of a form."""

from collections.abc import Mapping

from primero._club.edits import SetHeader
from primero._club.session.commands import BuyInAll
from primero._club.session.notices import Caution
from primero._club.session.session import Session
from primero._game.syntax import UnreadableError
from primero._notation import coins_in
from primero_events import PrimeroError

_HEADERS = (
    "Game", "Date", "Table", "Players", "Dealer", "Rules", "Currency", "Money", "Venue", "Source",
)  # fmt: skip
_APART = "For a new evening, give another club, date or table."


class FieldError(PrimeroError):
    """An error in one `field` of the form that begins an evening."""

    def __init__(self, message: str, field: str) -> None:
        super().__init__(message)
        self.field = field


def begin_evening(session: Session, form: Mapping[str, str]) -> list[Caution]:
    """Gives a new session the form's headers and buy-ins, none of which `undo` takes back."""
    cautions: list[Caution] = []
    field = ""
    try:
        for name in _HEADERS:
            if (value := form.get(field := name.lower(), "")) or name == "Players":
                cautions += session.do(SetHeader.named(name, value)).all_of(Caution)
        has_hands, buy_in = session.a_hand_of_the_evening(), form.get(field := "buy_in")
        if has_hands and buy_in:
            raise UnreadableError(
                f"This evening has hands already. To go on with it, leave out the buy-in. {_APART}"
            )
        if has_hands:
            cautions.append(
                Caution(f"This goes on with an evening that has hands already. {_APART}")
            )
        if buy_in:
            session.do(BuyInAll(coins_in(buy_in, currency=form.get("currency") or None)))
    except UnreadableError as error:
        raise FieldError(error.message, field) from None
    session.forget_undo()
    return cautions
