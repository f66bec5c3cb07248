"""Follows the players' purses through a hand."""

from collections.abc import Callable, Mapping
from typing import Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from primero._game.engine import State
from primero._game.forms import VERBS
from primero._game.hands import Hand, kind_of, states
from primero._game.referee import Audit
from primero._game.verbs import RULINGS, Role
from primero_events import Ante, BuyIn, CashOut, PurseCount, Settlement, Step
from primero_events._steps import Action

_PURSE_LINES = (BuyIn, PurseCount, CashOut)


class Purse(Struct, frozen=True):
    """One player's coins, or None if unknown. `pays` lines account for the part `by_pays`."""

    coins: int | None = None
    by_pays: int = 0
    bought: int = 0
    cashed: int = 0
    has_played: bool = False
    opening: int | None = 0  # Counted before any buy-in or play. None if its owner played first.
    counted: bool = False  # Since its owner's last hand.
    all_by_pays: int = 0  # Over the whole evening, since a count resets `by_pays`.

    def plus(self, amount: int, by_pays: int = 0) -> "Purse":
        if self.coins is None:
            return self
        return replace(self, coins=self.coins + amount, by_pays=self.by_pays + by_pays)

    def gain(self) -> int | None:
        """Gives the last count less the buy-ins, if the purse was known from first to last."""
        if self.coins is None or self.opening is None or not self.counted:
            return None
        return self.coins + self.cashed - self.bought - self.opening

    def surely(self, holds: Callable[[int], bool]) -> bool:
        """Says whether this holds with the `pays` lines and without, as their time is unknown."""
        return self.coins is not None and holds(self.coins) and holds(self.coins - self.by_pays)


Purses: TypeAlias = Mapping[str, Purse]


class EveningFinding(Struct, frozen=True):
    """A note on the evening. It changes no verdict."""

    hand: str
    step: int
    code: str
    player: str | None
    message: str


def has_purse_lines(hand: Hand) -> bool:
    return not set(map(type, hand.steps)).isdisjoint(_PURSE_LINES)


def left_after_void(record: Hand) -> Hand:
    """Gives what still counts of a voided record: what was only written beside it.

    That is the purse lines beside play, and the payments beside either.
    """
    kinds = {"hand": (*_PURSE_LINES, Settlement), "purses": (Settlement,)}.get(kind_of(record), ())
    return replace(
        record, steps=tuple(step for step in record.steps if type(step) in kinds), key=record.id
    )


# A ruling moves no coins, so it may come before or after the counts.
_PLAY = {kind for kind, verb in VERBS.items() if verb.role in (Role.TURN, Role.PLAY)} - {*RULINGS}


def purses_by_step(before: Purses, hand: Hand, audit: Audit) -> list[Purses]:
    """Gives the purses as the table shows them at each step, from 0."""
    if not (has_purse_lines(hand) or any(one.coins is not None for one in before.values())):
        return [before] * (len(hand.steps) + 1)
    purses = PursesInHand(before, hand, audit, states(hand))
    shown = [purses.as_shown()]
    purses.follow(lambda: shown.append(purses.as_shown()))
    return shown


def sure_coins(purses: Purses) -> dict[str, int]:
    """Gives what each player has, where that is sure."""
    return {
        name: purse.coins
        for name, purse in purses.items()
        if purse.coins is not None and not purse.by_pays
    }


class PursesInHand:
    """Follows the purses through one hand, whose states are given."""

    def __init__(self, before: Purses, hand: Hand, audit: Audit, each_state: list[State]) -> None:
        self._hand, self._audit, self._states = hand, audit, each_state
        self.after = dict(before)
        self.findings: list[EveningFinding] = []
        self._overdrawn: set[str] = set()
        self._begun = False

    def follow(self, at_each_step: Callable[[], None] = lambda: None) -> Self:
        """Takes every step. The winnings are not shown until they are paid out."""
        steps = list(enumerate(self._hand.steps, 1))
        last = self._last_step_of_play([n for n, step in steps if type(step) in _PLAY])
        for number, step in steps:
            if type(step) in _PLAY:
                self._play(number, step)
            elif isinstance(step, _PURSE_LINES):
                self._purse_line(number, step)
            if number == last and self._states[number].payout_step:
                self._settle()
            at_each_step()
            if number == last and not self._states[number].payout_step:
                self._settle()
        return self

    def as_shown(self) -> Purses:
        """The table shows the antes in the pot from the start."""
        if self._begun:
            return dict(self.after)
        antes = self._antes()
        return {name: purse.plus(-antes.get(name, 0)) for name, purse in self.after.items()}

    def _antes(self) -> dict[str, int]:
        """Gives the antes as they were really paid, wherever the record says so."""
        return dict(zip(self._hand.header.players, self._states[-1].antes, strict=True))

    def _last_step_of_play(self, played: list[int]) -> int:
        """Cards shown after the payout do not hold up a count made in between."""
        final = self._states[-1]
        paid_out = replace(final, dead_at=0).payout_step
        if paid_out and self._states[paid_out].paid == final.paid:
            return paid_out
        return max(played, default=0)

    def _purse(self, player: str) -> Purse:
        return self.after.get(player) or Purse()

    def _note(self, step: int, code: str, player: str, message: str) -> None:
        self.findings.append(EveningFinding(self._audit.hand, step, code, player, message))

    def _pay(self, step: int, player: str, amount: int) -> None:
        held = self._purse(player)
        self.after[player] = held.plus(-amount)
        if (
            amount > 0
            and held.surely(lambda coins: coins < amount)
            and player not in self._overdrawn
        ):
            self._overdrawn.add(player)
            what = f"put in {amount}" if step else f"owed an ante of {amount}"
            self._note(
                step, "overdrawn", player, f"{player} {what}, with {held.coins} in the purse."
            )

    def _play(self, number: int, step: Step) -> None:
        if not self._begun:
            self._begun = True
            for player, ante in self._antes().items():
                self._pay(0, player, ante)
        before, after = self._states[number - 1 : number + 1]
        if after.paid is not before.paid and not isinstance(step, Ante):
            for player, was, now in zip(after.setup.players, before.paid, after.paid, strict=True):
                if now != was:
                    self._pay(number, player, now - was)
        if isinstance(step, Action):
            if not (purse := self._purse(step.player)).has_played:
                self.after[step.player] = replace(purse, has_played=True)
            if getattr(step, "all_in", False) and purse.surely(lambda coins: coins > 0):
                message = f"{step.player} went all in, but had {purse.coins} left."
                self._note(number, "all-in-with-coins", step.player, message)

    def _purse_line(self, number: int, step: BuyIn | PurseCount | CashOut) -> None:
        player, purse = step.player, self._purse(step.player)
        if isinstance(step, BuyIn):
            if purse.coins is None and not purse.has_played:
                purse = replace(purse, coins=-self._antes()[player] if self._begun else 0)
            elif purse.coins is None and not purse.bought:
                purse = replace(purse, opening=None)
            self.after[player] = replace(purse.plus(step.amount), bought=purse.bought + step.amount)
            return
        if step.amount is not None and purse.surely(lambda coins: coins != step.amount):
            message = f"{player} counted {step.amount}, but the record leaves {purse.coins}."
            self._note(number, "purse-mismatch", player, message)
        coins = purse.coins if step.amount is None else step.amount
        is_first = purse.coins is None and not (purse.bought or purse.cashed)
        if is_first:
            purse = replace(purse, opening=None if purse.has_played or self._begun else coins)
        purse = replace(purse, counted=coins is not None and not is_first)
        if isinstance(step, CashOut):
            purse, coins = replace(purse, cashed=purse.cashed + (coins or 0)), 0
        self.after[player] = replace(purse, coins=coins, by_pays=0)

    def _settle(self) -> None:
        for seat, account in enumerate(self._audit.players):
            purse = replace(self._purse(account.name), has_played=True, counted=False)
            payments = self._states[-1].payments
            by_pays = sum(n for _, payee, n in payments if payee == seat)
            by_pays -= sum(n for payer, _, n in payments if payer == seat)
            purse = replace(purse, all_by_pays=purse.all_by_pays + by_pays)
            if account.net is None:
                self.after[account.name] = replace(purse, coins=None, by_pays=0)
            else:
                self.after[account.name] = purse.plus(account.net + account.paid, by_pays)


def outlives_a_void(record: Hand) -> bool:
    return bool(left_after_void(record).steps)
