"""What a scorekeeper is offered: advice, completions and buttons."""

import pytest

from primero._session import (
    Session,
    advice,
    advice_in_taps,
    completions_for,
    short_forms_explained,
)
from primero._streams import MemoryStore
from support.tables import ANNA_WINS_5, HEAD, feed

ROUNDS = "Rules: play=rounds"


def table_after(lines=""):
    return feed(Session(MemoryStore()), f"{HEAD} / {lines}").table


def test_completion_begins_with_the_moves_on_offer():
    words = completions_for(table_after("b 5 n 40").hand, "Bruno ")
    assert words[:6] == ["Bruno", "Anna", "Carla", "passes", "stakes", "folds"]


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("", "undo"),
        ("", "Players:"),
        ("", "Note:"),
        ("Rules: ", "cardano"),
        ("rules:", "ties=split"),
    ],
)
def test_completion_needs_no_hand(line, word):
    assert word in completions_for(None, line)


def test_the_help_gives_the_short_forms_of_the_hands_own_rules():
    assert "k checks" in short_forms_explained(table_after(ROUNDS).hand)[0]
    assert "p passes" in short_forms_explained(None)[0]


@pytest.mark.parametrize(
    ("lines", "begins", "ends"),
    [
        ("", "Carla deals. Anna", "."),
        ("b 5 n 40 / p / p / s", "Anna must prove the claim: pr.", "."),
        (
            "b 5 n 40 / p / p / s / pr / sh 2c",
            "",
            "Bruno shows next: sh CARDS, or f. Then w pays out.",
        ),
        ("f / f", "", "Now w pays out."),
        (ANNA_WINS_5, "The hand is over. Type next", "quit."),
    ],
)
def test_the_advice_says_what_comes_next(lines, begins, ends):
    said = advice(table_after(lines))
    assert (said.startswith(begins), said.endswith(ends)) == (True, True), said


@pytest.mark.parametrize(
    ("lines", "begins"),
    [("", "Carla deals. Anna"), ("p", "Bruno"), (ANNA_WINS_5, "The hand is over.")],
)
def test_the_advice_for_taps_names_the_dealer_only_at_first(lines, begins):
    assert advice_in_taps(table_after(lines)).startswith(begins)
