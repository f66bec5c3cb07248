"""Coins, names and directions, as a reader sees them."""

import pytest

from primero._game.english import coins
from primero._pages.titles import short_names
from primero_cli._terminal.output import rendered


@pytest.mark.parametrize(
    ("currency", "one"),
    [("scudi", "scudo"), ("Ducati", "Ducato"), ("lire", "lira"), ("pence", "penny"), ("gold crowns", "gold crown"), ("reales", "real"), ("matches", "match"), ("pieces of eight", "piece of eight"), ("glass", "glass"), ("€", "€")],
)  # fmt: skip
def test_one_coin_is_singular(currency, one):
    assert (coins(1, currency), coins(2, currency)) == (f"1 {one}", f"2 {currency}")


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Anna", "Maria Francesca Rossi", "Maria Francesca Neri"], ["Anna", "Maria F. Rossi", "Maria F. Neri"]),
        (["Lord Bartholomew of the Marches", "Lady Anne of the Marches"], ["Bartholomew", "Anne"]),
        (["x" * 20 + "a" + "x" * 20, "x" * 20 + "b" + "x" * 20], ["xxxxxxxx…xxxxx 1", "xxxxxxxx…xxxxx 2"]),
    ],
)  # fmt: skip
def test_short_names_differ(names, expected):
    assert short_names(names) == expected


def test_a_terminal_gets_right_to_left_names_isolated():
    (row,) = rendered(["אבי כהן pays דן 1 שקל."], 80)
    assert row == "\u2068אבי כהן\u2069 pays \u2068דן\u2069 1 \u2068שקל\u2069."
