"""The forms of play, a folder for each."""

from primero._forms.registry import (
    FORMS,
    PLAYER_VERBS,
    REMARKS,
    VERBS,
    form_of,
    has_verbs_for,
    role_of,
)
