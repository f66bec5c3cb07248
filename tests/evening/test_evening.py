"""Purses, results and payments."""

import re
import shlex
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import primero
from primero._books.netting import fewest_payments
from primero._notation.edits import replaced
from primero._study.simulator.season import simulate
from support.effort import examples
from support.hands import FIXTURES, SHORT_STAKE, any_hiding, any_rules, garbled_hands, seeds
from support.logs import log_of

CASES = FIXTURES / "cases/evening.primero"
HEAD = "Game: G\nPlayers: Anna, Bruno\nRules: ante=1\n"
ANNA_WINS_6 = "Anna bids 5 on numerus 40 / Bruno stakes / Anna collects"


def worked_evenings():
    for text in CASES.read_text(encoding="utf-8").split("Game: ")[1:]:
        for answer in re.findall("(?m)^# evening (.*)", text):
            yield text.partition("\n")[0], dict(part.split("=") for part in answer.split())


@pytest.mark.parametrize(("name", "expected"), list(worked_evenings()))
@pytest.mark.parametrize("logged", [False, True])
def test_a_worked_evening_gives_its_answer(cli, name, expected, logged):
    if logged:
        cli("import", CASES)
    (evening,) = [
        one
        for one in cli("evening", name if logged else CASES, "--json").rows
        if one["evening"] == name
    ]
    figures = {
        "result": ",".join(str(one["result"]) for one in evening["players"]),
        "purse": ",".join(
            "-" if one["purse"] is None else str(one["purse"]) for one in evening["players"]
        ),
        "payments": str(len(evening["payments"])),
        "findings": ",".join(one["code"] for one in evening["findings"]) or "-",
    }
    assert {name: figures[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("lines", "purse", "notes"),
    [
        (f"Bruno buys in 6 / {ANNA_WINS_6}", 0, []),
        (f"Bruno buys in 5 / {ANNA_WINS_6}", -1, [(3, "overdrawn")]),
        (f"Bruno buys in 0 / {ANNA_WINS_6}", -6, [(0, "overdrawn")]),
        ("Anna bids 5 on numerus 40 / Bruno buys in 6 / Bruno stakes 5, all in / Anna collects", 0, []),
        ("Bruno buys in 7 / Anna bids 5 on numerus 40 / Bruno stakes 5, all in / Anna collects", 1, [(3, "all-in-with-coins")]),
        (f"{ANNA_WINS_6} / Bruno buys in 9", None, []),
        (f"{ANNA_WINS_6} / Hand: 2 / Bruno buys in 9 / {ANNA_WINS_6}", None, []),
        (f"Bruno counts 9 / {ANNA_WINS_6} / Bruno counts 4 / Bruno counts 4", 4, [(5, "purse-mismatch")]),
        (f"Bruno counts 9 / {ANNA_WINS_6} / Bruno counts 3 / Bruno shows 2c", 3, []),
        ("Bruno counts 9 / Anna bids 5 on numerus 40 / Bruno counts 8 / Bruno stakes / Bruno collects", 15, []),
        ("Bruno counts 9 / Anna bids 5 on numerus 40 / Bruno stakes", None, []),
        (f"{ANNA_WINS_6} / Bruno cashes out / Bruno buys in 4", 4, []),
        (f"Bruno counts 9 / {ANNA_WINS_6} / Bruno counts 3 / Bruno pays Anna 1", 3, []),
        (f"Bruno counts 9 / {ANNA_WINS_6} / Bruno counts 2 / Bruno pays Anna 1", 2, []),
        (f"Bruno counts 9 / {ANNA_WINS_6} / Bruno counts 1 / Bruno pays Anna 1", 1, [(5, "purse-mismatch")]),
        ("Rules: cardano, ante=3 / Bruno buys in 2 / Bruno antes 2, all in / Anna collects", 0, []),
    ],
)  # fmt: skip
def test_a_purse(lines, purse, notes):
    head = HEAD.replace("Rules: ante=1\n", "") if "Rules" in lines else HEAD
    (evening,) = primero.evenings(primero.parse(head + lines.replace(" / ", "\n")))
    assert (evening.players[1].purse, [(one.step, one.code) for one in evening.findings]) == (
        purse,
        notes,
    )


@settings(max_examples=examples(40))
@given(seeds, any_rules, any_hiding)
def test_a_simulated_evening_adds_up(seed, rules, cards):
    hands = list(simulate(12, seed, rules, cards, purses=True))
    assert primero.parse(primero.write(hands)) == hands
    assert {primero.audit(hand).verdict for hand in hands} == {"clean"}
    (evening,) = primero.evenings(hands)
    assert evening.findings == evening.corrections == ()
    assert sum(one.result for one in evening.players) + evening.carried == 0
    assert all(one.purse == one.bought + one.net - one.cashed for one in evening.players)


@settings(max_examples=examples(100))
@given(st.lists(garbled_hands(), min_size=1, max_size=4))
def test_the_payments_square_every_result_and_the_tables_share(hands):
    for evening in primero.evenings(replace(h, header=replace(h.header, game="G")) for h in hands):
        balances = Counter({one.name: one.result for one in evening.players})
        balances[None] = -balances.total()
        for payment in evening.payments:
            balances[payment.payer] += payment.amount
            balances[payment.payee] -= payment.amount
        assert not any(balances.values())


def fewest_by_brute_force(balances):
    first, *rest = [balance for balance in balances if balance] or [0]
    tries = [
        [*rest[:n], other + first, *rest[n + 1 :]]
        for n, other in enumerate(rest)
        if other * first < 0
    ]
    return min((1 + fewest_by_brute_force(one) for one in tries), default=0)


@settings(max_examples=examples(300))
@given(st.lists(st.integers(-9, 9), max_size=7))
def test_the_payments_are_as_few_as_brute_force_finds(balances):
    payments = fewest_payments({f"P{n}": balance for n, balance in enumerate(balances)})
    assert len(payments) == fewest_by_brute_force([*balances, -sum(balances)])


def test_sixteen_parties_get_the_fewest_payments():
    groups = [(100, -60, -40), (71, -58, -13), (90, -55, -35), (47, -44, -3), (26, 5, -22, -9)]
    assert len(fewest_payments({f"P{n}": n for group in groups for n in group})) == 16 - len(groups)


@settings(max_examples=examples(5))
@given(seeds, st.integers(1, 9))
def test_amending_an_early_hand_changes_the_later_purses(seed, more):
    hands = [
        replace(h, steps=tuple(s for s in h.steps if s.kind != "purse-count"))
        for h in simulate(4, seed, purses=True)
    ]
    with log_of(hands) as log:
        history, first = primero.open_history(log.file.path), hands[0].steps[0]
        before = {one.name: one.purse for one in history.evenings()[0].players}
        history.amend(
            hands[0].id, replaced(hands[0], 1, [replace(first, amount=first.amount + more)])
        )
        before[first.player] += more
        assert {one.name: one.purse for one in history.evenings()[0].players} == before
        assert {row["player"]: row["purse"] for row in history.query("FROM results")} == before
        assert history.verify().ok


def test_purse_lines_outlive_a_void_and_follow_a_renaming(cli, query):
    cli(
        "import",
        "-",
        stdin=f"{HEAD}Bruno buys in 20 / {ANNA_WINS_6} / Bruno pays Anna 2 / Hand: 2 / {ANNA_WINS_6}".replace(
            " / ", "\n"
        ),
    )
    assert "Bruno is 2 out of pocket" in cli("void", "G/1").out
    cli("rename", "Bruno", "Bru")
    for hands in ([], ["G"]):
        assert [
            (one["name"], one["purse"]) for one in cli("evening", *hands, "--json").json["players"]
        ] == [("Anna", None), ("Bru", 14)]
    assert query("SELECT hands, result, bought, purse FROM results WHERE player = 'Bru'") == [
        (1, -6, 20, 14)
    ]
    assert cli("replay", "G/2", "--json", "--step", 2).json["players"][1]["purse"] == 14


def test_a_change_to_a_carried_pot_names_the_hand_that_no_longer_fits(cli):
    cli("import", "-", stdin=f"{HEAD}Redeal\nAnna folds")
    advice = cli("amend", "G/1", "--add", "Anna bids 3 on numerus 40", "--after", 0).out
    assert cli("evening", "--json").json["findings"][0]["code"] == "carry-mismatch"
    cli(*shlex.split(advice.partition("primero ")[2]))
    assert cli("evening", "--json").json["findings"] == []
    assert "--carried 0" in cli("void", "G/1").out


def test_the_report_says_who_won_a_pot_that_was_wrongly_carried(cli):
    out = cli(
        "evening", "-", stdin=f"{HEAD}Anna folds\nThe pot is carried\nHand: 2\nBruno folds"
    ).out
    assert "G/1 had a winner, but 2 was carried. Anna won those coins in G/2." in out


@pytest.mark.parametrize(
    "command", [["evening"], ["stats"], ["settle"], ["export", "--format", "html"]]
)
def test_nothing_is_owed_is_never_said_alone_of_an_unknown_hand(cli, command):
    cli("import", "-", stdin=f"{HEAD}Anna folds\nHand: 2\nAnna passes\nBruno passes")
    assert "Nothing is owed. But 1 hand whose money is not known is left out." in cli(*command).out


def test_stats_square_a_period_and_show_who_came_and_who_won(cli, query):
    later = SHORT_STAKE.replace("01-05", "02-05").replace("Carla", "Dario")
    cli("import", "-", stdin=SHORT_STAKE + later)
    stats = cli("stats", "--json").json
    assert [(one["from"], one["amount"]) for one in stats["squaring"] + stats["payments"]] == [
        ("Bruno", 10),
        ("Bruno", 2),
    ]
    assert {one["player"]: one["evenings"] for one in stats["attendance"]} == {
        "Anna": 2,
        "Bruno": 2,
        "Carla": 1,
        "Dario": 1,
    }
    for choice in (["--date", "2026-02-05"], ["Club/2026-02-05"], ["last"]):
        assert [
            (one["evening"], one["winners"])
            for one in cli("stats", *choice, "--json").json["evenings"]
        ] == [("Club/2026-02-05", ["Anna"])]
    assert cli("stats", "--format", "csv").out.splitlines()[1] == "1,Anna,scudi,2,2,2,2,8,2,0,10,0"
    assert query("SELECT evening, hands, left_out FROM evenings ORDER BY date") == [
        ("Club/2026-01-05", 1, 0),
        ("Club/2026-02-05", 1, 0),
    ]
    assert query("SELECT game, currency, result FROM ledger WHERE player = 'Dario'") == [
        ("Club", "scudi", 0)
    ]
    assert {row["hand"] for row in cli("replay", "Club", "--as", "Dario", "--json").rows} == {
        "Club/2026-02-05/1"
    }
    assert "not seated" in cli("replay", "Club", "--as", "Zeno", status=2).err


def test_a_hand_named_twice_is_counted_once(cli):
    cli("import", "sample")
    once = cli("evening", "sample", "--json").json
    for again in ("sample", "Sample"):
        ran = cli("evening", "sample", again, "--json")
        assert (ran.json, "counted once" in ran.err) == (once, True)


def test_a_page_has_each_hand_once(cli):
    assert (
        cli("export", "sample", "sample", "--format", "html").out
        == cli("export", "sample", "--format", "html").out
    )


def test_two_hands_with_one_id_are_counted_with_a_warning(cli):
    play = "Game: G\nHand: 1\nPlayers: A, B\nA passes\n"
    ran = cli("evening", "-", "--json", stdin=f"{play}B passes\n{play}B folds\n")
    assert (ran.json["hands"], "both are counted" in ran.err) == (2, True)
