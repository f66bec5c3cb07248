import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import primero
from primero._notation.files import read_stream
from support.effort import examples
from support.hands import FIXTURES, SAMPLE

HEAD = "Players: Alberto, Bruno\n"


def problems(text):
    with pytest.raises(primero.NotationError) as caught:
        primero.parse(text)
    return caught.value.problems


@pytest.mark.parametrize(
    ("line", "column", "says"),
    [
        ("Alberto shows Qc 8h", 18, "no '8h' in this pack"),
        ("Alberto shows Qc As 7h 4d 2c", 15, "four cards"),
        ("Alberto shows four clubs", 15, "found 'four'"),
        ("Alberto passes, discards a heart", 26, "Expected cards"),
        ("Alberto bids 2.50", 14, "smaller coin"),
        ("Alberto bids 1.000", 14, "ambiguous"),
        ("Alberto bids 0", 14, "at least 1"),
        ("Alberto stakes -5", 16, "negative"),
        ("Alberto stakes 5 hundred", 18, "found 'hundred'"),
        ("Alberto stakes 5k", 17, "found 'k'"),
        ("Alberto stakes 1000000001", 16, "at most"),
        ("Alberto stakes " + "9" * 5000, 16, "at most"),
        ("Alberto bids 5 on numerus 85", 27, "1 to 84"),
        ("Alberto bids 5 on numerus", 26, "Expected points"),
        ("Alberto bids 5 on primreo 40", 19, "Did you mean 'primero'"),
        ("Alberto psases", 9, "Did you mean 'passes'"),
        ("Alberto passes 1, discards 2d 5h", 16, "does not agree"),
        ("Alberto calls 5", 9, "play=rounds"),
        ("Alberto pays Carla 5", 14, "seated"),
        ("Albreto passes", 1, "Did you mean 'Alberto'"),
        ("Delaer: Bruno", 1, "Did you mean 'Dealer:'"),
        ("Dealer: Carla", 9, "not seated"),
        ("Date: 03/04/2026", 7, "which is the month"),
        ("Date: 2026-02-30", 7, "no such date"),
        ("Rules: ties=split, antee=1", 20, "Did you mean 'ante'"),
        ("Rules: ties=youngest", 8, "eldest, split, carry"),
        ("Players: A, B, C, D, E, F, G, H, I", 10, "two to eight"),
        ("Players: Anna, ANNA", 16, "twice"),
        ("Players: A, " + "n" * 101, 13, "100 characters"),
        ("Note: " + "n" * 10_000, 1, "10,000 characters"),
    ],
)
def test_an_error_gives_its_place_and_cause(line, column, says):
    (problem,) = problems(HEAD + line)
    assert (problem.line, problem.column) == (2, column)
    assert says in problem.message
    assert len(str(problem)) < 600


def test_a_verb_of_the_first_form_is_refused_in_rounds():
    (problem,) = problems(HEAD + "Rules: cardano\nAlberto passes")
    assert "Write 'checks'" in problem.message
    assert "'folds' or 'exchanges'" in problem.message


def test_another_currency_is_not_taken_for_the_hands_own():
    assert (
        "counted in scudi" in problems(HEAD + "Currency: scudi\nAlberto stakes 5 soldi")[0].message
    )


@pytest.mark.parametrize(
    ("lines", "column", "says"),
    [
        ("Alberto bids 5 pounds\nBruno stakes 5 pence", 16, "in pounds and in pence"),
        ("Alberto bids £1\nBruno stakes 50 pence", 17, "in £ and in pence"),
        ("Alberto bids 50 cents\nBruno stakes $1", 14, "in cents and in $"),
        ("Alberto bids 5 scudi\nPot: 5 soldi", 8, "in scudi and in soldi"),
        ("Note: one line\nAlberto stakes 5 scudi, bids 2 soldi", 32, "in scudi and in soldi"),
        ("Currency: pence\nAlberto bids £1", 14, "counted in pence, not in £"),
    ],
)
def test_a_hand_counted_in_two_coins_is_refused(lines, column, says):
    (problem,) = problems(HEAD + lines)
    assert (problem.line, problem.column) == (3, column)
    assert says in problem.message


def test_one_coin_may_have_several_names_and_each_hand_its_own():
    first = "Alberto bids 1 scudo\nBruno stakes $2, bids 3 scudi\nAlberto stakes 4 coins\n"
    hands = primero.parse(HEAD + first + HEAD + "Alberto bids 5 pence\nBruno stakes 6 pennies")
    assert [step.amount for hand in hands for step in hand.steps] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    "line", ["Alberto passes 1", "Rules ante=1", "Date 2026-01-05", "Delaer: Bruno"]
)
def test_an_action_or_a_header_is_never_taken_for_a_title(line):
    assert [problem.line for problem in problems(f"{line}\n{HEAD}")] == [1]


def test_all_errors_are_reported_up_to_a_hundred():
    assert [p.line for p in problems(HEAD + "x\nBruno folds\ny\nHand: 2\nz")] == [2, 4, 6]
    assert len(problems(HEAD + "nonsense\n" * 500)) == 100


def test_the_limit_on_steps():
    assert len(primero.parse(HEAD + "Bruno passes\n" * 2000)[0].steps) == 2000
    assert [problem.line for problem in problems(HEAD + "Bruno passes\n" * 2001)] == [2002]


class EndlessLine:
    given = 0

    def read1(self, size):
        self.given += size
        return b"a" * size


def test_an_endless_line_is_not_read_to_its_end():
    source = EndlessLine()
    with pytest.raises(primero.NotationError, match=r"x:1:1: .*longer than the limit"):
        list(read_stream(source, "x", print, None))
    assert source.given < 200_000


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"%PDF-1.7\n" + bytes(range(256)), "a PDF"),
        (b"\x89PNG\r\n\x1a\n", "a PNG picture"),
        (bytes(range(256)) * 9, "binary data"),
        (b"", "no hands"),
        (SAMPLE.encode("utf-16")[:-1], "damaged text"),
    ],
)
def test_what_is_not_hands_is_refused_briefly(cli, data, says):
    ran = cli("audit", "-", stdin=data, status=2)
    assert says in ran.err
    assert len(ran.err) < 200


def read_or_refuse(data):
    try:
        hands = list(read_stream(io.BytesIO(data), "fuzz", lambda _: None, None))
    except primero.NotationError as error:
        assert all(problem.line >= 1 and problem.column >= 1 for problem in error.problems)
        return
    assert primero.parse(primero.write(hands)) == hands
    assert all(primero.audit(one).verdict for one in hands)


@given(st.binary(max_size=300))
def test_any_bytes_give_hands_or_a_located_error(data):
    read_or_refuse(data)
    read_or_refuse(HEAD.encode() + data)


TEXTS = [SAMPLE, (FIXTURES / "cases/rounds.primero").read_text(encoding="utf-8")[:700]]
SCRAPS = st.sampled_from(
    [*" ,.:;#?\n\r0159-&↵ıİſK²٣\x1c\ufeff", " and ", "Tags: ", "X-A: ", "Game: "]
)


@settings(max_examples=examples(1000))
@given(
    st.sampled_from(TEXTS),
    st.lists(
        st.tuples(st.integers(0, 1300), st.integers(0, 3), SCRAPS | st.text(max_size=2)), max_size=3
    ),
)
def test_a_damaged_file_gives_hands_or_a_located_error(text, edits):
    for place, cut, new in edits:
        text = text[:place] + new + text[place + cut :]
    read_or_refuse(text.encode())
