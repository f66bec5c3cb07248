"""An audit as a referee would give it: verdict, lines at fault, ledger, and who pays whom."""

from collections.abc import Iterator, Sequence

from primero import Audit, Hand
from primero._english import listed
from primero._notation import step_text
from primero._referee import Finding, Slip, Transfer
from primero_cli._output import Line
from primero_cli._views.tabular import table

_VERDICT_STYLES = {"clean": "bold green", "settled": "bold green", "disputed": "bold red"}
_FIGURES = ("paid", "due", "collected", "entitled", "net", "owed")


def coins(amount: int, currency: str | None) -> str:
    return f"{amount} {currency}" if currency else str(amount)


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


def finding_line(finding: Finding, indent: int) -> Line:
    style = "red" if finding.severity == "error" else "yellow"
    label = f"{finding.severity} {finding.code}: "
    return [("", " " * indent), (f"bold {style}", label), (style, finding.message)]


def place(step: int, line: int | None) -> str:
    return f"step {step}" if line is None else f"line {line}, step {step}"


def audit_report(hand: Hand, audit: Audit, result: str) -> Iterator[Line]:
    currency = hand.header.currency
    yield headline(audit, currency)
    yield f"  {result}"
    for number, finding in enumerate(audit.findings):
        if not number or audit.findings[number - 1].step != finding.step:
            yield ""
            quote = step_text(hand.steps[finding.step - 1])
            yield [("dim", f"  {place(finding.step, finding.line)}: "), ("bold", quote)]
        yield finding_line(finding, 4)
    if audit.clean_under:
        yield from ("", f"  {other_rules_text(audit)}")
    yield ""
    rows = [[one.name, *(getattr(one, figure) for figure in _FIGURES)] for one in audit.players]
    yield from (f"  {row}" for row in table(("player", *_FIGURES), rows))
    if audit.transfers:
        yield ""
        yield [("bold", "  To put it right:")]
        yield from (f"    {payment(t, currency)}" for t in audit.transfers)
    elif audit.findings and audit.transfers is not None:
        yield ""
        yield "  No money is owed."
    if audit.slips is not None:
        yield from slip_lines(audit.slips)
    if audit.complete is False:
        yield "  The search met its budget, so it may have missed something."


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
