"""Who is asked to act, what the table is told, and the edges of refusing and the first draw."""

import pytest

import primero
from support.summaries import audited, found, ledger, short_hand

ROUNDS, BID = "play=rounds", "A bids 5 on numerus 40"
ALL, VETO, NEXT = f"{ROUNDS}, refusal=all", f"{ROUNDS}, refusal=veto", f"{ROUNDS}, forced-call=next"
LAST, FIRST_DRAW = f"{ROUNDS}, forced-call=last", "first-draw=any"
FOLDED_TO, MATCHED = "A bets 5 / B folds / C folds", "A bets 5 / B calls / C calls"
OR_SHOW = "; or the showdown may begin."
FORCED_TO_CALL = (
    "All have folded to the bet, so C is forced to call 5, unless another who folded to it does."
)


def after(lines, rules):
    return primero.fold(short_hand(lines, rules))


@pytest.mark.parametrize(
    ("lines", "rules", "prompt", "standing", "outlook"),
    [
        ("A checks", ROUNDS, f"B may check, bet or exchange{OR_SHOW}", None, ""),
        ("A bets 5", ROUNDS, "B may call 5, raise or fold.", "highest total 5", ""),
        ("A bets 5", ALL, "B may call 5, raise, refuse or fold.", "highest total 5", ""),
        (f"{MATCHED} / A shows 2c", ROUNDS, "The betting is over.", None, ""),
        ("A bets 5, all in / B calls / C calls / A exchanges 1 / B stands / C stands", ROUNDS, f"B may check, bet or exchange{OR_SHOW}", None, ""),
        ("A bets 5 / B calls, all in / C calls / A exchanges 1", ROUNDS, f"B is all in, and may exchange{OR_SHOW}", None, ""),
        (FOLDED_TO, LAST, FORCED_TO_CALL, None, FORCED_TO_CALL),
        (BID, "default", "B may pass, stake 5, or stake and bid.", "A's bid of 5, uncovered, last claim numerus 40", "If nobody covers the bid, C will be forced to stake."),
    ],
)  # fmt: skip
def test_what_the_table_is_told(lines, rules, prompt, standing, outlook):
    state = after(lines, rules)
    play = state.play
    assert (play.prompt(state), play.standing(state), play.outlook(state)) == (
        prompt,
        standing,
        outlook,
    )


@pytest.mark.parametrize(
    ("lines", "rules", "to_act"),
    [
        ("B checks", ROUNDS, "C"),
        ("A bets 5 / B refuses", ALL, "C"),
        ("A bets 5 / C refuses", ALL, "B"),
        ("A bets 5 / B refuses / C calls", ALL, "B"),
        ("A bets 5 / D refuses / C refuses", ALL, "B"),
        ("A bets 5 / B refuses / C calls / D raises 1", ALL, "A"),
        ("B bets 5 / C refuses / A refuses", ALL, "B"),
        ("A bets 5 / B calls, all in / C calls / A checks", ROUNDS, "C"),
        ("A bets 5, all in / B calls, all in / C calls, all in", ROUNDS, "A"),
        ("A bets 5 / B calls / C calls, all in / B exchanges 1", ROUNDS, "C"),
        ("B knocks / A exchanges 1", ROUNDS, "C"),
        ("B folds / A exchanges 1", ROUNDS, "C"),
        (FOLDED_TO, NEXT, "B"),
        (FOLDED_TO, LAST, "C"),
        (FOLDED_TO, ROUNDS, None),
    ],
)
def test_who_is_asked(lines, rules, to_act):
    assert after(lines, rules).to_act == to_act


@pytest.mark.parametrize(
    ("lines", "rules", "player", "expected"),
    [
        (FOLDED_TO, LAST, "C", {"forced-call": (5, 5)}),
        ("A bets 5", ALL, "B", {"call": (5, 5), "raise": (1, None), "refuse": (0, 0), "exchange": (0, 4), "knock": (0, 0), "fold": (0, 0)}),
        ("B knocks / A bets 5", ROUNDS, "B", {"call": (5, 5), "raise": (1, None), "exchange": (0, 0), "fold": (0, 0)}),
    ],
)  # fmt: skip
def test_the_moves_under_other_tables_rules(lines, rules, player, expected):
    moves = primero.moves(after(lines, rules))
    assert {one.kind: (one.least, one.most) for one in moves if one.player == player} == expected


@pytest.mark.parametrize(
    ("lines", "rules", "message"),
    [
        ("A bets 5 / B refuses", ROUNDS, "B refused, but at this table a bet cannot be refused."),
        ("A checks / B refuses", ALL, "B refused, but there was no bet to refuse."),
        ("C folds / A bets 5 / B refuses", ALL, "B refused, but with only two in, a bet cannot be refused."),
        ("A bets 5 / B calls / C refuses", ALL, "C refused, but a call had made the bet good."),
        ("A bets 5 / B calls / All refuse", ALL, "All refused, but a call had made the bet good."),
        ("A passes / B exchanges 1", FIRST_DRAW, "B exchanged after the turns had begun, but may do so only once, before the first turn."),
        ("B exchanges 1 / B exchanges 1", FIRST_DRAW, "B exchanged a second time, but may do so only once, before the first turn."),
        ("B folds / B exchanges 1", FIRST_DRAW, "The record has B's exchange after folding, when no more play is allowed."),
    ],
)  # fmt: skip
def test_why_it_was_not_allowed(lines, rules, message):
    (finding,) = audited(lines, rules).findings
    assert (finding.message, finding.severity) == (message, "error")
    assert finding.player == (
        None if message.startswith("All") else message.removeprefix("The record has ")[0]
    )


@pytest.mark.parametrize(
    ("lines", "rules", "findings", "paid"),
    [
        ("A passes / B stands", FIRST_DRAW, "", "0 0 0"),
        ("B folds / B stands", FIRST_DRAW, "", "0 0 0"),
        ("B stands / B exchanges 1", FIRST_DRAW, "2 late-exchange B", "0 0 0"),
        ("A bets 5 / B calls 4 / C raises 2 / A refuses", VETO, "2 wrong-call B", "5 4/5 5"),
        ("A bets 5 / B raises 2 / C calls 6 / A refuses", VETO, "3 wrong-call C", "5 5 5"),
        (f"{FOLDED_TO} / A shows 2c / C is forced to call", LAST, "4 forced-call-missing C", "5 0 5"),
        (f"{FOLDED_TO} / A shows 2c / C is forced to call 4", LAST, "4 forced-call-missing C, 5 wrong-call C", "5 0 4/5"),
        (f"{FOLDED_TO} / A shows 2c / C is forced to call 4, all in", LAST, "4 forced-call-missing C", "5 0 4"),
    ],
)  # fmt: skip
def test_what_is_found_and_paid(lines, rules, findings, paid):
    audit = audited(lines, rules)
    assert (found(audit), ledger(audit)) == (findings, paid)


def test_only_the_last_passer_is_forced_and_sees_the_proof():
    before = after(f"{BID} / B passes / C passes", "default")
    stake = short_hand("C stakes").steps[0]
    assert [before.play.forces(seat, stake) for seat in range(3)] == [False, False, True]
    for state in (before, after(f"{BID} / B passes / C passes / C stakes", "default")):
        assert [state.play.proof_seen_by(state, prover) for prover in range(3)] == [2, None, None]
