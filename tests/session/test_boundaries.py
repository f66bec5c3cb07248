"""Where a hand ends: the same at the table as in a file."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import primero
from primero._club.session import Session
from primero._game.syntax import UnreadableError
from primero._notation import read_string
from primero._store.memory import MemoryStore
from support.effort import examples
from support.tables import ANNA_WINS_5, HEAD, feed, hands_in, lines_of


def recorded(lines):
    store = MemoryStore()
    feed(Session(store), lines)
    return hands_in(store)


def read(lines, warn=lambda _: None):
    return list(read_string(lines.replace(" / ", "\n"), "file", warn))


@pytest.mark.parametrize("route", [recorded, read])
@pytest.mark.parametrize(
    ("lines", "later_hands"),
    [
        ("f / b 3 n 40", [("Anna", "Bruno folds / Carla bids 3 on numerus 40")]),
        ("next / next / p", [("Anna", "Bruno passes")]),
        ("n / note a / next / p", [("Anna", "Note: a / Bruno passes")]),
        ("redeal / p", [("Anna", "Redeal"), ("Bruno", "Carla passes")]),
        ("redeal / Anna passes", [("Anna", "Redeal"), ("Carla", "Anna passes")]),
        ("Bruno b 3 n 40", [("Anna", "Bruno bids 3 on numerus 40")]),
        ("Anna f", [("Anna", "Anna folds")]),
        ("d QcAs", [("Anna", "Bruno is dealt Qc As")]),
        ("next / Anna bi 5 / Dealer: Bruno / p", [("Bruno", "Anna buys in 5 / Carla passes")]),
        ("next / Players: Anna, Bruno, Carla / p", [("Carla", "Anna passes")]),
        ("next / Venue: Inn / Anna counts 5", [("Anna", "Anna counts 5")]),
        ("Bruno f", []),
        ("sh 2c3c", []),
        ("Bruno passes", []),
        ("Redeal", []),
        ("next / Anna counts 5 / Bruno co", []),
    ],
)
def test_which_lines_after_a_payout_begin_another_hand(route, lines, later_hands):
    hands = route(f"{HEAD} / {ANNA_WINS_5} / {lines}")
    assert [(hand.dealer, lines_of(hand)) for hand in hands[1:]] == later_hands


@pytest.mark.parametrize("route", [recorded, read])
def test_a_fold_between_two_shares_of_a_pot_stays(route):
    assert len(route(f"{HEAD} / b 5 n 40 / s / p / Anna w 5 / Carla f / Bruno w 5")) == 1


@pytest.mark.parametrize(
    ("line", "words"), [("f", "begin the line with the name"), ("Redeal", "put `next` before it")]
)
def test_a_file_warns_of_a_line_that_could_be_either_hands(line, words):
    warnings = []
    read(f"{HEAD} / {ANNA_WINS_5} / {line}", warnings.append)
    assert [words in warning for warning in warnings] == [True]


LINES = [
    "p", "p 2", "s", "f", "b 3 n 40", "b 6 p 50", "k", "b 2", "c", "r 1", "x 1", "pr", "w", "w",
    "sh QcAs7h4d", "sh n 30", "d 2c3c", "next", "n", "redeal", "Redeal", "carry",
    *(f"{name} {rest}" for name in ("Anna", "Bruno", "car") for rest in ("f", "folds", "passes", "checks", "b 3 n 40", "w", "w 3", "ct 500", "antes 1")),
    "Anna pays Bruno 1", "note a", "Pot: 5", "Ruling: so", "f / f / w", ANNA_WINS_5, "next / Dealer: Bruno",
]  # fmt: skip


@settings(max_examples=examples(150))
@given(
    st.sampled_from(["default", "ante=1, ties=carry", "cardano", "isenfir"]),
    st.lists(st.sampled_from(LINES), min_size=1, max_size=16),
)
def test_any_lines_give_the_same_hands_by_both_routes(rules, lines):
    store, taken = MemoryStore(), []
    session = Session(store)
    for line in " / ".join([HEAD, f"Rules: {rules}", *lines]).split(" / "):
        if line.startswith("Dealer") and session.has("dealer"):
            continue  # At a table a header may be put right; in a file it begins another hand.
        try:
            session.feed(line)
            taken.append(line)
        except UnreadableError:
            pass
    from_file = [hand for hand in read(" / ".join(taken)) if hand.steps]
    assert hands_in(store) == from_file
    assert list(map(primero.audit, hands_in(store))) == [
        primero.audit(primero.Hand(one.header, one.steps)) for one in from_file
    ]
