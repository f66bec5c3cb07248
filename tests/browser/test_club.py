"""A club that has only a browser, in Chromium and in WebKit."""

import datetime
import time
from pathlib import Path

from support.hands import SHORT_STAKE
from support.serving import Server

BID = ("Bids…", "5", "40")


def test_three_weeks_of_a_club_with_its_mistakes(scorer, server, cli):
    scorer.begin("Meg, Tom, Wil", game="Mermaid", date="2026-01-05", buy_in="50")
    scorer.tap(*BID, "Folds", "Undo")
    scorer.sees("Took back: Tom folds")
    scorer.tap("Other…", "Tom", "stakes", "4", "Folds", "Meg wins")
    scorer.tap("Before anyone pays: look for a slip")
    scorer.sees("Tom staked 4, but")
    scorer.tap("Mend 1*")
    scorer.sees("Nothing is changed yet")
    assert cli("audit", "--json", status=1).json["verdict"] == "disputed"
    scorer.tap("Make this change", "Undo")
    scorer.sees("clean → disputed")
    scorer.tap("Table", "Next hand", *BID, "The evening", "End the evening")
    scorer.tap("Say what each put in, and who won", "5", "5, as written", "0, as written", "Tom")
    scorer.tap("The evening", "End the evening")
    scorer.sees("The receipt")
    receipt = scorer.text("#receipt")

    scorer.tap("Club", "More", "Rename a player")
    scorer.fill(old="Wil", new="Will")
    scorer.tap("Rename…", "Rename")
    scorer.sees("Undo")
    scorer.tap("Table", "Keep score", "Take out Will")
    scorer.begin("", date="2026-01-12", buy_in="20")
    scorer.tap("The evening", "Count every purse…", "30", "10", "The evening", "End the evening")
    scorer.sees("Tom pays Meg 10")

    scorer.tap("Hands", "Add typed-up hands")
    third = "Game: Mermaid\nDate: 2026-01-19\nMoney: counters\nPlayers: Meg, Will\nMeg bids 2 on numerus 40\nWill stakes\n{} collects"
    for winner, *more in (("Will",), ("Meg", "Add them as new hands")):
        scorer.fill(Hands=third.format(winner))
        scorer.tap("Add the hands", *more)
        scorer.sees(f"won by {winner}")
    scorer.tap("Club", "19 January 2026", "2", "Object or rule", "A player objects…", "Will")
    scorer.fill(**{"In what words?": "I was not there"})
    scorer.tap("OK", "Make this change")
    scorer.sees("Versions (2)")
    scorer.tap("Object or rule", "The hand is dead…", "No reason", "Make this change")
    scorer.sees("Versions (3)")
    assert "Still to pay: Meg pays Will 2" in scorer.text(".notice")

    scorer.tap("Club", "Accounts", "Paid: Tom pays Meg 8.")
    scorer.sees("Logged: Tom pays Meg 8")
    scorer.tap("Paid: Tom pays Will 2.")
    scorer.sees("Everyone is square")
    assert {one["balance"] for one in cli("accounts", "--json").json["players"]} == {0}
    scorer.tap("More", "Check a receipt")
    scorer.fill(receipt=receipt)
    scorer.tap("Check")
    scorer.sees("The receipt fits")


def balances(cli):
    return {one["name"]: one["balance"] for one in cli("accounts", "--json").json["players"]}


def test_an_evening_is_all_paid_in_one_tap_and_a_payment_is_taken_back(scorer, cli):
    scorer.begin("Meg, Tom, Will", game="Mermaid", date="2026-01-05")
    scorer.tap(*BID, "Stakes 5", "Stakes 5", "Meg wins")
    scorer.tap("The evening", "End the evening", "All paid")
    scorer.sees("Nothing is left to pay")
    assert balances(cli) == {"Meg": 0, "Tom": 0, "Will": 0}
    scorer.tap("Club", "Payments", "Take back: Tom paid*", "Take it back")
    scorer.sees("Took back: Tom paid Meg 5")
    assert balances(cli) == {"Meg": 5, "Tom": -5, "Will": 0}


def test_a_hands_debt_is_paid_beside_it(scorer, server, cli):
    cli("import", "-", stdin="Money: coins\n" + SHORT_STAKE)
    scorer.go(server.links["scorer"] + "#hand=1")
    scorer.tap("Paid: Bruno pays Anna*")
    scorer.sees("Undo")
    assert cli("audit", "--json").json["verdict"] == "settled"


def test_a_players_link_keeps_the_period(scorer, cli):
    today = datetime.date.today()
    for year in (today.year - 1, today.year):
        cli("import", "-", stdin=SHORT_STAKE.replace("2026-01-05", f"{year}-01-01"))
    scorer.tap("Club", "Last year")
    scorer.until(
        "() => document.querySelector('.periods [aria-current]')?.innerText == 'Last year'"
    )
    scorer.tap("Anna")
    scorer.until("() => location.hash.startsWith('#who=Anna')")
    assert f"until={today.year - 1}-12-31" in scorer.run("() => location.hash", None)


def test_totals_after_the_payout_may_be_for_the_next_hand(scorer, cli):
    scorer.begin("Meg, Tom", game="Mermaid")
    scorer.tap(*BID, "Stakes 5", "Meg wins", "I missed some", "The next hand")
    scorer.tap("3", "3", "Tom")
    scorer.sees("takes 6")
    assert [one["pot"] for one in cli("list", "--json").rows] == [10, 6]


def test_new_totals_for_a_finished_hand_are_shown_first(scorer, cli):
    scorer.begin("Meg, Tom", game="Mermaid")
    scorer.tap(*BID, "Stakes 5", "Meg wins", "I missed some", "This hand*")
    scorer.tap("8", "8", "As written")
    scorer.sees("Meg's result: +5 → +8")
    assert cli("list", "--json").rows[0]["pot"] == 10
    scorer.tap("Make this change")
    scorer.sees("Meg +8")


def test_the_side_pot_of_an_earlier_hand_is_paid(scorer, server, cli):
    totals = "Anna put in 4, all in\nBruno put in 9\nCarla put in 9\nAnna collects"
    cli("import", "-", stdin=f"Game: G\nPlayers: Anna, Bruno, Carla\nRules: play=rounds\n{totals}")
    scorer.go(server.links["scorer"] + "#hand=1")
    scorer.tap("Pay the side pot…", "Carla", "Make this change")
    scorer.sees("Undo")
    assert [one["net"] for one in cli("audit", "--json").json["players"]] == [8, -9, 1]


def test_a_backup_is_merged_with_its_conflict(scorer, server, cli):
    cli("import", "-", stdin=SHORT_STAKE)
    cli("merge", "log.duckdb", "--db", "theirs.duckdb")
    cli("amend", "last", "--step", 2, "--with", "Bruno stakes 3")
    cli("amend", "last", "--step", 2, "--with", "Bruno stakes", "--db", "theirs.duckdb")
    scorer.tap("Club", "More", "Take in a backup")
    scorer.fill(
        **{"Choose the backup": cli("export", "--format", "jsonl", "--db", "theirs.duckdb").out}
    )
    scorer.sees("changed on both sides")
    assert scorer.flaws() == []
    scorer.run("() => void (document.querySelector('select').value = 'theirs')", None)
    scorer.tap("Go on")
    scorer.sees("This backup has")
    assert scorer.flaws() == []
    scorer.tap("Take it in")
    scorer.sees("This backup brought 1 changed hand")
    assert cli("audit", "--json").json["verdict"] == "clean"


def test_a_hand_is_compared_voided_and_brought_back(scorer, server, cli):
    cli("import", "-", stdin=SHORT_STAKE)
    scorer.go(server.links["scorer"] + "#hand=1")
    scorer.tap("Compare with another account")
    scorer.fill(**{"The other account": SHORT_STAKE.replace("stakes 4", "stakes")})
    scorer.tap("Compare")
    scorer.sees("The money differs")
    scorer.tap("Close", "Void this hand", "Make this change")
    scorer.sees("It no longer counts")
    assert cli("list", "--json").rows == []
    scorer.tap("Undo")
    scorer.sees("is back")
    assert len(cli("list", "--json").rows) == 1


def test_a_side_pot_is_asked_about_before_anything_is_logged(scorer, server, cli):
    server.tap(begin={"players": "Anna, Bruno, Carla", "rules": "cardano, ante=0"})
    server.tap(
        "Anna bets 40, all in",
        "Bruno calls 40, all in",
        "Carla calls 20, all in",
        "Carla shows 7c 7d 7h 7s",
    )
    scorer.sees("Carla shows")
    time.sleep(2)  # Or the tap is held, as too soon after another scorer's.
    scorer.tap("Pay the pots…")
    scorer.sees("Who takes the side pot of 40?")
    assert "collects" not in cli("export").out
    scorer.tap("Bruno")
    scorer.sees("takes 40")
    assert "Carla collects 60" in cli("export").out


def test_a_query_run_again_has_todays_figures_and_the_csv_is_of_the_text(scorer, server, cli):
    cli("import", "sample")
    scorer.tap("Club", "More", "Ask in SQL")
    scorer.fill(Query="SELECT count(*) || ' hands' FROM hands")
    scorer.tap("Run")
    scorer.sees("1 hands")
    cli("import", "-", stdin=SHORT_STAKE)
    scorer.tap("Run")
    scorer.sees("2 hands")
    scorer.fill(Query="SELECT 77")
    assert scorer.run("() => document.querySelector('[download]').href", None).endswith("SELECT+77")


def test_a_watchers_evening_follows_a_correction(reader, server, cli):
    cli("import", "-", stdin=SHORT_STAKE)
    reader.go(server.links["watcher"] + "#evening=1")
    reader.sees("disputed")
    cli("amend", "last", "--step", 2, "--with", "Bruno stakes")
    reader.sees("Nothing is owed")


def test_a_link_that_has_been_replaced_says_so(scorer, server):
    scorer.sees("Keep score")
    server.kill()
    with Server("--new-keys", port=server.port):
        scorer.sees("This link has been replaced")


def test_the_exported_page(reader, cli):
    cli("export", "sample", "-", "-o", "page.html", stdin=SHORT_STAKE)
    reader.go(Path("page.html").resolve().as_uri())
    reader.tap("Bernardo")
    reader.sees("Best hands")
    reader.tap("Sample, hand 1", "Last step", "Step back")
    reader.sees("Bernardo wins with primero 61")
