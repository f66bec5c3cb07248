"""The forms of play, a folder for each."""

from primero._forms.registry import FORMS
from primero._forms.rounds.play import Rounds
from primero._forms.suzuki.play import Suzuki

__all__ = ["FORMS", "Rounds", "Suzuki"]
