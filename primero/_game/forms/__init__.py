"""The forms of play. A new one is a subclass of Play, named here and in the `play` rule."""

from primero._game.forms.rounds import Rounds
from primero._game.forms.suzuki import Suzuki
from primero._game.state import Play

FORMS: dict[str, type[Play]] = {"suzuki": Suzuki, "rounds": Rounds}
