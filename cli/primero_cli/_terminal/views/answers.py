"""Prints a session's answers, whether its lines came from a terminal or a pipe."""

import sys
from collections.abc import Iterator, Sequence

from primero import Hand
from primero._books import Reckoning, Standing
from primero._club import Change, Voiding
from primero._club.session import (
    Alarm,
    Answer,
    Caution,
    DealPassed,
    HandEnded,
    HandInFull,
    LateTurn,
    Listing,
    Notice,
    PotInDoubt,
    Recorded,
    Table,
    TakenBack,
    numbers_of,
)
from primero._game.english import listed
from primero._game.hands import judge_hand
from primero._game.referee import Audit, has_error, result
from primero._mends import with_leftovers, with_mends
from primero._notation import number_of, step_text
from primero._reports.audits import Ways, finding_line, headline, ruling, said_lines, ways_out
from primero._reports.changes import change_lines, voiding_lines
from primero._reports.reckoning import reckoning_lines
from primero._reports.text import Line
from primero._study import ChanceTable, Replay
from primero_cli._terminal.output import at_terminal, interactive, show, show_json, warn

_POT_IN_DOUBT = "the last pot may have had no winner. If it stayed, write `The pot is carried`."


class AnswerPrinter:
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._chances = ChanceTable()

    def print(self, answer: Answer) -> None:
        currency = answer.table.hand.header.currency if answer.table else None
        for notice in answer.notices:
            if isinstance(notice, Caution):
                warn(notice.text)
            elif isinstance(notice, PotInDoubt):
                if not interactive():
                    warn(_POT_IN_DOUBT)
            elif self._as_json:
                self._print_json(notice, answer.table)
            else:
                show([*_play_lines(notice), *_report_lines(notice, currency)])
        sys.stdout.flush()

    def _print_json(self, notice: Notice, table: Table | None) -> None:
        match notice:
            case TakenBack(steps):
                left = len(table.hand.steps) if table else 0
                show_json({"undone": list(map(step_text, steps)), "steps": left})
            case Recorded(hand, added):
                if added == len(hand.steps):
                    self._chances = ChanceTable()
                purses = table.purses if table and hand == table.hand else None
                replay = Replay(hand, odds=self._chances, purses=purses)
                for number in notice.numbers:
                    show_json(replay.frame(number))
            case Alarm(findings):
                for finding in findings:
                    warn(f"step {finding.step}: {finding.code}: {finding.message}")
            case _ if data := _report_as_data(notice):
                show_json(data)


def _play_lines(notice: Notice) -> Iterator[Line]:
    match notice:
        case TakenBack(steps):
            yield [("yellow", f"Undone: {'; '.join(map(step_text, steps)) or 'the last change'}")]
        case HandEnded(hand, balances, before):
            yield from _result(hand, balances, before)
        case DealPassed(hand, by_itself):
            opening = "That begins the next hand" if by_itself else "Next"
            carried = f" {hand.header.carried} is carried." if hand.header.carried else ""
            yield f"{opening}: {', '.join(hand.header.players)}. {hand.dealer} deals.{carried}"
        case Recorded(hand, added):
            if added == len(hand.steps):
                yield [("bold", f"Hand {hand.id}")]
            yield from _numbered(hand, notice.numbers)
        case Alarm(findings):
            yield from (finding_line(finding, 3) for finding in findings)
            if at_terminal() and has_error(findings):
                yield [("dim", "   The line is kept. Type undo to take it back.")]
        case LateTurn():
            yield [("yellow", "   If that line begins another hand, type undo, then next.")]


def _numbered(hand: Hand, numbers: range) -> list[Line]:
    return [[("dim", f"{n}. "), ("", step_text(hand.steps[n - 1]))] for n in numbers]


def _report_lines(report: Notice, currency: str | None) -> Iterator[Line]:
    match report:
        case Listing(hands, ledger):
            for number, hand in zip(numbers_of(hands), hands, strict=True):
                yield [
                    ("bold", f"{number:>3}  "),
                    *headline(ledger.as_paid(judge_hand(hand).audit), currency)[1:],
                ]
            yield from () if hands else ["No hand has been recorded this evening."]
        case HandInFull(hand, ledger):
            audit = ledger.as_paid(judge_hand(hand).audit)
            yield headline(audit, currency)
            yield from _numbered(hand, range(1, len(hand.steps) + 1))
            yield from (finding_line(finding, 3) for finding in audit.findings)
            paid = hand.id in ledger.hand_debts
            yield from said_lines(ruling(audit, currency)) if paid else _ruling(hand, None)
        case Change():
            yield [("bold", f"Amended {report.after.hand}")]
            yield from change_lines(report, currency)
        case Voiding():
            yield from voiding_lines(report)
        case Reckoning():
            yield from reckoning_lines(report)


def _report_as_data(report: Notice) -> object:
    match report:
        case Listing(hands, ledger):
            return {"hands": [ledger.as_paid(judge_hand(hand).audit) for hand in hands]}
        case HandInFull(hand):
            return {"shown": hand.id, "lines": list(map(step_text, hand.steps))}
        case Change(lines, _, audit, warnings):
            return {"amended": audit.hand, "changes": lines, "audit": audit, "warnings": warnings}
        case Voiding(hand, warnings):
            return {"voided": hand.id, "warnings": warnings}
    return report if isinstance(report, Reckoning) else None


def _ruling(hand: Hand, before: Audit | None) -> Iterator[Line]:
    judgement, currency = judge_hand(hand), hand.header.currency
    disputed = judgement.audit.verdict == "disputed"
    audit = with_leftovers((with_mends(hand, judgement) if disputed else judgement).audit, before)
    amend = f"amend {hand.header.label} " if number_of(hand.header.label) else ""
    ways = Ways(
        f"If the table agrees on one, type {amend}mend and its number.",
        f"Type {amend}totals, and an amount for each of {listed(hand.header.players)}.",
    )
    return said_lines([*ruling(audit, currency), *ways_out(audit, currency, ways)])


def _result(hand: Hand, balances: Sequence[Standing], before: Audit | None) -> Iterator[Line]:
    judgement, currency = judge_hand(hand), hand.header.currency
    audit = judgement.audit
    yield headline(audit, currency)
    yield f"  {result(judgement)}"
    yield from (finding_line(finding, 2) for finding in audit.findings)
    yield from _ruling(hand, before)
    best_first = sorted(balances, key=lambda one: (-one.net, one.name))
    nets = ", ".join(f"{one.name} {one.net:+}" for one in best_first)
    yield [
        ("bold", f"  The evening's balance{f' in {currency}' if currency else ''}: "),
        (
            "",
            nets
            + ", before the stakes go back" * bool(judgement.state.dead_at and audit.transfers),
        ),
    ]
    yield ""
