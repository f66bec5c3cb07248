import copy
import pickle
from collections import defaultdict
from itertools import combinations

import pytest

import primero
from primero._game.cards.pack import named
from primero._game.cards.ranking import ranking_for
from primero._game.rules import parse_rules
from support import oracle
from support.hands import SAMPLE

COUNTS = {"numerus": 80_430, "primero": 9_990, "maximus": 120, "fluxus": 840, "chorus": 10}
RANGES = {
    "all-four": [(40, 81), (40, 81), (65, 76), (42, 70), (40, 84)],
    "suit": [(20, 54), (40, 81), (55, 55), (42, 70), (40, 84)],
}


@pytest.mark.parametrize("scoring", RANGES)
def test_all_hands_rank_to_the_known_counts_and_ranges(scoring):
    ranking, points_by_type = ranking_for(parse_rules(f"scoring={scoring}")), defaultdict(list)
    for cards in combinations(oracle.PACK, 4):
        hand_type, points = ranking.type_and_points(ranking.strength(named(cards)))
        assert (oracle.TYPES.index(hand_type), points) == oracle.worth(cards, scoring)
        points_by_type[hand_type].append(points)
    assert {name: len(points) for name, points in points_by_type.items()} == COUNTS
    assert [(min(points_by_type[t]), max(points_by_type[t])) for t in COUNTS] == RANGES[scoring]


@pytest.mark.parametrize(
    ("cards", "rules", "expected"),
    [
        ("Kc Kd Qh Js", "default", ("primero", 40)),
        ("Kc Kd Kh Ks", "chorus=no", ("primero", 40)),
        ("Ac 6c 7c 2c", "default", ("fluxus", 67)),
        ("Ac 6c 7c 2c", "order=italian", ("maximus", 67)),
        ("Ac 6c 7c 2c", "italian", ("maximus", 55)),
        ("Kd Qd 7c 2h", "scoring=suit", ("numerus", 20)),
        ("Kd Qd 7c 2h", "play=rounds", ("numerus", 20)),
        ("Kd Qd 7c 2h", "scoring=all-four, play=rounds", ("numerus", 53)),
    ],
)
def test_house_rules_bear_on_the_rank(cards, rules, expected):
    rank = primero.rank(cards, rules=rules)
    assert (rank.type, rank.points) == expected


def test_a_state_does_not_carry_what_the_ranking_has_remembered():
    (hand,) = primero.parse(SAMPLE)
    list(primero.replay(hand))
    state = primero.fold(hand)
    assert max(len(repr(state)), len(pickle.dumps(state))) < 20_000
    assert pickle.loads(pickle.dumps(state)) == copy.deepcopy(state) == state


@pytest.mark.parametrize(
    ("rules", "lowest"), [("default", "Jc Qc Jd Qd"), ("scoring=suit", "Jc Qc Jd Qd"), ("values=2:2", "2c 2d 2h Jh")]
)  # fmt: skip
def test_the_range_of_no_cards_reaches_down_to_the_lowest_hand(rules, lowest):
    ranking = ranking_for(parse_rules(rules))
    assert ranking[0] & ranking[named(lowest.split())]
