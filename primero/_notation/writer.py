"""Writes hands in the clean form, which the reader gives back unchanged."""

import re
from collections.abc import Iterable, Iterator

from primero._game.forms import VERBS
from primero._game.hands import Hand, carried_into, has_play
from primero._game.syntax import LINE_BREAK, MAX_LINE
from primero._notation.payments import payment_line
from primero_events import Header, Step


def step_text(step: Step) -> str:
    """Writes one step as a line of the notation."""
    return VERBS[type(step)].write(step)


def header_lines(header: Header, before: Header | None = None) -> list[str]:
    """Writes a header's lines. After `before`, they also clear what would be inherited."""
    lines = []

    def add(name: str, value: object, inherited: object = None) -> None:
        if value or inherited:
            lines.append(f"{name}: {value or ''}".rstrip())

    last_has_and = re.search(r"(?:^| )and ", header.players[-1], re.IGNORECASE)
    is_doubtful = last_has_and or any(" # " in f"{name} " for name in header.players)
    closing_comma = "," if is_doubtful else ""
    add("Game", header.game, before and before.game)
    add("Date", header.date, before and before.date)
    add("Table", header.table, before and before.table)
    add("Hand", header.label)
    add("Players", ", ".join(header.players) + closing_comma)
    add("Dealer", header.dealer)
    if header.rules != "default" or (before and before.rules != "default"):
        add("Rules", header.rules)
    add("Currency", header.currency, before and before.currency)
    add("Money", header.money, before and before.game == header.game and before.money)
    add("Venue", header.venue, before and before.venue)
    add("Source", header.source, before and before.source)
    add("Carried", header.carried)
    add("Tags", ", ".join(header.tags))
    return lines + [f"{name}: {value}".rstrip() for name, value in header.extras]


def _tightened(line: str) -> str:
    """Drops the spaces that the clean form adds, which can take a line past the limit."""
    label, _, text = line.partition(": ")
    text = (
        text.replace(", ", ",")
        if label == "Tags"
        else re.sub(f" *{LINE_BREAK} *", LINE_BREAK, text)
    )
    return f"{label}:{text}"


def hand_texts(hands: Iterable[Hand]) -> Iterator[str]:
    """The text of each hand, to be written one after another."""
    before, gap = None, ""
    for hand in hands:
        if hand.header.payment:  # It inherits nothing, and hands nothing on.
            yield f"{gap}{payment_line(hand)}\n"
            gap = "\n"
            continue
        lines = header_lines(hand.header, before.header if before else None)
        if not hand.header.carried and carried_into(hand.header, before):
            lines.append("Carried: 0")
        if before and not has_play(before):
            # With no action before it, only a repeated header begins a new hand.
            lines.sort(key=lambda line: not line.startswith("Players:"))
        lines += ["", *map(step_text, hand.steps)]
        lines = [line if len(line) <= MAX_LINE else _tightened(line) for line in lines]
        yield gap + "\n".join(lines).rstrip("\n") + "\n"
        before, gap = hand, "\n"
