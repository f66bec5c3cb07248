"""A record that fell behind: missed play, totals, and whether a debt is firm."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import primero
from primero._game.forms import role_of
from primero._game.rules import PRESETS
from primero._game.verbs import Role
from primero._study.simulator import simulate
from primero_events import Missed, Total
from support.effort import examples
from support.hands import any_hiding, dealt, findings, hand, seeds

SHOWS = "Anna shows Qc As 7h 4d"
ROUNDS = "play=rounds"


def audit(lines, rules="default"):
    return primero.audit(hand(lines, rules))


def nets(audit):
    return [one.net for one in audit.players]


@pytest.mark.parametrize("rules", PRESETS)
@settings(max_examples=examples(25))
@given(seeds, any_hiding, st.data())
def test_any_stretch_of_turns_may_be_missed_if_the_totals_are_given(rules, seed, hiding, data):
    whole = dealt(seed, rules, hiding)
    truth, state = primero.audit(whole), primero.fold(whole)
    turns = [n for n, step in enumerate(whole.steps) if role_of(step) is Role.TURN]
    first, last = sorted(data.draw(st.tuples(*[st.sampled_from(turns)] * 2)))
    between = [one for one in whole.steps[first:last] if one.kind in ("show", "collect")]
    all_in = map(state.name, state.play.all_in_seats())
    totals = [
        Total(one.name, one.paid, one.name in names)
        for names in [set(all_in)]
        for one in truth.players
    ]
    steps = (*whole.steps[:first], Missed(), *between, *whole.steps[last + 1 :], *totals)
    partial = primero.audit(replace(whole, steps=steps))
    assert (partial.verdict, partial.partial, nets(partial)) == ("clean", True, nets(truth))


@pytest.mark.parametrize("rules", ["default", "cardano"])
def test_simulated_hands_with_missed_play_fit_some_deal_and_can_be_replayed(rules):
    for one in simulate(6, 3, rules, "random", 3, purses=True, missed=True):
        assert primero.audit(one, deep=True).verdict == "clean"
        assert list(primero.replay(one))[-1].pot == primero.audit(one).pot
        assert primero.parse(primero.write([one])) == [one]


@pytest.mark.parametrize("line", ["Play was missed", "Missed", "missed.", "...", "…", "- ..."])
def test_the_ways_to_write_missed_play(line):
    assert hand(f"Anna passes / {line}").steps[1] == Missed()


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("Anna puts in 0", Total("Anna", 0)),
        ("Anna lost five", Total("Anna", 5)),
        ("Anna loses 5, all in", Total("Anna", 5, True)),
        ("bru in 7", Total("Bruno", 7)),
    ],
)
def test_the_ways_to_write_a_total(line, total):
    assert hand(line).steps == (total,)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("Anna paid 10", ":3:13: .*'Anna put in 10'"),
        ("Dino put in 10", ":3:1: 'Dino' is not seated"),
        ("Anna put in 5 / Anna collects / Anna put in 7", ":5:1: .*put `next` before it"),
        ("Missed / s", ":4:1: Say who stakes"),
    ],
)
def test_what_cannot_be_read_is_located(lines, words):
    with pytest.raises(primero.NotationError, match=words):
        hand(lines)


def test_dots_in_a_chat_draw_a_warning():
    chat = "".join(
        f"[13/01/2026, 20:0{n}:00] Anna: {text}\n"
        for n, text in enumerate(["Players: Anna, Bruno", "Anna passes", "..."])
    )
    with pytest.warns(UserWarning, match="only talk"):
        assert primero.parse(chat)[0].steps[-1] == Missed()


def test_later_payments_add_to_a_total():
    assert nets(
        audit(
            "Missed / Anna put in 10 / Bruno put in 10 / Anna bids 5 / Bruno stakes / Anna collects"
        )
    ) == [15, -15, 0]


@pytest.mark.parametrize(("total", "codes", "owed"), [(14, ["bid-without-stake"], -1), (15, [], 0)])
def test_a_payment_that_seemed_left_out_goes_only_if_the_total_covers_it(total, codes, owed):
    found = audit(
        f"Anna bids 5 on numerus 40 / Bruno bids 10 on numerus 45 / Missed / Bruno put in {total} / Anna collects"
    )
    assert ([one.code for one in found.findings], found.players[1].owed) == (codes, owed)


def test_a_total_from_before_the_last_gap_does_not_settle_the_money():
    found = audit("Missed / Anna put in 5 / Bruno put in 5 / Missed / Anna collects")
    assert (found.verdict, found.winners, nets(found)) == ("undetermined", ("Anna",), [None] * 3)
    assert "Give all that each player put in" in found.caveats[0]


@pytest.mark.parametrize(
    ("figure", "known"),
    [
        ("Pot: 10 / Anna collects", True),
        ("Pot: 11 / Anna collects", False),
        ("Anna collects 11", False),
    ],
)
def test_a_figure_that_equals_the_lines_shows_that_no_coin_was_missed(figure, known):
    found = audit(f"Anna bids 5 on numerus 40 / Missed / Bruno stakes / {figure}")
    assert (found.money_is_known, found.findings) == (known, ())


def test_a_count_of_the_pot_is_held_against_totals_that_come_later():
    assert findings(
        audit("Missed / Pot: 21 / Anna put in 10 / Bruno put in 10 / Anna collects")
    ) == [(2, "pot-mismatch", None)]


def test_the_wrong_winner_is_an_error_even_if_the_money_is_not_known():
    found = audit(f"Missed / {SHOWS} / Bruno shows Kh Qh Jh 2h / Anna collects 30")
    assert (found.verdict, found.transfers, found.findings[0].message) == (
        "disputed",
        None,
        "Anna collected, but Bruno won.",
    )


def test_whoever_has_not_shown_may_have_folded():
    assert (
        audit(
            "Missed / Bruno has fluxus / Bruno put in 2 / Anna shows Kc Kd 2d 3s / Anna collects"
        ).findings
        == ()
    )


def test_cards_that_were_shown_stay_shown():
    assert findings(
        audit(
            f"Anna bids 1 on numerus 20 / Bruno stakes / Carla folds / {SHOWS} / Missed / Bruno shows Qc 2c 3c 4c"
        )
    ) == [(6, "duplicate-card", "Bruno")]


def test_deduce_assumes_nothing_across_missed_play():
    before, across = (
        primero.deduce(hand(f"Anna is dealt Qc As 7h ?? / {gap}{SHOWS}"))
        for gap in ("", "Missed / ")
    )
    assert (len(before.unknowns[0].candidates), len(across.unknowns[0].candidates)) == (1, 37)


def test_every_turn_is_on_offer_to_everyone_still_in():
    offers = {
        (move.player, move.kind)
        for move in primero.moves(primero.fold(hand("Anna folds / Missed")))
    }
    assert {
        (name, kind)
        for name in ("Bruno", "Carla")
        for kind in ("pass", "bid", "stake", "fold", "show", "collect")
    } <= offers
    assert "Anna" not in dict(offers)


def test_a_wrong_amount_that_totals_set_aside_is_named():
    found = audit(
        "Anna bids 5 on numerus 40 / Bruno stakes 4 / Anna put in 15 / Bruno put in 14 / Anna collects"
    )
    assert (found.verdict, "Bruno staked 4, but Anna's bid was 5" in found.caveats[-1]) == (
        "clean",
        True,
    )


def test_what_is_taken_to_be_so_is_said():
    by_lines, own = audit("Carla wins 19 / Anna lost 5").caveats
    assert (
        "Bruno nothing" in by_lines,
        "Carla has no total, and is taken to have put in 14" in own,
    ) == (True, True)


def test_apply_takes_missed_play_from_the_total_that_differs():
    whole = hand("Bruno stakes 7 / Anna put in 7 / Bruno collects")
    state = primero.start(replace(whole, steps=()))
    for step in whole.steps:
        state = primero.apply(state, step)
    assert (state.pot, {one.step for one in state.findings}) == (14, {1})


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Anna put in 5 / Bruno put in 11 / Anna collects", [11, -11, 0]),
        ("Anna put in 5 / Bruno put in 11 / Anna collects 16", [11, -11, 0]),
        ("Anna put in 5 / Bruno put in 11 / Anna collects 10", [5, -5, 0]),
        ("Anna put in 5, all in / Bruno put in 11 / Anna collects", [5, -5, 0]),
        ("Anna put in 4, all in / Bruno put in 9 / Carla put in 9 / Anna collects", [None] * 3),
        (
            "Anna put in 4, all in / Bruno put in 9 / Carla put in 9 / Anna collects / Carla collects",
            [8, -9, 1],
        ),
    ],
)
def test_in_rounds_the_payout_says_whether_an_unmatched_part_went_back(lines, expected):
    found = audit(lines, ROUNDS)
    assert (nets(found), found.findings) == (expected, ())


@pytest.mark.parametrize(
    ("lines", "rules", "why"),
    [
        (
            f"Anna bids 5 on numerus 40 / Bruno stakes / Carla folds / {SHOWS} / Anna collects 20",
            "default",
            "Anna collected 20, but only 10 are written as paid in.",
        ),
        (
            "Anna bids 5 on numerus 40 / Bruno stakes 4 / Carla folds / Pot: 10 / Anna collects",
            "default",
            "counted as 10",
        ),
        (
            "Bruno stakes 5 / Carla stakes 5 / Anna folds / Carla collects",
            "default",
            "The record has",
        ),
        (
            "Anna bids 5 on numerus 40 / Bruno stakes 7 / Carla stakes 7 / Anna collects",
            "default",
            "Several payments",
        ),
        (
            f"Anna bets 5 / Bruno calls / {SHOWS} / Anna collects 10",
            ROUNDS,
            "Carla has no line after the bet",
        ),
        (
            "Anna bets 5 / Bruno calls / Carla checks / Anna collects",
            ROUNDS,
            "no figure for the pot",
        ),
        ("Anna bets 5 / Bruno calls / Carla checks / Anna collects 10", ROUNDS, None),
        (
            f"Anna bets 5 / Bruno calls / {SHOWS} / Carla shows Kc Kd 2d 3s / Anna collects 10",
            ROUNDS,
            None,
        ),
        (
            "Anna bids 10 on numerus 40 / Bruno passes / Carla passes / Anna collects / Pot: 10",
            "default",
            None,
        ),
        (
            "Anna bids 10 on numerus 40 / Bruno passes / Carla passes / Anna collects / Carla put in 0",
            "default",
            None,
        ),
        (
            "Dealer: Anna / Bruno bids 5 on primero 45 / Carla folds / Anna stakes / Anna shows 7c Kd 4h 3s / Bruno shows 7d Qs 4c 3h / Anna collects 10",
            "default",
            None,
        ),
    ],
)
def test_when_a_debt_is_firm(lines, rules, why):
    found = audit(lines, rules)
    assert found.transfers
    assert (
        (found.firm, found.doubt) == (True, None)
        if why is None
        else (found.firm, why in found.doubt) == (False, True)
    )


def test_a_total_among_the_turns_draws_a_warning():
    with pytest.warns(UserWarning, match="not as a turn"):
        hand("Anna bids 5 on numerus 40 / Bruno puts in 5 / Carla folds")


@pytest.mark.parametrize(
    ("before", "after", "firm"), [("Pot: 5 / ", "", False), ("", "Pot: 5 / ", True)]
)
def test_a_count_bears_out_only_what_came_before_it(before, after, firm):
    lines = f"Anna bids 5 on numerus 40 / {before}Bruno passes / Carla passes / Anna shows Qc As 7h 4d / {after}Anna collects"
    audit = primero.audit(hand(lines))
    assert (bool(audit.transfers), audit.firm) == (True, firm)


@pytest.mark.parametrize("first", [0, 1, 2])
def test_a_tie_is_in_doubt_if_just_one_other_dealer_would_turn_it(first):
    names = ["Anna", "Bruno", "Carla", "Dino"]
    held = ["2c 3c 4d 5d", "2h 3h 4s 5s"]
    held[first:first] = ["Qc As 7h 6d", "Qd Ac 7s 6h"]
    shown = " / ".join(f"{name} shows {cards}" for name, cards in zip(names, held, strict=True))
    play = "Anna bids 5 on numerus 20 / Bruno stakes / Carla stakes / Dino stakes"
    audit = primero.audit(
        hand(f"{play} / {shown} / {names[first + 1]} collects", players=", ".join(names))
    )
    assert "who dealt" in audit.doubt
