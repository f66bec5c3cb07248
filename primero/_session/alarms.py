"""When a hand is over, and which of its findings are worth interrupting the table for."""

from primero._engine import Finding
from primero._referee import Audit, Judgement


def paid_out(audit: Audit) -> bool:
    collected = [account.collected for account in audit.players if account.collected is not None]
    return bool(collected) and sum(collected) >= audit.pot


def alarms(judgement: Judgement) -> dict[tuple[str, int, str | None], Finding]:
    """Without those that the very next line may clear: a proof to come, or a pot half shared."""
    state, audit = judgement.state, judgement.audit
    pending = {(one.code, one.step) for one in state.play.closing_findings(state)}
    return {
        (one.code, one.step, one.player): one
        for one in audit.findings
        if (one.code, one.step) not in pending and (one.code != "wrong-payout" or paid_out(audit))
    }
