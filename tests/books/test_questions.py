"""What an evening's hands leave in question, what they say was paid, and how that is reported."""

import pytest
from msgspec.structs import astuple, replace

import primero
from primero._books.ledger import Ledger
from primero._books.payments import Payment, payments_in
from primero._books.purses import left_after_void
from primero._books.results import Question, how_it_was_played
from primero._books.tally import each_once, reckon, reckonings
from support.clubs import (
    BUY_INS,
    EVENING,
    LOST_STAKE,
    MEG_WINS_5,
    OBJECTED,
    ONE,
    TOM_OWES_10,
    TWO,
    counts,
    hands,
)
from support.ledgers import day, words

NO_WINNER = "Meg bids 5 on numerus 40 / Tom stakes 5"
SAY_WHICH = "Say whether it was played with counters or coins."


def result(*texts, **headers):
    (only,) = reckon(hands(*texts, **headers))
    return only


def report(*texts, **headers):
    (only,) = reckonings(hands(*texts, **headers))
    return only


def results(evening):
    return {one.name: one.result for one in evening.players}


def test_an_objection_is_a_question():
    doubt = (
        f"{primero.audit(hands(OBJECTED)[0]).doubt} As it is written, Tom would owe Meg 10 scudi."
    )
    assert result(OBJECTED).questions == (
        Question(ONE, doubt, "objection", "scudi", {"Meg": 10, "Tom": -10}, "The table must rule."),
    )


def test_a_debt_that_a_gap_could_explain_is_a_question():
    (question,) = result(LOST_STAKE, players="Meg, Tom, Ann").questions
    assert replace(question, doubt=question.doubt.partition(" As it is written, ")[2]) == Question(
        ONE,
        "Meg would owe the table 5 scudi.",
        "not-firm",
        "scudi",
        {"Meg": -5, "Tom": 0, "Ann": 0},
        "Correct the record, give what each put in, or have the table confirm the debt.",
    )


def test_a_hand_with_no_known_winner_is_a_question():
    assert result(NO_WINNER).questions == (
        Question(
            ONE,
            "Its money is not known. As written, the pot has 10 scudi.",
            "unknown-money",
            "scudi",
            {"Meg": -5, "Tom": -5},
            "Say what each put in, and who won.",
        ),
    )


@pytest.mark.parametrize(
    ("hand", "tom", "kinds"),
    [(NO_WINNER, 15, []), (NO_WINNER, 14, ["unknown-money"]), (OBJECTED, 15, ["objection"])],
)
def test_counts_that_add_up_answer_only_for_unknown_money(hand, tom, kinds):
    evening = result(f"{BUY_INS} / {hand}", f"{MEG_WINS_5} / {counts(25, tom)}")
    assert [one.kind for one in evening.questions] == kinds


@pytest.mark.parametrize(
    ("counted", "doubt", "figures"),
    [
        (counts(25, 16), "The counts come to 1 scudo more than the buy-ins. By the counts: Meg +5 and Tom -4.", {"Meg": 5, "Tom": -4}),
        (counts(25, 13), "The counts come to 2 scudi less than the buy-ins. By the counts: Meg +5 and Tom -7.", {"Meg": 5, "Tom": -7}),
        ("Meg cashes out 20", "Not every purse has both a buy-in and a count. By the counts: no change.", {"Meg": 0}),
    ],
)  # fmt: skip
def test_counts_alone_that_do_not_add_up_are_a_question(counted, doubt, figures):
    assert result(f"{BUY_INS} / {counted}").questions == (
        Question(EVENING, doubt, "counts", "scudi", figures, "Correct a count or a buy-in."),
    )


@pytest.mark.parametrize(
    "lines",
    [BUY_INS, f"{BUY_INS} / {counts(25, 15)}", f"{BUY_INS} / {MEG_WINS_5} / {counts(25, 14)}"],
)
def test_other_counts_are_no_question(lines):
    assert result(lines).questions == ()


@pytest.mark.parametrize(("tom", "lines"), [(15, ["Tom Meg 5"]), (14, [])])
def test_counts_alone_are_billed_only_if_they_add_up(tom, lines):
    assert words(report(f"{BUY_INS} / {counts(25, tom)}", money="counters").to_pay) == lines


@pytest.mark.parametrize(("tom", "by_counts", "off"), [(14, True, 0), (15, False, 1)])
def test_a_report_says_whether_the_counts_decided_it(tom, by_counts, off):
    evening = report(f"{BUY_INS} / {MEG_WINS_5} / {counts(26, tom)}")
    assert (evening.by_counts, evening.counts_are_off_by) == (by_counts, off)


def test_counts_allow_for_what_is_left_on_the_table():
    lines = f"{BUY_INS} / Meg folds / The pot is carried / {counts(19, 19)}"
    assert report(lines, rules="ante=1").counts_are_off_by == 0


def test_counts_allow_for_what_lay_on_the_table_at_first():
    first = f"Carried: 4 / {BUY_INS} / Meg folds / Tom collects"
    assert report(first, f"{MEG_WINS_5} / {counts(25, 19)}").counts_are_off_by == 0


def test_an_evening_with_no_counts_is_not_off():
    assert report(MEG_WINS_5).counts_are_off_by == 0


def test_one_who_played_before_buying_in_has_no_count_to_go_by():
    assert not result(MEG_WINS_5, f"{BUY_INS} / {MEG_WINS_5} / {counts(30, 10)}").by_counts


def test_a_first_count_after_play_is_no_opening_purse():
    counted = "Meg counts 20 / Tom counts 20"
    assert not result(f"{MEG_WINS_5} / {counted}", f"{MEG_WINS_5} / {counts(27, 13)}").by_counts


@pytest.mark.parametrize(
    ("second", "said"),
    [
        (MEG_WINS_5, "Meg +10 and Tom -10"),
        ("Meg bids 5 on numerus 40 / Tom stakes 5 / Tom collects", "all level"),
    ],
)
def test_hands_that_disagree_on_the_money_are_a_question(second, said):
    evening = result(MEG_WINS_5, f"Money: counters / {second}")
    doubt = f"Some of its hands say counters, and some say coins. The results are: {said}."
    assert evening.questions == (
        Question(EVENING, doubt, "mixed-money", "scudi", results(evening), SAY_WHICH),
    )


def test_hands_that_disagree_on_the_money_bill_nobody():
    evening = report(TOM_OWES_10, f"Money: counters / {MEG_WINS_5}")
    assert (evening.money, evening.to_pay) == (None, [])


def test_a_later_hand_may_say_how_the_evening_was_played():
    assert result(MEG_WINS_5, f"Money: counters / {MEG_WINS_5}", money=None).money == "counters"


def test_purse_lines_do_not_overrule_the_hands_on_the_money():
    assert result(MEG_WINS_5, f"Money: counters / {BUY_INS}").money == "coins"


@pytest.mark.parametrize(
    ("lines", "said", "figures"),
    [
        (MEG_WINS_5, "Meg +5 and Tom -5", {"Meg": 5, "Tom": -5}),
        ("Meg folds", "none", {"Meg": 0, "Tom": 0}),
    ],
)
def test_an_evening_that_does_not_say_is_asked_with_its_results(lines, said, figures):
    doubt = f"It does not say whether it was played with counters or coins. With counters, these results are still to be paid: {said}."
    assert how_it_was_played(result(lines, money=None)) == (
        Question(EVENING, doubt, "undeclared", "scudi", figures, SAY_WHICH)
    )


@pytest.mark.parametrize(
    ("money", "to_pay", "if_counters"),
    [(None, "Tom Meg 10", "Tom Meg 5"), ("coins", "Tom Meg 10", "Tom Meg 10"), ("counters", "Tom Meg 5", "Tom Meg 5")],
)  # fmt: skip
def test_a_report_asks_for_the_debts_with_coins_and_the_results_with_counters(
    money, to_pay, if_counters
):
    evening = report(TOM_OWES_10, money=money)
    assert (evening.money, *words(evening.to_pay), *words(evening.to_pay_if_counters)) == (
        money,
        to_pay,
        if_counters,
    )


def test_a_debt_in_question_is_in_no_list_of_a_report():
    evening = report(OBJECTED)
    assert (evening.corrections, evening.firm_corrections, evening.to_pay) == ((), (), [])


def test_a_debt_in_question_is_in_no_result():
    tom = result(OBJECTED).players[1]
    assert (tom.net, tom.owed, tom.questioned, tom.result) == (5, -10, -10, 5)


def test_a_report_of_some_hands_asks_for_all_of_the_evening():
    played = hands(TOM_OWES_10, TOM_OWES_10)
    (part,) = reckonings(played[:1], Ledger(reckon(played)))
    assert (part.is_part, words(part.to_pay)) == (True, ["Tom Meg 20"])


def test_a_report_of_the_only_evening_is_whole_and_stands_alone():
    evening = report(TOM_OWES_10)
    assert (evening.is_part, evening.is_netted, evening.others_open) == (False, False, False)


def test_a_report_has_its_questions_and_its_players_doubles():
    twice = "Tom settles 4 with Meg / Tom settles 4 with Meg"
    assert [one.kind for one in report(f"{OBJECTED} / {twice}").questions] == [
        "objection",
        "paid-twice",
    ]


@pytest.mark.parametrize(
    ("lines", "winners"),
    [
        (MEG_WINS_5, (["Meg"], 5)),
        ("Meg folds", ([], 0)),
        (BUY_INS, ([], 0)),
        (f"{BUY_INS} / {counts(19, 21)}", (["Tom"], 1)),
    ],
)
def test_an_evening_is_won_by_the_best_gain(lines, winners):
    assert result(lines).winners() == winners


# Payments among the hands


def test_a_settles_line_is_a_payment_named_by_its_place():
    lines = f"{TOM_OWES_10} / Tom pays Meg 1 / Tom settles 4 with Meg / Tom settles 2 with Meg"
    assert report(lines).paid == [
        Payment("Tom", "Meg", 4, "scudi", f"{ONE}#2", day(5)),
        Payment("Tom", "Meg", 2, "scudi", f"{ONE}#3", day(5)),
    ]


def test_a_settles_line_alone_is_no_hand():
    evening = report(TOM_OWES_10, "Tom settles 4 with Meg")
    assert (evening.hands, [one.id for one in evening.paid]) == (1, [f"{TWO}#1"])


def test_an_evening_keeps_the_pays_lines_of_every_hand():
    evening = result(f"{TOM_OWES_10} / Tom pays Meg 1", f"{TOM_OWES_10} / Tom pays Meg 2")
    assert words(evening.paid_in_hands) == ["Tom Meg 1", "Tom Meg 2"]


LATE = f"{BUY_INS} / {TOM_OWES_10} / {counts(15, 25)} / Tom pays Meg 4 / Tom pays Meg 6"


def test_with_counters_a_pays_line_after_the_count_is_money():
    paid = result(LATE, money="counters").payments
    assert [(*astuple(one)[:3], one.pays_for) for one in paid] == [
        ("Tom", "Meg", 4, EVENING),
        ("Tom", "Meg", 6, EVENING),
    ]


@pytest.mark.parametrize(
    ("texts", "money"),
    [
        ([LATE], "coins"),
        ([LATE, MEG_WINS_5], "counters"),
        ([f"{BUY_INS} / {TOM_OWES_10} / Tom pays Meg 10 / {counts(25, 15)}"], "counters"),
        ([f"{BUY_INS} / {TOM_OWES_10} / Meg counts 15 / Tom pays Meg 10"], "counters"),
        (["Tom counts 20 / Tom pays Meg 1 / Meg folds"], "counters"),
    ],
)
def test_any_other_pays_line_is_no_payment(texts, money):
    assert result(*texts, money=money).payments == ()


def test_a_pays_line_after_counts_that_decide_is_not_taken_off_them_again():
    lines = f"{BUY_INS} / {TOM_OWES_10} / {counts(14, 26)} / Tom pays Meg 10"
    assert results(result(lines, money="counters")) == {"Meg": 4, "Tom": -4}


@pytest.mark.parametrize(
    ("texts", "is_counted"),
    [
        ([f"{BUY_INS} / {MEG_WINS_5}"], False),
        ([f"{BUY_INS} / {MEG_WINS_5} / Meg counts 25"], True),
        ([f"{BUY_INS} / {MEG_WINS_5} / Meg counts 25", MEG_WINS_5], False),
        ([f"{BUY_INS} / Meg counts 20"], False),
    ],
)
def test_an_evening_is_counted_once_a_purse_is_after_its_last_hand(texts, is_counted):
    assert result(*texts).is_counted is is_counted


@pytest.mark.parametrize(
    ("second", "count", "warning"),
    [
        (MEG_WINS_5, 1, f"'{ONE}' was given twice, and is counted once."),
        (TOM_OWES_10, 2, f"two different hands have the id '{ONE}', and both are counted."),
    ],
)
def test_a_hand_that_is_given_twice_counts_once(second, count, warning):
    warnings = []
    kept = list(each_once(hands(MEG_WINS_5) + hands(second), warnings.append))
    assert (len(kept), warnings) == (count, [warning])


def test_the_hands_after_a_repeated_one_still_count():
    given = hands(MEG_WINS_5) + hands(MEG_WINS_5, TOM_OWES_10)
    assert [one.id for one in each_once(given, [].append)] == [ONE, TWO]


def test_a_buy_in_after_play_gives_no_gain_even_if_the_purse_is_counted():
    counted = f"{BUY_INS} / Meg counts 26 / Tom counts 14"
    assert not result(MEG_WINS_5, counted, f"{MEG_WINS_5} / {counts(31, 9)}").by_counts


def test_a_pays_line_after_a_count_before_the_play_is_no_payment():
    lines = f"{BUY_INS} / Tom counts 20 / Tom pays Meg 1"
    assert result(lines, money="counters").payments == ()


def test_a_pays_line_that_more_play_follows_is_no_payment():
    lines = f"{BUY_INS} / Meg bids 5 on numerus 40 / Tom counts 20 / Tom pays Meg 1 / Tom stakes 5"
    assert result(lines, money="counters").payments == ()


@pytest.mark.parametrize("beside", [TOM_OWES_10, BUY_INS])
def test_a_void_keeps_the_payment_beside_it_under_its_id(beside):
    (record,) = hands(f"{beside} / Tom settles 4 with Meg")
    assert [one.id for one in payments_in(left_after_void(record))] == [f"{ONE}#1"]
