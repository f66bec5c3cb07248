"""Two hands with no header between them are noticed, since as one they make the winner pay."""

import pytest

import primero
from support.hands import hand

FIRST = "Anna bids 5 on numerus 40 / Bruno stakes 5 / Carla passes 1 / Anna collects 10"
SECOND = "Bruno bids 5 on numerus 40 / Carla stakes 5 / Anna passes 1 / Carla collects 10"


def text(*parts):
    return "Players: Anna, Bruno, Carla\n" + " / ".join(parts).replace(" / ", "\n") + "\n"


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("more", "step"),
    [
        (SECOND, 5),
        (f"Bruno folds / Note: again / {SECOND}", 7),
        ("Bruno bids 5 on numerus 40 / Carla folds / Bruno collects 5", 5),
        ("Bruno passes / Carla passes / Carla shows primero", 5),
        ("Bruno passes / Carla passes / Anna passes", None),
        ("Bruno stakes 5 / Bruno bids 5 on numerus 50 / Anna collects 10", None),
        ("Bruno folds / Carla folds / Anna collects 1", None),
    ],
)
def test_where_another_hand_seems_to_begin(more, step):
    assert primero.audit(hand(f"{FIRST} / {more}"), deep=True).next_hand_at == step


def test_import_warns_and_the_audit_asks_before_anyone_pays(cli):
    assert "<stdin>:6: play goes on after" in cli("import", "-", stdin=text(FIRST, SECOND)).err
    out = cli("audit", "last", status=1).out
    assert "looks like two hands. If step 5 begins" in out
    assert "Carla pays Bruno" not in out


@pytest.mark.parametrize("between", ["next", "Hand: 2"])
def test_the_advice_works(cli, between):
    ran = cli("audit", "-", "--json", stdin=text(FIRST, between, SECOND))
    assert ([row["verdict"] for row in ran.rows], ran.err) == (["clean", "clean"], "")


def test_record_says_how_to_begin_the_next_hand(cli):
    hint = "type undo, then next"
    assert hint in cli("record", stdin=text(FIRST, "Bruno bids 5 on numerus 40")).out
    assert (
        hint not in cli("record", stdin=text("Bruno passes", "Anna passes", "Bruno stakes 4")).out
    )
