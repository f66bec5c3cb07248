"""The claims on offer end at each type's best hand, which is found without a census."""

import pytest

from primero._game.cards import ranking_for
from primero._game.knowledge import best_points, census_of
from primero._game.rules import parse_rules
from support.hands import OTHER_PACKS, OTHER_SETS

ODD_POINTS = ["values=A:1/6:2/7:3", "values=A:1/6:2/7:3, italian", "values=K:21/Q:21, cardano"]


@pytest.mark.parametrize(
    "rules", ["default", "cardano", "italian", *OTHER_SETS, *OTHER_PACKS, *ODD_POINTS]
)
def test_the_best_points_of_each_type_are_those_of_the_census(rules):
    ranking = ranking_for(parse_rules(rules))
    by_census = dict(map(ranking.type_and_points, reversed(census_of(ranking).strengths)))
    assert best_points(ranking) == by_census
