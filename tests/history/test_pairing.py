"""Finding our copy of each of their hands and merging whole logs, in memory."""

import pytest
from msgspec.structs import replace

from primero._club.club import Club
from primero._club.conflicts import UnresolvedError
from primero._club.importing import Import
from primero._club.joining import join
from primero._club.lineage import Lineage
from primero._club.merging import MergeChoices, MergeReport
from primero._club.other_logs import OtherLog
from primero._club.pairing import Pairing
from primero._game.hands import at_table, renamed
from primero._store.memory import MemoryStore
from primero_events import Pay
from primero_events._stream import Undone, Voided
from support.copies import changed, club, logged, staking


class OurLog:
    """Each hand, ours or theirs, is given as its rows."""

    def __init__(self, *hands):
        self.store, self.progress = store_of(hands), []
        self.keys = list(self.store.by_stream)

    def pair(self, *hands):
        """For each of theirs, the index of our copy or None."""
        theirs = store_of(hands)
        pairs = Pairing(self.store, OtherLog("theirs", theirs.runs())).pairs(list(theirs.by_stream))
        return [ours and self.keys.index(ours[0].stream) for ours, _ in pairs]

    def merge(self, *hands, **choices):
        other = OtherLog("theirs", store_of(hands).runs())
        request = Import([other], choices=MergeChoices(**choices), progress=self.progress.append)
        return Club(self.store).do(request).merged

    def hands(self):
        return [stream.hand for stream in Club(self.store).find()]


def store_of(hands):
    store = MemoryStore()
    with store.appending() as writer:
        for rows in hands:
            writer.append_copy(None, rows)
    return store


@pytest.fixture
def holding():
    return OurLog


def numbered(number, lines="Anna folds"):
    return club(lines, f"Game: G / Hand: {number}")


def keyless(copy):
    return logged(replace(club(head="Venue: Inn"), key="abc" if copy == 1 else f"abc-{copy}"))


# Which hand is which


def test_a_copied_hand_is_known_by_its_first_event_however_it_went_on(holding):
    opened = logged(club())[:1]
    ours, theirs = (
        changed(opened, *club().steps),
        changed(opened, *staking(4).steps, numbered(7, "Bruno folds")),
    )
    assert holding(logged(numbered(2)), ours).pair(theirs) == [1]


def test_a_hand_that_each_side_imported_is_known_after_renumbering(holding):
    assert holding(logged(club())).pair(logged(club(), numbered(7))) == [0]


def test_identical_hands_with_no_id_are_paired_by_their_copy_numbers(holding):
    assert holding(keyless(1), keyless(2)).pair(keyless(2), keyless(1)) == [1, 0]


def test_one_of_ours_is_paired_with_only_one_of_theirs(holding):
    theirs = logged(club(), Voided()), logged(club())
    assert holding(logged(club())).pair(*theirs) == [0, None]


def test_one_of_theirs_is_paired_with_only_one_of_ours(holding):
    assert holding(logged(club(), Voided()), logged(club())).pair(logged(club())) == [0]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("slip", [(), (Pay("Anna", "Bruno", 1), Undone(1))])
def test_a_hand_copied_as_text_while_it_was_played_is_the_same_hand(holding, order, slip):
    whole = staking(5)
    begun = logged(replace(whole, steps=()), *slip, whole.steps[0])
    ours, theirs = [begun, logged(whole)][::order]
    assert holding(ours).pair(theirs) == [0]


def test_another_hand_under_the_same_id_is_not_ours(holding):
    assert holding(logged(staking(4))).pair(logged(staking(5))) == [None]


def test_a_hand_that_they_gave_up_is_not_the_beginning_of_ours(holding):
    given_up = logged(club("Anna bids 5 on numerus 40"), Voided())
    assert holding(logged(staking(5))).pair(given_up) == [None]


def test_hands_whose_only_line_was_undone_are_not_paired(holding):
    ours, theirs = (logged(club(), Undone(1), Voided()) for _ in range(2))
    assert holding(ours).pair(theirs) == [None]


# A whole merge


def test_a_second_copy_of_a_hand_with_no_id_is_added(holding):
    assert holding(keyless(1)).merge(keyless(2)) == MergeReport(added=["abc-2"])


def test_the_report_says_what_happened_to_each_hand(holding):
    ours = [logged(numbered(number)) for number in range(1, 7)]
    log = holding(
        ours[0],
        changed(ours[1], numbered(2, "Bruno folds")),
        *ours[2:4],
        changed(ours[4], Voided()),
        ours[5],
    )
    theirs = [
        *ours[:2],
        changed(ours[2], numbered(3, "Bruno folds")),
        changed(ours[3], Voided()),
        *ours[4:],
        logged(numbered(7)),
    ]
    report = log.merge(*theirs)
    assert (report.added, report.changed, report.voided) == (["G/7"], ["G/3"], ["G/4"])
    assert (report.skipped, report.warnings, log.progress) == (4, [], [7])


def test_a_void_warns_of_the_change_and_the_payment_that_it_strikes_out(holding):
    shared = logged(club())
    report = holding(changed(shared, Pay("Anna", "Bruno", 1))).merge(changed(shared, Voided()))
    change, payment = report.warnings
    assert "voided there and changed here" in change
    assert "strikes out the payment 'Anna pays Bruno 1'" in payment


def test_a_hand_changed_on_both_sides_stops_the_merge(holding):
    with pytest.raises(UnresolvedError, match="changed on both sides") as stopped:
        holding(logged(staking(4), staking(5))).merge(logged(staking(4), staking(3)))
    assert [(one.ours, one.theirs) for one in stopped.value.forks] == [(staking(5), staking(3))]


def test_a_preference_settles_a_hand_changed_on_both_sides(holding):
    log = holding(logged(staking(4), staking(5)))
    log.merge(logged(staking(4), staking(3)), prefer="theirs")
    assert log.hands() == [staking(3)]


def test_an_answer_about_one_hand_goes_before_the_preference(holding):
    ours, theirs = logged(staking(4), staking(5)), logged(staking(4), staking(3))
    fork, log = join(Lineage(ours), Lineage(theirs), {}.get), holding(ours)
    log.merge(theirs, prefer="ours", answers={fork.key: "theirs"})
    assert log.hands() == [staking(3)]


def test_other_players_hand_under_the_same_id_stops_the_merge(holding):
    theirs = renamed(staking(3), {"Bruno": "Carla"})
    with pytest.raises(UnresolvedError, match="another hand there") as stopped:
        holding(logged(club())).merge(logged(theirs))
    assert stopped.value.clashes == [(club(), theirs)]


def test_a_hand_that_they_renumbered_onto_one_of_ours_is_the_one_that_moves(holding):
    first, second = logged(club()), logged(numbered(2, "Bruno folds"))
    log = holding(first, second)
    log.merge(changed(first, numbered(2)), table="B")
    assert [hand.id for hand in log.hands()] == ["G/B/2", "G/2"]


def test_all_their_new_hands_of_our_evening_come_in_as_the_table_named(holding):
    theirs = logged(staking(3)), logged(numbered(2)), logged(club(head="Game: Other / Hand: 1"))
    report = holding(logged(club())).merge(*theirs, table="B")
    assert report.added == ["G/B/1", "G/B/2", "Other/1"]


def test_a_move_to_a_table_is_logged_with_its_reason(holding):
    log = holding(logged(club()))
    log.merge(logged(numbered(2)), table="B")
    (moved,) = list(Club(log.store).find())[1:]
    assert moved.versions[-1].correction.reason == "another table's hand"


def test_their_voided_hand_is_not_given_to_a_table(holding):
    assert holding(logged(club())).merge(logged(numbered(2), Voided()), table="B").voided == ["G/2"]


def test_no_table_is_made_for_an_evening_in_which_they_have_all_our_hands(holding):
    ours = logged(club())
    assert holding(ours).merge(ours, logged(numbered(2)), table="B").added == ["G/2"]


def test_a_later_merge_remembers_the_table(holding):
    theirs = logged(staking(3))
    log = holding(logged(club()), changed(theirs, at_table(staking(3), "B")))
    assert log.merge(theirs, logged(numbered(2))).added == ["G/B/2"]


def test_a_table_is_not_remembered_if_we_moved_only_some_of_their_hands(holding):
    moved, stayed = logged(club()), logged(numbered(2))
    log = holding(changed(moved, at_table(club(), "B")), stayed)
    assert log.merge(moved, stayed, logged(numbered(3))).added == ["G/3"]
