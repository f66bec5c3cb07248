"""Practice on stacked cards, against a rival whose choices are given."""

import pytest
from msgspec.structs import replace

from primero._club.practice import Practice, Sitting
from primero._game.cards import names
from primero._game.hands import first_state
from primero._notation import hand_texts, step_text
from primero._study import Advice, Dealer
from primero_events import Fold, PrimeroError
from support.hands import hand

RULES = "ante=1, limit=10"
PRIMERO, NUMERUS, RIVALS = "Qc As 7h 4d", "Js Jd 3s 6c", "Kd 6h 5s 7d"
NO_CHOICE = "That step was no choice, or its player's cards are not known."
LOGGED = f"A bids 5 on numerus 40 / B stakes 5 / A shows {PRIMERO} / B shows {RIVALS} / A collects"


def seated(lines="", rules=RULES, cards=PRIMERO, rivals=RIVALS, **more):
    """A is the player, and B deals."""
    dealt = f"Dealer: B / A is dealt {cards} / B is dealt {rivals} / {lines}"
    begun, held = hand(dealt, rules, "A, B"), [cards.split(), rivals.split()]
    stock = [one for one in names(first_state(begun).setup.pack.cards) if one not in dealt.split()]
    text = "".join(hand_texts([begun]))
    return Practice(Sitting("A", "beginner", 7, text, Dealer("x", held, stock), **more))


def lines_of(practice):
    return list(map(step_text, practice.hand.steps))


def why(action, *arguments):
    with pytest.raises(PrimeroError) as raised:
        action(*arguments)
    return str(raised.value)


@pytest.fixture
def asked(monkeypatch):
    """Has the computer fold whenever it is asked, and lists what it was asked with."""
    calls = []

    def advice(view, turn, cards, *settings):
        calls.append((view.player, sorted(names(cards)), *settings))
        return Advice(Fold(view.player), None, [])

    monkeypatch.setattr("primero._club.practice.advice", advice)
    return calls


def test_a_practice_begins_with_the_guest_to_play():
    practice = Practice.begin(2, RULES, "best", 1)
    header, sitting = practice.hand.header, practice.sitting
    assert (header.players, header.dealer, header.rules, practice.hand.id) == (
        ("Guest", "Anna", "Bruno"),
        "Bruno",
        RULES,
        "Practice/1",
    )
    assert (sitting.strength, sitting.seed, practice.is_yours) == ("best", 1, True)


def test_a_seed_always_deals_the_same_cards():
    assert Practice.begin(1, RULES, "best", 1).cards == NUMERUS.split()


@pytest.mark.parametrize("rivals", [0, 8])
def test_too_few_or_too_many_rivals_are_refused(rivals):
    assert why(Practice.begin, rivals, RULES, "best", 1) == "These rules allow 1 to 7 rivals."


def test_a_practice_is_made_again_from_its_sitting():
    practice = seated().playing("pass Qc")
    assert lines_of(Practice(practice.sitting)) == lines_of(practice)


def test_a_move_leaves_the_moment_before_it_as_it_was():
    before = seated()
    before.playing("pass Qc")
    assert before.sitting == seated().sitting


def test_the_dealer_gives_the_draws_and_keeps_the_discards():
    before = seated()
    dealer = before.playing("pass Qc").sitting.dealer
    assert (dealer.held[0], dealer.thrown, dealer.seed) == (
        ["As", "7h", "4d", before.sitting.dealer.stock[-1]],
        ["Qc"],
        "x",
    )


@pytest.mark.parametrize(
    "damage",
    [
        lambda dealer: replace(dealer, stock=dealer.stock[1:]),
        lambda dealer: replace(dealer, held=[*dealer.held, []]),
    ],
)
def test_a_dealer_with_other_cards_is_refused(damage):
    sitting = seated().sitting
    damaged = Practice(replace(sitting, dealer=damage(sitting.dealer)))
    assert why(damaged.check_the_cards) == "The dealer's cards are not those of the pack."


def test_a_dealer_with_the_whole_pack_is_accepted():
    assert seated().playing("pass Qc").check_the_cards() is None


@pytest.mark.parametrize("line", ["bids 5 on numerus 20", "a bids 5 on numerus 20"])
def test_a_line_needs_no_name(line):
    assert lines_of(seated().playing(line))[-1] == "A bids 5 on numerus 20"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("stakes", "That is not a move now. Your moves are: pass, bid or fold."),
        ("dances", "That is not a move now. Your moves are: pass, bid or fold."),
        ("bids 5", "Add a claim, as in: bid 5 on primero 61."),
        ("bids 5 on primero 62", "You may not claim more than you hold, which is primero 61."),
        ("passes, discards Qc, draws 2c", "Name only the cards to throw. The dealer gives you the new ones."),
        ("passes Kd", f"Name the cards to throw, from {PRIMERO}."),
        ("passes 1", f"Name the cards to throw, from {PRIMERO}."),
        ("passes Qc As 7h", "You may change 1 or 2 of your cards here."),
        ("passes 0", "You may change 1 or 2 of your cards here."),
    ],
)  # fmt: skip
def test_an_illegal_line_is_refused(line, said):
    assert why(seated().playing, line) == said


@pytest.mark.parametrize(
    ("line", "said"),
    [("bids 11 on numerus 20", "the limit is 10"), ("bids 5 on nonsense", "nonsense")],
)
def test_the_referees_or_the_readers_reason_is_passed_on(line, said):
    assert said in why(seated().playing, line)


def test_nobody_goes_all_in():
    facing = seated("A passes 0 / B bids 5 on numerus 20")
    assert (
        why(facing.playing, "stakes 3, all in")
        == "There are no purses in practice, so nobody goes all in."
    )


def test_two_cards_may_be_changed():
    assert seated().playing("pass Qc As").sitting.dealer.thrown == ["Qc", "As"]


FORCED = "A passes 0 / B bids 5 on numerus 20 / A passes 0"


def test_a_forced_stake_is_typed_as_a_stake():
    step = seated(FORCED).playing("stakes 5").hand.steps[5]
    assert (step.kind, step.player, step.amount, step.all_in) == ("forced-stake", "A", 5, False)


def test_a_forced_stake_is_offered_as_a_stake():
    assert why(seated(FORCED).playing, "dances").endswith("Your moves are: stake.")


@pytest.mark.parametrize(
    "action", [Practice.hint, Practice.letting_go, lambda now: now.playing("folds")]
)
@pytest.mark.parametrize(
    ("line", "said"), [("pass Qc", "It is not your turn."), ("folds", "This hand is over.")]
)
def test_nothing_is_done_out_of_turn(action, line, said):
    assert why(action, seated().playing(line)) == said


def test_a_turn_that_needs_a_move_is_not_let_go():
    assert why(seated().letting_go) == "This turn needs a move."


def test_the_bid_after_a_stake_may_be_let_go():
    after = seated("A passes 0 / B bids 5 on numerus 20").playing("stakes").letting_go()
    assert not Practice(after.sitting).is_yours


def test_the_computer_plays_its_own_cards_at_the_sittings_strength(asked):
    after = seated().playing("pass Qc").after_the_computers_turn()
    assert asked == [("B", sorted(RIVALS.split()), 7, "beginner", (), True)]
    assert lines_of(after)[3:] == ["B folds", "A collects 2"]


def test_the_computer_does_not_take_the_players_turn(asked):
    practice = seated()
    assert (practice.after_the_computers_turn(), asked) == (practice, [])


def test_a_hint_is_the_best_play_with_no_bluff(asked):
    assert seated().hint() == (Fold("A"), "The rules leave you no choice here.")
    assert asked == [("A", sorted(PRIMERO.split()), 0, "best", (), False)]


def test_a_hint_gives_its_reason():
    assert seated(cards=NUMERUS).hint()[1].startswith("Try discarding Js, to draw to a primero")


@pytest.mark.parametrize(("line", "over"), [("pass Qc", False), ("folds", True)])
def test_a_rivals_cards_are_seen_only_once_the_hand_is_over(line, over):
    table = seated().playing(line).table()
    assert (table.over, "Kd" in "".join(hand_texts([table.hand]))) == (over, over)
    assert (table.state.setup.players, table.purses, table.balances) == (("A", "B"), {}, ())


@pytest.mark.parametrize(
    ("line", "more", "score"),
    [
        ("folds", {}, {"A": -1, "B": 1}),
        ("folds", {"score": {"A": 5, "B": -5}}, {"A": 4, "B": -4}),
        ("folds", {"tried_again": True}, {"A": 0, "B": 0}),
        ("pass Qc", {}, {"A": 0, "B": 0}),
    ],
)
def test_only_a_finished_first_try_adds_to_the_score(line, more, score):
    assert seated(**more).playing(line).score() == score


def test_the_next_hand_has_the_next_dealer_and_the_score():
    after = seated().playing("folds").next_hand()
    header = after.hand.header
    assert (header.label, header.dealer, header.rules, header.carried) == ("2", "A", RULES, 0)
    assert after.sitting.score == {"A": -1, "B": 1}


@pytest.mark.parametrize(("rules", "carried"), [("ante=1", 0), ("ante=1, ties=carry", 2)])
def test_a_pot_that_nobody_won_is_carried_where_the_rules_allow(rules, carried):
    over = seated(rules=rules, score={"A": -1, "B": -1}).playing("folds")
    assert over.next_hand().hand.header.carried == carried


def test_the_hand_after_a_second_try_counts_again():
    assert seated(tried_again=True).playing("folds").next_hand().sitting.tried_again is False


def test_a_hand_is_finished_before_the_next():
    assert why(seated().next_hand) == "This hand is not over yet."


def test_a_second_try_keeps_the_sitting_and_the_first_result():
    other = seated().sitting
    again = seated(number=3, set_aside=other).playing("folds").again_from(3)
    sitting = again.sitting
    assert (sitting.strength, sitting.seed, sitting.number, sitting.set_aside) == (
        "beginner",
        7,
        3,
        other,
    )
    assert (len(again.hand.steps), again.is_yours, again.score()) == (2, True, {"A": -1, "B": 1})


def test_a_rivals_step_is_not_tried_again():
    assert why(seated("A passes 0 / B folds").again_from, 4) == "Step 4 was B's, and not yours."


@pytest.mark.parametrize("number", [0, 3, 6])
def test_a_step_that_was_no_choice_is_not_tried_again(number):
    assert why(Practice.trying_again, hand(LOGGED, RULES, "A, B"), number) == NO_CHOICE


@pytest.mark.parametrize(("number", "player", "kind"), [(1, "A", "bid"), (2, "B", "stake")])
def test_a_logged_step_is_tried_again_with_the_cards_that_were_shown(number, player, kind):
    again = Practice.trying_again(hand(LOGGED, RULES, "A, B"), number)
    sitting = again.sitting
    assert list(map(set, sitting.dealer.held)) == [set(PRIMERO.split()), set(RIVALS.split())]
    assert (
        sitting.player,
        sitting.first_choice,
        sitting.strength,
        sitting.seed,
        sitting.tried_again,
    ) == (player, kind, "best", 0, True)
    assert lines_of(Practice(sitting)) == ["A bids 5 on numerus 40"][: number - 1]


def test_a_rival_who_showed_nothing_is_imagined_from_the_rest_of_the_pack():
    again = Practice.trying_again(hand(f"A is dealt {PRIMERO} / A folds", RULES, "A, B"), 2)
    assert (again.cards, len(again.sitting.dealer.held[1]), again.check_the_cards()) == (
        PRIMERO.split(),
        4,
        None,
    )


def test_a_card_that_was_thrown_is_not_in_a_second_trys_stock():
    lines = f"A is dealt {PRIMERO} / A passes, discards Qc, draws 2c / B bids 5 on numerus 20 / A stakes"
    assert Practice.trying_again(hand(lines, RULES, "A, B"), 4).sitting.dealer.thrown == ["Qc"]


@pytest.mark.parametrize("nested", [False, True])
def test_the_first_practice_comes_back_after_hands_from_elsewhere(nested):
    own = seated().sitting
    aside = seated(number=9, set_aside=own).sitting if nested else own
    again = Practice.trying_again(hand(LOGGED, RULES, "A, B"), 1, aside)
    assert again.playing("folds").next_hand().sitting == own


def test_the_cards_that_were_thrown_earlier_stay_with_the_dealer(asked):
    after = seated().playing("pass Qc").after_the_computers_turn()
    assert after.sitting.dealer.thrown == ["Qc"]


def test_the_player_sees_her_own_cards():
    assert lines_of(seated().table())[0] == f"A is dealt {PRIMERO}"


def test_a_second_try_goes_on_once_its_choice_is_made():
    again = Practice.trying_again(hand(LOGGED, RULES, "A, B"), 1)
    assert again.playing("bids 2 on numerus 20").turn.seat == 1
