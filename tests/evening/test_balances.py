"""The arithmetic of the club's books, with no log."""

from datetime import date

import pytest
from msgspec.structs import astuple

from primero._books.ledger import Ledger
from primero._books.netting import pays_lines
from primero._books.payments import Payment, payments_in
from primero._books.purses import Purse
from primero._books.results import EveningResult, HandDebts, HandTotals
from primero._books.season import Season
from primero._game.hands.hand import EveningKey
from primero._game.referee.money import Transfer
from primero_events import Pay
from support.hands import hand

FIRST, SECOND = (EveningKey("Club", date(2026, 1, day), None) for day in (5, 12))


def standing(name, net, owed=0, questioned=0, hands=2, unrecorded=0):
    return HandTotals(hands, net, owed, questioned, wins=1).standing(name, Purse(), unrecorded)


def evening(key, money="counters", **nets):
    return EveningResult(
        key, "scudi", money, tuple(standing(name, net) for name, net in nets.items())
    )


def paid(*lines, day=SECOND):
    payments = (
        Payment(*line, "scudi", f"id {n}", day.date, number=n, paid_before=100 * n)
        for n, line in enumerate(lines)
    )
    return EveningResult(day._replace(game=None), "scudi", None, (), payments=tuple(payments))


def rows(structs):
    return list(map(astuple, structs))


def open_lines(ledger):
    return [[line[:3] for line in rows(ledger.open_of(one).to_pay)] for one in ledger.evenings]


def owing(money):
    """Ann has lost 10, and owes Meg 3 more for certain, and perhaps another 2."""
    players = (
        standing("Meg", 10, owed=5, questioned=2),
        standing("Ann", -10, owed=-5, questioned=-2),
    )
    debts = (HandDebts("Club/2026-01-05/1", (Transfer("Ann", "Meg", 3),)),)
    return EveningResult(FIRST, "scudi", money, players, debts=debts)


@pytest.mark.parametrize(
    ("money", "assumed", "due"),
    [
        ("counters", "coins", 13),
        ("coins", "counters", 3),
        (None, "counters", 13),
        (None, "coins", 3),
        (None, None, 3),
    ],
)
def test_counters_make_the_result_due_and_coins_only_firm_debts(money, assumed, due):
    assert rows(Ledger([owing(money)], assumed).to_pay()) == [("Ann", "Meg", due, "scudi")]


def test_what_may_be_winnings_is_not_asked_back_of_an_evening_that_does_not_say():
    assert Ledger([owing(None), paid(("Ann", "Meg", 13))]).to_pay() == []


def test_the_league_adds_up_by_result_and_counts_days():
    evenings = [
        EveningResult(
            FIRST,
            "scudi",
            None,
            (standing("Ann", 9, -8), standing("Meg", 1, 2), standing("Tom", 0, hands=0)),
        ),
        EveningResult(
            FIRST._replace(table="B"), "scudi", None, (standing("Meg", 3, unrecorded=4),)
        ),
        evening(SECOND, Meg=0),
        EveningResult(FIRST, None, None, (standing("Zoe", -7, hands=0),), by_counts=True),
    ]
    assert rows(Season.whole(Ledger(evenings)).league()) == [
        ("Zoe", None, 1, 0, 1, -7, 0, 0, -7, 1, 0),
        ("Meg", "scudi", 2, 6, 3, 4, 2, 4, 10, 1, 0),
        ("Ann", "scudi", 1, 2, 1, 9, -8, 0, 1, 2, 0),
    ]


def test_equal_results_share_a_place():
    league = Season.whole(Ledger([evening(FIRST, Ann=1, Meg=1, Tom=-2)])).league()
    assert [row.place for row in league] == [1, 1, 3]


BOOKS = Ledger(
    [
        evening(FIRST, Meg=10, Ann=-10),
        evening(SECOND, Meg=5, Ann=-5),
        paid(("Ann", "Meg", 7), (None, "Meg", 1), ("Ann", None, 1)),
    ]
)


def test_balances_allow_for_every_payment():
    assert rows(BOOKS.balances()) == [
        ("Meg", "scudi", 15, 0, 8, 7),
        ("Ann", "scudi", -15, 8, 0, -7),
    ]


def test_the_lines_square_the_balances():
    assert rows(BOOKS.to_pay()) == [("Ann", "Meg", 7, "scudi")]


def test_a_statement_runs_by_date():
    assert [(one.what, one.amount, one.balance) for one in BOOKS.statement("Meg")] == [
        (FIRST.id, 10, 10), (SECOND.id, 5, 15), ("From Ann", -7, 8), ("From the table", -1, 7),
    ]  # fmt: skip


def test_a_statement_for_a_period_ends_at_the_balance_of_today():
    assert [(one.what, one.balance) for one in BOOKS.statement("Ann", until=FIRST.date)] == [
        (FIRST.id, -10),
        ("Since then", -7),
    ]


@pytest.mark.parametrize(
    ("amounts", "left"),
    [([], [[5], [4]]), ([4], [[1], [4]]), ([5], [[], [4]]), ([5, 1], [[], [3]]), ([20], [[], []])],
)
def test_payments_go_to_the_oldest_debt_first(amounts, left):
    made = paid(*(("Ann", "Meg", amount) for amount in amounts))
    ledger = Ledger([evening(FIRST, Meg=5, Ann=-5), evening(SECOND, Meg=4, Ann=-4), made])
    assert open_lines(ledger) == [[("Ann", "Meg", amount) for amount in own] for own in left]


def test_a_payment_in_advance_goes_to_a_later_evening():
    ledger = Ledger([evening(SECOND, Meg=5, Ann=-5), paid(("Ann", "Meg", 4), day=FIRST)])
    assert open_lines(ledger) == [[("Ann", "Meg", 1)]]


def test_a_netted_payment_closes_a_chain_of_debts_though_someone_else_has_not_paid():
    chain = [evening(FIRST, Meg=7, Tom=-5, Will=-2), evening(SECOND, Tom=5, Ann=-5)]
    assert open_lines(Ledger([*chain, paid(("Ann", "Meg", 5))])) == [[("Will", "Meg", 2)], []]


def test_debts_that_cancel_stay_open_until_someone_pays():
    ledger = Ledger([evening(FIRST, Meg=5, Tom=-5), evening(SECOND, Meg=-5, Tom=5)])
    assert open_lines(ledger) == [[("Tom", "Meg", 5)], [("Meg", "Tom", 5)]]


def test_a_hands_settles_lines_are_payments():
    settled = hand("Anna settles 3 with Bruno / Anna folds")
    assert payments_in(settled) == [Payment("Anna", "Bruno", 3, None, f"{settled.id}#1")]


def test_a_debt_above_the_limit_of_a_line_takes_two():
    assert pays_lines([Transfer("Ann", "Meg", 10**9 + 2)]) == [
        Pay("Ann", "Meg", 10**9),
        Pay("Ann", "Meg", 2),
    ]
