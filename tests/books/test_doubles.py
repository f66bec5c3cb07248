"""A payment is set aside only if it may repeat another, and the debt does not bear both."""

import pytest

from primero._books.results import Question
from support.ledgers import counters, evening, ledger, payment, words

TOM_LOST_10 = counters(5, Meg=10, Tom=-10)


def doubles(*records):
    return [one.hand for one in ledger(*records).questions() if one.kind == "paid-twice"]


def test_a_debt_paid_in_two_copies_asks_nothing_back():
    assert ledger(TOM_LOST_10, *[payment("Tom Meg 10", knew=0)] * 2).to_pay() == []


def test_a_double_is_a_question_with_its_figures():
    assert ledger(TOM_LOST_10, *[payment("Tom Meg 10", knew=0)] * 2).questions() == [
        Question(
            "p2",
            "This payment of 10 scudi by Tom to Meg may have been entered twice, since less than that was still owed.",
            "paid-twice",
            "scudi",
            {"Tom": 10, "Meg": -10},
            "Take it back. If it really was made as well, then log it again.",
        )
    ]


@pytest.mark.parametrize(
    ("result", "paid", "said"),
    [(-3, "Tom - 3", "by Tom to the table may"), (3, "- Tom 3", "by the table to Tom may")],
)
def test_a_double_names_the_table(result, paid, said):
    (question,) = ledger(counters(5, Tom=result), *[payment(paid, knew=0)] * 2).questions()
    assert said in question.doubt


@pytest.mark.parametrize(("player", "count"), [("Tom", 1), ("Meg", 1), ("Ann", 0)])
def test_a_double_is_put_to_its_two_sides_only(player, count):
    books = ledger(counters(5, Meg=10, Tom=-10, Ann=0), *[payment("Tom Meg 10", knew=0)] * 2)
    assert len(books.questions([player])) == count


@pytest.mark.parametrize(("lost", "found"), [(10, []), (9, ["p2"])])
@pytest.mark.parametrize("knew", [0, None])
def test_two_like_payments_both_count_if_the_debt_bears_them(lost, found, knew):
    twice = [payment("Tom Meg 5", knew=knew)] * 2
    assert doubles(counters(5, Meg=lost, Tom=-lost), *twice) == found


@pytest.mark.parametrize(("knew", "found"), [(10, []), (9, ["p2"])])
def test_a_payment_made_in_the_knowledge_of_another_is_no_double(knew, found):
    made = payment("Tom Meg 10", knew=0), payment("Tom Meg 10", knew=knew)
    assert doubles(TOM_LOST_10, *made) == found


def test_of_three_like_payments_the_first_stands():
    assert doubles(TOM_LOST_10, *[payment("Tom Meg 10", knew=0)] * 3) == ["p2", "p3"]


def test_written_lines_of_different_sums_are_no_doubles():
    made = payment("Tom Meg 10", knew=None), payment("Tom Meg 9", knew=None)
    assert doubles(TOM_LOST_10, *made) == []


@pytest.mark.parametrize(("on", "found"), [(20, []), (21, ["p2"])])
def test_only_a_debt_of_that_day_or_before_bears_a_payment(on, found):
    twice = [payment("Tom Meg 10", on=20, knew=0)] * 2
    assert doubles(TOM_LOST_10, counters(on, Meg=10, Tom=-10), *twice) == found


def test_what_the_payer_has_received_bears_his_payments():
    twice = [payment("Tom Meg 10", knew=0)] * 2
    assert doubles(TOM_LOST_10, payment("Meg Tom 10", on=6), *twice) == []


def test_a_later_overpayment_makes_no_double_of_earlier_ones():
    halves = [payment("Tom Meg 5", knew=0)] * 2
    assert doubles(TOM_LOST_10, *halves, payment("Tom Meg 3", knew=10)) == []


def test_the_double_is_the_payment_whose_payee_has_had_too_much():
    made = payment("Tom Meg 6", knew=0), payment("Tom Ann 5", knew=0)
    assert doubles(counters(5, Meg=1, Ann=5, Tom=-6), *made) == ["p1"]


def test_the_double_is_the_payment_that_leaves_no_debt_behind():
    made = payment("Tom Meg 4", knew=0), payment("Tom Meg 10", knew=0)
    assert doubles(TOM_LOST_10, *made) == ["p1"]


def test_the_double_is_a_twin_rather_than_a_payment_of_another_sum():
    made = [payment(f"Tom Meg {amount}", knew=0) for amount in (4, 4, 3)]
    assert doubles(counters(5, Meg=7, Tom=-7), *made) == ["p2"]


@pytest.mark.parametrize(("knew", "found"), [(0, ["p1"]), (3, ["p1"]), (4, [])])
def test_a_payment_may_repeat_a_pays_line_that_it_did_not_know(knew, found):
    assert doubles(evening(5, pays=["Tom Meg 4"]), payment("Tom Meg 4", knew=knew)) == found


def test_a_payment_does_not_repeat_a_pays_line_of_a_later_evening():
    assert doubles(evening(21, pays=["Tom Meg 4"]), payment("Tom Meg 4", on=20, knew=0)) == []


def test_a_payment_of_money_does_not_repeat_counters_that_were_handed_over():
    assert doubles(counters(5, pays=["Tom Meg 4"]), payment("Tom Meg 4", knew=0)) == []


@pytest.mark.parametrize(("paid", "on", "found"), [(4, 5, ["p1"]), (4, 6, []), (3, 5, [])])
def test_a_settles_line_may_repeat_a_like_pays_line_of_its_day(paid, on, found):
    written = payment(f"Tom Meg {paid}", on=on, knew=None)
    assert doubles(evening(5, pays=["Tom Meg 4"]), written) == found


@pytest.mark.parametrize(("paid", "found"), [(6, []), (7, ["p1"]), (4, ["p1"])])
def test_a_payment_unlike_the_line_is_a_double_only_beyond_all_that_was_owed(paid, found):
    owed_then_won = evening(5, "Tom Meg 6", "Meg Tom 6", pays=["Tom Meg 4"])
    assert doubles(owed_then_won, payment(f"Tom Meg {paid}", knew=0)) == found


def test_a_logged_payment_may_repeat_a_settles_line():
    made = payment("Tom Meg 10", on=5, knew=None), payment("Tom Meg 10", knew=0)
    assert doubles(TOM_LOST_10, *made) == ["p2"]


@pytest.mark.parametrize(("lost", "found"), [(10, []), (5, ["p2"])])
def test_an_evening_that_does_not_say_bears_what_counters_would(lost, found):
    unsaid = evening(5, "Tom Meg 5", money=None, Meg=lost, Tom=-lost)
    assert doubles(unsaid, *[payment("Tom Meg 5", knew=0)] * 2) == found


def test_an_overpayment_that_is_no_double_is_asked_back():
    assert words(ledger(TOM_LOST_10, payment("Tom Meg 11")).to_pay()) == ["Meg Tom 1"]


@pytest.mark.parametrize(("knew", "found"), [(4, ["p2"]), (5, [])])
def test_a_payment_must_know_of_the_line_and_of_the_payments_before_it(knew, found):
    made = payment("Tom Meg 1", on=1, knew=0), payment("Tom Meg 4", knew=knew)
    assert doubles(evening(5, pays=["Tom Meg 4"]), *made) == found
