"""An import takes each hand once, all or none, and a corrected file loses nothing of the log's."""

import pytest
from msgspec.structs import replace

from primero._club import AddNote, Import, MergeChoices, Pay, Rename, Void, on_clash_for
from support.clubs import (
    MEG_WINS_5,
    OBJECTED,
    ONE,
    SHOWN,
    TOM_OWES_10,
    TWO,
    add,
    amend,
    asked,
    club_of,
    hands,
    ids,
    last_reason,
    refusal,
    steps,
)
from support.ledgers import words

OTHER_ID = "give it another Hand:, Table:, Date: or Game: (or --table NAME, --game NAME)."
DIFFERENCE = "Nothing was written.\n  - 5. Tom collects 10\n  + 5. Meg collects 10\n"
TOM_OWES_12 = TOM_OWES_10.replace(" 5 ", " 6 ").replace("10", "12")
STRANGERS = hands("Ann folds", players="Ann, Zoe")


@pytest.fixture
def club():
    return club_of(TOM_OWES_10)


def counted(intake):
    return intake.imported, intake.amended, intake.skipped


def corrected(club, *texts, **headers):
    return club.do(Import([hands(*texts, **headers)], "amend"))


@pytest.mark.parametrize(
    ("amends", "forces", "way"),
    [(False, True, "refuse"), (True, False, "amend"), (True, True, "force")],
)
def test_force_counts_only_with_amend(amends, forces, way):
    assert on_clash_for(amends, forces) == way


def test_an_import_counts_what_it_added_and_what_it_had():
    intake = add(club_of(TOM_OWES_10, MEG_WINS_5), TOM_OWES_10, MEG_WINS_5, "Meg folds")
    assert (counted(intake), intake.events, intake.warnings) == ((1, 0, 2), 2, [])
    assert (intake.moves_money, intake.ledger, intake.corrected) == (False, None, [])


def test_a_hand_that_is_given_twice_is_taken_once(club):
    assert counted(club.do(Import([hands(MEG_WINS_5, first=2)] * 2))) == (1, 0, 1)


def test_a_voided_hand_does_not_come_back_with_its_file(club):
    club.do(Void(club.one(ONE)))
    intake = corrected(club, TOM_OWES_10)
    assert (counted(intake), intake.warnings, asked(club)) == ((0, 0, 1), [], [])


def test_no_hand_is_lost_between_batches(club, monkeypatch):
    monkeypatch.setattr("primero._club.importing._STEPS_AT_ONCE", 12)
    sizes = []
    intake = club.do(Import([hands(*["Meg folds"] * 21, first=2)], progress=sizes.append))
    assert (sizes, intake.imported, len(intake.first_hands)) == ([2] * 10 + [1], 21, 20)


def test_other_content_under_a_logged_id_is_refused(club):
    assert refusal(club, Import([hands(MEG_WINS_5, "Meg folds")])) == (
        f"Conflict: the log already holds '{ONE}' with other content (- log, + file). {DIFFERENCE}"
        f"If this corrects it, import with --amend. If it is another hand, {OTHER_ID}\n"
        f'If it is a second account, see the two side by side: primero compare "{ONE}" FILE'
    )


def test_two_new_hands_with_one_id_are_refused(club):
    assert refusal(club, Import([hands(text, first=2) for text in (TOM_OWES_10, MEG_WINS_5)], "amend")) == (
        f"Conflict: two different hands in this import have the id '{TWO}'. {DIFFERENCE}Remove one, or {OTHER_ID}"
    )  # fmt: skip


def test_two_corrections_of_one_hand_are_refused(club):
    assert "two different hands" in refusal(
        club, Import([hands(MEG_WINS_5), hands(TOM_OWES_12)], "amend")
    )


def test_a_hand_of_strangers_does_not_correct_ours(club):
    assert refusal(club, Import([STRANGERS], "amend")).endswith(
        f"\nThey share no player, so this is probably another table's hand: {OTHER_ID} To replace the logged hand all the same, import with --amend --force."
    )


def test_a_hand_of_strangers_replaces_ours_by_force(club):
    intake = club.do(Import([STRANGERS], "force"))
    assert (counted(intake), intake.warnings, steps(club)) == ((0, 1, 0), [], ["Ann folds"])


@pytest.mark.parametrize(("more", "end"), [(20, "+ 25. Note: 19"), (21, "… and 1 more")])
def test_a_clash_shows_twenty_lines(club, more, end):
    notes = " / ".join(f"Note: {number}" for number in range(more))
    assert f"  {end}\nIf this" in refusal(club, Import([hands(f"{TOM_OWES_10} / {notes}")]))


@pytest.mark.parametrize(("reason", "kept"), [(None, "import --amend"), ("retyped", "retyped")])
def test_a_corrected_file_corrects_the_hand(club, reason, kept):
    intake = club.do(Import([hands(MEG_WINS_5)], "amend", reason))
    assert (counted(intake), intake.moves_money, intake.warnings) == ((0, 1, 0), True, [])
    assert (asked(club), last_reason(club), len(club.one(ONE).versions)) == ([], kept, 2)


def test_a_corrected_hand_is_shown_with_what_is_still_unpaid(club):
    club.do(Pay("Tom", "Meg", 4))
    ((hand, change),) = corrected(club, TOM_OWES_12).changes()
    assert (hand.id, words(change.after.transfers)) == (ONE, ["Tom Meg 8"])


def test_the_first_hand_that_moves_money_is_shown_after_twenty_others():
    club = club_of(*["Meg folds"] * 21, TOM_OWES_10, TOM_OWES_10)
    intake = corrected(club, *["Meg folds / Note: x"] * 21, MEG_WINS_5, MEG_WINS_5)
    assert [new.header.label for _, new in intake.corrected][19:] == ["20", "22"]


@pytest.mark.parametrize("way", ["amend", "force"])
def test_an_import_that_was_to_correct_says_if_it_only_added(club, way):
    assert club.do(Import([hands(MEG_WINS_5, first=2)], way)).warnings == [
        "No hand under a logged id had changed, so it only added new ones."
    ]


@pytest.mark.parametrize("way", ["amend", "force"])
def test_an_old_file_does_not_undo_a_correction(club, way):
    amend(club, ONE, "5 Meg collects 10")
    assert club.do(Import([hands(TOM_OWES_10)], way)).warnings == [
        f"'{ONE}' was skipped: the file has its version 1, which has been corrected since. To return to that: primero amend \"{ONE}\" --revert 1"
    ]
    assert asked(club) == []


@pytest.mark.parametrize("edits", [[], ["after 5 Tom pays Meg 4"]])
def test_a_corrected_file_is_known_the_next_time(club, edits):
    amend(club, ONE, *edits)
    corrected(club, TOM_OWES_12)
    intake = corrected(club, TOM_OWES_12)
    assert (counted(intake), intake.warnings) == ((0, 0, 1), [])


@pytest.mark.parametrize(
    "line",
    [
        "Tom pays Meg 4",
        "Tom settles 4 with Meg",
        "Note: loudly",
        "Tom objects: no",
        "Tom owes Meg 3",
    ],
)
def test_a_corrected_file_keeps_what_was_added_in_the_log(club, line):
    amend(club, ONE, f"after 5 {line}")
    assert corrected(club, TOM_OWES_12).kept == [f"'{ONE}' keeps '{line}' from the log."]
    assert steps(club)[4:] == ["Tom collects 12", line]


def test_a_corrected_file_keeps_two_like_payments(club):
    amend(club, ONE, "after 5 Tom pays Meg 4")
    amend(club, ONE, "after 6 Tom pays Meg 4")
    corrected(club, TOM_OWES_12)
    assert asked(club) == ["Tom Meg 4"]


def test_a_corrected_file_does_not_bring_back_a_payment_that_was_dropped(club):
    amend(club, ONE, "after 5 Tom pays Meg 4")
    amend(club, ONE, "6 drop")
    corrected(club, TOM_OWES_12)
    assert asked(club) == ["Tom Meg 12"]


@pytest.mark.parametrize(
    ("in_the_log", "in_the_file", "after"),
    [
        ("Tom pays Meg 4", "Tom pays Meg 4", ["Tom pays Meg 4"]),
        ("Tom pays Meg 4", "Tom pays Meg 5", ["Tom pays Meg 5"]),
        ("Tom pays Meg 4", "Tom pays the table 5", ["Tom pays the table 5", "Tom pays Meg 4"]),
        ("Tom pays Meg 4", "The table pays Meg 5", ["The table pays Meg 5", "Tom pays Meg 4"]),
        ("Tom pays Meg 4", "Tom settles 5 with Meg", ["Tom settles 5 with Meg", "Tom pays Meg 4"]),
        ("Tom owes Meg 3", "The hand is dead", ["The hand is dead"]),
        ("Tom owes Meg 3", "Tom objects: no", ["Tom owes Meg 3", "Tom objects: no"]),
        ("Note: ours", "Note: theirs", ["Note: theirs", "Note: ours"]),
    ],
)
def test_a_files_own_line_about_the_same_thing_takes_the_logs_place(
    club, in_the_log, in_the_file, after
):
    amend(club, ONE, f"after 5 {in_the_log}")
    corrected(club, f"{TOM_OWES_12} / {in_the_file}")
    assert steps(club)[5:] == after


def test_an_objection_that_was_answered_stays_answered():
    club = club_of(OBJECTED)
    amend(club, ONE, "decide stands")
    corrected(club, f"{TOM_OWES_12} / Tom objects: no")
    assert asked(club) == ["Tom Meg 12"]


def test_a_kept_note_stays_beside_its_step(club):
    club.do(AddNote(ONE, "loudly", 1))
    corrected(club, TOM_OWES_12)
    assert steps(club).index("Note: loudly") == 1


def test_a_file_may_drop_a_payment_of_its_own_with_a_warning():
    club = club_of(f"{TOM_OWES_10} / Tom pays Meg 4")
    (warning,) = corrected(club, TOM_OWES_10).warnings
    assert ("no longer has the payment" in warning, asked(club)) == (True, ["Tom Meg 10"])


def test_a_file_may_drop_a_payment_that_an_earlier_file_added(club):
    corrected(club, f"{TOM_OWES_10} / Tom pays Meg 4")
    corrected(club, TOM_OWES_12)
    assert asked(club) == ["Tom Meg 12"]


def test_a_payment_is_not_kept_for_one_who_is_no_longer_seated(club):
    amend(club, ONE, "after 5 Tom pays Meg 4")
    corrected(club, "Ann folds", players="Tom, Ann")
    assert steps(club) == ["Ann folds"]


def test_a_corrected_file_takes_the_new_names_with_their_payments(club):
    amend(club, ONE, "after 5 Tom pays Meg 4")
    club.do(Rename("Tom", "Will"))
    corrected(club, TOM_OWES_12)
    assert asked(club) == ["Will Meg 8"]


def test_a_corrected_file_keeps_the_totals_and_the_winner_given_in_the_log():
    gap = "Meg bids 5 on numerus 40 / Play was missed"
    club = club_of(gap)
    amend(club, ONE, "totals 7 7 won by Tom")
    corrected(club, gap.replace("5", "6"))
    assert [one.result for one in club.ledger().evenings[0].players] == [-7, 7]


def test_a_files_own_winner_stands_beside_the_logs_totals():
    gap = f"Meg bids 5 on numerus 40 / Play was missed / {SHOWN}"
    club = club_of(gap)
    amend(club, ONE, "totals 7 7 won by Tom")
    corrected(club, f"{gap} / Meg collects")
    assert [one.net for one in club.ledger().evenings[0].players] == [7, -7]


def test_later_hands_are_numbered_on_and_those_in_the_log_left_out():
    club = club_of(TOM_OWES_10, "Meg folds")
    intake = club.do(Import([hands(MEG_WINS_5, TOM_OWES_10, "Tom folds")], "number on"))
    assert (counted(intake), [one[-1] for one in ids(club)]) == ((2, 0, 1), ["1", "2", "3", "4"])


def test_hands_that_clash_with_none_keep_their_numbers(club):
    club.do(Import([hands(TOM_OWES_10) + hands(MEG_WINS_5, first=7)], "number on"))
    assert ids(club) == [ONE, "G/2026-01-05/7"]


@pytest.mark.parametrize(("own", "table"), [(None, "B"), ("C", "C")])
def test_an_import_gives_its_table_to_hands_that_have_none(club, own, table):
    club.do(Import([hands(MEG_WINS_5, table=own)], choices=MergeChoices(table="B")))
    assert [one.hand.header.table for one in club.find()] == [None, table]


def test_a_chats_hand_that_the_log_has_with_no_date_is_not_counted_twice():
    club = club_of(TOM_OWES_10, date=None)
    intake = club.do(
        Import([[replace(one, dated_by_a_chat=True) for one in hands(TOM_OWES_10, MEG_WINS_5)]])
    )
    assert (counted(intake), ids(club)) == ((1, 0, 1), ["G/1", TWO])
    assert intake.warnings == [
        f"'{ONE}' was skipped: the log has the same play with no date, as 'G/1'. If they are two hands, give that one its date first."
    ]


def test_an_import_takes_the_logs_spellings(club):
    add(
        club,
        TOM_OWES_10.replace("Tom", "TOM"),
        first=2,
        game="g",
        currency="Scudi",
        players="Meg, TOM",
    )
    assert (ids(club), asked(club)) == ([ONE, TWO], ["Tom Meg 20"])


APART = "They are counted apart."
RENAME = "If they are one, rename one of them. `primero rename` does that."


@pytest.mark.parametrize(
    ("headers", "warnings"),
    [
        ({"players": "Meg, Tomm"}, [f"'Tomm' is a new player, and the log has 'Tom'. {APART} {RENAME}"]),
        ({"players": "Meg, Ann, Tóm"}, [f"'Tóm' is a new player, and the log has 'Tom'. {APART} {RENAME}"]),
        ({"players": "Meg, Tom, Tomm"}, []),
        ({"players": "Meg, Tom2"}, []),
        ({"players": "Meg, Will"}, []),
        ({"currency": "scúdi"}, [f"'scúdi' is a new currency, and the log has 'scudi'. {APART}"]),
        ({"currency": "scudii"}, []),
    ],
)  # fmt: skip
def test_a_new_name_that_is_like_an_old_one_draws_a_warning(club, headers, warnings):
    assert add(club, "Meg folds", first=2, **headers).warnings == warnings


def test_two_new_names_that_are_alike_draw_a_warning(club):
    intake = add(club, "Meg folds", "Players: Meg, Willl / Meg folds", first=2, players="Meg, Will")
    assert intake.warnings == [f"'Willl' is a new player, and so is 'Will'. {APART} {RENAME}"]


@pytest.mark.parametrize(("players", "count"), [("Meg, Tom", 1), ("Meg, Tom, Will", 0)])
def test_a_name_that_was_given_up_draws_a_warning_unless_the_two_sit_together(club, players, count):
    club.do(Rename("Tom", "Will"))
    warning = "'Tom' was renamed to 'Will', and is counted apart. If they are one, use 'Will'."
    assert add(club, "Meg folds", first=2, players=players).warnings == [warning] * count


def test_a_files_own_totals_take_the_place_of_the_logs():
    gap = f"Meg bids 5 on numerus 40 / Play was missed / {SHOWN} / Meg collects"
    club = club_of(gap)
    amend(club, ONE, "totals 7 7")
    corrected(club, gap.replace("missed", "missed / Meg puts in 9 / Tom puts in 9"))
    assert [one.net for one in club.ledger().evenings[0].players] == [9, -9]


def test_a_file_may_drop_a_payment_of_its_own_after_a_correction_in_the_log():
    club = club_of(f"{TOM_OWES_10} / Tom pays Meg 4")
    amend(club, ONE, "Venue: Inn")
    corrected(club, TOM_OWES_10)
    assert asked(club) == ["Tom Meg 10"]


def test_a_payment_is_not_kept_from_a_payer_who_is_no_longer_seated(club):
    amend(club, ONE, "after 5 Tom pays Meg 4")
    corrected(club, "Ann folds", players="Meg, Ann")
    assert steps(club) == ["Ann folds"]


def test_a_dated_hand_that_is_not_from_a_chat_is_another_than_an_undated_one():
    assert counted(add(club_of(TOM_OWES_10, date=None), TOM_OWES_10)) == (1, 0, 0)
