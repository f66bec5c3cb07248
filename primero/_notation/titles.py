"""Tells a title from the first line of a hand."""

from contextlib import suppress

from primero._forms import FORMS
from primero._notation.headers import (
    seating_of,
    usual_setting,
)
from primero._notation.lines import (
    misspelt_label,
    read_label,
    read_player_line,
    subject_of,
)
from primero._rules import Rules
from primero._syntax import (
    Coinage,
    UnreadableError,
)
from primero._verbs import Context

_TELLING_HEADERS = ("players", "date", "rules")  # Their values give them away, colon or not.


def is_title(line: str) -> bool:
    """Above the first header, anything that is no action and no misspelt header."""
    if read_label(line, None) or (":" in line and misspelt_label(line)):
        return False
    first, _, rest = line.strip().partition(" ")
    if rest and first.lower() in _TELLING_HEADERS and usual_setting(f"{first}: {rest}"):
        return False
    first_sentence = line.partition(". ")[0]
    line = first_sentence if subject_of(first_sentence) else line
    subject = subject_of(line)
    for play in FORMS if subject else ():
        with suppress(UnreadableError):
            read_player_line(line, Context(seating_of((subject,)), Rules(play), Coinage(None)))
            return False
    return True
