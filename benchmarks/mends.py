"""How often the first mend is right, and how long it takes: `python -m benchmarks.mends`."""

import sys
import time
from random import Random
from statistics import median, quantiles

from msgspec.structs import replace

from primero import Hand
from primero._hands import judge_hand
from primero._mends import mended, with_mends
from primero._simulator import simulate

HANDS = 500
TARGETS = {"default": 0.95, "cardano": 0.85}


def with_a_slip(hand: Hand, rng: Random) -> Hand:
    """One line lost, doubled, swapped with the next, or given to another player."""
    steps, place = list(hand.steps), rng.randrange(len(hand.steps))
    match rng.choice(("lost", "doubled", "swapped", "misnamed")):
        case "lost":
            del steps[place]
        case "doubled":
            steps.insert(place, steps[place])
        case "swapped":
            steps[place : place + 2] = steps[place : place + 2][::-1]
        case _:
            player = getattr(steps[place], "player", None)
            other = rng.choice([name for name in hand.header.players if name != player])
            steps[place] = replace(steps[place], player=other)
    return replace(hand, steps=tuple(steps))


def nets(hand: Hand) -> list[int | None]:
    return [one.net for one in judge_hand(hand).audit.players]


def measure(rules: str, hands: int) -> tuple[float, list[float]]:
    """The share of disputed hands whose first mend gives the true nets, and each search's time."""
    rng, right, times = Random(1), 0, []
    for truth in simulate(hands, 1, rules, "showdown"):
        hand = with_a_slip(truth, rng)
        judgement = judge_hand(hand)
        if judgement.audit.verdict == "disputed":
            start = time.process_time()
            mends = with_mends(hand, judgement).audit.mends
            times.append(time.process_time() - start)
            right += bool(mends) and nets(mended(hand, 1)) == nets(truth)
    return right / len(times), times


def main(hands: int) -> None:
    print("| rules | disputed hands | first mend right | target | median | 95th percentile |")
    print("|---|--:|--:|--:|--:|--:|")
    for rules, target in TARGETS.items():
        share, times = measure(rules, hands)
        print(
            f"| `{rules}` | {len(times):,} | {share:.1%} | {target:.0%} | "
            f"{median(times) * 1e3:.0f} ms | {quantiles(times, n=20)[-1] * 1e3:.0f} ms |"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else HANDS)
