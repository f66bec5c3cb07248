"""Prints a session's answers, whether its lines came from a terminal or a pipe."""

import sys
from collections.abc import Iterator
from itertools import groupby

from primero import Hand
from primero._evening import Balance
from primero._hands import judge_hand
from primero._notation import step_text
from primero._referee import has_error, result
from primero._session import Answer
from primero._study import ChanceTable, Replay
from primero_cli._output import Line, at_terminal, show, show_json, warn
from primero_cli._views.audit_report import finding_line, headline, payment


class AnswerPrinter:
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._chances = ChanceTable()

    def print(self, answer: Answer) -> None:
        if self._as_json:
            self._print_json(answer)
        else:
            show(_lines(answer))
        for warning in answer.warnings:
            warn(warning)
        sys.stdout.flush()

    def _print_json(self, answer: Answer) -> None:
        hand = answer.hand
        if answer.undone is not None:
            steps = len(hand.steps) if hand else 0
            show_json({"undone": list(map(step_text, answer.undone)), "steps": steps})
        if hand and answer.added:
            if answer.added == len(hand.steps):
                self._chances = ChanceTable()
            replay = Replay(hand, odds=self._chances)
            for number in _new_steps(hand, answer):
                show_json(replay.frame(number))
        for finding in answer.findings:
            warn(f"step {finding.step}: {finding.code}: {finding.message}")


def _new_steps(hand: Hand, answer: Answer) -> range:
    return range(len(hand.steps) - answer.added + 1, len(hand.steps) + 1)


def _lines(answer: Answer) -> Iterator[Line]:
    hand = answer.hand
    if answer.undone is not None:
        undone = "; ".join(map(step_text, answer.undone))
        yield [("yellow", f"Undone: {undone or 'the last change'}")]
    for number in _new_steps(hand, answer) if hand else ():
        assert hand
        if number == 1:
            yield [("bold", f"Hand {hand.id}")]
        yield [("dim", f"{number}. "), ("", step_text(hand.steps[number - 1]))]
    yield from (finding_line(finding, 3) for finding in answer.findings)
    if at_terminal() and has_error(answer.findings):
        yield [("dim", "   The line is kept. Type undo to take it back.")]
    if answer.ended:
        yield from _result(answer.ended, answer.balances)
    if hand and answer.reseated:
        yield f"Next: {', '.join(hand.header.players)}. {hand.dealer} deals."


def _result(hand: Hand, balances: list[Balance]) -> Iterator[Line]:
    judgement, currency = judge_hand(hand), hand.header.currency
    audit = judgement.audit
    yield headline(audit, currency)
    yield f"  {result(judgement)}"
    yield from (finding_line(finding, 2) for finding in audit.findings)
    for one in audit.transfers or ():
        yield f"  To put it right: {payment(one, currency)}"
    for coin, own in groupby(balances, lambda balance: balance.currency):
        nets = ", ".join(f"{balance.player} {balance.net:+}" for balance in own)
        yield [("bold", f"  The evening's balance{f' in {coin}' if coin else ''}: "), ("", nets)]
    yield ""
