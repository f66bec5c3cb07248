"""Plays one hand with betting in rounds, and purses that can run out."""

from primero._study.simulator.game import Game
from primero_events import (
    AllRefuse,
    Ante,
    Bet,
    Call,
    Check,
    Deal,
    Declare,
    Exchange,
    ForcedCall,
    Knock,
    Raise,
    Refuse,
    Withdraw,
)

_MOST_RAISES = 3


def play_rounds(game: Game) -> None:
    purses = game.purses = game.purses or {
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
            _change_cards(game, player)
        _bet(game, purses)
    _pay_out(game, purses)


def _change_cards(game: Game, player: str) -> None:
    rules = game.rules
    if rules.declaring == "at-least":
        types = game.ranking.in_play
        game.steps.append(
            Declare(player, game.rng.choice(types[types.index(game.hand_of(player)[0]) :]))
        )
    if game.rng.random() < 0.8:
        game.steps.append(Exchange(player, *game.change(player, game.rng.randint(1, 4))))
        game.perhaps_state(player)
    elif rules.refusal != "no":
        game.steps.append(Knock(player) if game.rng.random() < 0.5 else Exchange(player, count=0))


def _bet(game: Game, purses: dict[str, int]) -> None:
    waiting, base, raises = game.still_in(), max(game.paid.values()), 0
    bettor, folders = None, list[str]()  # The bettor only until someone calls.
    while waiting and len(game.still_in()) > 1:
        player, highest = waiting.pop(0), max(game.paid.values())
        behind, left = highest - game.paid[player], purses[player] - game.paid[player]
        chance = game.rng.random()
        if not left:
            continue
        if behind and chance > 0.8:
            game.fold(player)
            folders.append(player)
        elif left > behind and raises < _MOST_RAISES and chance < (0.15 if behind else 0.3):
            more = min(game.amount(), left - behind)
            game.paid[player] += behind + more
            all_in, to = left == behind + more, game.rng.random() < 0.5
            amount = game.paid[player] - base if to else more
            game.steps.append(
                Raise(player, amount, to, all_in) if behind else Bet(player, more, all_in)
            )
            waiting, raises, bettor, folders = game.after(player), raises + 1, player, []
            if _refused(game, purses, player, is_raise=bool(behind)):
                game.paid[player], bettor = highest, None
        elif behind:
            _call(game, purses, Call, player)
            bettor = None
        else:
            game.steps.append(Check(player))
    if game.rules.forced_call != "no" and game.still_in() == [bettor] and folders:
        player = game.rng.choice(folders)
        game.folded.remove(player)
        _call(game, purses, ForcedCall, player)


def _call(game: Game, purses: dict[str, int], kind: type[Call], player: str) -> None:
    behind, left = max(game.paid.values()) - game.paid[player], purses[player] - game.paid[player]
    game.paid[player] += min(behind, left)
    game.steps.append(kind(player, min(behind, left), left <= behind))


def _refused(game: Game, purses: dict[str, int], bettor: str, is_raise: bool) -> bool:
    rule, others = game.rules.refusal, [p for p in game.after(bettor) if game.paid[p] < purses[p]]
    may = rule == "veto" or (rule == "all" and len(game.still_in()) > 2)
    if not (may and others and game.rng.random() < 0.4):
        return False
    if rule == "veto" and is_raise:
        game.steps.append(Refuse(game.rng.choice(others)))
    elif game.rng.random() < 0.5:
        game.steps.append(AllRefuse())
    else:
        game.steps += map(Refuse, others)
    if game.rng.random() < 0.3:
        game.steps.append(Withdraw(bettor))
    return True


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
