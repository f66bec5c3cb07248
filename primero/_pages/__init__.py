"""The hand, the evening and the season for a browser: as one file, or in pieces for a server."""

from primero._pages.evening_view import evening_view, hands_table, money_choice, payments_made_view
from primero._pages.export import Viewpoint, page
from primero._pages.hand_data import (
    Flag,
    HandData,
    flags_data,
    hand_data,
    purse_in_words,
    table_data,
    viewpoints,
)
from primero._pages.markup import (
    ASSETS,
    Content,
    Markup,
    among,
    document,
    items,
    joined,
    panel,
    signed,
    table,
    tag,
    with_suits,
)
from primero._pages.notebook import hand_in_a_notebook, report_tables
from primero._pages.season_view import player_address, player_view, questions_view, season_view
from primero._pages.titles import evening_title, hand_title, short_names, with_ids_in_words
from primero._pages.verdict_view import (
    audit_view,
    debts_view,
    guide_view,
    key_view,
    line_in_words,
    money_view,
    quoted,
    result_view,
)
