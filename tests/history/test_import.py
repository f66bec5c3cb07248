import duckdb
import pytest
from hypothesis import given, settings

import primero
from primero._club.club import Club
from primero._study.simulator.season import simulate
from primero_events import Deal, Header, Stake
from support.effort import examples
from support.hands import FIXTURES, SAMPLE, SHORT_STAKE, any_hiding, any_rules, seeds
from support.logs import events_of, log_of, tamper

NAMELESS = "Players: A, B\nA passes\nB passes\n"


def test_import_is_repeatable(cli, log):
    assert cli("import", "sample", "--json").json == {
        "imported": 1,
        "amended": 0,
        "skipped": 0,
        "events": 32,
    }
    before = events_of(log)
    assert cli("import", "sample", "--json").json == {
        "imported": 0,
        "amended": 0,
        "skipped": 1,
        "events": 0,
    }
    assert events_of(log) == before


@settings(max_examples=examples(8))
@given(seeds, any_rules, any_hiding)
def test_text_to_events_to_log_to_text_loses_nothing(seed, rules, cards):
    text = primero.write(simulate(20, seed, rules, cards))
    with log_of(primero.parse(text)) as book:
        assert primero.write(stream.hand for stream in Club(book).find()) == text


def test_a_hand_audits_the_same_from_its_file_from_the_log_and_in_sql(cli, query):
    files = [FIXTURES / "cases", FIXTURES / "hands"]
    from_files = cli("audit", *files, "--json", status=1).rows
    cli("import", *files)
    for audit in from_files:
        for finding in audit["findings"]:
            finding["line"] = None
    assert cli("audit", "--json", status=1).rows == from_files
    for view, order, columns, rows_of in [
        ("hands", "stream", "verdict, pot, winners, proven", lambda audit: [audit]),
        ("seats JOIN hands USING (hand)", "stream, seat", "paid, due, collected, net, owed", lambda a: a["players"]),
        ("findings JOIN hands USING (hand)", "stream, step", "step, code, severity, player, message", lambda a: a["findings"]),
    ]:  # fmt: skip
        assert query(f"SELECT hand, {columns} FROM {view} ORDER BY {order}") == [
            (audit["hand"], *(row[name] for name in columns.split(", ")))
            for audit in from_files
            for row in rows_of(audit)
        ]
    assert set(query("SELECT hand, payer, payee, amount FROM transfers")) == {
        (audit["hand"], *one.values()) for audit in from_files for one in audit["transfers"] or ()
    }


@pytest.mark.slow
def test_a_bad_line_anywhere_writes_nothing(cli, log):
    bad = primero.write(simulate(1500, 1)) + "Nobody passes\n"
    cli("import", "-", stdin=bad, status=2)
    assert not log.exists()
    cli("import", "sample")
    before = events_of(log)
    (log.parent / "bad.primero").write_text(bad)
    assert "'Nobody' is not seated" in cli("import", "bad.primero", status=2).err
    assert events_of(log) == before


def test_a_conflict_shows_the_difference_and_the_ways_out(cli, log):
    cli("import", "sample")
    before, changed = events_of(log), SAMPLE.replace("collects 50", "collects 49")
    error = cli("import", "sample-as-printed", "-", stdin=changed, status=2).err
    assert all(
        part in error
        for part in ("- 31. Bernardo collects 50", "+ 31. Bernardo collects 49", "--amend")
    )
    assert events_of(log) == before
    assert cli("import", "-", "--amend", "--json", stdin=changed).json["amended"] == 1
    assert cli("import", "sample", "--amend", "--json").json["skipped"] == 1


def test_one_id_twice_in_an_import_is_a_conflict_even_with_amend(cli):
    twice = SAMPLE + SAMPLE.replace("collects 50", "collects 49")
    assert "in this import" in cli("import", "-", "--amend", stdin=twice, status=2).err


def test_identical_hands_with_no_id_are_two_hands(cli):
    assert cli("import", "-", "--json", stdin=NAMELESS * 2).json["imported"] == 2
    second = cli("list", "--json").rows[1]["hand"]
    cli("amend", second, "--add", "A shows 2c")
    assert cli("import", "-", "--json", stdin=NAMELESS * 3).json["imported"] == 1
    assert cli("import", "-", "--json", stdin=cli("export").out).json["skipped"] == 3


def test_game_names_the_hands_that_have_none(cli, query):
    cli("import", "-", "sample", "--game", "Club", stdin=NAMELESS * 2)
    assert query("SELECT hand FROM hands ORDER BY ordinal") == [
        ("Club/1",),
        ("Club/2",),
        ("Sample/1",),
    ]


def test_a_folder_is_read_in_natural_order(cli, query, tmp_path):
    (tmp_path / "club/inner").mkdir(parents=True)
    for name in ("inner/10", "inner/9", "1"):
        (tmp_path / f"club/{name}.primero").write_text(f"Hand: {name}\n{NAMELESS}")
    (tmp_path / "club/photo.png").write_bytes(b"\x89PNG")
    assert "passed over photo.png" in cli("import", "club").err
    assert query("SELECT hand FROM hands ORDER BY stream") == [("1",), ("inner/9",), ("inner/10",)]


def test_ordinal_is_the_order_played(cli, query):
    for date, label in [("2026-02-01", 10), ("2026-01-01", 1), ("2026-02-01", 9)]:
        cli("import", "-", stdin=f"Date: {date}\nHand: {label}\n{NAMELESS}")
    assert [row["hand"] for row in cli("list", "--json").rows] == [
        "2026-01-01/1",
        "2026-02-01/9",
        "2026-02-01/10",
    ]
    assert [row["hand"] for row in cli("audit", "2026-02-01", "--json").rows] == [
        "2026-02-01/9",
        "2026-02-01/10",
    ]


def test_a_near_miss_of_a_name_is_warned_of(cli):
    cli("import", "-", stdin=SHORT_STAKE)
    later = SHORT_STAKE.replace("Club", "Other")
    assert (
        "'Brunno' is a new player, and the log has 'Bruno'"
        in cli("import", "-", stdin=later.replace("Bruno", "Brunno")).err
    )
    assert cli("import", "-", stdin="Players: Carla, Carlo, Ugo\n").err == ""


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--game", "club"], ["Club/2026-01-05/1"]),
        (["--player", "Alberto"], ["Sample/1"]),
        (["--date", "5 Jan 2026", "--verdict", "disputed"], ["Club/2026-01-05/1"]),
        (["--since", "2026-01-06"], []),
        (["--tag", "final"], ["Club/2026-01-05/1"]),
        (["--player", "x' OR true --"], []),
    ],
)
def test_list_filters(cli, options, expected):
    cli("import", "sample", "-", stdin="Tags: Final, cup\n" + SHORT_STAKE)
    assert [row["hand"] for row in cli("list", "--json", *options).rows] == expected
    assert [line.split()[0] for line in cli("list", *options).out.splitlines()] == expected


@pytest.mark.parametrize(
    "command", [["list"], ["audit"], ["verify"], ["stats"], ["sql", "SELECT 1"], ["rebuild"]]
)
def test_reading_never_creates_a_log(cli, tmp_path, command):
    assert "There is no log" in cli(*command, status=2).err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["notes.csv", "notes.duckdb", "other.duckdb"])
@pytest.mark.parametrize("command", [["import", "sample"], ["list"]])
def test_a_file_that_is_not_a_log_is_left_alone(cli, tmp_path, name, command):
    path = tmp_path / name
    if name == "other.duckdb":
        duckdb.connect(path).execute("CREATE TABLE t (a INT)").close()
    else:
        path.write_text("a,b\n1,2\n" * 2000)
    before = path.read_bytes()
    assert "not a Primero log" in cli(*command, "--db", path, status=2).err
    assert path.read_bytes() == before


def test_a_log_from_a_newer_version_is_left_alone(cli, log):
    cli("import", "sample")
    tamper(log, "UPDATE log_info SET format = 5")
    before = log.read_bytes()
    assert "newer version" in cli("import", "sample-as-printed", status=2).err
    assert log.read_bytes() == before


def test_the_log_is_no_input(cli, log):
    cli("import", "sample")
    assert "the log itself" in cli("import", log, status=2).err


def test_db_goes_before_or_after_the_command(cli, tmp_path, log):
    cli("--db", tmp_path / "it's here/events.db", "import", "sample")
    assert "Sample/1" in cli("list", "--db", tmp_path / "it's here/events.db").out
    assert not log.exists()


def test_names_that_differ_only_in_case_are_one_within_one_import(cli, query):
    other = SHORT_STAKE.replace("Club", "club").replace("scudi", "Scudi").replace("Anna", "anna")
    cli("import", "-", stdin=SHORT_STAKE + other.replace("01-05", "01-12"))
    assert query("SELECT DISTINCT game, currency, winners FROM hands") == [
        ("Club", "scudi", ["Anna"])
    ]


def test_import_amend_shows_what_it_changed(cli):
    cli("import", "-", stdin=SHORT_STAKE)
    cli("settle")
    out = cli("import", "-", "--amend", stdin=SHORT_STAKE.replace("passes 1", "passes 2")).out
    assert all(part in out for part in ("passes 2", "still settled"))
    assert "only added new ones" in cli("import", "-", "--amend", stdin=NAMELESS).err


@pytest.mark.parametrize("command", [["list", "--game"], ["stats", "--player"], ["audit"], ["sql"]])
def test_an_argument_that_is_not_text(cli, command):
    cli("import", "sample")
    assert "not text" in cli(*command, "\udce9", status=2).err


@pytest.mark.parametrize("step", [Stake("A", 10**10), Stake("Nobody"), Deal("A", ("8h",))])
def test_a_hand_built_in_code_must_be_one_that_a_file_could_hold(log, step):
    with pytest.raises(primero.PrimeroError):
        primero.open_history(log).add([primero.Hand(Header(("A", "B")), (step,))])
    assert not log.exists()


@pytest.mark.parametrize("text", [SAMPLE, NAMELESS])
def test_a_hand_is_known_again_whichever_way_it_comes(cli, tmp_path, text):
    (tmp_path / "hand.primero").write_text(text)
    cli("import", "-", stdin=text)
    cli("rebuild")
    assert cli("import", "hand.primero", "--json").json["skipped"] == 1
    assert cli("import", "-", "--json", stdin="Rules: ties=eldest\n" + text).json["skipped"] == 1


def test_going_back_warns_of_a_payment_that_is_lost(cli):
    cli("import", "-", stdin=SHORT_STAKE)
    cli("settle")
    warning = "no longer has the payment 'Bruno pays Anna 1'"
    assert warning in cli("amend", "last", "--revert", "1").out


def test_a_correction_can_be_given_twice_in_one_import(cli, tmp_path):
    cli("import", "-", stdin=SHORT_STAKE)
    cli("note", "last", "second")
    (tmp_path / "third").write_text(SHORT_STAKE + "Note: third\n")
    ran = cli("import", "third", "third", "--amend", "--json")
    assert (ran.json["amended"], ran.json["skipped"], ran.err) == (1, 1, "")


@pytest.mark.slow
@pytest.mark.parametrize("order", [slice(None), slice(None, None, -1)])
@pytest.mark.parametrize("parts", [1, 2])
def test_purses_are_the_same_however_an_evening_comes_in(order, parts, cli, query):
    hands = list(primero.simulate(30, purses=True))[order]
    for part in range(parts):
        cli("import", "-", stdin=primero.write(hands[part::parts]))
    imported = query("FROM results ORDER BY ALL")
    cli("rebuild")
    assert imported == query("FROM results ORDER BY ALL") != []


def test_every_corrected_hand_says_what_it_keeps_from_the_log(cli):
    cli("import", "-", stdin=SHORT_STAKE * 2)
    for number in (1, 2):
        cli("note", f"Club/2026-01-05/{number}", "checked")
    corrected = SHORT_STAKE.replace("stakes 4", "stakes 5") * 2
    assert cli("import", "-", "--amend", stdin=corrected).out.count("keeps 'Note: checked'") == 2
