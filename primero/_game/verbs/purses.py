"""The shared verbs on purses. They change nothing in their hand: the evening takes them up."""

from typing import TypeVar

from primero._game.engine import State, still_sharing
from primero._game.syntax import Cursor, require_amount, word
from primero._game.verbs.moment import Moment
from primero._game.verbs.verb import Context, PlayerVerb, Role, Steps, amount_text
from primero_events import BuyIn, CashOut, PurseCount

L = TypeVar("L", bound=BuyIn | PurseCount | CashOut)
_FOR = word("for|with")


class _PurseVerb(PlayerVerb[L]):
    role = Role.ASIDE

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        cursor.take(_FOR)
        return (self.event(player, require_amount(cursor, context.coinage)),)

    def write(self, step: L) -> str:
        return f"{step.player} {self.words}{amount_text(step.amount)}"

    def default_seat(self, state: State, earlier: Steps) -> int | None:
        return None

    def apply(self, state: State, step: L) -> State:
        state.setup.seats.check(step.player)
        return still_sharing(state)


class BuysIn(_PurseVerb[BuyIn]):
    event, words, spellings = BuyIn, "buys in", "(?:buys?|bought)[ -]*in|re-?buys?"
    short_forms = {"bi": words}

    def tell(self, at: Moment, step: BuyIn) -> list[str]:
        return [f"{step.amount} joins {at.name}'s purse."]


class Counts(_PurseVerb[PurseCount]):
    event, words, spellings = PurseCount, "counts", "count(?:s|ed)?"
    short_forms = {"ct": words}

    def tell(self, at: Moment, step: PurseCount) -> list[str]:
        return [f"{at.name}'s purse holds {step.amount}."]


class CashesOut(_PurseVerb[CashOut]):
    event, words, spellings = CashOut, "cashes out", "cash(?:e[sd])?[ -]*out"
    short_forms = {"co": words}

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        return (CashOut(player),) if cursor.at_end() else super().read(cursor, player, context)

    def tell(self, at: Moment, step: CashOut) -> list[str]:
        count = "" if step.amount is None else f" of {step.amount}"
        return [f"{at.name}'s purse{count} leaves the table."]
