"""An audit as a referee would give it: verdict, lines at fault, ledger, and who pays whom."""

from collections.abc import Iterator, Sequence

from primero import Audit, Hand
from primero._engine import Finding
from primero._english import coins, listed
from primero._notation import step_text
from primero._referee import Slip, Transfer
from primero_cli._output import Line
from primero_cli._views.tabular import table

_VERDICT_STYLES = {"clean": "bold green", "settled": "bold green", "disputed": "bold red"}
MENDS_TO_SHOW = 3
_OUT_OF_BUDGET = "The search met its budget, so it may have missed something."

_NO_MEND = "No single slip in the record explains this hand, unless a verb or the seating is wrong."
_FIGURES = ("paid", "due", "collected", "entitled", "net", "owed")


def payment(owed: Transfer, currency: str | None) -> str:
    payer, payee = owed.payer or "The table", owed.payee or "the table"
    return f"{payer} pays {payee} {coins(owed.amount, currency)}."


def headline(audit: Audit, currency: str | None) -> list[tuple[str, str]]:
    winners = f", won by {listed(audit.winners)}" if audit.winners else ""
    proven = ", proven" if audit.proven and audit.winners else ""
    if audit.winners == ():
        winners = ", won by nobody"
    carried = f", {audit.carried_out} carried" if audit.carried_out else ""
    return [
        ("bold", f"{audit.hand}: "),
        (_VERDICT_STYLES.get(audit.verdict, "bold yellow"), audit.verdict),
        ("", f", pot {coins(audit.pot, currency)}{winners}{proven}{carried}"),
    ]


def finding_line(finding: Finding, indent: int) -> list[tuple[str, str]]:
    style = "red" if finding.severity == "error" else "yellow"
    label = f"{finding.severity} {finding.code}: "
    return [("", " " * indent), (f"bold {style}", label), (style, finding.message)]


def place(step: int, line: int | None) -> str:
    return f"step {step}" if line is None else f"line {line}, step {step}"


def audit_report(hand: Hand, audit: Audit, result: str) -> Iterator[Line]:
    currency = hand.header.currency
    yield headline(audit, currency)
    yield f"  {result}"
    yield from _findings(hand, audit)
    if audit.mends is not None:
        yield from ("", *question_lines(audit, how_to_accept(hand)))
    yield ""
    rows = [[one.name, *(getattr(one, figure) for figure in _FIGURES)] for one in audit.players]
    yield from (f"  {row}" for row in table(("player", *_FIGURES), rows))
    if audit.transfers:
        yield ""
        yield [
            (
                "bold",
                "  To put it right, as it is written:" if audit.mends else "  To put it right:",
            )
        ]
        yield from (f"    {payment(t, currency)}" for t in audit.transfers)
    elif audit.findings and audit.transfers is not None:
        yield ""
        yield "  No money is owed."
    if audit.slips:
        yield from slip_lines(audit.slips)
    if audit.complete is False and audit.mends is None:
        yield f"  {_OUT_OF_BUDGET}"


def _findings(hand: Hand, audit: Audit) -> Iterator[Line]:
    """Where one slip explains them all, the errors after the first are set under it."""
    errors = [one for one in audit.findings if one.severity == "error"]
    sequel = errors[1:] if audit.mends else []
    last_step = None
    for finding in (one for one in audit.findings if one not in sequel):
        if finding.step != last_step:
            quote, last_step = step_text(hand.steps[finding.step - 1]), finding.step
            yield from ("", [("dim", f"  {place(finding.step, finding.line)}: "), ("bold", quote)])
        yield finding_line(finding, 4)
    if sequel:
        yield from ("", [("dim", "  These may only follow from the first error:")])
    for finding in sequel:
        yield [("dim", f"    {place(finding.step, finding.line)}: "), *finding_line(finding, 0)]


def questions(audit: Audit) -> list[str]:
    """What a search has to say, other than its mends."""
    said = [other_rules_text(audit)] if audit.clean_under else []
    if audit.next_hand_at:
        return [
            *said,
            f"Before anyone pays: this looks like two hands. If step {audit.next_hand_at} begins "
            "another, it needs a header above it, such as `Hand: 2`.",
        ]
    if audit.complete is False:
        return [*said, _OUT_OF_BUDGET]
    return said if audit.mends else [*said, _NO_MEND]


def question_lines(audit: Audit, to_accept: str) -> Iterator[Line]:
    """Gives the lines that offer an audit's mends."""
    if audit.mends:
        yield [
            ("bold yellow", "  Before anyone pays, ask the table whether the record has a slip:")
        ]
        yield from (
            f"    {n}. {mend.message}" for n, mend in enumerate(audit.mends[:MENDS_TO_SHOW], 1)
        )
        yield [("dim", f"    A real mistake can look the same. {to_accept}")]
    yield from (f"  {sentence}" for sentence in questions(audit))


def how_to_accept(hand: Hand) -> str:
    if hand.lines is None:
        return f'If the table agrees on one: primero amend "{hand.id}" --mend 1'
    return "If the table agrees on one, change that line in the file."


def other_rules_text(audit: Audit) -> str:
    return (
        f"Under {listed((f'`{rules}`' for rules in audit.clean_under), 'or')} this hand is clean."
    )


def slip_lines(slips: Sequence[Slip]) -> Iterator[Line]:
    yield ""
    if not slips:
        yield "  No change of one card would clear the errors."
        return
    yield [("bold", "  Any one of these slips would explain it:")]
    for slip in slips:
        yield f"    {place(slip.step, slip.line)}: {slip.recorded} written for {slip.suggested}"
