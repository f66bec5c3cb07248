"""Gives hands as a mixed archive has them: each with its own players, dealer and rules."""

from random import Random

import primero
from primero._notation import step_text

# The first release can read these.
_RULES = ("default", "friendly", "ante=1", "cardano", "italian", "play=rounds, ante=2, ties=split")


def mixed_archive(hands: int) -> str:
    rng, lines = Random(1), ["Game: Archive"]
    for number in range(hands):
        rules = rng.choice(_RULES)
        (hand,) = primero.simulate(1, seed=number, rules=rules, cards="showdown")
        lines += [f"Players: {', '.join(hand.header.players)}", f"Dealer: {hand.dealer}"]
        lines += [f"Rules: {rules}", *map(step_text, hand.steps), ""]
    return "\n".join(lines)
