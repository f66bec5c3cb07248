from collections import Counter
from functools import cache
from itertools import combinations, product
from random import Random

import pytest

import primero
from support import oracle
from support.hands import SAMPLE, hand

CARDS = ("Qc", "As", "7h", "Ah")


@cache
def every_worth():
    return {frozenset(cards): oracle.worth(cards) for cards in combinations(oracle.PACK, 4)}


def test_the_odds_of_each_discard_match_brute_force():
    rank, everything = primero.rank(" ".join(CARDS)), Counter(every_worth().values())
    assert (rank.beats, rank.ties) == (
        sum(n for own, n in everything.items() if own < (0, 63)),
        everything[0, 63],
    )
    assert len(rank.discards) == 11
    unseen = [card for card in oracle.PACK if card not in CARDS]
    for option in rank.discards:
        kept = tuple(card for card in CARDS if card not in option.discard)
        made = [oracle.worth(kept + drawn) for drawn in combinations(unseen, len(option.discard))]
        types = Counter(oracle.TYPES[place] for place, _ in made)
        assert option.types == pytest.approx({t: n / len(made) for t, n in types.items()}, abs=1e-6)


def test_the_rivals_cannot_hold_the_players_cards():
    cards, shares = {"7h", "7c", "6h", "Ks"}, []
    rivals = [(hand, worth) for hand, worth in every_worth().items() if not hand & cards]
    for drawn in set(oracle.PACK) - cards:
        own = oracle.worth(["7h", "6h", "Ks", drawn])
        shares += [
            (own > worth) + (own == worth) / 2 for hand, worth in rivals if drawn not in hand
        ]
    wins = {one.discard: one.wins for one in primero.rank("7h 7c 6h Ks").discards}
    assert wins["7c",] == pytest.approx(sum(shares) / len(shares), abs=1e-6)
    assert round(wins["7c",], 2) == 0.78


@pytest.mark.parametrize(
    ("cards", "rivals"),
    [("7h 7c 6h Ks", 4), ("Qh Kh 5s 6c", 4), ("2d 3d 7c As", 7), ("Qs Js 5h 4d", 2)],
)
def test_the_odds_against_several_rivals_match_dealing_them(cards, rivals):
    rng, deals = Random(1), 12_000
    option = primero.rank(cards, rivals=rivals).discards[1]
    kept, size, won = set(cards.split()) - set(option.discard), len(option.discard), 0
    stock = [card for card in oracle.PACK if card not in cards]
    for _ in range(deals):
        top = rng.sample(stock, size + 4 * rivals)
        worths = [every_worth()[frozenset(top[at : at + 4])] for at in range(size, len(top), 4)]
        own = every_worth()[frozenset(kept | set(top[:size]))]
        won += (own >= max(worths)) / (1 + worths.count(own))
    assert option.wins == pytest.approx(won / deals, abs=0.015)


def test_keeping_the_hand_is_a_choice():
    assert primero.rank("Qc As 7h 4d").discards[0].discard == ()
    frame = list(primero.replay(hand("Anna is dealt 2h 3h 4h 5h / Anna passes, discards 2h")))[2]
    assert (frame.draw.better.discard, "breaks a fluxus" in frame.comment) == ((), True)


def test_half_known_discards_cannot_be_drawn():
    frame = list(primero.replay(primero.parse(SAMPLE)[0]))[18]
    assert frame.draw.made.types["primero"] == pytest.approx(9 * 9 / 630, abs=1e-6)


@pytest.mark.parametrize(
    ("more", "rules", "trusted"),
    [
        ("", "default", True),
        ("", "overstating=allow", False),
        (" / Anna has numerus", "default", False),
    ],
)
def test_odds_take_a_claim_as_true_unless_the_record_shows_otherwise(more, rules, trusted):
    record = hand(
        f"Bruno is dealt 7h 7c 6h Ks / Anna bids 5 on fluxus 60{more}", rules, "Anna, Bruno"
    )
    before, frame = list(primero.replay(record))[1:3]
    assert (frame.trusts_claims, frame.players[1].chance == 0) == (trusted, trusted)
    assert before.players[1].chance > 0.8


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
