"""What the ledger asks for, of whom, and what it holds back."""

import pytest
from msgspec.structs import astuple

from primero._books.groups import Balance
from primero._books.ledger import Ledger
from primero._books.netting import Debt, net_of, would_owe
from support.ledgers import counters, day, evening, ledger, line, payment, words

TOM_LOST_10 = counters(5, Meg=10, Tom=-10)
UNSAID = evening(5, "Tom Meg 3", money=None, Meg=10, Tom=-10)
DOUBTED = "G/2026-01-05/9"


def asked(*records):
    return words(ledger(*records).to_pay())


def test_a_balance_adds_up_every_payment():
    assert ledger(TOM_LOST_10, payment("Tom Meg 3"), payment("Tom Meg 4")).balances() == [
        Balance("Meg", "scudi", due=10, paid=0, received=7, balance=3),
        Balance("Tom", "scudi", due=-10, paid=7, received=0, balance=-3),
    ]


def test_a_players_balances_are_listed_by_coin():
    books = ledger(
        TOM_LOST_10, *(counters(6, coin=coin, Meg=1, Tom=-1) for coin in ("Écus", "Angels", None))
    )
    assert [(one.currency, one.balance) for one in books.balances(["Meg"])] == [
        (None, 1),
        ("Angels", 1),
        ("scudi", 10),
        ("Écus", 1),
    ]


@pytest.mark.parametrize(
    ("player", "lines"), [("Meg", ["Tom Meg 4"]), ("Tom", ["Tom Ann 6", "Tom Meg 4"]), ("Zoe", [])]
)
def test_a_player_is_shown_only_her_own_lines(player, lines):
    assert words(ledger(counters(5, Meg=4, Ann=6, Tom=-10, Zoe=0)).to_pay([player])) == lines


def test_an_evening_that_links_two_groups_lets_them_be_netted():
    apart = counters(5, Meg=10, Tom=-10), counters(6, Ann=-10, Zoe=10)
    assert asked(*apart, counters(7, Meg=0, Zoe=0)) == ["Ann Meg 10", "Tom Zoe 10"]


def test_debts_are_sorted_into_their_groups():
    books = ledger(TOM_LOST_10, counters(6, Ann=-10, Zoe=10))
    debts = [Debt(*astuple(line(one)), "scudi") for one in ("Tom - 1", "Ann Zoe 2", "- Meg 3")]
    assert list(map(words, books.by_group(debts))) == [["Tom - 1", "- Meg 3"], ["Ann Zoe 2"]]


def test_debts_in_a_chain_net_to_one():
    debts = [Debt("Tom", "Meg", 4, "scudi"), Debt("Meg", "Ann", 4, "scudi")]
    assert net_of(debts) == [Debt("Tom", "Ann", 4, "scudi")]


def test_a_possible_debt_names_the_table_and_the_coin():
    assert would_owe([line("Tom - 2"), line("- Meg 3")], "scudi") == (
        "Tom would owe the table 2 scudi and the table would owe Meg 3 scudi"
    )


def test_a_list_too_long_to_search_stands_while_it_is_paid():
    results = {f"L{n}": -n for n in range(1, 10)} | {f"W{n}": 10 - n for n in range(1, 10)}
    lines = asked(counters(5, **results))
    assert [
        asked(counters(5, **results), *map(payment, lines[:paid])) for paid in (1, 2, 3, 4)
    ] == [lines[1:], lines[2:], lines[3:], lines[4:]]


def test_a_long_list_is_searched_once_a_payment_off_the_list_has_shortened_it():
    results = {f"L{n}": -n for n in range(1, 10)} | {f"W{n}": 10 - n for n in range(1, 10)}
    assert len(asked(counters(5, **results), payment("L9 W1 9"))) == 8


# Evenings that do not say how they were played


@pytest.mark.parametrize(
    ("money", "lines"),
    [(None, ["Tom Meg 3"]), ("coins", ["Tom Meg 3"]), ("counters", ["Tom Meg 10"])],
)
def test_an_evening_that_does_not_say_is_billed_as_assumed(money, lines):
    assert words(ledger(UNSAID).assuming(money).to_pay()) == lines


@pytest.mark.parametrize(("money", "lines"), [(None, []), ("coins", ["Meg Tom 7"])])
def test_nothing_is_asked_back_until_an_evening_says(money, lines):
    assert words(ledger(UNSAID, payment("Tom Meg 10")).assuming(money).to_pay()) == lines


@pytest.mark.parametrize(("player", "count"), [("Tom", 1), ("Ann", 0)])
def test_only_its_own_group_is_asked_how_an_evening_was_played(player, count):
    assert len(ledger(UNSAID, counters(6, Ann=1, Zoe=-1)).undeclared([player])) == count


# Debts that were paid, and then came into question


@pytest.mark.parametrize(("paid", "lines"), [(1, []), (10, []), (11, ["Meg Tom 1"])])
def test_what_was_paid_of_a_debt_in_question_is_not_asked_back(paid, lines):
    assert asked(evening(5, doubts=["Tom Meg 10"]), payment(f"Tom Meg {paid}")) == lines


@pytest.mark.parametrize(("paid", "lines"), [(3, ["Tom Meg 1"]), (6, []), (15, ["Meg Tom 1"])])
def test_a_payment_goes_to_firm_debts_before_one_in_question(paid, lines):
    played = evening(5, "Tom Meg 4", doubts=["Tom Meg 10"])
    assert asked(played, payment(f"Tom Meg {paid}")) == lines


def test_winnings_are_not_held_for_a_debt_in_question():
    played = evening(5, "Meg Tom 4", doubts=["Tom Meg 10"])
    assert asked(played, payment("Tom Meg 3")) == ["Meg Tom 4"]


def test_one_payment_is_held_for_one_question_only():
    played = evening(5, "Meg Tom 9", doubts=["Tom Meg 2", "Tom Meg 2", "Tom Meg 2"])
    assert asked(played, payment("Tom Meg 3")) == ["Meg Tom 9"]


def test_a_payment_for_the_hand_in_question_is_held_whatever_else_is_owed():
    played = evening(5, "Tom Ann 4", "Zoe Tom 9", doubts=["Tom Meg 3"])
    made = payment("Tom Meg 3", pays_for=DOUBTED)
    assert asked(played, made) == ["Zoe Ann 4", "Zoe Tom 5"]


def test_a_payment_that_was_handed_back_is_not_held():
    made = payment("Tom Meg 10"), payment("Meg Tom 10")
    assert asked(evening(5, doubts=["Tom Meg 10"]), *made) == []


def test_a_payment_to_someone_else_is_not_held_for_the_question():
    assert asked(evening(5, doubts=["Tom Meg 10"], Ann=0), payment("Tom Ann 4")) == ["Ann Tom 4"]


def test_nothing_is_held_for_a_payer_who_is_square():
    made = payment("Tom Meg 10"), payment("Ann Tom 10")
    assert asked(evening(5, doubts=["Tom Meg 10"], Ann=0), *made) == ["Meg Ann 10"]


@pytest.mark.parametrize(("players", "count"), [(None, 1), (["Tom"], 1), (["Ann"], 0)])
def test_a_question_is_put_to_the_players_of_its_evening(players, count):
    books = ledger(evening(5, doubts=["Tom Meg 10"]), counters(6, Ann=0, Tom=0))
    assert len(books.questions(players)) == count


# What a new payment knows of


def test_a_payer_has_paid_his_payments_and_his_pays_lines_in_that_coin():
    books = ledger(
        evening(5, pays=["Tom Meg 1", "Meg Tom 2"]),
        counters(6, pays=["Tom Meg 4"]),
        evening(7, pays=["Tom Meg 8"], coin="ducats"),
        payment("Tom Meg 16", knew=None),
        payment("Meg Tom 32", knew=None),
        payment("Tom Meg 64", knew=None, coin="ducats"),
    )
    assert books.paid_by("Tom", "scudi") == 17


def test_a_new_payment_comes_after_one_that_knew_of_more():
    assert ledger(TOM_LOST_10, payment("Tom Meg 3", knew=20)).paid_by("Tom", "scudi") == 23


# Statements


def statement(player, *period):
    books = ledger(
        TOM_LOST_10, payment("Tom - 3", on=6), counters(7, Tom=0), payment("Meg Tom 1", on=8)
    )
    return [
        (one.date, one.what, one.amount, one.balance) for one in books.statement(player, *period)
    ]


def test_a_statement_runs_by_date():
    assert statement("Tom") == [
        (day(5), "G/2026-01-05", -10, -10),
        (day(6), "Paid the table", 3, -7),
        (day(7), "G/2026-01-07", 0, -7),
        (day(8), "From Meg", -1, -8),
    ]


def test_a_statement_has_only_the_players_own_evenings():
    assert statement("Meg") == [(day(5), "G/2026-01-05", 10, 10), (day(8), "Paid Tom", 1, 11)]


def test_a_statement_sums_up_what_lies_outside_its_period():
    assert statement("Tom", day(6), day(6)) == [
        (day(6), "Brought forward", -10, -10),
        (day(6), "Paid the table", 3, -7),
        (None, "Since then", -1, -8),
    ]


def test_one_evening_can_be_tried_with_other_results():
    books = Ledger([TOM_LOST_10, counters(6, Meg=1, Tom=-1)])
    tried = books.with_evenings(TOM_LOST_10.evening, [counters(5, Meg=4, Tom=-4)])
    assert words(tried.to_pay()) == ["Tom Meg 5"]


def test_ledgers_of_different_results_differ():
    assert (ledger(TOM_LOST_10) == ledger(TOM_LOST_10), ledger(TOM_LOST_10) == ledger()) == (
        True,
        False,
    )


def test_what_went_to_a_firm_debt_is_not_held_for_one_in_question():
    played = evening(5, "Tom Meg 4", "Meg Tom 6", doubts=["Tom Meg 10"])
    assert asked(played, payment("Tom Meg 4")) == ["Meg Tom 6"]
