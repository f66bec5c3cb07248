"""The verbs for the table's word and the club's books: objections, awards and settlements."""

from typing import Any

from msgspec.structs import replace

from primero._game.engine import State, still_sharing, with_finding
from primero._game.syntax import LINE_BREAK, Cursor, remark_text, token
from primero._game.verbs.moment import Moment
from primero._game.verbs.money import BetweenVerb
from primero._game.verbs.verb import Context, PlayerVerb, Role, Steps, TableLine
from primero_events import Award, DeadHand, DebtStands, Objection, Ruling, Settlement

RULINGS = (Ruling, Award, DeadHand, DebtStands)
_BEFORE_THE_WORDS = token("[:,]")


class Objects(PlayerVerb[Objection]):
    event, words = Objection, "objects"
    spellings, role = r"object(?:s|ed)(?= *(?:[:,]|\.?$))", Role.ASIDE

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        text = cursor.text[cursor.at :] if cursor.take(_BEFORE_THE_WORDS) else ""
        cursor.at = len(cursor.text)
        return (Objection(player, remark_text(text)),)

    def write(self, step: Objection) -> str:
        return f"{step.player} objects: {step.text}".replace("\n", f" {LINE_BREAK} ").rstrip()

    def expand_details(self, details: str) -> str:
        return details

    def default_seat(self, state: State, earlier: Steps) -> None:
        return None

    def apply(self, state: State, step: Objection) -> State:
        state.setup.seats.check(step.player)
        message = f"{step.player} objects{': ' + step.text if step.text else '.'}"
        state = with_finding(state, state.finding("objection", None, " ".join(message.split())))
        return still_sharing(replace(state, objection_is_open=True))

    def tell(self, at: Moment, step: Objection) -> list[str]:
        return ["The hand is disputed until the table rules. No money moves."]


class _Binding(BetweenVerb[Any]):
    """A debt or a payment that is never of nothing, and never to oneself."""

    def read(self, cursor: Cursor, player: str | None, context: Context) -> Steps:
        start = Cursor(cursor.text, cursor.at)
        steps = super().read(cursor, player, context)
        if flaw := self.flaw(steps[0]):
            raise start.error(f"In this line {flaw}.")
        return steps

    def flaw(self, step: Any) -> str | None:
        if step.player == step.payee:
            return "the payer and the payee must differ"
        return None if step.amount else "the amount must be at least 1"

    def default_seat(self, state: State, earlier: Steps) -> None:
        return None


class Owes(_Binding):
    event, words, spellings = Award, "owes", "owes"

    def apply(self, state: State, step: Award) -> State:
        awards = (*state.awards, self.in_seats(state, step))
        return still_sharing(replace(state, awards=awards, objection_is_open=False))

    def tell(self, at: Moment, step: Award) -> list[str]:
        return [
            f"The table awards this, in the place of {step.player or 'the table'}'s other debts."
        ]


class Settles(_Binding):
    event, words, spellings, role = Settlement, "settles", "settle[sd]", Role.ASIDE

    def write(self, step: Settlement) -> str:
        return (
            f"{step.player or 'The table'} settles {step.amount} with {step.payee or 'the table'}"
        )

    def apply(self, state: State, step: Settlement) -> State:
        self.in_seats(state, step)  # It refuses a name that is not seated.
        return still_sharing(state)

    def tell(self, at: Moment, step: Settlement) -> list[str]:
        return ["Real money changes hands. That is for the club's accounts, and no hand's."]


class HandIsDead(TableLine[DeadHand]):
    event, words = DeadHand, "The hand is dead"
    spellings = "(?:the_|this_)?hand_(?:is|was)_dead|dead(?:_hand)?"

    def apply(self, state: State, step: DeadHand) -> State:
        if not state.showdown:
            state = replace(state.play.thrown_in(state), showdown=True)
        return replace(state, dead_at=state.step, objection_is_open=False)

    def tell(self, at: Moment, step: DeadHand) -> list[str]:
        return ["Nobody wins, and each player is entitled to what that player paid."]


class TheDebtStands(TableLine[DebtStands]):
    event, words, role = DebtStands, "The debt stands", Role.ASIDE
    spellings = "(?:the_)?(?:debt_stands|debts_stand)"

    def apply(self, state: State, step: DebtStands) -> State:
        return still_sharing(replace(state, upheld=True, objection_is_open=False))

    def tell(self, at: Moment, step: DebtStands) -> list[str]:
        return ["The table confirms the record, so its debts are owed."]
