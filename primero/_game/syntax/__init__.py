"""The words that lines are made of: names, cards, amounts and dates."""

from primero._game.syntax.amounts import read_amount, read_number, require_amount
from primero._game.syntax.cards import (
    read_cards,
    read_four_cards,
    read_points,
    read_type,
    require_cards,
    require_points,
    require_type,
)
from primero._game.syntax.coins import Coinage
from primero._game.syntax.cursor import Cursor, token, word
from primero._game.syntax.dates import doubt_about_the_year, read_date
from primero._game.syntax.problems import (
    MAX_LINE,
    MAX_NAME,
    MAX_PROBLEMS,
    MAX_STEPS,
    Located,
    NotationError,
    Problem,
    ProblemReporter,
    UnreadableError,
)
from primero._game.syntax.seating import PartsOfNames, Seating, ShortNames
from primero._game.syntax.text import (
    LINE_BREAK,
    lazy,
    name_key,
    normalised,
    plain_punctuation,
    remark_text,
    short_text,
    squeezed,
    title,
    unaccented,
    without_emphasis,
)
