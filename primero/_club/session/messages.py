"""Decides what the table is told after a line, and at the end of a hand."""

from collections.abc import Sequence
from typing import TypeAlias

from msgspec.structs import replace

from primero._books import Tally
from primero._club.session.notices import (
    Alarm,
    Caution,
    HandEnded,
    LateTurn,
    Notice,
    PotInDoubt,
    Recorded,
    judged,
)
from primero._club.session.recording import Recording
from primero._game.engine import Finding
from primero._game.forms import role_of
from primero._game.hands import Hand, carried_out, has_play
from primero._game.referee import Judgement, has_error
from primero._game.verbs import RULINGS, Role
from primero._notation import cautions
from primero_events import Count, Missed, Objection, Redeal

_Key: TypeAlias = tuple[str, int, str | None]
_AFTER_A_RULING = (
    "the earlier ruling covers the whole hand, so it wipes out any debt from this error too. "
    "If the table did not mean that, add an `owes` line."
)


class Results:
    """Tells each hand's result once. A note or a purse line is no reason to tell it again."""

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._told: Hand | None = None

    def of(self, hand: Hand) -> list[Notice]:
        bearing = (
            step
            for step in hand.steps
            if role_of(step) is not Role.ASIDE or isinstance(step, (Count, Objection, *RULINGS))
        )
        played = replace(hand, steps=tuple(bearing))
        if not played.steps or played == self._told:
            return []
        self._told = played
        evening, currency = self._recording.evening_of(hand), hand.header.currency
        key = next((one.key for one in evening.live() if one.hand.id == hand.id), None)
        before = evening.tally_before(key, currency).last
        return [HandEnded(hand, evening.tally_before(None, currency).standings(), before)]

    def if_paid_out(self, hand: Hand) -> list[Notice]:
        return self.of(hand) if judged(hand).paid_out else []


def about_a_line(tally: Tally, before: Hand, after: Hand, steps: int) -> list[Notice]:
    """Acknowledges a line, with its findings and doubts. `tally` has the earlier hands."""
    findings, recorded = new_alarms(tally, before, after), Recorded(after, steps)
    doubts = [text for _, text in cautions(after, recorded.numbers)]
    if judged(before).state.ruled and any(
        one.severity == "error" and one.code != "objection" for one in findings
    ):
        doubts.append(_AFTER_A_RULING)
    return [recorded, *([Alarm(findings)] if findings else []), *map(Caution, doubts)]


def if_too_late(before: Judgement, hand: Hand, notices: Sequence[Notice]) -> list[Notice]:
    """Warns if the last line, with these notices, may have been meant for the next hand."""
    step = hand.steps[-1]
    errors = any(has_error(one.findings) for one in notices if isinstance(one, Alarm))
    reopened = isinstance(step, Redeal | Missed) or (
        judged(hand).audit.partial and not before.audit.partial and before.audit.verdict == "clean"
    )
    is_late = before.paid_out and (reopened or (errors and role_of(step) is Role.TURN))
    return [LateTurn()] if is_late else []


def if_the_pot_is_in_doubt(left: Hand) -> list[Notice]:
    in_doubt = has_play(left) and carried_out(left) is None and not judged(left).audit.partial
    return [PotInDoubt()] if in_doubt else []


def new_alarms(tally: Tally, before: Hand, after: Hand) -> tuple[Finding, ...]:
    """Finds what is worth interrupting the table for. `tally` has the evening's earlier hands."""
    known, now = (_alarms(hand) | _evening_notes(tally, hand) for hand in (before, after))
    return tuple(finding for key, finding in now.items() if key not in known)


def _alarms(hand: Hand) -> dict[_Key, Finding]:
    """Gives a hand's findings, less any that the next line may clear, such as a proof to come."""
    judgement = judged(hand)
    state = judgement.state
    pending = {(one.code, one.step) for one in state.play.closing_findings(state)}
    return {
        (one.code, one.step, one.player): one
        for one in judgement.audit.findings
        if (one.code, one.step) not in pending
        and (one.code != "wrong-payout" or judgement.paid_out)
    }


def _evening_notes(tally: Tally, hand: Hand) -> dict[_Key, Finding]:
    notes = tally.after(hand).notes[len(tally.findings) :] if hand.steps else ()
    return {
        (one.code, one.step, one.player): Finding(
            one.code, "note", one.player, one.step, None, one.message
        )
        for one in notes
    }
