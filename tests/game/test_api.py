"""What a program can build, and no file could hold, is refused by every way in."""

import pytest
from msgspec.structs import replace

import primero
from primero_events import (
    Bet,
    Bid,
    Deal,
    Fold,
    Header,
    Note,
    Pass,
    Pay,
    Prove,
    Show,
    Stake,
    Statement,
)

HEADER = Header(("Anna", "Bruno"))


@pytest.mark.parametrize(
    "step",
    [
        Bid("Anna", -5, "numerus", 40), Bid("Anna", 0, "numerus", 40), Bid("Anna", 5, "numerus", 150),
        Bid("Anna", 5, "numerus", 85), Bid("Anna", 5, "straight", 40), Bid("Anna", 5, "numerus"),
        Bid("Anna", 2.5), Bid("Anna", True), Stake("Anna", 10**30), Deal("Anna", ("1h",)), Deal("Anna", ()),
        Pass("Anna", count=41), Pass("Anna", ("Ah",), count=2), Show("Anna"), Show("Anna", cards=("2c",) * 5),
        Prove("Anna", points=40), Statement("Anna"), Note(None), Pay("Anna", "Zeno", 1), Fold("Zeno"),
        Bet("Anna", 1), "Anna passes", None,
    ],
    ids=repr,
)  # fmt: skip
def test_a_step_that_no_file_could_hold(step):
    with pytest.raises(primero.PrimeroError):
        primero.apply(primero.start(primero.Hand(HEADER)), step)
    for function in (primero.fold, primero.audit, primero.replay, primero.deduce):
        with pytest.raises(primero.PrimeroError):
            function(primero.Hand(HEADER, (step,)))


@pytest.mark.parametrize(
    "change", [{"dealer": "Zeno"}, {"players": ("A",)}, {"players": ("A", "A")}, {"rules": "wild"}]
)
def test_a_header_that_no_file_could_hold(change):
    with pytest.raises(primero.PrimeroError):
        primero.start(primero.Hand(replace(HEADER, **change)))


def test_the_largest_step_is_taken():
    state = primero.apply(primero.start(primero.Hand(HEADER)), Bid("Anna", 10**9, "chorus", 84))
    assert state.pot == 10**9


def test_equal_hands_are_not_also_unequal():
    one, other = primero.Hand(HEADER), primero.Hand(HEADER, lines=())
    assert (one == other, one != other) == (True, False)


@pytest.mark.parametrize(
    "call",
    [
        lambda: primero.rank(["Qc", "As", "7h", "4d"]),
        lambda: primero.audit("text"),
        lambda: primero.parse(b"text"),
        lambda: primero.write(primero.parse("Players: A, B")[0]),
        lambda: primero.moves(None),
        lambda: primero.simulate("3"),
        lambda: primero.open_history(3),
        lambda: primero.open_history("log.duckdb").void(1),
        lambda: primero.open_history("log.duckdb").record("Anna, Bruno").__enter__(),
    ],
)
def test_a_wrong_type_is_told_what_was_expected(call):
    with pytest.raises(primero.PrimeroError, match=r"must be of type|Expected a list"):
        call()


def test_a_notebook_shows_a_hand_and_its_audit_with_names_as_text():
    (hand,) = primero.parse("Players: <b>, B\n<b> bids 5 on numerus 40\nB stakes 4\n<b> collects")
    for shown in (hand._repr_html_(), primero.audit(hand)._repr_html_()):
        assert "B pays &lt;b&gt; 1." in shown
