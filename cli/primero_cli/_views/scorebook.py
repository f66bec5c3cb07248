"""Answers each line that is recorded, whether it came from a terminal or a pipe."""

import sys
from collections.abc import Iterator

from primero import Audit, Hand
from primero._hands import judge_hand
from primero._history import (
    Log,
    Prepared,
    Recorded,
    Recorder,
    TakenBack,
    evening_balance,
    near_misses_in,
)
from primero._notation import step_text
from primero._referee import Finding, Judgement, result
from primero._study import ChanceTable, Replay
from primero_cli._output import Line, at_terminal, show, show_json, warn
from primero_cli._views.audit_report import finding_line, headline, payment

_FindingKey = tuple[str, int, str | None]


class Scorebook:
    def __init__(self, log: Log, recorder: Recorder, as_json: bool) -> None:
        self.recorder = recorder
        self._log, self._as_json = log, as_json
        self._announced: Hand | None = None
        self._warned = _standing_warnings(recorder.logged)
        self._names: set[str] = set()
        self._chances = ChanceTable()

    def enter(self, line: str) -> None:
        match self.recorder.feed(line):
            case Recorded(hand, count):
                self._acknowledge(hand, count)
            case TakenBack(steps):
                self._take_back([step_text(step) for step in steps])
            case Prepared(finished, seating):
                self._announce(finished)
                if seating and not self._as_json and (coming := self.recorder.hand()):
                    show([f"Next: {', '.join(coming.header.players)}. {coming.dealer} deals."])
                self._check_names()
        sys.stdout.flush()

    def close(self) -> None:
        self._announce(self.recorder.logged)

    def _acknowledge(self, hand: Hand, count: int) -> None:
        numbers = range(len(hand.steps) - count + 1, len(hand.steps) + 1)
        if numbers[0] == 1:
            self._warned, self._chances = set(), ChanceTable()
        judgement = judge_hand(hand)
        findings = _findings_so_far(judgement)
        new = [finding for key, finding in findings.items() if key not in self._warned]
        self._warned = set(findings)
        if self._as_json:
            replay = Replay(hand, odds=self._chances)
            for number in numbers:
                show_json(replay.frame(number))
            for finding in new:
                warn(f"step {finding.step}: {finding.code}: {finding.message}")
            return
        lines: list[Line] = [[("bold", f"Hand {hand.id}")]] if numbers[0] == 1 else []
        lines += [[("dim", f"{n}. "), ("", step_text(hand.steps[n - 1]))] for n in numbers]
        lines += [finding_line(finding, 3) for finding in new]
        if at_terminal() and any(finding.severity == "error" for finding in new):
            lines.append([("dim", "   The line is kept. Type undo to take it back.")])
        show(lines)
        sys.stdout.flush()
        if paid_out(judgement.audit):
            self._announce(hand)

    def _take_back(self, texts: list[str]) -> None:
        hand = self.recorder.logged
        self._warned = _standing_warnings(hand)
        if self._as_json:
            show_json({"undone": texts, "steps": len(hand.steps) if hand else 0})
        else:
            show([[("yellow", f"Undone: {'; '.join(texts) or 'the last change'}")]])

    def _check_names(self) -> None:
        hand = self.recorder.hand()
        if hand and not self._names.issuperset(hand.header.players):
            for warning in near_misses_in(self._log, hand.header.players, self._names):
                warn(warning)
            self._names.update(hand.header.players)

    def _announce(self, hand: Hand | None) -> None:
        if hand and hand != self._announced and not self._as_json:
            self._announced = hand
            show(self._verdict(hand))

    def _verdict(self, hand: Hand) -> Iterator[Line]:
        judgement, header = judge_hand(hand), hand.header
        audit = judgement.audit
        yield headline(audit, header.currency)
        yield f"  {result(judgement)}"
        yield from (finding_line(finding, 2) for finding in audit.findings)
        for one in audit.transfers or ():
            yield f"  To put it right: {payment(one, header.currency)}"
        balances = evening_balance(self._log, header.game, header.date)
        for currency in dict.fromkeys(currency for _, currency, _ in balances):
            nets = ", ".join(f"{name} {net:+}" for name, own, net in balances if own == currency)
            yield [
                ("bold", f"  The evening's balance{f' in {currency}' if currency else ''}: "),
                ("", nets),
            ]
        yield ""


def paid_out(audit: Audit) -> bool:
    collected = [account.collected for account in audit.players if account.collected is not None]
    return bool(collected) and sum(collected) >= audit.pot


def _standing_warnings(hand: Hand | None) -> set[_FindingKey]:
    return set(_findings_so_far(judge_hand(hand))) if hand else set()


def _findings_so_far(judgement: Judgement) -> dict[_FindingKey, Finding]:
    """Without those that the very next line may clear: a proof to come, or a pot half shared."""
    state, audit = judgement.state, judgement.audit
    pending = {(one.code, one.step) for one in state.play.closing_findings(state)}
    return {
        (one.code, one.step, one.player): one
        for one in audit.findings
        if (one.code, one.step) not in pending and (one.code != "wrong-payout" or paid_out(audit))
    }
