"""The requests that log money as paid, take it back, or say how an evening was played."""

import datetime

import pytest
from msgspec.structs import replace

from primero._books import Debt, Filter, Payment
from primero._club import (
    NoSuchHandError,
    Pay,
    PayAll,
    PayListed,
    SetMoney,
    Settle,
    TakeBack,
    Void,
    VoidNamed,
    WhichCoinError,
)
from primero_events import ConflictError, PrimeroError
from primero_events._steps import MAX_AMOUNT
from support.clubs import (
    BUY_INS,
    EVENING,
    LOST_STAKE,
    MEG_WINS_5,
    OBJECTED,
    ONE,
    TOM_OWES_10,
    TWO,
    add,
    amend,
    asked,
    club_of,
    counts,
    last_reason,
    refusal,
    steps,
)
from support.ledgers import day, words

TEN = Debt("Tom", "Meg", 10, "scudi")
STALE = (
    "The accounts have changed since they were shown, so nothing was logged. Look at them again."
)
COUNTED = f"{BUY_INS} / {TOM_OWES_10} / {counts(15, 25)}"


@pytest.fixture
def club():
    return club_of(TOM_OWES_10)


def logged(club):
    return [(*words([one]), one.pays_for) for one in club.ledger().payments]


# One payment


def test_a_payment_is_logged_with_all_that_was_said_of_it(club, monkeypatch):
    monkeypatch.setattr("primero._club.paying.new_mark", lambda: "0a0b0c0d")
    made = club.do(Pay("tom", "MEG", 4, date=day(9), note="in cash", pays_for=ONE)).payment
    expected = Payment(
        "Tom", "Meg", 4, "scudi", "2026-01-09/payment 0a0b0c0d", day(9), ONE, "in cash", 1, 0
    )
    assert [made] == club.ledger().payments == [expected]


def test_each_payment_knows_what_its_payer_paid_before(club):
    for payer, payee, amount in [("Tom", "Meg", 4), ("Meg", "Tom", 1), ("Tom", "Meg", 2)]:
        club.do(Pay(payer, payee, amount))
    assert [(one.number, one.paid_before) for one in club.ledger().payments] == [
        (1, 0),
        (2, 0),
        (3, 4),
    ]


@pytest.mark.parametrize(
    ("payer", "payee", "line"), [("The Table", "Meg", "- Meg 1"), ("Tom", None, "Tom - 1")]
)
def test_the_table_may_pay_or_be_paid(club, payer, payee, line):
    assert words([club.do(Pay(payer, payee, 1)).payment]) == [line]


@pytest.mark.parametrize(
    ("payer", "amount", "warnings"),
    [
        ("Tom", 10, []),
        ("Tom", 11, ["Tom owed only 10 scudi, so that is 1 too much."]),
        (None, 2, ["The table owed nothing in scudi, so that is 2 too much."]),
    ],
)
def test_a_payment_of_more_than_is_owed_says_so(club, payer, amount, warnings):
    assert club.do(Pay(payer, "Meg", amount)).warnings == warnings


def test_an_overpayment_in_no_coin_names_none():
    paid = club_of(TOM_OWES_10, currency=None).do(Pay("Meg", "Tom", 1))
    assert paid.warnings == ["Meg owed nothing, so that is 1 too much."]


@pytest.mark.parametrize("pays_for", [None, EVENING])
def test_what_counters_would_leave_owing_is_no_overpayment(pays_for):
    assert (
        club_of(MEG_WINS_5, money=None).do(Pay("Tom", "Meg", 5, pays_for=pays_for)).warnings == []
    )


@pytest.mark.parametrize("pays_for", [ONE, EVENING, f"{EVENING}/"])
@pytest.mark.parametrize(("amount", "warnings"), [(10, 0), (11, 1)])
def test_paying_what_an_item_asks_is_no_overpayment_though_it_nets_away(
    club, pays_for, amount, warnings
):
    add(club, MEG_WINS_5 + " / Meg owes Tom 10", date="2026-01-12")
    assert len(club.do(Pay("Tom", "Meg", amount, pays_for=pays_for)).warnings) == warnings


def test_paying_for_a_hand_again_is_an_overpayment(club):
    club.do(Pay("Tom", "Meg", 10, pays_for=ONE))
    assert len(club.do(Pay("Tom", "Meg", 10, pays_for=ONE)).warnings) == 1


def test_paying_for_a_hand_with_no_debts_is_an_overpayment():
    assert len(club_of(MEG_WINS_5).do(Pay("Tom", "Meg", 1, pays_for=ONE)).warnings) == 1


@pytest.mark.parametrize("days", [0, 1])
def test_a_payment_dated_after_today_draws_a_warning(club, days):
    date = datetime.date.today() + datetime.timedelta(days)
    assert club.do(Pay("Tom", "Meg", 1, date=date)).warnings == [f"{date} is still to come."] * days


@pytest.mark.parametrize(
    ("more", "why"),
    [
        ({"seen": 1}, STALE),
        ({"game": "H"}, "The log has no evening of 'H'."),
        ({"currency": "florins"}, "The log has no coin called 'florins'. It has scudi."),
        ({"currency": "scudy"}, "The log has no coin called 'scudy'. Did you mean 'scudi'?"),
        ({"currency": ""}, "The log has no coin called 'none'. It has scudi."),
        ({"payer": "Zoe"}, "Nobody in the log is called 'Zoe'."),
        ({"payer": "Tomm"}, "Nobody in the log is called 'Tomm'. Did you mean 'Tom'?"),
        ({"pays_for": "G"}, "A payment is for one hand or one evening, and 'G' is neither."),
    ],
)
def test_a_payment_is_refused(more, why):
    club = club_of(TOM_OWES_10, MEG_WINS_5)
    assert refusal(club, replace(Pay("Tom", "Meg", 1), **more)) == why


def test_a_payment_in_an_unlikely_year_is_refused(club):
    assert "1026" in refusal(club, Pay("Tom", "Meg", 1, date=datetime.date(1026, 1, 9)))


def test_a_payment_is_not_for_a_hand_of_another_game(club):
    add(club, MEG_WINS_5, game="H")
    assert (
        refusal(club, Pay("Tom", "Meg", 1, game="H", pays_for=ONE))
        == f"'{ONE}' is not of that game."
    )


def test_a_payment_is_not_for_purse_lines():
    assert "is neither" in refusal(
        club_of(TOM_OWES_10, BUY_INS), Pay("Tom", "Meg", 1, pays_for=TWO)
    )


def test_a_payment_from_a_screen_that_saw_the_last_one_is_logged(club):
    club.do(Pay("Tom", "Meg", 1, seen=0))
    club.do(Pay("Tom", "Meg", 1, seen=1))
    assert asked(club) == ["Tom Meg 8"]


@pytest.mark.parametrize(
    ("ducats", "more", "coin"),
    [
        (MEG_WINS_5, {}, "scudi"),
        (TOM_OWES_10, {"currency": "DUCATS"}, "ducats"),
        (TOM_OWES_10, {"game": "H"}, "ducats"),
        (TOM_OWES_10, {"pays_for": ONE}, "scudi"),
    ],
)
def test_a_payment_is_in_the_coin_that_is_named_or_owed(club, ducats, more, coin):
    add(club, ducats, game="H", currency="ducats")
    assert club.do(Pay("Tom", "Meg", 1, **more)).payment.currency == coin


def test_a_payment_that_nobody_owes_is_in_the_coin_that_the_two_have_played_in():
    club = club_of(MEG_WINS_5)
    add(club, "Ann folds", game="H", currency="ducats", players="Ann, Zoe")
    assert club.do(Pay("Tom", "Meg", 1)).payment.currency == "scudi"


def test_a_coin_is_never_guessed(club):
    add(club, TOM_OWES_10, game="H", currency=None)
    with pytest.raises(WhichCoinError) as raised:
        club.do(Pay("Tom", "Meg", 1))
    assert (raised.value.coins, str(raised.value)) == (
        ["none", "scudi"],
        "In which coin did Tom pay: none or scudi? Give it with --currency.",
    )


def test_a_payment_may_be_in_no_coin(club):
    add(club, TOM_OWES_10, game="H", currency=None)
    assert club.do(Pay("Tom", "Meg", 1, "none")).payment.currency is None


def test_a_planned_payment_is_not_logged(club):
    assert (club.plan(Pay("Tom", "Meg", 4)).payment.amount, asked(club)) == (4, ["Tom Meg 10"])


# Lists


@pytest.mark.parametrize("evening", [None, EVENING])
def test_a_listed_line_is_logged_for_what_listed_it(club, evening):
    assert (words(club.do(PayListed([TEN], evening))), logged(club)) == (
        ["Tom Meg 10"],
        [("Tom Meg 10", evening)],
    )


@pytest.mark.parametrize(
    "listed",
    [PayListed([TEN, TEN]), PayListed([replace(TEN, amount=9)]), PayListed([TEN], "G/2026-01-12")],
)
def test_a_line_that_is_not_asked_for_is_not_logged(club, listed):
    assert refusal(club, listed) == STALE


def test_an_evenings_line_is_paid_though_the_ledger_asks_for_more(club):
    add(club, TOM_OWES_10, date="2026-01-12")
    club.do(PayListed([TEN], EVENING))
    assert asked(club) == ["Tom Meg 10"]


@pytest.mark.parametrize(
    "paying", [PayListed([replace(TEN, amount=5)], money="counters"), PayAll(Filter(), "counters")]
)
def test_a_list_may_assume_counters(paying):
    club = club_of(MEG_WINS_5, money=None)
    club.do(paying)
    assert logged(club) == [("Tom Meg 5", None)]


def test_paying_all_of_a_game_leaves_the_others(club):
    add(club, "Ann folds / Ann owes Zoe 3", game="H", players="Ann, Zoe")
    assert (club.do(PayAll(Filter("G"))), asked(club)) == ([TEN], ["Ann Zoe 3"])


def test_the_payments_of_one_list_know_of_each_other():
    club = club_of(
        "Tom folds / Meg folds / Tom owes Ann 3 / Tom owes Meg 4 / Zoe owes Meg 5",
        players="Tom, Meg, Ann, Zoe",
    )
    club.do(PayAll(Filter()))
    assert [(one.payer, one.number, one.paid_before) for one in club.ledger().payments] == [
        ("Tom", 1, 0),
        ("Tom", 2, 3),
        ("Zoe", 3, 0),
    ]


def test_a_debt_too_large_for_one_line_is_paid_in_two():
    club = club_of(f"Tom folds / Tom owes Meg {MAX_AMOUNT}", "Tom folds / Tom owes Meg 1")
    club.do(PayAll(Filter()))
    assert [one.amount for one in club.ledger().payments] == [MAX_AMOUNT, 1]


# Taking back


def test_a_payment_that_is_taken_back_is_asked_for_again(club):
    made = club.do(Pay("Tom", "Meg", 4)).payment
    assert club.do(TakeBack([made.id], "a slip")) == [made]
    assert (asked(club), club.one(made.id, even_voided=True).voided) == (["Tom Meg 10"], True)


def test_a_payment_is_not_taken_back_twice(club):
    name = club.do(Pay("Tom", "Meg", 4)).payment.id
    club.do(TakeBack([name]))
    with pytest.raises(NoSuchHandError, match=f"^There is no payment '{name}'. It may have been"):
        club.do(TakeBack([name]))


@pytest.mark.parametrize("play", [f"{TOM_OWES_10} / ", ""])
@pytest.mark.parametrize(("reason", "kept"), [(None, "taken back"), ("a slip", "a slip")])
def test_taking_back_a_settles_line_leaves_the_other(play, reason, kept):
    club = club_of(f"{play}Tom settles 4 with Meg / Tom settles 3 with Meg")
    club.do(TakeBack([f"{ONE}#1"], reason))
    assert (logged(club), last_reason(club)) == ([("Tom Meg 3", None)], kept)


def test_of_two_like_settles_lines_the_last_is_taken_back():
    club = club_of(
        f"{TOM_OWES_10} / Tom settles 4 with Meg / Tom settles 1 with Meg / Tom settles 4 with Meg"
    )
    club.do(TakeBack([f"{ONE}#3"]))
    assert words(club.ledger().payments) == ["Tom Meg 4", "Tom Meg 1"]


def test_a_pays_line_after_the_count_is_taken_back():
    club = club_of(f"{COUNTED} / Tom pays Meg 10", money="counters")
    club.do(TakeBack([f"{ONE}#1"]))
    assert (logged(club), asked(club)) == ([], ["Tom Meg 5"])


def test_a_settles_line_of_a_voided_hand_is_taken_back():
    club = club_of(f"{TOM_OWES_10} / Tom settles 4 with Meg")
    club.do(Void(club.one(ONE)))
    club.do(TakeBack([club.ledger().payments[0].id]))
    assert logged(club) == []


def test_voiding_a_line_by_its_name_leaves_its_hand():
    club = club_of(f"{TOM_OWES_10} / Tom settles 4 with Meg")
    (struck,) = club.do(VoidNamed(f"{ONE}#1", club.one(ONE), "a slip")).hand.steps
    assert (struck.player, struck.payee, struck.amount) == ("Tom", "Meg", 4)
    assert (asked(club), last_reason(club)) == (["Tom Meg 10"], "a slip")


# Settling


def test_settling_writes_a_pays_line(club):
    done = club.do(Settle())
    assert (done.settled, done.payments, done.logged, done.covered, done.in_counters) == (
        [ONE],
        [TEN],
        [],
        [],
        [],
    )
    assert (steps(club)[-1], last_reason(club), asked(club)) == ("Tom pays Meg 10", "settle", [])


def test_settling_gives_each_hand_before_and_after(club):
    before = club.one(ONE).hand
    ((old, new),) = club.do(Settle(reason="at the door")).corrected
    assert (old, new.steps, last_reason(club)) == (before, club.one(ONE).hand.steps, "at the door")


def test_settling_one_hand_leaves_the_others():
    club = club_of(TOM_OWES_10, TOM_OWES_10)
    assert (club.do(Settle([TWO])).settled, asked(club)) == ([TWO], ["Tom Meg 10"])


def test_settling_nets_what_it_lists():
    assert words(club_of(TOM_OWES_10, TOM_OWES_10).do(Settle()).payments) == ["Tom Meg 20"]


@pytest.mark.parametrize(
    ("paid", "settled", "more"), [(4, [ONE], [("Tom Meg 6", ONE)]), (10, [], [])]
)
def test_settling_takes_only_what_payments_have_left(club, paid, settled, more):
    club.do(Pay("Tom", "Meg", paid, date=day(1)))
    done = club.do(Settle())
    assert (done.covered, done.settled, logged(club)[1:]) == ([ONE], settled, more)


@pytest.mark.parametrize(
    ("lines", "players"), [(OBJECTED, "Meg, Tom"), (LOST_STAKE, "Meg, Tom, Ann")]
)
@pytest.mark.parametrize(
    ("in_question", "settled", "questions"), [(False, [], [ONE]), (True, [ONE], [])]
)
def test_a_debt_in_question_is_settled_only_if_that_is_asked(
    lines, players, in_question, settled, questions
):
    done = club_of(lines, players=players).do(Settle(in_question=in_question))
    assert (done.settled, [one.hand for one in done.questions]) == (settled, questions)


def test_nothing_is_settled_while_the_hands_disagree_on_the_money():
    done = club_of(TOM_OWES_10, f"Money: counters / {MEG_WINS_5}").do(Settle())
    assert (done.settled, [one.kind for one in done.questions]) == ([], ["mixed-money"])


def test_settling_only_one_line_leaves_the_other():
    club = club_of(
        "Tom folds / Meg folds / Tom owes Ann 3 / Meg owes Ann 4", players="Tom, Meg, Ann"
    )
    club.do(Settle([ONE], only=Debt("Tom", "Ann", 3, "scudi")))
    assert asked(club) == ["Meg Ann 4"]


def test_settling_a_line_that_is_no_longer_asked_for_is_refused(club):
    with pytest.raises(ConflictError, match="have changed"):
        club.do(Settle([ONE], only=replace(TEN, amount=9)))


def test_settling_with_counters_before_the_count_moves_no_money():
    club = club_of(TOM_OWES_10, money="counters")
    assert (club.do(Settle()).in_counters, logged(club), asked(club)) == ([ONE], [], ["Tom Meg 5"])


@pytest.mark.parametrize("money", ["coins", "counters"])
def test_settling_after_the_count_logs_money(money):
    club = club_of(COUNTED, money=money)
    assert (words(club.do(Settle()).logged), logged(club)) == (
        ["Tom Meg 10"],
        [("Tom Meg 10", ONE)],
    )


def test_settling_with_counters_after_someone_has_paid_up_logs_money():
    club = club_of(MEG_WINS_5, MEG_WINS_5, MEG_WINS_5, TOM_OWES_10, money="counters")
    club.do(Pay("Tom", "Meg", 1))
    assert words(club.do(Settle()).logged) == ["Tom Meg 10"]


@pytest.mark.parametrize(("on", "as_money"), [(4, []), (5, ["Tom Meg 10"])])
def test_settling_logs_money_if_the_debtor_has_paid_anything_since(club, on, as_money):
    add(club, TOM_OWES_10, date="2026-01-01")
    club.do(Pay("Tom", "Meg", 1, date=day(on)))
    assert words(club.do(Settle([ONE])).logged) == as_money


def test_a_pays_line_added_after_counts_that_decide_is_logged_as_money():
    club = club_of(f"{BUY_INS} / {TOM_OWES_10}", f"{MEG_WINS_5} / {counts(19, 21)}")
    before = steps(club)
    change = amend(club, ONE, "after 7 Tom pays Meg 10")
    assert (logged(club), steps(club), change.moves_money) == ([("Tom Meg 10", ONE)], before, True)
    assert change.warnings == (
        "the purses were counted without that, so it is logged as a payment of money.",
    )


@pytest.mark.parametrize(
    ("counted", "edits"),
    [
        (counts(20, 20), ["after 7 Tom pays Meg 10"]),
        (counts(30, 10), ["after 7 Tom pays Meg 10"]),
        (counts(19, 21), ["after 7 Tom pays Meg 10", "Venue: The Mermaid"]),
    ],
)
def test_any_other_pays_line_is_a_correction(counted, edits):
    club = club_of(f"{BUY_INS} / {TOM_OWES_10}", f"{MEG_WINS_5} / {counted}")
    amend(club, ONE, *edits)
    assert (logged(club), steps(club)[-1]) == ([], "Tom pays Meg 10")


# Counters or coins


def test_saying_how_one_hand_was_played_says_it_of_its_evening():
    club = club_of(MEG_WINS_5, MEG_WINS_5, money=None)
    add(club, MEG_WINS_5, date="2026-01-12", money=None)
    done = club.do(SetMoney([ONE], "counters", "we asked"))
    assert (done.hands, done.balances) == (2, [("Meg", 0, 10), ("Tom", 0, -10)])
    assert last_reason(club, TWO) == "we asked"


def test_a_change_of_money_gives_the_balances_before_and_after(club):
    assert club.do(SetMoney([ONE], "counters")).balances == [("Meg", 10, 5), ("Tom", -10, -5)]


def test_saying_what_was_said_already_changes_nothing(club):
    done = club.do(SetMoney([ONE], "coins"))
    assert (done.hands, done.balances) == (0, [])


def test_a_change_of_money_leaves_other_coins_and_payments():
    club = club_of(MEG_WINS_5, "Tom settles 1 with Meg", f"Currency: ducats / {MEG_WINS_5}")
    assert club.do(SetMoney([ONE], "counters")).hands == 1


def test_a_payment_needs_an_evening():
    with pytest.raises(PrimeroError, match=r"^The log has no evening\.$"):
        club_of("Tom settles 1 with Meg").do(Pay("Tom", "Meg", 1))


def test_a_pays_line_that_is_logged_as_money_is_in_the_evenings_coin():
    club = club_of(f"{BUY_INS} / {TOM_OWES_10}", f"{MEG_WINS_5} / {counts(19, 21)}")
    assert [one.currency for one in amend(club, ONE, "after 7 Tom pays Meg 10").payments] == [
        "scudi"
    ]


def test_settling_with_counters_moves_counters_though_the_debtor_has_paid_for_another_evening():
    club = club_of(TOM_OWES_10, money="counters")
    add(club, MEG_WINS_5, date="2026-01-01", money="counters")
    club.do(Pay("Tom", "Meg", 1))
    assert club.do(Settle()).in_counters == [ONE]


def test_settling_says_which_debts_a_mend_would_cancel():
    short = "Meg bids 5 on numerus 40 / Tom stakes 4 / Meg shows Qc As 7h 4d / Meg collects 10"
    done = club_of(short, short).do(Settle())
    assert ([one.hand for one in done.doubtful], done.unsearched) == ([ONE, TWO], 0)
