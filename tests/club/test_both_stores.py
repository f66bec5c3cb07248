"""Random requests give the same books in memory and on DuckDB."""

from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

import primero
from primero._books.filters import Filter
from primero._club import Pay
from primero._club.club import Club
from primero._club.corrections import AddNote, Amend, Rename, Void
from primero._club.edits import read_edit
from primero._club.importing import Import
from primero._club.merging import MergeChoices
from primero._club.other_logs import OtherLog
from primero._club.paying import PayAll, Settle
from primero._reports.text import json_text
from primero._store.duck.log import scratch_log
from primero._store.memory import MemoryStore
from support.effort import examples

PLAYERS = ("Anna", "Bruno", "Carla")
HANDS = (
    "Anna bids 5 on numerus 40 / Bruno stakes 5 / Carla folds / Anna collects",
    "Anna bids 5 on numerus 40 / Bruno stakes 3 / Carla folds / Anna collects",
    "Anna bids 5 on numerus 40 / Bruno stakes 5 / Carla shows 2c 3c Jd Js / Anna collects 15",
    "Anna passes / Bruno passes",
    "Anna buys in 20 / Bruno buys in 20 / Carla buys in 20 / Anna folds / Bruno folds",
    "Anna cashes out 31 / Bruno cashes out 9 / Carla cashes out 20",
)
names, places = st.sampled_from([*PLAYERS, "Benno"]), st.integers(0, 5)
headers = st.tuples(
    st.sampled_from(["G", "H"]),
    st.sampled_from(["2026-01-05", "2026-01-12"]),
    st.integers(1, 3),
    st.sampled_from(["coins", "counters"]),
)
edits = st.sampled_from(
    ["2 Bruno stakes 4", "Date: 2026-01-12", "Hand: 4", "totals 5 5 0 won by Anna"]
)
imports = st.tuples(st.just("import"), headers, st.sampled_from(HANDS))
requests = st.one_of(
    imports,
    st.tuples(st.just("merge"), headers, st.sampled_from(HANDS)),
    st.tuples(st.just("amend"), places, edits),
    st.tuples(st.sampled_from(["void", "settle", "note", "pay all"]), places),
    st.tuples(st.sampled_from(["pay", "rename"]), names, names),
)


def hands_of(header, lines):
    head = "Game: {} / Date: {} / Hand: {} / Money: {}".format(*header)
    return primero.parse(f"{head} / Players: {', '.join(PLAYERS)} / {lines}".replace(" / ", "\n"))


def request_for(club, kind, *given):
    if kind == "import":
        return Import([hands_of(*given)], "amend")
    if kind == "merge":
        theirs = Club(MemoryStore())
        theirs.do(Import([hands_of(*given)]))
        return Import([OtherLog("theirs", theirs.store.runs())], choices=MergeChoices("theirs"))
    if kind in ("pay", "rename"):
        return Pay(*given, 2) if kind == "pay" else Rename(*given)
    streams = list(club.find()) or [club.one("last")]
    stream = streams[given[0] % len(streams)]
    if kind == "amend":
        return Amend(stream, [read_edit(given[1])])
    return {
        "void": Void(stream),
        "settle": Settle([stream.key]),
        "note": AddNote(stream.hand.id, "late"),
        "pay all": PayAll(Filter(), "coins"),
    }[kind]


def refusal(club, step, number):
    marks = (f"{number:04x}{count:04x}" for count in range(100))  # The same in both stores.
    try:
        with patch("primero._club.paying.new_mark", marks.__next__):
            club.do(request_for(club, *step))
    except primero.PrimeroError as error:
        return str(error)
    return None


def books(club):
    chosen = (Filter(), Filter(game="g"), Filter(player="carla"), Filter(verdict="disputed"))
    figures = [
        (club.season(one).league(), club.season(one).to_pay(), club.summaries(one))
        for one in chosen
    ]
    return json_text([figures, primero.write(club.for_a_file(()))])


@settings(max_examples=examples(12))
@given(st.lists(imports, min_size=2, max_size=3), st.lists(requests, min_size=3, max_size=8))
def test_random_requests_give_the_same_books_on_both_stores(first, later):
    with scratch_log() as log:
        memory, file = Club(MemoryStore()), Club(log)
        for number, step in enumerate([*first, *later]):
            assert refusal(memory, step, number) == refusal(file, step, number)
            assert memory.ledger() == file.ledger()
        assert books(memory) == books(file)
        assert file.verify().ok
