"""The verbs for a record that fell behind: `Play was missed`, and a player's total."""

from collections.abc import Iterable

from primero._game.engine import State, miss_play, still_sharing, take_total
from primero._game.syntax import Cursor, UnreadableError, require_amount
from primero._game.verbs.moment import Moment
from primero._game.verbs.verb import Context, PlayerVerb, Steps, TableLine, amount_text, read_all_in
from primero_events import Carry, Collect, Missed, Step, Total


class PlayWasMissed(TableLine[Missed]):
    event, words = Missed, "Play was missed"
    spellings = r"(?:(?:some_)?play_(?:was|is)_)?missed|\.\.\.|…"

    def apply(self, state: State, step: Missed) -> State:
        return miss_play(state)

    def tell(self, at: Moment, step: Missed) -> list[str]:
        return [
            "Some turns were not written down here.",
            "Later turns are not refereed, and anyone who has not shown may have drawn or folded.",
        ]


class PutIn(PlayerVerb[Total]):
    event, words = Total, "put in"
    # Without an amount after it, `lost` is only a word in someone's mail.
    spellings = r"puts?_in|(?:lost|loses)(?=_\S*[0-9]|_\w+\W*$|_\w+,?_all\b)"
    short_forms = {"in": words}

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        return (Total(player, require_amount(cursor, context.coinage), read_all_in(cursor)),)

    def write(self, step: Total) -> str:
        return f"{step.player} put in{amount_text(step.amount, step.all_in)}"

    def default_seat(self, state: State, earlier: Steps) -> int | None:
        """Goes round the table in the order of `Players:`."""
        given = state.gap.totalled if state.gap else state.confirmed
        return next((seat for seat in range(len(state.paid)) if seat not in given), None)

    def check_place(self, step: Total, earlier: Iterable[Step]) -> None:
        steps = list(earlier)
        again = any(isinstance(one, Total) and one.player == step.player for one in steps)
        if again and any(isinstance(one, Collect | Carry) for one in steps):
            raise UnreadableError(
                f"{step.player} has a total already, and the pot is paid out. If this is another "
                "hand, put `next` before it. If the first total is wrong, correct that line."
            )

    def apply(self, state: State, step: Total) -> State:
        return still_sharing(take_total(state, step))

    def tell(self, at: Moment, step: Total) -> list[str]:
        if not at.after.gap:
            return [f"That agrees with {at.name}'s lines."]
        all_in = ", and has nothing left" if step.all_in else ""
        return [
            f"In all, {at.name} has put in {step.amount}{all_in}.",
            f"The pot is {at.after.pot}.",
        ]
