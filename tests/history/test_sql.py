import csv
import io
import json
import os
import re
import subprocess
import sys

import pytest

from primero._club.session.session import Session
from primero._store.duck.derived import view_definitions
from primero._store.duck.log import Log, LogStore
from support.hands import ROOT, SHORT_STAKE


@pytest.fixture(autouse=True)
def logged(cli):
    cli("import", "sample", "-", stdin=SHORT_STAKE)


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM events",
        "DROP VIEW hands",
        "SELECT 1; DELETE FROM events",
        "COPY hands TO 'out.csv'",
        "COPY hands TO '{log}.wal'",
        "EXPLAIN ANALYZE COPY hands TO '{log}.wal'",
        "EXPORT DATABASE 'out'",
        "ATTACH 'out.duckdb'",
        "SET enable_external_access = true",
        "INSTALL httpfs",
        "FROM read_text('{log}.lock')",
        "FROM enable_logging(storage = 'file', storage_path = 'out.csv')",
        "SELEC 1",
        "FROM nowhere",
        "",
    ],
)
def test_sql_changes_nothing_and_reaches_no_file(cli, log, tmp_path, sql):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert cli("sql", sql.format(log=log), status=2).err.startswith("primero: ")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_every_view_and_column_has_a_comment(cli):
    columns = cli("sql", "--format", "jsonl").rows
    assert {row["view"] for row in columns} == {
        "balances",
        "to_pay",
        "questions",
        "evenings",
        "results",
        "ledger",
        "events",
        "hands",
        "seats",
        "actions",
        "findings",
        "transfers",
        "players",
        "league",
        "states",
        "corrections",
        "settlements",
    }
    assert all(row["comment"] for row in columns)
    assert "hands: A hand" in cli("sql").out


def test_the_columns_of_an_action(query):
    columns = "action, amount, claim_type, claim_points, discards, draws, forced, understated, pot"
    assert query(
        f"SELECT {columns} FROM actions WHERE hand = 'Sample/1' AND step IN (10, 11, 20) ORDER BY step"
    ) == [
        ("bid", 5, "numerus", 29, None, None, False, True, 5),
        ("pass", None, None, None, ["2d", "5h"], ["Ad", "Js"], False, None, 5),
        ("forced-stake", 10, None, None, None, None, True, None, 30),
    ]


def test_parameters_and_standard_input(cli):
    sql = "SELECT player, $note AS note FROM seats WHERE net > $least -- a comment"
    ran = cli("sql", "-", "-p", "least=5", "-p", "note=x'; --", "--format", "json", stdin=sql)
    assert ran.json == [{"player": "Bernardo", "note": "x'; --"}]
    assert "$least" in cli("sql", sql, "-p", "note=1", status=2).err


def test_formats_keep_every_value_whole(cli):
    long = "x" * 500
    sql = f"SELECT '{long}' AS a, '=1+1' AS b, -3 AS c, 'p|q' AS d, NULL AS e FROM range(5000)"
    assert cli("sql", sql).out.count(long) == 5000
    assert list(csv.reader(io.StringIO(cli("sql", sql, "--format", "csv").out)))[-1] == [
        long,
        "'=1+1",
        "-3",
        "p|q",
        "",
    ]
    assert "| p\\|q |" in cli("sql", sql, "--format", "markdown").out
    assert len(cli("sql", sql, "--format", "json").json) == 5000
    assert cli("sql", "FROM hands LIMIT 0", "--format", "json").json == []


@pytest.mark.parametrize("form", ["table", "csv", "json", "markdown"])
def test_odd_types_and_odd_queries(cli, form):
    values = "now(), 1.5, INTERVAL 1 DAY, MAP {1.5: [2]}, 'a'::BLOB, 'nan'::DOUBLE, uuid(), 1 AS a, 2 AS a"
    assert "1.5" in cli("sql", f"SELECT {values};", "--format", form).out
    assert (
        "disputed"
        in cli("sql", "PIVOT hands ON verdict USING count(*) GROUP BY game", "--format", form).out
    )
    assert cli("sql", "EXPLAIN FROM players", "--format", form).out


def test_files_can_be_queried_with_no_log(query, tmp_path):
    assert query("SELECT pot FROM hands", "--from", "sample-as-printed", "--db", "none") == [(50,)]
    assert not (tmp_path / "none").exists()


def test_the_ids_of_a_query_can_be_handed_on(cli):
    ids = cli("sql", "SELECT hand FROM hands WHERE verdict = 'clean'", "--format", "lines").out
    assert cli("audit", "--ids", "-", "--json", stdin=ids).json["hand"] == "Sample/1"
    assert cli("replay", "--ids", "-", "--json", "--step", 0, stdin=ids).json["hand"] == "Sample/1"
    assert cli("export", "--ids", "-", stdin=ids).out == cli("export", "sample").out
    cli("audit", "--ids", "-", stdin="", status=2)


ASK_THE_OLD_CLIENT = """
import duckdb, json, sys
log = duckdb.connect(sys.argv[1], read_only=True)
print(json.dumps([duckdb.__version__, [len(log.sql(sql).fetchall()) for sql in sys.argv[2:]]]))
"""


def sizes_in_duckdb_1_4(log, queries):
    python = os.environ.get("PRIMERO_OLD_DUCKDB")
    if not python:
        pytest.skip("PRIMERO_OLD_DUCKDB does not name a Python that has duckdb 1.4")
    answer = subprocess.check_output([python, "-c", ASK_THE_OLD_CLIENT, log, *queries])
    version, sizes = json.loads(answer)
    assert version.startswith("1.4.")
    return sizes


def test_every_view_and_question_answers_in_a_plain_duckdb_1_4_client(cli, query, log):
    cli("note", "last", "a correction")
    views = [f"FROM {name}" for name in ("events", *dict(view_definitions()))]
    questions = (ROOT / "schemas/questions.sql").read_text(encoding="utf-8").split(";\n")[:-1]
    queries = views + [re.sub(r"\$\w+", "'Anna'", question) for question in questions]
    assert sizes_in_duckdb_1_4(log, queries) == [len(query(f"\n{sql}")) for sql in queries]


def test_a_duckdb_1_4_client_sees_the_lines_that_are_being_recorded(query, log):
    recorder = Session(LogStore(Log(log), brief=True))
    for line in ("Players: A, B", "A passes", "B passes"):
        recorder.feed(line)
    assert log.with_suffix(".duckdb.wal").exists()
    queries = [f"FROM {view}" for view in ("events", "hands", "seats", "actions", "states")]
    assert sizes_in_duckdb_1_4(log, queries) == [len(query(sql)) for sql in queries]


IN_A_NOTEBOOK = """
import sys, types
shell = types.SimpleNamespace(config={"IPKernelApp": {}})
sys.modules["IPython"] = types.SimpleNamespace(get_ipython=lambda: shell)
sys.modules["ipywidgets"] = None
import primero
print(len(primero.open_history(sys.argv[1]).query("FROM hands")))
"""


def test_the_log_is_read_in_a_notebook_that_has_no_ipywidgets(log):
    assert subprocess.check_output([sys.executable, "-c", IN_A_NOTEBOOK, log]).strip() == b"2"
