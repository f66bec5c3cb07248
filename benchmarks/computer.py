"""Plays the computer against three kinds of rival, and reports its gain and the standard error.

    python -m benchmarks.computer [DEALS]

Each deal is played from every seat at a table of three. The rivals here share no code with those
that the computer imagines, except for the order of the turns.
"""

import statistics
import sys
import time
from collections.abc import Callable
from multiprocessing import Pool

import primero
from primero._game.cards import MASKS, named
from primero._game.rules import parse_rules
from primero._study.computer.course import Course, Turn
from primero._study.computer.dealing import Dealer
from primero_events import Bet, Bid, Call, Check, Exchange, Fold, Header, Pass, Prove, Stake, Step

PLAYERS = ("Anna", "Bruno", "Carla")
WAGER = 5
Rival = Callable[[Course, Turn, list[str]], Step | None]


def draw_to_a_primero(course: Course, turn: Turn, cards: list[str], is_made: bool) -> Step | None:
    """Throws the lower cards of any suit that is held twice, or else gives way."""
    name, points = course.state.name(turn.seat), course.state.setup.pack.points
    lowest_first = sorted(cards, key=lambda card: points(MASKS[card]))
    highest = {card[1]: card for card in lowest_first}.values()
    spare = [] if is_made else [card for card in lowest_first if card not in highest]
    for draw in (Pass, Exchange):
        if move := turn.moves.get(draw.kind):
            order = [*spare, *(card for card in lowest_first if card not in spare)]
            thrown = tuple(order[: max(move.least, min(len(spare), move.most or 0))])
            return draw(name, thrown) if thrown else draw(name, count=0)
    return None if turn.optional else Check(name) if Check.kind in turn.moves else Fold(name)


def held(course: Course, cards: list[str]) -> tuple[bool, int]:
    ranking = course.state.setup.ranking
    strength = ranking.strength(named(cards)) if cards[2:] else 0
    return ranking.type_and_points(strength)[0] != "numerus", strength


def matching(name: str, turn: Turn) -> Step | None:
    return next((kind(name) for kind in (Stake, Call) if kind.kind in turn.moves), None)


def careful_beginner(course: Course, turn: Turn, cards: list[str]) -> Step | None:
    name, (is_made, strength) = course.state.name(turn.seat), held(course, cards)
    if is_made and (step := matching(name, turn)):
        return step
    if is_made and Bet.kind in turn.moves:
        return Bet(name, WAGER)
    if is_made and Bid.kind in turn.moves and not turn.optional:
        return Bid(name, WAGER, *course.state.setup.ranking.type_and_points(strength))
    return draw_to_a_primero(course, turn, cards, is_made)


def stakes_every_bid(course: Course, turn: Turn, cards: list[str]) -> Step | None:
    """Otherwise changes as few cards as it may, with no plan."""
    name, move = course.state.name(turn.seat), turn.moves.get(Pass.kind)
    passing = move and Pass(name, tuple(cards[: move.least]))
    return matching(name, turn) or passing or draw_to_a_primero(course, turn, cards, True)


def stakes_every_bid_and_draws_well(course: Course, turn: Turn, cards: list[str]) -> Step | None:
    step = matching(course.state.name(turn.seat), turn)
    return step or draw_to_a_primero(course, turn, cards, held(course, cards)[0])


RIVALS = careful_beginner, stakes_every_bid, stakes_every_bid_and_draws_well


def duty(course: Course, turn: Turn) -> Step:
    name = course.state.name(turn.seat)
    return Prove(name) if Prove.kind in turn.moves else Stake(name)


def play(rules: str, rival: Rival, deal: int, seat: int) -> tuple[int, float, int]:
    """Plays one hand. Gives the computer's gain, its seconds of thought, and its choices."""
    header, steps = (
        Header(PLAYERS, dealer=PLAYERS[-1], rules=parse_rules(rules).text()),
        list[Step](),
    )
    course = Course(primero.start(primero.Hand(header)))
    dealer = Dealer.shuffling(course.state, f"deal {deal}", [[] for _ in PLAYERS])
    seconds, choices = 0.0, 0
    while not course.state.payout_step:
        new = dealer.steps(course)
        if not new and (turn := course.next_turn()):
            if turn.is_a_duty:
                step: Step | None = duty(course, turn)
            elif turn.seat == seat:
                start = time.process_time()
                step = primero.suggest(primero.Hand(header, tuple(steps)), PLAYERS[seat], deal)
                seconds, choices = seconds + time.process_time() - start, choices + 1
            else:
                step = rival(course, turn, dealer.held[turn.seat])
            new = [dealer.with_its_draws(course.state, step)] if step else []
            course = course if step else course.waiving(turn)
        for taken in new:
            steps.append(taken)
            course = course.after(taken)
    audit = primero.audit(primero.Hand(header, tuple(steps)))
    assert audit.verdict == "clean", audit.findings
    return audit.players[seat].net or 0, seconds, choices


def main(deals: int = 800) -> None:
    print(
        "| rules | rivals | gain a hand | standard error | seconds a choice |",
        "|---|---|--:|--:|--:|",
        sep="\n",
    )
    # The gain from beginners is small, and so takes the most deals to measure.
    games = [
        ("ante=1, limit=10", rival, deals // (1 if rival is careful_beginner else 4))
        for rival in RIVALS
    ]
    games += [("cardano", rival, deals // 16) for rival in RIVALS[:2]]
    with Pool() as pool:
        for rules, rival, count in games:
            hands = [(rules, rival, deal, seat) for deal in range(count) for seat in range(3)]
            gains, seconds, choices = zip(*pool.starmap(play, hands), strict=True)
            by_deal = [sum(gains[place : place + 3]) / 3 for place in range(0, len(gains), 3)]
            error = statistics.stdev(by_deal) / len(by_deal) ** 0.5
            print(
                f"| {rules} | {rival.__name__.replace('_', ' ')}, {len(hands):,} hands | "
                f"{statistics.mean(by_deal):+.2f} | {error:.2f} | "
                f"{sum(seconds) / sum(choices):.3f} |",
                flush=True,
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
