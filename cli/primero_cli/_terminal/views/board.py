"""Draws the table at one step, and what is said of that step."""

from collections.abc import Iterator

from primero._game.cards import UNKNOWN
from primero._game.english import coins, listed, percent
from primero._reports.audits import Ways, finding_line, ruling, said_lines, ways_for, ways_out
from primero._reports.study import draw_text
from primero._reports.tables import padded, width
from primero._reports.text import Line, safe
from primero._study import Frame, Replay, Reviewed, Seat, cards_with_hindsight
from primero_cli._terminal.output import at_terminal

_SIGNS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠", "?": "?"}
_COLOURS = {"c": "green", "d": "yellow", "h": "red", "s": "cyan"}
_WIDEST_NAME = 20
_BAR = 8


def _cards(seat: Seat) -> list[tuple[str, str]]:
    pieces = []
    for card, inferred in cards_with_hindsight(seat):
        face = card[0] + _SIGNS[card[1]] if at_terminal() else card
        colour = "dim" if card == UNKNOWN or seat.folded else f"bold {_COLOURS.get(card[1], '')}"
        pieces += [
            ("dim", "(" if inferred else " "),
            (colour, face),
            ("dim", ")" if inferred else " "),
        ]
    return pieces


def _shortened(name: str) -> str:
    if not at_terminal() or width(name) <= _WIDEST_NAME:
        return name
    while width(name) >= _WIDEST_NAME:
        name = name[:-1]
    return name + "…"


def board(frame: Frame, currency: str | None) -> Iterator[Line]:
    names = [_shortened(safe(seat.name)) for seat in frame.players]
    size = max(map(width, names))
    with_odds = any(seat.chance is not None for seat in frame.players)
    odds = "  best hand" + (" (est.)" if frame.estimated else "") if with_odds else ""
    purse = (
        "   purse" if any(seat.purse is not None or seat.all_in for seat in frame.players) else ""
    )
    cards = "cards" + (" (inferred)" if any(seat.inferred for seat in frame.players) else "")
    yield [("dim", f"  {' ' * size}  {cards:<16} {'hand':<11} {'paid':>6}{purse}{odds}")]
    for name, seat in zip(names, frame.players, strict=True):
        turn = seat.name == frame.to_act
        row = [
            ("bold", "> " if turn else "  "),
            ("bold" if turn else "dim" if seat.folded else "", padded(name, size) + " "),
            *_cards(seat),
            (
                "dim" if seat.folded else "",
                f"  {'folded' if seat.folded else seat.holds or '':<11}",
            ),
            ("", f" {seat.paid:>6}"),
        ]
        if purse:
            row.append(_purse(seat))
        if seat.chance is not None and not seat.folded:
            row.append(("", f"  {percent(seat.chance):>4} "))
            row.append(("blue", "█" * round(seat.chance * _BAR) if at_terminal() else ""))
        yield row
    standing = "".join(f"; {part}" for part in (pots_text(frame), frame.standing) if part)
    trust = " The odds take claims as true." if frame.trusts_claims else ""
    yield [
        ("bold", f"  Pot {coins(frame.pot, currency)}"),
        ("", standing),
        ("dim", trust and f".{trust}"),
    ]


def _purse(seat: Seat) -> tuple[str, str]:
    if seat.all_in and not seat.purse:
        return "bold yellow", "  all in"
    return "red" if (
        seat.purse or 0
    ) < 0 else "", f" {'?' if seat.purse is None else seat.purse:>7}"


def pots_text(frame: Frame) -> str:
    """Says what the pot is made up of, if there is more to say than its size."""
    parts = [f"{frame.carried} of it carried"] if frame.carried else []
    parts += [f"main pot {pot.amount}" for pot in frame.pots[:1]]
    parts += [f"side pot {pot.amount} for {listed(pot.players)}" for pot in frame.pots[1:]]
    return "; ".join(parts)


def remarks(frame: Frame, reviewed: Reviewed | None = None) -> Iterator[Line]:
    yield [("bold", f"{frame.step}. {frame.text}")]
    yield from (finding_line(finding, 3) for finding in frame.findings)
    if frame.comment:
        yield f"   {frame.comment}"
    if odds := draw_text(frame, reviewed):
        yield [("dim", f"   {odds}")]
    if reviewed:
        yield [("yellow" if reviewed.costly else "dim", f"   Review: {reviewed.reason}")]
    if frame.result:
        yield [("bold", f"   {frame.result}")]


def closing_questions(replay: Replay, ways: Ways | None) -> Iterator[Line]:
    """Gives the ruling. A viewer gets none, since it could tell of hidden cards."""
    audit, currency = replay.searched, replay.hand.header.currency
    if not replay.viewer:
        yield from said_lines(
            [*ruling(audit, currency), *ways_out(audit, currency, ways or ways_for(replay.hand))]
        )
