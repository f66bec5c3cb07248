"""How often a mend is right, and a debt firm: `python -m benchmarks.mends`."""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from statistics import median, quantiles

from msgspec.structs import replace

from primero import Hand
from primero._game.engine import put
from primero._game.hands import judge_hand, rules_of
from primero._mends import mended, with_mends
from primero._study.simulator import simulate
from primero_events import Call, Check, Collect, Fold, ForcedStake, Pass, Show, Stake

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


def with_lost_lines(count: int, hand: Hand, rng: Random) -> Hand:
    place = rng.randrange(max(1, len(hand.steps) - count + 1))
    return replace(hand, steps=(*hand.steps[:place], *hand.steps[place + count :]))


def with_a_wrong_verb(hand: Hand, rng: Random) -> Hand:
    """Writes one turn as another that needs no amount: a pass or check, a stake or call, a fold."""
    verbs = (Pass, Stake, Fold) if rules_of(hand).play == "suzuki" else (Check, Call, Fold)
    turns = [(n, step) for n, step in enumerate(hand.steps) if isinstance(step, verbs)]
    if not turns:
        return hand
    place, step = rng.choice(turns)
    wrong = rng.choice([verb for verb in verbs if not isinstance(step, verb)])(step.player)
    return replace(hand, steps=put(hand.steps, place, wrong))


SPOILINGS: dict[str, Callable[[Hand, Random], Hand]] = {
    "a lost line": partial(with_lost_lines, 1),
    "three lost lines": partial(with_lost_lines, 3),
    "a wrong verb": with_a_wrong_verb,
    "two slips": lambda hand, rng: with_a_slip(with_a_slip(hand, rng), rng),
}


def with_a_mistake(hand: Hand, rng: Random) -> Hand:
    """Makes a player pay a coin too few or many, skip a forced payment, or take another's pot.

    The record is true: its payout is of the coins that were really there.
    """
    steps = list(hand.steps)
    payments = [
        (n, s)
        for n, s in enumerate(steps)
        if isinstance(s, Stake | Call) and s.amount and not s.all_in
    ]
    payout = max(n for n, step in enumerate(steps) if isinstance(step, Collect))
    last = steps[payout]
    assert isinstance(last, Collect) and last.amount is not None
    losers = [s.player for s in steps if isinstance(s, Show) and s.player != last.player]
    if losers and (not payments or rng.random() < 1 / 3):
        return replace(
            hand, steps=put(hand.steps, payout, replace(last, player=rng.choice(losers)))
        )
    if not payments:
        return hand
    place, step = rng.choice(payments)
    assert step.amount
    skipped = isinstance(step, ForcedStake) and rng.random() < 0.5
    change = -step.amount if skipped else rng.choice((-1, 1))
    steps[payout] = replace(last, amount=max(0, last.amount + change))
    steps[place : place + 1] = [] if skipped else [replace(step, amount=step.amount + change)]
    return replace(hand, steps=tuple(steps))


def spoiled(
    rules: str, hands: int, spoil: Callable[[Hand, Random], Hand]
) -> Iterator[tuple[Hand, Hand]]:
    rng = Random(1)
    return ((truth, spoil(truth, rng)) for truth in simulate(hands, 1, rules, "showdown"))


def firm_debts(rules: str, hands: int, spoil: Callable[[Hand, Random], Hand]) -> tuple[int, int]:
    """Counts the spoiled hands that have debts, and those whose debts are firm."""
    audits = [judge_hand(hand).audit for _, hand in spoiled(rules, hands, spoil)]
    return sum(bool(a.transfers) for a in audits), sum(bool(a.transfers) and a.firm for a in audits)


def wrong_verbs_mended(rules: str, hands: int) -> float:
    """Gives the share of disputed hands in which one of three mends gives the true nets."""
    right = []
    for truth, hand in spoiled(rules, hands, with_a_wrong_verb):
        judgement = judge_hand(hand)
        if judgement.audit.verdict == "disputed":
            count = min(3, len(with_mends(hand, judgement).audit.mends or ()))
            right.append(any(nets(mended(hand, n + 1)) == nets(truth) for n in range(count)))
    return sum(right) / len(right)


def print_firmness(hands: int) -> None:
    print("| the record has | a firm debt, `default` | a firm debt, `cardano` |\n|---|--:|--:|")
    for name, spoil in SPOILINGS.items():
        shares = (firm_debts(rules, hands, spoil)[1] / hands for rules in TARGETS)
        print(f"| {name} | {' | '.join(f'{share:.1%}' for share in shares)} |")
    counts = (firm_debts(rules, hands, with_a_mistake) for rules in TARGETS)
    print(f"| a real mistake with a debt | {' | '.join(f'{f / d:.1%}' for d, f in counts)} |")


def nets(hand: Hand) -> list[int | None]:
    players = sorted(judge_hand(hand).audit.players, key=lambda one: one.name)
    return [one.net for one in players]


def measure(rules: str, hands: int) -> tuple[float, list[float]]:
    """The share of disputed hands whose first mend gives the true nets, and each search's time."""
    right, times = 0, []
    for truth, hand in spoiled(rules, hands, with_a_slip):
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
    print(f"\nA wrong verb, `default`: {wrong_verbs_mended('default', hands):.1%} (target 90%)\n")
    print_firmness(4 * hands)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else HANDS)
