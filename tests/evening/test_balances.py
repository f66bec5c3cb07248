"""The arithmetic of the club's books, with no log."""

from datetime import date

import pytest
from msgspec.structs import astuple, replace

from primero._books.ledger import (
    Ledger,
    Payment,
    UndeclaredMoneyError,
    payments_in,
    pays_lines,
    uncovered,
)
from primero._books.purses import Purse
from primero._books.results import EveningResult, HandTotals
from primero._game.hands import EveningKey
from primero._game.referee import Transfer
from primero_events import Pay
from support.hands import hand

FIRST, SECOND = (EveningKey("Club", date(2026, 1, day), None) for day in (5, 12))


def share(player, net, evening=FIRST, money="counters", owed=0, questioned=0, **more):
    """An evening's result with one player in it."""
    given = {"currency": "scudi", "hands": 2, "unrecorded": 0, "by_counts": False} | more
    totals = HandTotals(given["hands"], net, owed, questioned, wins=1)
    standing = totals.standing(player, Purse(), given["unrecorded"])
    return EveningResult(evening, given["currency"], money, (standing,), given["by_counts"])


def paid(payer, payee, amount, evening=SECOND):
    return Payment("id", evening, "scudi", payer, payee, amount)


def dues(**amounts):
    return {(name, "scudi"): amount for name, amount in amounts.items()}


def rows(structs):
    return list(map(astuple, structs))


@pytest.mark.parametrize(
    ("money", "assumed", "due"),
    [
        ("counters", "coins", 13),
        ("coins", "counters", 3),
        (None, "counters", 13),
        (None, "coins", 3),
    ],
)
def test_counters_make_the_result_due_and_coins_only_firm_debts(money, assumed, due):
    assert share("Meg", 10, money=money, owed=5, questioned=2).dues(assumed) == {"Meg": due}


def test_the_league_adds_up_by_result_and_counts_days():
    shares = [
        share("Ann", 9, owed=-8),
        share("Meg", 1, owed=2),
        share("Meg", 3, FIRST._replace(table="B"), unrecorded=4),
        share("Meg", 0, SECOND),
        share("Tom", 0, hands=0),
        share("Zoe", -7, hands=0, by_counts=True, currency=None),
    ]
    assert rows(Ledger(shares).league()) == [
        ("Zoe", None, 1, 0, 1, -7, 0, 0, -7, 1),
        ("Meg", "scudi", 2, 6, 3, 4, 2, 4, 10, 1),
        ("Ann", "scudi", 1, 2, 1, 9, -8, 0, 1, 2),
    ]


BOOKS = Ledger(
    [share("Meg", 10), share("Ann", -10), share("Meg", 5, SECOND), share("Ann", -5, SECOND)],
    [
        paid("Ann", "Meg", 3, FIRST),
        paid("Ann", "Meg", 4),
        paid(None, "Meg", 1),
        paid("Ann", None, 1),
    ],
)


def test_balances_allow_for_every_settlement():
    assert rows(BOOKS.balances()) == [
        ("Meg", "scudi", 15, 0, 8, 7),
        ("Ann", "scudi", -15, 8, 0, -7),
    ]


def test_the_payments_square_the_balances():
    assert rows(BOOKS.to_pay()) == [("Ann", "Meg", 7, "scudi")]


@pytest.mark.parametrize(
    ("player", "sign", "other", "table"),
    [("Meg", 1, "From Ann", "From the table"), ("Ann", -1, "Paid Meg", "Paid the table")],
)
def test_a_statement_runs_by_date(player, sign, other, table):
    lines = [
        (FIRST, FIRST.id, 10, 10),
        (FIRST, other, -3, 7),
        (SECOND, SECOND.id, 5, 12),
        (SECOND, other, -4, 8),
        (SECOND, table, -1, 7),
    ]
    assert rows(BOOKS.statement(player)) == [
        (evening.date, what, "scudi", sign * amount, sign * balance)
        for evening, what, amount, balance in lines
    ]


UNDECLARED = Ledger(
    [
        replace(
            meg := share("Meg", 9, evening, None, owed=2),
            players=(*meg.players, *share("Ann", -9, owed=-2).players),
        )
        for evening in (FIRST, SECOND)
    ],
    [paid("Ann", "Meg", 3)],
)


def test_evenings_that_do_not_say_how_they_played_are_named():
    with pytest.raises(
        UndeclaredMoneyError, match=r"^'Club/2026-01-05' does not say .* coins, nor do 1 other\.$"
    ):
        UNDECLARED.balances()


def test_what_is_assumed_decides_such_evenings():
    assert UNDECLARED.to_pay("counters")[0].amount == 19
    assert UNDECLARED.statement("Meg", "counters")[-1].balance == 19


def test_with_coins_only_the_unpaid_mistakes_are_left():
    assert rows(UNDECLARED.to_pay_if_coins()) == [("Ann", "Meg", 1, "scudi")]


@pytest.mark.parametrize(
    ("amounts", "left"),
    [([], [[5], [4]]), ([4], [[1], [4]]), ([5], [[], [4]]), ([5, 1], [[], [3]]), ([20], [[], []])],
)
def test_settlements_go_to_the_oldest_debt_first(amounts, left):
    found = uncovered(
        [dues(Meg=5, Ann=-5), dues(Meg=4, Ann=-4)], [paid("Ann", "Meg", one) for one in amounts]
    )
    assert list(map(rows, found)) == [[("Ann", "Meg", one, "scudi") for one in own] for own in left]


def test_a_netted_payment_covers_a_chain_of_debts():
    assert uncovered([dues(Meg=5, Tom=-5), dues(Tom=5, Ann=-5)], [paid("Ann", "Meg", 5)]) == [
        [],
        [],
    ]


def test_a_payment_to_someone_else_covers_nothing():
    assert uncovered([dues(Meg=5, Ann=-5)], [paid("Ann", "Tom", 5)])[0][0].amount == 5


def test_a_hands_settlements_are_found():
    settled = hand("Anna settles 3 with Bruno / Anna folds")
    assert payments_in(settled) == [
        Payment(settled.id, EveningKey(None, None, None), None, "Anna", "Bruno", 3)
    ]


def test_a_debt_above_the_limit_of_a_line_takes_two():
    assert pays_lines([Transfer("Ann", "Meg", 10**9 + 2)]) == [
        Pay("Ann", "Meg", 10**9),
        Pay("Ann", "Meg", 2),
    ]
