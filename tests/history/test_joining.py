"""What our copy of a hand gains from theirs, by the rules of docs/merging.md. There is no log."""

import pytest

from primero._club.joining import Fork, Gain, join, payments_lost, payments_passed_over
from primero._club.lineage import Lineage
from primero._game.hands import at_table
from primero._store.streams import replay_stream
from primero_events import Pay
from primero_events._stream import Renamed, Undone, Voided
from support.copies import changed, club, hand_of, logged, staking

PAYS = Pay("Bruno", "Anna", 1)
TO_BRU = Renamed("Bruno", "Bru")


def joined(ours, theirs, side=None):
    return join(Lineage(ours), Lineage(theirs), lambda key: side)


def merged(ours, theirs, side=None):
    gain = joined(ours, theirs, side)
    return [*changed(ours, *filter(None, [gain.link])), *gain.rows]


def warnings(ours, theirs, side=None):
    lost = payments_lost(replay_stream(ours), replay_stream(merged(ours, theirs, side)))
    return lost + payments_passed_over(Lineage(ours), Lineage(theirs), joined(ours, theirs, side))


def stakes(*amounts, reason=None):
    """A copy in which the stake was first written as 4, and then corrected to each of these."""
    return changed(logged(staking(4)), *map(staking, amounts), reason=reason)


def with_a_purse(*changes):
    return logged(club("Bruno buys in 20 / Anna folds"), *changes)


# One side changed the hand


@pytest.mark.parametrize("amounts", [(), (5,), (5, 3)])
def test_our_hand_or_an_earlier_version_of_it_is_skipped(amounts):
    assert joined(stakes(5, 3), stakes(*amounts)) == Gain()


def test_their_later_changes_are_added_with_their_times_and_reasons():
    theirs = stakes(5, 3, reason="misheard")
    assert joined(stakes(), theirs) == Gain(rows=theirs[3:])


def test_a_return_to_an_earlier_version_is_a_later_change():
    assert hand_of(merged(stakes(5), stakes(5, 4))) == staking(4)


def test_changes_that_cancel_out_are_still_added():
    theirs = stakes(5, 4)
    assert joined(stakes(), theirs) == Gain(rows=theirs[3:])


def test_the_same_correction_on_both_sides_is_skipped():
    assert joined(stakes(5, reason="one"), stakes(5, reason="other")) == Gain()


def test_a_correction_that_we_made_too_and_went_on_from_is_skipped():
    assert joined(stakes(5, 3, reason="one"), stakes(5, reason="other")) == Gain()


def test_what_they_did_after_the_same_correction_is_added():
    theirs = stakes(5, 3, reason="other")
    gain = joined(stakes(5, reason="one"), theirs)
    assert (gain.link.reason, gain.rows) == ("the same on both sides", theirs[4:])


def test_after_the_same_correction_we_go_on_from_their_history():
    theirs = stakes(2, 5, 3, reason="other")
    ours = merged(stakes(5, reason="one"), theirs)
    later = changed(theirs, staking(1))
    assert joined(ours, later) == Gain(rows=later[-1:])


def test_their_versions_from_before_the_same_correction_are_known_afterwards():
    ours = merged(stakes(5, reason="one"), stakes(2, 5, 3, reason="other"))
    assert Lineage(ours).knows(Lineage(stakes(2, reason="other")))


def test_a_hand_copied_as_text_takes_their_later_changes():
    assert hand_of(merged(logged(staking(5)), stakes(5, 3))) == staking(3)


# Both changed the hand


def test_two_corrections_are_a_fork_with_both_versions_and_their_own_reasons():
    shared = stakes(2, reason="shared")
    ours = changed(shared, staking(5), reason="I counted")
    theirs = changed(changed(shared, staking(1), PAYS), staking(3), reason="misheard")
    fork = joined(ours, theirs)
    assert fork == Fork(fork.key, staking(2), staking(5), staking(3), ["I counted"], ["misheard"])


def test_copies_that_share_only_their_header_parted_before_the_first_step():
    assert joined(logged(club("Anna folds")), logged(club("Anna passes"))).parted.steps == ()


def test_copies_with_no_event_in_common_parted_at_the_last_version_that_both_had():
    theirs = logged(staking(1, "Game: G / Hand: 7"), staking(4), staking(2), staking(3))
    assert joined(stakes(2, 5), theirs).parted == staking(2)


def test_copies_with_no_version_in_common_are_compared_with_their_first():
    first = staking(1, "Game: G / Hand: 7")
    assert joined(stakes(5), logged(first, staking(3))).parted == first


def test_a_choice_is_asked_for_by_the_key_of_the_fork():
    ours, theirs = stakes(5), stakes(3)
    answers = {joined(ours, theirs).key: "theirs"}
    assert join(Lineage(ours), Lineage(theirs), answers.get).link.reason == "chose theirs"


def test_another_pair_of_versions_has_another_key():
    pairs = [(5, 3), (5, 2), (1, 3)]
    assert len({joined(stakes(one), stakes(other)).key for one, other in pairs}) == 3


@pytest.mark.parametrize(("side", "kept"), [("ours", 5), ("theirs", 3)])
def test_the_chosen_version_is_kept(side, kept):
    assert hand_of(merged(stakes(5), stakes(3), side)) == staking(kept)


def test_a_choice_is_logged_with_their_reasons():
    gain = joined(stakes(5), stakes(3, reason="misheard"), "ours")
    assert gain.link.reason == "chose ours; theirs: misheard"


def test_we_are_not_asked_again():
    assert joined(merged(stakes(5), stakes(3), "ours"), stakes(3)) == Gain()


def test_our_choice_reaches_their_log_unasked():
    ours = merged(stakes(5), stakes(3), "ours")
    assert hand_of(merged(stakes(3), ours)) == staking(5)


def test_a_choice_that_reaches_their_log_says_where_it_was_made():
    ours = merged(stakes(5), stakes(3), "ours")
    assert joined(stakes(3), ours).link.reason == "as was chosen in the other log"


def test_a_third_log_learns_of_the_version_that_lost():
    third = merged(stakes(3), merged(stakes(5), stakes(3), "theirs"))
    assert joined(third, stakes(5)) == Gain()


def test_opposite_choices_in_two_copies_of_our_log_are_a_fork():
    one, other = (merged(stakes(5), stakes(3), side) for side in ("ours", "theirs"))
    assert isinstance(joined(one, other), Fork)


def test_each_side_ending_where_the_other_began_is_a_fork():
    assert isinstance(joined(stakes(5, 3), stakes(3, 5)), Fork)


@pytest.mark.parametrize("order", [1, -1])
def test_a_line_dropped_on_one_side_is_not_put_back_unasked(order):
    dropped = logged(staking(4), PAYS, staking(4))
    kept = logged(staking(3), Undone(1), staking(4).steps[1], PAYS, Pay("Anna", "Bruno", 2))
    assert isinstance(joined(*[dropped, kept][::order]), Fork)


@pytest.mark.parametrize("order", [1, -1])
def test_a_correction_taken_back_on_one_side_is_not_made_again_unasked(order):
    taken_back, made = stakes(5, 3, 5, reason="one"), stakes(5, 3, reason="other")
    assert isinstance(joined(*[taken_back, changed(made, staking(1))][::order]), Fork)


# Two tables


@pytest.mark.parametrize("order", [1, -1])
def test_a_move_to_a_table_is_in_no_conflict_with_a_correction(order):
    moved = logged(staking(4), at_table(staking(4), "B"))
    assert hand_of(merged(*[moved, stakes(5)][::order])) == at_table(staking(5), "B")


def test_a_move_from_one_table_to_another_is_in_no_conflict_with_a_correction():
    at_a = at_table(staking(4), "A")
    ours, theirs = logged(at_a, at_table(at_a, "B")), logged(at_a, at_table(staking(5), "A"))
    assert hand_of(merged(ours, theirs)) == at_table(staking(5), "B")


def test_a_correction_joined_to_a_move_keeps_its_reason():
    gain = joined(logged(staking(4), at_table(staking(4), "B")), stakes(5, reason="misheard"))
    assert gain.link.reason == "changed on one side, moved on the other; misheard"


@pytest.mark.parametrize(("amount", "table"), [(4, "C"), (3, None)])
def test_a_move_that_is_contradicted_or_comes_with_a_correction_is_a_fork(amount, table):
    ours = logged(staking(4), at_table(staking(4 if table else 5), "B"))
    assert isinstance(joined(ours, logged(staking(4), at_table(staking(amount), table))), Fork)


# Voided hands


def test_their_void_comes_with_the_changes_before_it():
    theirs = changed(stakes(5), Voided("twice"))
    assert joined(stakes(), theirs) == Gain(rows=theirs[3:])


def test_their_void_of_a_hand_that_we_changed_stands_with_a_warning():
    theirs = changed(stakes(3), Voided())
    assert joined(stakes(5), theirs) == Gain(
        rows=theirs[-1:], warning="'G/1' was voided there and changed here. It is voided."
    )


def test_our_void_of_a_hand_that_they_changed_stands_with_a_warning():
    assert joined(changed(stakes(), Voided()), stakes(5)) == Gain(
        warning="'G/1' was voided here and changed there. It is voided."
    )


@pytest.mark.parametrize("reason", [None, "the same correction, for another reason"])
def test_our_void_of_the_version_that_they_hold_needs_no_warning(reason):
    assert joined(changed(stakes(5), Voided()), stakes(5, reason=reason)) == Gain()


def test_a_voided_hand_with_purse_lines_takes_their_renaming():
    theirs = with_a_purse(Voided("theirs"), TO_BRU)
    assert joined(with_a_purse(Voided("ours")), theirs).rows == theirs[-1:]


def test_a_voided_hand_takes_one_renaming_after_another():
    theirs = with_a_purse(Voided(), TO_BRU, Renamed("Bru", "B"), Renamed("Anna", "Bruno"))
    assert hand_of(merged(with_a_purse(Voided()), theirs)).header.players == ("Bruno", "B")


def test_a_voided_hand_with_no_purse_lines_is_not_renamed():
    assert not joined(logged(club(), Voided()), logged(club(), Voided(), TO_BRU)).rows


def test_a_renaming_that_we_made_and_took_back_is_not_made_again():
    ours = with_a_purse(Voided("ours"), TO_BRU, Renamed("Bru", "Bruno"))
    assert not joined(ours, with_a_purse(Voided("theirs"), TO_BRU)).rows


@pytest.mark.parametrize("ours", [Renamed("Anna", "Bru"), Renamed("Bruno", "B")])
def test_two_renamings_of_a_voided_hands_purses_need_a_choice(ours):
    assert isinstance(joined(with_a_purse(Voided(), ours), with_a_purse(Voided(), TO_BRU)), Fork)


@pytest.mark.parametrize("order", [1, -1])
def test_a_renaming_outlives_a_void_on_the_other_side(order):
    rows = merged(*[with_a_purse(Voided()), with_a_purse(TO_BRU)][::order])
    assert (replay_stream(rows).voided, hand_of(rows).header.players) == (True, ("Anna", "Bru"))


# Payments


@pytest.mark.parametrize(("order", "side"), [(1, "theirs"), (-1, "ours")])
def test_a_choice_against_the_version_with_a_payment_is_warned_of(order, side):
    (warning,) = warnings(*[logged(staking(4), PAYS), stakes(5)][::order], side)
    assert "'G/1' no longer has the payment 'Bruno pays Anna 1'" in warning


@pytest.mark.parametrize(("order", "side"), [(1, "ours"), (-1, "theirs")])
def test_a_choice_that_keeps_the_payment_needs_no_warning(order, side):
    assert warnings(*[logged(staking(4), PAYS), stakes(5)][::order], side) == []


def test_a_payment_that_they_dropped_is_warned_of():
    (warning,) = warnings(logged(staking(4), PAYS), logged(staking(4), PAYS, staking(4)))
    assert "no longer has the payment" in warning


def test_a_payment_that_they_made_after_the_same_correction_needs_no_warning():
    assert warnings(stakes(5, reason="one"), changed(stakes(5), PAYS)) == []


def test_their_void_of_a_hand_with_a_payment_is_warned_of():
    (warning,) = warnings(logged(staking(4), PAYS), logged(staking(4), Voided()))
    assert warning.startswith("'G/1' is voided: this strikes out the payment 'Bruno pays Anna 1'")


def test_a_payment_that_we_struck_out_ourselves_needs_no_warning():
    assert warnings(with_a_purse(PAYS, Voided()), with_a_purse(Voided(), TO_BRU)) == []
