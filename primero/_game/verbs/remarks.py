"""The remarks: Note, Pot and Ruling."""

from msgspec.structs import replace

from primero._game.engine import State, still_sharing, with_finding
from primero._game.referee import pot_mismatch
from primero._game.syntax import (
    LINE_BREAK,
    Coinage,
    Cursor,
    plain_punctuation,
    remark_text,
    require_amount,
)
from primero._game.verbs.moment import Moment
from primero._game.verbs.verb import Remark
from primero_events import Count, Note, Ruling


class NoteRemark(Remark[Note]):
    event, words = Note, "Note"

    def read(self, line: str, start: int, coinage: Coinage) -> Note:
        return Note(remark_text(line[start:]))

    def write(self, step: Note) -> str:
        return _one_line(self.words, step.text)

    def apply(self, state: State, step: Note) -> State:
        return still_sharing(state)

    def tell(self, at: Moment, step: Note) -> list[str]:
        return []


class PotRemark(Remark[Count]):
    event, words = Count, "Pot"

    def read(self, line: str, start: int, coinage: Coinage) -> Count:
        cursor = Cursor(plain_punctuation(line), start)
        amount = require_amount(cursor, coinage)
        cursor.finish()
        return Count(amount)

    def write(self, step: Count) -> str:
        return f"Pot: {step.amount}"

    def apply(self, state: State, step: Count) -> State:
        state = replace(state, counted_at=state.step)
        return with_finding(state, pot_mismatch(state, state.step, step.amount, state.pot))

    def tell(self, at: Moment, step: Count) -> list[str]:
        agrees = "which agrees with" if step.amount == at.after.pot else "against"
        return [f"The table counts {step.amount} in the pot, {agrees} the record."]


class RulingRemark(Remark[Ruling]):
    event, words = Ruling, "Ruling"

    def read(self, line: str, start: int, coinage: Coinage) -> Ruling:
        return Ruling(remark_text(line[start:]))

    def write(self, step: Ruling) -> str:
        return _one_line(self.words, step.text)

    def apply(self, state: State, step: Ruling) -> State:
        return replace(state, ruled=True, ruled_at=state.step, objection_is_open=False)

    def tell(self, at: Moment, step: Ruling) -> list[str]:
        return ["The table accepts the money as it stands, so nothing more is owed."]


def _one_line(label: str, text: str) -> str:
    return f"{label}: {text}".replace("\n", f" {LINE_BREAK} ").rstrip()
