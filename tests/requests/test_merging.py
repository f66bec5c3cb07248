"""Two copies of a club's log, each gone its own way: what a merge keeps, tells and asks."""

import pytest

from primero._club import (
    AddNote,
    Import,
    MergeChoices,
    Pay,
    Rename,
    Restore,
    TakeBack,
    UnresolvedError,
    Void,
)
from support.clubs import (
    MEG_WINS_5,
    ONE,
    TOM_OWES_10,
    TWO,
    add,
    amend,
    as_other,
    asked,
    club_of,
    copy_of,
    ids,
    last_reason,
    refusal,
    steps,
)
from support.ledgers import words

PREFER = "Where both sides have one hand, choose with --prefer ours or --prefer theirs, or merge at a terminal to be asked hand by hand."
TABLE = "If theirs were played at another table, --table NAME brings them in as that table: give a name that the evening does not have yet."
OWING = "Meg +5, Tom -5, with Tom's debt of 10 to Meg"


@pytest.fixture
def ours():
    return club_of(TOM_OWES_10)


@pytest.fixture
def theirs(ours):
    return copy_of(ours)


def merging(theirs, **choices):
    return Import([as_other(theirs)], choices=MergeChoices(**choices))


def merge(ours, theirs, **choices):
    return ours.do(merging(theirs, **choices))


def tables(club):
    return [one.hand.header.table for one in club.find()]


def void(club, name=ONE):
    club.do(Void(club.one(name)))


def test_a_merge_counts_what_it_added_changed_and_had():
    ours = club_of(TOM_OWES_10, MEG_WINS_5, MEG_WINS_5)
    theirs = copy_of(ours)
    amend(theirs, ONE, "Venue: Inn")
    void(theirs, TWO)
    add(theirs, "Meg folds", "Tom folds", first=4)
    void(theirs, "last")
    intake = merge(ours, theirs)
    assert (intake.imported, intake.amended, intake.skipped) == (2, 2, 1)


@pytest.mark.parametrize(("edit", "moves"), [("Venue: Inn", False), ("5 Meg collects 10", True)])
def test_a_merge_shows_the_hands_whose_money_it_moves(ours, theirs, edit, moves):
    amend(theirs, ONE, edit)
    intake = merge(ours, theirs)
    assert (intake.moves_money, [hand.id for hand, _ in intake.changes()]) == (moves, [ONE] * moves)


def test_a_void_from_the_other_log_moves_money(ours, theirs):
    void(theirs)
    intake = merge(ours, theirs)
    assert (intake.moves_money, [one.id for one in intake.merged.struck], asked(ours)) == (
        True,
        [ONE],
        [],
    )


@pytest.mark.parametrize("own_way", [False, True])
def test_a_void_that_was_undone_there_is_undone_here(ours, own_way):
    void(ours)
    theirs = copy_of(ours)
    theirs.do(Restore(1))
    if own_way:
        add(ours, MEG_WINS_5, first=2)
    intake = merge(ours, theirs)
    assert (intake.moves_money, [one.id for one in intake.merged.restored], asked(ours)) == (
        True,
        [ONE],
        ["Tom Meg 10"],
    )


def test_a_void_that_was_undone_here_stays_undone(ours):
    void(ours)
    theirs = copy_of(ours)
    ours.do(Restore(1))
    add(theirs, MEG_WINS_5, first=2)
    merge(ours, theirs)
    assert asked(ours) == ["Tom Meg 10"]


def test_a_merge_warns_of_a_payment_that_was_taken_back(ours):
    name = ours.do(Pay("Tom", "Meg", 4)).payment.id
    theirs = copy_of(ours)
    theirs.do(TakeBack([name]))
    assert merge(ours, theirs).warnings == [
        f"the payment '{name}' was taken back in the other log."
    ]


def test_a_merge_warns_of_a_pays_line_that_a_void_strikes_out():
    ours = club_of(f"{TOM_OWES_10} / Tom pays Meg 10")
    void(theirs := copy_of(ours))
    (warning,) = merge(ours, theirs).warnings
    assert warning.startswith(f"'{ONE}' is voided: this strikes out the payment 'Tom pays Meg 10'.")


def test_a_debt_paid_in_both_copies_is_paid_once(ours, theirs):
    for club in (ours, theirs):
        club.do(Pay("Tom", "Meg", 10))
    merge(ours, theirs)
    assert (asked(ours), [one.kind for one in ours.ledger().questions()]) == ([], ["paid-twice"])


@pytest.mark.parametrize(
    ("here", "lines"),
    [
        ("5 Tom collects 9", ["Tom Meg 4"]),
        ("after 5 Tom settles 3 with Meg", ["Tom Meg 3", "Tom Meg 4"]),
    ],
)
def test_a_settles_line_is_in_no_conflict_with_a_change_of_its_hand(ours, theirs, here, lines):
    amend(ours, ONE, here)
    amend(theirs, ONE, "after 5 Tom settles 4 with Meg", reason="paid")
    merge(ours, theirs)
    assert (sorted(words(ours.ledger().payments)), last_reason(ours)) == (
        lines,
        "the payments of both sides; paid",
    )


def test_a_settles_line_that_one_side_dropped_stays_dropped():
    ours = club_of(f"{TOM_OWES_10} / Tom settles 4 with Meg / Tom settles 1 with Meg")
    theirs = copy_of(ours)
    amend(ours, ONE, "Venue: Inn")
    amend(theirs, ONE, "6 drop")
    merge(ours, theirs)
    assert words(ours.ledger().payments) == ["Tom Meg 1"]


def test_the_notes_of_both_sides_are_kept_in_their_places(ours, theirs):
    ours.do(AddNote(ONE, "b", 1))
    ours.do(AddNote(ONE, "d"))
    theirs.do(AddNote(ONE, "a", 0))
    theirs.do(AddNote(ONE, "c", 4))
    merge(ours, theirs)
    assert [(place, line) for place, line in enumerate(steps(ours)) if "Note" in line] == [
        (0, "Note: a"),
        (2, "Note: b"),
        (5, "Note: c"),
        (8, "Note: d"),
    ]


def test_a_note_that_one_side_dropped_stays_dropped():
    ours = club_of(f"{TOM_OWES_10} / Note: kept / Note: dropped")
    theirs = copy_of(ours)
    amend(ours, ONE, "Venue: Inn")
    amend(theirs, ONE, "7 drop")
    merge(ours, theirs)
    assert (steps(ours)[5:], last_reason(ours)) == (["Note: kept"], "the changes of both sides")


def test_a_note_at_the_end_stays_there_when_the_other_side_adds_a_step(ours, theirs):
    ours.do(AddNote(ONE, "late"))
    amend(theirs, ONE, "after 5 Tom pays Meg 4")
    merge(ours, theirs)
    assert steps(ours)[5:] == ["Tom pays Meg 4", "Note: late"]


def test_a_new_name_is_in_no_conflict_with_a_correction(ours, theirs):
    ours.do(Rename("Tom", "Will"))
    amend(theirs, ONE, "after 5 Tom pays Meg 4")
    merge(ours, theirs)
    assert asked(ours) == ["Will Meg 6"]


def test_two_new_names_for_one_player_need_a_choice(ours, theirs):
    ours.do(Rename("Tom", "Will"))
    theirs.do(Rename("Tom", "Bill"))
    assert "has been changed on both sides" in refusal(ours, merging(theirs))


@pytest.mark.parametrize("renamed_here", [True, False])
def test_a_new_name_reaches_the_hands_of_the_other_log(ours, theirs, renamed_here):
    one, other = (ours, theirs) if renamed_here else (theirs, ours)
    one.do(Rename("Tom", "Will"))
    add(other, TOM_OWES_10, first=2)
    assert merge(ours, theirs).warnings == [
        "'Tom' was renamed to 'Will' in one of the logs, so that is done in 1 more hand of the other."
    ]
    assert asked(ours) == ["Will Meg 20"]


def test_their_new_hands_take_our_spellings(ours):
    merge(ours, club_of(TOM_OWES_10.replace("Tom", "TOM"), first=2, game="g", players="Meg, TOM"))
    assert (asked(ours), last_reason(ours, TWO)) == (["Tom Meg 20"], "as this log spells it")


@pytest.fixture
def forked(ours, theirs):
    amend(ours, ONE, "5 Meg collects 10", reason="a slip")
    amend(theirs, ONE, "2 Tom stakes 4")
    return ours, theirs


def test_a_fork_is_told_with_what_each_side_gives(ours, theirs):
    amend(ours, ONE, "5 Meg collects 10", reason="a slip")
    amend(theirs, ONE, "Venue: Inn")
    assert refusal(ours, merging(theirs)).splitlines() == [
        "Conflict in 1 hand. Nothing was written.",
        f"'{ONE}' has been changed on both sides.",
        "  Ours (a slip): clean, pot 10",
        "    - 5. Tom collects 10",
        "    + 5. Meg collects 10",
        "    That gives Meg +5, Tom -5.",
        "  Theirs: disputed, pot 10",
        "    + Venue: Inn",
        f"    That gives {OWING}.",
        "  Both can be kept. That gives Meg +5, Tom -5.",
        PREFER,
        "--prefer both keeps two corrections that touch different lines.",
    ]


@pytest.mark.parametrize(
    ("side", "lines"),
    [
        ("ours", ("Tom stakes 5", "Meg collects 10")),
        ("theirs", ("Tom stakes 4", "Tom collects 10")),
        ("both", ("Tom stakes 4", "Meg collects 10")),
    ],
)
def test_a_fork_is_settled_as_is_preferred(forked, side, lines):
    ours, theirs = forked
    merge(ours, theirs, prefer=side)
    assert (steps(ours)[1], steps(ours)[4], last_reason(ours)) == (*lines, f"chose {side}")


def test_an_answer_for_one_fork_comes_before_the_preference(forked):
    ours, theirs = forked
    with pytest.raises(UnresolvedError) as raised:
        merge(ours, theirs)
    merge(ours, theirs, prefer="ours", answers={raised.value.forks[0].key: "theirs"})
    assert steps(ours)[1] == "Tom stakes 4"


@pytest.mark.parametrize(
    ("side", "warnings"),
    [
        ("ours", [f"Their correction of '{ONE}' is dropped. It gave {OWING}. Now: Meg +5, Tom -5."]),
        ("theirs", [f"Our correction of '{ONE}' is dropped. It gave Meg +5, Tom -5. Now: {OWING}."]),
        ("both", []),
    ],
)  # fmt: skip
def test_a_dropped_correction_is_told_with_its_money(ours, theirs, side, warnings):
    amend(ours, ONE, "5 Meg collects 10")
    amend(theirs, ONE, "Venue: Inn")
    assert merge(ours, theirs, prefer=side).warnings == warnings


@pytest.mark.parametrize(
    ("here", "there"),
    [
        ("Venue: Inn", "Venue: Hall"),
        ("5 Tom collects 9", "5 Tom collects 8"),
        ("5 drop", "5 Tom collects 8"),
        ("after 5 Tom pays Meg 1", "after 5 Tom pays Meg 2"),
        ("after 5 Tom pays Meg 1", "after 4 Tom pays Meg 1"),
    ],
)
def test_two_changes_of_one_thing_cannot_both_be_kept(ours, theirs, here, there):
    amend(ours, ONE, here)
    amend(theirs, ONE, there)
    assert refusal(ours, merging(theirs, prefer="both")).endswith(PREFER)


def test_changes_of_neighbouring_lines_are_both_kept_and_a_shared_one_once(ours, theirs):
    amend(ours, ONE, "1 Meg bids 6 on numerus 40", "2 Tom stakes 6")
    amend(theirs, ONE, "2 Tom stakes 6", "3 Meg shows Qc As 7h 5d")
    merge(ours, theirs, prefer="both")
    assert steps(ours)[:3] == ["Meg bids 6 on numerus 40", "Tom stakes 6", "Meg shows Qc As 7h 5d"]


def test_the_side_that_is_dropped_keeps_its_payments_and_its_notes(forked):
    ours, theirs = forked
    amend(theirs, ONE, "after 5 Tom settles 4 with Meg", "after 6 Note: in cash")
    merge(ours, theirs, prefer="ours")
    assert steps(ours)[4:] == ["Meg collects 10", "Tom settles 4 with Meg", "Note: in cash"]


def test_a_pays_line_on_the_side_that_is_dropped_draws_a_warning(forked):
    ours, theirs = forked
    amend(theirs, ONE, "after 5 Tom pays Meg 4")
    assert (
        "no longer has the payment 'Tom pays Meg 4'"
        in merge(ours, theirs, prefer="ours").warnings[-1]
    )


@pytest.mark.parametrize(("side", "moved_here"), [("ours", False), ("theirs", True)])
def test_a_hand_stays_at_the_table_that_the_dropped_side_moved_it_to(forked, side, moved_here):
    ours, theirs = forked
    amend(ours if moved_here else theirs, ONE, "Table: B")
    merge(ours, theirs, prefer=side)
    assert tables(ours) == ["B"]


def test_a_hand_that_is_voided_here_and_changed_there_says_what_it_gave(ours, theirs):
    void(ours)
    amend(theirs, ONE, "Venue: Inn")
    assert merge(ours, theirs).warnings == [
        f"'{ONE}' was voided here and changed there. It is voided. As changed, it gave {OWING}."
    ]


def test_two_accounts_of_one_hand_need_a_choice(ours):
    assert refusal(ours, merging(club_of(MEG_WINS_5))).splitlines() == [
        "Conflict in 1 hand. Nothing was written.",
        f"'{ONE}' is written differently there, with the same players (- ours, + theirs).",
        "  - 5. Tom collects 10",
        "  + 5. Meg collects 10",
        PREFER,
        TABLE,
    ]


def test_the_account_that_is_passed_over_stays_in_the_history(ours):
    intake = merge(ours, club_of(f"Note: x / {TOM_OWES_10}"), prefer="ours")
    assert [len(one.hand.steps) for one in ours.one(ONE).versions] == [5, 6, 5]
    assert intake.warnings == [
        f"'{ONE}' had two accounts. The other stays in its history, and counts for nothing. The money is the same by both."
    ]


def test_another_hand_under_our_id_needs_a_table():
    ours, theirs = club_of("Meg folds"), club_of("Meg folds", players="Meg, Ann")
    assert refusal(ours, merging(theirs)).splitlines() == [
        "Conflict in 1 hand. Nothing was written.",
        f"'{ONE}' is another hand there than here (- ours, + theirs).",
        "  - Players: Meg, Tom",
        "  + Players: Meg, Ann",
        TABLE,
    ]


@pytest.mark.parametrize("players", ["Meg, Tom", "Meg, Ann"])
def test_only_ten_conflicts_of_a_kind_are_shown(players):
    ours, theirs = club_of(*["Meg folds"] * 11), club_of(*["Meg passes"] * 11, players=players)
    said = refusal(ours, merging(theirs))
    assert (said.count("(- ours"), "in 11 hands." in said, "\nThere are 1 more.\n" in said) == (
        10,
        True,
        True,
    )


def test_their_payments_are_not_moved_to_a_table(ours):
    theirs = club_of(MEG_WINS_5, MEG_WINS_5)
    theirs.do(Pay("Tom", "Meg", 1))
    merge(ours, theirs, table="B")
    assert tables(ours) == [None, "B", "B", None]


@pytest.mark.parametrize(
    ("source", "players", "table", "more"),
    [
        (None, "Meg, Ann", "ABCD", [""]),
        ("phone WXYZ", "Meg, Tom", "ABCD", [" The same players sit at both. If they are the same hands, void one of each pair."]),
        ("phone ABCD", "Meg, Tom", None, []),
    ],
)  # fmt: skip
def test_a_phone_has_a_table_of_its_own_if_another_kept_that_evening(source, players, table, more):
    ours = club_of(MEG_WINS_5, source=source)
    intake = merge(ours, club_of("Meg folds", first=2, source="phone ABCD", players=players))
    told = "'G/2026-01-05' was kept elsewhere too, so the hands that come from phone ABCD become its table ABCD."
    assert (tables(ours), intake.warnings) == ([None, table], [told + one for one in more])


def test_a_phones_later_hands_follow_it_to_its_table(ours):
    phone = club_of("Meg folds", source="phone ABCD", players="Meg, Ann")
    merge(ours, phone)
    add(phone, "Ann folds", first=2, source="phone ABCD", players="Meg, Ann")
    assert (merge(ours, phone).warnings, tables(ours)) == ([], [None, "ABCD", "ABCD"])


def test_a_phone_that_goes_on_from_our_hands_stays_at_our_table(ours, theirs):
    add(theirs, "Meg folds", first=2, source="phone ABCD")
    ours.do(Pay("Tom", "Meg", 1))
    merge(ours, theirs)
    assert TWO in ids(ours)


def test_a_header_changed_on_each_side_is_kept_from_both(ours, theirs):
    amend(ours, ONE, "Venue: Inn")
    amend(theirs, ONE, "Money: counters")
    merge(ours, theirs, prefer="both")
    header = ours.one(ONE).hand.header
    assert (header.venue, header.money) == ("Inn", "counters")


def test_a_payment_does_not_hide_a_conflict_in_the_play(forked):
    ours, theirs = forked
    amend(theirs, ONE, "after 5 Tom settles 4 with Meg")
    assert "has been changed on both sides" in refusal(ours, merging(theirs))


def test_two_corrections_of_one_payment_need_a_choice(ours):
    name = ours.do(Pay("Tom", "Meg", 4)).payment.id
    theirs = copy_of(ours)
    amend(ours, name, "1 Tom settles 5 with Meg")
    amend(theirs, name, "1 Tom settles 6 with Meg")
    merge(ours, theirs, prefer="theirs")
    assert words(ours.ledger().payments) == ["Tom Meg 6"]


def test_both_logs_come_to_one_hand_from_the_payments_of_each(ours, theirs):
    amend(ours, ONE, "after 5 Tom settles 4 with Meg")
    amend(theirs, ONE, "after 5 Tom settles 3 with Meg")
    before = copy_of(ours)
    merge(ours, theirs)
    merge(theirs, before)
    assert steps(ours) == steps(theirs)


def test_a_void_that_was_undone_there_is_undone_though_we_changed_the_hand_first(ours, theirs):
    void(theirs)
    ours.do(AddNote(ONE, "ours"))
    merge(ours, theirs)
    theirs.do(Restore(1))
    merge(ours, theirs)
    assert (asked(ours), steps(ours)[-1]) == (["Tom Meg 10"], "Note: ours")


def test_two_new_names_in_a_row_reach_our_own_hands(ours, theirs):
    theirs.do(Rename("Tom", "Will"))
    theirs.do(Rename("Will", "Bill"))
    add(ours, TOM_OWES_10, first=2)
    merge(ours, theirs)
    assert asked(ours) == ["Bill Meg 20"]


def test_a_new_name_does_not_join_two_who_sat_together(ours, theirs):
    theirs.do(Rename("Tom", "Will"))
    add(ours, "Tom folds", first=2, players="Tom, Will")
    merge(ours, theirs)
    assert ours.one(TWO).hand.header.players == ("Tom", "Will")


def test_the_hands_of_two_phones_are_not_taken_for_two_accounts_of_one():
    ours = club_of(TOM_OWES_10, source="phone WXYZ")
    merge(ours, club_of(MEG_WINS_5, source="phone ABCD"))
    assert tables(ours) == [None, "ABCD"]
