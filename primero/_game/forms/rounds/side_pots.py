"""Divides the coins into a main pot, side pots and an unmatched part."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable

from primero._game.engine import Pot, State


def side_pots(state: State, coins: tuple[int, ...], all_in: frozenset[int]) -> list[Pot]:
    """Divides the coins into pots by what was due, so a miscounted call makes no side pot."""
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
    levels = [*sorted(caps), matched]
    filled = _summed(_layers(own, levels) for own in coins_left) if caps else [sum(coins_left)]
    lying = filled
    if caps and state.miscounts and coins == state.paid:
        lying = _summed(_as_paid(state, seat, own, levels) for seat, own in enumerate(coins_left))
    pots = [
        Pot(amount, _playing_for(state, level, all_in), True, None if amount == full else full)
        for level, amount, full in zip(
            levels, _with_carried(state, lying), _with_carried(state, filled), strict=True
        )
    ]
    return pots + unmatched


def _layers(coins: int, levels: list[int]) -> list[int]:
    """Splits one player's coins by pot, from the main pot up. The last takes what is left."""
    parts, floor = [], 0
    for level in levels[:-1]:
        parts.append(max(0, min(coins, level) - floor))
        floor = level
    return [*parts, coins - sum(parts)]


def _as_paid(state: State, seat: int, coins: int, levels: list[int]) -> list[int]:
    """Splits one player's coins by pot, leaving each miscount in the pot of its call."""
    total = min(state.due[seat], levels[-1])
    parts, excesses = _layers(total, levels), Counter[int]()
    for miscount in state.miscounts:
        if miscount.seat == seat:
            excesses[min(miscount.level, total)] += miscount.excess
    for level, excess in excesses.items():
        if excess > 0:
            parts[bisect_left(levels, level)] += excess
        else:
            as_due, as_paid = _layers(level, levels), _layers(max(0, level + excess), levels)
            parts = [n - due + paid for n, due, paid in zip(parts, as_due, as_paid, strict=True)]
    return parts if sum(parts) == coins and min(parts) >= 0 else _layers(coins, levels)


def _summed(each_player: Iterable[list[int]]) -> list[int]:
    return [sum(layer) for layer in zip(*each_player, strict=True)]


def _with_carried(state: State, amounts: list[int]) -> list[int]:
    return [amounts[0] + state.setup.carried, *amounts[1:]]


def _playing_for(state: State, level: int, all_in: frozenset[int]) -> tuple[int, ...]:
    seats = [seat for seat in state.still_in() if state.due[seat] >= level or seat not in all_in]
    last_to_fold = [seat for seat in state.folds if state.due[seat] >= level][-1:]
    return tuple(seats or last_to_fold)
