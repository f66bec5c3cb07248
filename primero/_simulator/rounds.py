"""Plays one hand with betting in rounds, and purses that can run out."""

from primero._simulator.game import Game
from primero_events import Ante, Bet, Call, Check, Deal, Exchange, Raise

_MOST_RAISES = 3


def play_rounds(game: Game) -> None:
    purses = game.purses or {
        player: game.rules.ante + game.rng.choice([4, 8, 13, 500, 500]) for player in game.order
    }
    for player in game.order:
        if purses[player] <= game.rules.ante:
            game.paid[player] = purses[player]
            game.steps.append(Ante(player, purses[player], all_in=True))
    for _ in range(2):
        if len(game.still_in()) > 1:
            game.steps += [Deal(player, game.take(player, 2)) for player in game.still_in()]
            _bet(game, purses)
    if len(game.still_in()) > 1:
        for player in game.still_in():
            if game.rng.random() < 0.8:
                game.steps.append(Exchange(player, *game.change(player, game.rng.randint(1, 4))))
                game.perhaps_state(player)
        _bet(game, purses)
    _pay_out(game, purses)


def _bet(game: Game, purses: dict[str, int]) -> None:
    waiting, base, raises = game.still_in(), max(game.paid.values()), 0
    while waiting and len(game.still_in()) > 1:
        player = waiting.pop(0)
        behind, left = (
            max(game.paid.values()) - game.paid[player],
            purses[player] - game.paid[player],
        )
        chance = game.rng.random()
        if not left:
            continue
        if behind and chance > 0.8:
            game.fold(player)
        elif left > behind and raises < _MOST_RAISES and chance < (0.15 if behind else 0.3):
            more = min(game.amount(), left - behind)
            game.paid[player] += behind + more
            all_in, to = left == behind + more, game.rng.random() < 0.5
            amount = game.paid[player] - base if to else more
            game.steps.append(
                Raise(player, amount, to, all_in) if behind else Bet(player, more, all_in)
            )
            waiting, raises = game.after(player), raises + 1
        elif behind:
            game.paid[player] += min(behind, left)
            game.steps.append(Call(player, min(behind, left), left <= behind))
        else:
            game.steps.append(Check(player))


def _pay_out(game: Game, purses: dict[str, int]) -> None:
    paid, floor, carried = game.paid, 0, game.take_carried()
    second, highest = sorted(paid.values())[-2:]
    all_in_at = {total for player, total in paid.items() if total == purses[player] < second}
    for level in sorted(all_in_at | {second}):
        pot = carried + sum(min(total, level) - min(total, floor) for total in paid.values())
        players = [player for player in game.still_in() if paid[player] >= level]
        game.share(pot, players or [p for p in game.folded if paid[p] >= level][-1:])
        floor, carried = level, 0
    owner = max(paid, key=paid.__getitem__)
    if highest > second and game.rng.random() < 0.5:
        game.won[owner] = game.won.get(owner, 0) + highest - second
    else:
        paid[owner] = second  # It goes back with no line.
    game.show_down()
