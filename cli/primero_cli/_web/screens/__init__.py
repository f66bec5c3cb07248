"""What a browser is shown, and what its taps do. Nothing here knows of HTTP or of a database."""

from primero_cli._web.screens.advice import each_without_commands, without_commands
from primero_cli._web.screens.corrections import Correction, compared, correct, lines_view
from primero_cli._web.screens.hands import (
    Watched,
    evening_around,
    evening_screen,
    hand_screen,
    watched_at,
)
from primero_cli._web.screens.table import scorer_screen, tap_answer, watcher_screen
from primero_cli._web.screens.typed_up import Purpose, add_one_by_one, read_upload
