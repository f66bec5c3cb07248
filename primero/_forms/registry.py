"""The forms of play. A new one is a subclass of Play, named here and in the `play` rule."""

from primero._engine import Play
from primero._forms.rounds.play import Rounds
from primero._forms.suzuki.play import Suzuki

FORMS: dict[str, type[Play]] = {"suzuki": Suzuki, "rounds": Rounds}
