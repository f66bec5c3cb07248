"""The arbiter's rulings, an evening by its counts, and the treasurer's accounts."""

import datetime
import re

import pytest

import primero
from support.hands import FIXTURES, SHORT_STAKE, hand

COUNTS = FIXTURES / "evenings/counts.primero"
MEG_WINS = "Meg bids 10 on numerus 40 / Tom stakes / Meg shows Qc As 7h 4d / Tom shows Kc Kd 2d 3s"
TOM_TAKES_IT = f"{MEG_WINS} / Tom collects 20"
TOM_OWES_1 = "Meg bids 5 on numerus 40 / Tom stakes 4 / Meg collects 9"


def text(lines, day=5, money="counters", game="Club"):
    headers = (
        f"Game: {game} / Date: 2026-01-{day:02} / Players: Meg, Tom"
        + f" / Money: {money}" * bool(money)
    )
    return f"{headers} / {lines}\n".replace(" / ", "\n")


def audit(lines):
    return primero.audit(hand(lines, players="Meg, Tom"))


def owed(lines):
    return [one.owed for one in audit(lines).players]


@pytest.fixture
def logged(cli):
    return lambda *arguments, **more: cli("import", "-", stdin=text(*arguments, **more))


@pytest.fixture
def balances(cli):
    return lambda *more: {
        one["name"]: one["balance"] for one in cli("accounts", "--json", *more).json["players"]
    }


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("Tom owes Meg 4 / Tom owes Meg 5", [9, -9]),
        ("Tom owes Meg 9 / Ruling: so be it", [9, -9]),
        ("Tom owes Meg 9 / Tom pays Meg 4", [5, -5]),
        ("Tom owes the table 3", [0, -3]),
        ("The table owes Meg 3", [23, -20]),
        ("Tom pays Meg 20 / Ruling: and a fine / Meg owes Tom 2", [-2, 2]),
        ("The hand is dead / Ruling: a card was marked", [10, -10]),
        ("The hand is dead / Tom pays Meg 10", [0, 0]),
    ],
)
def test_what_is_owed_after_the_tables_word(word, expected):
    assert owed(f"{TOM_TAKES_IT} / {word}") == expected


@pytest.mark.parametrize(
    ("word", "verdict"),
    [
        ("Ruling: no / Tom objects: but", "disputed"),
        ("Tom objects / Tom pays Meg 20", "disputed"),
        ("Meg objects: hm / Tom owes Meg 1 / Tom pays Meg 1", "settled"),
    ],
)
def test_only_the_tables_later_word_answers_an_objection(word, verdict):
    assert audit(f"{TOM_TAKES_IT} / {word}").verdict == verdict


def test_carried_coins_stay_on_the_table_in_a_dead_hand():
    first, second = primero.parse(text("Carried: 4 / Meg bids 5 on numerus 40 / dead / p"))
    assert (primero.audit(first).carried_out, second.header.carried) == (4, 4)


def test_an_award_stands_though_the_hand_is_unfinished():
    found = audit("Meg bids 5 on numerus 40 / Tom owes Meg 2")
    assert (found.verdict, found.transfers[0].amount, found.money_is_known) == (
        "disputed",
        2,
        False,
    )


def test_the_report_names_what_a_ruling_sets_aside_and_asks_about_a_later_error():
    set_aside, question = audit(f"Ruling: play on / {TOM_TAKES_IT}").caveats
    assert (set_aside, "Did the table mean" in question) == (
        "The ruling sets aside Tom's debt of 20 to Meg.",
        True,
    )


def test_an_error_after_a_ruling_is_warned_of_at_once(cli):
    assert (
        "wipes out any debt from this error too"
        in cli("record", stdin=text(f"Ruling: play on / {TOM_TAKES_IT}")).err
    )


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("Ruling: Tom to pay Meg 9 next week", "owes"),
        ("Ruling: step 2 is forgiven", None),
        ("Meg pays Tom 10", "`Meg settles 10 with Tom`"),
        ("Tom pays Meg 20", None),
    ],
)
@pytest.mark.parametrize("way", ["import", "record", "amend"])
def test_a_line_that_does_not_do_what_it_seems_to_draws_a_warning(cli, logged, way, line, warning):
    if way == "amend":
        logged(TOM_TAKES_IT)
        said = cli("amend", "last", "--add", line).out.partition("Take care")[2]
    else:
        said = cli(way, *["-"] * (way == "import"), stdin=text(f"{TOM_TAKES_IT} / {line}")).err
    assert warning in said if warning else not said


@pytest.mark.parametrize(
    "line",
    ["Tom owes Tom 3", "Tom owes Meg 0", "Tom settles 3 with Tom", "Tom settles 3 with Dino"],
)
def test_an_absurd_award_or_settlement_is_refused(line):
    with pytest.raises(primero.NotationError):
        audit(line)


def test_the_new_lines_are_written_as_they_are_read():
    written = text(
        "Meg objects: a # b. And c / The table owes Tom 2 / The hand is dead / Tom settles 3 with the table"
    )
    hands = primero.parse(written + text("Money: / Meg passes", money=None))
    assert primero.parse(primero.write(hands)) == hands
    assert [one.header.money for one in hands] == ["counters", None]
    assert hands[0].steps[0].text == "a # b. And c"


def test_money_with_another_value_is_still_a_title():
    with pytest.warns(UserWarning, match="skipped the title"):
        assert (
            primero.parse("Money: the root of it\n" + text("Meg passes", money=None))[
                0
            ].header.money
            is None
        )


@pytest.mark.parametrize(
    ("number", "answer"), list(enumerate(re.findall(r"# evening (.*)", COUNTS.read_text())))
)
def test_a_worked_evening_gives_its_answer(number, answer):
    evening, expected = (
        primero.evenings(primero.read(COUNTS))[number],
        dict(part.split("=") for part in answer.split()),
    )
    figures = {
        name: ",".join(str(getattr(one, name)) for one in evening.players)
        for name in ("result", "unrecorded")
    }
    figures |= {
        "payments": str(len(evening.payments)),
        "findings": ",".join(one.code for one in evening.findings) or "-",
    }
    assert {name: figures[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("before", "after", "results"),
    [
        ("Meg bi 50 / Tom bi 50", "Meg co 55 / Tom co 45", [6, -6]),
        ("Meg bi 50 / Tom bi 50", "Meg co 54 / Tom co 46", [5, -5]),
        ("Meg bi 50 / Tom bi 50", "Tom pays Meg 1 / Meg co 54 / Tom co 46", [5, -5]),
        ("Meg bi 50 / Tom bi 50", "Meg co 64 / Tom co 36", [15, -15]),
        ("Meg ct 50 / Tom ct 50", "Meg ct 64 / Tom ct 36", [15, -15]),
        ("Meg bi 50 / Tom bi 50", "Meg co 64", [5, -5]),
        ("Meg bi 50", "Meg co 64 / Tom co 36", [5, -5]),
        ("Meg bi 50 / Tom bi 50", "Meg ct 64 / Tom ct 36 / next / f / w", [5, -5]),
    ],
)
def test_when_the_counts_decide(before, after, results):
    (evening,) = primero.evenings(primero.parse(text(f"{before} / {TOM_OWES_1} / {after}")))
    assert [one.result for one in evening.players] == results


def test_counts_that_do_not_add_up_say_by_how_much(cli):
    assert "The counts come to 4 less than the buy-ins" in cli("evening", COUNTS).out


@pytest.mark.parametrize(
    ("money", "shown", "hidden"),
    [
        ("counters", "Tom pays Meg 5", "Tom pays Meg 1"),
        ("coins", "Tom pays Meg 1", "Tom pays Meg 5"),
    ],
)
@pytest.mark.parametrize("command", [("evening",), ("stats",), ("accounts",)])
def test_an_evening_that_says_how_it_played_has_one_list(
    cli, logged, command, money, shown, hidden
):
    logged(TOM_OWES_1, money=money)
    printed = cli(*command).out
    assert (shown in printed, hidden in printed) == (True, False)


def test_stats_sql_and_the_page_have_one_league(cli, logged, query):
    logged(TOM_TAKES_IT)
    logged(f"Table: B / {TOM_OWES_1}")
    logged("Meg bi 50 / Tom bi 50 / Meg co 70 / Tom co 30", day=12)
    league = [("Meg", 2, 2, 35), ("Tom", 2, 2, -35)]
    assert query("SELECT player, evenings, hands, result FROM league") == league
    assert [
        (row["player"], row["evenings"], row["hands"], row["result"])
        for row in cli("stats", "--format", "jsonl").rows
    ] == league
    page = re.sub("<[^>]+>", " ", cli("export", "--format", "html").out)
    assert re.search(r"Result +1 +Meg +2 +2 +2 +\+35 +2 +Tom +2 +2 +0 +-35", page)


def test_a_bare_evening_names_the_days_other_tables(cli, logged):
    logged(f"Table: A / {TOM_OWES_1}")
    logged(f"Table: B / {TOM_OWES_1}")
    assert "Other tables of that day: Club/2026-01-05/A." in cli("evening").out


def test_a_payment_clears_a_balance_and_is_no_hand(cli, logged, balances, query):
    logged(f"{MEG_WINS} / Meg collects")
    assert balances() == {"Meg": 10, "Tom": -10}
    cli("pay", "tom", "Meg", 10, "--note", "in cash")
    assert (balances(), "Tom pays" in cli("stats").out) == ({"Meg": 0, "Tom": 0}, False)
    assert query("SELECT game, date, payer, payee, amount FROM settlements") == [
        (None, str(datetime.date.today()), "Tom", "Meg", 10)
    ]
    assert (
        len(cli("list", "--json").rows),
        cli("evening", "--json").json["hands"],
        len(cli("audit", "--json").rows),
    ) == (1, 1, 1)


@pytest.mark.parametrize("form", ["text", "jsonl"])
def test_payments_survive_an_export(cli, logged, balances, form, monkeypatch):
    logged(TOM_OWES_1)
    cli("pay", "Tom", "Meg", 2)
    cli("pay", "Tom", "Meg", 2)
    cli("export", "--format", form, "-o", "all.txt")
    monkeypatch.setenv("PRIMERO_DB", "other.duckdb")
    cli("import", "all.txt")
    cli("import", "all.txt")
    assert balances() == {"Meg": 1, "Tom": -1}


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (("Tom", "Tom", 3), "Nobody can pay themselves"),
        (("Tom", "Meg", 0), "must be from 1"),
        (("Tomm", "Meg", 3), "Did you mean 'Tom'"),
    ],
)
def test_a_bad_payment_changes_nothing(cli, logged, query, arguments, why):
    logged(TOM_OWES_1)
    assert why in cli("pay", *arguments, status=2).err
    assert query("FROM settlements") == []


def test_nothing_is_guessed_of_an_evening_that_does_not_say(cli, logged, balances):
    logged(TOM_OWES_1, money=None)
    assert "--money counters" in cli("accounts", status=2).err
    assert (balances("--money", "coins")["Meg"], balances("--money", "counters")["Meg"]) == (1, 5)


def test_debts_that_are_not_firm_stay_out_of_the_accounts(cli, logged, balances):
    logged("Meg bids 10 on numerus 40 / Tom passes / Meg collects", money="coins")
    assert (balances(), "not firm" in cli("accounts", "--paid").out) == ({"Meg": 0, "Tom": 0}, True)


def test_paid_squares_everyone_and_the_table_and_only_once(cli, logged, balances, query):
    logged(f"Rules: ante=1 / {MEG_WINS} / Meg collects / redeal")
    cli("accounts", "--paid")
    cli("accounts", "--paid")
    assert (set(balances().values()), len(query("FROM settlements"))) == ({0}, 2)


def test_a_statement_goes_evening_by_evening_and_payment_by_payment(cli, logged):
    logged(TOM_OWES_1)
    logged(TOM_OWES_1, day=12)
    cli("pay", "Tom", "Meg", 3, "--date", "2026-01-06")
    entries = cli("accounts", "--player", "tom", "--json").json["statement"]
    assert [(one["amount"], one["balance"]) for one in entries] == [(-5, -5), (3, -2), (-5, -7)]


@pytest.mark.parametrize(
    ("money", "paid", "left"),
    [("coins", 20, []), ("coins", 5, [15]), ("counters", 10, []), ("counters", 5, [5])],
)
def test_settle_skips_what_payments_cover(cli, logged, balances, money, paid, left):
    logged(TOM_TAKES_IT, money=money)
    cli("pay", "Tom", "Meg", paid)
    done = cli("settle", "--json").json
    assert ([one["amount"] for one in done["payments"]], done["covered"]) == (
        left,
        ["Club/2026-01-05/1"],
    )
    assert balances() == {"Meg": 0, "Tom": 0}


def test_winnings_that_were_paid_are_not_asked_back_as_if_coins_had_moved(cli, logged):
    logged(f"{MEG_WINS} / Meg collects", money=None)
    cli("pay", "Tom", "Meg", 10)
    assert " pays " not in cli("stats").out


def test_a_name_that_was_given_up_draws_a_warning(cli, logged):
    logged(TOM_OWES_1)
    cli("rename", "Meg", "Margaret")
    assert "now 'Margaret'" in cli("pay", "Tom", "Meg", 1, status=2).err
    assert "'Meg' was renamed to 'Margaret'" in logged(TOM_OWES_1, day=12).err


def test_a_name_that_was_given_up_draws_a_warning_at_the_table(cli, logged):
    logged(TOM_OWES_1)
    cli("rename", "Meg", "Margaret")
    assert "'Meg' was renamed to 'Margaret'" in cli("record", stdin="Players: Meg, Tom\n").err


def test_a_mistyped_name_that_buys_in_and_leaves_takes_no_hands_number(cli):
    cli("record", stdin=text("join Dno / buy-in 20 / leave Dno / join Dino / p"))
    assert [row["hand"] for row in cli("list", "--json").rows] == ["Club/2026-01-05/1"]


@pytest.mark.parametrize("resume", [True, False])
def test_buy_ins_at_the_end_of_a_sitting_take_no_hands_number(cli, resume):
    cli("record", stdin=text("buy-in 20"))
    cli("record", *["--resume"] * resume, stdin="p\n" if resume else text("p"))
    assert [row["hand"] for row in cli("list", "--json").rows] == ["Club/2026-01-05/1"]


def test_in_a_file_buy_ins_keep_their_number_and_are_not_listed(cli, logged):
    logged(f"Meg buys in 5 / Players: Meg, Tom / {TOM_OWES_1}")
    assert [row["hand"] for row in cli("list", "--json").rows] == ["Club/2026-01-05/2"]


def test_a_dry_run_settles_nothing(cli):
    cli("import", "-", stdin=SHORT_STAKE)
    assert "This would settle 1 hand" in cli("settle", "--dry-run").out
    assert cli("audit", "--json", status=1).json["verdict"] == "disputed"


def test_counts_with_no_buy_in_do_not_say_that_everyone_is_level(cli):
    counts = "Money: counters\nPlayers: Meg, Tom\nMeg counts 45\nTom counts 55"
    said = cli("evening", "-", stdin=counts).out
    assert ("no results yet" in said, "level" in said) == (True, False)


def test_half_a_coin_is_refused_in_plain_words(cli):
    assert "is not a whole number" in cli("pay", "Tom", "Meg", "2.50", status=2).err
