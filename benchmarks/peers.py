"""The peers' side of the benchmark: `python -m benchmarks.peers JOB PATH [COUNT]`."""

import sys
from pathlib import Path
from random import Random, seed
from typing import Any

_EVENTS_A_COMMIT = 10_000
_EVENTS_A_HAND = 20


def write_poker(path: Path, hands: int) -> int:
    """Plays hold'em at random for two to eight players. Returns the number of actions."""
    from pokerkit import Automation, HandHistory, NoLimitTexasHoldem

    seed(1)  # PokerKit shuffles with the global generator.
    rng, game, histories = Random(1), NoLimitTexasHoldem(tuple(Automation), True, 0, (1, 2), 2), []
    for _ in range(hands):
        state = game(200, rng.randint(2, 8))
        while state.status:
            chance = rng.random()
            if chance < 0.25 and state.checking_or_calling_amount:
                state.fold()
            elif chance > 0.85 and state.can_complete_bet_or_raise_to():
                state.complete_bet_or_raise_to()
            else:
                state.check_or_call()
        histories.append(HandHistory.from_game_state(game, state))
    with path.open("wb") as file:
        HandHistory.dump_all(histories, file)
    return sum(len(history.actions) for history in histories)


def replay_poker(path: Path) -> None:
    from pokerkit import HandHistory

    with path.open("rb") as file:
        for history in HandHistory.load_all(file):
            for _ in history:
                pass


def append_events(path: Path, count: int) -> None:
    from eventsourcing.application import Application
    from eventsourcing.domain import Aggregate, event

    class Hand(Aggregate):
        @event("Acted")
        def act(self, player: str, amount: int) -> None:
            self.last = player, amount

    settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}
    application: Any = Application(env=settings)
    for _ in range(count // _EVENTS_A_COMMIT):
        hands = [Hand() for _ in range(_EVENTS_A_COMMIT // _EVENTS_A_HAND)]
        for hand in hands:
            for amount in range(1, _EVENTS_A_HAND):
                hand.act("Anna", amount)
        application.save(*hands)


if __name__ == "__main__":
    if sys.argv[1] == "replay":
        replay_poker(Path(sys.argv[2]))
    else:
        append_events(Path(sys.argv[2]), int(sys.argv[3]))
