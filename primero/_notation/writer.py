"""Writes hands in the clean form, which the reader gives back unchanged."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from primero._english import described
from primero._hands import Hand, has_play
from primero._syntax import LINE_BREAK
from primero_events import (
    Bet,
    Bid,
    Call,
    Check,
    Collect,
    Count,
    Deal,
    Declare,
    Exchange,
    Fold,
    ForcedStake,
    Header,
    Note,
    Pass,
    Pay,
    Prove,
    Raise,
    Ruling,
    Show,
    Stake,
    Statement,
    Step,
)


def _maybe(number: int | None) -> str:
    return "" if number is None else f" {number}"


def _all_in(step: Stake | Bet | Call | Raise) -> str:
    return ", all in" if step.all_in else ""


def _halves(step: Pass | Exchange) -> str:
    halves = (("discards", step.discards), ("draws", step.draws))
    return ", ".join(
        [f"{verb} {' '.join(cards) or 0}" for verb, cards in halves if cards is not None]
    )


def _pass(step: Pass) -> str:
    halves = _halves(step)
    return (
        f"{step.player} passes, {halves}" if halves else f"{step.player} passes{_maybe(step.count)}"
    )


def _bid(step: Bid) -> str:
    claim = f" on {step.type} {step.points}" if step.type else ""
    return f"{step.player} bids {step.amount}{claim}"


def _held(step: Prove | Show) -> str:
    if step.cards:
        return " " + " ".join(step.cards)
    return " " + described(step.type, step.points) if step.type else ""


def _remark(label: str, text: str) -> str:
    return f"{label}: {text}".replace("\n", f" {LINE_BREAK} ").rstrip()


_WRITERS: dict[type, Callable[[Any], str]] = {
    Deal: lambda s: f"{s.player} is dealt {' '.join(s.cards)}",
    Pass: _pass,
    Bid: _bid,
    Stake: lambda s: f"{s.player} stakes{_maybe(s.amount)}{_all_in(s)}",
    ForcedStake: lambda s: f"{s.player} is forced to stake{_maybe(s.amount)}{_all_in(s)}",
    Prove: lambda s: f"{s.player} proves{_held(s)}",
    Statement: lambda s: f"{s.player} has {described(s.type, s.points)}",
    Show: lambda s: f"{s.player} shows{_held(s)}",
    Fold: lambda s: f"{s.player} folds",
    Collect: lambda s: f"{s.player} collects{_maybe(s.amount)}",
    Check: lambda s: f"{s.player} checks",
    Bet: lambda s: f"{s.player} bets {s.amount}{_all_in(s)}",
    Call: lambda s: f"{s.player} calls{_maybe(s.amount)}{_all_in(s)}",
    Raise: lambda s: f"{s.player} raises {'to ' * s.to}{s.amount}{_all_in(s)}",
    Exchange: lambda s: f"{s.player} {_halves(s) or 'exchanges' + _maybe(s.count)}",
    Declare: lambda s: f"{s.player} declares {described(s.type, s.points)}",
    Pay: lambda s: f"{s.player or 'The table'} pays {s.payee or 'the table'} {s.amount}",
    Note: lambda s: _remark("Note", s.text),
    Count: lambda s: f"Pot: {s.amount}",
    Ruling: lambda s: _remark("Ruling", s.text),
}


def step_text(step: Step) -> str:
    """One step as a line of the notation."""
    return _WRITERS[type(step)](step)


def header_lines(header: Header, before: Header | None = None) -> list[str]:
    """After `before`, also clears whatever would be inherited from it."""
    lines = []

    def add(name: str, value: object, inherited: object = None) -> None:
        if value or inherited:
            lines.append(f"{name}: {value or ''}".rstrip())

    closing_comma = "," * bool(re.search(r"(?:^| )and ", header.players[-1], re.IGNORECASE))
    add("Game", header.game, before and before.game)
    add("Date", header.date, before and before.date)
    add("Hand", header.label)
    add("Players", ", ".join(header.players) + closing_comma)
    add("Dealer", header.dealer)
    if header.rules != "default" or (before and before.rules != "default"):
        add("Rules", header.rules)
    add("Currency", header.currency, before and before.currency)
    add("Venue", header.venue, before and before.venue)
    add("Source", header.source, before and before.source)
    add("Tags", ", ".join(header.tags))
    return lines + [f"{name}: {value}".rstrip() for name, value in header.extras]


def hand_texts(hands: Iterable[Hand]) -> Iterator[str]:
    """The text of each hand, to be written one after another."""
    before = None
    for hand in hands:
        lines = header_lines(hand.header, before.header if before else None)
        if before and not has_play(before):
            # With no action before it, only a repeated header begins a new hand.
            lines.sort(key=lambda line: not line.startswith("Players:"))
        lines += ["", *map(step_text, hand.steps)]
        yield "\n" * bool(before) + "\n".join(lines).rstrip("\n") + "\n"
        before = hand
