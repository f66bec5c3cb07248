"""A finding names the right players and amounts, and has the right severity."""

import pytest

from support.summaries import audited

BID = "A bids 5 on numerus 40"
FORCED = f"{BID} / B passes 1 / C passes 2"
OVER = f"{BID} / B stakes / C stakes"
ROUNDS = "play=rounds"
LATE = "when no more play is allowed."
ABOVE = "A claim may not be above the hand"

ERRORS = [
    (f"{FORCED} / A shows 2c", "default", "C had the last turn on A's uncovered bid and had to stake 5, but no stake is recorded."),
    (f"{BID} / B is forced to stake", "default", "B is recorded as forced to stake, but only a player who passes last on an uncovered bid is forced."),
    (f"{BID} / A shows 2c", "default", "The record goes on to A's part in the showdown, but lacks a turn of B's."),
    (f"{BID} / C stakes", "default", "The record has a stake by C in B's turn."),
    ("A passes / C passes", "default", "The record has a pass by C in B's turn."),
    (f"{OVER} / B passes", "default", f"The record has B's pass after the turns were over, {LATE}"),
    (f"{BID} / B folds / B stakes", "default", f"The record has B's stake after folding, {LATE}"),
    ("A stakes 2", "default", "The record has a stake by A, but no bid before it."),
    (f"{BID} / B stakes 4", "default", "B staked 4, but A's bid was 5."),
    (f"{BID} / B bids 2 on numerus 41", "default", "B bid, but first had to stake A's bid of 5, and no stake is recorded."),
    (BID, "limit=4", "A bid 5, but the limit is 4."),
    ("A bids 5", "default", "The record has no claim for A's bid of 5, but only a player who has just been forced to stake may leave it out."),
    ("A bids 5 on primero 50 / B stakes, bids 1 on primero 49", "default", "B claimed primero 49, but had to go above primero 50."),
    ("A has primero 50 / A bids 5 on primero 51", "default", f"A claimed primero 51, but held only primero 50. {ABOVE}."),
    ("A has primero / A bids 5 on fluxus 50", "default", f"A claimed fluxus 50, but held at best primero 81. {ABOVE}."),
    ("A is dealt Qc As 7h 4d / A has primero 60", "default", "A is said to hold primero 60, but the named cards and other statements make it primero 61."),
    ("A has primero / A has fluxus", "default", "A is said to hold fluxus, but the named cards and other statements rule that out: they allow some hands from primero 40 to primero 81."),
    (f"{OVER} / Pot: 16", "default", "The pot was counted as 16, but 15 had been paid in."),
    (f"{OVER} / B collects 7 / B collects 7", "default", "B collected 14, but the pot should have paid B 15."),
    (f"{OVER} / A has chorus 84 / B has chorus 84 / C has numerus / C collects", "ties=split", "C collected 15, but the pot should have paid A 8 and B 7."),
    (f"{OVER} / C folds / C collects", "default", "C collected 15, but whoever won, the pot should have been paid out otherwise."),
    ("A passes / B passes / C passes / A collects 1", "default", "As the record stands, A collected 1, but the pot was empty."),
    ("A checks / B calls", ROUNDS, "The record says that B called, but has no bet for that to answer."),
    ("A checks / B raises 2", ROUNDS, "The record says that B raised, but has no bet for that to answer."),
    ("A bets 5 / B checks", ROUNDS, "B was 5 behind at this check, and no call or fold is recorded."),
    ("A bets 5 / B calls / A shows 2c", ROUNDS, "C was 5 behind at the showdown, and no call or fold is recorded."),
    ("A bets 5 / B calls 4", ROUNDS, "B called 4, but was 5 behind."),
    ("A bets 5 / B raises to 4", ROUNDS, "B raised to 4, but a raise must go above 5."),
    ("A bets 5", f"{ROUNDS}, limit=4", "A bet 5, but the limit is 4."),
    ("A bets 2 / B raises to 7", f"{ROUNDS}, limit=4", "B raised by 5, but the limit is 4."),
    ("A checks / B folds / B checks", ROUNDS, f"The record has B's check after folding, {LATE}"),
    ("A checks / A shows 2c / B exchanges 1", ROUNDS, f"The record has B's exchange after the turns were over, {LATE}"),
]  # fmt: skip
NOTES = [
    (f"{BID} / B stakes 3, all in", "default", "B staked 3, all in, on A's bid of 5, and owes the other 2."),
    (f"{BID} / B stakes 3, all in", "short=excused", "B staked 3, all in, on A's bid of 5, and is excused the other 2."),
    (f"{FORCED} / C stakes", "default", "A had to prove the claim to C, who was forced to stake, but no proof is recorded."),
    ("A has primero 50 / A bids 5 on primero 51", "overstating=forfeit", f"A claimed primero 51, but held only primero 50. {ABOVE}, on pain of forfeiting it."),
]  # fmt: skip


@pytest.mark.parametrize(
    ("severity", "lines", "rules", "message"),
    [("error", *row) for row in ERRORS] + [("note", *row) for row in NOTES],
)
def test_a_finding_explains_itself(severity, lines, rules, message):
    (finding,) = audited(lines, rules).findings
    assert (finding.severity, finding.message) == (severity, message)
