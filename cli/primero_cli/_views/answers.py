"""Prints a session's answers, whether its lines came from a terminal or a pipe."""

import sys
from collections.abc import Iterator, Sequence

from primero import Hand
from primero._evening import Reckoning, Standing
from primero._hands import judge_hand
from primero._mends import with_mends
from primero._notation import step_text
from primero._referee import has_error, result
from primero._session import Answer, HandInFull, Listing, Report, numbers_of
from primero._streams import Change, Voiding
from primero._study import ChanceTable, Replay
from primero_cli._output import Line, at_terminal, interactive, show, show_json, warn
from primero_cli._views.audit_report import finding_line, headline, payment, question_lines
from primero_cli._views.changes import change_lines, voiding_lines
from primero_cli._views.reckoning import reckoning_lines


class AnswerPrinter:
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._chances = ChanceTable()

    def print(self, answer: Answer) -> None:
        if self._as_json:
            self._print_json(answer)
        else:
            show(_lines(answer))
        if answer.pot_in_doubt and not interactive():
            warn("the last pot may have had no winner. If it stayed, write `The pot is carried`.")
        for warning in answer.warnings:
            warn(warning)
        sys.stdout.flush()

    def _print_json(self, answer: Answer) -> None:
        hand = answer.hand
        if answer.undone is not None:
            steps = len(hand.steps) if hand else 0
            show_json({"undone": list(map(step_text, answer.undone)), "steps": steps})
        if answer.report is not None:
            show_json(_report_as_data(answer.report))
        if written := answer.written:
            if answer.added == len(written.steps):
                self._chances = ChanceTable()
            purses = answer.purses if written == hand else None
            replay = Replay(written, odds=self._chances, purses=purses)
            for number in _new_steps(written, answer):
                show_json(replay.frame(number))
        for finding in answer.findings:
            warn(f"step {finding.step}: {finding.code}: {finding.message}")


def _new_steps(hand: Hand, answer: Answer) -> range:
    return range(len(hand.steps) - answer.added + 1, len(hand.steps) + 1)


def _lines(answer: Answer) -> Iterator[Line]:
    hand, written = answer.hand, answer.written
    ends_with_this_line = answer.ended is not None and answer.ended == written
    if answer.undone is not None:
        undone = "; ".join(map(step_text, answer.undone))
        yield [("yellow", f"Undone: {undone or 'the last change'}")]
    if answer.report is not None:
        yield from _report_lines(answer.report, hand.header.currency if hand else None)
    if answer.ended and not ends_with_this_line:
        yield from _result(answer.ended, answer.balances)
    if hand and answer.reseated:
        opening = "That begins the next hand" if written else "Next"
        carried = f" {hand.header.carried} is carried." if hand.header.carried else ""
        yield f"{opening}: {', '.join(hand.header.players)}. {hand.dealer} deals.{carried}"
    if written:
        if answer.added == len(written.steps):
            yield [("bold", f"Hand {written.id}")]
        yield from _numbered(written, _new_steps(written, answer))
    yield from (finding_line(finding, 3) for finding in answer.findings)
    if at_terminal() and has_error(answer.findings):
        yield [("dim", "   The line is kept. Type undo to take it back.")]
    if answer.after_the_payout:
        yield [("yellow", "   If that line begins another hand, type undo, then next.")]
    if answer.ended and ends_with_this_line:
        yield from _result(answer.ended, answer.balances)


def _numbered(hand: Hand, numbers: range) -> list[Line]:
    return [[("dim", f"{n}. "), ("", step_text(hand.steps[n - 1]))] for n in numbers]


def _report_lines(report: Report, currency: str | None) -> Iterator[Line]:
    match report:
        case Listing(hands):
            for number, hand in zip(numbers_of(hands), hands, strict=True):
                yield [("bold", f"{number:>3}  "), *headline(judge_hand(hand).audit, currency)[1:]]
            yield from () if hands else ["No hand has been recorded this evening."]
        case HandInFull(hand):
            audit = judge_hand(hand).audit
            yield headline(audit, currency)
            yield from _numbered(hand, range(1, len(hand.steps) + 1))
            yield from (finding_line(finding, 3) for finding in audit.findings)
            if audit.verdict == "disputed":
                searched = with_mends(hand, judge_hand(hand)).audit
                yield from question_lines(
                    searched, "If the table agrees, type amend, the hand's number, and mend 1."
                )
        case Change():
            yield [("bold", f"Amended {report.after.hand}")]
            yield from change_lines(report, currency)
        case Voiding():
            yield from voiding_lines(report)
        case Reckoning():
            yield from reckoning_lines(report)


def _report_as_data(report: Report) -> object:
    match report:
        case Listing(hands):
            return {"hands": [judge_hand(hand).audit for hand in hands]}
        case HandInFull(hand):
            return {"shown": hand.id, "lines": list(map(step_text, hand.steps))}
        case Change(lines, _, audit, warnings):
            return {"amended": audit.hand, "changes": lines, "audit": audit, "warnings": warnings}
        case Voiding(hand, warnings):
            return {"voided": hand.id, "warnings": warnings}
    return report


def _result(hand: Hand, balances: Sequence[Standing]) -> Iterator[Line]:
    judgement, currency = judge_hand(hand), hand.header.currency
    audit = judgement.audit
    yield headline(audit, currency)
    yield f"  {result(judgement)}"
    yield from (finding_line(finding, 2) for finding in audit.findings)
    if audit.verdict == "disputed":
        yield from question_lines(
            with_mends(hand, judgement).audit,
            "If the table agrees on one, type mend and its number.",
        )
    for one in audit.transfers or ():
        yield f"  To put it right: {payment(one, currency)}"
    best_first = sorted(balances, key=lambda one: (-one.net, one.name))
    nets = ", ".join(f"{one.name} {one.net:+}" for one in best_first)
    yield [
        ("bold", f"  The evening's balance{f' in {currency}' if currency else ''}: "),
        ("", nets),
    ]
    yield ""
