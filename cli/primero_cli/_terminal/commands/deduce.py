"""`primero deduce`."""

from collections.abc import Iterator

import primero
from primero import PrimeroError
from primero._reports.audits import slip_lines
from primero._reports.text import Line
from primero._study import Deduction
from primero_cli._terminal.options import Db, Hands, Json
from primero_cli._terminal.output import show, show_json
from primero_cli._terminal.progress import counting
from primero_cli._terminal.sources import expanded, hands_of


def deduce(hands: Hands = None, as_json: Json = False, db: Db = None) -> None:
    """Example:
    primero deduce sample
    """
    if not hands:
        raise PrimeroError("Say which hand to work on: a file, an id, last or sample.")
    for hand in counting(hands_of(expanded(hands), db)):
        deduction = primero.deduce(hand)
        if as_json:
            show_json(deduction)
        else:
            show(_lines(deduction))


def _lines(deduction: Deduction) -> Iterator[Line]:
    yield [("bold", deduction.hand)]
    if not deduction.consistent:
        yield [("red", f"  No deal fits this record. {deduction.conflict}")]
    elif not deduction.unknowns and not deduction.holdings:
        yield "  No unknown card is written in a deal or a draw."
    for unknown in dict.fromkeys(deduction.unknowns if deduction.consistent else ()):
        cards, alike = unknown.candidates, deduction.unknowns.count(unknown)
        verb = "must be" if len(cards) == alike else "can be"
        whose = f"{unknown.player}'s {' '.join([unknown.written] * alike)}"
        yield [
            ("dim", f"  step {unknown.step}: "),
            ("", f"{whose} {verb} "),
            ("bold", " ".join(cards)),
        ]
        if unknown.reason:
            yield [("dim", f"    {unknown.reason}")]
    for one in deduction.holdings:
        when = f"step {one.step}" if one.step else "the deal"
        hand = one.lowest if one.lowest == one.highest else f"from {one.lowest} to {one.highest}"
        yield [("dim", f"  after {when}: "), ("", f"{one.player} held {one.text}: {hand}")]
    if deduction.slips or not deduction.consistent:
        yield from slip_lines(deduction.slips)
    if not deduction.complete:
        yield "  The search met its budget: there may be too many candidates here, never too few."
