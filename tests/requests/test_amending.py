"""Corrections, voids and new names: what each does to the log, and what it warns of."""

import pytest

import primero
from primero._club import AddNote, Amend, Pay, Rename, Restore, SetHeader, Void, VoidNamed
from primero._club.changes import results_in_words
from primero._club.corrections import Renaming
from primero._club.edits import (
    AcceptMend,
    AddStep,
    Decide,
    DropStep,
    ReplaceStep,
    SetCarried,
    read_edit,
    read_totals,
)
from primero._game.syntax import MAX_LINE, UnreadableError
from primero._mends import Totals
from support.clubs import (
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
    hands,
    ids,
    last_reason,
    refusal,
    steps,
)
from support.ledgers import words

PAID = f"{TOM_OWES_10} / Tom pays Meg 10"
CARRIED = "Meg folds / The pot is carried"
SHORT = "Meg bids 5 on numerus 40 / Tom stakes 4 / Meg shows Qc As 7h 4d / Meg collects"


@pytest.fixture
def club():
    return club_of(TOM_OWES_10)


def amending(club, name, *edits):
    return Amend(club.one(name), list(map(read_edit, edits)))


@pytest.mark.parametrize(
    ("typed", "edit"),
    [
        ("5 s 4", ReplaceStep(5, "s 4")),
        ("5 DROP", DropStep(5)),
        ("after 5 s 4", AddStep(5, "s 4")),
        ("carried 7", SetCarried(7)),
        ("mend", AcceptMend(1)),
        ("mend 2", AcceptMend(2)),
        ("decide dead.", Decide("dead")),
        ("decide stands: we voted ", Decide("stands", "we voted")),
        ("totals 5 4 ALL IN won by Meg", Totals(((5, False), (4, True)), "Meg")),
    ],
)
def test_a_correction_is_read(typed, edit):
    assert read_edit(typed) == edit


def test_totals_are_read_without_their_word():
    assert read_totals(" 5 4 ") == Totals(((5, False), (4, False)), None)


@pytest.mark.parametrize(
    ("read", "typed", "why"),
    [
        (read_edit, "nonsense", "^That is no correction"),
        (read_edit, "Note: no header", "^That is no correction"),
        (read_edit, "Date: 1026-01-05", "1026"),
        (read_totals, "five", r"^Give an amount for each player in turn, as in `10 10 4 won by Bruno`\.$"),
    ],
)  # fmt: skip
def test_what_is_no_correction_is_refused(read, typed, why):
    with pytest.raises(UnreadableError, match=why):
        read(typed)


def test_a_header_is_read_from_a_forms_field():
    assert SetHeader.named("Venue", " The Mermaid ") == read_edit("Venue: The Mermaid")


def test_a_field_longer_than_a_line_is_refused():
    with pytest.raises(UnreadableError, match="long"):
        SetHeader.named("Venue", "x" * (MAX_LINE + 1))


def test_a_correction_gives_its_lines_and_the_debts_before_and_after(club):
    change = amend(club, ONE, "5 Meg collects 10", "Venue: Inn", reason="a slip")
    assert change.lines == ["+ Venue: Inn", "- 5. Tom collects 10", "+ 5. Meg collects 10"]
    assert (words(change.before.transfers), words(change.after.transfers)) == (["Tom Meg 10"], [])
    assert (change.warnings, change.ruled, last_reason(club)) == ((), False, "a slip")


def test_a_changed_header_is_shown_as_it_was_and_is(club):
    assert amend(club, ONE, "Money: counters").lines == ["- Money: coins", "+ Money: counters"]


def test_a_correction_that_changes_nothing_logs_nothing(club):
    assert (amend(club, ONE, "5 Tom collects 10"), len(club.one(ONE).versions)) == (None, 1)


def test_a_whole_hand_may_be_given_as_it_should_be(club):
    club.do(Amend(club.one(ONE), hands(MEG_WINS_5)))
    assert steps(club)[-1] == "Meg collects 10"


def test_a_step_may_be_added_before_the_first(club):
    amend(club, ONE, "after 0 Meg buys in 5")
    assert steps(club)[0] == "Meg buys in 5"


@pytest.mark.parametrize("edit", ["0 Meg folds", "6 Meg folds", "after 6 Meg folds"])
def test_a_step_that_the_hand_lacks_is_not_corrected(club, edit):
    assert "step" in refusal(club, amending(club, ONE, edit))


def test_a_short_form_of_the_same_verb_stays_its_players(club):
    amend(club, ONE, "5 w 9")
    assert steps(club)[-1] == "Tom collects 9"


def test_a_mend_is_accepted_by_its_number():
    club = club_of(SHORT)
    amend(club, ONE, "mend 1")
    assert asked(club) == []


@pytest.mark.parametrize(
    ("edit", "moves"),
    [
        ("Venue: Inn", False),
        ("5 Meg collects 10", True),
        ("after 5 Tom objects: no", True),
        ("after 5 Tom pays Meg 1", True),
    ],
)
def test_a_correction_says_whether_it_moves_money(club, edit, moves):
    assert amend(club, ONE, edit).moves_money is moves


def test_a_correction_shows_only_what_is_unpaid(club):
    club.do(Pay("Tom", "Meg", 4))
    change = amend(club, ONE, "Venue: Inn")
    assert words(change.before.transfers) == words(change.after.transfers) == ["Tom Meg 6"]


@pytest.mark.parametrize("stale", [lambda seen: Amend(seen, [DropStep(5)]), Void])
def test_a_hand_that_has_changed_meanwhile_is_left_alone(club, stale):
    seen = club.one(ONE)
    club.do(AddNote(ONE, "late"))
    assert refusal(club, stale(seen)) == (
        f"Conflict: someone else has changed '{ONE}' in the meantime, so nothing was written. Make the correction again. `primero history` shows what changed."
    )


def test_a_hand_cannot_take_the_id_of_another():
    club = club_of(TOM_OWES_10, MEG_WINS_5)
    assert (
        refusal(club, amending(club, ONE, "Hand: 2"))
        == f"Conflict: another hand in the log has the id '{TWO}'."
    )


def test_a_dated_hand_is_not_renumbered_to_fit_another_evening(club):
    add(club, MEG_WINS_5, date="2026-01-12")
    assert refusal(club, amending(club, ONE, "Date: 2026-01-12")).startswith("Conflict: another")


@pytest.mark.parametrize(("first", "name"), [(1, TWO), (7, "G/2026-01-05/7")])
def test_a_newly_dated_hand_is_renumbered_only_if_its_number_is_taken(club, first, name):
    add(club, MEG_WINS_5, date=None, first=first)
    amend(club, f"G/{first}", "Date: 2026-01-05")
    assert ids(club) == [ONE, name]


def test_a_corrected_header_takes_the_logs_spelling(club):
    add(club, MEG_WINS_5, game="H", first=2)
    amend(club, "H/2026-01-05/2", "Game: g")
    assert ids(club) == [ONE, TWO]


@pytest.mark.parametrize(
    ("edit", "warning"),
    [
        ("6 drop", f'\'{ONE}\' no longer has the payment \'Tom pays Meg 10\'. If it was made, put it back: primero amend "{ONE}" --add "Tom pays Meg 10"'),
        ("6 Tom pays Meg 9", f"'{ONE}' no longer has the payment 'Tom pays Meg 10'. It has 'Tom pays Meg 9' instead."),
    ],
)  # fmt: skip
def test_a_correction_warns_of_a_payment_that_it_loses(edit, warning):
    assert amend(club_of(PAID), ONE, edit).warnings == (warning,)


def test_a_new_name_loses_no_payment():
    club, renamed = club_of(PAID), hands(PAID.replace("Tom", "Will"), players="Meg, Will")
    assert club.do(Amend(club.one(ONE), renamed)).warnings == ()


@pytest.mark.parametrize(
    ("paid", "edit", "warnings"),
    [
        (10, "after 5 Tom pays Meg 10", ("payments had closed this hand's debts already, so one may now be in twice.",)),
        (9, "after 5 Tom pays Meg 1", ()),
        (10, "Venue: Inn", ()),
    ],
)  # fmt: skip
def test_a_pays_line_for_a_paid_hand_draws_a_warning(club, paid, edit, warnings):
    club.do(Pay("Tom", "Meg", paid))
    assert amend(club, ONE, edit).warnings == warnings


def test_a_gap_that_hides_a_short_stake_draws_a_warning():
    (warning,) = amend(club_of(SHORT), ONE, "after 1 Play was missed").warnings
    assert warning.startswith("this sets aside what may be a real debt. Tom ")


def test_a_stake_that_is_put_right_sets_nothing_aside():
    assert amend(club_of(SHORT), ONE, "2 Tom stakes 5").warnings == ()


def test_a_correction_warns_if_the_next_hand_no_longer_fits():
    club = club_of(CARRIED, f"Carried: 2 / {MEG_WINS_5}", rules="ante=1")
    assert amend(club, ONE, "2 Tom collects").warnings == (
        f"'{TWO}' began with 2 on the table, but now 0 is left for it. If that is wrong too: primero amend \"{TWO}\" --carried 0",
    )


def test_a_correction_that_makes_the_next_hand_fit_draws_no_warning():
    club = club_of(CARRIED, f"Carried: 5 / {MEG_WINS_5}", rules="ante=1")
    assert amend(club, ONE, "carried 3").warnings == ()


@pytest.mark.parametrize(
    "between", ["Meg buys in 5", "Currency: ducats / Meg folds / Tom collects"]
)
def test_a_void_warns_of_the_next_hand_in_its_coin(between):
    club = club_of(CARRIED, between, f"Currency: scudi / Carried: 2 / {MEG_WINS_5}", rules="ante=1")
    (warning,) = club.do(Void(club.one(ONE))).warnings
    assert warning.startswith("'G/2026-01-05/3' began with 2 on the table, but now 0 is left")


@pytest.mark.parametrize(
    ("decision", "last", "lines"),
    [
        ("stands", "The debt stands", ["Tom Meg 10"]),
        ("Stands: we voted", "Note: we voted", ["Tom Meg 10"]),
        ("forgiven", "Ruling: the debt is forgiven", []),
        ("forgiven: he is new", "Ruling: he is new", []),
        ("dead", "The hand is dead", ["Tom Meg 5"]),
        ("Tom owes Meg 3", "Tom owes Meg 3", ["Tom Meg 3"]),
    ],
)
def test_a_decision_answers_an_objection(decision, last, lines):
    club = club_of(OBJECTED)
    amend(club, ONE, f"decide {decision}")
    assert (steps(club)[-1], asked(club)) == (last, lines)


def test_a_ruling_is_told_as_one(club):
    assert amend(club, ONE, "decide forgiven").ruled


@pytest.mark.parametrize(
    ("decision", "lines"), [("Tom owes Ann 1", ["Meg Ann 4", "Tom Ann 1"]), ("forgiven", [])]
)
def test_an_award_replaces_only_its_own_payers(decision, lines):
    club = club_of(
        "Tom folds / Meg folds / Tom owes Ann 3 / Meg owes Ann 4", players="Tom, Meg, Ann"
    )
    amend(club, ONE, f"decide {decision}")
    assert asked(club) == lines


@pytest.mark.parametrize("outcome", ["maybe", "Tom folds"])
def test_an_unknown_outcome_is_refused(club, outcome):
    assert refusal(club, amending(club, ONE, f"decide {outcome}")) == (
        "The outcome is stands, forgiven, dead, or a sum such as `Bruno owes Anna 9`."
    )


@pytest.mark.parametrize(("bought", "all_in"), [(4, True), (5, False)])
def test_a_total_that_is_all_of_a_purse_is_all_in(bought, all_in):
    club = club_of(
        f"Tom buys in {bought}",
        "Meg bids 5 on numerus 40 / Play was missed / Meg shows Qc As 7h 4d / Tom shows Kd 6c 5s 7d",
    )
    amend(club, TWO, "totals 5 4 won by Meg")
    assert [step.all_in for step in club.one(TWO).hand.steps if step.kind == "total"] == [
        False,
        all_in,
    ]


@pytest.mark.parametrize(
    ("lines", "players", "said"),
    [
        (MEG_WINS_5, "Meg, Tom, Ann", "Meg +5, Tom -5, Ann +0"),
        (TOM_OWES_10, "Meg, Tom", "Meg +5, Tom -5, with Tom's debt of 10 to Meg"),
        (LOST_STAKE, "Meg, Tom, Ann", "Meg +5, Tom -5, Ann +0, with Meg's debt of 5 to the table in question"),
        ("Meg bids 5 on numerus 40 / Tom stakes 5", "Meg, Tom", "no known money"),
    ],
)  # fmt: skip
def test_a_hands_results_are_put_in_words(lines, players, said):
    assert results_in_words(hands(lines, players=players)[0]) == said


@pytest.mark.parametrize(("after", "place"), [(None, 5), (2, 2)])
def test_a_note_goes_after_its_step_or_at_the_end(club, after, place):
    club.do(AddNote(ONE, "loudly", after))
    assert (steps(club).index("Note: loudly"), last_reason(club)) == (place, "note")


def test_a_note_on_the_last_record_may_be_on_a_payment(club):
    name = club.do(Pay("Tom", "Meg", 4, note="in cash")).payment.id
    club.do(AddNote("last", "at the door", reason="asked"))
    assert (club.ledger().payments[0].note, last_reason(club, name)) == (
        "in cash\nat the door",
        "asked",
    )


# Voids


@pytest.mark.parametrize("name", [ONE, "last", "G"])
def test_a_voided_hand_asks_for_nothing(club, name):
    seen = club.one(ONE)
    done = club.do(VoidNamed(name, seen, "misdeal"))
    assert (done.hand, done.warnings, asked(club)) == (seen.hand, (), [])
    assert '"misdeal"' in club.store.rows[-1].payload


@pytest.mark.parametrize(
    ("line", "payer", "payee"),
    [
        ("Tom pays Meg 10", "Tom", "Meg"),
        ("Tom pays the table 10", "Tom", "the table"),
        ("The table pays Meg 10", "the table", "Meg"),
    ],
)
def test_a_void_warns_of_the_pays_lines_that_it_strikes_out(line, payer, payee):
    club = club_of(f"{TOM_OWES_10} / {line}")
    assert club.do(Void(club.one(ONE))).warnings == (
        f"this strikes out the payment '{line}'. If it was made, {payer} is 10 out of pocket, and {payee} should give that back.",
    )


@pytest.mark.parametrize("beside", [TOM_OWES_10, "Meg buys in 5"])
def test_a_settles_line_outlives_a_void(beside):
    club = club_of(f"{beside} / Tom settles 4 with Meg")
    club.do(Void(club.one(ONE)))
    assert words(club.ledger().payments) == ["Tom Meg 4"]


def test_a_restored_hand_has_the_names_given_since():
    club = club_of(TOM_OWES_10, MEG_WINS_5)
    club.do(Void(seen := club.one(ONE)))
    club.do(Rename("Tom", "Will"))
    club.do(Rename("Will", "Bill"))
    club.do(Restore(seen.key, "it counted"))
    assert asked(club) == ["Bill Meg 10"]
    assert '"it counted"' in club.store.rows[-3].payload


def test_a_hand_that_is_not_voided_is_not_restored(club):
    assert refusal(club, Restore(club.one(ONE).key)) == "That hand is not voided."


def test_a_hand_is_not_restored_over_another(club):
    club.do(Void(seen := club.one(ONE)))
    add(club, MEG_WINS_5)
    assert (
        refusal(club, Restore(seen.key))
        == f"Another hand is '{ONE}' now. Void or renumber that first."
    )


# Names


@pytest.mark.parametrize("new", ["Will", "TOM"])
def test_a_new_name_takes_the_debts_and_the_payments(club, new):
    club.do(Pay("Tom", "Meg", 4))
    assert club.do(Rename("tom", new, "asked")) == Renaming("Tom", new, 1, False)
    assert (asked(club), last_reason(club)) == ([f"{new} Meg 6"], "asked")


def test_a_name_that_the_log_has_joins_two_players(club):
    add(club, TOM_OWES_10.replace("Tom", "Will"), first=2, players="Meg, Will")
    assert club.do(Rename("Tom", "will")) == Renaming("Tom", "Will", 1, True)
    assert asked(club) == ["Will Meg 20"]


@pytest.mark.parametrize(
    ("new", "why"),
    [
        ("Tom", "'Tom' has that name already."),
        ("Meg", f"Conflict: Tom and Meg both sat in '{ONE}', so they cannot be one player."),
    ],
)
def test_a_new_name_is_refused(club, new, why):
    assert refusal(club, Rename("Tom", new)) == why


def test_the_two_sides_of_a_payment_cannot_be_one_player(club):
    add(club, "Will folds", first=2, players="Meg, Will")
    name = club.do(Pay("Tom", "Will", 1)).payment.id
    assert refusal(club, Rename("Tom", "Will")) == (
        f"Conflict: Tom and Will are the two sides of '{name}', so they cannot be one player."
    )


def test_a_payment_that_seats_a_bystander_is_kept_through_a_rename(club):
    add(club, "Will folds", first=2, players="Meg, Will")
    add(club, "Tom settles 3 with the table / Note: in cash", first=3, players="Tom, Will")
    club.do(Rename("Tom", "Will"))
    (made,) = club.ledger().payments
    assert (
        *words([made]),
        made.currency,
        str(made.date),
        made.note,
        made.number,
        made.paid_before,
    ) == ("Will - 3", "scudi", "2026-01-05", "in cash", 1, 0)


def test_a_name_that_was_given_up_points_to_the_latest(club):
    club.do(Rename("Tom", "Will"))
    club.do(Rename("Meg", "Ann"))
    club.do(Rename("Will", "Bill"))
    assert (
        refusal(club, Pay("Tom", "Ann", 1))
        == "Nobody in the log is called 'Tom'. That player is now 'Bill'."
    )


def test_a_change_in_what_was_won_moves_money_though_nothing_is_owed():
    change = amend(
        club_of(MEG_WINS_5),
        ONE,
        "1 Meg bids 6 on numerus 40",
        "2 Tom stakes 6",
        "5 Meg collects 12",
    )
    assert change.moves_money


def test_a_change_in_what_is_owed_moves_money_though_the_same_coins_moved(club):
    assert amend(club, ONE, "after 5 Tom owes Meg 3").moves_money


def test_a_short_form_is_read_as_the_hand_stood_at_its_step(club):
    amend(club, ONE, "2 f")
    assert steps(club)[1] == "Tom folds"


def test_a_restored_hand_is_not_given_a_name_from_before_it(club):
    club.do(Rename("Tom", "Will"))
    add(club, "Tom folds", first=2)
    club.do(Void(seen := club.one(TWO)))
    assert club.do(Restore(seen.key)).hand.header.players == ("Meg", "Tom")


def test_a_hand_must_keep_something_to_be_found_by():
    club = club_of(MEG_WINS_5)
    (bare,) = primero.parse("Players: Meg, Tom\nMeg folds")
    assert (
        refusal(club, Amend(club.one(ONE), [bare]))
        == "The hand must keep a Game:, a Date: or a Hand:, by which it is found."
    )
