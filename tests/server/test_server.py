"""`primero serve`, over HTTP."""

import asyncio
import json
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import takewhile

import httpx
import pytest
from hypothesis import given, settings
from msgspec.structs import replace

import primero
from primero._books.ledger import Ledger
from primero._books.season import Season
from primero._books.summary import summary_of
from primero._books.tally import reckon
from primero._game.hands import judge_hand
from primero._pages.hand_data import table_data
from primero._pages.season_view import season_view
from primero._pages.verdict_view import money_view
from primero._store.duck.log import Log
from primero._study import Spectator
from primero_cli._web.desk import Desk
from primero_cli._web.routes import Route
from primero_cli._web.screens.corrections import Correction, correct
from primero_cli._web.server.addresses import best_first, listening_socket
from primero_cli._web.server.querying import Query, as_table
from primero_cli._web.server.workers import Job, Workers
from support.effort import examples
from support.hands import SAMPLE, SHORT_STAKE, any_rules, dealt, seeds
from support.serving import Server

EVENING = {"game": "Club", "date": "2026-01-05", "players": "Anna, Bruno, Carla"}
HAND = ("b 5 n 40", "s", "p 2", "sh QcAs7h4d", "w")


@pytest.fixture
def server():
    with Server() as running:
        yield running


def logged(cli):
    return [line for line in cli("export").out.splitlines() if line and ":" not in line]


def test_a_tap_counts_once_and_a_stale_one_not_at_all(server, cli):
    version = server.tap(begin=EVENING)["version"]
    tap = {"id": "one", "version": version, "line": "p 1"}
    assert [server.scorer.post("api/tap", json=tap).status_code for _ in range(2)] == [200, 200]
    stale = server.send(version=version, line="p 2")
    assert (stale.status_code, stale.json()["screen"]["last"]) == (409, "1. Anna passes 1")
    now = stale.json()["screen"]["version"]
    for line, says in (("Zed passes", "not seated"), ("p\np", "one line")):
        assert says in server.send(version=now, line=line).json()["error"]
    assert logged(cli) == ["Anna passes 1"]


@pytest.mark.slow
def test_a_restart_keeps_the_keys_the_seating_and_the_count(cli, log):
    with Server() as first:
        first.tap(begin=EVENING)
        version = first.tap(*HAND, "next", "join Dario after Anna")["version"]
    with Server(port=first.port) as second:
        assert second.links == first.links
        assert (
            second.send(version=version, line="p 1").json()["screen"]["last"] == "1. Dario passes 1"
        )
    with Server(port=first.port) as third:
        assert third.send(version=version, line="p 1").status_code == 409
    with Server("--new-keys", port=first.port) as fourth:
        assert (first.scorer.get("").status_code, fourth.scorer.get("").status_code) == (403, 200)
    assert logged(cli).count("Dario passes 1") == 1
    assert sys.platform == "win32" or log.with_name("log.duckdb.keys").stat().st_mode & 0o077 == 0


@pytest.mark.slow
def test_a_restart_returns_to_the_table_whatever_else_has_been_logged(cli):
    with Server() as server:
        server.tap(begin=EVENING)
        server.tap(*HAND[:2])
    cli("import", "sample")
    with Server() as server:
        server.tap(*HAND[2:], "next", "join Dario after Anna", "p 1", "undo")
    cli("note", "Club/2026-01-05/1", "a good hand")
    with Server() as server:
        assert server.tap("p 1")["last"] == "1. Dario passes 1"
        server.tap(end=True)
    with Server() as server:
        assert server.screen()["evening_is"] != "on"


def test_an_earlier_hand_typed_up_neither_moves_the_table_nor_shows_its_cards(server, cli):
    server.tap(begin=EVENING)
    ref = server.tap("Anna is dealt 7h 6h Ah 5h", HAND[0])["hand"]["ref"]
    typed_up = "Game: Club\nDate: 2026-01-05\nHand: {}\nPlayers: Anna, Bruno, Carla\n"
    play = "Anna bids 1 on numerus 20\nBruno folds\nCarla folds\nAnna collects\n"
    cli("import", "-", stdin=typed_up.format(0) + play)
    assert "still being played" in server.watcher.get(f"api/hand?ref={ref}").text
    assert server.tap("f", "f", "w", "next")["hand"]["id"] == "Club/2026-01-05/2"


def test_an_evening_that_has_hands_is_not_bought_into_twice(server):
    server.tap(begin=EVENING | {"buy_in": "50"})
    version = server.tap(*HAND)["version"]
    again = server.send(version=version, begin=EVENING | {"buy_in": "50"}).json()
    assert "has hands already" in again["error"]
    assert "goes on with" in server.send(version=version, begin=EVENING).json()["warnings"][0]


def test_a_hand_goes_from_the_phone_to_the_terminal_and_back(server, cli):
    server.tap(begin=EVENING)
    server.tap(*HAND[:2])
    cli("record", "--resume", stdin="p 2\n")
    assert (
        server.screen(server.watcher, until="Carla passes 2")["hand"]["id"] == "Club/2026-01-05/1"
    )
    assert "Anna wins" in server.tap("undo", *HAND[2:])["outcome"]
    cli("import", "-", stdin=SHORT_STAKE.replace("Club", "Another table"))
    assert server.tap("next")["hand"]["id"] == "Club/2026-01-05/2"


def test_nobody_gets_in(server):
    server.tap(begin=EVENING)
    root, key = f"http://127.0.0.1:{server.port}", server.links["scorer"].split("/")[-2]
    for path in ("/", "/api/live", f"/{key[:-1]}/", f"/{key}", "/%ff/api/season"):
        assert httpx.get(root + path, trust_env=False).status_code == 403
    for header in (
        {"host": "evil.example"},
        {"host": "["},
        {"origin": "http://evil.example"},
        {"origin": "null"},
    ):
        assert server.scorer.get("api/season", headers=header).status_code == 403
    for path in ("tap", "correct", "sql", "check", "import", "pay", "rename", "merge", "compare"):
        assert server.watcher.post(f"api/{path}", json={}).status_code == 403
    for path in (
        "season",
        "hands",
        "questions",
        "sql.csv",
        "page",
        "backup",
        "accounts",
        "verify",
        "player",
        "known",
    ):
        assert server.watcher.get(f"api/{path}").status_code == 403
    assert "default-src 'none'" in server.watcher.get("").headers["content-security-policy"]
    assert server.scorer.get("assets/..%2Fexport.py").status_code == 404
    assert server.scorer.post("api/tap", content=b"x" * 70_000).status_code == 413
    assert server.scorer.post("api/tap", content=iter([b"x" * 40_000] * 2)).status_code == 413
    assert server.scorer.post("api/tap", content=b'{"id": 1').status_code == 400
    assert server.scorer.get("api/hand?ref=x").status_code == 400


def test_watchers_cannot_use_up_the_scorers_streams(server):
    with ExitStack() as stack:
        streams = [stack.enter_context(server.watcher.stream("GET", "api/live")) for _ in range(62)]
        assert (streams[0].status_code, streams[-1].status_code) == (200, 503)
        assert "version" in server.screen()


@pytest.mark.slow
def test_a_watcher_is_sent_nothing_hidden_until_the_hand_ends(server, cli):
    cli("import", "-", stdin=SHORT_STAKE.replace("Club", "Private"))
    *lines, payout = [line for line in SAMPLE.splitlines() if line and not line.startswith("#")]
    lines = [line for line in lines if " shows " not in line]
    server.tap(begin=EVENING)
    ref = server.tap(*lines, "Cinthio proves chorus 84")["hand"]["ref"]
    sent = json.dumps(server.screen(server.watcher, until="Cinthio proves")["hand"]["steps"])
    sent += "".join(
        server.watcher.get(f"api/{path}?ref={one}").text
        for path in ("hand", "evening")
        for one in (1, ref)
    )
    hidden = (
        r"\b[A2-7JQK][cdhs]\b|primero (47|61)|chorus 84|65 points|account|false-statement|%|Bruno"
    )
    assert re.findall(hidden, sent) == []
    assert "Bernardo stakes 10" in sent and "still being played" in sent
    server.tap(payout)
    assert "Qc As 7h" in json.dumps(server.screen(server.watcher, until="collects"))
    assert "false-statement" in server.watcher.get(f"api/hand?ref={ref}").text


@settings(max_examples=examples(60))
@given(seeds, any_rules)
def test_a_spectator_sees_the_same_whatever_the_hidden_cards(seed, rules):
    record = dealt(seed, rules, players=3)
    play = replace(
        record,
        steps=tuple(
            takewhile(lambda step: step.kind not in ("show", "collect", "carry"), record.steps)
        ),
    )
    other = replace(play, steps=tuple(
        replace(step, **{field: ("7h",) * len(getattr(step, field) or ()) for field in ("cards", "discards", "draws") if getattr(step, field, None)})
        for step in play.steps
    ))  # fmt: skip
    assert table_data(0, Spectator(play)) == table_data(0, Spectator(other))


def test_mending_and_settling_an_earlier_hand(server, cli):
    cli("import", "-", stdin=SHORT_STAKE)
    shown = server.scorer.get("api/hand?ref=1").json()
    request = {"ref": 1, "revision": shown["revision"], "change": "settle"}
    assert (shown["owing"], shown["mends"] > 0) == (True, True)
    assert [server.scorer.post("api/correct", json=request).status_code for _ in range(2)] == [
        200,
        400,
    ]
    assert logged(cli).count("Bruno pays Anna 1") == 1
    branch = server.scorer.get("api/hand", params={"ref": 1, "from": 1, "try": ["f", "f"]}).json()
    assert branch["lines"][1:] == ["Bruno folds", "Carla folds"]


@pytest.mark.slow
def test_queries_and_downloads(server, cli, tmp_path):
    assert "No hands match" in server.scorer.get("api/season").text
    assert (
        "Imported 1 hand" in server.scorer.post("api/import", content=SAMPLE.encode("utf-16")).text
    )
    assert (
        server.scorer.post("api/import", content=b"Players: A, B\nA dances").json()["problems"][0][
            "line"
        ]
        == 2
    )
    for _, query in server.scorer.get("api/questions").json()["questions"]:
        assert "<table" in server.scorer.post("api/sql", json={"query": query}).text
    assert (
        "&lt;b&gt;" in server.scorer.post("api/sql", json={"query": "SELECT '<b>'"}).json()["html"]
    )
    for query, says in (
        ("DELETE FROM events", "read-only"),
        ("FROM 'log.duckdb.keys'", "query"),
        ("SELECT list(range) FROM range(1e9::BIGINT)", "emory"),
        *[("SELECT length(repeat('x', 700_000_000 + range)) FROM range(1)", "emory")]
        * (sys.platform == "linux"),
    ):
        assert says in server.scorer.post("api/sql", json={"query": query}).json()["error"]
    assert (
        server.scorer.get("api/sql.csv", params={"q": "SELECT '=1' AS a"}).text == "\ufeffa\n'=1\n"
    )
    assert "Bernardo collects 50" in server.scorer.get("api/page?player=cinthio").text
    assert "Sample/1" not in server.scorer.get("api/hands?verdict=disputed").text
    assert "Best hand" in server.scorer.get("api/season").text
    assert server.scorer.get("api/backup").text == cli("export", "--format", "jsonl").out


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_slow_query_holds_up_neither_a_tap_nor_ctrl_c(server):
    server.tap(begin=EVENING)
    server.tap("p 1")
    endless = {"query": "SELECT count(*) FROM range(1e15::BIGINT) WHERE hash(range) = 1"}
    with ThreadPoolExecutor() as pool:
        server.scorer.post("api/sql", json={"query": "SELECT 1"})
        query = pool.submit(server.scorer.post, "api/sql", json=endless)
        assert (server.tap("p 1", "p 1")["last"], query.done()) == ("3. Carla passes 1", False)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 130
    assert server.kill() == ""


def test_a_query_is_stopped_at_its_time_limit(log, tmp_path, cli):
    cli("import", "sample")
    workers = Workers(log, tmp_path)

    async def one_after_another():
        with pytest.raises(primero.PrimeroError, match="was stopped"):
            endless = Query("SELECT count(*) FROM range(1e15::BIGINT) WHERE hash(range) = 1")
            await workers.do(Job(Route(as_table, seconds=1), (endless,)))
        return await workers.do(Job(Route(as_table), (Query("SELECT 41 + 1"),)))

    assert "42" in asyncio.run(one_after_another())
    workers.stop()


def test_a_port_in_use(server, cli):
    assert "is in use" in cli("serve", "--port", server.port, status=2).err


def test_a_phone_is_given_the_homes_address_and_not_a_tunnels():
    adapters = [
        ("lo", "127.0.0.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("bridge100", "192.168.64.1"),
        ("tun0", "10.8.0.2"),
        ("eth1", "8.8.4.4"),
        ("wlan0", "172.20.10.2"),
        ("eth0", "169.254.1.1"),
    ]
    assert best_first(adapters)[:2] == ["172.20.10.2", "8.8.4.4"]


def test_other_commands_do_not_load_the_server():
    code = "import sys; from primero_cli.__main__ import _run; _run(['--help']); _run(['audit', 'sample']); print('uvicorn' in sys.modules)"
    assert subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True
    ).stdout.endswith("False\n")


def test_a_tap_is_answered_though_the_tables_place_cannot_be_saved(server, cli, log):
    server.tap(begin=EVENING)
    log.with_name(f"{log.name}.table.new").mkdir()
    assert server.tap("p 1")["last"] == "1. Anna passes 1"
    assert logged(cli) == ["Anna passes 1"]


def test_settling_takes_the_hand_on_show_whatever_its_label(cli, log, tmp_path):
    owing = "Players: A, B\nA bids 5 on numerus 40\nB stakes 4\nA collects\n"
    cli("import", "-", stdin=f"Hand: last\n{owing}Hand: 7\n{owing}")
    desk = Desk(Log(log))
    correct(desk, Correction(1, next(desk.club.find()).revision, "settle"))
    assert [row["verdict"] for row in cli("audit", "--json", status=1).rows] == [
        "settled",
        "disputed",
    ]


def test_no_view_asks_for_a_debt_without_a_caution():
    (hand,) = primero.parse(SHORT_STAKE)
    judgement = judge_hand(hand)
    assert "Ask the table first" in money_view(judgement.audit, None)
    books = Season.whole(Ledger(reckon([hand])))
    assert "Before anyone pays" in season_view({}, [summary_of(1, hand, judgement)], books)


def test_the_limit_on_watchers_holds_in_a_burst(server):
    async def burst():
        async with httpx.AsyncClient(
            base_url=server.links["watcher"], trust_env=False, timeout=30
        ) as client:
            sent = (
                client.send(client.build_request("GET", "api/live"), stream=True) for _ in range(80)
            )
            return [one.status_code for one in await asyncio.gather(*sent)]

    assert asyncio.run(burst()).count(200) == 60


def test_the_listener_sends_small_answers_at_once():
    with listening_socket("127.0.0.1", 0) as listener:
        assert listener.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_person_is_refused_with_a_page(server):
    answer = server.scorer.get("api/page?evening=9", headers={"accept": "text/html"})
    assert (answer.status_code, answer.text[:15]) == (400, "<!doctype html>")


def test_a_payment_that_is_sent_twice_is_logged_once(server, cli):
    cli("import", "-", stdin=SHORT_STAKE)
    payment = {"payer": "Bruno", "payee": "Anna", "amount": 1, "seen": 0}
    assert [server.scorer.post("api/pay", json=payment).status_code for _ in range(2)] == [200, 400]


def test_the_link_that_a_scorer_shares_is_the_watchers(server):
    assert (
        f'data-shared="../{server.links["watcher"].split("/")[-2]}/"' in server.scorer.get("").text
    )
