from collections import Counter
from itertools import combinations, product

import pytest

import primero
from support import oracle
from support.hands import hand

CARDS = ("Qc", "As", "7h", "Ah")


def test_the_odds_of_each_discard_match_brute_force():
    rank = primero.rank(" ".join(CARDS), rivals=2)
    everything = Counter(oracle.worth(cards) for cards in combinations(oracle.PACK, 4))
    below = {own: sum(n for other, n in everything.items() if other < own) for own in everything}
    assert (rank.beats, rank.ties) == (below[0, 63], everything[0, 63])
    assert len(rank.discards) == 10
    for option in rank.discards:
        kept = tuple(card for card in CARDS if card not in option.discard)
        unseen = [card for card in oracle.PACK if card not in CARDS]
        made = [oracle.worth(kept + drawn) for drawn in combinations(unseen, len(option.discard))]
        types = Counter(oracle.TYPES[place] for place, _ in made)
        assert option.types == pytest.approx({t: n / len(made) for t, n in types.items()}, abs=1e-6)
        wins = sum((below[own] / 91_390) ** 2 for own in made) / len(made)
        assert option.wins == pytest.approx(wins, abs=1e-6)


def test_a_draw_has_its_odds_and_a_better_discard():
    record = hand("Anna is dealt Qc As 7h Ah / Anna passes, discards Qc As, draws 2d 3d")
    draw = list(primero.replay(record))[2].draw
    assert draw.made.discard == ("Qc", "As")
    assert draw.made.types["fluxus"] == pytest.approx(28 / 630, abs=1e-6)
    assert draw.better == primero.rank("Qc As 7h Ah", rivals=2).discards[0]


def test_the_best_discard_has_no_better_one():
    best = " ".join(primero.rank("Qc As 7h Ah", rivals=2).discards[0].discard)
    record = hand(f"Anna is dealt Qc As 7h Ah / Anna passes, discards {best}")
    assert list(primero.replay(record))[2].draw.better is None


def brute_force_chances(deals):
    named = {card for deal in deals for card in deal if "?" not in card}
    options = []
    for deal in deals:
        source = [card for card in oracle.PACK if card not in named or card in deal]
        hands = {frozenset(cards) for cards in oracle.fillings(deal, source)}
        options.append([(cards, oracle.worth(cards)) for cards in hands])
    wins, total = [0] * len(deals), 0
    for choice in product(*options):
        if len(frozenset().union(*(cards for cards, _ in choice))) == 4 * len(deals):
            worths, total = [worth for _, worth in choice], total + 1
            for place, worth in enumerate(worths):
                wins[place] += (worth == max(worths)) / worths.count(max(worths))
    return [won / total for won in wins]


@pytest.mark.parametrize(
    ("deals", "estimated", "tolerance"),
    [
        (("Qc As 7h ??", "5s 2c ?h ?d", "Kc Kd K? 3c"), False, 1e-5),
        (("Qc As ?? ??", "7s 7c 7d ??", "Kc Kd 3h ??"), True, 0.05),
        (("Qc As ?h ?d", "?h ?h 2h 3h", "Kc Kd ?h ?s"), True, 0.05),
    ],
)
def test_the_chances_match_brute_force(deals, estimated, tolerance):
    record = hand(
        " / ".join(f"{name} is dealt {deal}" for name, deal in zip("ABC", deals, strict=True)),
        players="A, B, C",
    )
    frame = list(primero.replay(record))[-1]
    expected = brute_force_chances([deal.split() for deal in deals])
    assert frame.estimated == estimated
    assert [seat.chance for seat in frame.players] == pytest.approx(expected, abs=tolerance)
    assert frame == list(primero.replay(record))[-1]
