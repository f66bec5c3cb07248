"""Which of a hand's findings are worth interrupting the table for."""

from primero._engine import Finding
from primero._evening import Tally
from primero._hands import Hand, judge_hand
from primero._referee import Judgement
from primero._session.hand_over import paid_out


def alarms(judgement: Judgement) -> dict[tuple[str, int, str | None], Finding]:
    """Without those that the very next line may clear: a proof to come, or a pot half shared."""
    state, audit = judgement.state, judgement.audit
    pending = {(one.code, one.step) for one in state.play.closing_findings(state)}
    return {
        (one.code, one.step, one.player): one
        for one in audit.findings
        if (one.code, one.step) not in pending and (one.code != "wrong-payout" or paid_out(audit))
    }


def new_alarms(tally: Tally, before: Hand, after: Hand) -> tuple[Finding, ...]:
    """With the notes on the evening, of which `tally` has the earlier hands."""
    known, now = (
        alarms(judge_hand(hand)) | _evening_notes(tally, hand) for hand in (before, after)
    )
    return tuple(finding for key, finding in now.items() if key not in known)


def _evening_notes(tally: Tally, hand: Hand) -> dict[tuple[str, int, str | None], Finding]:
    notes = tally.after(hand).findings[len(tally.findings) :] if hand.steps else ()
    return {
        (one.code, one.step, one.player): Finding(
            one.code, "note", one.player, one.step, None, one.message
        )
        for one in notes
    }
