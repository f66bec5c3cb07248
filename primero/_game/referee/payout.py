"""What the `collects` lines took, and whether that was right."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from primero._game.engine import Collection, Finding, Pot, State
from primero._game.english import listed

# The winners of each pot, from the dealer's left. A pot may have none.
Outcome: TypeAlias = tuple[tuple[int, ...], ...]


def divide(amount: int, ways: int) -> list[int]:
    share, spare = divmod(amount, ways)
    return [share + 1 if place < spare else share for place in range(ways)]


def shares(pots: Sequence[Pot], outcome: Outcome, seats: int, joined: bool = True) -> list[int]:
    """Shares the pots by seat. If `joined`, those with the same winners are divided as one."""
    won, ahead = [0] * seats, 0
    for place, winners in enumerate(outcome):
        amount = pots[place].amount
        if len(winners) == 1:
            won[winners[0]] += amount
        elif winners and joined and outcome[place + 1 : place + 2] == (winners,):
            ahead += amount
        elif winners:
            for seat, share in zip(winners, divide(ahead + amount, len(winners)), strict=True):
                won[seat] += share
            ahead = 0
    return won


def _fair_shares(pots: list[Pot], outcome: Outcome, seats: int) -> Iterator[tuple[list[int], bool]]:
    """Yields each fair way to pay these winners, and whether it joins the pots."""
    layings = [pots]
    if any(pot.recounted is not None for pot in pots):
        layings.append([p if p.recounted is None else replace(p, amount=p.recounted) for p in pots])
    for laid in layings:
        for joined in (True, False):
            yield shares(laid, outcome, seats, joined), joined


class Payout(Struct, frozen=True, gc=False):
    """What the `collects` lines took: `taken` is by line, and `collected` by seat."""

    state: State
    pots: list[Pot]
    taken: list[int]
    collected: list[int]
    favoured: set[int]  # Those who collected while there was still a pot to collect.
    joined: bool = True  # As for `shares`.

    @property
    def may_add_up(self) -> bool:
        """Says whether the lines can have shared out all the pots, and no more."""
        # A bare `collects` may be a player's own share of several pots.
        is_open = self.pots[1:] and any(one.amount is None for one in self.state.collections)
        return bool(is_open) or sum(self.collected) == sum(pot.amount for pot in self.pots)

    def correct_for(self, outcome: Outcome) -> "Payout | None":
        """Returns a reading of this payout that is right for these winners, or None."""
        seats = len(self.collected)
        if len(self.pots) == 1:
            return self if self.collected == shares(self.pots, outcome, seats) else None
        ways, written = list(_fair_shares(self.pots, outcome, seats)), self.given(outcome)
        for owed, joined in ways:
            if written.collected == owed:
                return replace(written, joined=joined)
        return next(filter(None, (self._as_own_shares(outcome, *way) for way in ways)), None)

    def given(self, outcome: Outcome) -> "Payout":
        """Recounts without the pots that nobody won, which bears on whether a refund is written."""
        if all(outcome):
            return self
        return replace(self, collected=_collected(self.state, _won(self.pots, outcome), self.taken))

    def _as_own_shares(self, outcome: Outcome, owed: list[int], joined: bool) -> "Payout | None":
        """Reads each bare `collects` as the player's own share of several pots, if that fits."""
        rest = list(owed)
        for collection in self.state.collections:
            rest[collection.seat] -= collection.amount or 0
        taken = []
        for collection in self.state.collections:
            taken.append(rest[collection.seat] if collection.amount is None else collection.amount)
            if collection.amount is None:
                if rest[collection.seat] <= 0:
                    return None
                rest[collection.seat] = 0
        right = _collected(self.state, _won(self.pots, outcome), taken) == owed
        return Payout(self.state, self.pots, taken, owed, self.favoured, joined) if right else None


def _won(pots: list[Pot], outcome: Outcome) -> list[Pot]:
    return [pot if won else replace(pot, amount=0) for pot, won in zip(pots, outcome, strict=True)]


def _collected(state: State, pots: list[Pot], taken: list[int]) -> list[int]:
    """Totals what each seat took, with any unmatched part that went back unwritten."""
    totals = [0] * len(state.paid)
    for line, collection in enumerate(state.collections):
        totals[collection.seat] += taken[line]
    if not pots[-1].contested and not _refund_is_written(state, pots, taken):
        totals[pots[-1].seats[0]] += pots[-1].amount
    return totals


def _refund_is_written(state: State, pots: list[Pot], taken: list[int]) -> bool:
    refund, lines = pots[-1], zip(state.collections, taken, strict=True)
    own = [amount for collection, amount in lines if collection.seat == refund.seats[0]]
    beyond_contested = sum(taken) - sum(pot.amount for pot in pots[:-1])
    if beyond_contested > 0:
        return sum(own) >= refund.amount
    return beyond_contested < 0 and refund.amount in own


def read_payout(state: State, pots: list[Pot]) -> Payout:
    if not state.collections:  # The pot was carried.
        return Payout(state, pots, [], _collected(state, pots, []), set())
    first = state.collections[0]
    if len(state.collections) == len(pots) == 1 and first.paid is state.paid:  # The usual hand.
        taken = [pots[0].amount if first.amount is None else first.amount]
        return Payout(state, pots, taken, _collected(state, pots, taken), {first.seat})
    return _read_several(state, pots)


def _read_several(state: State, pots: list[Pot]) -> Payout:
    refund = None if pots[-1].contested else pots[-1]
    owner, reserved = (refund.seats[0], refund.amount) if refund else (None, 0)
    taken: list[int] = []
    favoured: set[int] = set()
    gone = 0
    for run in _sharing_groups(state.collections):
        left = max(0, sum(run[0].paid) + state.setup.carried - gone - reserved)
        if run[0].amount is not None:
            amounts = [run[0].amount]
        else:
            seats = [seat for seat in state.setup.order if any(c.seat == seat for c in run)]
            by_seat = dict(zip(seats, divide(left, len(seats)), strict=True))
            if owner in by_seat:
                by_seat[owner] += reserved
            amounts = [by_seat.pop(collection.seat, 0) for collection in run]
        for collection, amount in zip(run, amounts, strict=True):
            only_refund = collection.seat == owner and amount == reserved != left
            if (left or not taken) and not only_refund:
                favoured.add(collection.seat)
            if collection.seat == owner and amount >= reserved:
                reserved = 0
        taken += amounts
        gone += sum(amounts)
    then = state.collections[-1].paid
    if then != state.paid and gone != state.pot:
        # Coins that came in after the last `collects` do not make that payout wrong.
        late = state.play.pots(state, then)
        pots = [replace(a, seats=b.seats) for a, b in zip(late, pots, strict=True)]
    return Payout(state, pots, taken, _collected(state, pots, taken), favoured)


def _sharing_groups(collections: tuple[Collection, ...]) -> list[list[Collection]]:
    runs: list[list[Collection]] = []
    for collection in collections:
        if collection.shared:
            runs[-1].append(collection)
        else:
            runs.append([collection])
    return runs


def wrong_payout(payout: Payout, outcomes: Sequence[Outcome]) -> Finding:
    """Reports a payout that none of these outcomes makes right."""
    state, seats = payout.state, len(payout.state.paid)
    each_outcome = [shares(payout.pots, outcome, seats) for outcome in outcomes]
    most = [max(column) for column in zip(*each_outcome, strict=True)]
    if len(outcomes) > 1:
        truth = "whoever won, the pot should have been paid out otherwise"
    elif parts := [f"{state.name(seat)} {won}" for seat, won in enumerate(most) if won]:
        truth = f"the pot should have paid {listed(parts)}"
    else:
        truth = "the pot was empty" if all(outcomes[0]) else "nobody won the pot, so it had to stay"
    kindest = (won for one in outcomes for won, _ in _fair_shares(payout.pots, one, seats))
    limits = [max(column) for column in zip(*kindest, strict=True)]
    line = _first_too_much(payout, limits) or _first_too_much(payout, most)
    if line is None and state.carried_at:
        message = f"{state.pot - sum(payout.collected)} was left on the table, but {truth}."
        return state.finding("wrong-payout", None, message, step=state.carried_at)
    line = line or state.collections[-1]
    taken, unwritten = _taken_by(payout, line), _unwritten_refund(payout, line.seat)
    besides = f" besides the {unwritten} that went back unmatched" if unwritten else ""
    message = f"{state.name(line.seat)} collected {taken}{besides}, but {truth}."
    if sum(payout.collected) > state.pot:
        message = f"As the record stands, {message}"
    return state.finding("wrong-payout", line.seat, message, step=line.step)


def _first_too_much(payout: Payout, limits: list[int]) -> Collection | None:
    so_far = [_unwritten_refund(payout, seat) for seat in range(len(limits))]
    for line, amount in zip(payout.state.collections, payout.taken, strict=True):
        so_far[line.seat] += amount
        if so_far[line.seat] > limits[line.seat]:
            return line
    return None


def _taken_by(payout: Payout, last: Collection) -> int:
    """Totals what the player of this line has taken, up to and including it."""
    lines = zip(payout.state.collections, payout.taken, strict=True)
    return sum(
        amount for line, amount in lines if line.seat == last.seat and line.step <= last.step
    )


def _unwritten_refund(payout: Payout, seat: int) -> int:
    lines = zip(payout.state.collections, payout.taken, strict=True)
    return payout.collected[seat] - sum(amount for line, amount in lines if line.seat == seat)


def pot_mismatch(state: State, step: int, counted: int, paid_in: int) -> Finding | None:
    if counted == paid_in:
        return None
    message = f"The pot was counted as {counted}, but {paid_in} had been paid in."
    return state.finding("pot-mismatch", None, message, step=step)
