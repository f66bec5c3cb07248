"""What each release offered to programs is still there, in the same order."""

import json

import pytest

from support.hands import FIXTURES
from support.surface import surface


@pytest.mark.parametrize(
    "release", sorted((FIXTURES / "surface").glob("*.json")), ids=lambda path: path.stem
)
def test_names_stay_and_new_fields_go_last(release):
    now, then = surface(), json.loads(release.read_text(encoding="utf-8"))
    assert {name: now[name][: len(then[name])] for name in then if name in now} == then
