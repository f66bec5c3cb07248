"""The rules of other tables, each from just inside it and just outside."""

from math import comb

import pytest

import primero
from support.hands import hand
from support.oracle import PACK
from support.summaries import audited, column, found, ledger, short_hand

ROUNDS = "play=rounds, "
CALLED = "showdown=called"
BID = "A bids 5 on numerus 40"


@pytest.mark.parametrize(
    ("cards", "rules", "expected"),
    [
        ("Ah 6h 7h Ks", "order=fluxus/primero", "numerus 65"),
        ("Ah 6h 7h Ks", "order=fluxus/primero, scoring=suit", "numerus 55"),
        ("Ah 6h 7h Kh", "order=fluxus/primero", "fluxus 65"),
        ("Ah 6h 7h Kh", "order=primero/maximus/fluxus", "maximus 65"),
        ("Ah 6h 7h Kh", "order=primero/fluxus/maximus", "fluxus 65"),
        ("7h 7c 7d 7s", "order=fluxus/primero", "primero 84"),
        ("7h 7c 7d 7s", "order=fluxus/chorus/primero", "chorus 84"),
        ("7h 7c 7d 7s", "order=fluxus/primero/chorus", "primero 84"),
        ("asso di coppe, re di denari, cavallo di bastoni, fante di spade", "default", "primero 46"),
        ("knight of staves, re of batons, knave of batons, 2 of staves", "default", "fluxus 42"),
    ],
)  # fmt: skip
def test_a_hand_takes_the_highest_listed_type(cards, rules, expected):
    ranked = primero.rank(cards, rules=rules)
    assert f"{ranked.type} {ranked.points}" == expected


@pytest.mark.parametrize(
    ("a", "b", "rules", "winners"),
    [
        ("Kd 2d 3d 4d", "Kh 2h 3h 4h", "ties=suit", "B"),
        ("Ks 2s 3s 4s", "Kc 2c 3c 4c", "ties=suit", "B"),
        ("Kc 2c 3c 4c", "Kd 2d 3d 4d", "ties=suit", "B"),
        ("Ks 2s 3s 5s", "Kh 2h 3h 4h", "ties=suit", "A"),
        ("As 6s 7s Kh", "Ac 6c 7c Ks", "ties=suit", "B"),
        ("7s 6s Kd 2c", "7h 6h Qd 2d", "ties=suit", "A"),
        ("7s 6s Kd 2c", "7h 6h Qd 2d", "ties=suit/split", "AB"),
        ("7s 6s Kd 2c", "7h 6h Qd 2d", "ties=suit/carry", ""),
        ("7s 6s Kd 2c", "7h 6h Qd 2d", "ties=suit/card", "B"),
        ("7d 6d Kc 2s", "7c 6c 7h 6h", "ties=suit, scoring=suit", "B"),
        ("Qc As 7d 4h", "Kc Ad 7h 4s", "ties=card", "B"),
        ("Qc As 7h 4d", "Kc Ad 7s 4h", "ties=card", "A"),
        ("Jc Js Qh Qd", "Ks Jh Jd Qc", "ties=card", "B"),
        ("7s 7d 7c 6s", "Kh Qh 2s 3s", "numerus=no", ""),
        ("7s 7d 7c 6s", "Kh Qd Js Jc", "numerus=no", "B"),
    ],
)  # fmt: skip
def test_ties_and_the_least_that_wins(a, b, rules, winners):
    audit = audited(f"A passes / B passes / C folds / A shows {a} / B shows {b}", rules)
    assert ("".join(audit.winners), audit.proven, audit.verdict) == (winners, True, "clean")


@pytest.mark.parametrize(
    ("lines", "rules", "winners", "proven", "carried"),
    [
        ("A bets 4 / B calls / C calls 1, all in / A bets 5 / B folds / A shows numerus / C shows numerus / A collects 11", "numerus=no", "A", True, 6),
        ("A bets 9 / B calls 4, all in / C folds / B shows numerus / A collects / The pot is carried", "numerus=no", "", False, 11),
        ("B folds / C folds / A shows numerus", "numerus=no", "A", True, 0),
        ("C folds / A shows numerus / B shows numerus", "numerus=no", "", True, 3),
        ("C folds / A shows numerus", "numerus=no", None, False, None),
        ("C folds / A shows numerus / B collects", "numerus=no", "B", False, 0),
        ("C folds / A shows primero / B shows numerus", "numerus=no", "A", True, 0),
        ("C folds / A shows primero 50 / B shows primero 50", "ties=carry", "", True, 3),
        ("C folds / A shows primero 50 / B shows primero", "ties=carry", None, False, None),
        ("A bets 4 / B calls / C calls 1, all in / A shows primero 50 / B shows numerus / C shows primero 50 / A collects", "ties=carry", "A", True, 6),
        ("A bets 4 / B calls / C calls 1, all in / A shows primero 50 / A collects 6 / The pot is carried", "ties=carry", "A", False, 6),
    ],
)  # fmt: skip
def test_a_pot_with_no_winner(lines, rules, winners, proven, carried):
    audit = audited(lines, f"{ROUNDS}ante=1, {rules}")
    assert audit.winners == (None if winners is None else tuple(winners))
    assert (audit.proven, audit.carried_out, audit.findings) == (proven, carried, ())


@pytest.mark.parametrize(
    ("lines", "rules", "expected", "money"),
    [
        (f"{BID} / B passes / C passes 1 / A passes / B passes", CALLED, "", "5 0 0"),
        (f"{BID} / B passes / C folds / A bids 2 on numerus 41", CALLED, "", "7 0 0"),
        (f"{BID} / B stakes / C passes / A stakes / B bids 2 on numerus 41", CALLED, "", "10 7 0"),
        (f"{BID} / B passes / C bids 2 on numerus 41", CALLED, "3 bid-without-stake C", "5 0 2/7"),
        (f"{BID} / C passes / A passes / B passes", CALLED, "2 out-of-turn C", "5 0 0"),
        (f"{BID} / C calls the showdown / B stakes", CALLED, "3 action-after-end B", "5 5/0 0"),
        ("C folds / C calls the showdown / A passes", CALLED, "2 action-after-end C", "0 0 0"),
        ("B calls the showdown / B shows numerus", CALLED, "1 false-call B", "0 0 0"),
        ("B calls the showdown / B shows Kh Qd Js ??", CALLED, "", "0 0 0"),
        (f"{BID} / B shows 2c", CALLED, "", "5 0 0"),
        ("C exchanges 4 / A exchanges 1 / B stands / A passes", "first-draw=any", "", "0 0 0"),
        ("C exchanges 5", "first-draw=any", "1 bad-discard-count C", "0 0 0"),
        ("C exchanges 1 / C exchanges 1", "first-draw=any", "2 late-exchange C", "0 0 0"),
        ("A passes / C exchanges 1 / B passes", "first-draw=any", "2 late-exchange C", "0 0 0"),
        ("A bets 5 / B refuses", ROUNDS + "refusal=no", "2 bad-refusal B", "5 0 0"),
        ("A bets 5 / B refuses", ROUNDS + "refusal=all", "", "5 0 0"),
        ("A bets 5 / B refuses / C folds / A withdraws", ROUNDS + "refusal=all", "", "0 0 0"),
        ("A bets 5 / C folds / B refuses", ROUNDS + "refusal=all", "", "0 0 0"),
        ("C folds / A bets 5 / B refuses", ROUNDS + "refusal=all", "3 bad-refusal B", "5 0 0"),
        ("C folds / A bets 5 / B refuses", ROUNDS + "refusal=veto", "", "0 0 0"),
        ("A bets 5 / B calls / C refuses", ROUNDS + "refusal=veto", "3 bad-refusal C", "5 5 0"),
        ("A bets 5 / A refuses / A checks / All refuse / All refuse", ROUNDS + "refusal=all", "2 bad-refusal A, 5 bad-refusal None", "0 0 0"),
        ("A bets 5 / B raises 2 / C calls / A refuses", ROUNDS + "refusal=all", "4 bad-refusal A", "5 7 7"),
        ("A bets 5 / B raises 2 / C calls 6 / A refuses", ROUNDS + "refusal=veto", "3 wrong-call C", "5 5 5"),
        ("A bets 5 / B raises 2, all in / C refuses / C raises to 6 / B calls", ROUNDS + "refusal=veto", "", "5 6 6"),
        ("A bets 5 / B raises 2 / All refuse / C refuses", ROUNDS + "refusal=all", "4 bad-refusal C", "5 5 0"),
        ("A bets 5 / B refuses / C raises 1 / B calls", ROUNDS + "refusal=all", "", "5 6 6"),
        ("B bets 5 / A folds / C folds / B collects", ROUNDS + "forced-call=next", "4 forced-call-missing C", "0 5 0/5"),
        ("B bets 5 / C folds / A folds / B exchanges 1 / B collects", ROUNDS + "forced-call=last", "4 forced-call-missing A", "0/5 5 0"),
        ("B bets 5 / C folds / A folds / B collects 3", ROUNDS + "forced-call=last, ante=1", "4 forced-call-missing A", "1/6 6 1"),
        ("B bets 5 / C folds / A folds / C calls / C shows 2c", ROUNDS + "forced-call=last", "", "0 5 5"),
        ("A folds / B bets 5 / C folds / A calls", ROUNDS + "forced-call=last", "4 forced-call-missing C", "5/0 5 0/5"),
        ("A bets 5 / B calls / C folds / B folds / A collects", ROUNDS + "forced-call=last", "", "5 5 0"),
        ("A bets 5 / B folds / C folds / A knocks / B is forced to call / A collects 10", ROUNDS + "forced-call=next", "4 forced-call-missing B", "5 5 0"),
        ("B folds / C folds / A calls the showdown / A shows numerus", CALLED, "", "0 0 0"),
        ("A bets 5 / B is forced to call", ROUNDS + "forced-call=no", "", "5 5 0"),
        ("A declares numerus / A shows primero", ROUNDS + "declaring=at-least", "", "0 0 0"),
        ("B invites 1 / A declares numerus / A calls / C calls / A shows primiera", ROUNDS + "declaring=at-least", "2 under-declared A", "1 1 1"),
        ("A is dealt Qc As / B bets 1 / A declares numerus / A is dealt 7h 4d", ROUNDS + "declaring=at-least", "", "0 1 0"),
        ("A is dealt Qc As 7h 4d / A declares primero 40 / A declares flusso", ROUNDS + "declaring=at-least", "", "0 0 0"),
        ("A is dealt Qc As 7h 4d / A declares punto", ROUNDS + "declaring=talk", "", "0 0 0"),
        ("A says vada / A keeps her hand / A exchanges 0 / A bets 0 / A exchanges 1", ROUNDS + "ante=0", "5 exchange-after-knock A", "0 0 0"),
    ],
)  # fmt: skip
def test_findings_and_what_is_paid_and_due(lines, rules, expected, money):
    audit = audited(lines, rules)
    assert (found(audit), ledger(audit)) == (expected, money)


@pytest.mark.parametrize(
    ("lines", "rules"),
    [("A bets 5 / B folds / C folds", "vada"), ("A passes / B passes / C passes", CALLED)],
)
def test_a_record_is_unfinished_until_the_call(lines, rules):
    assert audited(lines, rules).verdict == "unfinished"


SHORT = "A bets 5 / B calls 4 / C calls 5, all in / A bets 4 / B calls / A shows primero / B shows numerus / C shows fluxus"


@pytest.mark.parametrize(
    ("lines", "expected", "owed"),
    [
        ("A bets 4 / B calls / C calls 1, all in / D calls 2, all in / A shows primero 50 / B shows primero 50 / A collects 6 / B collects 5", "", [0, 0, 0, 0]),
        ("A bets 4 / B calls / C calls 1, all in / D calls 2, all in / A shows primero 50 / B shows primero 50 / A collects 5 / B collects 6", "8 wrong-payout B", [1, -1, 0, 0]),
        (f"{SHORT} / C collects 14 / A collects 8", "2 wrong-call B", [0, -1, 1]),
        (f"{SHORT} / C collects 15 / A collects 7", "2 wrong-call B", [1, -1, 0]),
        (f"{SHORT} / C collects 13 / A collects 9", "2 wrong-call B, 10 wrong-payout A", [-1, -1, 2]),
        ("A bets 9 / B calls / C calls 3, all in / B collects / C collects 9", "", [0, 0, 0]),
        ("A bets 9 / B calls 3, all in / C folds / A collects / B collects 6", "", [0, 0, 0]),
    ],
)  # fmt: skip
def test_side_pots_blame_only_who_took_too_much(lines, expected, owed):
    audit = audited(lines, ROUNDS + "ties=split")
    assert (found(audit), column(audit, "owed")) == (expected, owed)


@pytest.mark.parametrize("shares", [(12, 12), (13, 11)])
def test_spare_coins_may_go_pot_by_pot_or_from_the_joined_pots(shares):
    lines = "A bets 5 / B calls / C calls 2, all in / D calls / E calls 2, all in / A shows primero 50 / B shows primero 50"
    record = hand(
        f"{lines} / A collects {shares[0]} / B collects {shares[1]}",
        "cardano, ties=split",
        "A, B, C, D, E",
    )
    assert (primero.audit(record).verdict, primero.audit(record).transfers) == ("clean", ())


def test_rank_counts_hands_by_the_rules_on_ties():
    plain, graded = (primero.rank("Kh 2h 3h 4h", rules=rules) for rules in ("default", "ties=suit"))
    assert (graded.ties * 4, graded.beats - plain.beats) == (plain.ties, 3 * graded.ties)
    assert graded.beats + graded.ties + graded.loses_to == comb(len(PACK), 4)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("order=primero", "A list has primero and fluxus"),
        ("order=primero/primero/fluxus", "A list has primero and fluxus"),
        ("order=fluxus/primero/numerus", "Numerus is always last"),
        ("order=fluxus/primero, chorus=yes", "means chorus=no"),
        ("parlett, chorus=yes", "means chorus=no"),
        ("ties=split/suit", "suit/ before one of the others"),
        ("ties=suit/suit", "suit/ before one of the others"),
        ("ties=suit/", "suit/ before one of the others"),
    ],
)
def test_a_bad_list_gets_a_located_error(rules, words):
    with pytest.raises(primero.NotationError, match=rf"<text>:2:\d+: .*{words}"):
        hand("Anna folds", rules)


def test_a_list_overrides_the_chorus_of_a_set():
    record = hand("Anna folds", "italian, order = chorus / flush / primiera")
    assert record.header.rules == "play=rounds, order=chorus/fluxus/primero, ante=1"


@pytest.mark.parametrize(
    ("line", "needs"),
    [("exchanges 2", "first-draw=any"), ("calls the showdown", "showdown=called'. ")],
)
def test_a_verb_of_another_rule_names_that_rule(line, needs):
    with pytest.raises(primero.NotationError, match=needs):
        hand(f"Anna {line}")


@pytest.mark.parametrize(
    ("later", "warnings"),
    [("ante=1", 1), ("default, ante=1", 0), ("", 0), ("friendly, ante=1", 0), ("ties=eldest, forced-draw=two, folding=free, short=owes", 0)],
)  # fmt: skip
def test_a_rules_line_that_drops_a_rule_warns_once(cli, later, warnings):
    text = f"Players: A, B\nRules: friendly\nA folds\nRules: {later}\nA folds\n" * 2
    assert cli("audit", "-", stdin=text).err.count("drops ties=split") == warnings


@pytest.mark.parametrize(
    ("lines", "rules", "named"),
    [
        ("C folds / A shows primero 50 / B shows primero 50 / The pot is carried", "cardano", "`ties=carry`"),
        ("A bets 5 / All refuse / B folds / C folds", "cardano", "`refusal=all`, `isenfir` or `vada`"),
        ("B folds / C folds / A collects 6", "play=rounds", "`ante=2`"),
        ("C folds / A shows fluxus / B shows primero / B collects", "cardano", "`order="),
    ],
)  # fmt: skip
def test_the_audit_names_the_rules_that_would_clear_a_hand(cli, lines, rules, named):
    printed = cli("audit", "-", stdin=primero.write([short_hand(lines, rules)]), status=1).out
    assert f"Under {named}" in printed


def test_the_new_verbs_have_short_forms(cli):
    lines = "Players: A, B, C\nRules: vada\nb 5\nrf\nrf\nb 2\nf\nf\nc\nkn\nst\n"
    cli("record", stdin=lines + "Rules: three-mountains\nx 2\nx 1\np 1\ncs\n")
    played = [line for line in cli("export").out.splitlines() if line and ":" not in line]
    assert played == [
        "A bets 5", "B refuses", "C refuses", "A bets 2", "B folds", "C folds", "B is forced to call",
        "A knocks", "B stands", "A exchanges 2", "B exchanges 1", "A passes 1", "B calls the showdown",
    ]  # fmt: skip
