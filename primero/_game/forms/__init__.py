"""The forms of play, a folder for each."""

from primero._game.forms.registry import (
    CARD_FIELDS,
    FORMS,
    PLAYER_VERBS,
    REMARKS,
    VERBS,
    first_misfit,
    form_of,
    role_of,
)
