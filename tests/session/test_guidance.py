"""What a scorekeeper is offered: advice, completions and buttons."""

import pytest

from primero._club.session import (
    Session,
    advice,
    advice_in_taps,
    any_line,
    between_hands,
    buttons_for,
    completions_for,
    short_forms_explained,
    table_lines,
)
from primero._store.memory import MemoryStore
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


def sketch(button):
    """Gives a button's label, line and questions, with a star if it is the main one."""
    asks = "".join(
        f" [{ask.before}{ask.kind}: {ask.title}{ask.after}{' or none' * ask.optional}]"
        for ask in button.asks
    )
    return f"{button.label}{'*' * button.main} = {button.line}{asks}"


WHO_WON = " [choice: Who takes the pot? collects]"
HOW_MUCH, CARDS = "[amount: how much?]", "[cards: which cards?]"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            "",
            [
                "Changes 1 card* = Anna passes 1",
                "Changes 2 cards = Anna passes 2",
                f"Bids… = Anna bids {HOW_MUCH} [on claim: on what?]",
                "Folds = Anna folds",
            ],
        ),
        (
            "b 5 n 40",
            [
                "Changes 1 card = Bruno passes 1",
                "Changes 2 cards = Bruno passes 2",
                "Stakes 5* = Bruno stakes",
                "Folds = Bruno folds",
            ],
        ),
        (
            "b 5 n 40 / p / p",
            ["Is forced to stake 5* = Carla is forced to stake", "Anna proves = Anna proves"],
        ),
        (
            "b 5 n 40 / p / p / s",
            [
                *(f"{name} wins* = {name} collects" for name in ("Anna", "Bruno", "Carla")),
                f"Enter cards shown… = Anna shows {CARDS}",
                "Anna proves* = Anna proves",
                f"Carla bids… = Carla bids {HOW_MUCH}",
            ],
        ),
        (
            "b 5 n 40 / s / f / sh QcAs7h4d",
            [
                "Anna takes the pot* = w",
                f"Someone else took it… = {WHO_WON}",
                f"Enter cards shown… = Bruno shows {CARDS}",
            ],
        ),
        ("f / f", ["Carla takes the pot* = w"]),
        (ANNA_WINS_5, ["Next hand* = next"]),
        (
            f"{ROUNDS} / b 2",
            [
                "Calls 2* = Bruno calls",
                "Raises… = Bruno raises [amount: by how much?]",
                "Folds = Bruno folds",
            ],
        ),
        (
            ROUNDS,
            [
                "Checks* = Anna checks",
                f"Bets… = Anna bets {HOW_MUCH}",
                "Changes cards… = Anna exchanges [choice: How many cards does Anna change?]",
                "Knocks = Anna knocks",
                "Folds = Anna folds",
                f"Showdown… = {WHO_WON}",
            ],
        ),
    ],
)
def test_the_buttons_are_the_moves_on_offer(lines, expected):
    assert list(map(sketch, buttons_for(table_after(lines))[0])) == expected


@pytest.mark.parametrize(
    ("lines", "line"),
    [
        ("b 5 n 40 / s / s", None),
        ("b 5 n 40 / s / s / sh 2c", "Bruno shows"),
        ("f / f", None),
        ("p", None),
    ],
)
def test_the_next_cards_are_asked_for_at_once_only_after_someone_has_shown(lines, line):
    at_once = buttons_for(table_after(lines))[1]
    assert (at_once and sketch(at_once)) == (line and f"Enter cards shown… = {line} {CARDS}")


def test_a_bid_offers_only_amounts_within_the_limit_and_claims_that_beat_the_last():
    (bid,) = [
        one
        for one in buttons_for(table_after("Rules: limit=4 / b 2 p 60 / s"))[0]
        if one.line == "Bruno bids"
    ]
    amount, claim = bid.asks
    assert (amount.choices, amount.all_in, claim.needs_points) == ((1, 2, 3, 4), False, True)
    assert claim.types == {
        "primero": (61, 81),
        "maximus": (20, 76),
        "fluxus": (20, 70),
        "chorus": (20, 84),
    }


@pytest.mark.parametrize(
    "expected",
    [
        "passes so many = passes [choice: how many? or none]",
        "passes these cards = passes [discards cards: discards? or none] [draws cards: draws? or none]",
        f"bids = bids {HOW_MUCH} [claim: what? or none]",
        "stakes = stakes [amount: how much? or none]",
        f"shows cards = shows {CARDS}",
        "shows a hand = shows [claim: what?]",
        "proves a hand = proves [claim: what? or none]",
        "has = has [claim: what?]",
        "folds = folds",
        f"pays = pays [choice: whom?] {HOW_MUCH}",
        "Redeal = redeal",
        "Note… = Note: [text: in what words?]",
        f"Pot… = Pot: {HOW_MUCH}",
        "Next hand = next",
        "A player joins… = join [text: Who joins?] [after choice: after whom? or none]",
        "A player leaves… = leave [choice: who?]",
        "A player buys in… =  [choice: who?] [buys in amount: how much?]",
        "Count a purse… =  [choice: who?] [counts amount: how much?]",
    ],
)
def test_any_other_line_has_a_button_that_asks_for_its_parts(expected):
    state = table_after().state
    assert expected in map(sketch, [*any_line(state), *table_lines(state), *between_hands(state)])


@pytest.mark.parametrize(
    ("label", "choices"),
    [
        ("pays", ("Anna", "Bruno", "Carla", "the table")),
        ("passes so many", (1, 2, 3, 4)),
        ("buys in", (10, 20, 25, 30, 40, 50, 100, 200)),
        ("A player leaves…", ("Anna", "Bruno", "Carla")),
    ],
)
def test_a_question_offers_its_usual_answers(label, choices):
    state = table_after().state
    (button,) = [one for one in any_line(state) + between_hands(state) if one.label == label]
    assert button.asks[0].choices == choices


def test_the_picker_has_the_ranks_of_the_pack():
    at_once = buttons_for(table_after("Rules: pack=28 / b 5 n 40 / s / s / sh 2c"))[1]
    assert at_once.asks[0].ranks == "A234567"
