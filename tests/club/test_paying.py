"""Whoever has paid is never asked again: the worked cases, by the commands."""

import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import primero
from primero._books.netting import fewest_payments
from support.effort import examples
from support.hands import FIXTURES
from support.phones import Handset

HAND, EVENING = "Mermaid/2026-02-09/1", "Mermaid/2026-02-09"


def evening(gains, date="2026-01-05", game="Club", coin="", money="counters"):
    """An evening of counts alone."""
    lines = [
        f"Game: {game}",
        f"Date: {date}",
        f"Players: {', '.join(gains)}",
        f"Currency: {coin}",
        f"Money: {money}",
    ]
    lines += [f"{name} buys in 50" for name in gains]
    return "\n".join([*lines, *(f"{name} cashes out {50 + gain}" for name, gain in gains.items())])


def lines(rows):
    return [(one["from"], one["to"], one["amount"]) for one in rows]


@pytest.fixture
def case(cli):
    return lambda name: cli("import", FIXTURES / f"ledger/{name}.primero")


@pytest.fixture
def played(cli):
    return lambda *given, **more: cli("import", "-", stdin=evening(*given, **more))


@pytest.fixture
def asked(cli):
    return lambda *more: lines(cli("accounts", "--json", *more).json["payments"])


@pytest.fixture
def questions(cli):
    return lambda: [one["kind"] for one in cli("accounts", "--json").json["questions"]]


@pytest.fixture
def copy(cli, log):
    """Forks the log, and gives what runs a command on the copy."""

    def fork():
        shutil.copy(log, "copy.duckdb")
        return lambda *arguments: cli(*arguments, "--db", "copy.duckdb")

    return fork


ROUTES = [
    ("pay", "Bruno", "Anna", 60),
    ("pay", "Bruno", "Anna", 60, "--for", HAND),
    ("pay", "Bruno", "Anna", 60, "--for", EVENING),
    ("accounts", "--paid"),
    ("settle",),
    ("amend", HAND, "--add", "Bruno settles 60 with Anna"),
]


@pytest.mark.parametrize("route", ROUTES)
def test_a_paid_debt_is_asked_for_by_no_report(cli, case, query, route):
    case("wrong-collector")
    cli(*route)
    cli("export", "-o", "all.primero")
    reports = [
        ("evening",),
        ("audit",),
        ("stats",),
        ("accounts",),
        ("replay", HAND),
        ("evening", "all.primero"),
        ("audit", "all.primero"),
    ]
    asking = re.compile(r"pays (Anna|Bruno) 60\.")
    assert [
        one for one in [*reports, ("export", "--format", "html")] if asking.search(cli(*one).out)
    ] == []
    assert (query("SELECT verdict FROM hands"), query("FROM transfers"), query("FROM to_pay")) == (
        [("settled",)],
        [],
        [],
    )


@pytest.mark.parametrize("second", [("settle",), ("amend", HAND, "--add", "Bruno pays Anna 60")])
def test_closing_a_paid_debt_on_the_hand_too_asks_for_nothing_back(cli, case, asked, second):
    case("wrong-collector")
    cli(*ROUTES[0])
    cli(*second)
    assert asked() == []


def test_a_part_payment_leaves_the_rest_in_the_audit(cli, case):
    case("wrong-collector")
    cli("pay", "Bruno", "Anna", 59)
    assert lines(cli("audit", "--json", status=1).json["transfers"]) == [("Bruno", "Anna", 1)]


def test_a_note_on_a_paid_hand_asks_for_nothing(cli, case):
    case("wrong-collector")
    cli(*ROUTES[0])
    assert "Still to pay" not in cli("amend", HAND, "--add", "Note: later").out


def test_an_award_after_the_evening_was_paid_is_settled_in_money(cli, case, asked):
    case("objection")
    cli("accounts", "--paid")
    cli("amend", "Mermaid", "--add", "Will owes Meg 4")
    assert "That was real money" in cli("settle").out
    assert asked() == []


def test_settling_with_counters_before_the_count_pays_no_account(cli, case, asked):
    case("objection")
    assert "That was counters" in cli("settle").out
    assert asked() == [("Tom", "Meg", 15)]


@pytest.mark.parametrize("period", [("--until", "2025-12-31"), ("--since", "2026-01-01")])
def test_a_debt_paid_in_a_later_season_is_asked_for_in_neither(cli, played, asked, period):
    played({"Meg": 30, "Tom": -30}, "2025-10-06")
    played({"Meg": 0, "Tom": 0}, "2026-04-06")
    cli("pay", "Tom", "Meg", 30, "--date", "2026-04-06")
    assert (asked(*period), cli("stats", "--json", *period).json["to_pay"]) == ([], [])


def test_a_statement_for_a_period_begins_with_what_was_brought_forward(cli, played):
    played({"Meg": 30, "Tom": -30}, "2025-10-06")
    played({"Meg": -5, "Tom": 5}, "2026-04-06")
    statement = cli("accounts", "--player", "Tom", "--since", "2026-01-01", "--json").json[
        "statement"
    ]
    assert [(one["what"], one["balance"]) for one in statement] == [
        ("Brought forward", -30),
        ("Club/2026-04-06", -25),
    ]


def test_players_of_different_games_are_not_sent_to_pay_each_other(played, asked):
    played({"Meg": 5, "Tom": -3, "Will": -2})
    played({"Zoe": 3, "Yves": -3}, game="Other")
    assert asked() == [("Tom", "Meg", 3), ("Will", "Meg", 2), ("Yves", "Zoe", 3)]


@pytest.mark.parametrize("game", ["Club", "Other"])
def test_paying_all_squares_every_game(cli, played, asked, game):
    played({"Meg": 5, "Tom": -5})
    played({"Zoe": 3, "Yves": -3}, game="Other")
    cli("accounts", "--paid")
    assert asked("--game", game) == []


def test_a_payment_is_in_the_coin_that_its_payer_owes(cli, played, query):
    played({"Meg": 30, "Tom": -30}, coin="scudi")
    played({"Meg": -2, "Tom": 2}, "2026-01-12", coin="ducats")
    cli("pay", "Tom", "Meg", 30)
    assert query("SELECT currency FROM settlements") == [("scudi",)]


@pytest.mark.parametrize(
    ("more", "why"), [((), "ducats or scudi?"), (("--currency", "scudo"), "Did you mean 'scudi'")]
)
def test_a_coin_is_never_guessed(cli, played, more, why):
    played({"Meg": 30, "Tom": -30}, coin="scudi")
    played({"Meg": 2, "Tom": -2}, "2026-01-12", coin="ducats")
    assert why in cli("pay", "Tom", "Meg", 2, *more, status=2).err


@pytest.mark.parametrize(("amount", "warning"), [(5, ""), (6, "Tom owed only 5")])
def test_a_payment_of_more_than_is_owed_says_so(cli, played, amount, warning):
    played({"Meg": 5, "Tom": -5})
    assert cli("pay", "Tom", "Meg", amount).err[9:24] == warning


@pytest.mark.parametrize(("more", "left"), [((), [0, 5]), (("--for", "Club/2026-01-12"), [5, 0])])
def test_a_payment_goes_to_the_oldest_evening_unless_it_is_for_another(cli, played, more, left):
    for date in ("2026-01-05", "2026-01-12"):
        played({"Meg": 5, "Tom": -5}, date)
    cli("pay", "Tom", "Meg", 5, *more)
    assert [
        sum(one["amount"] for one in row["to_pay"]) for row in cli("evening", "Club", "--json").rows
    ] == left


def test_a_netted_payment_closes_its_evenings_and_no_later_one(cli, played):
    played({"Meg": 20, "Tom": -20})
    played({"Meg": -5, "Tom": 5}, "2026-01-12")
    cli("pay", "Tom", "Meg", 15)
    played({"Meg": 7, "Tom": -7}, "2026-01-19")
    assert [lines(row["to_pay"]) for row in cli("evening", "Club", "--json").rows] == [
        [],
        [],
        [("Tom", "Meg", 7)],
    ]


def test_an_evening_with_no_pairs_left_shows_the_ledgers_lines(cli, played):
    played({"Meg": 5, "Tom": -5})
    played({"Will": 1, "Tom": -1}, "2026-01-12")
    cli("pay", "Will", "Meg", 5)
    assert lines(cli("evening", "Club/2026-01-05", "--json").json["to_pay"]) == [("Tom", "Will", 6)]


def test_an_evening_says_if_its_players_have_other_debts(cli, played):
    played({"Meg": 5, "Tom": -5})
    played({"Meg": -1, "Tom": 1}, "2026-01-12")
    assert "other debts open too" in cli("evening").out


def test_a_debt_in_question_is_in_no_result_and_is_not_settled(cli, case, query, questions):
    case("lost-stake")
    assert cli("settle", "--json").json["settled"] == []
    assert query("SELECT result, questioned FROM league WHERE player = 'Anna'") == [(10, -5)]
    assert (query("SELECT result FROM ledger WHERE player = 'Anna'"), questions()) == (
        [(10,)],
        ["not-firm"],
    )


def test_settling_all_takes_a_debt_in_question(cli, case):
    case("lost-stake")
    assert len(cli("settle", "--all", "--json").json["settled"]) == 1


def test_an_objection_makes_a_question_of_the_debt(cli, case, questions):
    case("objection")
    cli("amend", "last", "--add", "Tom objects: my last card was the 7h")
    assert (cli("settle", "--json").json["settled"], questions()) == ([], ["objection"])


def test_counts_that_are_one_short_are_a_question_with_their_figures(cli, case):
    case("counts-one-short")
    printed = cli("accounts").out
    assert ("Meg +30, Tom -20 and Will -11" in printed, "square" in printed) == (True, False)


def test_hands_that_disagree_on_the_money_bill_nobody_until_that_is_said(cli, asked, questions):
    play = "Players: Meg, Tom\nMeg bids 5 on numerus 40\nTom stakes\nMeg collects\n"
    cli("import", "-", stdin=f"Game: Club\nMoney: coins\n{play}Money: counters\n{play}")
    assert (asked(), questions()) == ([], ["mixed-money"])
    cli("amend", "Club", "--money", "counters")
    assert asked() == [("Tom", "Meg", 10)]


@pytest.mark.parametrize("route", [("settle",), ("amend", "last", "--add", "Tom pays Meg 4")])
def test_closing_a_debt_after_the_count_changes_no_result(cli, case, asked, route):
    case("counted-with-a-debt")
    cli(*route)
    assert (cli("evening", "--json").json["players"][0]["result"], asked()) == (
        11,
        [("Tom", "Meg", 7)],
    )


def test_a_pays_line_for_a_hand_before_the_counted_one_changes_no_result(cli, asked):
    text = (FIXTURES / "ledger/counted-with-a-debt.primero").read_text()
    cli("import", "-", stdin=text.replace("Meg collects 16", "Meg collects 16\nHand: 2\nTom folds"))
    cli("amend", "Mermaid/2026-01-05/1", "--add", "Tom pays Meg 4")
    assert (cli("evening", "--json").json["players"][0]["result"], asked()) == (
        11,
        [("Tom", "Meg", 7)],
    )


def test_counts_entered_again_under_the_right_date_count_once(cli, played, query):
    played({"Meg": 30, "Tom": -30})
    cli("void", "last")
    played({"Meg": 30, "Tom": -30}, "2026-01-06")
    assert query("SELECT result FROM league WHERE player = 'Meg'") == [(30,)]


@pytest.mark.parametrize("theirs", [("settle",), ("accounts", "--paid")])
def test_one_debt_paid_in_two_copies_is_a_question(cli, case, copy, asked, questions, theirs):
    case("wrong-collector")
    copy()(*theirs)
    cli("accounts", "--paid")
    cli("merge", "copy.duckdb")
    assert (asked(), questions()) == ([], ["paid-twice"])


@pytest.mark.parametrize(
    ("debt", "left"), [(5, [("Tom", "Meg", 1)]), (4, []), (3, [("Tom", "Meg", 1)])]
)
def test_two_payments_of_2_both_count_if_the_debt_bears_them(
    cli, played, copy, asked, questions, debt, left
):
    played({"Meg": debt, "Tom": -debt})
    copy()("pay", "Tom", "Meg", 2)
    cli("pay", "Tom", "Meg", 2)
    cli("merge", "copy.duckdb")
    assert (asked(), questions()) == (left, ["paid-twice"] * (debt < 4))


def test_a_payment_made_twice_in_one_log_counts_twice(cli, played, asked):
    played({"Meg": 2, "Tom": -2})
    for _ in range(2):
        cli("pay", "Tom", "Meg", 2)
    assert asked() == [("Meg", "Tom", 2)]


def test_a_payment_that_was_taken_back_hides_no_other_copys(cli, played, copy, asked):
    played({"Meg": 2, "Tom": -2})
    copy()("pay", "Tom", "Meg", 2)
    cli("pay", "Tom", "Meg", 2)
    cli("void", "last")
    cli("merge", "copy.duckdb")
    assert asked() == []


def test_a_settles_line_is_in_no_conflict_with_a_correction_of_its_hand(cli, case, copy, asked):
    case("wrong-collector")
    theirs = copy()
    theirs("amend", HAND, "--add", "Bruno settles 10 with Anna")
    cli("amend", HAND, "--step", 3, "--with", "Carla stakes")
    cli("merge", "copy.duckdb")
    theirs("merge", "log.duckdb")
    assert (asked(), theirs("export").out) == ([("Bruno", "Anna", 50)], cli("export").out)


def test_a_settles_line_outlives_its_hand_and_can_be_taken_back(cli, case, asked):
    case("wrong-collector")
    cli("amend", HAND, "--add", "Bruno settles 10 with Anna")
    cli("void", HAND)
    assert asked() == [("Anna", "Bruno", 10)]
    cli("void", cli("list", "--payments", "--json").json["id"])
    assert asked() == []


def test_a_payment_to_the_table_seats_no_bystander(cli, played):
    played({"Anne": -3, "Meg": 3})
    played({"Ann": 1, "Tom": -1}, "2026-01-12")
    cli("pay", "Anne", "the table", 3)
    assert "Renamed" in cli("rename", "Anne", "Ann").out


def test_a_stored_payment_with_a_bystander_blocks_no_rename(cli, played, query):
    played({"Anne": -3, "Meg": 3})
    cli(
        "import",
        "-",
        stdin="Game: Club\nHand: payment 3f2a91\nPlayers: Anne, Ann\nAnne settles 3 with the table",
    )
    cli("rename", "Anne", "Ann")
    assert query("SELECT payer, payee, amount FROM settlements") == [("Ann", None, 3)]


@pytest.mark.parametrize("command", ["replay", "audit"])
def test_a_payment_is_never_shown_as_a_hand(cli, played, command):
    played({"Meg": 2, "Tom": -2})
    cli("pay", "Tom", "Meg", 2)
    assert (
        "is a payment" in cli(command, cli("list", "--payments", "--json").json["id"], status=2).err
    )


@pytest.mark.parametrize("note", ['a "b", note "c" (number 1', "two\nlines \\ é", "=1, 2, 3, 4, 5"])
def test_a_payment_goes_through_a_text_export_whole(cli, played, query, note):
    played({"Meg": 2, "Tom": -2}, coin="scudi")
    cli("pay", "Tom", "the table", 2, "--for", "Club/2026-01-05", "--note", note)
    cli("import", "-", "--db", "other.duckdb", stdin=cli("export").out)
    assert query("FROM settlements", "--db", "other.duckdb") == query("FROM settlements")


def test_an_evenings_export_has_its_own_payments(cli, played):
    for date in ("2026-01-05", "2026-01-12"):
        played({"Meg": 5, "Tom": -5}, date)
        cli("pay", "Tom", "Meg", 5)
    assert cli("export", "Club/2026-01-12").out.count("Payment:") == 1


def test_a_garbled_payment_line_is_refused():
    with pytest.raises(primero.NotationError, match="not as Primero wrote it"):
        primero.parse("Payment: Tom settles 2 with Meg")


def test_paying_one_of_five_balances_leaves_the_other_lines(cli, case, asked):
    case("five-balances")
    first, *others = asked()
    cli("pay", *first)
    assert asked() == others


@settings(max_examples=examples(200))
@given(st.lists(st.integers(-12, 12), min_size=2, max_size=9))
def test_no_paid_line_changes_the_others(amounts):
    balances = dict(zip("ABCDEFGHI", amounts, strict=False))
    listed = fewest_payments(balances)
    for paid in listed:
        after = {
            name: n + paid.amount * ((name == paid.payer) - (name == paid.payee))
            for name, n in balances.items()
        }
        assert fewest_payments(after) == [line for line in listed if line != paid]


def test_a_list_too_long_to_search_stands_while_it_is_paid(log):
    history, names = primero.open_history(log), [f"P{letter}" for letter in "abcdefghijklmnopqr"]
    for week, table in enumerate((names[:8], names[7:15], names[14:]), 1):
        gains = [(3 * seat + week) % 7 + 1 for seat in range(len(table) - 1)]
        gains = [gain * (-1) ** seat for seat, gain in enumerate(gains)]
        history.add(
            primero.parse(
                evening(dict(zip(table, [*gains, -sum(gains)], strict=True)), f"2026-01-0{week}")
            )
        )
    listed = history.accounts().payments
    for _ in range(4):
        paid = listed.pop(2)
        history.pay(paid.payer, paid.payee, paid.amount)
        assert history.accounts().payments == listed


def test_the_leagues_columns_add_up_as_shown(cli, case):
    for name in ("lost-stake", "counted-with-a-debt"):
        case(name)
    rows = cli("stats", "--format", "jsonl").rows
    assert [row["place"] for row in rows] == [1, 2, 3, 4, 5]
    assert [row["net"] + row["owed"] + row["unrecorded"] for row in rows] == [
        row["result"] for row in rows
    ]


@pytest.fixture
def phone():
    handset = Handset()
    handset.ask("import", Path(FIXTURES / "ledger/objection.primero").read_bytes())
    return handset


def test_a_stale_screen_logs_nothing_for_an_award_that_was_taken_back(phone):
    phone.post("paid", lines=phone.ask("accounts")["payments"])
    for change in ("after 8 Will owes Meg 4", "revert 1"):
        shown = phone.ask("accounts")["payments"]
        phone.post("correct", ref=1, revision=phone.ask("hand", ref=1)["revision"], change=change)
    assert "have changed since" in phone.post("paid", lines=shown)["error"]


def test_a_payment_older_than_the_latest_twenty_can_be_reached(phone):
    ids = [
        phone.post("pay", payer="Tom", payee="Meg", amount=1, seen=seen)["payments"][0]
        for seen in range(21)
    ]
    assert ids[0] in phone.ask("accounts", all_payments="yes")["payments_html"]


@pytest.mark.parametrize("purpose", [[], ["--for", HAND]])
def test_a_paid_debt_that_comes_into_question_is_not_asked_back(cli, case, purpose):
    case("wrong-collector")
    cli("pay", "Bruno", "Anna", 60, *purpose)
    cli("amend", HAND, "--add", "Carla objects: I saw other cards")
    accounts = cli("accounts", "--json").json
    assert (accounts["payments"], len(accounts["questions"])) == ([], 1)


def test_an_evening_says_that_more_is_open_after_its_payment_was_handed_back(cli):
    cli("import", "-", stdin=evening({"Meg": 30, "Tom": -30}))
    cli("pay", "Tom", "Meg", 30)
    cli("pay", "Meg", "Tom", 30)
    assert "other debts open" in cli("evening").out


def test_like_payments_are_no_doubles_if_counters_would_bear_both(cli, query):
    for date in ("2026-01-05", "2026-01-12"):
        unsaid = evening({"Meg": 5, "Tom": -5}, date).replace("Money: counters\n", "")
        cli("import", "-", stdin=unsaid + "\nTom settles 5 with Meg")
    assert query("SELECT DISTINCT kind FROM questions") == [("undeclared",)]


def test_an_evening_that_does_not_say_leaves_the_others_losses_no_mistakes(cli):
    unsaid = evening({"Meg": 5, "Tom": -5}, "2026-01-12").replace("Money: counters\n", "")
    for text in (evening({"Meg": 30, "Tom": -30}), unsaid):
        cli("import", "-", stdin=text)
    assert "Until that is known:\n  Tom pays Meg 30." in cli("stats").out


def test_a_payment_dated_in_the_future_draws_a_warning(cli):
    cli("import", "-", stdin=evening({"Meg": 30, "Tom": -30}))
    assert "still to come" in cli("pay", "Tom", "Meg", 30, "--date", "2962-01-01").err


WRONG_POT = """Game: Club
Date: 2026-01-05
Money: counters
Players: Ann, Bob, Cat
Dealer: Cat
Ann folds
Bob bids 8 on numerus 40
Cat stakes
Bob shows Kd 6c 5s 7d
Cat shows Qc As 7h 4d
Bob collects 16

Players: Ann, Bob
Dealer: Bob
Ann bids 4 on numerus 40
Bob stakes
Ann collects
"""


def test_with_counters_a_hand_asks_nothing_for_a_player_who_has_had_her_winnings(cli):
    cli("import", "-", stdin=WRONG_POT)
    cli("pay", "Bob", "Cat", "8", "--for", "Club/2026-01-05")
    assert cli("audit", "Club/2026-01-05/1", "--json").json["transfers"] == []


def test_an_evening_lists_a_payment_for_it_that_a_correction_has_made_needless(cli):
    cli("import", "-", stdin=WRONG_POT)
    cli("pay", "Bob", "Ann", "4", "--for", "Club/2026-01-05")
    cli("void", "Club/2026-01-05/2")
    cli("void", "Club/2026-01-05/1", "--yes")
    cli("import", "-", stdin=evening({"Ann": -3, "Bob": 3, "Cat": 0}))
    assert lines(cli("evening", "--json").json["paid"]) == [("Bob", "Ann", 4)]
