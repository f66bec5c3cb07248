"""What has been released keeps opening, and what describes it stays current."""

import hashlib
import json
import shutil

import msgspec
import pytest

import primero
from primero._store.duck.projection import LoggedHand, rows_of
from primero._store.duck.rows import REFEREE_VERSION
from primero_cli._web import declarations
from primero_events._codec import FILE_NAME, schema_text
from support.hands import FIXTURES, ROOT
from support.logs import events_of, tamper

RELEASED = (1, 2, 3)
# Add a line when REFEREE_VERSION is raised. Never change one.
DERIVED_DIGESTS = {
    1: "4f038122b0fcb105",
    2: "dcb08dbf404aad51",
    3: "6def6d5eda4d9317",
    4: "da182f277b289b2b",
    5: "3289c7b72f7c870e",
    6: "9b42484b1ac0e2a1",
    7: "d036de4d588a7fa1",
    8: "65f19585b27b4d1b",
    9: "437415c7d11fb48f",
    10: "92ea3d38ae9e3a7d",
}

# What a release got wrong, as CHANGELOG.md says. Here, a payment in the log had closed the debt.
JUDGED_ANEW = {3: {"Rounds/a raise never answered": ["settled", 10, ["Bruno"]]}}


def released(version, ending):
    return FIXTURES / f"logs/format-{version}.{ending}"


def check_against_release(cli, version):
    expected = json.loads(released(version, "expected.json").read_text(encoding="utf-8"))
    cli("verify", "--receipt", expected["receipt"])
    assert cli("export").out == released(version, "primero").read_text(encoding="utf-8")
    listed = cli("list", "--json").rows
    assert {
        row["hand"]: [row["verdict"], row["pot"], row["winners"]] for row in listed
    } == expected["hands"] | JUDGED_ANEW.get(version, {})
    assert cli("import", released(version, "primero"), "--json").json["events"] == 0
    cli("note", "last", "It can still be written to.")
    cli("verify", "--receipt", expected["receipt"])


@pytest.mark.parametrize("version", RELEASED)
@pytest.mark.parametrize("stale", [False, True])
def test_a_released_log_opens(cli, log, version, stale):
    shutil.copy(released(version, "duckdb"), log)
    if stale:
        tamper(log, "UPDATE log_info SET referee = 0")
    check_against_release(cli, version)


@pytest.mark.parametrize("version", RELEASED)
def test_a_released_backup_opens(cli, version):
    cli("import", released(version, "jsonl"))
    check_against_release(cli, version)


def test_the_json_schema_is_not_stale():
    assert (ROOT / "schemas" / FILE_NAME).read_text(encoding="utf-8") == schema_text(), (
        "run `make schemas`"
    )


def test_every_kind_of_event_fits_the_json_schema(cli, log):
    jsonschema = pytest.importorskip(
        "jsonschema", exc_type=ImportError
    )  # Wine 8 lacks a DLL for it.
    cli("import", released(RELEASED[-1], "jsonl"))
    cli("import", "-", stdin="Game: New\nPlayers: A, B\nA folds\nThe debt stands")
    cli("pay", "Alberto", "Domenico", 1, "--currency", "scudi")
    cli("void", "New/1")
    cli("void", "New/1", "--undo")
    schema = json.loads(schema_text())
    validator = jsonschema.Draft202012Validator(schema)
    for event in events_of(log):
        validator.validate(json.loads(event[3]))
    assert {event[2] for event in events_of(log)} == set(schema["discriminator"]["mapping"])
    assert not validator.is_valid({"kind": "deal", "player": "Anna", "cards": ["1h"]})


def test_the_referees_version_is_raised_when_what_it_derives_changes():
    hands = enumerate(primero.read(FIXTURES / "cases"))
    rows = rows_of([LoggedHand(stream, hand, []) for stream, hand in hands])
    sql = "".join(
        (ROOT / f"schemas/{name}.sql").read_text(encoding="utf-8") for name in ("derived", "views")
    )
    assert (
        hashlib.sha256(msgspec.json.encode([rows, sql])).hexdigest()[:16]
        == DERIVED_DIGESTS[REFEREE_VERSION]
    )


def test_the_routes_declarations_are_not_stale():
    assert declarations.FILE.read_text(encoding="utf-8") == declarations.declarations(), (
        "run `make schemas`"
    )
