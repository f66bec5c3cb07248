"""Which evening or hand a payment goes to, and what each still asks for."""

import pytest

from primero._books.ledger import StillOpen
from support.ledgers import counters, evening, ledger, payment, words

FIRST, SECOND = "G/2026-01-05", "G/2026-01-12"
TWO_LOSSES = counters(5, Meg=10, Tom=-10), counters(12, Meg=7, Tom=-7)
A_CHAIN = counters(5, Meg=10, Tom=-10), counters(12, Tom=10, Ann=-10)


def still_open(*records):
    books = ledger(*records)
    return [words(books.open_of(one).to_pay) for one in books.evenings]


def paid_on(*records):
    books = ledger(*records)
    return [[made.id for made in books.open_of(one).paid] for one in books.evenings]


def lessened(*records):
    """What is left of each hand that payments have lessened, by its day and number."""
    return {hand[10:]: words(lines) for hand, lines in ledger(*records).hand_debts.items()}


# Evenings


@pytest.mark.parametrize(
    ("amount", "left"),
    [(9, [["Tom Meg 1"], ["Tom Meg 7"]]), (10, [[], ["Tom Meg 7"]]), (11, [[], ["Tom Meg 6"]]), (17, [[], []])],
)  # fmt: skip
def test_a_payment_goes_to_the_oldest_evening_first(amount, left):
    assert still_open(*TWO_LOSSES, payment(f"Tom Meg {amount}")) == left


@pytest.mark.parametrize(
    ("amount", "left"),
    [(6, [["Tom Meg 10"], ["Tom Meg 1"]]), (7, [["Tom Meg 10"], []]), (8, [["Tom Meg 9"], []])],
)
def test_a_payment_for_an_evening_goes_to_it_and_the_rest_to_the_oldest(amount, left):
    assert still_open(*TWO_LOSSES, payment(f"Tom Meg {amount}", pays_for=SECOND)) == left


def test_a_payment_for_an_evening_that_is_gone_goes_to_the_oldest():
    made = payment("Tom Meg 4", pays_for="G/2026-01-06")
    assert still_open(*TWO_LOSSES, made) == [["Tom Meg 6"], ["Tom Meg 7"]]


def test_a_payment_goes_first_to_what_is_open_between_the_two():
    evenings = counters(5, Ann=10, Tom=-10), counters(12, Meg=7, Tom=-7)
    assert still_open(*evenings, payment("Tom Meg 7")) == [["Tom Ann 10"], []]


def test_a_payment_in_advance_goes_to_the_evenings_that_follow():
    assert still_open(*TWO_LOSSES, payment("Tom Meg 12", on=1)) == [[], ["Tom Meg 5"]]


def test_a_netted_payment_closes_both_evenings():
    assert still_open(*A_CHAIN, payment("Ann Meg 10")) == [[], []]


def test_a_netted_part_payment_lessens_both_evenings():
    assert still_open(*A_CHAIN, payment("Ann Meg 4")) == [["Tom Meg 6"], ["Ann Tom 6"]]


def test_a_netted_part_payment_is_followed_along_a_longer_chain():
    left = still_open(*A_CHAIN, counters(13, Ann=10, Zoe=-10), payment("Zoe Meg 9"))
    assert left == [["Tom Meg 1"], ["Ann Tom 1"], ["Zoe Ann 1"]]


def test_a_netted_payment_closes_no_later_evening():
    later = counters(19, Meg=3, Ann=-3)
    assert still_open(*A_CHAIN, later, payment("Ann Meg 10")) == [[], [], ["Ann Meg 3"]]


@pytest.mark.parametrize("on", [12, 20])
def test_paying_the_difference_closes_a_loss_and_a_win(on):
    evenings = counters(5, Meg=10, Tom=-10), counters(12, Meg=-7, Tom=7)
    assert still_open(*evenings, payment("Tom Meg 3", on=on)) == [[], []]


def test_paying_the_difference_in_two_parts_closes_a_loss_and_a_win():
    evenings = counters(5, Meg=10, Tom=-10), counters(12, Meg=-7, Tom=7)
    assert still_open(*evenings, payment("Tom Meg 1"), payment("Tom Meg 2")) == [[], []]


def test_whoever_is_square_is_asked_for_nothing_though_others_are_not():
    evenings = counters(5, Meg=10, Tom=-10), counters(12, Meg=-1, Tom=1, Ann=5, Zoe=-5)
    assert still_open(*evenings, payment("Tom Meg 9")) == [[], ["Zoe Ann 5"]]


def test_evenings_that_cancel_stay_open_until_something_is_paid():
    evenings = counters(5, Meg=1, Tom=-1), counters(12, Meg=-1, Tom=1)
    assert still_open(*evenings) == [["Tom Meg 1"], ["Meg Tom 1"]]


def test_what_was_left_on_the_table_is_paid_to_the_table():
    assert still_open(counters(5, Meg=7, Tom=-10), payment("Tom - 2")) == [["Tom Meg 7", "Tom - 1"]]


def test_an_evening_with_no_pairs_left_has_the_ledgers_lines_for_its_players():
    books = ledger(counters(5, Meg=10, Tom=-10), counters(12, Ann=4, Zoe=-4), payment("Tom Ann 4"))
    first = books.open_of(books.evenings[0])
    assert (words(first.to_pay), first.is_netted) == (["Tom Meg 6", "Zoe Meg 4"], True)


def test_an_evening_with_its_own_pairs_is_not_netted():
    assert ledger(*TWO_LOSSES).open_of(TWO_LOSSES[0]).is_netted is False


def test_an_evening_that_the_ledger_lacks_has_nothing_open():
    assert ledger().open_of(TWO_LOSSES[0]) == StillOpen([], [], False, False)


def test_a_day_of_payments_alone_has_nothing_open():
    assert ledger(*TWO_LOSSES).open_of(evening(20)) == StillOpen([], [], False, False)


@pytest.mark.parametrize(
    ("others", "is_open"),
    [
        ([], False),
        ([TWO_LOSSES[1]], True),
        ([TWO_LOSSES[1], payment("Tom Meg 7", pays_for=SECOND)], False),
        ([counters(12, Meg=0, Ann=1, Zoe=-1)], False),
        ([payment("Tom Meg 4")], False),
        ([payment("Tom Meg 10")], False),
        ([payment("Tom Meg 11")], True),
    ],
)
def test_an_evening_says_whether_its_players_have_more_to_pay(others, is_open):
    assert ledger(TWO_LOSSES[0], *others).open_of(TWO_LOSSES[0]).others_open is is_open


def test_an_evening_lists_the_payments_that_went_to_it_in_order():
    made = [payment(f"Tom Meg {amount}") for amount in (3, 3, 3, 3, 3)]
    assert paid_on(*TWO_LOSSES, *made) == [["p1", "p2", "p3", "p4"], ["p4", "p5"]]


def test_an_evening_lists_a_payment_for_it_that_it_did_not_need():
    assert paid_on(counters(5, Meg=0, Tom=0), payment("Tom Meg 3", pays_for=FIRST)) == [["p1"]]


def test_a_payment_that_went_to_another_evening_too_is_not_one_evenings_own():
    books = ledger(*TWO_LOSSES, payment("Tom Meg 9"), payment("Tom Meg 2"))
    assert [one.id for one in books.paid_only_on(lambda key, _: key.id == FIRST)] == ["p1"]


def test_a_payment_is_the_own_of_the_hand_that_it_went_to():
    books = ledger(evening(5, "Tom Meg 4", "Tom Meg 3"), payment("Tom Meg 4"), payment("Tom Meg 1"))
    assert [one.id for one in books.paid_only_on(lambda _, hand: hand == f"{FIRST}/2")] == ["p2"]


# Hands, with coins


@pytest.mark.parametrize(
    ("amount", "left"),
    [(3, {"05/1": ["Tom Meg 1"]}), (4, {"05/1": []}), (5, {"05/1": [], "05/2": ["Tom Meg 2"]})],
)
def test_a_payment_goes_to_the_oldest_hand_first(amount, left):
    assert lessened(evening(5, "Tom Meg 4", "Tom Meg 3"), payment(f"Tom Meg {amount}")) == left


def test_payments_for_a_hand_lessen_their_own_line_of_it():
    made = [payment("Tom Ann 2", pays_for=f"{FIRST}/2")] * 2
    hands = evening(5, "Tom Ann 4", "Tom Ann 5, Zoe Meg 1, Bob Meg 2")
    assert lessened(hands, *made) == {"05/2": ["Tom Ann 1", "Zoe Meg 1", "Bob Meg 2"]}


def test_a_line_that_is_paid_for_its_hand_is_dropped():
    made = payment("Tom Ann 5", pays_for=f"{FIRST}/1")
    assert lessened(evening(5, "Tom Ann 5, Zoe Meg 1"), made) == {"05/1": ["Zoe Meg 1"]}


def test_a_payment_for_an_evening_nets_its_hands():
    hands = evening(5, "Tom Meg 10", "Meg Tom 1", "Meg Tom 2")
    assert lessened(hands, payment("Tom Meg 4", pays_for=FIRST)) == {
        "05/1": ["Tom Meg 3"],
        "05/2": [],
        "05/3": [],
    }


def test_a_hand_whose_creditor_was_paid_by_another_asks_for_the_ledgers_line():
    hands = evening(5, "Tom Meg 3", "Tom Meg 1", "Zoe Ann 4")
    assert lessened(hands, payment("Zoe Meg 4")) == {
        "05/1": ["Tom Ann 3"],
        "05/2": ["Tom Ann 1"],
        "05/3": [],
    }


def test_hands_ask_no_more_between_them_than_the_ledger_does():
    hands = evening(5, "Tom Meg 3", "Tom Meg 3", "Zoe Ann 4", "Zoe Bob 2")
    left = lessened(hands, payment("Zoe Meg 6"))
    assert (left["05/1"], left["05/2"]) == (["Tom Ann 3"], ["Tom Ann 1", "Tom Bob 2"])


# Hands, with counters


@pytest.mark.parametrize(
    ("amount", "left"),
    [
        (3, {}),
        (4, {"05/1": ["Tom Meg 3"]}),
        (7, {"05/1": []}),
        (9, {"05/1": [], "05/2": ["Tom Meg 1"]}),
        (10, {"05/1": [], "05/2": []}),
    ],
)
def test_with_counters_the_hands_ask_no_more_than_is_left_of_the_evening(amount, left):
    played = counters(5, "Tom Meg 4", "Tom Meg 3", Meg=10, Tom=-10)
    assert lessened(played, payment(f"Tom Meg {amount}")) == left


def test_with_counters_a_payment_for_a_hand_closes_that_hand():
    played = counters(5, "Tom Meg 4", "Tom Meg 3", Meg=10, Tom=-10)
    assert lessened(played, payment("Tom Meg 3", pays_for=f"{FIRST}/2")) == {"05/2": []}


@pytest.mark.parametrize(
    ("paid", "left"),
    [
        ("Zoe Meg 8", {"05/1": ["Tom Meg 2"]}),
        ("Tom Ann 9", {"05/1": ["Tom Meg 1"]}),
        ("Zoe Ann 9", {}),
    ],
)
def test_with_counters_either_side_of_a_debt_limits_it(paid, left):
    played = counters(5, "Tom Meg 4", Meg=10, Ann=10, Tom=-10, Zoe=-10)
    assert lessened(played, payment(paid)) == left


@pytest.mark.parametrize(("amount", "left"), [(9, {}), (10, {"05/1": []})])
def test_a_debt_between_two_who_came_out_level_closes_with_the_evening(amount, left):
    assert lessened(counters(5, "Zoe Ann 4", Meg=10, Tom=-10), payment(f"Tom Meg {amount}")) == left


def test_a_payment_for_another_evening_closes_no_debt_of_a_level_one():
    assert lessened(counters(5, "Tom Meg 4"), TWO_LOSSES[1], payment("Tom Meg 1")) == {}


def test_with_counters_the_hands_share_what_their_creditor_is_still_owed():
    played = counters(5, "Tom Meg 4", "Ann Meg 3", Meg=10, Tom=-5, Ann=-5, Zoe=0)
    assert lessened(played, payment("Zoe Meg 5")) == {"05/1": ["Tom Meg 2"]}


def test_with_counters_the_hands_share_what_their_debtor_still_owes():
    played = counters(5, "Tom Meg 4", "Tom Ann 3", Meg=5, Ann=5, Tom=-10, Zoe=0)
    assert lessened(played, payment("Tom Zoe 5")) == {"05/1": ["Tom Meg 2"]}


def test_with_counters_a_debtor_who_has_paid_up_owes_nothing_for_a_hand():
    played = counters(5, "Tom Meg 4", Meg=10, Ann=10, Tom=-10, Zoe=-10)
    assert lessened(played, payment("Tom Ann 10")) == {"05/1": []}


def test_with_counters_a_payment_for_a_hand_goes_to_its_evening():
    evenings = TWO_LOSSES[0], counters(12, "Tom Meg 4", Meg=7, Tom=-7)
    made = payment("Tom Meg 4", pays_for=f"{SECOND}/1")
    assert still_open(*evenings, made) == [["Tom Meg 10"], ["Tom Meg 3"]]


def test_paying_the_table_closes_what_was_left_on_it():
    evenings = counters(5, Tom=-3), counters(12, Meg=7, Tom=-7)
    assert still_open(*evenings, payment("Tom - 3")) == [[], ["Tom Meg 7"]]


def test_what_is_paid_beyond_an_evening_counts_towards_the_difference():
    evenings = *TWO_LOSSES, counters(13, Meg=-4, Tom=4)
    assert still_open(*evenings, payment("Tom Meg 13", pays_for=SECOND)) == [[], [], []]


def test_whoever_was_square_after_an_evening_has_nothing_open_up_to_it():
    evenings = (
        counters(5, Meg=3, Tom=-3, Ann=5, Zoe=-5),
        counters(6, Meg=-3, Tom=3),
        counters(7, Meg=2, Tom=-2),
        counters(8, Meg=1, Tom=-1),
    )
    left = still_open(
        *evenings, payment("Tom Meg 2", pays_for="G/2026-01-07"), payment("Tom Meg 1")
    )
    assert left == [["Zoe Ann 5"], [], [], []]


def test_an_evening_with_no_pairs_left_has_no_line_of_other_players():
    evenings = TWO_LOSSES[0], counters(12, Ann=4, Zoe=-4), counters(13, Ann=0, Bob=1, Cat=-1)
    assert still_open(*evenings, payment("Tom Ann 4"))[0] == ["Tom Meg 6", "Zoe Meg 4"]
