"""The hand, the evening and the season for a browser: as one file, or in pieces for a server."""

from primero_cli._page.evening_view import evening_view, hands_table
from primero_cli._page.export import page
from primero_cli._page.hand_data import Data, flags_data, hand_data, table_data, viewpoints
from primero_cli._page.markup import (
    ASSETS,
    Content,
    Markup,
    among,
    document,
    items,
    joined,
    panel,
    shell,
    signed,
    table,
    tag,
    with_suits,
)
from primero_cli._page.season_view import player_address, player_view, season_view
from primero_cli._page.titles import evening_title, hand_title
from primero_cli._page.verdict_view import (
    audit_view,
    hand_in_a_notebook,
    key_view,
    money_view,
    quoted,
    result_view,
)
