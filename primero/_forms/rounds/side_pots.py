"""Divides the coins into a main pot, side pots and an unmatched part."""

from msgspec.structs import replace

from primero._engine import Pot, State


def side_pots(state: State, coins: tuple[int, ...], all_in: frozenset[int]) -> list[Pot]:
    """The layers follow what was due, so that a miscounted call makes no side pot of its own."""
    matched, highest = sorted(state.due)[-2:]
    coins_left, unmatched = list(coins), []
    if highest > matched:
        seat = state.due.index(highest)
        amount = min(highest - matched, coins[seat])
        coins_left[seat] -= amount
        unmatched.append(Pot(amount, (seat,), contested=False))
    caps = {state.due[seat] for seat in all_in if state.due[seat] < matched}
    if not state.setup.carried:
        caps.discard(0)  # There is nothing for that player to win.
    pots, floor = [], 0
    for cap in sorted(caps):
        layer = [min(left, cap - floor) for left in coins_left]
        coins_left = [left - part for left, part in zip(coins_left, layer, strict=True)]
        pots.append(Pot(sum(layer), _playing_for(state, cap, all_in)))
        floor = cap
    main, *sides = [*pots, Pot(sum(coins_left), _playing_for(state, matched, all_in))]
    return [replace(main, amount=main.amount + state.setup.carried), *sides, *unmatched]


def _playing_for(state: State, level: int, all_in: frozenset[int]) -> tuple[int, ...]:
    seats = [seat for seat in state.still_in() if state.due[seat] >= level or seat not in all_in]
    last_to_fold = [seat for seat in state.folds if state.due[seat] >= level][-1:]
    return tuple(seats or last_to_fold)
