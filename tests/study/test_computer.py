"""The computer player, and practice against it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import primero
from primero._club.practice import Practice
from primero._game.rules import PRESETS, parse_rules
from primero._notation import step_text
from primero._study import Review
from primero_events import Bid, Pass, PrimeroError
from support.effort import examples
from support.hands import any_rules, hand, seeds
from support.phones import Handset

RULES = "ante=1, limit=10"


def suggested(lines, player, rules=RULES, players="A, B, C", seed=0):
    return primero.suggest(hand(lines, rules, players), player, seed)


def played_out(practice):
    """Plays to the end, with the hint for the player's own turns."""
    while practice.turn:
        if not practice.is_yours:
            practice = practice.after_the_computers_turn()
        elif step := practice.hint()[0]:
            practice = practice.playing(step_text(step))
        else:
            practice = practice.letting_go()
    return practice


def test_a_pass_names_its_discards_and_leaves_the_draws_open():
    assert suggested("A is dealt 7h 6s 2d Kd", "A") == Pass("A", ("Kd",))


def test_out_of_turn_it_does_nothing():
    assert suggested("B is dealt 7c 7d 7h 7s", "B") is None


@pytest.mark.parametrize(("cards", "bids"), [("7c 7d 7h 7s", True), ("Kc Qd Jh Js", False)])
def test_after_its_stake_it_bids_only_with_a_good_hand(cards, bids):
    step = suggested(f"B is dealt {cards} / A bids 5 on primero 45 / B stakes", "B")
    assert isinstance(step, Bid) if bids else step is None


def test_with_its_own_cards_unknown_it_says_so():
    with pytest.raises(PrimeroError, match="does not name all of A's cards"):
        suggested("A is dealt 7h 6s ?? ??", "A")


@pytest.mark.parametrize("seed", range(3))
def test_hidden_cards_change_no_answer(seed):
    seen = "C is dealt 7h 6s Ad Kd / {} / B bids 4 on numerus 40"
    hidden = (
        "A passes 1",
        "A is dealt 2c 3c 4c Ks / B is dealt 7c 7d 7s 6d / A passes, discards Ks, draws 5c",
        "B is dealt Kc Qc Jh Kh / A passes, discards 2h, draws 3h / A has fluxus / Note: B bluffs",
    )
    assert len({suggested(seen.format(lines), "C", seed=seed) for lines in hidden}) == 1


def test_a_rival_who_bid_is_taken_to_hold_more_than_her_claim():
    def chance(first):
        lines = f"B is dealt Qc Ks 2h 4d / {first} / B checks"
        last = list(Review(hand(lines, "cardano", "A, B")).decisions())[-1]
        return next(choice.chance for choice in last.decision.choices if choice.played)

    bets, checks = (
        "A bets 4 / B calls / A stands / B stands / A checks",
        "A checks / B checks / A exchanges 2 / B stands / A checks",
    )
    assert chance(bets) < chance(checks) - 0.2


def test_its_bids_vary_and_do_not_tell_its_hand():
    bids = [suggested("A is dealt 7c 7d 7h 7s", "A", seed=seed) for seed in range(12)]
    assert len({bid.amount for bid in bids}) > 1
    assert {bid.type for bid in bids} == {"numerus"}


@pytest.mark.parametrize(
    ("purses", "most"), [("", 4), ("A buys in 5 / ", 2), ("B buys in 3 / C buys in 2 / ", 2)]
)
def test_with_no_limit_a_bid_keeps_to_the_pot_and_the_purses(purses, most):
    assert most // 2 <= suggested(f"{purses}A is dealt 7c 7d 7h 7s", "A", "ante=1").amount <= most


@pytest.mark.parametrize("rules", PRESETS)
def test_a_hand_under_each_set_of_rules_is_clean(rules):
    assert primero.audit(played_out(Practice.begin(2, rules, "best", 1)).hand).verdict == "clean"


@settings(max_examples=examples(8))
@given(seeds, any_rules, st.integers(1, 7))
def test_every_step_is_legal_under_any_rules(seed, rules, rivals):
    rivals = min(rivals, parse_rules(rules).most_players - 1)
    practice = played_out(Practice.begin(rivals, rules, "beginner", seed))
    audit = primero.audit(practice.hand)
    assert (audit.verdict, audit.findings) == ("clean", ())


def test_suggestions_alone_play_a_hand_to_its_payout():
    lines = "A is dealt 7c 7d 7h 7s / B is dealt 2c 3c 4c 5c"
    now = hand(lines, RULES, "A, B")
    while step := primero.suggest(now, "A") or primero.suggest(now, "B"):
        assert any(
            (move.player, move.kind) == (step.player, step.kind)
            for move in primero.moves(primero.fold(now))
        )
        now = replace(now, steps=(*now.steps, step), lines=None)
    assert (now.steps[-1].kind, primero.audit(now).verdict) == ("collect", "clean")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("bids 5 on chorus 84", "more than you hold"),
        ("bids 11 on numerus 20", "the limit is 10"),
        ("stakes", "not a move now"),
        ("passes 1", "Name the cards"),
        ("passes, discards {0}, draws {1}", "The dealer gives"),
        ("passes, discards {0} {1} {2}", "1 or 2 of your cards"),
    ],
)
def test_an_illegal_line_is_refused(line, why):
    practice = Practice.begin(2, RULES, "best", 1)
    with pytest.raises(PrimeroError, match=why):
        practice.playing(line.format(*practice.cards))


def test_the_score_runs_on_and_a_second_try_adds_nothing():
    first = played_out(Practice.begin(2, RULES, "beginner", 1))
    again = played_out(first.again_from(4))
    assert first.score() == again.score() == again.next_hand().score()
    assert any(first.score().values())


def test_a_logged_hand_is_tried_again_with_imagined_rivals():
    logged = hand(
        "A passes 1 / B bids 9 on fluxus 60 / C stakes / C shows Qc As 7h 4d", "default", "A, B, C"
    )
    practice = Practice.trying_again(logged, 3)
    assert (practice.is_yours, practice.cards) == (True, ["Qc", "As", "7h", "4d"])
    assert primero.audit(played_out(practice).hand).verdict == "clean"


def test_practice_on_a_phone_shows_no_rivals_card_and_stores_nothing():
    phone = Handset()
    begin = {"rivals": 2, "rules": RULES, "strength": "best", "seed": 1}
    screen = phone.post("practise", do="begin", begin=begin)
    screen = phone.post(
        "practise", do="line", line="bids 5 on numerus 20", sitting=screen["sitting"]
    )
    assert [seat["cards"].count("??") for seat in screen["table"]["seats"]] == [0, 4, 4]
    assert phone.chunks == {}


@pytest.mark.parametrize("sitting", ["", "{}", "[1]"])
def test_a_damaged_sitting_is_refused_in_plain_words(sitting):
    assert "Begin a new one" in Handset().post("practise", do="show", sitting=sitting)["error"]


def test_the_command_guides_hints_reviews_and_logs_nothing(cli, log):
    typed = "hint\nbid 10 on numerus 20\nprove\nsave hand.txt\nquit\n"
    said = cli("play", "--seed", 3, "--strength", "beginner", stdin=typed).out
    assert all(words in said for words in ("To pass is", "Try ", "was better", "The score: "))
    assert (cli("audit", "hand.txt", "--json").json["verdict"], log.exists()) == ("clean", False)


def test_a_folder_who_is_called_back_is_imagined_too():
    lines = "C is dealt 7h 6s 2d 3c / A bets 2 / B folds"
    assert suggested(lines, "C", "cardano, forced-call=next").player == "C"


def test_a_forced_stake_is_typed_as_a_stake():
    logged = hand("B is dealt Kh Qh Js Jd / A bids 5 on numerus 40 / B stakes", RULES, "A, B")
    practice = Practice.trying_again(logged, 3).playing("pass Kh Js").playing("stake")
    assert practice.hand.steps[-1].kind == "forced-stake"


def test_a_second_try_after_a_reshuffle_deals_no_card_twice():
    first = played_out(
        Practice.begin(5, "pack=28, ante=1, limit=10, first-draw=any", "beginner", 0)
    )
    last = list(Review(first.hand).decisions("Guest"))[-1].decision.step
    assert primero.audit(played_out(first.again_from(last)).hand).findings == ()


def test_a_rivals_step_is_not_tried_again_in_a_practice():
    with pytest.raises(PrimeroError, match="Anna's, and not yours"):
        played_out(Practice.begin(2, RULES, "beginner", 1)).again_from(5)


def test_a_second_try_has_the_same_choice_though_the_record_left_out_the_checks():
    logged = hand("A is dealt 7c 7d 7h 7s / B has numerus / A discards 7c 7d", "cardano", "A, B")
    practice = Practice(Practice.trying_again(logged, 3).sitting)
    assert list(practice.turn.moves) == ["exchange"]


def test_a_practice_comes_back_after_a_hand_from_elsewhere():
    own = Practice.begin(2, RULES, "beginner", 1).sitting
    assert played_out(Practice.trying_again(primero.sample(), 23, own)).next_hand().sitting == own
