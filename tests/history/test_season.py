"""A season of 5,000 hands, with mistakes, corrections and changing players."""

import csv
import io
import json
from collections import Counter

import duckdb
import pytest
from msgspec.structs import replace

import primero
from primero._study.simulator.season import simulate
from support import mistakes
from support.hands import SHORT_STAKE


def season():
    suzuki = simulate(4000, 1, "ante=1", "showdown")
    rounds = (
        replace(h, header=replace(h.header, currency="soldi")) for h in simulate(1000, 2, "cardano")
    )
    slips = [mistakes.wrong_stake, mistakes.forced_stake_missing, mistakes.wrong_call]
    for number, hand in enumerate([*suzuki, *rounds]):
        yield next(mistakes.planted(hand, slips[number % 3]), hand) if number % 10 == 0 else hand


def totals(rows, figure):
    found = Counter()
    for row in rows:
        found[row["player"], row["currency"]] += int(row[figure] or 0)
    return dict(found)


@pytest.mark.slow
def test_the_totals_agree_everywhere(cli, query, tmp_path):
    (tmp_path / "season.primero").write_text(primero.write(season()))
    assert cli("import", "season.primero", "--json").json["imported"] == 5000
    cli("rename", "Piero", "Pietro")
    cli("void", "Simulated 1 (ante=1)/2026-01-05/2")
    cli("amend", "Simulated 1 (ante=1)/2026-01-05/3", "--add", "Ruling: as it stands")
    cli("settle", "Simulated 1 (ante=1)/2026-01-06")

    audits, currency = (
        cli("audit", "--json", status=1).rows,
        dict(query("SELECT hand, currency FROM hands")),
    )
    seats = [
        one | {"player": one["name"], "currency": currency[a["hand"]]}
        for a in audits
        for one in a["players"]
    ]
    stats = cli("stats", "--json").json
    cli("export", "--view", "players", "-o", "players.parquet")
    parquet = duckdb.sql(f"SELECT to_json(p) FROM '{tmp_path}/players.parquet' p").fetchall()
    cli("export", "-o", "backup.jsonl")
    cli("import", "backup.jsonl", "--db", "restored.duckdb")
    for rows in (
        stats["players"],
        cli("sql", "FROM players", "--format", "json").json,
        cli("sql", "FROM players", "--format", "json", "--db", "restored.duckdb").json,
        list(
            csv.DictReader(io.StringIO(cli("export", "--format", "csv", "--view", "players").out))
        ),
        [json.loads(row) for (row,) in parquet],
    ):
        assert (totals(rows, "net"), totals(rows, "owed")) == (
            totals(seats, "net"),
            totals(seats, "owed"),
        )
    assert (
        cli("audit", "-", "--json", stdin=cli("export").out, status=1).rows[0]["players"]
        == audits[0]["players"]
    )
    assert primero.parse(cli("export").out) == list(primero.open_history("restored.duckdb").hands())
    assert [game["hands"] for game in stats["games"]] == [3999, 1000]

    firm = [
        one | {"player": one["name"], "currency": currency[audit["hand"]]}
        for audit in audits
        if audit["firm"]
        for one in audit["players"]
    ]
    owed = totals(firm, "owed")
    assert any(owed.values())
    assert len(stats["payments"]) <= len(owed) - 2
    for payment in stats["payments"]:
        owed[payment["from"], payment["currency"]] += payment["amount"]
        owed[payment["to"], payment["currency"]] -= payment["amount"]
    assert not any(owed.values())
    cli("settle", "--all")
    assert query("SELECT count(*) FROM transfers") == [(0,)]
    cli("verify")


def test_stats_of_a_player(cli):
    cli("import", "sample", "-", stdin=SHORT_STAKE + SHORT_STAKE.replace("01-05", "02-05"))
    (anna,) = cli("stats", "--player", "anna", "--json").json["players"]
    assert anna == {
        "player": "Anna", "currency": "scudi", "hands": 2, "wins": 2, "net": 8, "owed": 2,
        "balance": [4, 8], "winning_types": {"primero": 2}, "bids": 2, "forced_stakes": 0,
        "known_claims": 2, "understated": 2, "unrecorded": 0, "result": 10,
        "bluffs": 0, "checked_claims": 2, "place": 1, "questioned": 0,
    }  # fmt: skip
    assert cli("stats", "--player", "Alberto", "--json").json["players"][0]["forced_stakes"] == 1
    assert "Bruno pays Anna 2 scudi" in cli("stats", "--since", "2026-02-05").out
    assert cli("stats", "--until", "2020-01-01").out == "No hands match.\n"


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ([], "`primero settle` records"),
        (["Club"], "`primero pay` records"),
        (["--game", "Club"], "`primero pay` records"),
    ],
)
def test_stats_advises_settling_only_what_it_showed(cli, options, advice):
    cli(
        "import",
        "-",
        stdin="Game: Club\nPlayers: A, B\nA bids 5 on numerus 40\nB stakes 4\nA collects 9",
    )
    assert advice in cli("stats", *options).out


def test_two_tables_on_one_date_are_two_evenings(cli):
    play = "Players: A, B\nA passes\nB passes\n"
    cli("import", "-", stdin=f"Game: Pair\nDate: 2026-01-05\nTable: 1\n{play}Table: 2\n{play}")
    assert [
        game["evenings"] for game in cli("stats", "--game", "Pair", "--json").json["games"]
    ] == [2]
