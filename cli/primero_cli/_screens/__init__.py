"""What a browser is shown, and what its taps do. Nothing here knows of HTTP or of a database."""

from primero_cli._screens.hands import (
    Watched,
    evening_around,
    evening_screen,
    hand_screen,
    watched_at,
)
from primero_cli._screens.table import scorer_screen, tap_answer, watcher_screen
