import sys
from pathlib import Path

from hypothesis import strategies as st
from msgspec.structs import replace

import primero
from primero._game.rules import CHOICES
from primero._study.simulator.season import simulate
from primero_events import Pay

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "fixtures"
SAMPLE = (FIXTURES / "hands/sample.primero").read_text(encoding="utf-8")
PRIMERO = [sys.executable, "-m", "primero_cli"]

SHORT_STAKE = """Game: Club
Date: 2026-01-05
Players: Anna, Bruno, Carla
Currency: scudi
Anna bids 5 on numerus 40
Bruno stakes 4
Carla passes 1
Anna shows Qc As 7h 4d
Anna collects
"""

SUZUKI_RULES = [
    "default",
    "scoring=suit, ties=split, ante=1",
    "friendly, limit=4",
    "overstating=allow, order=italian, chorus=no",
    "overstating=forfeit",
    "three-mountains",
]
ROUNDS_RULES = ["play=rounds", "cardano, ties=split", "italian, scoring=all-four, limit=6"]
OTHER_SETS = ["isenfir", "vada", "parlett", "naples"]
OTHER_PACKS = ["pack=52", "pack=28, cardano", "values=A:15/2:2/3:3/4:4"]
seeds = st.integers(0, 10**9)
_LISTS = {
    "order": ["primero/maximus/fluxus", "fluxus/primero", "maximus/primero/chorus/fluxus"],
    "ties": ["suit/split", "suit/carry"],
}


@st.composite
def mixed_rules(draw):
    rng = draw(st.randoms(use_true_random=True))
    chosen = {
        rule: rng.choice([*values, *_LISTS.get(rule, ())]) for rule, values in CHOICES.items()
    }
    if "/" in chosen["order"]:
        del chosen["chorus"]
    if chosen["ties"] not in ("eldest", "split", "carry"):  # Each such ranking is slow to fill.
        chosen |= {"order": "cardano", "chorus": "yes", "scoring": "suit"}
    return ", ".join(
        [*(f"{rule}={value}" for rule, value in chosen.items()), f"ante={rng.randrange(3)}"]
    )


any_rules = (
    st.sampled_from(SUZUKI_RULES + ROUNDS_RULES + OTHER_SETS + OTHER_PACKS[::2]) | mixed_rules()
)
any_hiding = st.sampled_from(["all", "showdown", "random"])


def dealt(seed, rules="default", cards="all", players=None):
    return next(simulate(1, seed, rules, cards, players))


def hand(lines, rules="default", players="Anna, Bruno, Carla"):
    """From lines separated by ' / '."""
    (one,) = primero.parse(f"Players: {players}\nRules: {rules}\n" + lines.replace(" / ", "\n"))
    return one


def findings(audit):
    return [(one.step, one.code, one.player) for one in audit.findings]


@st.composite
def garbled_hands(draw, players=None):
    """A legal hand with steps dropped, repeated, moved and given to others."""
    hand = dealt(draw(seeds), draw(any_rules), draw(any_hiding), players)
    steps, players = list(hand.steps), hand.header.players
    steps.append(Pay(players[0], players[1], draw(st.integers(0, 3))))
    rng = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(1, 8))):
        place = rng.randrange(len(steps))
        step = steps[place] if rng.random() < 0.5 or len(steps) == 1 else steps.pop(place)
        if rng.random() < 0.4 and hasattr(step, "player"):
            step = replace(step, player=rng.choice(players))
        if rng.random() < 0.7:
            steps.insert(rng.randrange(len(steps) + 1), step)
    return replace(hand, steps=tuple(steps))
