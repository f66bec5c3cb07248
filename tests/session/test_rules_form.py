"""The controls for the house rules: each starts from a set, and changes one thing."""

import pytest

from primero._game.rules import PRESETS, RULE_NAMES, SETS, parse_rules, rules_in_words
from primero._game.rules.plain import LABELS
from primero._pages import quoted, short_names
from support.phones import Handset


def form(rules, **change):
    return Handset().ask("rules", rules=rules, **change)


def values(answer):
    return {control["rule"]: control["value"] for control in answer["controls"]}


def test_every_set_and_every_rule_has_plain_words():
    assert (set(SETS), set(LABELS)) == (set(PRESETS) - {"suzuki"}, set(RULE_NAMES))


@pytest.mark.parametrize("name", SETS)
def test_a_set_is_known_again_from_its_rules(name):
    assert form(parse_rules(name).text())["set"]["name"] == name


@pytest.mark.parametrize("name", SETS)
def test_every_option_changes_its_own_rule_and_no_other(name):
    before = form(name)
    for control in before["controls"]:
        rule = control["rule"]
        for value in {"choice": dict(control["options"]), "number": ["2"], "points": []}[
            control["kind"]
        ]:
            after = values(form(name, rule=rule, value=value))
            expected = values(before) | {rule: value}
            assert all(after[one] == expected[one] for one in after.keys() & expected.keys())


def test_only_the_points_that_differ_become_a_rule():
    assert form("default", rule="values", value="A:15/2:12")["rules"] == "values=A:15"


def test_a_smaller_pack_drops_the_points_of_the_ranks_that_it_lacks():
    assert form("values=A:15/K:11", rule="pack", value="28")["rules"] == "pack=28, values=A:15"


@pytest.mark.parametrize("value", ["", "0"])
def test_an_empty_limit_is_none(value):
    assert form("limit=5", rule="limit", value=value)["rules"] == "default"


def test_a_limit_that_is_no_number_is_refused_in_plain_words():
    assert form("default", rule="limit", value="lots") == {"error": "Limit: give a whole number."}


def test_rules_are_named_by_their_nearest_set():
    assert rules_in_words("cardano, ante=2, ties=split") == "Betting rounds · ante 2 · 1 house rule"


@pytest.mark.parametrize(
    ("sentence", "shown"),
    [
        ("Club/2026-01-05/3: no", "Club, 5 January 2026, hand 3: no"),
        ("Club/2026-01-05/B/3", "Club, 5 January 2026, table B, hand 3"),
        ("paid on 2026-01-05", "paid on 2026-01-05"),
        ("Under `friendly` it is clean", "Under “Friendly” it is clean"),
    ],
)
def test_a_page_shows_no_id_and_no_rules_code(sentence, shown):
    assert quoted(sentence) == shown


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Lord Robert Dudley of Leicester", "Anna"], "Robert Dudley"),
        (["Elizabeth of Northumberland", "Elizabeth of York"], "Northumberland"),
    ],
)
def test_a_shortened_name_still_tells_who_is_meant(names, short):
    assert short_names(names)[0] == short


@pytest.mark.parametrize(
    ("before", "chosen", "ante"), [("ante=2", "cardano", "2"), ("cardano", "default", "")]
)
def test_another_set_keeps_only_the_tables_own_ante(before, chosen, ante):
    assert values(form(before, set=chosen))["ante"] == ante
