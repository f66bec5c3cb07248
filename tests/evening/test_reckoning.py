"""The rules of docs/evening.md, on plain values. These are the tests of the evening's mutants."""

import pytest
from msgspec.structs import astuple

import primero
from primero._books.netting import Debt, fewest_payments, payments_by_currency
from primero._books.purses import Purse, left_after_void, purses_by_step
from primero._books.results import Standing
from primero._books.summary import BestHand, summary_of
from primero._books.tally import WronglyCarried, tallies
from primero._game.hands import EveningKey, judge_hand

BID = "Anna bids 5 on numerus 40"
ANNA_WINS_6 = f"{BID} / Bruno stakes / Anna collects"
BRUNO_OWES_1 = f"{BID} / Bruno stakes 4 / Anna shows Qc As 7h 4d / Anna collects"
NO_KNOWN_WINNER = f"{BID} / Bruno stakes"
WRONGLY_CARRIED = "Anna folds / The pot is carried"


def hands(*texts, head="Game: G / Players: Anna, Bruno / Rules: ante=1"):
    numbered = [f"Hand: {number} / {text}" for number, text in enumerate(texts, 1)]
    return primero.parse(" / ".join([head, *numbered]).replace(" / ", "\n"))


def reckoned(played):
    (tally,) = tallies(played)
    return tally.reckoning()


def evening(*texts):
    return reckoned(hands(*texts))


def bruno(*texts):
    return evening(*texts).players[1]


def notes(*texts):
    return [(one.step, one.code) for one in evening(*texts).findings]


def plain(values):
    return [astuple(one) for one in values]


def brunos_purse_by_step(text, coins=20):
    (hand,) = hands(text)
    followed = purses_by_step({"Bruno": Purse(coins)}, hand, judge_hand(hand).audit)
    return [purses["Bruno"].coins for purses in followed]


def summary(text):
    (hand,) = hands(text)
    return summary_of(7, hand, judge_hand(hand))


# Who pays whom


def test_a_result_is_the_net_gain_plus_what_is_owed_over_all_hands():
    assert evening(f"Anna buys in 50 / {BRUNO_OWES_1}", BRUNO_OWES_1).players == (
        Standing("Anna", hands=2, net=10, owed=2, result=12, bought=50, cashed=0, purse=60, wins=2),
        Standing("Bruno", hands=2, net=-10, owed=-2, result=-12, bought=0, cashed=0, purse=None),
    )


def test_the_first_list_pays_each_result():
    assert plain(evening(BRUNO_OWES_1).payments) == [("Bruno", "Anna", 6)]


def test_the_second_list_only_puts_mistakes_right():
    assert plain(evening(BRUNO_OWES_1).corrections) == [("Bruno", "Anna", 1)]


def test_the_table_is_paid_the_coins_that_were_left_on_it():
    assert plain(evening("Redeal").payments) == [("Anna", None, 1), ("Bruno", None, 1)]


def test_a_hand_with_no_known_winner_is_left_out_of_the_results():
    found = evening(NO_KNOWN_WINNER, ANNA_WINS_6, NO_KNOWN_WINNER)
    assert (found.left_out, [one.result for one in found.players]) == (("G/1", "G/3"), [6, -6])


def test_a_debt_that_a_mend_would_cancel_is_doubtful():
    found = evening(ANNA_WINS_6, BRUNO_OWES_1, BRUNO_OWES_1)
    assert ([one.hand for one in found.doubtful], found.unsearched) == (["G/2", "G/3"], 0)


def test_each_evening_and_currency_is_reckoned_apart():
    heads = ["Currency: scudi", "Currency: lire", "Currency: scudi", "Currency: scudi / Table: B"]
    played = [hands(f"{head} / {ANNA_WINS_6}")[0] for head in heads]
    found = [tally.reckoning() for tally in tallies(played)]
    assert [(one.evening, one.currency, one.hands) for one in found] == [
        ("G", "scudi", 2),
        ("G", "lire", 1),
        ("G/B", "scudi", 1),
    ]


def test_two_whose_balances_cancel_pay_each_other():
    payments = fewest_payments({"A": -1, "B": -5, "C": 3, "D": 1, "E": 2, "F": 0})
    assert plain(payments) == [("A", "D", 1), ("B", "C", 3), ("B", "E", 2)]


def test_a_creditor_is_paid_by_only_one_of_two_equal_debtors():
    payments = fewest_payments({"A": -2, "B": -2, "C": 2, "D": 2})
    assert plain(payments) == [("A", "C", 2), ("B", "D", 2)]


def test_the_table_pays_what_the_players_gained_from_it():
    assert plain(fewest_payments({"A": 3})) == [(None, "A", 3)]


@pytest.mark.parametrize(
    ("balances", "fewest"),
    [
        ((-9, -8, 3, 4, 5, 5), 4),
        ((7, -6, 8, -4, -3, -2), 4),
        ((-1, 12, -11, 20, -13, -7), 4),
        ((100, -60, 71, -58, 90, -55, -40, -13, -35), 6),
        ((1, 2, 4, -7), 3),
    ],
)
def test_each_group_that_cancels_saves_a_payment(balances, fewest):
    left = {f"P{n}": balance for n, balance in enumerate(balances)}
    payments = fewest_payments(left)
    for one in payments:
        left[one.payer] += one.amount
        left[one.payee] -= one.amount
    assert (len(payments), set(left.values())) == (fewest, {0})


def test_four_groups_are_told_apart_however_their_members_are_seated():
    balances = (100, 71, 90, 47, -60, -58, -55, -44, -40, -13, -35, -3)
    assert len(fewest_payments({f"P{n}": n for n in balances})) == 8


def test_beyond_sixteen_parties_everyone_is_still_paid():
    owed = {f"P{n}": n for n in range(1, 18)}
    assert {one.payee: one.amount for one in fewest_payments(owed)} == owed


def test_a_players_balances_are_added_up_within_each_currency():
    balances = [
        ("B", "scudi", -2),
        ("A", "scudi", 5),
        ("B", "scudi", -3),
        ("A", None, -1),
        ("B", None, 1),
    ]
    assert payments_by_currency(balances) == [Debt("A", "B", 1, None), Debt("B", "A", 5, "scudi")]


def test_payments_are_listed_by_currency_and_then_by_name():
    balances = [("A", "Scudi", -1), ("C", "Lire", -1), ("B", "Lire", -1), ("D", None, -1)]
    assert [one.payer for one in payments_by_currency(balances)] == ["D", "B", "C", "A"]


# A carried pot


def test_the_evening_ends_with_what_its_last_hand_carried():
    assert evening("Redeal", "Redeal").carried == 4


def test_a_hand_that_takes_what_the_last_one_left_draws_no_note():
    assert notes("Redeal", ANNA_WINS_6) == []


def test_a_hand_that_begins_with_other_coins_is_a_carry_mismatch():
    assert plain(evening("Redeal", f"Carried: 5 / {ANNA_WINS_6}").findings) == [
        ("G/2", 0, "carry-mismatch", None, "The hand began with 5 on the table, but 'G/1' left 2.")
    ]


def test_a_wrongly_carried_pot_is_traced_to_the_hand_that_won_it():
    found = evening(WRONGLY_CARRIED, "Redeal", "Bruno folds", "Redeal", "Anna folds")
    assert found.wrongly_carried == (WronglyCarried("G/1", 2, "G/3", ("Anna",)),)


def test_a_wrongly_carried_pot_is_not_won_by_a_hand_that_began_without_it():
    found = evening(WRONGLY_CARRIED, "Carried: 0 / Bruno folds")
    assert found.wrongly_carried == (WronglyCarried("G/1", 2),)


def test_a_pot_that_the_wrong_player_collected_was_not_carried():
    assert evening("Anna folds / Anna collects").wrongly_carried == ()


# Purses


def test_a_purse_is_known_if_its_owner_buys_in_before_playing():
    assert bruno(f"Bruno buys in 20 / {ANNA_WINS_6}", ANNA_WINS_6).purse == 8


def test_a_buy_in_before_ones_first_turn_still_pays_the_ante():
    assert bruno(f"{BID} / Bruno buys in 20 / Bruno stakes / Anna collects").purse == 14


@pytest.mark.parametrize(
    "texts",
    [
        [f"{BID} / Bruno stakes / Bruno buys in 9 / Anna collects"],
        [ANNA_WINS_6, f"Bruno buys in 9 / {ANNA_WINS_6}"],
        ["Anna buys in 9 / Anna folds", f"Bruno buys in 9 / {ANNA_WINS_6}"],
    ],
)
def test_a_buy_in_after_playing_leaves_the_purse_unknown(texts):
    assert (bruno(*texts).bought, bruno(*texts).purse) == (9, None)


def test_purses_are_followed_through_a_hand_with_no_purse_lines():
    found = evening(f"Anna buys in 20 / Bruno buys in 20 / {ANNA_WINS_6}", ANNA_WINS_6)
    assert [one.purse for one in found.players] == [32, 8]


def test_buy_ins_add_up():
    found = bruno(f"Bruno buys in 20 / {ANNA_WINS_6} / Bruno buys in 5")
    assert (found.bought, found.purse) == (25, 19)


def test_what_was_bought_is_remembered_while_the_purse_is_unknown():
    assert bruno(f"{ANNA_WINS_6} / Bruno buys in 9", ANNA_WINS_6).bought == 9


def test_a_purse_is_unknown_after_a_hand_with_no_known_winner():
    assert bruno(f"Bruno counts 9 / {NO_KNOWN_WINNER}").purse is None


def test_a_count_makes_the_purse_known_again():
    assert bruno(NO_KNOWN_WINNER, f"Bruno counts 9 / {ANNA_WINS_6}").purse == 3


@pytest.mark.parametrize(
    ("text", "cashed"),
    [
        (f"Bruno buys in 20 / {ANNA_WINS_6} / Bruno cashes out", 14),
        (f"{ANNA_WINS_6} / Bruno cashes out 11", 11),
        (f"{ANNA_WINS_6} / Bruno cashes out", 0),
        (f"{ANNA_WINS_6} / Bruno cashes out 11 / Bruno buys in 4 / Bruno cashes out", 15),
    ],
)
def test_cashing_out_empties_the_purse(text, cashed):
    assert (bruno(text).cashed, bruno(text).purse) == (cashed, 0)


def test_a_voided_hand_counts_only_for_its_purse_lines():
    (hand,) = hands(f"Bruno buys in 20 / {ANNA_WINS_6}")
    found = reckoned([left_after_void(hand)])
    assert (found.hands, found.carried, plain(found.players)) == (
        0,
        0,
        [("Bruno", 0, 0, 0, 0, 20, 0, 20, 0, 0, 0)],
    )


def test_a_note_on_a_voided_hand_names_it_as_it_was_known():
    (hand,) = primero.parse("Players: A, B\nB counts 2\nB counts 3\nA folds")
    played = primero.parse("Players: A, B\nB folds")
    found = reckoned([left_after_void(hand), *played])
    assert [one.hand for one in found.findings] == [hand.id]


def test_a_purse_is_shown_less_the_ante_from_the_start_and_then_step_by_step():
    assert brunos_purse_by_step(f"{BID} / Bruno stakes / Bruno collects") == [19, 19, 14, 26]


def test_a_buy_in_before_the_play_is_shown_less_the_ante():
    assert brunos_purse_by_step("Bruno buys in 5 / Bruno folds") == [19, 24, 24]


def test_winnings_are_not_shown_in_the_purse_until_they_are_collected():
    assert brunos_purse_by_step("Anna folds") == [19, 19]


def test_an_ante_that_is_written_last_is_still_taken_from_the_start():
    assert brunos_purse_by_step(f"{BID} / Bruno antes 3")[0] == 17


def test_an_ante_is_taken_once_and_as_it_was_really_paid():
    assert brunos_purse_by_step(f"Bruno antes 3 / {ANNA_WINS_6}") == [17, 17, 17, 12, 12]


# Notes on the evening


def test_paying_ones_last_coin_is_not_overdrawing():
    assert notes(f"Bruno buys in 6 / {ANNA_WINS_6}") == []


def test_paying_more_than_the_purse_holds_is_overdrawing():
    assert plain(evening(f"Bruno buys in 5 / {ANNA_WINS_6}").findings) == [
        ("G/1", 3, "overdrawn", "Bruno", "Bruno put in 5, with 4 in the purse.")
    ]


def test_an_ante_that_overdraws_is_the_hands_only_note_and_is_at_step_0():
    assert plain(evening(f"Bruno buys in 0 / {ANNA_WINS_6}").findings) == [
        ("G/1", 0, "overdrawn", "Bruno", "Bruno owed an ante of 1, with 0 in the purse.")
    ]


def test_a_player_in_debt_who_pays_nothing_is_not_noted_again():
    texts = f"Bruno buys in 5 / {ANNA_WINS_6}", "Bruno antes 0 / Bruno folds"
    assert notes(*texts) == [(3, "overdrawn")]


def test_going_all_in_with_coins_left_is_noted():
    text = f"Bruno buys in 7 / {BID} / Bruno stakes 5, all in / Anna collects"
    assert plain(evening(text).findings) == [
        ("G/1", 3, "all-in-with-coins", "Bruno", "Bruno went all in, but had 1 left.")
    ]


def test_going_all_in_with_ones_last_coin_is_not_noted():
    assert notes(f"Bruno buys in 6 / {BID} / Bruno stakes 5, all in / Anna collects") == []


def test_a_count_replaces_the_purse_so_that_a_slip_is_noted_once():
    found = evening(f"Bruno counts 9 / {ANNA_WINS_6} / Bruno counts 4 / Bruno counts 4")
    assert plain(found.findings) == [
        ("G/1", 5, "purse-mismatch", "Bruno", "Bruno counted 4, but the record leaves 3.")
    ]


def test_a_count_between_the_payout_and_a_late_show_includes_the_winnings():
    assert notes(f"Anna counts 9 / {ANNA_WINS_6} / Anna counts 15 / Bruno shows 2c") == []


@pytest.mark.parametrize(
    ("count", "noted"),
    [("Bruno counts 3", False), ("Bruno counts 1", False), ("Bruno counts 2", True), ("Bruno counts 5", True),
     ("Anna counts 15", False), ("Anna counts 17", False), ("Anna counts 19", True)],
)  # fmt: skip
def test_a_count_is_noted_only_if_it_is_wrong_both_with_a_payment_and_without(count, noted):
    text = f"Anna counts 9 / Bruno counts 9 / {ANNA_WINS_6} / Bruno pays Anna 2 / {count}"
    assert notes(text) == [(7, "purse-mismatch")] * noted


def test_a_payment_stays_in_doubt_through_later_hands():
    first = f"Bruno counts 20 / {ANNA_WINS_6} / Bruno pays Anna 2"
    assert notes(first, f"{ANNA_WINS_6} / Bruno counts 8") == []


@pytest.mark.parametrize("count", [2, 3])
def test_a_count_ends_the_doubt_about_a_payment(count):
    text = f"Bruno counts 9 / {ANNA_WINS_6} / Bruno pays Anna 2 / Bruno counts 1"
    assert notes(f"{text} / Bruno counts {count}") == [(7, "purse-mismatch")]


# A hand in a list or a season


def test_a_summary_has_the_hands_names_verdict_and_money():
    found = summary(f"Currency: scudi / {BRUNO_OWES_1}")
    assert astuple(found)[:5] == (7, "G/1", "1", EveningKey("G", None, None), "scudi")
    assert astuple(found)[5:11] == ("disputed", 11, ("Anna",), ("Anna", "Bruno"), [5, -5], [1, -1])


def test_a_summarys_results_are_net_plus_owed():
    assert list(summary(BRUNO_OWES_1).results()) == [("Anna", 6), ("Bruno", -6)]


def test_a_summary_of_a_hand_where_no_coin_moved_has_results_of_0():
    (hand,) = hands("Anna folds", head="Game: G / Players: Anna, Bruno")
    assert list(summary_of(1, hand, judge_hand(hand)).results()) == [("Anna", 0), ("Bruno", 0)]


def test_a_summary_has_no_results_if_the_winner_is_unknown():
    assert list(summary(NO_KNOWN_WINNER).results()) == []


def test_the_best_hand_shown_goes_by_type_before_points():
    shown = f"{NO_KNOWN_WINNER} / Anna shows 7c 6c 7s 6s / Bruno shows Kc Qs Jh Kd"
    assert summary(shown).best == BestHand("Bruno", "primero", 40, "Kc Qs Jh Kd")


def test_there_is_no_best_hand_if_none_was_shown():
    assert summary(ANNA_WINS_6).best is None
