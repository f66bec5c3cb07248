"""What the referee reports, and in what order."""

from collections.abc import Iterable

from msgspec import Struct

# A step draws at most one code from each group: the first that fits.
GROUPS = {
    "turns": (
        "forced-stake-missing",
        "forced-call-missing",
        "forced-stake-not-due",
        "early-showdown",
        "action-after-end",
        "out-of-turn",
        "nothing-to-call",
        "call-missing",
        "wrong-call",
        "bad-refusal",
        "late-exchange",
        "exchange-after-knock",
    ),
    "money": (
        "nothing-to-stake",
        "short-stake",
        "wrong-stake",
        "wrong-ante",
        "bid-without-stake",
        "bid-over-limit",
        "pot-mismatch",
        "wrong-payout",
    ),
    "claims": (
        "claim-missing",
        "claim-too-low",
        "overstated",
        "proof-missing",
        "false-call",
        "under-declared",
    ),
    "cards": (
        "bad-deal",
        "draw-mismatch",
        "bad-discard-count",
        "card-not-held",
        "duplicate-card",
        "false-statement",
    ),
    "record": ("impossible-record", "objection"),
}
# Errors that say that a line is out of place. A lost line causes them more often than a player.
OUT_OF_PLACE = frozenset((
    "out-of-turn", "early-showdown", "action-after-end", "nothing-to-stake", "nothing-to-call",
    "forced-stake-not-due", "claim-missing",
))  # fmt: skip
PAYMENT_LEFT_OUT = frozenset(
    ("forced-stake-missing", "bid-without-stake", "call-missing", "forced-call-missing")
)
WRONG_AMOUNT = frozenset(("wrong-stake", "wrong-call", "wrong-ante"))
MISCOUNTED = WRONG_AMOUNT | PAYMENT_LEFT_OUT | {"short-stake"}
_GROUP = {code: group for group, codes in GROUPS.items() for code in codes}
_ROW = {code: row for row, code in enumerate(_GROUP)}


class Finding(Struct, frozen=True):
    """A breach of the rules. `severity` is "error" or "note"; `line` is its line in the file."""

    code: str
    severity: str
    player: str | None
    step: int
    line: int | None
    message: str


def reportable(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    first: dict[tuple[int, str], str] = {}
    return tuple(
        finding
        for finding in sorted(findings, key=lambda finding: (finding.step, _ROW[finding.code]))
        if first.setdefault((finding.step, _GROUP[finding.code]), finding.code) == finding.code
    )
